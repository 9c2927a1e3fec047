// Load Pyodide, NumPy and cart from this site, and run each task with in_page.py.
import { causeOf } from "./fetching.js";
import { startPython } from "./loading.js";

const MOST_CHARACTERS = 20_000;
const MOST_LINES = 300;

const send = (type, details) => postMessage({ type, ...details });

async function load() {
  const pyodide = await startPython({
    archives: { "numpy.zip": null, "cart.zip": null },
    cache: location.search ? "reload" : "default",
    onProgress: (loaded, total) => send("progress", { loaded, total }),
  });
  pyodide.setStdin({ error: true });
  const runner = pyodide.pyimport("cart_course.notebook.in_page");
  runner.set_up();
  return [pyodide, runner];
}

/** Pass printed text to the page as it comes, up to a limit. */
function printer() {
  const decoder = new TextDecoder();
  let [characters, lines] = [MOST_CHARACTERS, MOST_LINES];
  const isFull = () => characters <= 0 || lines <= 0;
  return {
    write(bytes) {
      if (isFull()) return bytes.length;
      const all = decoder.decode(bytes.subarray(0, 4 * characters), { stream: true });
      const parts = all.slice(0, characters).split("\n");
      const text = parts.slice(0, lines + 1).join("\n");
      characters -= text.length;
      lines -= parts.length - 1;
      send("output", { text: isFull() ? `${text}\n[Any more output is left out.]` : text });
      return bytes.length;
    },
  };
}

function fail(error) {
  console.error(error);
  send("failed", { cause: causeOf(error) });
}

load().then(([pyodide, runner]) => {
  onmessage = ({ data: { code, exercise, firstCell, steps = {} } }) => {
    try {
      const output = printer();
      pyodide.setStdout(output);
      pyodide.setStderr(output);
      send("result", JSON.parse(runner.run(firstCell, code, exercise, JSON.stringify(steps))));
    } catch (error) {
      fail(error);
    }
  };
  send("ready");
}, fail);
