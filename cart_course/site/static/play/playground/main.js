// The playground. site/web/playground.html has its markup.
//
// A state is {file, origin, options, table, plan, recipe}, and Undo goes back to the one
// before. A tree that CART grew has a recipe: {depth, unpruned, alphas, alpha}.

import { allow, onPress, partsOf, plural } from "../elements.js";
import { alphasFor, prune } from "../trees/prune.js";
import { baseline, score } from "../trees/scores.js";
import { fit, leavesOf, nodeAt, planOf, predict, withBranch } from "../trees/tree.js";
import { Runner } from "./jobs.js";
import { Editor } from "./panels/editor.js";
import { showComparison } from "./panels/forest.js";
import { showMistakes } from "./panels/mistakes.js";
import { showPreview } from "./panels/preview.js";
import { RowSender } from "./panels/row.js";
import { offerSources } from "./panels/source.js";
import { showTakeaway } from "./panels/takeaway.js";
import { showKey, showTree } from "./panels/tree.js";
import { scoreWords } from "./words.js";

const MOST_UNDONE = 50;

const root = document.querySelector(".playground");
const parts = partsOf(root);
// The forest and the editor have their own workers, so that neither holds up the other.
const runners = [0, 1, 2].map(() => new Runner(showProgress));
const [forTree, forForest, forEditor] = runners;
const editor = new Editor(parts, forEditor, replaceChosen);
const sender = new RowSender(parts, (route) => look({ ...view, route }));
const forests = new WeakMap(); // the result for each table

const earlier = [];
let state;
let tree; // the state's plan, fitted
let view = { chosen: "" }; // the paths of the chosen node, and of the route of a sent row

/** A continued change, such as the rest of a drag, is undone together with its start. */
function commit(changes, isContinued = false) {
  if (state && !isContinued) earlier.push({ state, view });
  if (earlier.length > MOST_UNDONE) earlier.shift();
  forTree.stop();
  enter({ ...state, ...changes }, view);
}

function undo() {
  const before = earlier.pop();
  forTree.stop();
  enter(before.state, before.view);
}

async function read(source, wasGrown) {
  const { file, options } = source;
  const table = await forTree.run("Reading the table", { name: "read", file, options });
  if (!table) return state && showPreview(root, parts, state, reread); // to put the menus back
  commit({ ...source, table, plan: {}, recipe: null });
  if (wasGrown && table.data) await growTree(true);
}

async function open(file, origin) {
  if (!origin.example) parts.details.open = true;
  await read({ file, origin, options: { skipped: [], kinds: {} } }, false);
}

function reread(change) {
  const { file, origin, options, recipe } = state;
  return read({ file, origin, options: { ...options, ...change } }, Boolean(recipe));
}

async function growTree(isContinued) {
  const { data } = state.table;
  const depth = parts.depth.valueAsNumber;
  parts.depthShown.textContent = depth;
  const plan = await forTree.run("Growing the tree", { name: "grow", depth }, data);
  if (!plan) return;
  const unpruned = fit(plan, data, data.train);
  view = { chosen: "" };
  commit({ plan, recipe: { depth, unpruned, alphas: alphasFor(unpruned), alpha: 0 } }, isContinued);
}

function pruneTree(isContinued) {
  const alpha = state.recipe.alphas[parts.pruning.valueAsNumber];
  const recipe = { ...state.recipe, alpha };
  commit({ plan: prune(recipe.unpruned, alpha), recipe }, isContinued);
}

function replaceChosen(branch, isContinued) {
  commit({ plan: withBranch(planOf(tree), view.chosen, branch), recipe: null }, isContinued);
}

async function growForest() {
  const { data } = state.table;
  const forest = await forForest.run("Growing the forest", { name: "forest" }, data);
  if (!forest) return;
  forests.set(data, forest);
  showForest();
}

/** A slider's whole drag is one change, which has begun once the state has moved on. */
function onSlide(slider, act) {
  let start;
  slider.oninput = () => act((start ??= state) !== state);
  slider.onchange = () => (start = undefined);
}

// What the user sees.

function enter(next, { chosen }) {
  const isNewTable = next.table !== state?.table;
  const { data } = next.table;
  state = next;
  allow(parts.undo, earlier.length > 0);
  parts.work.hidden = parts.scores.hidden = !data;
  if (isNewTable) {
    forForest.stop();
    showPreview(root, parts, state, reread);
  }
  if (!data) return;

  tree = fit(state.plan, data, data.train);
  const predictions = predict(tree, data, data.heldOut);
  showScores(predictions);
  showSliders();
  showKey(parts.key, data.target);
  showMistakes(parts.mistakes, data, predictions);
  showForest();
  showTakeaway(parts, state, tree);
  look({ chosen: nodeAt(tree, chosen).path });
}

function look(next) {
  const { data } = state.table;
  view = next;
  showTree(parts.tree, tree, data, view, choose);
  editor.show(tree, data, view.chosen);
  sender.show(tree, data);
}

function choose(chosen) {
  look({ chosen });
  // A leaf is tapped in order to split it, and on a phone the means to do so are below.
  if (!nodeAt(tree, chosen).question) parts.features.scrollIntoView({ block: "nearest" });
}

function showScores(predictions) {
  const { data } = state.table;
  const { target, train, heldOut } = data;
  parts.training.textContent = scoreWords(score(target, train, predict(tree, data, train)));
  parts.heldOut.textContent = scoreWords(score(target, heldOut, predictions));
  parts.baseline.textContent = scoreWords(baseline(data));
  parts.aboutScores.textContent =
    `The scores are ${target.classes ? "accuracy" : "R²"}. The tree learns from ` +
    `${plural(train.length, "row")}, and ${heldOut.length.toLocaleString("en")} are held out. ` +
    `The baseline always gives the ${target.classes ? "most common class" : "mean"}.`;
}

function showSliders() {
  const { depth = parts.depth.value, alphas = [0], alpha = 0 } = state.recipe ?? {};
  parts.depth.value = parts.depthShown.textContent = depth;
  parts.pruning.disabled = !state.recipe;
  parts.pruning.max = Math.max(1, alphas.length - 1);
  parts.pruning.value = alphas.indexOf(alpha);
  parts.pruningShown.textContent = alpha ? `α = ${alpha}` : "none";
  parts.size.textContent = plural(leavesOf(tree).length, "leaf", "leaves");
  allow(parts.clear, Boolean(tree.question));
}

function showForest() {
  const { data } = state.table;
  allow(parts.forest, !forests.has(data));
  showComparison(parts.comparison, tree, data, forests.get(data));
}

function showProgress() {
  const { job } = runners.find((runner) => runner.job) ?? {};
  parts.busy.hidden = !job;
  parts.failure.textContent = runners.find((runner) => runner.failure)?.failure ?? "";
  parts.task.textContent = job?.label;
  if (job?.progress) parts.progress.value = job.progress;
  else parts.progress.removeAttribute("value");
}

onPress(parts.grow, () => growTree(false));
onPress(parts.clear, () => commit({ plan: {}, recipe: null }));
onPress(parts.undo, undo);
onPress(parts.forest, growForest);
onPress(parts.stop, () => runners.find((runner) => runner.job)?.stop());
onSlide(parts.depth, growTree);
onSlide(parts.pruning, pruneTree);
offerSources(root, parts, { open, fail: (words) => (parts.failure.textContent = words) });
new ResizeObserver(() => state?.table.data && look(view)).observe(parts.ruler);
root.hidden = false;
