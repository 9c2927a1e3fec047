"""`cart-course copy` upgrades a copy from any release, and keeps every edit."""

import io
import shutil
import subprocess
import zipfile

import nbformat
import pytest
from building import build

from cart_course import copying
from cart_course.book import ROOT
from cart_course.command import main
from cart_course.manifest import page_names, read_yaml

RELEASES = ["9b75840", "0b1a041", "3ca30c9"]
STORED = ROOT / "tests/stored"
each_release = pytest.mark.parametrize("release", RELEASES)


def copy_from(release, folder):
    """All that the release's own command wrote: its `book`, and the two settings."""
    command = [
        "git",
        "archive",
        "--format=zip",
        release,
        "book",
        "_config.yml",
        "_toc.yml",
    ]
    done = subprocess.run(command, cwd=ROOT, capture_output=True)
    if done.returncode:
        pytest.skip("This clone does not have the release in its history.")
    zipfile.ZipFile(io.BytesIO(done.stdout)).extractall(folder)
    return folder


def tree_of(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


def append(path, text):
    path.write_text(path.read_text(encoding="utf-8") + text, encoding="utf-8")


def test_a_copy_holds_only_content(tmp_path):
    main(["copy", str(tmp_path)])
    assert {path.name for path in tmp_path.iterdir()} == {
        *("book", "_config.yml", "_toc.yml", copying.RECORD)
    }
    suffixes = {path.suffix for path in tmp_path.glob("book/**/*.*")}
    assert suffixes == {".ipynb", ".md", ".svg", ".png", ".csv"}


@each_release
def test_an_unedited_copy_becomes_a_new_one(release, tmp_path):
    old = copy_from(release, tmp_path / "old")
    (cache := old / "book/_ext/__pycache__").mkdir(parents=True)
    (cache / "course.pyc").touch()
    for folder in (old, tmp_path / "new"):
        main(["copy", str(folder)])
    assert tree_of(old) == tree_of(tmp_path / "new")


@each_release
def test_an_edited_copy_keeps_its_edits_and_builds(release, tmp_path, capsys):
    top = copy_from(release, tmp_path)
    notebook = nbformat.read(chapter := top / "book/12-project.ipynb", 4)
    notebook.cells.append(nbformat.v4.new_markdown_cell("My note on birds."))
    nbformat.write(notebook, chapter)
    (top / "book/page.md").write_text("# My page\n")
    append(top / "book/_static/course.css", "h1 { color: teal }\n")
    append(top / "_toc.yml", "      - file: book/page  # mine\n")
    config = top / "_config.yml"
    config.write_text(
        config.read_text().replace("the cart-course authors", "Me  # mine")
    )
    mine = {p: p.read_bytes() for p in [chapter, top / "book/_static/course.css"]}

    main(["copy", str(top)])
    said = capsys.readouterr().out
    assert all(path.read_bytes() == mine[path] and path.name in said for path in mine)
    assert "author: Me  # mine" in config.read_text()
    assert "book/page  # mine" in (top / "_toc.yml").read_text()
    pages = [*page_names(read_yaml(top / "_toc.yml"))]
    pages.remove("book/page")
    assert pages == [*page_names(read_yaml(ROOT / "_toc.yml"))]

    upgraded = tree_of(top)
    main(["copy", str(top)])
    assert tree_of(top) == upgraded

    # A new page may link to a heading that the kept chapter lacks, which is a warning.
    passed, said, page = build(top, is_strict=release == RELEASES[-1])
    assert passed and "My page" in page, said
    site = top / "_build/html"
    built = (site / "book/12-project.html").read_text(encoding="utf-8")
    assert "My note on birds." in built
    assert "exercise-form" in (site / "book/01-jungle-party.html").read_text("utf-8")
    assert "teal" in (site / "_static/course.css").read_text()


@pytest.mark.parametrize(
    "sample",
    sorted(STORED.glob("course-*/*.yml")),
    ids=lambda p: f"{p.parent.name}/{p.name}",
)
def test_edited_settings_of_each_release_gain_what_todays_have(sample, tmp_path):
    main(["copy", str(tmp_path)])
    (tmp_path / copying.RECORD).unlink()
    shutil.copy(sample, config := tmp_path / "_config.yml")
    append(config, "\nmine: true\n")
    main(["copy", str(tmp_path)])
    upgraded, todays = read_yaml(config), read_yaml(ROOT / "_config.yml")
    assert upgraded["mine"] and upgraded["execute"] == todays["execute"]
    assert upgraded["sphinx"].keys() == todays["sphinx"].keys()
    assert (
        upgraded["sphinx"]["extra_extensions"] == todays["sphinx"]["extra_extensions"]
    )
    assert upgraded["sphinx"]["config"]["myst_heading_anchors"] == 3


def test_a_copy_with_a_record_takes_a_later_edition(tmp_path):
    shutil.copytree(STORED / "course-4", copy := tmp_path / "copy")
    append(copy / "book/playground.md", "Mine.\n")
    copying.copy_course(ROOT, later := tmp_path / "later")
    for name in ["playground", "your-answers"]:
        append(later / f"book/{name}.md", "A later edition.\n")
    report = copying.copy_course(later, copy)
    assert report.kept == ["book/playground.md"]
    assert (copy / "book/playground.md").read_text().endswith("Mine.\n")
    assert (copy / "book/your-answers.md").read_text().endswith("A later edition.\n")


def test_a_page_that_was_taken_out_of_the_contents_stays_out(tmp_path):
    main(["copy", str(tmp_path)])
    toc = tmp_path / "_toc.yml"
    toc.write_text(mine := toc.read_text().replace("      - file: book/api\n", ""))
    (tmp_path / "book/api.md").unlink()
    main(["copy", str(tmp_path)])
    assert toc.read_text() == mine


def test_somebody_elses_settings_are_left_alone(tmp_path):
    (config := tmp_path / "_config.yml").write_text("title: My blog\n")
    main(["copy", str(tmp_path)])
    assert config.read_text() == "title: My blog\n"


def test_settings_that_cannot_be_read_change_nothing(tmp_path, capsys):
    top = copy_from(RELEASES[-1], tmp_path)
    append(top / "_config.yml", "\ttitle: [\n")
    before = tree_of(top)
    with pytest.raises(SystemExit):
        main(["copy", str(top)])
    assert "nothing was changed" in capsys.readouterr().err and tree_of(top) == before
