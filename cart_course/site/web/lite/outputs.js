// JupyterLab clears a cell's output before it runs the cell. If in_lite.py then says that
// the cell needs a library which is missing, put that output back, below the note.

const EARLIER = "Below is its output from an earlier run.";

/**
 * @typedef {object} Output As a notebook stores it
 * @property {string} output_type
 * @property {string | string[]} [text]
 * @property {Record<string, string | string[]>} [data]
 * @property {Record<string, unknown>} [metadata]
 *
 * @typedef {{connect(slot: () => void): void}} Signal
 * @typedef {{changed: Signal, toJSON(): Output[], fromJSON(outputs: Output[]): void}} Outputs
 * @typedef {Iterable<{outputs?: Outputs}> & {changed: Signal}} Cells
 * @typedef {{content?: {model?: {cells?: Cells}}}} Widget
 */

/** @type {WeakSet<Outputs | Cells>} */
const watched = new WeakSet();

/** @param {Output} output */
const isNote = (output) => output.metadata?.cart_course === "not run";

/** @param {Output} output */
const textOf = ({ text, data }) => [text ?? data?.["text/plain"] ?? ""].flat().join("");

/**
 * What the cell has just shown, less what it had shown before, and then the earlier output.
 * @param {Output[]} fresh It ends with the note
 * @param {Output[]} earlier
 */
function joined(fresh, earlier) {
  const oldLines = new Set(["", ...earlier.flatMap((output) => textOf(output).split("\n"))]);
  const isNew = (/** @type {string} */ line) => !oldLines.has(line);
  const news = fresh.slice(0, -1).filter((output) => textOf(output).split("\n").some(isNew));
  const note = fresh[fresh.length - 1];
  const data = { "text/plain": `${textOf(note)} ${EARLIER}` };
  return [...news, { ...note, data }, ...earlier];
}

/** @param {Outputs} outputs */
function watchOutputs(outputs) {
  let shown = outputs.toJSON();
  /** @type {Output[]} What was last cleared, without any note of ours. */
  let earlier = [];

  function putBack() {
    outputs.fromJSON(joined(shown, earlier));
  }
  outputs.changed.connect(() => {
    const now = outputs.toJSON();
    if (shown.length && !now.length) earlier = shown.slice(shown.findIndex(isNote) + 1);
    shown = now;
    const last = now.at(-1);
    const hasJustFailed = last && isNote(last) && !textOf(last).endsWith(EARLIER);
    // The other listeners must hear of this change before they hear of the next.
    if (hasJustFailed && earlier.length) queueMicrotask(putBack);
  });
}

/** @param {Cells} cells */
function watchCells(cells) {
  if (!watched.has(cells)) cells.changed.connect(() => watchCells(cells));
  watched.add(cells);
  for (const { outputs } of cells) {
    if (!outputs || watched.has(outputs)) continue;
    watched.add(outputs);
    watchOutputs(outputs);
  }
}

/** @param {{shell: {currentChanged: Signal, currentWidget: Widget | null}}} app */
export function keepOutputs({ shell }) {
  function watchNotebook() {
    const cells = shell.currentWidget?.content?.model?.cells;
    if (cells) watchCells(cells);
  }
  shell.currentChanged.connect(watchNotebook);
  watchNotebook();
}
