"""A prediction's outputs are folded by a running kernel, and in a stored notebook."""

from copy import deepcopy

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from cart_course.notebook.folding import MARK, unfold
from cart_course.predictions import PREDICTION, fold_outputs, unfold_outputs

FIRST = """\
import sys, cart, matplotlib.pyplot as plt
from cart.course import table
cart.plot.use_style()"""
RESULT = """\
print("a < b")
plt.plot([1, 2])
plt.show()
print("and", "then")
plt.plot([2, 1])  # which is shown only as the cell ends
table([[0.5]], ["share"])"""
FAILING = "print('so far'); print('careful', file=sys.stderr); 1 / 0"


@pytest.fixture(scope="module")
def ran():
    sources = {
        "first": FIRST,
        "folded": f"{RESULT}\n{MARK}",
        "failing": f"{FAILING}\n{MARK}",
        "unfinished": f"print(\n{MARK}",
        "silent": f"x = 1\n{MARK}",
        "open": RESULT,
    }
    notebook = new_notebook(cells=[new_code_cell(s, id=n) for n, s in sources.items()])
    NotebookClient(notebook, allow_errors=True, coalesce_streams=False).execute()
    return {cell.id: cell for cell in notebook.cells}


def contents(outputs):
    return [output.get("data") or output["text"] for output in outputs]


def test_a_marked_cell_shows_one_shut_fold_with_all_that_it_would_have_shown(ran):
    [folded] = ran["folded"].outputs
    markup = folded.data["text/html"]
    assert markup.startswith("<details") and " open" not in markup.partition(">")[0]
    assert markup.count("<img") == 2 and "a &lt; b" in markup and "<td>0.500" in markup
    assert contents(unfold(folded)) == contents(ran["open"].outputs)


def test_errors_and_warnings_stay_in_view(ran):
    kinds = {o.get("name", o.output_type): o for o in ran["failing"].outputs}
    assert set(kinds) == {"stderr", "error", "display_data"}
    assert contents(unfold(kinds["display_data"])) == ["so far\n"]
    assert [output.output_type for output in ran["unfinished"].outputs] == ["error"]
    assert ran["silent"].outputs == []


def test_a_stored_notebook_is_folded_only_after_a_prediction_and_loses_nothing(ran):
    plain = [
        new_markdown_cell(PREDICTION),
        deepcopy(ran["open"]),
        new_markdown_cell("So it is."),
        new_code_cell(RESULT, outputs=ran["open"].outputs),
    ]
    stored = new_notebook(cells=deepcopy(plain))
    fold_outputs(stored.cells)
    cells = nbformat.reads(nbformat.writes(stored), 4).cells
    assert cells[1].source == ran["folded"].source
    assert contents(cells[1].outputs) == contents(ran["folded"].outputs)
    assert cells[3] == plain[3]
    unfold_outputs(cells)
    assert cells == plain
