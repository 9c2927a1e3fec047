"""Tests of the gate itself: each kind of drift has to fail."""

import io
import subprocess
import sys
from base64 import b64encode

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import cart
from cart_course.authoring import drift
from cart_course.authoring.drift import figures
from cart_course.authoring.drift.ties import tie
from cart_course.authoring.refresh import refresh
from cart_course.book import BOOK, ROOT


def prints(text, **options):
    output = new_output("stream", name="stdout", text=text + "\n")
    options = {"execution_count": 1, "outputs": [output]} | options
    return new_code_cell(f"print({text!r})", **options)


def claims(source='with claim("it holds"):\n    assert True', **options):
    metadata = {"tags": ["remove-input"], "jupyter": {"source_hidden": True}}
    return new_code_cell(source, execution_count=1, metadata=metadata, **options)


@pytest.fixture
def save(tmp_path):
    def save(*cells):
        cells = [new_markdown_cell(c) if isinstance(c, str) else c for c in cells]
        nbformat.write(new_notebook(cells=cells), tmp_path / "lesson.ipynb")
        return tmp_path / "lesson.ipynb"

    return save


def prose_faults(path):
    return [*drift.prose_faults(nbformat.read(path, 4).cells)]


def execution_faults(path):
    return [*drift.execution_faults(nbformat.read(path, 4).cells)]


def run(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True)


def nbval(*paths):
    """Run it with the project's own settings."""
    return run("-m", "pytest", "-c", ROOT / "pyproject.toml", "-rA", *paths)


def test_a_changed_output_fails_until_refreshed_and_then_the_prose_does(save):
    cell = prints("0.927")
    cell.source = "print(0.931)"
    path = save(cell, "It scores 0.927.")
    assert "Cell outputs differ" in nbval(path).stdout
    assert prose_faults(path) == []
    refresh(path)
    assert nbval(path).returncode == 0
    assert len(prose_faults(path)) == 1


def test_refresh_leaves_a_notebook_with_a_false_claim_alone(save, monkeypatch):
    monkeypatch.delenv("CART_STRICT_CLAIMS")
    path = save(claims('from cart.course import claim\nwith claim("x"): assert 1 > 2'))
    before = path.read_bytes()
    assert (
        "lesson.ipynb failed" in run("-m", "cart_course.authoring.refresh", path).stderr
    )
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "template",
    [
        "It scores {}.",
        "| a | b |\n|--|--|\n| x |{}|",
        r"$\tfrac{{{}}}{{x}}$",
        r"$x\approx{}$",
        r"$x^{{{}}}$",
        "<details>\n\nAbout **{}**\n\n</details>",
        "_{}_",
        "`{}`",
        "`alpha={}`",
        "[{}](page.md)",
        "### It scores {}",
    ],
)
def test_a_changed_number_fails_wherever_it_is(save, template):
    assert prose_faults(save(prints("0.927"), template.format("0.927"))) == []
    [fault] = prose_faults(save(prints("0.927"), template.format("0.928")))
    assert "cell 2" in fault and "0.928" in fault


@pytest.mark.parametrize(
    ("output", "prose", "passes"),
    [
        ("0.632", "63.2%", True),
        ("0.500", "0.5", True),
        ("2000", "2,000", True),
        ("-0.25", "−0.25", True),
        ("3 5", "3-5", True),
        ("0.632", "0.63", False),
        ("0.632", "63.2", False),
        ("-0.25", "0.25", False),
        ("0.25", "-0.25", False),
        ("10.25", "0.25", False),
        ("x7", "7", False),
        ("<Figure size 540x360 with 1 Axes>", "540", False),
    ],
)
def test_what_counts_as_the_same_number(save, output, prose, passes):
    assert (prose_faults(save(prints(output), prose)) == []) == passes


def test_a_number_from_another_section_does_not_count(save):
    [fault] = prose_faults(save(prints("7"), "Here 7.\n\n## Next\n\nAnd 7 again."))
    assert "7 is not printed" in fault


def test_alt_text_is_prose_too(save):
    cell = prints("7", metadata={"mystnb": {"image": {"alt": "A tree of 8 leaves"}}})
    assert len(prose_faults(save(cell))) == 1


def test_a_marker_exempts_only_its_own_constants_in_its_own_cell(save):
    marked = "From 0 to 1.\n\n<!-- constants: 0 1 -->"
    assert prose_faults(save(marked)) == []
    assert len(prose_faults(save(marked, "Also 1."))) == 1
    assert len(prose_faults(save(marked.replace("to 1", "to 2")))) == 2


@pytest.mark.parametrize(
    "cell",
    [
        prints("7", execution_count=None, outputs=[]),
        prints("7", execution_count=2),
        prints("7", metadata={"tags": ["nbval-ignore-output"]}),
        prints("# NBVAL_SKIP"),
        prints("7", metadata={"draws_timings": True}),
        prints("7", outputs=[new_output("stream", name="stderr", text="Warning")]),
        prints("7", outputs=[new_output("display_data", {"image/png": ""})]),
        new_code_cell("assert True", execution_count=1),
        claims("print(7)"),
        claims('with claim("it holds"):\n    pass'),
        claims(outputs=[new_output("stream", name="stdout", text="It may not")]),
    ],
)
def test_an_unexecuted_or_unchecked_cell_fails(save, cell):
    assert execution_faults(save(prints("7"))) == execution_faults(save(claims())) == []
    assert len(execution_faults(save(cell))) == 1


# Ties: a number must still be printed at the place that it came from.

SCORES = "tree 0.84 on 50 rows\nforest 0.92 on 50 rows"


class Lesson:
    """Some prose that was tied to a cell's output, and may then be edited."""

    def __init__(self, output, prose):
        self.code, self.prose = prints(output, id="scores"), new_markdown_cell(prose)
        self.cells = [self.code, self.prose]
        tie(self.cells)
        assert self.faults() == []

    def now_prints(self, output):
        self.code.outputs[0].text = output
        tie(self.cells)  # as a refresh does
        return self

    def now_says(self, prose):
        self.prose.source = prose
        tie(self.cells)
        return self

    def faults(self):
        return [*drift.prose_faults(self.cells), *drift.tie_faults(self.cells)]


@pytest.mark.parametrize(
    "output",
    [
        "tree 0.92 on 50 rows\nforest 0.95 on 50 rows",
        "forest 0.84 on 50 rows\ntree 0.92 on 50 rows",
        "tree 0.84 on 50 rows\nbooster 0.92 on 50 rows",
        "tree 0.84 on 50 rows\nforest 50 on 0.92 rows",
    ],
    ids=["moved", "swapped", "renamed", "another column"],
)
def test_a_stale_number_fails_although_it_is_printed_for_another_reason(output):
    lesson = Lesson(SCORES, "The forest scores 0.92.").now_prints(output)
    assert [*drift.prose_faults(lesson.cells)] == []
    [fault] = lesson.faults()
    assert "0.92 was printed by scores" in fault and lesson.prose.id in fault


def test_a_tie_outlasts_other_lines_and_a_new_order():
    lesson = Lesson(SCORES, "The forest scores 92%.")
    lesson.now_prints("3 models\nforest  0.920 on 60 rows\ntree 0.81 on 60 rows")
    assert lesson.faults() == []


def test_a_number_that_was_printed_twice_is_tied_to_both_places():
    for output in ["tree 0.8\nforest 0.9", "tree 0.9\nforest 0.8"]:
        lesson = Lesson("tree 0.9\nforest 0.9", "It scores 0.9.").now_prints(output)
        assert len(lesson.faults()) == 1


def test_correcting_one_number_does_not_excuse_its_neighbour():
    lesson = Lesson(SCORES, "The tree scores 0.84, and the forest 0.92.")
    lesson.now_prints("tree 0.92 on 50 rows\nforest 0.95 on 50 rows\nguess 0.84")
    lesson.now_says("The tree scores 0.84, and the forest 0.95.")
    [fault] = lesson.faults()
    assert "0.84 was printed by scores, which now prints 0.92 there" in fault


def test_a_constant_does_not_hide_a_result_of_the_same_value():
    lesson = Lesson("depth 1", "From 1, it reaches depth 1. <!-- constants: 1 -->")
    assert len(lesson.now_prints("depth 2").faults()) == 1


def test_a_broken_tie_stays_until_its_own_cell_is_said_to_be_checked(save):
    lesson = Lesson(SCORES, "It has 50 rows.").now_prints("50 rows in all")
    path = save(*lesson.cells)
    for checked, n_faults in [((), 1), (("another",), 1), ((lesson.prose.id,), 0)]:
        refresh(path, run=False, checked=checked)
        assert len(drift.faults(path)) == n_faults


def test_a_new_number_fails_until_it_is_tied_and_the_prose_stays_as_it_is(save):
    path = save(prints("7"), "It is 7.")
    [fault] = drift.faults(path)
    assert "lesson.ipynb, cell 2" in fault and "make ties" in fault
    refresh(path, run=False)
    assert drift.faults(path) == []
    assert nbformat.read(path, 4).cells[1].source == "It is 7."


# Figures: nbval's run compares the data that they draw.

BACKWARDS = """
_plot = plt.Axes.plot
plt.Axes.plot = lambda ax, x, y, *rest, **look: _plot(
    ax, x, np.flip(np.asarray(y), 0) if np.ndim(y) else y, *rest, **look
)"""
RESTYLED = """
plt.rcParams.update({"font.family": "DejaVu Serif", "font.size": 13})
_plot = plt.Axes.plot
plt.Axes.plot = lambda ax, x, y, *rest, **look: _plot(
    ax, x, np.multiply(y, 1 + 1e-9), *rest, **look
)"""


def test_chapter_5_fails_with_its_curves_backwards_but_not_in_another_font(tmp_path):
    for name, change in {"backwards": BACKWARDS, "restyled": RESTYLED}.items():
        notebook = nbformat.read(BOOK / "05-overfitting.ipynb", 4)
        last = [cell.id for cell in notebook.cells].index("error-by-depth-2")
        del notebook.cells[last + 1 :]  # its first curves will do
        next(c for c in notebook.cells if c.cell_type == "code").source += change
        nbformat.write(notebook, tmp_path / f"{name}.ipynb")
    report = nbval(tmp_path).stdout
    failed = [line for line in report.splitlines() if line.startswith("FAILED")]
    assert failed and all("backwards" in line for line in failed)
    assert "A figure has changed, in the y values of the lines" in report
    assert "Cell outputs differ" not in report and "restyled.ipynb::Cell" in report


@pytest.fixture
def drawn(monkeypatch):
    """The outputs of a cell that calls a function to draw on some axes."""
    monkeypatch.setattr(FigureCanvasAgg, "print_png", FigureCanvasAgg.print_png)
    figures.record_every_png()

    def drawn(draw, *arguments, **style):
        with plt.rc_context(style):
            figure, ax = plt.subplots(figsize=(3, 2))
            draw(ax, *arguments)
            figure.savefig(file := io.BytesIO(), format="png", dpi=40)
        png = b64encode(file.getvalue()).decode()
        return [new_output("display_data", {"image/png": png})]

    return drawn


VALUES = np.array([1.0, 4, 2, 3])
STEPS = np.arange(4)
CROWD = np.random.default_rng(0).random((2, 5000))
DRAWINGS = {
    "line": lambda ax, v: ax.plot(v),
    "points": lambda ax, v: ax.scatter(v, STEPS),
    "four in a crowd": lambda ax, v: ax.scatter(*np.c_[CROWD, [STEPS / 4, v / 4]]),
    "colours": lambda ax, v: ax.scatter(STEPS, STEPS, c=v),
    "sizes": lambda ax, v: ax.scatter(STEPS, STEPS, s=v),
    "bars": lambda ax, v: ax.barh(list("abcd"), v),
    "band": lambda ax, v: ax.fill_between(STEPS, 0, v),
    "error bars": lambda ax, v: ax.errorbar(STEPS, STEPS, v),
    "image": lambda ax, v: ax.imshow(v.reshape(2, 2)),
    "mesh": lambda ax, v: ax.pcolormesh(v.reshape(2, 2)),
    "tiny on a log scale": lambda ax, v: ax.semilogy([1e9, *v]),
    "rule": lambda ax, v: ax.axvline(v[1] / 5),
    "limits": lambda ax, v: ax.set_xlim(v[0], v[-1]),
    "label": lambda ax, v: ax.annotate("here", (v[0], 0)),
    "title": lambda ax, v: ax.set_title(f"{v[0]:.2f}"),
    "ticks": lambda ax, v: ax.set_xticks(STEPS, v.round(2)),
    "legend": lambda ax, v: ax.legend(ax.plot(np.eye(4)), v.round(2).astype(str)),
    "tree": lambda ax, v: cart.plot.tree(cart.TreeRegressor().fit(np.c_[STEPS], v), ax),
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_change_of_data_shows_and_a_change_of_font_or_last_digit_does_not(
    drawn, name
):
    stored = drawn(DRAWINGS[name], VALUES)
    font = {"font.family": "DejaVu Sans Mono", "font.size": 6}
    alike = drawn(DRAWINGS[name], VALUES * (1 + 1e-9), **font)
    assert figures.figure_faults(stored, alike) == []
    assert figures.figure_faults(stored, drawn(DRAWINGS[name], VALUES[::-1]))


def test_a_figure_that_is_missing_or_has_no_record_fails(drawn, monkeypatch):
    stored = drawn(DRAWINGS["line"], VALUES)
    assert "It drew 0 figures" in figures.figure_faults(stored, [])[0]
    monkeypatch.undo()
    plain = drawn(DRAWINGS["line"], VALUES)
    assert "no record" in figures.figure_faults(plain, stored)[0]


def test_a_figure_of_timings_may_change_only_in_its_heights(drawn):
    for name, n_faults in [("line", 0), ("points", 1), ("title", 1)]:
        before, after = (drawn(DRAWINGS[name], v) for v in (VALUES, VALUES[::-1]))
        assert len(figures.figure_faults(before, after, are_timings=True)) == n_faults
