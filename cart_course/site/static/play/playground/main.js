// The playground. site/web/playground.html has its markup.
//
// A state is {file, origin, options, table, plan, recipe}, and Undo goes back to the one
// before. A tree that CART grew has a recipe: {depth, unpruned, alphas, alpha}.

import { allow, onPress, partsOf, plural } from "../elements.js";
import { pressOnce } from "../presses.js";
import { prune } from "../trees/prune.js";
import { baseline, score } from "../trees/scores.js";
import { fit, leavesOf, nodeAt, planOf, predict, splitsOf, withBranch } from "../trees/tree.js";
import { ONE_LEAF, designOf, effortIn, mayShrink, pruned, rebuilt } from "./design.js";
import { Runner } from "./jobs.js";
import { Store } from "./keeping/store.js";
import { Editor } from "./panels/editor.js";
import { showComparison } from "./panels/forest.js";
import { showMistakes } from "./panels/mistakes.js";
import { showNotes, showPreview } from "./panels/preview.js";
import { RowSender } from "./panels/row.js";
import { showSaving } from "./panels/saving.js";
import { offerSources } from "./panels/source.js";
import { showTakeaway } from "./panels/takeaway.js";
import { showKey, showTree } from "./panels/tree.js";
import { scoreWords } from "./words.js";

const MOST_UNDONE = 50;
const BASELINES = {
  "R²": "the mean",
  accuracy: "the most common class",
  AUC: "the same chances",
};

const root = document.querySelector(".playground");
const parts = partsOf(root);
// Each kind of work has its own worker, so that none holds up another.
const runners = [0, 1, 2, 3].map(() => new Runner(showProgress));
const [forTree, forForest, forEditor, forLeaks] = runners;
const editor = new Editor(parts, forEditor, replaceChosen, mayReplaceChosen);
const sender = new RowSender(parts, (route) => look({ ...view, route }));
const store = new Store(() => showSaving(parts, store));
const forests = new WeakMap(); // the result for each table
const suspicions = new WeakMap(); // the notes on each table's features

const earlier = [];
let state;
let savedDesign = ONE_LEAF; // as it was when the page was opened
let tree; // the state's plan, fitted
let view = { chosen: "" }; // the paths of the chosen node, and of the route of a sent row

/** A continued change, such as the rest of a drag, is undone together with its start. */
function commit(changes, isContinued = false) {
  if (state && !isContinued) earlier.push({ state, view });
  if (earlier.length > MOST_UNDONE) earlier.shift();
  forTree.stop();
  enter({ ...state, ...changes }, view);
  save();
}

function undo() {
  const before = earlier.pop();
  forTree.stop();
  enter(before.state, before.view);
  save();
}

function save() {
  const { file, origin, options, table } = state;
  if (!table.columns) return; // a file that is no table must not replace one that is
  const hasForest = forests.has(table.data);
  store.save({ fileName: file.name, origin, options, ...designOf(state), hasForest }, file);
}

/** Whether the tree took no effort, or else the user agrees to part with it. */
function mayDrop(design, cause) {
  const effort = effortIn(design);
  return !effort || confirm(`${cause} replaces ${effort}. Go on?`);
}

/** A state's plan and recipe for some data, or null if that is stopped or declined. */
async function treeFor(data, { sketch, recipe }) {
  if (!data) return { plan: {}, recipe: null };
  if (!recipe) return rebuilt(sketch, data);
  const grown = await forTree.run("Growing the tree", { name: "grow", depth: recipe.depth }, data);
  return grown && pruned(grown, data, recipe);
}

/**
 * The state for a file, or null if that is stopped or declined. `designFor` is given its
 * table, and says what tree it is to have.
 */
async function stateFor(source, designFor) {
  const { file, options } = source;
  const table = await forTree.run("Reading the table", { name: "read", file, options });
  const design = table && designFor(table);
  const made = design && (await treeFor(table.data, design));
  return made ? { ...source, table, design, ...made } : null;
}

async function read({ isNew, ...source }, designFor) {
  const next = await stateFor(source, designFor);
  if (next) commit({ ...next, isWrongFile: isNew && !next.table.columns });
  else if (state) showPreview(root, parts, state, reread); // to put the menus back
}

function open(file, origin, options = {}) {
  const before = state ? designOf(state) : savedDesign;
  return read({ file, origin, options, isNew: true }, (table) => {
    if (!table.columns) return before; // nothing is lost to a wrong file
    if (!mayDrop(before, "Another table")) return null;
    if (!origin.example) parts.details.open = true;
    return ONE_LEAF;
  });
}

function reread(change) {
  const { file, origin, table: old } = state;
  const options = { ...state.options, ...change };
  if (state.isWrongFile) return open(file, origin, options);
  const design = designOf(state);
  return read({ file, origin, options }, (table) => {
    // A table that was refused may not have got as far as these.
    const differs = (key) => key in table && key in old && table[key] !== old[key];
    if (!design.recipe || !["target", "isNumber"].some(differs)) return design;
    // An alpha is measured in the impurity of one target, and means nothing for another.
    const unpruned = { ...design, recipe: { ...design.recipe, alpha: 0 } };
    return mayDrop(design, "Another target") ? unpruned : null;
  });
}

/** The pruning stays as it is. */
async function growTree(isContinued) {
  const recipe = { depth: parts.depth.valueAsNumber, alpha: state.recipe?.alpha ?? 0 };
  if (!state.recipe && !mayDrop(designOf(state), "CART's tree")) return showSliders();
  parts.depthShown.textContent = recipe.depth;
  const made = await treeFor(state.table.data, { recipe });
  if (!made) return;
  view = { chosen: "" };
  commit(made, isContinued);
}

function pruneTree(isContinued) {
  const alpha = state.recipe.alphas[parts.pruning.valueAsNumber];
  const recipe = { ...state.recipe, alpha };
  commit({ plan: prune(recipe.unpruned, alpha), recipe }, isContinued);
}

function replaceChosen(branch, isContinued) {
  commit({ plan: withBranch(planOf(tree), view.chosen, branch), recipe: null }, isContinued);
}

function mayReplaceChosen(branch) {
  const plan = withBranch(planOf(tree), view.chosen, branch);
  return mayShrink(splitsOf(tree).length, plan, state.table.data);
}

async function findSuspects() {
  const { table, options } = state;
  const job = { name: "suspects", options };
  const notes = await forLeaks.run("Looking for leaks", job, table.data);
  if (!notes) return;
  suspicions.set(table, notes);
  showNotes(parts.notes, notes, reread);
}

/** Go on with the saved work, or else the first example. Neither is a change to be saved. */
async function resume() {
  const work = await store.load();
  if (work) savedDesign = { sketch: work.sketch, recipe: work.recipe };
  root.hidden = false;
  const { file, origin, options = {} } = work ?? (await firstExample()) ?? {};
  if (!file || state || forTree.job) return; // the user may have been quicker
  const first = await stateFor({ file, origin, options }, () => savedDesign);
  if (!first) return;
  enter(first, view);
  if (work?.hasForest && first.table.data) await growForest();
}

async function forget() {
  if (!confirm("Delete your table and your tree from this browser?")) return;
  await store.forget();
  if (!store.trouble) location.reload(); // which also empties Undo and the workers
}

async function overwrite() {
  await store.forget();
  save();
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
    forLeaks.stop();
    showPreview(root, parts, state, reread);
    showNotes(parts.notes, suspicions.get(state.table) ?? state.table.notes, reread);
    if (data && !suspicions.has(state.table)) findSuspects();
  }
  if (!data) return;

  tree = fit(state.plan, data, data.train);
  showScores();
  showSliders();
  showKey(parts.key, data.target);
  showMistakes(parts.mistakes, data, predict(tree, data, data.heldOut));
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

function showScores() {
  const { data } = state.table;
  const { target, train, heldOut } = data;
  parts.training.textContent = scoreWords(score(tree, data, train));
  parts.heldOut.textContent = scoreWords(score(tree, data, heldOut));
  parts.baseline.textContent = scoreWords(baseline(data));
  parts.metric.textContent = target.metric;
  parts.aboutScores.textContent =
    `The scores are ${target.metric}. The tree learns from ` +
    `${plural(train.length, "row")}, and ${heldOut.length.toLocaleString("en")} are held out. ` +
    `The baseline always gives ${BASELINES[target.metric]}.`;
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

// Only the button that steps through the rows is meant to be pressed quickly.
pressOnce(".playground :is(button, .node):not([data-part=another])");
onPress(parts.grow, () => growTree(false));
onPress(parts.clear, () => commit({ plan: {}, recipe: null }));
onPress(parts.undo, undo);
onPress(parts.forest, () => growForest().then(save));
onPress(parts.forget, forget);
onPress(parts.overwrite, overwrite);
onPress(parts.stop, () => runners.find((runner) => runner.job)?.stop());
onSlide(parts.depth, growTree);
onSlide(parts.pruning, pruneTree);
const fail = (words) => (parts.failure.textContent = words);
const firstExample = offerSources(root, parts, { open, fail });
new ResizeObserver(() => state?.table.data && look(view)).observe(parts.ruler);
addEventListener("beforeunload", (event) => {
  const isUnsaved = store.trouble && state && effortIn(designOf(state));
  if (isUnsaved || store.isWriting) event.preventDefault(); // so that the browser asks first
});
resume();
