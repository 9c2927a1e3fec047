// Find the best question for a node, by the rules of docs/algorithm.md and docs/tables.md.

import { tallyOf } from "./criteria.js";
import { MISSING, binsOf, sortedBy } from "./features.js";

/** @import { Bin, Data, Feature, Split, Tally, Test } from "./types.d.ts" */

const TIE = 1e-12; // gains closer than this fraction of the impurity are equal
const MEAN_DIGITS = 1e12; // and so are categories whose means agree this far

/**
 * Move the rows left one by one, and report the gain wherever the next has another rank.
 * @param {number[]} order
 * @param {Int32Array} rank
 * @param {Tally} tally
 * @param {(gain: number, nLeft: number) => void} onCut
 */
function sweep(order, rank, tally, onCut) {
  tally.restart();
  for (let nLeft = 1; nLeft < order.length; nLeft++) {
    tally.moveLeft(order[nLeft - 1]);
    if (rank[order[nLeft - 1]] !== rank[order[nLeft]]) onCut(tally.gain(), nLeft);
  }
}

/** @param {Bin[]} bins */
const rowsOf = (bins) => bins.flatMap((bin) => bin.rows);

/**
 * The gain of the cut after each of a feature's bins but the last.
 * @param {Feature} feature
 * @param {Bin[]} bins
 * @param {Tally} tally
 */
export function gainsAlong({ rank }, bins, tally) {
  /** @type {number[]} */
  const gains = [];
  sweep(rowsOf(bins), rank, tally, (gain) => gains.push(gain));
  return gains;
}

/**
 * @param {number} low
 * @param {number} high
 */
export function midpoint(low, high) {
  const middle = low / 2 + high / 2;
  return middle < high ? middle : low; // rounding can push it onto `high`
}

/** @typedef {{ order: number[], start: number, fewestLeft?: number }} Order */

/**
 * The best cut of any of several orders of the rows, as {left, right, gain}. Of equal cuts
 * the earliest wins, where an order's first cut counts as its `start`. An order may ask for
 * a least number of rows on the left.
 * @param {Order[]} orders
 * @param {Int32Array} rank
 * @param {Tally} tally
 * @param {number} leafSize the fewest rows on either side
 */
function bestCut(orders, rank, tally, leafSize) {
  const tolerance = TIE * tally.impurity;
  let best = { gain: -Infinity, place: 0, order: orders[0].order, nLeft: 0 };
  for (const { order, start, fewestLeft = 1 } of orders) {
    let place = start;
    sweep(order, rank, tally, (gain, nLeft) => {
      if (nLeft < Math.max(fewestLeft, leafSize) || order.length - nLeft < leafSize) return;
      const isTied = Math.abs(gain - best.gain) <= tolerance;
      const wins = isTied ? place < best.place : gain > best.gain;
      if (wins) best = { gain, place, order, nLeft };
      place++;
    });
  }
  if (best.nLeft === 0) return null;
  return {
    left: best.order.slice(0, best.nLeft),
    right: best.order.slice(best.nLeft),
    gain: best.gain > tolerance ? best.gain : 0,
  };
}

/**
 * Blanks go where the cut put them. If there were none, they follow the larger side.
 * @param {Feature} feature
 * @param {number[]} left
 * @param {number[]} right
 */
function sendsMissingLeft({ rank }, left, right) {
  /** @param {number} row */
  const isBlank = (row) => rank[row] === MISSING;
  return left.some(isBlank) || (!right.some(isBlank) && left.length > right.length);
}

/**
 * @param {Feature} feature
 * @param {number[]} rows
 * @param {Tally} tally
 * @param {number} leafSize
 * @returns {Split<Test> | null}
 */
function splitOfNumbers(feature, rows, tally, leafSize) {
  const { x, rank } = feature;
  const order = sortedBy(feature, rows);
  const nBlank = order.findIndex((row) => rank[row] !== MISSING);
  const orders = [{ order, start: 0 }];
  if (nBlank > 0) {
    orders.push({ order: order.slice(nBlank).concat(order.slice(0, nBlank)), start: 1 });
  }
  const cut = bestCut(orders, rank, tally, leafSize);
  if (!cut) return null;
  const { left, right, gain } = cut;
  const [below, above] = [x[left[left.length - 1]], x[right[0]]];
  const threshold = Number.isNaN(below) ? -Infinity : midpoint(below, above);
  return { gain, question: { threshold, missingLeft: sendsMissingLeft(feature, left, right) } };
}

/**
 * @param {Bin[]} bins
 * @param {(row: number) => number} numberOf
 */
function byMean(bins, numberOf) {
  const withMeans = bins.map((bin) => {
    const total = bin.rows.reduce((sum, row) => sum + numberOf(row), 0);
    return { bin, mean: Math.round((total / bin.rows.length) * MEAN_DIGITS) };
  });
  return withMeans.sort((a, b) => a.mean - b.mean).map(({ bin }) => bin);
}

/**
 * @param {Feature} feature
 * @param {number[]} rows
 * @param {Tally} tally
 * @param {number} leafSize
 * @returns {Split<Test> | null}
 */
function splitOfCategories(feature, rows, tally, leafSize) {
  const bins = binsOf(feature, rows);
  if (bins.length < 2) return null;
  /** @type {Order[]} */
  const orders = tally.views().map((view) => ({ order: rowsOf(byMean(bins, view)), start: 0 }));
  if (bins[0].rank === MISSING) {
    // "Blank or not" is a candidate too, wherever the blanks come in those orders.
    const [blanks, ...known] = bins;
    const fewestLeft = rows.length - blanks.rows.length;
    orders.push({ order: rowsOf([...known, blanks]), start: 1, fewestLeft });
  }
  const cut = bestCut(orders, feature.rank, tally, leafSize);
  if (!cut) return null;
  // The question lists the smaller side, which leaves new categories to the larger.
  const isLeftLarger = cut.left.length > cut.right.length;
  const [left, right] = isLeftLarger ? [cut.right, cut.left] : [cut.left, cut.right];
  const categories = new Set(left.map((row) => feature.x[row]));
  categories.delete(NaN);
  const missingLeft = sendsMissingLeft(feature, left, right);
  return { gain: cut.gain, question: { categories, missingLeft } };
}

/**
 * The best split on one feature, or null if the rows all agree on it.
 * @param {Data} data
 * @param {number[]} rows
 * @param {number} feature
 * @returns {Split | null}
 */
export function splitOn(data, rows, feature, tally = tallyOf(data.target, rows)) {
  const column = data.features[feature];
  const search = column.levels ? splitOfCategories : splitOfNumbers;
  const split = search(column, rows, tally, data.leafSize ?? 1);
  return split && { gain: split.gain, question: { ...split.question, feature } };
}

/**
 * The best split on any of the features. Of equals, the first.
 * @param {Data} data
 * @param {number[]} rows
 * @param {Iterable<number>} features
 */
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
