// The computer's side of the game: CART, one cut at a time.

import { countRight } from "../trees/scores.js";
import { bestSplit } from "../trees/search.js";
import { fit, leavesOf, predict, stump, withBranch } from "../trees/tree.js";

export const FEW_CUTS = 3;

export const treeOf = (plan, data) => fit(plan, data, data.train);

/** How many of the rows get the right food. */
export function countFed(plan, data, rows) {
  return countRight(data.target, rows, predict(treeOf(plan, data), data, rows));
}

/** The cut that removes the most impurity, in any leaf, as {path, question}. */
function nextCut(plan, data) {
  let best = null;
  for (const { rows, path } of leavesOf(treeOf(plan, data))) {
    const split = bestSplit(data, rows);
    const worth = split?.gain * rows.length;
    if (split && (!best || worth > best.worth)) best = { path, question: split.question, worth };
  }
  return best;
}

/** The computer's plan after each number of cuts, from none until all are fed. */
export function playOut(data) {
  const turns = [{ plan: {} }];
  for (let cut; (cut = nextCut(turns.at(-1).plan, data));) {
    turns.push({ ...cut, plan: withBranch(turns.at(-1).plan, cut.path, stump(cut.question)) });
  }
  return turns;
}
