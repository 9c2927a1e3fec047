// A game as the end of a link: #game=VERSION.PARTY.CUTS.KNOWN.NEW
//
// CUTS lists the nodes, each before those below it. A leaf is x, and h55 is the cut between
// the heights 5.5 and 5.6. KNOWN and NEW count the guests who were fed.

import { nodesOf } from "../trees/tree.js";
import { FEW_CUTS, countFed, treeOf } from "./computer.js";
import { countCuts } from "./cuts.js";
import { party } from "./party.js";

const VERSION = 1;
const LETTERS = "hw";
const FORM = /^#game=1\.([1-9]\d{0,2})\.((?:[hw]\d\d|x){3,7})\.\d+\.\d+$/;
export const N_PARTIES = 999;

export const isGameLink = (hash) => hash.startsWith("#game=");

export function writeLink(number, plan) {
  const data = party(number);
  const words = nodesOf(plan).map(({ question }) =>
    question ? LETTERS[question.feature] + Math.floor(question.threshold) : "x",
  );
  const scores = [data.train, data.heldOut].map((rows) => countFed(plan, data, rows));
  return `#game=${[VERSION, number, words.join(""), ...scores].join(".")}`;
}

function readPlan(words) {
  const word = words.shift() ?? "x";
  if (word === "x") return {};
  const question = { feature: LETTERS.indexOf(word[0]), threshold: Number(word.slice(1)) + 0.5 };
  return { question, left: readPlan(words), right: readPlan(words) };
}

/** The link's {number, plan}. Null if it is damaged, or its cuts do not earn its score. */
export function readLink(hash) {
  const match = FORM.exec(hash);
  if (!match) return null;
  const number = Number(match[1]);
  const plan = readPlan(match[2].match(/[hw]\d\d|x/g));
  const nCuts = countCuts(plan);
  const isPlayable = nCuts <= FEW_CUTS && countCuts(treeOf(plan, party(number))) === nCuts;
  return isPlayable && writeLink(number, plan) === hash ? { number, plan } : null;
}
