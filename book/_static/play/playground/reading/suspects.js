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

export function suspects(data, options) {
  const floor = baseline(data);
  const nRows = data.target.y.length;
  return data.features.flatMap((feature, i) => {
    const fix = { label: "Leave it out", change: withKind(feature, "out", options) };
    const alone = scoreAlone(data, i);
    if (alone - floor > TOO_GOOD * (1 - floor)) {
      const doubt = "Would you know it before the answer? If not, it is a leak.";
      const finding = `scores ${alone.toFixed(2)} all by itself, which is suspiciously good.`;
      return [note(`${quoted(feature.name)} ${finding} ${doubt}`, fix)];
    }
    const nLevels = feature.levels?.length;
    if (nLevels > 20 && nRows < 10 * nLevels) {
      const finding = `has ${nLevels.toLocaleString("en")} categories, with few rows in each.`;
      return [note(`${quoted(feature.name)} ${finding} A tree will learn them by heart.`, fix)];
    }
    return [];
  });
}
