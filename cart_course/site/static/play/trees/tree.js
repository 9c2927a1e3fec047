// Grow a tree, and send rows down it.

import { tallyOf } from "./criteria.js";
import { bestSplit } from "./search.js";

/** @import { Chooser, Data, Node, Numbers, Plan, Question, Test } from "./types.d.ts" */

/**
 * @param {Test} question
 * @param {number} value
 */
export function saysYes({ threshold, categories, missingLeft }, value) {
  if (Number.isNaN(value)) return missingLeft;
  return categories ? categories.has(value) : value <= threshold;
}

/**
 * @param {Data} data
 * @param {number[]} rows
 * @param {Question} question
 */
export function divide(data, rows, question) {
  const { x } = data.features[question.feature];
  /** @type {[number[], number[]]} */
  const [left, right] = [[], []];
  for (const row of rows) (saysYes(question, x[row]) ? left : right).push(row);
  return [left, right];
}

/**
 * CART. `onLeaf` hears of each leaf's rows, which lets a caller show progress.
 * @param {Data} data
 * @param {number[]} rows
 * @param {number} maxDepth
 * @param {{ choose?: Chooser, onLeaf?: (rows: number[]) => void }} options
 * @returns {Plan}
 */
export function grow(data, rows, maxDepth, { choose = bestSplit, onLeaf } = {}) {
  const split = maxDepth > 0 && choose(data, rows);
  if (!split) {
    onLeaf?.(rows);
    return {};
  }
  /** @param {number[]} part */
  const growBelow = (part) => grow(data, part, maxDepth - 1, { choose, onLeaf });
  const [left, right] = divide(data, rows, split.question).map(growBelow);
  return { question: split.question, left, right };
}

/**
 * Send the training rows down a plan.
 * @param {Plan} plan
 * @param {Data} data
 * @param {number[]} rows
 * @returns {Node}
 */
export function fit(plan, data, rows, path = "") {
  const { prediction, impurity, counts } = tallyOf(data.target, rows);
  const node = { rows, path, prediction, impurity, counts };
  if (!plan.question) return node;
  const [left, right] = divide(data, rows, plan.question);
  // A question that was moved by hand may no longer part these rows.
  if (!left.length) return fit(plan.right, data, rows, path);
  if (!right.length) return fit(plan.left, data, rows, path);
  return {
    ...node,
    question: plan.question,
    left: fit(plan.left, data, left, `${path}L`),
    right: fit(plan.right, data, right, `${path}R`),
  };
}

/**
 * @param {Plan} tree
 * @returns {Plan}
 */
export function planOf({ question, left, right }) {
  return question ? { question, left: planOf(left), right: planOf(right) } : {};
}

/** @param {Question} question */
export const stump = (question) => ({ question, left: {}, right: {} });

/**
 * The node at the end of a path, or the leaf at which the tree stops short of it.
 * @param {Node} node
 * @param {string} path
 */
export function nodeAt(node, path) {
  for (const step of path) {
    if (node.question) node = step === "L" ? node.left : node.right;
  }
  return node;
}

/**
 * A copy of the plan with another branch at the end of a path.
 * @param {Plan} plan
 * @param {string} path
 * @param {Plan} branch
 * @returns {Plan}
 */
export function withBranch(plan, path, branch) {
  if (!path || !plan.question) return branch;
  const side = path[0] === "L" ? "left" : "right";
  return { ...plan, [side]: withBranch(plan[side], path.slice(1), branch) };
}

/**
 * Every node, each one before those below it.
 * @template {Plan} Tree
 * @param {Tree} node
 * @param {Tree[]} found
 */
export function nodesOf(node, found = []) {
  found.push(node);
  const children = /** @type {Tree[]} */ (node.question ? [node.left, node.right] : []);
  for (const child of children) nodesOf(child, found);
  return found;
}

/**
 * @template {Plan} Tree
 * @param {Tree} tree
 */
export const leavesOf = (tree) => nodesOf(tree).filter((node) => !node.question);

/** @param {Node} tree */
export const splitsOf = (tree) => nodesOf(tree).filter((node) => node.question !== undefined);

/**
 * The leaf that a row reaches. `columns` has the `x` of each feature.
 * @param {Node} node
 * @param {Numbers[]} columns
 * @param {number} row
 */
export function leafOf(node, columns, row) {
  while (node.question) {
    const value = columns[node.question.feature][row];
    node = saysYes(node.question, value) ? node.left : node.right;
  }
  return node;
}

/** @param {Data} data */
export const columnsOf = (data) => data.features.map((feature) => feature.x);

/**
 * @param {Node} tree
 * @param {Data} data
 * @param {number[]} rows
 */
export function predict(tree, data, rows) {
  const columns = columnsOf(data);
  return rows.map((row) => leafOf(tree, columns, row).prediction);
}
