// JupyterLite's kernel loads this in place of Pyodide, and so starts with offline.py.
import { loadPyodide as load } from "../../python/pyodide.mjs";

const here = (path) => new URL(path, import.meta.url).href;
const START = "/tmp/start.py"; // IPython runs the file that PYTHONSTARTUP names

export async function loadPyodide(options) {
  const [pyodide, offline] = await Promise.all([
    load({ ...options, indexURL: here("../../python/"), env: { PYTHONSTARTUP: START } }),
    fetch(here("offline.py")).then((response) => response.text()),
  ]);
  const packages = pyodide.runPython("__import__('site').getsitepackages()[0]");
  const help = JSON.stringify(here("../../book/get-the-course.html"));
  pyodide.FS.writeFile(`${packages}/offline.py`, offline);
  pyodide.FS.writeFile(START, `__import__("offline").set_up(get_ipython(), ${help})`);
  return pyodide;
}
