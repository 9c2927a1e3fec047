// JupyterLite's kernel loads this in place of Pyodide, and so starts with offline.py.
import { loadPyodide as load } from "../../python/pyodide.mjs";

const here = (path) => new URL(path, import.meta.url).href;
const START = "/tmp/start.py"; // IPython runs the file that PYTHONSTARTUP names
const BYTECODE = "/tmp/bytecode";
const env = { PYTHONSTARTUP: START, PYTHONPYCACHEPREFIX: BYTECODE };

export async function loadPyodide(options) {
  const [pyodide, offline, bytecode] = await Promise.all([
    load({ ...options, indexURL: here("../../python/"), env }),
    fetch(here("offline.py")).then((response) => response.text()),
    fetch(here("../../python/kernel-bytecode.zip")).then((response) => response.arrayBuffer()),
  ]);
  pyodide.unpackArchive(bytecode, "zip", { extractDir: BYTECODE });
  const packages = pyodide.runPython("__import__('site').getsitepackages()[0]");
  const help = JSON.stringify(here("../../book/get-the-course.html"));
  pyodide.FS.writeFile(`${packages}/offline.py`, offline);
  pyodide.FS.writeFile(START, `__import__("offline").set_up(get_ipython(), ${help})`);
  return pyodide;
}
