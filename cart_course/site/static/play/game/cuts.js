// The player's cuts. Each lies between two whole numbers, and has guests on both sides.

import { leavesOf, nodeAt, planOf, stump, withBranch } from "../trees/tree.js";
import { treeOf } from "./computer.js";
import { BOUNDS } from "./party.js";

/** @import { DividedData, Node, Plan, Question } from "../trees/types.d.ts" */
/** @import { Cut, Place, Region } from "./types.d.ts" */

/** @param {Plan} plan */
export const countCuts = (plan) => leavesOf(plan).length - 1;

/** @param {Plan} split */
export const cutOf = (split) => /** @type {Cut} */ (split.question);

/**
 * @param {number} feature
 * @param {number} threshold
 * @returns {Question}
 */
export const questionOf = (feature, threshold) => ({ feature, threshold, missingLeft: false });

/**
 * The part of the map that a node has.
 * @param {Node} tree
 * @param {string} path
 * @returns {Region}
 */
export function regionOf(tree, path) {
  const region = BOUNDS.map((bounds) => [...bounds]);
  [...path].forEach((step, depth) => {
    const { feature, threshold } = cutOf(nodeAt(tree, path.slice(0, depth)));
    region[feature][step === "L" ? 1 : 0] = threshold;
  });
  return region;
}

/** @param {number[]} range */
const middleOf = ([low, high]) => (low + high) / 2;

/**
 * The plan with a cut as near to the wanted one as leaves no region empty. Null if none does.
 * @param {Node} tree
 * @param {DividedData} data
 * @param {string} path
 * @param {Cut} wanted
 * @param {Plan} old the branch whose lower cuts are to stay
 */
function withCutNear(tree, data, path, wanted, old = planOf(nodeAt(tree, path))) {
  const [low, high] = BOUNDS[wanted.feature];
  const thresholds = Array.from({ length: high - low }, (_, i) => low + i + 0.5);
  thresholds.sort((a, b) => Math.abs(a - wanted.threshold) - Math.abs(b - wanted.threshold));
  for (const threshold of thresholds) {
    const question = questionOf(wanted.feature, threshold);
    const branch = old.question ? { ...old, question } : stump(question);
    const changed = withBranch(planOf(tree), path, branch);
    if (countCuts(treeOf(changed, data)) === countCuts(changed)) return changed;
  }
  return null;
}

/**
 * The one cut that a game starts with. It is a poor one, so that there is reason to move it.
 * @param {DividedData} data
 */
export function firstCut(data) {
  return withCutNear(treeOf({}, data), data, "", { feature: 0, threshold: 47.5 }) ?? {};
}

/**
 * @param {Node} tree
 * @param {DividedData} data
 * @param {string} path
 * @param {number} threshold
 */
export function moveCut(tree, data, path, threshold) {
  const { feature } = cutOf(nodeAt(tree, path));
  return withCutNear(tree, data, path, { feature, threshold });
}

/**
 * Cut a leaf across its longer side, through a place or else through its middle.
 * @param {Node} tree
 * @param {DividedData} data
 * @param {string} path
 * @param {Place} place
 */
export function addCut(tree, data, path, place = regionOf(tree, path).map(middleOf)) {
  const [width, height] = regionOf(tree, path).map(([low, high]) => high - low);
  const longer = width >= height ? 0 : 1;
  /** @param {number} feature */
  const across = (feature) => withCutNear(tree, data, path, { feature, threshold: place[feature] });
  return across(longer) ?? across(1 - longer);
}

/**
 * Ask about the other feature. The cuts below stay, if there is room for them.
 * @param {Node} tree
 * @param {DividedData} data
 * @param {string} path
 */
export function turnCut(tree, data, path) {
  const feature = 1 - cutOf(nodeAt(tree, path)).feature;
  const wanted = { feature, threshold: middleOf(regionOf(tree, path)[feature]) };
  return withCutNear(tree, data, path, wanted) ?? withCutNear(tree, data, path, wanted, {});
}
