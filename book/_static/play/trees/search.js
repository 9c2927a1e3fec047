// Find the best question for a node, by the rules of docs/algorithm.md and docs/tables.md.
//
// A question is {feature, missingLeft}, with a `threshold` or a set of `categories`.
// A split is {question, gain}.

import { tallyOf } from "./criteria.js";
import { binsOf, isBlankBin } from "./features.js";

const TIE = 1e-12; // gains closer than this fraction of the impurity are equal
const MEAN_DIGITS = 1e12; // and so are categories whose means agree this far

/** The gain of the cut after each bin but the last. */
export function gainsAlong(bins, tally) {
  const gains = [];
  tally.restart();
  for (let i = 0; i < bins.length - 1; i++) {
    for (const row of bins[i].rows) tally.moveLeft(row);
    gains.push(tally.gain());
  }
  return gains;
}

export function midpoint(low, high) {
  const middle = low / 2 + high / 2;
  return middle < high ? middle : low; // rounding can push it onto `high`
}

/**
 * The best cut of any of several orders of the bins, as {left, right, gain}.
 * Of equal cuts the earliest wins, where an order's first cut counts as its `start`.
 */
function bestCut(orders, tally) {
  const tolerance = TIE * tally.impurity;
  let best = { gain: -Infinity };
  for (const { bins, start } of orders) {
    gainsAlong(bins, tally).forEach((gain, i) => {
      const isTied = Math.abs(gain - best.gain) <= tolerance;
      const wins = isTied ? start + i < best.place : gain > best.gain;
      if (wins) best = { gain, place: start + i, bins, nLeft: i + 1 };
    });
  }
  if (!best.bins) return null;
  return {
    left: best.bins.slice(0, best.nLeft),
    right: best.bins.slice(best.nLeft),
    gain: best.gain > tolerance ? best.gain : 0,
  };
}

const sizeOf = (bins) => bins.reduce((sum, bin) => sum + bin.rows.length, 0);

/** Blanks go where the cut put them. If there were none, they follow the larger side. */
function sendsMissingLeft(left, right) {
  if (left.some(isBlankBin)) return true;
  return !right.some(isBlankBin) && sizeOf(left) > sizeOf(right);
}

function splitOfNumbers(bins, tally) {
  const orders = [{ bins, start: 0 }];
  if (isBlankBin(bins[0])) orders.push({ bins: [...bins.slice(1), bins[0]], start: 1 });
  const cut = bestCut(orders, tally);
  if (!cut) return null;
  const { left, right, gain } = cut;
  const below = left.at(-1);
  const threshold = isBlankBin(below) ? -Infinity : midpoint(below.value, right[0].value);
  return { gain, question: { threshold, missingLeft: sendsMissingLeft(left, right) } };
}

function byMean(bins, numberOf) {
  const meanOf = ({ rows }) => rows.reduce((sum, row) => sum + numberOf(row), 0) / rows.length;
  const means = new Map(bins.map((bin) => [bin, Math.round(meanOf(bin) * MEAN_DIGITS)]));
  return [...bins].sort((a, b) => means.get(a) - means.get(b));
}

function splitOfCategories(bins, tally) {
  if (bins.length < 2) return null;
  const orders = tally.views().map((view) => ({ bins: byMean(bins, view), start: 0 }));
  if (isBlankBin(bins[0])) {
    const known = { codes: bins.slice(1), rows: bins.slice(1).flatMap((bin) => bin.rows) };
    orders.push({ bins: [known, bins[0]], start: 1 });
  }
  const cut = bestCut(orders, tally);
  // The question lists the smaller side, which leaves new categories to the larger.
  const isLeftLarger = sizeOf(cut.left) > sizeOf(cut.right);
  const [left, right] = isLeftLarger ? [cut.right, cut.left] : [cut.left, cut.right];
  const listed = left.flatMap((bin) => bin.codes ?? bin).filter((bin) => !isBlankBin(bin));
  const categories = new Set(listed.map((bin) => bin.value));
  return { gain: cut.gain, question: { categories, missingLeft: sendsMissingLeft(left, right) } };
}

/** The best split on one feature, or null if the rows all agree on it. */
export function splitOn(data, rows, feature, tally = tallyOf(data.target, rows)) {
  const column = data.features[feature];
  const search = column.levels ? splitOfCategories : splitOfNumbers;
  const split = search(binsOf(column, rows), tally);
  if (split) split.question.feature = feature;
  return split;
}

/** The best split on any of the features. Of equals, the first. */
export function bestSplit(data, rows, features = data.features.keys()) {
  const tally = tallyOf(data.target, rows);
  if (tally.impurity === 0) return null;
  let best = null;
  for (const feature of features) {
    const split = splitOn(data, rows, feature, tally);
    if (split && (!best || split.gain > best.gain + TIE * tally.impurity)) best = split;
  }
  return best;
}
