// Cost-complexity pruning of a fitted tree.

import { leavesOf } from "./tree.js";

/** @import { Node, Plan } from "./types.d.ts" */

const ALPHA_TIE = 1e-10; // at a breakpoint, the smaller tree wins
const ROUND_NUMBERS = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8];
const N_DECADES = 7;

/**
 * The plan of the best subtree when each leaf costs alpha.
 * @param {Node} tree
 * @param {number} alpha
 */
export function prune(tree, alpha) {
  /** @param {Node} node */
  const costOf = (node) => (node.impurity * node.rows.length) / tree.rows.length;

  /**
   * @param {Node} node
   * @returns {{ plan: Plan, cost: number, nLeaves: number }}
   */
  function best(node) {
    const asLeaf = { plan: {}, cost: costOf(node), nLeaves: 1 };
    if (!node.question) return asLeaf;
    const [left, right] = [best(node.left), best(node.right)];
    const cost = left.cost + right.cost;
    const nLeaves = left.nLeaves + right.nLeaves;
    const strength = (asLeaf.cost - cost) / (nLeaves - 1);
    if (alpha > 0 && strength <= alpha * (1 + ALPHA_TIE)) return asLeaf;
    return { plan: { question: node.question, left: left.plan, right: right.plan }, cost, nLeaves };
  }
  return best(tree).plan;
}

/**
 * Round alphas for a slider. From 0 upwards, each leaves a smaller tree than the last.
 * @param {Node} tree
 */
export function alphasFor(tree) {
  const alphas = [0];
  let nLeaves = leavesOf(tree).length;
  const top = Math.ceil(Math.log10(tree.impurity)); // no link is stronger than the impurity
  for (let power = top - N_DECADES; nLeaves > 1; power++) {
    for (const digits of ROUND_NUMBERS) {
      const alpha = Number(`${digits}e${power}`);
      const nLeft = leavesOf(prune(tree, alpha)).length;
      if (nLeft < nLeaves) alphas.push(alpha);
      nLeaves = nLeft;
    }
  }
  return alphas;
}
