// Grow a tree, and send rows down it.
//
// A plan is a tree of questions alone: {question, left, right}, or {} for a leaf.
// `fit` sends the training rows down a plan, and gives a tree whose nodes also have
// `rows`, `prediction`, `impurity`, the classes' `counts`, and a `path` such as "LRL".

import { tallyOf } from "./criteria.js";
import { bestSplit } from "./search.js";

export function saysYes({ threshold, categories, missingLeft }, value) {
  if (Number.isNaN(value)) return missingLeft;
  return categories ? categories.has(value) : value <= threshold;
}

export function divide(data, rows, question) {
  const { x } = data.features[question.feature];
  const [left, right] = [[], []];
  for (const row of rows) (saysYes(question, x[row]) ? left : right).push(row);
  return [left, right];
}

/** CART. `onLeaf` hears of each leaf's rows, which lets a caller show progress. */
export function grow(data, rows, maxDepth, { choose = bestSplit, onLeaf } = {}) {
  const split = maxDepth > 0 && choose(data, rows);
  if (!split) {
    onLeaf?.(rows);
    return {};
  }
  const growBelow = (part) => grow(data, part, maxDepth - 1, { choose, onLeaf });
  const [left, right] = divide(data, rows, split.question).map(growBelow);
  return { question: split.question, left, right };
}

export function fit(plan, data, rows, path = "") {
  const { prediction, impurity, counts } = tallyOf(data.target, rows);
  const node = { rows, path, prediction, impurity, counts };
  if (!plan.question) return node;
  const [left, right] = divide(data, rows, plan.question);
  // A question that was moved by hand may no longer part these rows.
  if (!left.length) return fit(plan.right, data, rows, path);
  if (!right.length) return fit(plan.left, data, rows, path);
  node.question = plan.question;
  node.left = fit(plan.left, data, left, `${path}L`);
  node.right = fit(plan.right, data, right, `${path}R`);
  return node;
}

export function planOf({ question, left, right }) {
  return question ? { question, left: planOf(left), right: planOf(right) } : {};
}

export const stump = (question) => ({ question, left: {}, right: {} });

/** The node at the end of a path, or the leaf at which the tree stops short of it. */
export function nodeAt(node, path) {
  for (const step of path) {
    if (node.question) node = step === "L" ? node.left : node.right;
  }
  return node;
}

/** A copy of the plan with another branch at the end of a path. */
export function withBranch(plan, path, branch) {
  if (!path) return branch;
  const side = path[0] === "L" ? "left" : "right";
  return { ...plan, [side]: withBranch(plan[side], path.slice(1), branch) };
}

/** Every node, each one before those below it. */
export function nodesOf(node, found = []) {
  found.push(node);
  if (node.question) [node.left, node.right].forEach((child) => nodesOf(child, found));
  return found;
}

export const leavesOf = (tree) => nodesOf(tree).filter((node) => !node.question);
export const splitsOf = (tree) => nodesOf(tree).filter((node) => node.question);

/** The leaf that a row reaches. `columns` has the `x` of each feature. */
export function leafOf(node, columns, row) {
  while (node.question) {
    const value = columns[node.question.feature][row];
    node = saysYes(node.question, value) ? node.left : node.right;
  }
  return node;
}

export const columnsOf = (data) => data.features.map((feature) => feature.x);

export function predict(tree, data, rows) {
  const columns = columnsOf(data);
  return rows.map((row) => leafOf(tree, columns, row).prediction);
}
