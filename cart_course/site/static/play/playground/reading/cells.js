// A column seen cell by cell, before its type is settled. See cart/_input/stray_rows.py.

import { RULES } from "./rules.js";
import { fullest, numberReadings, spread, textsIn } from "./spelling.js";

/** @import { RawColumn } from "./types.d.ts" */

const { NUMBER, UNKNOWN } = RULES.spelling;
const { FIGURE } = RULES.stray_rows;

/** A cell holds a figure, a word, a mark for unknown, or nothing. */
export class Cells {
  /** @type {Float64Array | undefined} */
  #numbers;

  /** @param {RawColumn} column */
  constructor({ name, numbers, cells }) {
    this.name = name;
    this.#numbers = numbers;
    this.values = numbers ?? cells;
    this.distinct = textsIn(cells ?? []);
    const { texts, counts } = this.distinct;
    this.figures = texts.map((text) => FIGURE.whole.test(text) || NUMBER.whole.test(text));
    this.words = texts.map((text, i) => !this.figures[i] && !UNKNOWN.whole.test(text));

    /** @param {boolean[]} flags */
    const nRowsOf = (flags) => counts.reduce((n, count, i) => (flags[i] ? n + count : n), 0);
    const nFigures = numbers?.reduce((n, x) => (Number.isNaN(x) ? n : n + 1), 0);
    this.nWords = nRowsOf(this.words);
    // Whether this is a column of numbers or dates, with at most a few words.
    this.isMeasured = (nFigures ?? nRowsOf(this.figures)) >= Math.max(3, 3 * this.nWords);
  }

  /** @param {number} row */
  isFilled(row) {
    return this.values[row] !== "" && !Number.isNaN(this.values[row]);
  }

  /** @param {number} row */
  isFigure(row) {
    const value = this.values[row];
    if (typeof value === "number") return !Number.isNaN(value);
    return value !== "" && this.figures[this.distinct.index[row]];
  }

  /** @param {number} row */
  isWord(row) {
    return this.nWords > 0 && this.values[row] !== "" && this.words[this.distinct.index[row]];
  }

  isConstant() {
    const [first] = this.values;
    return first !== "" && this.values.every((value) => value === first);
  }

  /**
   * The rows whose texts pass a test.
   * @param {(text: string) => boolean} test
   */
  rowsWhere(test) {
    const { texts, index } = this.distinct;
    const passes = texts.map(test);
    return passes.includes(true) ? [...index.keys()].filter((row) => passes[index[row]]) : [];
  }

  /** Each row's number, or NaN if it has none. */
  get numbers() {
    if (!this.#numbers) {
      const { texts, index } = this.distinct;
      const [reading] = fullest(numberReadings(texts));
      this.#numbers = spread(index, reading?.values ?? texts.map(() => NaN));
    }
    return this.#numbers;
  }
}
