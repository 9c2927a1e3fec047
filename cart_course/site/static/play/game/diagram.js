// The game's tree. A large one has dots in place of its questions.

import { colourOf, plural, put, svg } from "../elements.js";
import { layout } from "../layout.js";
import { splitsOf } from "../trees/tree.js";
import { FEW_CUTS } from "./computer.js";
import { cutOf } from "./cuts.js";
import { face } from "./map.js";
import { FEATURES, FOOD } from "./party.js";

/** @import { Spot } from "../layout.js" */
/** @import { Node } from "../trees/types.d.ts" */

/** @param {Node} split */
function wordsOf(split) {
  const { feature, threshold } = cutOf(split);
  return `${FEATURES[feature]} ≤ ${threshold / 10}?`;
}

/**
 * @param {Node} node
 * @returns {string}
 */
function inWords(node) {
  if (!node.question) return FOOD[node.prediction];
  return `(${wordsOf(node)} If so, ${inWords(node.left)}. If not, ${inWords(node.right)})`;
}

/**
 * @param {Node} split
 * @param {number[]} point
 * @param {boolean} isChosen
 */
function question(split, [x, y], isChosen) {
  const box = { x: x - 52, y: y - 10, width: 104, height: 20, rx: 10 };
  return [
    svg("rect", { class: isChosen ? "question chosen" : "question", ...box }),
    svg("text", { x, y: y + 4 }, wordsOf(split)),
  ];
}

/**
 * @param {Node} leaf
 * @param {number[]} point
 */
function plate({ prediction }, [x, y]) {
  return [
    svg("circle", { class: "plate", cx: x, cy: y, r: 13, stroke: colourOf(prediction) }),
    face(prediction, x, y, 21),
    svg("text", { x, y: y + 25 }, FOOD[prediction]),
  ];
}

/**
 * @param {number[]} from
 * @param {number[]} to
 * @param {boolean} hasWord
 */
function edge([x, y], [toX, toY], hasWord) {
  const isYes = toX < x;
  const place = { x: (x + toX) / 2 + (isYes ? -19 : 17), y: (y + toY) / 2 + 3 };
  return [
    svg("line", { class: "edge", x1: x, y1: y, x2: toX, y2: toY }),
    hasWord && svg("text", { class: "answer", ...place }, isYes ? "yes" : "no"),
  ];
}

/**
 * @param {Element} element
 * @param {Node} tree
 * @param {string | null} chosen
 */
export function showTree(element, tree, chosen) {
  const { width, height } = element.getBoundingClientRect();
  if (!width) return; // it is hidden
  const { places, width: nColumns, nLevels } = layout(tree);
  const splits = splitsOf(tree);
  const isSmall = splits.length <= FEW_CUTS;
  const column = Math.min((width - 20) / nColumns, 110);
  const drop = Math.min((height - (isSmall ? 42 : 26)) / (nLevels - 1 || 1), 64);
  /** @param {Node} node */
  const at = (node) => {
    const { x, depth } = /** @type {Spot} */ (places.get(node));
    return [width / 2 + column * (x - nColumns / 2), 13 + drop * depth];
  };
  /** @param {Node} node */
  const draw = (node) => {
    const [x, y] = at(node);
    if (isSmall) return (node.question ? question : plate)(node, [x, y], node.path === chosen);
    if (node.question) return svg("circle", { class: "joint", cx: x, cy: y, r: 2.5 });
    return face(node.prediction, x, y, Math.min(22, column, 1.5 * drop));
  };
  const edges = splits.map((node) =>
    [node.left, node.right].map((child) => edge(at(node), at(child), isSmall)),
  );
  const label = isSmall ? inWords(tree) : `A tree of ${plural(splits.length, "question")}`;
  element.setAttribute("aria-label", label);
  put(element, edges, [...places.keys()].map(draw));
}
