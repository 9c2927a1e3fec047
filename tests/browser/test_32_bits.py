"""The assignments' hidden tests pass on a 32-bit NumPy, which the site's is."""

from answers import GRADED, source

RUN = """async ([home, notebooks]) => {
    const {loadPyodide} = await import(`${home}pyodide.mjs`);
    const pyodide = await loadPyodide();
    const {archives} = await (await fetch(`${home}files.json`)).json();
    const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
    for (const name of archives) {
        const bytes = await (await fetch(home + name)).arrayBuffer();
        pyodide.unpackArchive(bytes, "zip", {extractDir});
    }
    for (const code of notebooks) pyodide.runPython(code, {globals: pyodide.toPy({})});
    return pyodide.runPython("import numpy; numpy.intp().itemsize");
}"""


def test_every_model_answer_passes(visit, site):
    notebooks = [
        "\n".join(c.source for c in source(name).cells if c.cell_type == "code")
        for name in GRADED
    ]
    page = visit(f"{site}/book/glossary.html")
    assert page.evaluate(RUN, [f"{site}/python/", notebooks]) == 4
