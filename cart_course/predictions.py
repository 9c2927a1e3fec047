"""Fold the outputs that settle a prediction, as a notebook is stored, and unfold them.

Learners open the stored notebooks, so those are folded. The site, the slides and the
checks of the prose all work on the unfolded cells.
"""

from collections.abc import Iterator

from nbformat import NotebookNode, from_dict

from .notebook.folding import MARK, fold, unfold

PREDICTION = '<div class="predict">'


def settling_cells(cells: list[NotebookNode]) -> Iterator[NotebookNode]:
    """The code cells between each prediction and the next Markdown cell."""
    is_settling = False
    for cell in cells:
        if cell.cell_type == "markdown":
            is_settling = PREDICTION in cell.source
        elif is_settling and cell.cell_type == "code":
            yield cell


def without_mark(source: str) -> str:
    return source.replace(f"\n{MARK}", "")


def unfold_outputs(cells: list[NotebookNode]) -> None:
    for cell in cells:
        if cell.cell_type == "code":
            cell.source = without_mark(cell.source)
            cell.outputs = [from_dict(o) for one in cell.outputs for o in unfold(one)]


def fold_outputs(cells: list[NotebookNode]) -> None:
    """The cells must be unfolded."""
    for cell in settling_cells(cells):
        cell.source += f"\n{MARK}"
        if cell.outputs:
            cell.outputs = [from_dict(fold(cell.outputs))]
        # JupyterLab's own fold would hide this one, and show its HTML as a preview.
        cell.metadata.pop("collapsed", None)
        cell.metadata.get("jupyter", {}).pop("outputs_hidden", None)
