// JupyterLite's kernel loads this in place of Pyodide, and so starts with in_lite.py.
import { causeOf, get, plainFetch } from "../../_static/practice/fetching.js";
import { HOME, startPython } from "../../_static/practice/loading.js";

const START = "/tmp/start.py"; // IPython runs the file that PYTHONSTARTUP names
const BYTECODE = "/tmp/bytecode";
const HELP = new URL("../../book/get-the-course.html", import.meta.url);
const OTHER_HOST = "https://cdn.jsdelivr.net/pyodide/";
const env = { PYTHONSTARTUP: START, PYTHONPYCACHEPREFIX: BYTECODE };
const archives = { "cart.zip": null, "kernel-bytecode.zip": BYTECODE };

let isBlocked = false;

/** Have page.js say why Python, or one of its packages, did not load. */
function report(error) {
  new BroadcastChannel(import.meta.url).postMessage(`Python could not be loaded. ${causeOf(error)}`);
  throw error;
}

/** Each cell with an import asks again, and a firewall can take a minute to refuse. */
async function fetchUnlessBlocked(address, options) {
  if (isBlocked) throw new TypeError(`${OTHER_HOST} cannot be reached`);
  try {
    return await plainFetch(address, options);
  } catch (error) {
    isBlocked = true;
    throw error;
  }
}

function fetchPackage(address, options) {
  if (String(address).startsWith(HOME.href)) return get(new URL(address), options).catch(report);
  if (String(address).startsWith(OTHER_HOST)) return fetchUnlessBlocked(address, options);
  return plainFetch(address, options);
}

export async function loadPyodide(options) {
  // After the site is updated, a cached file might not match the list of sizes.
  const wanted = { archives, cache: "no-cache", options: { ...options, env } };
  const pyodide = await startPython(wanted).catch(report);
  globalThis.fetch = fetchPackage;
  const seesFiles = globalThis.isSecureContext ? "True" : "False";
  const inLite = '__import__("importlib").import_module("cart_course.notebook.in_lite")';
  const call = `set_up(get_ipython(), ${JSON.stringify(HELP)}, sees_files=${seesFiles})`;
  pyodide.FS.writeFile(START, `${inLite}.${call}`);
  return pyodide;
}
