// JupyterLite's kernel loads this in place of Pyodide, and so starts with in_lite.py.
import { loadPyodide as load } from "../../python/pyodide.mjs";

const here = (path) => new URL(path, import.meta.url).href;
const START = "/tmp/start.py"; // IPython runs the file that PYTHONSTARTUP names
const BYTECODE = "/tmp/bytecode";
const env = { PYTHONSTARTUP: START, PYTHONPYCACHEPREFIX: BYTECODE };

const download = (name) => fetch(here(`../../python/${name}`)).then((file) => file.arrayBuffer());

export async function loadPyodide(options) {
  const [pyodide, cart, bytecode] = await Promise.all([
    load({ ...options, indexURL: here("../../python/"), env }),
    download("cart.zip"),
    download("kernel-bytecode.zip"),
  ]);
  const packages = pyodide.runPython("__import__('site').getsitepackages()[0]");
  pyodide.unpackArchive(cart, "zip", { extractDir: packages });
  pyodide.unpackArchive(bytecode, "zip", { extractDir: BYTECODE });
  const inLite = '__import__("importlib").import_module("cart_course.notebook.in_lite")';
  const help = JSON.stringify(here("../../book/get-the-course.html"));
  pyodide.FS.writeFile(START, `${inLite}.set_up(get_ipython(), ${help})`);
  return pyodide;
}
