// The computer's side of the game: CART, one cut at a time.

import { countRight } from "../trees/scores.js";
import { bestSplit } from "../trees/search.js";
import { fit, leavesOf, predict, stump, withBranch } from "../trees/tree.js";

/** @import { DividedData, Plan } from "../trees/types.d.ts" */
/** @import { Turn } from "./types.d.ts" */

export const FEW_CUTS = 3;

/**
 * @param {Plan} plan
 * @param {DividedData} data
 */
export const treeOf = (plan, data) => fit(plan, data, data.train);

/**
 * How many of the rows get the right food.
 * @param {Plan} plan
 * @param {DividedData} data
 * @param {number[]} rows
 */
export function countFed(plan, data, rows) {
  return countRight(data.target, rows, predict(treeOf(plan, data), data, rows));
}

/**
 * Add the cut that removes the most impurity, in any leaf. Null if all are fed.
 * @param {Plan} plan
 * @param {DividedData} data
 * @returns {Turn | null}
 */
function nextTurn(plan, data) {
  let best = null;
  for (const { rows, path } of leavesOf(treeOf(plan, data))) {
    const split = bestSplit(data, rows);
    if (!split) continue;
    const worth = split.gain * rows.length;
    if (!best || worth > best.worth) best = { path, question: split.question, worth };
  }
  return best && { path: best.path, plan: withBranch(plan, best.path, stump(best.question)) };
}

/**
 * The computer's plan after each number of cuts, from none until all are fed.
 * @param {DividedData} data
 */
export function playOut(data) {
  const turns = [];
  /** @type {Turn | null} */
  let turn = { plan: {}, path: "" };
  while (turn) {
    turns.push(turn);
    turn = nextTurn(turn.plan, data);
  }
  return turns;
}
