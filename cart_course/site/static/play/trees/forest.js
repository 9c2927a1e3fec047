// A random forest like that of own_data/models.py, though not with the same random draws.
// docs/algorithm.md says why each tree ranks the categories once, on rows of their own.

import { tallyOf } from "./criteria.js";
import { MISSING } from "./features.js";
import { generator, pick, shuffled } from "./random.js";
import { Ballot, squaredError } from "./scores.js";
import { bestSplit } from "./search.js";
import { columnsOf, fit, grow } from "./tree.js";

/** @import { Chooser, DividedData, Feature, Member, Random } from "./types.d.ts" */

export const N_TREES = 100;
export const MOST_DRAWS = 5000; // for each tree, or a large table would take minutes
const TRIAL_TREES = 15; // for each leaf size
const MANY_FEATURES = 15; // with more, a regression tree sees as few as a classifier
const MAX_DEPTH = 100; // keeps the recursion well within a browser's stack
const FEW_CATEGORIES = 10;
const ASIDE = 0.25; // with more categories, this fraction of the rows ranks them
const PRIOR_ROWS = 10; // a category's mean is smoothed with this many average rows

/**
 * A `bestSplit` that sees a few random features, and more only if those cannot split.
 * @param {number} nDrawn
 * @param {Random} random
 * @returns {Chooser}
 */
function randomChooser(nDrawn, random) {
  return (data, rows) => {
    const order = shuffled(data.features.keys(), random);
    for (let start = 0; start < order.length; start += nDrawn) {
      const split = bestSplit(data, rows, order.slice(start, start + nDrawn));
      if (split) return split;
    }
    return null;
  };
}

/**
 * Categories as numbers: their places in the order of their smoothed mean of `numberOf`.
 * @param {Feature} feature
 * @param {number[]} rows
 * @param {(row: number) => number} numberOf
 * @param {Random} random
 * @returns {Feature}
 */
function asNumbers({ rank, values }, rows, numberOf, random) {
  const overall = rows.reduce((sum, row) => sum + numberOf(row), 0) / rows.length;
  const sums = new Float64Array(values.length + 1);
  const counts = new Float64Array(values.length + 1).fill(PRIOR_ROWS);
  for (const row of rows) {
    sums[rank[row]] += numberOf(row) - overall;
    counts[rank[row]]++;
  }
  const order = shuffled([...sums.keys()].slice(1), random); // which breaks ties at random
  order.sort((a, b) => sums[a] / counts[a] - sums[b] / counts[b]);
  const placeOf = new Int32Array(sums.length).fill(MISSING);
  order.forEach((old, i) => (placeOf[old] = i + 1));
  const places = rank.map((old) => placeOf[old]);
  const x = Float64Array.from(places).map((place) => (place === MISSING ? NaN : place));
  return { x, rank: places, values: order.map((_, i) => i + 1) };
}

/**
 * @param {DividedData} data
 * @param {number} leafSize
 * @param {number} nTrees
 * @returns {Generator<Member>}
 */
function* membersOf({ features, target, train }, leafSize, nTrees) {
  const random = generator(1);
  const seesFew = target.classes || features.length > MANY_FEATURES;
  const nDrawn = Math.floor(seesFew ? Math.sqrt(features.length) : features.length / 2) || 1;
  const choose = randomChooser(nDrawn, random);
  const hasManyCategories = features.some(({ levels = [] }) => levels.length > FEW_CATEGORIES);
  const nAside = hasManyCategories ? Math.ceil(ASIDE * train.length) : 0;
  const views = tallyOf(target, train).views();

  for (let i = 0; i < nTrees; i++) {
    const order = shuffled(train, random);
    const rest = order.slice(nAside);
    const rows = rest.slice(0, MOST_DRAWS).map(() => pick(rest, random));
    const rankingRows = nAside ? order.slice(0, nAside) : rows;
    /** @param {Feature} feature */
    const numeric = (feature) =>
      feature.levels ? asNumbers(feature, rankingRows, pick(views, random), random) : feature;
    const own = { target, features: features.map(numeric), leafSize };
    yield { tree: fit(grow(own, rows, MAX_DEPTH, { choose }), own, rows), columns: columnsOf(own) };
  }
}

/**
 * @param {DividedData} trial the training rows, divided again
 * @param {number[]} sizes
 */
export function bestLeafSize(trial, sizes) {
  const errors = sizes.map((size) => squaredError(trial, [...membersOf(trial, size, TRIAL_TREES)]));
  return sizes[errors.indexOf(Math.min(...errors))];
}

/**
 * @param {DividedData} data
 * @param {number} leafSize
 * @param {(nGrown: number) => void} [onTree]
 */
export function growForest(data, leafSize, onTree) {
  const ballot = new Ballot(data);
  for (const { tree, columns } of membersOf(data, leafSize, N_TREES)) {
    ballot.add(tree, columns);
    onTree?.(ballot.nTrees);
  }
  return { ...ballot.result(), leafSize };
}
