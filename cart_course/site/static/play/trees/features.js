// A feature's values as ranks, and rows in the order of those ranks.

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
  const sorted = Float64Array.from(x).sort(); // which puts the blanks last
  let nDistinct = 0;
  for (let i = 0; i < sorted.length && !Number.isNaN(sorted[i]); i++) {
    if (sorted[i] !== sorted[nDistinct - 1]) sorted[nDistinct++] = sorted[i];
  }
  const values = sorted.slice(0, nDistinct);
  const rank = new Int32Array(x.length);
  for (let row = 0; row < x.length; row++) {
    rank[row] = Number.isNaN(x[row]) ? MISSING : countUpTo(values, x[row]);
  }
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
