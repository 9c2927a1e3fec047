// Which columns only name a row, which marks a group, and which gives the time.
// See own_data/columns.py, whose functions have the same names.

import { MISSING } from "../../trees/features.js";
import { RULES } from "../reading/rules.js";

/** @import { RankedColumn } from "../reading/types.d.ts" */

const { NOT_THE_ROWS_TIME, SERIAL, SOMEBODY, YEAR, YEARS } = RULES.columns;
const { COPY_BY_CHANCE, FEWEST_PEOPLE, FEWEST_THINGS, MOSTLY, ROWS_PER_NAME } = RULES.columns;

/**
 * Whether the words of a column's name fit a pattern.
 * @param {RankedColumn} column
 * @param {{ part: RegExp }} pattern
 */
function isNamed({ name }, pattern) {
  const spaced = name.replace(/(?<=[a-z])(?=[A-Z])/g, " ");
  const words = spaced.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  return pattern.part.test(words.join(" "));
}

/** @param {RankedColumn} column */
const isText = ({ kind }) => kind === "category" || kind === "clock";

/** @param {RankedColumn} column */
export const isWhole = ({ kind, values }) => kind === "number" && values.every(Number.isInteger);

/** @param {RankedColumn} column */
const isNamedAsLabel = (column) => isNamed(column, SERIAL) || isNamed(column, SOMEBODY);

/** @param {RankedColumn} column */
const knownOf = ({ x }) => [...x].filter((value) => !Number.isNaN(value));

/** @param {number[]} numbers */
function countsUp(numbers) {
  const nSteps = numbers.filter((number, i) => number - numbers[i - 1] === 1).length;
  return nSteps / (numbers.length - 1) >= MOSTLY;
}

/**
 * How many rows have each code. The first count is that of the blanks.
 * @param {Int32Array} codes
 */
function countsOf(codes) {
  const counts = new Int32Array(1 + codes.reduce((a, b) => Math.max(a, b), 0));
  for (const code of codes) counts[code]++;
  return counts;
}

/**
 * What a column is, if it only tells rows apart, or else an empty string.
 * @param {RankedColumn} column
 */
export function whyItOnlyNames(column) {
  if (column.nCodes < FEWEST_THINGS) return "";
  if (column.kind === "category") {
    return knownOf(column).length < ROWS_PER_NAME * column.nCodes ? "names" : "";
  }
  if (!isWhole(column)) return "";
  return isNamedAsLabel(column) || countsUp(knownOf(column)) ? "serial numbers" : "";
}

/**
 * A number that marks a group may still be a measurement, unless it is named so.
 * @param {RankedColumn} group
 */
export function isALabel(group) {
  if (isText(group) || isNamedAsLabel(group)) return true;
  return group.nCodes >= FEWEST_THINGS && countsUp([...new Set(knownOf(group))]);
}

/**
 * The first column of dates, or else the finest column of years.
 * @param {RankedColumn[]} columns
 * @returns {RankedColumn | undefined}
 */
export function findTime(columns) {
  /** @param {RankedColumn} column */
  const isUsable = (column) =>
    column.nCodes >= 3 &&
    knownOf(column).length / column.x.length >= MOSTLY &&
    !isNamed(column, NOT_THE_ROWS_TIME);
  const dates = columns.filter(({ kind }) => kind === "date");
  const years = columns
    .filter((column) => column.kind === "number" && isNamed(column, YEAR))
    .filter(({ values }) => values.every((year) => YEARS[0] <= year && year <= YEARS[1]))
    .sort((a, b) => b.nCodes - a.nCodes);
  return [...dates, ...years].find(isUsable);
}

/**
 * For each row, the first row that agrees with it in every column.
 * @param {RankedColumn[]} columns
 */
function firstAlike(columns) {
  const first = new Int32Array(columns[0].codes.length);
  let unsettled = [...first.keys()]; // the rows that still agree with another
  for (const { codes, nCodes } of columns) {
    const firstWith = new Map();
    const hasTwin = new Uint8Array(first.length);
    for (const row of unsettled) {
      const key = first[row] * (nCodes + 1) + codes[row];
      if (!firstWith.has(key)) firstWith.set(key, row);
      first[row] = firstWith.get(key);
      if (first[row] !== row) hasTwin[first[row]] = 1;
    }
    unsettled = unsettled.filter((row) => hasTwin[first[row]]);
  }
  return first;
}

/**
 * For each row, the first row that it is a copy of, or itself.
 * Rows that agree only because their columns have few values are not copies.
 * @param {RankedColumn[]} columns
 */
export function firstCopies(columns) {
  const first = firstAlike(columns);
  if (first.every((twin, row) => twin === row)) return first;
  const counts = columns.map(({ codes }) => countsOf(codes));
  /** @param {number} row */
  const logChance = (row) =>
    columns.reduce((sum, { codes }, i) => sum + Math.log(counts[i][codes[row]] / first.length), 0);
  /** @param {number} row */
  const isUnlikely = (row) => Math.log(first.length) + logChance(row) < Math.log(COPY_BY_CHANCE);
  return first.map((twin, row) => (twin !== row && isUnlikely(row) ? twin : row));
}

/**
 * Whether a coarser column that really varies has one value in each group.
 * @param {Int32Array} group
 * @param {Int32Array} other
 */
function isFixedBy(group, other) {
  const valueOf = new Map();
  const known = [];
  for (let row = 0; row < group.length; row++) {
    if (group[row] === MISSING || other[row] === MISSING) continue;
    if ((valueOf.get(group[row]) ?? other[row]) !== other[row]) return false;
    valueOf.set(group[row], other[row]);
    known.push(other[row]);
  }
  if (2 * known.length < group.length) return false;
  const counts = countsOf(Int32Array.from(known)).filter((count) => count > 0);
  return 2 * counts.length <= valueOf.size && counts.every((n) => n <= MOSTLY * known.length);
}

/**
 * From 0, for none, to 4, for a column that is named after people.
 * @param {RankedColumn} column
 * @param {RankedColumn[]} all
 * @param {string} target
 * @param {boolean} hasTime
 */
function evidenceOfGroup(column, all, target, hasTime) {
  const { codes } = column;
  const sizes = countsOf(codes).subarray(1);
  const nShared = sizes.reduce((sum, size) => (size > 1 ? sum + size : sum), 0);
  if (sizes.length < FEWEST_PEOPLE || nShared < FEWEST_THINGS) return 0;
  if (isNamed(column, SOMEBODY)) return 4;
  if (sizes.length >= FEWEST_THINGS && isNamed(column, SERIAL)) return 3;
  if (2 * nShared < codes.length) return 0;
  if (sizes.length >= FEWEST_THINGS) {
    const fixed = all.filter((other) => isFixedBy(codes, other.codes)).map(({ name }) => name);
    const fixesTheTarget = isText(column) && fixed.includes(target);
    if (fixesTheTarget || fixed.filter((name) => name !== target).length >= 2) return 2;
  }
  // Measurements that are repeated on each thing come in blocks of one size. With
  // dates, such things are usually the same ones later, so they are no groups.
  const nBlocks = codes.filter((code, row) => code !== codes[row - 1]).length;
  const isEven = countsOf(sizes).some((nAlike) => nAlike >= 0.7 * sizes.length);
  return Number(nBlocks === sizes.length && isEven && sizes.length >= 10 && !hasTime);
}

/**
 * The column that best marks several rows as belonging to one person or thing.
 * @param {RankedColumn[]} columns
 * @param {RankedColumn} target
 * @param {RankedColumn} [time]
 * @returns {RankedColumn | undefined}
 */
export function findGroup(columns, target, time) {
  // Copies of a row agree in every column, which says nothing about any one of them.
  const first = firstAlike(columns);
  const hasCopies = first.some((twin, row) => twin !== row);
  /** @param {RankedColumn} column */
  const withoutCopies = (column) => ({
    ...column,
    codes: column.codes.filter((_, row) => first[row] === row),
  });
  const all = hasCopies ? columns.map(withoutCopies) : columns;
  const evidence = columns.map((column, i) => {
    const mayMark = column !== target && column !== time && (isText(column) || isWhole(column));
    return mayMark ? evidenceOfGroup(all[i], all, target.name, Boolean(time)) : 0;
  });
  const best = columns.filter((_, i) => evidence[i] > 0 && evidence[i] === Math.max(...evidence));
  // Of equals, the coarsest holds out the others too, as a school does its pupils.
  return best.sort((a, b) => a.nCodes - b.nCodes)[0];
}
