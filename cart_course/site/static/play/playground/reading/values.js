// A sheet of text as typed columns, as `read_table` in own_data/files.py makes them.

import { Cells } from "./cells.js";
import { Refusal, counted, fix, note, quoted } from "./refusal.js";
import { RULES } from "./rules.js";
import { asCategories, asMeant, doubtfulMark } from "./spelling.js";
import { findStrays } from "./strays.js";

/** @import { Column, Note, Options, RawColumn, Row, Sheet } from "./types.d.ts" */
/** @typedef {{ columns: RawColumn[], rows: Row[] }} Grid */

const { DOTTED_THOUSANDS, FIRST_ROWS, MISSING, SHOWS_DECIMAL } = RULES.files;
const { CODE } = RULES.spelling;
const { MOST_QUOTED } = RULES.stray_rows;
const PLAIN = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?$/; // as Python writes a number
const PLAIN_WITH_COMMA = /^-?\d+(?:,\d+)?(?:[eE][-+]?\d+)?$/;
const INFINITY = /^[-+]?inf(?:inity)?$/i;

/**
 * A function that takes the spaces from round a cell, and gives "" if it is missing.
 * A mark such as -999 also stands for -999.0.
 * @param {string} name
 * @param {Options} options
 * @returns {(cell?: string) => string}
 */
function tidier(name, { blanks = [] }) {
  const marks = blanks.filter(([column]) => column === name).map(([, mark]) => mark);
  const missing = new Set([...MISSING, ...marks]);
  const longest = [...missing].reduce((most, mark) => Math.max(most, mark.length), 0);
  const numbers = new Set(marks.filter((mark) => PLAIN.test(mark)).map(Number));
  return (cell = "") => {
    const text = cell.trim();
    if (text.length <= longest && missing.has(text)) return ""; // a look-up is slow
    return numbers.size && numbers.has(Number(text)) ? "" : text;
  };
}

/**
 * @param {Sheet} sheet
 * @param {Options} options
 */
function withBlanks({ names, rows }, options) {
  const tidiers = names.map((name) => tidier(name, options));
  const columns = names.map((name) => ({ name, cells: new Array(rows.length).fill("") }));
  // Going row by row follows the cells as they lie in memory.
  rows.forEach(({ cells }, row) => {
    for (let i = 0; i < names.length; i++) columns[i].cells[row] = tidiers[i](cells[i]);
  });
  return { columns, rows };
}

/**
 * @param {Grid} grid
 * @param {(place: number) => boolean} isKept
 * @returns {Grid}
 */
function withRows({ columns, rows }, isKept) {
  const places = [...rows.keys()].filter(isKept);
  if (places.length === rows.length) return { columns, rows };
  /** @type {(column: RawColumn) => RawColumn} */
  const shorter = ({ name, numbers, cells }) =>
    numbers
      ? { name, numbers: Float64Array.from(places.map((place) => numbers[place])) }
      : { name, cells: places.map((place) => cells[place]) };
  return { columns: columns.map(shorter), rows: places.map((place) => rows[place]) };
}

/** @param {ReturnType<typeof withBlanks>} grid */
function withoutEmptyParts({ columns: all, rows }) {
  const columns = all.filter((c) => !c.name.startsWith("Unnamed: ") || c.cells.some(Boolean));
  const grid = withRows({ columns, rows }, (row) => all.some(({ cells }) => cells[row] !== ""));
  if (grid.columns.length < 2 || !grid.rows.length) {
    throw new Refusal(
      "A table needs a row of names, some rows below it, and at least two columns. This file " +
        `has ${counted(grid.rows.length, "row")} and ${counted(grid.columns.length, "column")}.`,
    );
  }
  return grid;
}

/**
 * The decimal mark, if some numbers can only be explained by it, and none by the other.
 * @param {RawColumn[]} columns
 */
function decimalShownIn(columns) {
  const top = columns.flatMap(({ cells = [] }) => cells.slice(0, 20 * FIRST_ROWS));
  const found = top.map((cell) => SHOWS_DECIMAL.whole.exec(cell)).filter(Boolean);
  const marks = new Set(found.map((match) => match[1] ?? match[2]));
  return marks.size === 1 ? [...marks][0] : undefined;
}

/**
 * A cell's number, or NaN if it is blank, or null if it is anything but a plain number.
 * @param {string} cell
 * @param {boolean} hasDecimalCommas
 */
function plainNumber(cell, hasDecimalCommas) {
  if (cell === "") return NaN;
  if (!(hasDecimalCommas ? PLAIN_WITH_COMMA : PLAIN).test(cell)) {
    if (hasDecimalCommas || !INFINITY.test(cell)) return null;
    return cell.startsWith("-") ? -Infinity : Infinity;
  }
  const number = Number(hasDecimalCommas ? cell.replace(",", ".") : cell);
  return Number.isInteger(number) && CODE.whole.test(cell) ? null : number;
}

/**
 * Most columns hold only plain numbers, and this reads those many times sooner.
 * @param {Grid} grid
 * @param {boolean} hasDecimalCommas
 * @param {Options} options
 * @returns {RawColumn[]}
 */
function withPlainNumbers({ columns, rows }, hasDecimalCommas, { asText = [] }) {
  const texts = columns.map(({ cells = [] }) => cells);
  const numbers = columns.map(() => new Float64Array(rows.length));
  const isPlain = columns.map(({ name }) => !asText.includes(name));
  for (let row = 0; row < rows.length; row++) {
    for (let i = 0; i < columns.length; i++) {
      const number = isPlain[i] ? plainNumber(texts[i][row], hasDecimalCommas) : null;
      if (number === null) isPlain[i] = false;
      else numbers[i][row] = number;
    }
  }
  return columns.map((own, i) => (isPlain[i] ? { name: own.name, numbers: numbers[i] } : own));
}

/**
 * A row's number, and its first few values.
 * @param {Row} row
 */
export function rowWords({ number, cells }) {
  const texts = cells.map((cell) => cell.trim()).filter(Boolean);
  const shown = texts.slice(0, MOST_QUOTED).map(quoted).join(", ") || "empty";
  return `row ${number + 1} (${shown}${texts.length > MOST_QUOTED ? ", …" : ""})`;
}

/**
 * Also gives the cells, since it is slow to find a column's distinct texts again.
 * @param {Grid} grid
 * @param {Note[]} decisions
 * @returns {Grid & { seen: Cells[] }}
 */
function withoutStrays(grid, decisions) {
  const seen = grid.columns.map((column) => new Cells(column));
  const strays = grid.rows.length ? findStrays(seen) : null;
  if (!strays) return { ...grid, seen };
  const [first, ...others] = strays.rows;
  const more = others.length ? ` and ${others.length} more` : "";
  const text = `Left out ${rowWords(grid.rows[first])}${more}, as ${strays.verdict}.`;
  decisions.push(note(text, fix("Keep such rows", { keepRows: true })));
  const unwanted = new Set(strays.rows);
  const rest = withRows(grid, (row) => !unwanted.has(row));
  return withoutStrays(rest, decisions);
}

/**
 * Where semicolons part the columns, a dot often parts the thousands.
 * @param {string} name
 * @param {string[]} cells
 */
function refuseDoubtfulDots(name, cells) {
  const dotted = cells.find((cell) => cell.includes("."));
  const allFit = cells.every((cell) => cell === "" || DOTTED_THOUSANDS.whole.test(cell));
  if (dotted && allFit) throw doubtfulMark(name, dotted, ".");
}

/**
 * A column with two meanings counts as text, and adds to `stops`, so that the rest still show.
 * @param {Sheet} sheet
 * @param {Options} options
 * @param {Note[]} decisions
 */
export function readValues(sheet, options, decisions) {
  const { asText = [], keepRows } = options;
  const hasSemicolons = sheet.layout.separator === ";";
  const tidy = withoutEmptyParts(withBlanks(sheet, options));
  const decimal = options.decimal ?? decimalShownIn(tidy.columns);
  if (decimal || !hasSemicolons) tidy.columns = withPlainNumbers(tidy, decimal === ",", options);
  const grid = keepRows ? { ...tidy, seen: [] } : withoutStrays(tidy, decisions);

  /** @type {Note[]} */
  const stops = [];
  /** @type {(column: RawColumn, place: number) => Column} */
  const typed = ({ name, numbers, cells }, place) => {
    if (numbers) return { name, kind: "number", x: numbers };
    if (asText.includes(name)) return asCategories(name, cells);
    try {
      if (hasSemicolons && !decimal) refuseDoubtfulDots(name, cells);
      return asMeant(name, cells, { ...options, decimal }, grid.seen[place]?.distinct);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      stops.push(error.note);
      return asCategories(name, cells);
    }
  };
  return { columns: grid.columns.map(typed), rows: grid.rows, stops };
}
