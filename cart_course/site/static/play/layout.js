// Place a tree's nodes, with each pair of branches as close as their outlines allow.

/** @import { Node } from "./trees/types.d.ts" */
/**
 * @typedef {{ x: number, depth: number }} Spot
 * @typedef {{ places: (Spot & { node: Node })[], lows: number[], highs: number[] }} Packed
 */

/**
 * A branch's places, measured from its top, and its extent at each depth.
 * @param {Node} node
 * @param {(node: Node) => boolean} isOpen
 * @returns {Packed}
 */
function packed(node, isOpen) {
  const top = { node, x: 0, depth: 0 };
  if (!node.question || !isOpen(node)) return { places: [top], lows: [0], highs: [0] };
  const [left, right] = [packed(node.left, isOpen), packed(node.right, isOpen)];
  const overlaps = left.highs.slice(0, right.lows.length).map((x, i) => x - right.lows[i]);
  const half = (Math.max(...overlaps) + 1) / 2;
  /** @type {(branch: Packed, by: number) => Packed["places"]} */
  const moved = ({ places }, by) =>
    places.map((place) => ({ node: place.node, x: place.x + by, depth: place.depth + 1 }));
  const places = [top, ...moved(left, -half), ...moved(right, half)];

  /** @type {[number[], number[]]} */
  const [lows, highs] = [[], []];
  for (const { x, depth } of places) {
    lows[depth] = Math.min(lows[depth] ?? x, x);
    highs[depth] = Math.max(highs[depth] ?? x, x);
  }
  return { places, lows, highs };
}

/**
 * Each node's {x, depth}, in units of one node's width, and the size of the whole.
 * @param {Node} tree
 * @param {(node: Node) => boolean} isOpen
 */
export function layout(tree, isOpen = () => true) {
  const { places, lows, highs } = packed(tree, isOpen);
  const edge = Math.min(...lows) - 0.5;
  return {
    places: new Map(places.map(({ node, x, depth }) => [node, { x: x - edge, depth }])),
    width: Math.max(...highs) + 0.5 - edge,
    nLevels: lows.length,
  };
}
