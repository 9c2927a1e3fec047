"""Each make target works in a fresh clone, with only what that target installs.

.ci/run does the same for the longer targets, by the order in which it runs them.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
WITH_UV = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
CHAPTER = "book/03-regression-trees.ipynb"


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """The files that git knows of, as they are now, in a repository of their own."""
    top = tmp_path / "a clone"
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).splitlines():
        if (ROOT / name).exists():
            (top / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, top / name)
    monkeypatch.chdir(top)
    (tools := tmp_path / "bin").mkdir()
    (tools / "uv").symlink_to(shutil.which("uv", path=WITH_UV))
    # Nothing of this environment's may be found, but for its quick installer.
    path = [p for p in os.get_exec_path() if Path(p) != Path(sys.executable).parent]
    monkeypatch.setenv("PATH", os.pathsep.join([str(tools), *path]))
    for name in ("MAKEFLAGS", "MAKELEVEL", "OPTIONS", "VIRTUAL_ENV"):
        monkeypatch.delenv(name, raising=False)
    git("init", "--quiet")
    git("add", ".")
    yield top
    shutil.rmtree(top)  # as each environment is large


def git(*arguments):
    return subprocess.check_output(["git", *arguments], text=True)


def make(*arguments, fails=False):
    done = subprocess.run(["make", *arguments], capture_output=True, text=True)
    assert bool(done.returncode) == fails, done.stdout + done.stderr
    return done.stdout


def edit(name, old, new):
    text = Path(name).read_text(encoding="utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new), encoding="utf-8")


@contextmanager
def serving(*arguments):
    """Give the address that a target prints, and then stop it."""
    with subprocess.Popen(
        ["make", *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as job:
        try:
            addresses = (
                re.search(r"http://localhost:\d+", line) for line in job.stdout
            )
            yield next(filter(None, addresses), None)
        finally:
            os.killpg(job.pid, signal.SIGKILL)


def test_refresh_ties_and_seeds(clone):
    make("ties")
    assert git("diff", "--name-only") == ""
    assert " s\n" in make("refresh", f"NOTEBOOKS={CHAPTER}")
    assert "0 failures" in make("seeds", f"NOTEBOOKS={CHAPTER} --seeds 10000")
    edit(CHAPTER, "## Recap\\n", "## Recap\\n\\nIt scores 0.123.\\n")
    for target in ("ties", "refresh"):
        said = make(target, f"NOTEBOOKS={CHAPTER}", fails=True)
        assert "0.123 is not printed" in said
    assert "0.123 is not printed" in make(
        "chapters", f"NOTEBOOKS={CHAPTER}", fails=True
    )
    assert not (clone / ".venv/bin/jupyter-book").exists()


def test_lab(clone, monkeypatch):
    (settings := clone / "settings").mkdir()
    options = {"allow_root": True, "open_browser": False, "port": 0}
    config = json.dumps({"ServerApp": options, "LabApp": {"open_browser": False}})
    (settings / "jupyter_server_config.json").write_text(config)
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(settings))
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(settings))
    with serving("lab") as address:
        assert address


def test_release_and_grade(clone):
    make("release")
    options = "ASSIGNMENT=splits", "FOLDER=instructors/release/splits"
    assert "grades.csv" in make("grade", *options)


def test_stills_and_the_targets_that_need_a_built_site(clone):
    (picture := clone / "book/pictures/staircase.svg").unlink()
    make("stills", "NAMES=staircase depth")
    assert picture.read_bytes() == (ROOT / "book/pictures/staircase.svg").read_bytes()

    (clone / "_build").mkdir()
    (clone / "_build/html").symlink_to(ROOT / "_build/html")
    (screenshot := clone / "docs/screenshot.png").unlink()
    make("--assume-old=book", "preview")
    assert screenshot.exists()
    assert "| A number |" in make(
        "--assume-old=book", "bench-playground", "ROWS='A number'"
    )
    with serving("serve", "PORT=0") as address:
        assert address


def test_bench_and_tables(clone):
    assert "| Tree, digits |" in make("bench", "ROWS='Tree, digits'")
    assert "| 1,000 rows, cl" in make("bench-notebook", "ROWS=1,000")
    assert "| Car models |" in make("tables", "ROWS=Car")


def test_oldest(clone):
    assert " passed" in make("oldest", "NOTEBOOKS=book/00-start-here.ipynb")


def test_diffs_show_a_sentence_and_not_json(clone):
    make("diffs")
    edit(CHAPTER, "## Recap\\n", "## Recap of all this\\n")
    assert "\n+## Recap of all this\n" in re.sub(r"\x1b\[\d*m", "", git("diff"))


def test_the_course_builds_outside_the_checkout_from_a_git_url(clone, tmp_path):
    git("-c", "user.name=a", "-c", "user.email=a@example.org", "commit", "-qm", "All")
    subprocess.run(
        ["uv", "venv", "--python", sys.executable, tmp_path / "env"], check=True
    )
    wanted = f"cart-course[book] @ git+{clone.as_uri()}"
    install = ["uv", "pip", "install", "--python", tmp_path / "env", "-c", "pins.txt"]
    pins = re.findall(r".*==.*\n", Path("requirements.txt").read_text())
    Path("pins.txt").write_text("".join(pins))
    subprocess.run([*install, wanted], check=True)

    def run(program, *arguments):
        command = [tmp_path / "env/bin" / program, *arguments]
        subprocess.run(command, cwd=tmp_path, check=True)

    run("cart-course", "copy", "mine")
    (tmp_path / "mine/_toc.yml").write_text("format: jb-book\nroot: book/playground\n")
    run("jupyter-book", "build", "mine")
    for part in ["python/numpy.zip", "lite/lab/index.html", "_static/play/game.js"]:
        assert (tmp_path / "mine/_build/html" / part).exists()
