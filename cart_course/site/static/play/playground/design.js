// What the user has made, apart from any one table, so that it outlasts a change of columns.
//
// A design is {sketch, recipe}. A tree that CART grew has the recipe {depth, alpha}, and one
// that was built by hand has a sketch.

import { plural } from "../elements.js";
import { alphasFor, prune } from "../trees/prune.js";
import { fit, splitsOf } from "../trees/tree.js";
import { countQuestions, planFrom, sketchOf } from "./keeping/sketch.js";

export const ONE_LEAF = { sketch: {}, recipe: null };

/** A table that cannot be used has no tree, and holds on to the design that it was given. */
export function designOf({ table, design, plan, recipe }) {
  if (!table.data) return design;
  if (recipe) return { sketch: {}, recipe: { depth: recipe.depth, alpha: recipe.alpha } };
  const tree = fit(plan, table.data, table.data.train);
  return { sketch: sketchOf(tree, table.data), recipe: null };
}

/** What it would take more than a press of Grow to get back, in words, if anything. */
export function effortIn({ sketch, recipe }) {
  if (recipe) return recipe.alpha > 0 ? "the tree that you pruned" : "";
  return sketch.asks ? "the tree that you built" : "";
}

/** A state's plan and recipe, from the plan that CART grew. */
export function pruned(grown, data, { depth, alpha }) {
  const unpruned = fit(grown, data, data.train);
  const alphas = [...new Set([...alphasFor(unpruned), alpha])].sort((a, b) => a - b);
  return { plan: prune(unpruned, alpha), recipe: { depth, unpruned, alphas, alpha } };
}

/** Whether a plan keeps all of some questions, or else the user agrees to lose some. */
export function mayShrink(nBefore, plan, data) {
  const nLost = nBefore - splitsOf(fit(plan, data, data.train)).length;
  const loss = `${nLost} of your tree's ${plural(nBefore, "question")}`;
  return nLost <= 0 || confirm(`After this change, ${loss} cannot be asked. Go on?`);
}

/** A state's plan for a tree that was built by hand, or null if the user would lose too much. */
export function rebuilt(sketch, data) {
  const plan = planFrom(sketch, data);
  return mayShrink(countQuestions(sketch), plan, data) ? { plan, recipe: null } : null;
}
