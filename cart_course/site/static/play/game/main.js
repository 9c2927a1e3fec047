// The front page's game. Its stages are "cut", "grow" and "gate", after "shared" if it
// was opened from a friend's link. site/web/game.html has its markup.

import { allIn, allow, copy, html, onPress, partsOf, put } from "../elements.js";
import { pressOnce } from "../presses.js";
import { leavesOf, nodeAt } from "../trees/tree.js";
import { FEW_CUTS, countFed, playOut, treeOf } from "./computer.js";
import { addCut, countCuts, firstCut, moveCut, turnCut } from "./cuts.js";
import { showTree } from "./diagram.js";
import { Handles } from "./handles.js";
import { keep, keptAt, latestAddress } from "./keeping.js";
import { N_PARTIES, isGameLink, partyLink, readLink, writeLink } from "./link.js";
import { GuestMap } from "./map.js";
import { over, sweep } from "./motion.js";
import { party } from "./party.js";
import { showScores } from "./result.js";
import * as words from "./words.js";

/** @import { Node, Plan } from "../trees/types.d.ts" */
/** @import { Game, Place, Player, Progress, Score } from "./types.d.ts" */

const CUTS_PER_PRESS = 6;

const [root] = allIn(document.body, ".game");
const parts = partsOf(root);
const map = new GuestMap(parts.map);
const handles = new Handles(parts.handles, { choose, move, turn, add });

/** @type {Game} */
let game;
/** @type {Progress} */
let progress;
let isDragging = false; // a whole drag, or a run of arrow keys, is one step for Undo
let isPointing = false; // whether a mouse or a finger was used last, and not a key
let leaving = new AbortController(); // stops the computer when another game is opened

// Opening a game. Each has an address of its own, so Back and Forward move between them.

function addressWanted() {
  if (isGameLink(location.hash)) return location.hash;
  const isAtAHeading = location.href.includes("#"); // which must not change the game
  return (isAtAHeading && latestAddress()) || partyLink(1);
}

/** @returns {Progress} */
function beginning() {
  return {
    stage: game.friend ? "shared" : "cut",
    plan: firstCut(game.data),
    earlier: [],
    chosen: "",
    nTurns: 0,
    goal: 0,
    shown: game.friend ? "you" : "overgrown",
  };
}

function open() {
  leaving.abort();
  leaving = new AbortController();
  const address = addressWanted();
  const invitation = readLink(address);
  const data = party(invitation.number);
  game = { ...invitation, address, data, turns: playOut(data) };
  isDragging = false;
  change(keptAt(address) ?? beginning());
  if (progress.stage === "shared" && location.hash === address) bringIntoView();
  takeTurns(); // any that a reload cut short
}

function nextUnfinishedParty() {
  let number = game.number;
  do {
    number = (number % N_PARTIES) + 1;
  } while (number !== game.number && keptAt(partyLink(number))?.stage === "gate");
  return number;
}

function openAnotherParty() {
  history.replaceState(history.state, "", game.address); // in place of any heading's
  history.pushState(null, "", partyLink(nextUnfinishedParty()));
  open();
  handles.focusChosen();
  bringIntoView();
}

/** @param {Partial<Progress>} changes */
function change(changes) {
  progress = { ...progress, ...changes };
  keep(game.address, progress);
  show();
}

// The player's moves.

const yourTree = () => treeOf(progress.plan, game.data);

/** @param {string} path */
function choose(path) {
  isDragging = false;
  change({ chosen: path });
}

/**
 * @param {Plan | null} plan null if the move is impossible
 * @param {string} chosen
 */
function edit(plan, chosen, isDrag = false) {
  if (!plan || JSON.stringify(plan) === JSON.stringify(progress.plan)) return;
  const isSameStep = isDrag && isDragging;
  isDragging = isDrag;
  const earlier = isSameStep ? progress.earlier : [...progress.earlier, progress.plan];
  change({ plan, chosen, earlier });
}

/**
 * @param {string} path
 * @param {number} threshold
 */
function move(path, threshold) {
  edit(moveCut(yourTree(), game.data, path, threshold), path, true);
}

/** @param {string} path */
function turn(path) {
  edit(turnCut(yourTree(), game.data, path), path);
}

/**
 * @param {string} path
 * @param {Place} [place]
 */
function add(path, place) {
  edit(addCut(yourTree(), game.data, path, place), path);
  handles.focusChosen();
}

function addWhereMostAreHungry() {
  /** @param {Node} leaf */
  const hungry = ({ rows, counts = [] }) => rows.length - Math.max(...counts);
  const leaves = leavesOf(yourTree());
  add(leaves.reduce((worst, leaf) => (hungry(leaf) > hungry(worst) ? leaf : worst)).path);
}

function undo() {
  const earlier = [...progress.earlier];
  const plan = earlier.pop() ?? progress.plan;
  const isStillThere = nodeAt(treeOf(plan, game.data), progress.chosen).question;
  isDragging = false;
  change({ plan, earlier, chosen: isStillThere ? progress.chosen : "" });
}

function startCutting() {
  change({ stage: "cut", nTurns: 0, goal: 0 });
  handles.focusChosen();
  bringIntoView();
}

// The computer's moves.

const isBusy = () => progress.nTurns < progress.goal;
const lastTurn = () => game.turns.length - 1;

async function takeTurns() {
  const { signal } = leaving;
  while (isBusy()) {
    const nTurns = progress.nTurns + 1;
    const { plan, path } = game.turns[nTurns];
    if (nTurns > FEW_CUTS) await over(180, signal);
    else await sweep(map, game.data, treeOf(plan, game.data), path, signal);
    if (signal.aborted) return;
    change({ nTurns });
  }
}

/** @param {number} count */
function letComputerCut(count) {
  change({ stage: "grow", goal: Math.min(progress.nTurns + count, lastTurn()) });
  bringIntoView();
  takeTurns();
}

function openGate() {
  change({ stage: "gate" });
  allIn(parts.scores, ":checked")[0].focus({ preventScroll: true });
  bringIntoView();
}

/**
 * The main button, until the gate is open.
 * @returns {{ label: string, act: () => void }}
 */
function nextStep() {
  const { stage, nTurns } = progress;
  if (stage === "shared") return { label: "Try to beat it", act: startCutting };
  if (stage === "cut") return { label: "Let the computer try", act: () => letComputerCut(FEW_CUTS) };
  if (nTurns === lastTurn()) return { label: "Open the gate", act: openGate };
  return { label: "Keep cutting", act: () => letComputerCut(CUTS_PER_PRESS) };
}

// What the player sees.

/** @param {Plan} plan */
const fedKnown = (plan) => countFed(plan, game.data, game.data.train);
/** @param {Plan} plan */
const fedNew = (plan) => countFed(plan, game.data, game.data.heldOut);

/**
 * @param {Player} player
 * @returns {Plan}
 */
function planBy(player) {
  if (player === "you") return progress.plan;
  if (player === "friend") return game.friend ?? {};
  return game.turns[player === "computer" ? FEW_CUTS : lastTurn()].plan;
}

function planShown() {
  if (progress.stage === "grow") return game.turns[progress.nTurns].plan;
  if (progress.stage === "gate") return planBy(progress.shown);
  return planBy(progress.stage === "shared" ? "friend" : "you");
}

/** @returns {Score[]} */
function scores() {
  /** @type {Player[]} */
  const people = game.friend ? ["you", "friend"] : ["you"];
  return people.concat("computer", "overgrown").map((player) => {
    const plan = planBy(player);
    return { player, nCuts: countCuts(plan), nKnown: fedKnown(plan), nNew: fedNew(plan) };
  });
}

const newGuestsFed = () => Object.fromEntries(scores().map(({ player, nNew }) => [player, nNew]));

function adviceOnCutting() {
  const nCuts = countCuts(progress.plan);
  const hasMoved = progress.earlier.length > 0;
  if (!isPointing && root.querySelector(".handle:focus")) return words.keysOfACut(nCuts);
  if (!isPointing && root.querySelector(".region:focus")) return words.KEYS_OF_A_REGION;
  return game.isDamaged && !hasMoved ? words.BAD_LINK : words.whileCutting(nCuts, hasMoved);
}

function story() {
  const { stage, nTurns, shown } = progress;
  const plan = planShown();
  if (stage === "shared") return words.challenge(fedKnown(plan), fedNew(plan));
  if (stage === "cut") return adviceOnCutting();
  if (stage === "gate") return words.atTheGate(newGuestsFed(), shown);
  if (nTurns < FEW_CUTS) return words.SWEEPING;
  if (nTurns === FEW_CUTS) return words.afterComputer(fedKnown(progress.plan), fedKnown(plan));
  return words.whileGrowing(nTurns, fedKnown(plan));
}

function showStory() {
  const text = story();
  // A screen reader would read it again if it were replaced with the same words.
  if (parts.prompt.textContent !== text) parts.prompt.textContent = text;
}

function showDiagram() {
  const chosen = progress.stage === "cut" ? progress.chosen : null;
  showTree(parts.tree, treeOf(planShown(), game.data), chosen);
}

function showResult() {
  const link = new URL(writeLink(game.number, progress.plan), location.href).href;
  showScores(parts.scores, scores(), progress.shown, (shown) => change({ shown }));
  parts.verdict.textContent = words.verdict(newGuestsFed());
  parts.link.setAttribute("href", link);
  parts.link.textContent = link;
  parts.copied.textContent = "";
}

function show() {
  const { data } = game;
  const { stage, chosen, earlier, nTurns } = progress;
  const plan = planShown();
  const tree = treeOf(plan, data);
  const rows = stage === "gate" ? data.heldOut : data.train;
  const mayAdd = countCuts(plan) < FEW_CUTS;
  const nFed = countFed(plan, data, rows);

  root.dataset.stage = stage;
  root.classList.toggle("untouched", stage === "cut" && !earlier.length);
  map.show(tree, data, rows);
  if (stage === "cut") handles.show(tree, chosen, mayAdd);
  else handles.hide();
  showDiagram();
  showStory();
  put(parts.counter, html("b", {}, String(nFed)), ` of ${rows.length} get the right food`);
  parts.counter.style.setProperty("--fed", String(nFed / rows.length));
  parts.next.textContent = isBusy() ? "Cutting…" : nextStep().label;
  parts.again.hidden = isBusy() || stage !== "grow" || nTurns !== FEW_CUTS;
  allow(parts.next, !isBusy());
  allow(parts.add, mayAdd);
  allow(parts.undo, earlier.length > 0);
  if (stage === "gate") showResult();
}

/** Scroll no further than it takes to see these. If they do not all fit, the last ones win. */
function bringIntoView() {
  for (const part of [parts.map, parts.counter, parts.controls, parts.prompt]) {
    part.scrollIntoView({ block: "nearest", behavior: "instant" });
  }
}

pressOnce(".game :is(button, a, label, .handle)");
onPress(parts.add, addWhereMostAreHungry);
onPress(parts.turn, () => turn(progress.chosen));
onPress(parts.undo, undo);
onPress(parts.again, startCutting);
onPress(parts.next, () => nextStep().act());
onPress(parts.another, openAnotherParty);
onPress(parts.copy, async () => (parts.copied.textContent = await copy(parts.link)));
addEventListener("pointerdown", () => (isPointing = true), { capture: true });
addEventListener("keydown", () => (isPointing = false), { capture: true });
for (const event of ["focusin", "focusout"]) root.addEventListener(event, showStory);
addEventListener("resize", showDiagram);
addEventListener("hashchange", () => addressWanted() !== game.address && open());
// Back can bring this page out of the browser's memory, after the game went on in a later one.
addEventListener("pageshow", ({ persisted }) => persisted && open());
open();
