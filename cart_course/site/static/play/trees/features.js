// A feature's values as ranks, and rows in the order of those ranks.

import { risingOrder } from "./radix.js";

/** @import { Bin, Feature, Numbers, RawFeature } from "./types.d.ts" */

export const MISSING = 0; // the rank of a blank
const RANKS_PER_ROW = 50; // with more, counting them is slower than comparing the rows

/**
 * How many of some sorted values are at most a limit, by binary search.
 * @param {Numbers} values
 * @param {number} limit
 */
export function countUpTo(values, limit) {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * The feature with its distinct `values`, and each row's `rank` among them, from 1.
 * @param {RawFeature} feature
 * @returns {Feature}
 */
export function ranked(feature) {
  const { x } = feature;
  const distinct = new Float64Array(x.length);
  const rank = new Int32Array(x.length).fill(MISSING);
  let nDistinct = 0;
  const order = risingOrder(x);
  for (let i = 0; i < order.length; i++) {
    const row = order[i];
    if (Number.isNaN(x[row])) continue;
    if (nDistinct === 0 || x[row] !== distinct[nDistinct - 1]) distinct[nDistinct++] = x[row];
    rank[row] = nDistinct;
  }
  const values = distinct.slice(0, nDistinct);
  return { ...feature, values, rank };
}

/**
 * Count the rows of each rank, and then deal each row straight to its place.
 * @param {Feature} feature
 * @param {number[]} rows
 * @returns {number[]}
 */
function countingSort({ rank, values }, rows) {
  const next = new Int32Array(values.length + 2); // the next free place for each rank
  for (const row of rows) next[rank[row] + 1]++;
  for (let i = 1; i < next.length; i++) next[i] += next[i - 1];
  const order = new Array(rows.length);
  for (const row of rows) order[next[rank[row]]++] = row;
  return order;
}

/**
 * The rows in rising order of a feature, with its blanks first.
 * @param {Feature} feature
 * @param {number[]} rows
 * @returns {number[]}
 */
export function sortedBy(feature, rows) {
  const { rank, values } = feature;
  if (values.length < RANKS_PER_ROW * rows.length) return countingSort(feature, rows);
  return [...rows].sort((a, b) => rank[a] - rank[b]);
}

/**
 * The same, pooled into a bin for each distinct value.
 * @param {Feature} feature
 * @param {number[]} rows
 */
export function binsOf(feature, rows) {
  /** @type {Bin[]} */
  const bins = [];
  for (const row of sortedBy(feature, rows)) {
    const rank = feature.rank[row];
    if (rank !== bins.at(-1)?.rank) bins.push({ rank, value: feature.x[row], rows: [] });
    bins[bins.length - 1].rows.push(row);
  }
  return bins;
}

/** @param {Bin} bin */
export const isBlankBin = (bin) => Number.isNaN(bin.value);
