// The tree as an SVG file and as Python, and the table that the Python reads.

import { copy, html } from "../../elements.js";
import { svgFile } from "../picture.js";
import { pythonFor } from "../python.js";

const GROWN = "This fits the same tree with cart, and prints its held-out score.";
const BY_HAND =
  "This tree is yours and not CART's, so it is written out as a function. Press Grow for one that cart can fit.";

function download(file) {
  const href = URL.createObjectURL(file);
  html("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function showTakeaway(parts, state, tree) {
  parts.python.textContent = pythonFor(state, tree);
  parts.aboutPython.textContent = state.recipe ? GROWN : BY_HAND;
  parts.copied.textContent = "";
  parts.saveTable.hidden = Boolean(state.origin.isOnDisk);
  parts.saveTable.onclick = () => download(state.file);
  parts.saveSvg.onclick = () => {
    const picture = svgFile(tree, state.table.data, state.file.name);
    download(new File([picture], "tree.svg", { type: "image/svg+xml" }));
  };
  parts.copyPython.onclick = async () => {
    parts.python.closest("details").open = true;
    parts.copied.textContent = await copy(parts.python);
  };
}
