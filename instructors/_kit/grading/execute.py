"""Gives nbgrader's own `autograde` command the marker's way of running a notebook."""

from typing import Any

from nbformat.v4 import new_output
from nbgrader.preprocessors import Execute

from ..marker.assignment import Notebook
from ..marker.confinement import Confinement
from ..marker.run import is_test, name_of, run


class ExecuteAndTest(Execute):
    def preprocess(self, nb: Notebook, resources: Any) -> tuple[Notebook, Any]:
        cells = [cell for cell in nb.cells if cell.cell_type == "code"]
        if not any(map(is_test, cells)):
            return super().preprocess(nb, resources)
        # As in nbgrader itself, a notebook may read the files that came with it.
        result = run(nb, self.timeout, Confinement(), resources["metadata"]["path"])
        # nbgrader gives a test its points unless its output is an error.
        for cell in cells:
            why = result.failures.get(name_of(cell), "")
            error = new_output("error", ename="Failed", evalue=why, traceback=[why])
            cell.outputs = [error] if why else []
        return nb, resources
