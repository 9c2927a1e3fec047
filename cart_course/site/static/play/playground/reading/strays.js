// Rows that are not data: a repeated header, a total, a row of units, or a footnote.
// See cart/_input/stray_rows.py, whose functions have the same names.

import { RULES } from "./rules.js";

/** @import { Cells } from "./cells.js" */

const { FEWEST_TERMS, IN_LABEL, LABEL, MOST_NAMED, ROUNDING, STANDS_OUT } = RULES.stray_rows;

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T, place: number) => unknown} test
 */
const count = (items, test) => items.filter(test).length;

/** @param {Cells[]} columns */
const measuredOf = (columns) => columns.filter((column) => column.isMeasured);

/**
 * How often each row comes, in the order in which they first do.
 * @param {number[]} rows
 */
function votesFor(rows) {
  /** @type {Map<number, number>} */
  const votes = new Map();
  for (const row of rows) votes.set(row, (votes.get(row) ?? 0) + 1);
  return [...votes];
}

/**
 * The rows in which most columns hold their own names.
 * @param {Cells[]} columns
 */
function repeatedHeaders(columns) {
  const named = columns.map((column) => column.rowsWhere((text) => text === column.name));
  const enough = Math.floor(columns.length / 2) + 1;
  const winners = votesFor(named.flat()).filter(([, nNames]) => nNames >= enough);
  const headers = new Set(winners.map(([row]) => row));
  // A form's tick boxes also hold their own names, but not only all together.
  const nOnlyThere = count(named, (rows) => rows.length && rows.every((row) => headers.has(row)));
  return nOnlyThere >= enough && headers.size < columns[0].values.length / 2 ? [...headers] : [];
}

/**
 * Whether a row's words are units or a note, and not a code for missing.
 * @param {Cells[]} columns
 * @param {number} row
 */
function isHeading(columns, row) {
  const worded = measuredOf(columns).filter((column) => column.isWord(row));
  const words = new Set(worded.map((column) => column.values[row]));
  const nKnown = count(columns, (column) => column.isFigure(row) || column.isWord(row));
  return words.size > 1 || nKnown === worded.length || (row === 0 && worded.length > 1);
}

/**
 * The rows that have mostly words in the columns of numbers.
 * @param {Cells[]} columns
 */
function rowsOfWords(columns) {
  const measured = measuredOf(columns);
  if (!measured.some((column) => column.nWords)) return [];
  const rows = [...measured[0].values.keys()].filter(
    (row) => count(measured, (c) => c.isWord(row)) > count(measured, (c) => c.isFigure(row)),
  );
  if (rows.length > MOST_NAMED) return []; // so many are answers, such as "refused"
  return rows.filter((row) => isHeading(columns, row));
}

/**
 * The last rows, if each has only some words in the first of several columns.
 * @param {Cells[]} columns
 */
function footnotes([first, ...others]) {
  if (others.length < 2) return [];
  const rows = [];
  for (let row = first.values.length - 1; row >= 0; row--) {
    if (!first.isWord(row) || others.some((column) => column.isFilled(row))) return rows;
    rows.push(row);
  }
  return [];
}

// Find the rows that add up other rows.

/**
 * @param {number} total
 * @param {number} expected
 */
const isClose = (total, expected) => Math.abs(expected / total - 1) <= ROUNDING;

/** @param {Float64Array} x */
const sumOf = (x) => x.reduce((sum, value) => sum + (value || 0), 0);

/**
 * @param {Float64Array} x
 * @param {number} row
 */
const largestOther = (x, row) =>
  x.reduce((most, value, i) => (i === row ? most : Math.max(most, Math.abs(value || 0))), 0);

/**
 * @param {Float64Array} x
 * @param {number} row
 */
function standsOut(x, row) {
  const bar = STANDS_OUT * largestOther(x, row);
  return 0 < bar && bar < Math.abs(x[row]);
}

/**
 * Whether most of a row's numbers are the sums of those from start down to it.
 * @param {Float64Array[]} numbers
 * @param {number} start
 * @param {number} row
 */
function addsUp(numbers, start, row) {
  const given = numbers.filter((x) => !Number.isNaN(x[row]));
  const nSums = count(given, (x) => isClose(x[row], sumOf(x.subarray(start, row))));
  return row - start > 1 && nSums > given.length / 2;
}

/**
 * A label needs support, since Total is also a kind of eclipse, and a brand.
 * @param {Cells} labels
 * @param {Cells[]} columns
 */
function labelledTotals(labels, columns) {
  const rows = labels.nWords ? labels.rowsWhere((text) => IN_LABEL.part.test(text)) : [];
  if (!rows.length || labels.isMeasured) return rows; // no such word belongs among numbers
  const numbers = measuredOf(columns).map((column) => column.numbers);
  const nSums = count(rows, (row, i) => addsUp(numbers, i ? rows[i - 1] + 1 : 0, row));
  if (nSums >= rows.length / 2) return rows; // subtotals, perhaps with a grand total

  const plain = labels.rowsWhere((text) => LABEL.whole.test(text));
  if (plain.length !== 1 || !numbers.length) return [];
  const [row] = plain;
  const isLast = numbers.every((x) => x.subarray(row + 1).every(Number.isNaN));
  return isLast || numbers.some((x) => standsOut(x, row)) ? plain : [];
}

/**
 * The position, if any, of a number that is the sum of all the others.
 * @param {Float64Array} x
 */
function sumOfTheRest(x) {
  let [row, largest, total, nTerms] = [0, 0, 0, 0];
  for (let i = 0; i < x.length; i++) {
    if (!x[i] || !Number.isFinite(x[i])) continue;
    if (Math.abs(x[i]) > largest) [row, largest] = [i, Math.abs(x[i])];
    total += x[i];
    nTerms++;
  }
  if (nTerms <= FEWEST_TERMS || !isClose(x[row], total - x[row])) return [];
  // In 1, 2, 4, 8 and so on, the last is all but the sum of the rest.
  const isDoubling = isClose(largest / 2, largestOther(x, row));
  return standsOut(x, row) && !isDoubling ? [row] : [];
}

/**
 * The row, if any, whose numbers are the sums of all the others.
 * @param {Cells[]} columns
 */
function unlabelledTotals(columns) {
  const measured = measuredOf(columns);
  const votes = votesFor(measured.flatMap((column) => sumOfTheRest(column.numbers)));
  if (!votes.length) return [];
  const [[row, nSums]] = votes.sort((a, b) => b[1] - a[1]);
  const nFigures = count(measured, (column) => column.isFigure(row));
  const isLast = !measured.some((c) => c.values.some((_, i) => i > row && c.isFigure(i)));
  // One sum alone may be chance, unless it is where a total would be.
  return nSums > 1 || (isLast && nFigures <= 2) ? [row] : [];
}

/** @param {Cells[]} columns */
function totalRows(columns) {
  const labelled = new Set(columns.flatMap((column) => labelledTotals(column, columns)));
  return labelled.size ? [...labelled] : unlabelledTotals(columns);
}

const FINDERS = {
  "a repeated header": repeatedHeaders,
  "a total of other rows": totalRows,
  "units or a note": rowsOfWords,
  "a footnote": footnotes,
};

/**
 * The first kind of stray row, if there is any.
 * @param {Cells[]} all
 */
export function findStrays(all) {
  // A column with the same value in every row tells nothing about any of them.
  const columns = all.filter((column) => !column.isConstant());
  for (const [verdict, find] of Object.entries(FINDERS)) {
    const rows = find(columns);
    if (rows.length) return { rows: rows.sort((a, b) => a - b), verdict };
  }
  return null;
}
