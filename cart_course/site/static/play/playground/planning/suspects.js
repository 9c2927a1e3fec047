// Columns that were read rightly, but that a tree should perhaps not be given.

import { baseline, score } from "../../trees/scores.js";
import { bestSplit } from "../../trees/search.js";
import { fit, grow } from "../../trees/tree.js";
import { fix, note, quoted } from "../reading/refusal.js";

/** @import { Chooser } from "../../trees/types.d.ts" */
/** @import { NamedData, NamedFeature, Options } from "../reading/types.d.ts" */

const TOO_GOOD = 0.9; // of the way from the baseline to a perfect score
const DEPTH = 5;
const MOST_ROWS = 2000;

/** @param {number[]} rows */
const thinned = (rows) => rows.filter((_, i) => i % Math.ceil(rows.length / MOST_ROWS) === 0);

/**
 * The held-out score of a tree that may ask about one feature only.
 * @param {NamedData} data
 * @param {number} feature
 */
function scoreAlone(data, feature) {
  /** @type {Chooser} */
  const choose = (_, rows) => bestSplit(data, rows, [feature]);
  const rows = thinned(data.train);
  return score(fit(grow(data, rows, DEPTH, { choose }), data, rows), data, data.heldOut);
}

/**
 * Notes on leaks, and then on identifiers, with the one of most categories first.
 * @param {NamedData} data
 * @param {Options} options
 */
export function suspects(data, { leftOut = [], kept = [] }) {
  const floor = baseline(data);
  /** @type {(feature: NamedFeature, finding: string) => ReturnType<typeof note>} */
  const warning = ({ name }, finding) =>
    note(`${quoted(name)} ${finding}`, fix("Leave it out", { leftOut: [...leftOut, name] }));
  const leaks = [];
  const identifiers = [];
  for (const [i, feature] of data.features.entries()) {
    const alone = scoreAlone(data, i);
    const nLevels = feature.levels?.length ?? 0;
    if (alone - floor > TOO_GOOD * (1 - floor)) {
      const finding = `scores ${alone.toFixed(2)} all by itself, which is suspiciously good.`;
      const doubt = "Would you know it before the answer? If not, it is a leak.";
      leaks.push(warning(feature, `${finding} ${doubt}`));
    } else if (nLevels > 20 && data.target.y.length < 10 * nLevels) {
      if (!kept.includes(feature.name)) identifiers.push({ feature, nLevels });
    }
  }
  identifiers.sort((a, b) => b.nLevels - a.nLevels);
  const ofIdentifiers = identifiers.map(({ feature, nLevels }) => {
    const finding = `has ${nLevels.toLocaleString("en")} categories`;
    return warning(feature, `${finding}, with few rows in each. A tree will learn them by heart.`);
  });
  return [...leaks, ...ofIdentifiers];
}
