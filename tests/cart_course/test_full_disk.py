"""When a write fails, a command leaves no part of a file, and can be run again."""

import zipfile
from contextlib import contextmanager
from unittest.mock import patch

import pytest

from cart_course import command as cart_course
from cart_course.writing import write_files
from instructors import manage

resource = pytest.importorskip("resource")  # which Windows lacks

COMMANDS = [
    "copy",
    "worksheet --seed 1 --to",
    "slides 9 --to",
    "bank --chapters 1 --seed 1 --to",
    "exam --chapters 1 --seed 1 --to",
]


@contextmanager
def room_for(n_bytes):
    """The system then stops a longer file part of the way, as a full disk does."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (n_bytes, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def run(command, folder):
    is_learners = command.startswith(("copy", "worksheet"))
    with patch("sys.argv", ["command", *command.split(), str(folder)]):
        (cart_course if is_learners else manage).main()


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_writes_whole_files_or_none(command, tmp_path, capsys):
    run(command, tmp_path / "roomy")
    sizes = [path.stat().st_size for path in files_in(tmp_path / "roomy")]
    # There is room for any file but the largest.
    with pytest.raises(SystemExit) as stop, room_for(max(sizes) - 200):
        run(command, folder := tmp_path / "full")
    message = f"{stop.value} {capsys.readouterr().err}"
    assert f"cannot write {folder}/" in message and "None" not in message
    assert files_in(folder) == []

    run(command, folder)
    assert len(files_in(folder)) == len(sizes) and "Kept" not in capsys.readouterr().out
    for path in [*folder.glob("*.pptx"), *folder.glob("*.zip")]:
        assert zipfile.ZipFile(path).testzip() is None


def test_a_file_that_cannot_be_replaced_stays_as_it_was(tmp_path):
    (path := tmp_path / "chapter.ipynb").write_text("mine")
    with pytest.raises(OSError, match="cannot write .*chapter.ipynb"), room_for(100):
        write_files({path: bytes(200)}, replace=True)
    assert files_in(tmp_path) == [path] and path.read_text() == "mine"
