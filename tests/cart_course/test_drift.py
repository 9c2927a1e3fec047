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
from cart_course.authoring.drift import execution, figures
from cart_course.authoring.drift.outlines import update_outline
from cart_course.authoring.drift.prose import update_prose
from cart_course.authoring.refresh import Report, refresh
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
    return [
        f"{passage.where}: {fault}"
        for passage in update_prose(nbformat.read(path, 4).cells)
        for fault in passage.faults
    ]


def execution_faults(path):
    return [*execution.execution_faults(nbformat.read(path, 4).cells)]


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
    refresh(path, Report())
    assert nbval(path).returncode == 0
    assert len(prose_faults(path)) == 1


def test_refresh_leaves_a_notebook_with_a_false_claim_alone(save, monkeypatch):
    monkeypatch.delenv("CART_STRICT_CLAIMS")
    path = save(claims('from cart.course import claim\nwith claim("x"): assert 1 > 2'))
    before = path.read_bytes()
    assert (
        "lesson.ipynb failed" in run("-m", "cart_course.authoring.refresh", path).stdout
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
        assert self.refreshed().faults == []

    def refreshed(self, *checked):
        passage = update_prose(self.cells, checked)[1]
        self.faults, self.rewritten = passage.faults, passage.rewritten
        return self

    def now_prints(self, output):
        self.code.outputs[0].text = output
        return self.refreshed()

    def now_says(self, prose):
        self.prose.source = prose
        return self.refreshed()


@pytest.mark.parametrize(
    "swapped",
    [
        "The tree scores 0.92, against 0.84. That is all.",
        "Our tree scores 0.92, as against 0.84. That is all.",
    ],
    ids=["alone", "with new words"],
)
def test_two_numbers_cannot_change_places(swapped):
    lesson = Lesson(SCORES, "The tree scores 0.84, against 0.92. That is all.")
    first, second = lesson.now_says(swapped).faults
    assert "says 0.92, but scores prints 0.84" in first and "says 0.84" in second
    assert lesson.prose.source == swapped and len(lesson.refreshed().faults) == 2


def test_numbers_cannot_change_places_between_sentences_or_with_a_constant():
    text = "The tree has {}. The forest has {}, in {} folds. <!-- constants: 5 -->"
    for order in [(0.92, 0.84, 5), (0.84, 5, 0.92)]:
        lesson = Lesson(SCORES, text.format(0.84, 0.92, 5))
        assert lesson.now_says(text.format(*order)).faults


def test_new_words_round_the_same_numbers_are_no_fault():
    lesson = Lesson(SCORES, "The tree scores 0.84, against 0.92.")
    assert lesson.now_says("First, words. It gets 0.84, and they 0.92.").faults == []
    lesson.now_prints("tree 0.81 on 50 rows\nforest 0.92 on 50 rows")
    assert lesson.prose.source == "First, words. It gets 0.81, and they 0.92."


@pytest.mark.parametrize(
    ("before", "after", "prose", "rewritten"),
    [
        ("0.84", "0.815", "It is 0.84.", "It is 0.815."),
        ("0.840", "0.800", "It is 0.840.", "It is 0.800."),
        ("0.84", "0.815", "It is 84%.", "It is 81.5%."),
        ("0.84", "0.9", r"It is $84\%$.", r"It is $90\%$."),
        ("2000", "12500", "Of 2,000 rows", "Of 12,500 rows"),
        ("2000", "3000", "Of $2{,}000$", "Of $3{,}000$"),
        ("2012", "2013", "In 2012", "In 2013"),
        ("0.1", "-0.25", "R² is 0.1", "R² is −0.25"),
        ("-0.1", "0.25", "R² is −0.1", "R² is 0.25"),
        ("9", "10", "| `x` | 9 |\n| 9 |", "| `x` | 10 |\n| 10 |"),
    ],
)
def test_a_new_result_is_written_into_the_prose(before, after, prose, rewritten):
    lesson = Lesson(f"it is {before}", prose).now_prints(f"it is {after}")
    assert lesson.prose.source == rewritten and lesson.faults == []
    assert rewritten.splitlines()[0] in lesson.rewritten[0]
    assert lesson.refreshed().rewritten == lesson.faults == []


def test_each_number_follows_its_own_output_when_the_two_swap():
    lesson = Lesson(SCORES, "The tree scores 0.84, and the forest 0.92.")
    lesson.now_prints("3 models\nforest 0.84 on 60 rows\ntree 0.92 on 60 rows")
    assert lesson.prose.source == "The tree scores 0.92, and the forest 0.84."


def test_alt_text_is_rewritten_too():
    cell = prints("7 leaves", metadata={"mystnb": {"image": {"alt": "It has 7."}}})
    update_prose([cell])
    cell.outputs[0].text = "8 leaves"
    update_prose([cell])
    assert cell.metadata.mystnb.image.alt == "It has 8."


@pytest.mark.parametrize(
    ("output", "prose", "later"),
    [
        ("tree 0.9\nforest 0.9", "It scores 0.9.", "tree 0.8\nforest 0.9"),
        ("forest 0.9", "It scores 0.9.", "booster 0.9"),
        ("depth 1", "From 1, it reaches 1. <!-- constants: 1 -->", "depth 2"),
    ],
    ids=["two places that now differ", "a line that is gone", "maybe a constant"],
)
def test_where_only_the_author_can_say_the_text_stays_and_fails(output, prose, later):
    lesson = Lesson(output, prose).now_prints(later)
    assert lesson.prose.source == prose and lesson.faults
    assert lesson.refreshed("another").faults
    key = lesson.faults[0].rpartition("CHECKED=")[2]
    assert lesson.refreshed(key).faults == lesson.refreshed().faults == []


def test_a_correction_says_which_of_two_places_was_meant():
    lesson = Lesson("tree 0.9\nforest 0.9", "It scores 0.9.")
    lesson.now_prints("tree 0.8\nforest 0.9")
    assert lesson.now_says("It scores 0.8.").faults == []
    assert lesson.now_prints("tree 0.7\nforest 0.6").prose.source == "It scores 0.7."


def test_a_new_number_or_a_new_result_fails_until_the_ties_are_made(save):
    path = save(prints("7"), "It is 7.")
    for output in ("7", "8"):
        notebook = nbformat.read(path, 4)
        notebook.cells[0].outputs[0].text = output
        nbformat.write(notebook, path)
        [fault] = drift.faults(path)
        assert "lesson.ipynb, cell 2" in fault and "make ties" in fault
        refresh(path, Report(), run=False)
        assert drift.faults(path) == []
        assert nbformat.read(path, 4).cells[1].source == f"It is {output}."


OUTLINE = """# Two scores (2 min)
output: scores
constants: 50
- The tree scores {}, against {}, out of 50.

# The same, by way of the prose (1 min)
from: words
> Say {}.
"""


def test_a_slides_numbers_are_tied_and_rewritten_too(tmp_path):
    lesson = Lesson(SCORES, "The forest scores 0.92.")
    lesson.prose.id, path = "words", tmp_path / "lecture.txt"

    def refreshed():
        passage, files = update_outline(path, lesson.cells)
        for name, content in files.items():
            name.write_bytes(content)
        return passage

    path.write_text(OUTLINE.format(0.84, 0.92, "92%"))
    assert refreshed().faults == []
    lesson.now_prints("tree 0.84 on 60 rows\nforest 0.95 on 60 rows")
    assert len(refreshed().rewritten) == 2
    assert path.read_text() == OUTLINE.format(0.84, 0.95, "95%")
    path.write_text(OUTLINE.format(0.95, 0.84, "95%"))
    assert len(refreshed().faults) == 2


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
