// How good some predictions are, and how much of that each feature accounts for.

import { tallyOf } from "./criteria.js";
import { generator, shuffled } from "./random.js";
import { columnsOf, leafOf, splitsOf } from "./tree.js";

/** @import { DividedData, Node, Target } from "./types.d.ts" */

const MOST_ROWS = 2000; // that importances are measured on
const N_SHUFFLES = 3;

/**
 * @param {Target} target
 * @param {number[]} rows
 * @param {number[]} predictions
 */
export function countRight({ y }, rows, predictions) {
  return rows.filter((row, i) => y[row] === predictions[i]).length;
}

/**
 * Accuracy for classes, and R² for numbers.
 * @param {Target} target
 * @param {number[]} rows
 * @param {number[]} predictions
 */
export function score(target, rows, predictions) {
  if (target.classes) return countRight(target, rows, predictions) / rows.length;
  const squares = rows.reduce((sum, row, i) => sum + (target.y[row] - predictions[i]) ** 2, 0);
  const variance = tallyOf(target, rows).impurity;
  if (variance === 0) return Number(squares === 0); // as in scikit-learn
  return 1 - squares / rows.length / variance;
}

/**
 * The score of always giving the training rows' most common class, or their mean.
 * @param {DividedData} data
 */
export function baseline({ target, train, heldOut }) {
  const { prediction } = tallyOf(target, train);
  return score(
    target,
    heldOut,
    heldOut.map(() => prediction),
  );
}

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
    this.width = data.target.classes ? data.target.nClasses : 1;
    this.nTrees = 0;
    this.onAll = this.blankVotes(data.heldOut);
    this.onSample = this.blankVotes(this.sample);
    // For each feature and shuffle, how the votes on the sample change.
    this.changes = data.features.map(() => this.shuffles.map(() => this.blankVotes(this.sample)));
  }

  /** @param {number[]} rows */
  blankVotes(rows) {
    return new Float64Array(rows.length * this.width);
  }

  /**
   * @param {Float64Array} votes
   * @param {number} i
   * @param {Node} leaf
   */
  vote(votes, i, { counts, rows, prediction }, sign = 1) {
    if (!counts) votes[i] += sign * prediction;
    counts?.forEach((count, k) => (votes[i * this.width + k] += (sign * count) / rows.length));
  }

  /**
   * `columns` has the features' values as this tree sees them.
   * @param {Node} tree
   */
  add(tree, columns = columnsOf(this.data)) {
    this.nTrees++;
    this.data.heldOut.forEach((row, i) => this.vote(this.onAll, i, leafOf(tree, columns, row)));
    const leaves = this.sample.map((row) => leafOf(tree, columns, row));
    leaves.forEach((leaf, i) => this.vote(this.onSample, i, leaf));

    for (const feature of new Set(splitsOf(tree).map((node) => node.question.feature))) {
      const mixed = [...columns];
      mixed[feature] = columns[feature].slice();
      this.shuffles.forEach((donors, shuffle) => {
        this.sample.forEach((row, i) => {
          mixed[feature][row] = columns[feature][donors[i]];
          const leaf = leafOf(tree, mixed, row);
          if (leaf === leaves[i]) return;
          this.vote(this.changes[feature][shuffle], i, leaves[i], -1);
          this.vote(this.changes[feature][shuffle], i, leaf);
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
    const predictions = rows.map((_, i) => {
      if (!this.data.target.classes) return votes[i] / this.nTrees;
      const shares = votes.subarray(i * this.width, (i + 1) * this.width);
      return shares.indexOf(Math.max(...shares));
    });
    return score(this.data.target, rows, predictions);
  }

  /** The held-out score, and how far it falls when each feature is shuffled. */
  result() {
    const before = this.scoreOf(this.sample, this.onSample);
    /** @param {Float64Array} change */
    const fall = (change) => {
      const votes = this.onSample.map((vote, i) => vote + change[i]);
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
