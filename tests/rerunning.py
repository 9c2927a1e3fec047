"""Run a notebook's cells a second time, and find those that show something else."""

from copy import deepcopy


def what_shows(cell):
    """Each stream's text, and every other output, but no picture of timings."""
    streams, others = {}, []
    for output in cell.outputs:
        if output.output_type == "stream":
            streams[output.name] = streams.get(output.name, "") + output.text
        elif output.output_type == "error":
            others.append((output.ename, output.evalue))
        elif cell.metadata.get("draws_timings") and "image/png" in output.data:
            others.append(output.data["text/plain"])
        else:
            others.append(output.data)
    return streams, others


def cells_that_differ(notebook, client):
    """The ids of the cells whose text or pictures change when they are run again.

    The client's kernel must have run the whole notebook, and still be alive:

        client = NotebookClient(notebook)
        with client.setup_kernel():
            client.execute(cleanup_kc=False)
            assert cells_that_differ(notebook, client) == []

    The cells run from last to first, so each comes after all that could spoil it.
    The notebook keeps the outputs of its first run.
    """
    differing = []
    allowed, client.allow_errors = client.allow_errors, True
    for index, cell in reversed([*enumerate(notebook.cells)]):
        if cell.cell_type != "code":
            continue
        again = client.execute_cell(deepcopy(cell), index)
        notebook.cells[index] = cell  # the client has put the copy there
        if what_shows(again) != what_shows(cell):
            differing.insert(0, cell.id)
    client.allow_errors = allowed
    return differing
