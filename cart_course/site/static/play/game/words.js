// What the game says. Every sentence is chosen by what really happened.

import { plural } from "../elements.js";
import { FEW_CUTS } from "./computer.js";
import { N_KNOWN, N_NEW } from "./party.js";

/** @import { Player } from "./types.d.ts" */

export const BAD_LINK = "That link is damaged, or from a later edition. Here is a fresh game.";
export const SWEEPING = "The computer tries each line in one region. The curve shows the scores.";
const TREES = {
  you: "your tree",
  friend: "your friend's tree",
  computer: "the computer's small tree",
  overgrown: "the overgrown tree",
};

/**
 * @param {number} nCuts
 * @param {boolean} hasMoved
 */
export function whileCutting(nCuts, hasMoved) {
  if (!hasMoved) return "Drag the line. Each side gets the food that suits most.";
  if (nCuts === FEW_CUTS) return "That is all three. Move or turn them, or let the computer try.";
  return `Tap a region to cut it. You have ${plural(FEW_CUTS - nCuts, "cut")} left.`;
}

/** @param {number} nCuts */
export function keysOfACut(nCuts) {
  const next = nCuts > 1 ? "Space picks the next cut." : "Tab picks a region to cut.";
  return `Arrow keys move this cut. Enter turns it. ${next}`;
}

export const KEYS_OF_A_REGION = "Enter cuts this region. Tab goes on, and Shift+Tab goes back.";

/**
 * The arguments count the known guests who are fed.
 * @param {number} yours
 * @param {number} its
 */
export function afterComputer(yours, its) {
  const question = "But why stop at three cuts?";
  if (yours === its) return `A draw with the computer, at ${its} each. ${question}`;
  if (yours > its) return `You beat the computer, ${yours} to ${its}! ${question}`;
  return `The computer wins, ${its} to ${yours}. ${question}`;
}

/**
 * @param {number} nCuts
 * @param {number} nFed
 */
export function whileGrowing(nCuts, nFed) {
  const nHungry = N_KNOWN - nFed;
  if (nHungry) return `${nCuts} cuts, and ${plural(nHungry, "guest")} still hungry. Keep going.`;
  return `${nCuts} cuts, and everyone is fed. But ${N_NEW} new guests are at the gate.`;
}

/**
 * @param {number} yours
 * @param {number} theirs
 */
function againstFriend(yours, theirs) {
  if (yours === theirs) return `A draw with your friend, at ${yours} new guests each.`;
  if (yours > theirs) return `You beat your friend, ${yours} new guests to ${theirs}!`;
  return `Your friend wins, ${theirs} new guests to ${yours}.`;
}

/**
 * @param {Record<string, number>} fed the new guests whom each player feeds
 * @param {Player} shown
 */
export function atTheGate(fed, shown) {
  const news = "friend" in fed ? againstFriend(fed.you, fed.friend) : "The new guests are here.";
  return `${news} The map shows ${TREES[shown]}.`;
}

/** @param {number} gap how many more new guests the small tree feeds than the overgrown one */
function lesson(gap) {
  const start = "The overgrown tree feeds";
  const small = "the computer's small one.";
  const rare = "That is rare: try another party.";
  if (gap === 0) return `${start} as many as ${small} ${rare}`;
  if (gap < 0) return `${start} ${-gap} more than ${small} ${rare}`;
  return `${start} ${gap} fewer than ${small} It learned the odd guests by heart. That is overfitting.`;
}

/** @param {number} lead how many more new guests the player feeds than the small tree */
function againstComputer(lead) {
  if (lead === 0) return "You tie with the small one.";
  if (lead > 0) return `You beat the small one by ${lead}!`;
  return `You are ${-lead} behind the small one.`;
}

/** @param {Record<string, number>} fed the new guests whom each player feeds */
export function verdict({ you, computer, overgrown }) {
  return `${lesson(computer - overgrown)} ${againstComputer(you - computer)}`;
}

/**
 * @param {number} nKnown
 * @param {number} nNew
 */
export function challenge(nKnown, nNew) {
  return `Someone fed ${nKnown} of these, and ${nNew} of ${N_NEW} new guests. Can you beat that?`;
}
