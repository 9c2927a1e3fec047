// Start Pyodide from this site's own files, for the exercises and for JupyterLite.
import { cutOff, damaged, faultOfScripts, get, LoadingFault, plainFetch } from "./fetching.js";

export const HOME = new URL("../../python/", import.meta.url);
const PYODIDES_OWN = ["pyodide.asm.wasm", "python_stdlib.zip"];
const NO_WEBASSEMBLY = "This browser has WebAssembly turned off. Turn it on, or use another.";

/** @typedef {(loaded: number, total: number) => void} OnProgress */
/** @typedef {Record<string, Promise<ArrayBuffer>>} Downloads */

/**
 * @param {string} name
 * @param {RequestCache} cache
 */
async function getJson(name, cache) {
  const address = new URL(name, HOME);
  const response = await get(address, { cache });
  return response.json().catch(() => Promise.reject(damaged(address)));
}

/** @param {string} name */
async function getModule(name) {
  const address = new URL(name, HOME);
  try {
    return await import(address.href);
  } catch (error) {
    throw new LoadingFault(await faultOfScripts([address], error));
  }
}

/**
 * Start to download the large files, all at once.
 * @param {string[]} names
 * @param {Record<string, number>} sizes
 * @param {RequestCache} cache
 * @param {OnProgress} onProgress
 * @returns {Downloads}
 */
function downloadAll(names, sizes, cache, onProgress) {
  const total = names.reduce((sum, name) => sum + sizes[name], 0);
  let loaded = 0;

  /** @param {string} name */
  async function download(name) {
    const counter = new TransformStream({
      transform(chunk, next) {
        onProgress((loaded += chunk.length), total);
        next.enqueue(chunk);
      },
    });
    const address = new URL(name, HOME);
    const { body } = await get(address, { cache });
    const counted = new Response(body?.pipeThrough(counter));
    const bytes = await counted.arrayBuffer().catch(() => Promise.reject(cutOff(address)));
    if (bytes.byteLength !== sizes[name]) throw damaged(address);
    return bytes;
  }
  return Object.fromEntries(names.map((name) => [name, download(name)]));
}

/**
 * When Pyodide asks for its own files, give it the ones that are already on their way.
 * @param {Downloads} files
 */
function answerFrom(files) {
  // Pyodide insists on this type, which older servers do not send.
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (address, options) => {
    const file = files[String(address).replace(HOME.href, "")];
    return file ? new Response(await file, { headers }) : plainFetch(address, options);
  };
}

/** Rejects if the browser refuses Python's WebAssembly. Pyodide would wait for ever. */
function instantiation() {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((resolve) => {
    WebAssembly.instantiateStreaming = (source, imports) => {
      const instance = instantiateStreaming(source, imports);
      resolve(instance);
      return instance;
    };
  });
}

/**
 * @param {object} wanted
 * @param {Record<string, string | null>} wanted.archives Each one's folder, or null for
 *   the folder of installed packages
 * @param {RequestCache} [wanted.cache]
 * @param {OnProgress} [wanted.onProgress]
 * @param {object} [wanted.options] For `loadPyodide`
 */
export async function startPython({ archives, cache = "default", onProgress = () => {}, options }) {
  if (!globalThis.WebAssembly) throw new LoadingFault(NO_WEBASSEMBLY);
  const { sizes } = await getJson("files.json", cache);
  const names = [...PYODIDES_OWN, ...Object.keys(archives)];
  const files = downloadAll(names, sizes, cache, onProgress);

  async function load() {
    const [{ loadPyodide }, { default: createPyodideModule }, lockFileContents] = await Promise.all([
      getModule("pyodide.js"),
      getModule("pyodide.asm.js"),
      getJson("pyodide-lock.json", cache),
    ]);
    const places = { indexURL: HOME.href, packageBaseUrl: HOME.href };
    return loadPyodide({ ...options, ...places, createPyodideModule, lockFileContents });
  }
  answerFrom(files);
  const [pyodide] = await Promise.all([load(), ...Object.values(files), instantiation()]);
  globalThis.fetch = plainFetch;

  const packages = pyodide.runPython("__import__('site').getsitepackages()[0]");
  for (const [name, folder] of Object.entries(archives)) {
    pyodide.unpackArchive(await files[name], "zip", { extractDir: folder ?? packages });
  }
  return pyodide;
}
