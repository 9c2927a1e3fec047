// The player's cuts. Each lies between two whole numbers, and has guests on both sides.

import { nodeAt, splitsOf, stump, withBranch } from "../trees/tree.js";
import { treeOf } from "./computer.js";
import { BOUNDS } from "./party.js";

export const countCuts = (plan) => splitsOf(plan).length;

/** The part of the map that a node has, as [low, high] for each feature. */
export function regionOf(plan, path) {
  const region = BOUNDS.map((bounds) => [...bounds]);
  [...path].forEach((step, depth) => {
    const { feature, threshold } = nodeAt(plan, path.slice(0, depth)).question;
    region[feature][step === "L" ? 1 : 0] = threshold;
  });
  return region;
}

export const middleOf = ([low, high]) => (low + high) / 2;

/** The plan with a cut as near to `wanted` as leaves no region empty. Null if none does. */
function withCutNear(plan, data, path, feature, wanted) {
  const old = nodeAt(plan, path);
  const [low, high] = BOUNDS[feature];
  const thresholds = Array.from({ length: high - low }, (_, i) => low + i + 0.5);
  thresholds.sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted));
  for (const threshold of thresholds) {
    const question = { feature, threshold };
    const changed = withBranch(plan, path, old.question ? { ...old, question } : stump(question));
    if (countCuts(treeOf(changed, data)) === countCuts(changed)) return changed;
  }
  return null;
}

export function moveCut(plan, data, path, wanted) {
  return withCutNear(plan, data, path, nodeAt(plan, path).question.feature, wanted);
}

/** Cut a leaf across its longer side, through a point or else through its middle. */
export function addCut(plan, data, path, point) {
  const region = regionOf(plan, path);
  const [width, height] = region.map(([low, high]) => high - low);
  const across = (feature) =>
    withCutNear(plan, data, path, feature, point?.[feature] ?? middleOf(region[feature]));
  return (width >= height ? (across(0) ?? across(1)) : (across(1) ?? across(0))) ?? plan;
}

/** Ask about the other feature. The cuts below stay, if there is room for them. */
export function turnCut(plan, data, path) {
  const feature = 1 - nodeAt(plan, path).question.feature;
  const turned = (start) =>
    withCutNear(start, data, path, feature, middleOf(regionOf(plan, path)[feature]));
  return turned(plan) ?? turned(withBranch(plan, path, {})) ?? plan;
}
