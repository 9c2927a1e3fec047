"""The steps of the GitHub workflows that hold any logic, run as GitHub runs them."""

import os
import shutil
import subprocess
import sys

import pytest

from cart_course.book import ROOT
from cart_course.manifest import read_yaml
from cart_course.site.downloads import BRANCH

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they run on Ubuntu")
WORKFLOWS = sorted((ROOT / ".github/workflows").glob("*.yml"))
JOBS = read_yaml(ROOT / ".github/workflows/book.yml")["jobs"]


def run_step(job, step, folder, repository):
    """What the step hands on to later ones."""
    [script] = [each["run"] for each in JOBS[job]["steps"] if each.get("id") == step]
    (handed_on := folder / "handed-on").write_text("")
    owner = repository.partition("/")[0]
    variables = {
        "GITHUB_ACTOR": owner,
        "GITHUB_REPOSITORY_OWNER": owner,
        "GITHUB_REPOSITORY": repository,
        "GITHUB_SERVER_URL": str(folder / "github"),
        "GITHUB_ENV": str(handed_on),
        "GITHUB_OUTPUT": str(handed_on),
    }
    command = ["bash", "-e", "-c", script]
    subprocess.run(command, cwd=folder, env=os.environ | variables, check=True)
    return handed_on.read_text().strip()


@pytest.mark.parametrize(
    ("repository", "address"),
    [
        ("Teacher/Trees", "https://teacher.github.io/Trees"),
        ("Teacher/Teacher.github.io", "https://teacher.github.io"),
        ("teacher/other.github.io", "https://teacher.github.io/other.github.io"),
    ],
)
def test_the_sites_address(tmp_path, repository, address):
    handed_on = run_step("book", "address", tmp_path, repository)
    assert handed_on == f"COURSE_ADDRESS={address}"


def test_the_branch_is_written_only_if_the_site_links_to_it(tmp_path):
    (pages := tmp_path / "_build/html/book").mkdir(parents=True)
    (pages / "a.html").write_text(f"/github/teacher/trees/blob/{BRANCH}/book/a.ipynb")
    assert run_step("book", "colab", tmp_path, "Teacher/trees") == "is-linked=true"
    assert run_step("book", "colab", tmp_path, "student/trees") == ""


def test_the_branch_gets_the_notebooks_and_nothing_else(tmp_path):
    (downloads := tmp_path / "site/_sources/book").mkdir(parents=True)
    for name in ("a.ipynb", "a.ipynb.js", "index.md"):
        (downloads / name).touch()
    shutil.make_archive(tmp_path / "artifact", "tar", tmp_path / "site")
    remote = tmp_path / "github/teacher/trees"
    subprocess.run(["git", "init", "--quiet", "--bare", remote], check=True)
    run_step("colab", "branch", tmp_path, "teacher/trees")
    listing = ["git", "ls-tree", "-r", "--name-only", BRANCH]
    assert subprocess.check_output(listing, cwd=remote, text=True) == "book/a.ipynb\n"


def test_publishing_waits_for_the_book_alone_on_images_that_do_not_move():
    assert JOBS["publish"]["needs"] == "book"
    commands = [step.get("run", "") for step in JOBS["book"]["steps"]]
    assert [c for c in commands if "make" in c] == ["make book", "make chapters"]
    assert [path for path in WORKFLOWS if "-latest" in path.read_text()] == []
