// The front page's game. Its stages are "cut", "grow" and "gate", after "shared" if it
// was opened from a link. site/web/game.html has its markup.

import { allow, copy, html, keepingFocus, onPress, partsOf, plural, put } from "../elements.js";
import { leavesOf, stump } from "../trees/tree.js";
import { FEW_CUTS, countFed, playOut, treeOf } from "./computer.js";
import { addCut, countCuts, moveCut, turnCut } from "./cuts.js";
import { showTree } from "./diagram.js";
import { Handles } from "./handles.js";
import { N_PARTIES, isGameLink, readLink, writeLink } from "./link.js";
import { GuestMap } from "./map.js";
import { over, sweep } from "./motion.js";
import { party } from "./party.js";
import * as words from "./words.js";

const FIRST_CUT = stump({ feature: 0, threshold: 47.5 });
const CUTS_PER_PRESS = 6;
const NAMES = { you: "You", friend: "Shared", computer: "Computer", overgrown: "Overgrown" };

const root = document.querySelector(".game");
const parts = partsOf(root);
const map = new GuestMap(parts.map);
const handles = new Handles(parts.handles, { choose, move, add });

let game; // all that Back has to restore
let data; // the party's guests
let turns; // the computer's plan after each number of cuts
let isBusy = false; // while the computer moves

function open(saved) {
  data = party(saved.number);
  turns = playOut(data);
  game = saved;
  show();
  save();
}

function newGame(number, more = {}) {
  const plan = moveCut(FIRST_CUT, party(number), "", FIRST_CUT.question.threshold);
  open({ number, plan, stage: "cut", chosen: "", earlier: [], nTurns: 0, ...more });
}

function start() {
  if (history.state?.game) return open(history.state.game);
  if (!isGameLink(location.hash)) return game ? save() : newGame(1);
  const shared = readLink(location.hash);
  if (shared) return newGame(shared.number, { stage: "shared", friend: shared.plan });
  newGame(1);
  parts.prompt.textContent = words.BAD_LINK;
}

function save() {
  if (!isBusy) history.replaceState({ game }, "");
}

function change(changes) {
  game = { ...game, ...changes };
  show();
}

// The player's moves.

function choose(path) {
  change({ chosen: path, isMoving: false });
}

/** One drag is one step for Undo. */
function move(path, threshold) {
  const earlier = game.isMoving ? game.earlier : [...game.earlier, game.plan];
  change({ plan: moveCut(game.plan, data, path, threshold), earlier, isMoving: true });
}

function edit(plan, chosen) {
  change({ plan, chosen, earlier: [...game.earlier, game.plan], isMoving: false });
}

function add(path, point) {
  edit(addCut(game.plan, data, path, point), path);
  handles.focusChosen();
}

function addWhereMostAreHungry() {
  const hungry = ({ rows, counts }) => rows.length - Math.max(...counts);
  const leaves = leavesOf(treeOf(game.plan, data));
  add(leaves.reduce((worst, leaf) => (hungry(leaf) > hungry(worst) ? leaf : worst)).path);
}

function undo() {
  const earlier = game.earlier.slice(0, -1);
  change({ plan: game.earlier.at(-1), chosen: "", earlier, isMoving: false });
}

// The computer's moves.

async function takeTurns(count, animate) {
  const ofThisGame = turns;
  const last = Math.min(game.nTurns + count, turns.length - 1);
  isBusy = true;
  change({ stage: "grow" });
  while (game.nTurns < last) {
    await animate(turns[game.nTurns + 1]);
    if (turns !== ofThisGame) break; // a link was opened meanwhile
    change({ nTurns: game.nTurns + 1 });
  }
  isBusy = false;
  show();
  save();
}

function sweepTo(turn) {
  const tree = treeOf(turns[game.nTurns].plan, data);
  return sweep(map, data, tree, turn, game.nTurns ? 600 : 1500);
}

/** The main button's label and what it does. */
function nextStep() {
  if (game.stage === "shared") return ["Try to beat it", () => change({ stage: "cut" })];
  if (game.stage === "cut") return ["Let the computer try", () => takeTurns(FEW_CUTS, sweepTo)];
  if (game.stage === "gate") return ["Another party", () => newGame((game.number % N_PARTIES) + 1)];
  if (game.nTurns < turns.length - 1) {
    return ["Keep cutting", () => takeTurns(CUTS_PER_PRESS, () => over(180))];
  }
  return ["Open the gate", () => change({ stage: "gate", shown: "overgrown" })];
}

// What the player sees.

function plans() {
  const its = { computer: turns[FEW_CUTS].plan, overgrown: turns.at(-1).plan };
  return { you: game.plan, ...(game.friend && { friend: game.friend }), ...its };
}

const fedKnown = (plan) => countFed(plan, data, data.train);
const fedNew = (plan) => countFed(plan, data, data.heldOut);

function planShown() {
  if (game.stage === "grow") return turns[game.nTurns].plan;
  return plans()[{ shared: "friend", cut: "you", gate: game.shown }[game.stage]];
}

function prompt(plan) {
  if (game.stage === "shared") return words.challenge(fedKnown(plan), fedNew(plan));
  if (game.stage === "cut") return words.whileCutting(countCuts(plan), game.earlier.length > 0);
  if (game.stage === "gate") return "The new guests are here. Choose a tree to see whom it feeds.";
  if (game.nTurns < FEW_CUTS) return words.SWEEPING;
  if (game.nTurns === FEW_CUTS) return words.afterComputer(fedKnown(game.plan), fedKnown(plan));
  return words.whileGrowing(game.nTurns, fedKnown(plan));
}

function showResult() {
  const percent = (count, rows) => `${Math.round((1000 * count) / rows.length) / 10}%`;
  const row = ([who, plan]) => {
    const choice = html("input", {
      type: "radio",
      name: "shown",
      "data-key": who,
      checked: who === game.shown,
      onchange: () => change({ shown: who }),
    });
    const size = html("small", {}, plural(countCuts(plan), "cut"));
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, html("label", {}, choice, NAMES[who], size)),
      html("td", {}, percent(fedKnown(plan), data.train)),
      html("td", {}, percent(fedNew(plan), data.heldOut)),
    );
  };
  const entries = Object.entries(plans());
  const scores = Object.fromEntries(entries.map(([who, plan]) => [who, fedNew(plan)]));
  keepingFocus(parts.scores, () => put(parts.scores, entries.map(row)));
  parts.verdict.textContent = words.verdict(scores);
  parts.link.href = writeLink(game.number, game.plan);
  parts.link.textContent = parts.link.href;
}

function show() {
  const plan = planShown();
  const tree = treeOf(plan, data);
  const rows = game.stage === "gate" ? data.heldOut : data.train;
  const isCutting = game.stage === "cut";
  const mayAdd = isCutting && countCuts(plan) < FEW_CUTS;
  const nFed = countFed(plan, data, rows);

  root.dataset.stage = game.stage;
  root.classList.toggle("untouched", isCutting && !game.earlier.length);
  map.show(tree, data, rows);
  handles.show(isCutting ? tree : {}, game.chosen, mayAdd);
  showTree(parts.tree, tree, isCutting ? game.chosen : null);
  put(parts.counter, html("b", {}, String(nFed)), ` of ${rows.length} get the right food`);
  parts.counter.style.setProperty("--fed", nFed / rows.length);
  // A screen reader would read it again if it were replaced with the same words.
  if (parts.prompt.textContent !== prompt(plan)) parts.prompt.textContent = prompt(plan);
  parts.next.textContent = isBusy ? "Cutting…" : nextStep()[0];
  parts.again.hidden = isBusy || game.stage !== "grow" || game.nTurns !== FEW_CUTS;
  parts.copied.textContent = "";
  allow(parts.next, !isBusy);
  allow(parts.add, mayAdd);
  allow(parts.undo, game.earlier.length > 0);
  if (game.stage === "gate") showResult();
}

onPress(parts.add, addWhereMostAreHungry);
onPress(parts.turn, () => edit(turnCut(game.plan, data, game.chosen), game.chosen));
onPress(parts.undo, undo);
onPress(parts.again, () => {
  change({ stage: "cut", nTurns: 0 });
  handles.focusChosen();
});
onPress(parts.next, () => nextStep()[1]());
onPress(parts.copy, async () => (parts.copied.textContent = await copy(parts.link)));
// Browsers limit how often history may be written, so a drag is saved when it ends.
for (const event of ["click", "pointerup", "keyup", "change"]) root.addEventListener(event, save);
addEventListener("hashchange", start);
addEventListener("resize", show);
start();
