// How good some predictions are, and how much of that each feature accounts for.

import { tallyOf } from "./criteria.js";
import { countUpTo } from "./features.js";
import { generator, shuffled } from "./random.js";
import { columnsOf, fit, leafOf, splitsOf } from "./tree.js";

/** @import { Data, DividedData, Member, Node, Target } from "./types.d.ts" */

const MOST_ROWS = 2000; // that importances are measured on
const N_SHUFFLES = 3;
const TIE = 1e-12; // shares that are closer than this differ only by rounding
const CHANCE = 0.5; // the AUC of rows that all have one class

/**
 * @param {Target} target
 * @param {number[]} rows
 * @param {number[]} predictions
 */
export function countRight({ y }, rows, predictions) {
  return rows.filter((row, i) => y[row] === predictions[i]).length;
}

/**
 * @param {Target} target
 * @param {number[]} rows
 * @param {Float64Array} predictions
 */
function rSquared(target, rows, predictions) {
  const squares = rows.reduce((sum, row, i) => sum + (target.y[row] - predictions[i]) ** 2, 0);
  const variance = tallyOf(target, rows).impurity;
  if (variance === 0) return Number(squares === 0); // as in scikit-learn
  return 1 - squares / rows.length / variance;
}

/**
 * The chance that a row of a class has a higher share than a row of another. A tie is half.
 * @param {number[]} shares
 * @param {boolean[]} isOfClass
 */
function areaUnderCurve(shares, isOfClass) {
  const others = Float64Array.from(shares.filter((_, i) => !isOfClass[i])).sort();
  const own = shares.filter((_, i) => isOfClass[i]);
  /** @param {number} share */
  const nBeaten = (share) => (countUpTo(others, share - TIE) + countUpTo(others, share + TIE)) / 2;
  const nWins = own.reduce((sum, share) => sum + nBeaten(share), 0);
  return others.length ? nWins / own.length / others.length : CHANCE;
}

/**
 * The target's own score, as `Task.score` in own_data/models.py gives it.
 * @param {Target} target
 * @param {number[]} rows
 * @param {Float64Array} answers for each row in turn, a number or each class's share
 */
function scoreOfAnswers(target, rows, answers) {
  const { y, classes, nClasses, metric } = target;
  if (!classes) return rSquared(target, rows, answers);
  /** @type {(i: number, label: number) => number} */
  const shareOf = (i, label) => (label < nClasses ? answers[i * nClasses + label] : 0);
  if (metric !== "AUC") {
    const labels = [...classes.keys()];
    const predictions = rows.map((_, i) =>
      labels.reduce((best, label) => (shareOf(i, label) > shareOf(i, best) ? label : best)),
    );
    return countRight(target, rows, predictions) / rows.length;
  }
  const present = [...new Set(rows.map((row) => y[row]))];
  const areas = present.map((label) =>
    areaUnderCurve(
      rows.map((_, i) => shareOf(i, label)),
      rows.map((row) => y[row] === label),
    ),
  );
  return areas.reduce((sum, area) => sum + area) / areas.length;
}

/** @param {Target} target */
const widthOf = ({ classes, nClasses }) => (classes ? nClasses : 1);

/**
 * Add a leaf's answer to those of the i-th row, or take it away.
 * @param {Float64Array} votes
 * @param {number} i
 * @param {Node} leaf
 */
function vote(votes, i, { counts, rows, prediction }, sign = 1) {
  if (!counts) votes[i] += sign * prediction;
  counts?.forEach((count, k) => (votes[i * counts.length + k] += (sign * count) / rows.length));
}

/**
 * @param {Node} tree
 * @param {Data} data
 * @param {number[]} rows
 */
export function score(tree, data, rows) {
  const columns = columnsOf(data);
  const answers = new Float64Array(rows.length * widthOf(data.target));
  rows.forEach((row, i) => vote(answers, i, leafOf(tree, columns, row)));
  return scoreOfAnswers(data.target, rows, answers);
}

/**
 * The squared error of some trees' mean answer for the held-out rows.
 * @param {DividedData} data
 * @param {Member[]} members
 */
export function squaredError({ target, heldOut }, members) {
  const width = widthOf(target);
  const votes = new Float64Array(heldOut.length * width);
  for (const { tree, columns } of members) {
    heldOut.forEach((row, i) => vote(votes, i, leafOf(tree, columns, row)));
  }
  /** @param {number} place in the votes */
  function truthAt(place) {
    const y = target.y[heldOut[Math.floor(place / width)]];
    return target.classes ? Number(y === place % width) : y;
  }
  return votes.reduce((sum, total, at) => sum + (total / members.length - truthAt(at)) ** 2, 0);
}

/**
 * The score of a tree with one leaf, which gives every row the same answer.
 * @param {DividedData} data
 */
export const baseline = (data) => score(fit({}, data, data.train), data, data.heldOut);

/**
 * Adds up some trees' votes on the held-out rows: as they are, and with each feature
 * shuffled. So a forest can be scored without keeping its trees.
 */
export class Ballot {
  /** @param {DividedData} data */
  constructor(data) {
    const random = generator(0);
    this.data = data;
    this.sample = shuffled(data.heldOut, random).slice(0, MOST_ROWS);
    this.shuffles = Array.from({ length: N_SHUFFLES }, () => shuffled(this.sample, random));
    this.nTrees = 0;
    this.onAll = this.blankVotes(data.heldOut);
    this.onSample = this.blankVotes(this.sample);
    // For each feature and shuffle, how the votes on the sample change.
    this.changes = data.features.map(() => this.shuffles.map(() => this.blankVotes(this.sample)));
  }

  /** @param {number[]} rows */
  blankVotes(rows) {
    return new Float64Array(rows.length * widthOf(this.data.target));
  }

  /**
   * `columns` has the features' values as this tree sees them.
   * @param {Node} tree
   */
  add(tree, columns = columnsOf(this.data)) {
    this.nTrees++;
    this.data.heldOut.forEach((row, i) => vote(this.onAll, i, leafOf(tree, columns, row)));
    const leaves = this.sample.map((row) => leafOf(tree, columns, row));
    leaves.forEach((leaf, i) => vote(this.onSample, i, leaf));

    for (const feature of new Set(splitsOf(tree).map((node) => node.question.feature))) {
      const mixed = [...columns];
      mixed[feature] = columns[feature].slice();
      this.shuffles.forEach((donors, shuffle) => {
        this.sample.forEach((row, i) => {
          mixed[feature][row] = columns[feature][donors[i]];
          const leaf = leafOf(tree, mixed, row);
          if (leaf === leaves[i]) return;
          vote(this.changes[feature][shuffle], i, leaves[i], -1);
          vote(this.changes[feature][shuffle], i, leaf);
        });
      });
    }
    return this;
  }

  /**
   * @param {number[]} rows
   * @param {Float64Array} votes
   */
  scoreOf(rows, votes) {
    const means = votes.map((total) => total / this.nTrees);
    return scoreOfAnswers(this.data.target, rows, means);
  }

  /** The held-out score, and how far it falls when each feature is shuffled. */
  result() {
    const before = this.scoreOf(this.sample, this.onSample);
    /** @param {Float64Array} change */
    const fall = (change) => {
      const votes = this.onSample.map((total, i) => total + change[i]);
      return before - this.scoreOf(this.sample, votes);
    };
    /** @param {Float64Array[]} changes */
    const meanFall = (changes) => changes.reduce((sum, c) => sum + fall(c), 0) / N_SHUFFLES;
    return {
      score: this.scoreOf(this.data.heldOut, this.onAll),
      importances: this.changes.map(meanFall),
    };
  }
}
