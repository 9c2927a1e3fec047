// Columns that were read rightly, but that a tree should perhaps not be given.

import { baseline, score } from "../../trees/scores.js";
import { bestSplit } from "../../trees/search.js";
import { fit, grow, predict } from "../../trees/tree.js";
import { withKind } from "./doubts.js";
import { note, quoted } from "./refusal.js";

const TOO_GOOD = 0.9; // of the way from the baseline to a perfect score
const DEPTH = 5;
const MOST_ROWS = 2000;

const thinned = (rows) => rows.filter((_, i) => i % Math.ceil(rows.length / MOST_ROWS) === 0);

/** The held-out score of a tree that may ask about one feature only. */
function scoreAlone(data, feature) {
  const choose = (_, rows) => bestSplit(data, rows, [feature]);
  const rows = thinned(data.train);
  const tree = fit(grow(data, rows, DEPTH, { choose }), data, rows);
  return score(data.target, data.heldOut, predict(tree, data, data.heldOut));
}

/** Notes on leaks, and then on identifiers, with the one of most categories first. */
export function suspects(data, options) {
  const floor = baseline(data);
  const warning = (feature, finding) => {
    const fix = { label: "Leave it out", change: withKind(feature, "out", options) };
    return note(`${quoted(feature.name)} ${finding}`, fix);
  };
  const leaks = [];
  const identifiers = [];
  for (const [i, feature] of data.features.entries()) {
    const alone = scoreAlone(data, i);
    const nLevels = feature.levels?.length;
    if (alone - floor > TOO_GOOD * (1 - floor)) {
      const finding = `scores ${alone.toFixed(2)} all by itself, which is suspiciously good.`;
      const doubt = "Would you know it before the answer? If not, it is a leak.";
      leaks.push(warning(feature, `${finding} ${doubt}`));
    } else if (nLevels > 20 && data.target.y.length < 10 * nLevels) {
      identifiers.push(feature);
    }
  }
  identifiers.sort((a, b) => b.levels.length - a.levels.length);
  const ofIdentifiers = identifiers.map((feature) => {
    const finding = `has ${feature.levels.length.toLocaleString("en")} categories`;
    return warning(feature, `${finding}, with few rows in each. A tree will learn them by heart.`);
  });
  return [...leaks, ...ofIdentifiers];
}
