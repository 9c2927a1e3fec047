// A game as the end of a link. One's own is #party=PARTY, or nothing for the first party.
// A friend's is #game=VERSION.PARTY.CUTS.KNOWN.NEW
//
// CUTS lists the nodes, each before those below it. A leaf is x, and h55 is the cut between
// the heights 5.5 and 5.6. KNOWN and NEW count the guests who were fed.

import { nodesOf } from "../trees/tree.js";
import { FEW_CUTS, countFed, treeOf } from "./computer.js";
import { countCuts, cutOf, questionOf } from "./cuts.js";
import { party } from "./party.js";

/** @import { Plan } from "../trees/types.d.ts" */
/** @import { Invitation } from "./types.d.ts" */

const VERSION = 1;
const LETTERS = "hw";
const OWN = /^#party=([1-9]\d{0,2})$/;
const SHARED = /^#game=1\.([1-9]\d{0,2})\.((?:[hw]\d\d|x){3,7})\.\d+\.\d+$/;
export const N_PARTIES = 999;

/** @param {string} hash */
export const isGameLink = (hash) => /^#(game|party)=/.test(hash);

/** @param {number} number */
export const partyLink = (number) => `#party=${number}`;

/** @param {Plan} node */
function wordOf(node) {
  if (!node.question) return "x";
  const { feature, threshold } = cutOf(node);
  return LETTERS[feature] + Math.floor(threshold);
}

/**
 * @param {number} number
 * @param {Plan} plan
 */
export function writeLink(number, plan) {
  const data = party(number);
  const cuts = nodesOf(plan).map(wordOf).join("");
  const scores = [data.train, data.heldOut].map((rows) => countFed(plan, data, rows));
  return `#game=${[VERSION, number, cuts, ...scores].join(".")}`;
}

/**
 * @param {string[]} words
 * @returns {Plan}
 */
function readPlan(words) {
  const word = words.shift() ?? "x";
  if (word === "x") return {};
  const question = questionOf(LETTERS.indexOf(word[0]), Number(word.slice(1)) + 0.5);
  return { question, left: readPlan(words), right: readPlan(words) };
}

/**
 * Null if the link is damaged, or its cuts do not earn its score.
 * @param {string} hash
 */
function readShared(hash) {
  const match = SHARED.exec(hash);
  if (!match) return null;
  const number = Number(match[1]);
  const friend = readPlan(match[2].match(/[hw]\d\d|x/g) ?? []);
  const nCuts = countCuts(friend);
  const isPlayable = nCuts <= FEW_CUTS && countCuts(treeOf(friend, party(number))) === nCuts;
  return isPlayable && writeLink(number, friend) === hash ? { number, friend } : null;
}

/**
 * @param {string} hash
 * @returns {Invitation}
 */
export function readLink(hash) {
  const own = OWN.exec(hash);
  if (own) return { number: Number(own[1]) };
  return readShared(hash) ?? { number: 1, isDamaged: true };
}
