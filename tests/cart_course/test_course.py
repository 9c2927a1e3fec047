import shutil
import subprocess
import sys
import zipfile

import pytest
from answers import secrets, text_in

from cart import plain
from cart.course import show_source, table
from cart_course import manifest
from cart_course.book import ROOT
from cart_course.command import main


def test_copy_restores_what_is_missing_and_keeps_what_was_changed(tmp_path, capsys):
    main(["copy", str(tmp_path)])
    edited, lost = tmp_path / "book/index.md", tmp_path / "_toc.yml"
    edited.write_text("my notes")
    lost.unlink()
    main(["copy", str(tmp_path)])
    assert edited.read_text() == "my notes"
    assert lost.read_bytes() == (ROOT / "_toc.yml").read_bytes()
    report = capsys.readouterr().out
    assert "index.md" in report and "_config.yml" not in report


def test_copy_onto_a_file_says_so(tmp_path, capsys):
    (path := tmp_path / "taken").write_text("mine")
    with pytest.raises(SystemExit, match="1"):
        main(["copy", str(path)])
    assert "cannot write" in capsys.readouterr().err
    assert path.read_text() == "mine"


@pytest.fixture
def checkout(tmp_path):
    """An author's folder, with some private files among the course's."""
    top = tmp_path / "checkout"
    for name in ["cart", "cart_course", "book", "instructors"]:
        shutil.copytree(ROOT / name, top / name)
    for name in [*manifest.SETTINGS, *manifest.PACKAGING]:
        shutil.copy(ROOT / name, top)
    for name in ["book/marks.csv", "book/marks.ipynb", "book/_marks/a.md", "marks.csv"]:
        (top / name).parent.mkdir(exist_ok=True)
        (top / name).write_text("{}")
    return top


def test_a_copy_from_a_checkout_has_no_stray_file(checkout, tmp_path, monkeypatch):
    monkeypatch.setattr("cart_course.command.TOP", checkout)
    main(["copy", str(copy := tmp_path / "copy")])
    assert (copy / "book/example.csv").exists() and not [*copy.rglob("*marks*")]


def test_the_pages_are_read_from_any_usual_spelling_of_the_contents(tmp_path):
    names = ["a.md", "b c.ipynb", "d.md", "more/e.md", "left out.md"]
    (tmp_path / "more").mkdir()
    for name in names:
        (tmp_path / name).touch()
    toc = "root: a.md\nchapters:\n- file: 'b c'  # why\n#- file: left out\n"
    toc += "- title: D\n  file: d\n- glob: more/*\n"
    (tmp_path / "_toc.yml").write_text(toc, newline="\r\n")
    assert manifest.pages(tmp_path) == [tmp_path / name for name in names[:-1]]


def test_the_wheel_carries_the_whole_course_and_nothing_private(checkout, tmp_path):
    """It is built from the source archive, so that must be whole and clean too."""
    build = [sys.executable, "-m", "hatchling", "build", "-d", tmp_path]
    subprocess.run([*build, "-tsdist"], cwd=checkout, check=True)
    shutil.rmtree(checkout)
    shutil.unpack_archive(next(tmp_path.glob("*.tar.gz")), tmp_path / "source")
    subprocess.run([*build, "-twheel"], cwd=next(tmp_path.glob("source/*")), check=True)
    with zipfile.ZipFile(next(tmp_path.glob("cart_course-*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    code = (
        "import cart, os; assert os.path.samefile(cart.__path__[0], 'cart'); "
        "from cart_course.command import main; main(['copy', 'mine'])"
    )
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    chapters = [*ROOT.glob("book/*.ipynb"), *ROOT.glob("book/solutions/*.ipynb")]
    assert chapters
    for path in [ROOT / "_config.yml", ROOT / "_toc.yml", *chapters]:
        copied = tmp_path / "mine" / path.relative_to(ROOT)
        assert copied.read_bytes() == path.read_bytes()
    # The folder now holds both packages unpacked, and a learner's copy.
    assert secrets(text_in(tmp_path)) == [] and not [*tmp_path.rglob("*marks*")]


def test_show_source_gives_code_that_runs():
    names = {"np": plain.np, "ArrayLike": object, "Any": object}
    exec(repr(show_source(plain.majority)), names)
    assert names["majority"](["b", "a", "b"]) == "b"


def test_a_table_keeps_text_as_text():
    bundle = table([["<b>R&D</b>", -0.0001]], ["a<b", "n"])._repr_mimebundle_()
    assert "<td>&lt;b&gt;R&amp;D&lt;/b&gt;</td><td>0.000</td>" in bundle["text/html"]
    assert "<th>a&lt;b</th>" in bundle["text/html"]
