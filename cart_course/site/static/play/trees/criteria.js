// Gini impurity and squared error. Each keeps a tally of one node's rows as they cross
// from the right of a cut to its left, so that the next cut's gain costs one step.

/** @import { Tally, Target } from "./types.d.ts" */

class Gini {
  /** @type {number[]} */
  onLeft = [];
  nLeft = 0;
  leftSquares = 0;
  rightSquares = 0;

  /**
   * @param {Target} target
   * @param {number[]} rows
   */
  constructor({ y, nClasses }, rows) {
    this.y = y;
    this.n = rows.length;
    this.counts = new Array(nClasses).fill(0);
    for (const row of rows) this.counts[y[row]]++;
    this.squares = this.counts.reduce((sum, count) => sum + count * count, 0);
    this.impurity = 1 - this.squares / this.n ** 2;
    this.prediction = this.counts.indexOf(Math.max(...this.counts));
  }

  restart() {
    this.onLeft = this.counts.map(() => 0);
    this.nLeft = 0;
    this.leftSquares = 0;
    this.rightSquares = this.squares;
  }

  /** @param {number} row */
  moveLeft(row) {
    const label = this.y[row];
    const onLeft = this.onLeft[label]++;
    const onRight = this.counts[label] - onLeft;
    this.leftSquares += 2 * onLeft + 1; // (k + 1)² - k²
    this.rightSquares -= 2 * onRight - 1;
    this.nLeft++;
  }

  gain() {
    const after = this.leftSquares / this.nLeft + this.rightSquares / (this.n - this.nLeft);
    return (after - this.squares / this.n) / this.n;
  }

  /**
   * Numbers whose means rank the categories: with many classes, one for each class.
   * @returns {((row: number) => number)[]}
   */
  views() {
    const labels = this.counts.length > 2 ? [...this.counts.keys()] : [1];
    return labels.map((label) => (row) => Number(this.y[row] === label));
  }
}

class SquaredError {
  nLeft = 0;
  leftSum = 0;

  /**
   * @param {Target} target
   * @param {number[]} rows
   */
  constructor({ y }, rows) {
    this.y = y;
    this.n = rows.length;
    this.low = rows.reduce((low, row) => Math.min(low, y[row]), Infinity);
    this.high = rows.reduce((high, row) => Math.max(high, y[row]), -Infinity);
    // Measured from the lowest target, a large offset costs no digits.
    this.mean = rows.reduce((sum, row) => sum + (y[row] - this.low), 0) / this.n;
    this.impurity = rows.reduce((sum, row) => sum + this.residual(row) ** 2, 0) / this.n;
    this.prediction = this.low + this.mean;
  }

  /** @param {number} row */
  residual(row) {
    return this.y[row] - this.low - this.mean;
  }

  restart() {
    this.nLeft = 0;
    this.leftSum = 0;
  }

  /** @param {number} row */
  moveLeft(row) {
    this.leftSum += this.residual(row);
    this.nLeft++;
  }

  gain() {
    return this.leftSum ** 2 / (this.nLeft * (this.n - this.nLeft));
  }

  /** @returns {((row: number) => number)[]} */
  views() {
    return [(row) => (this.y[row] - this.low) / (this.high - this.low)];
  }
}

/**
 * @param {Target} target
 * @param {number[]} rows
 * @returns {Tally}
 */
export function tallyOf(target, rows) {
  return target.classes ? new Gini(target, rows) : new SquaredError(target, rows);
}
