// The tree in the page. As much of it is open as fits, and the rest is folded.

import { colourOf, html, keepingFocus, put } from "../../elements.js";
import { layout } from "../../layout.js";
import { nodeAt } from "../../trees/tree.js";
import { GAP, IN_PAGE, drawTree } from "../diagram.js";

const LEAST_SCALE = 0.88; // at which the cards can still be read
const FEWEST_LEVELS = 4; // of splits that may be open, however high the focus is

/** The splits down to the node in focus, and then others, level by level, while they fit. */
function openSplits(tree, focus, nColumns) {
  const open = new Set([...focus, ""].map((_, depth) => nodeAt(tree, focus.slice(0, depth))));
  const widthNow = () => layout(tree, (node) => open.has(node)).width;
  const room = Math.max(nColumns, widthNow());
  const nLevels = Math.max(FEWEST_LEVELS, focus.length + 2);
  const childrenOf = (node) => (node.question ? [node.left, node.right] : []);
  const waiting = [...open].reverse().flatMap(childrenOf);
  for (const node of waiting) {
    if (!node.question || open.has(node) || node.path.length >= nLevels) continue;
    open.add(node);
    if (widthNow() > room) open.delete(node);
    else waiting.push(...childrenOf(node));
  }
  return open;
}

/** `chosen` is the path of the node in the editor, and `route` that of the row's leaf. */
export function showTree(frame, tree, data, { chosen, route }, choose) {
  const nColumns = (frame.clientWidth / LEAST_SCALE - 2 * GAP) / (IN_PAGE.cardWidth + GAP);
  const open = openSplits(tree, route ?? chosen, nColumns);
  const drawing = drawTree(tree, data, IN_PAGE, (node) => open.has(node));
  drawing.style.minWidth = `${LEAST_SCALE * drawing.getAttribute("width")}px`;

  for (const element of drawing.querySelectorAll("[data-path]")) {
    element.classList.toggle("on-route", route?.startsWith(element.dataset.path) ?? false);
  }
  for (const node of drawing.querySelectorAll(".node")) {
    const { path } = node.dataset;
    node.dataset.key = `node ${path}`;
    node.setAttribute("role", "button");
    node.setAttribute("tabindex", 0);
    node.setAttribute("aria-pressed", path === chosen);
    node.onclick = () => choose(path);
    node.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      choose(path);
    };
  }
  keepingFocus(frame, () => put(frame, drawing));

  const inFocus = drawing.querySelector(`.node[data-path="${route ?? chosen}"]`);
  const middleOf = ({ left, right }) => (left + right) / 2;
  const [node, view] = [inFocus, frame].map((element) => element.getBoundingClientRect());
  frame.scrollLeft += middleOf(node) - middleOf(view);
}

export function showKey(element, { name, classes }) {
  const swatch = (label) => html("i", { style: `background: ${colourOf(label)}` });
  const entries = classes?.map((words, label) => html("span", {}, swatch(label), words));
  put(element, entries ?? `Blue is a low ${name}, and orange is a high one.`);
}
