// Signs that a file does not hold what its owner meant. Each gives a note, and changes nothing.

import { isBlank } from "./cells.js";
import { firstDistinct } from "./columns.js";
import { note, quoted } from "./refusal.js";
import { leaveOut } from "./sheet.js";

const TOTAL = /^\s*(grand |sub-? ?)?(totals?|sum|average|mean)\s*:?\s*$/i;
const WITH_UNIT = /^\s*[^\w\s]{0,3}\s?\d[\d.,'’\s]*(\s?[^\d\s.,A-Z]{1,4})?\s*$/;
const OTHER_DATE = /^\s*\d\d?[-/. ](\d\d?|[a-z]{3,9})[-/. ]\d\d(\d\d)?\b|^\s*\d{4}[/.]\d\d?[/.]\d/i;
const N_SAMPLED = 200;

export const withKind = (column, kind, options) => ({
  kinds: { ...options.kinds, [column.index]: kind },
});

const cellOf = (row, i) => row.cells[i] ?? "";

function repeatedHeaders({ header, rows }) {
  return rows.filter((row) =>
    header.cells.every((name, i) => cellOf(row, i).trim() === name.trim()),
  );
}

/** A first row with a word in every column that has only numbers in the rows after it. */
function unitsRow({ names, rows }, readNumber) {
  const [first, ...rest] = rows.slice(0, N_SAMPLED);
  const isNumber = (cell) => !Number.isNaN(readNumber(cell));
  const firstCells = [...names.keys()]
    .filter((i) => rest.some((row) => isNumber(cellOf(row, i))))
    .filter((i) => rest.every((row) => isNumber(cellOf(row, i)) || isBlank(cellOf(row, i))))
    .map((i) => cellOf(first, i));
  return !firstCells.some(isNumber) && !firstCells.every(isBlank) ? [first] : [];
}

function addsUp(rows, i, readNumber) {
  const numbers = rows.map((row) => readNumber(cellOf(row, i)) || 0);
  const last = numbers.pop();
  const sum = numbers.reduce((total, number) => total + number, 0);
  const dwarfsTheRest = numbers.every((number) => 2 * Math.abs(number) < Math.abs(last));
  return dwarfsTheRest && Math.abs(sum - last) <= 1e-4 * Math.abs(last);
}

function totalRows({ names, rows }, readNumber) {
  const hasLabel = ({ cells }) => cells.some((cell) => TOTAL.test(cell));
  const labelled = rows.filter(hasLabel);
  // "Average" can be an ordinary category, which would not come only at the end.
  const areLast = rows.slice(-labelled.length).every(hasLabel) && labelled.length <= 3;
  if (labelled.length && areLast) return labelled;
  return names.some((_, i) => addsUp(rows, i, readNumber)) ? rows.slice(-1) : [];
}

export function rowDoubts(sheet, readNumber, options) {
  const signs = [
    [repeatedHeaders(sheet), "repeats the names of the columns"],
    [unitsRow(sheet, readNumber), "has words above columns of numbers, as a row of units would"],
    [totalRows(sheet, readNumber), "looks like a summary of the other rows, such as a total"],
  ];
  const notes = signs
    .filter(([rows]) => rows.length)
    .map(([rows, sign]) => {
      const label = rows.length > 1 ? `Leave out all ${rows.length} such rows` : undefined;
      return note(`Row ${rows[0].number + 1} ${sign}.`, leaveOut(rows, options, label));
    });
  const numericNames = sheet.header.cells.filter((name) => !Number.isNaN(readNumber(name)));
  if (2 * numericNames.length > sheet.names.length) {
    notes.push(note("The first row was taken for names, but holds numbers. Add names above it."));
  }
  return notes;
}

/** With 1,200 and no other clue, only the owner knows which mark is the decimal one. */
export function styleDoubts(styles, cells, separator) {
  const fix = (label, style) => ({ label, change: { style } });
  const ask = (mark, asDecimal, asThousands) => {
    const example = cells.find((cell) => /^ *[-+]?[\d.,]+ *$/.test(cell) && cell.includes(mark));
    if (!example || !styles.includes(asDecimal) || !styles.includes(asThousands)) return [];
    const fixes = [fix("It marks decimals", asDecimal), fix("It marks thousands", asThousands)];
    return [note(`What does the “${mark}” mean in ${quoted(example)}?`, ...fixes)];
  };
  // Countries that write 1.200 for a thousand and two hundred also save with semicolons.
  const ofPoints = separator === ";" ? ask(".", "1234.5", "1.234,5") : [];
  return [...ask(",", "1234,5", "1,234.5"), ...ofPoints];
}

const sampleOf = (cells) => firstDistinct(cells, N_SAMPLED, (cell) => !isBlank(cell));

/** Whether a few words, such as "?", are all that keeps a column from being numbers. */
export const isNearlyNumbers = (column, cells) =>
  column.kinds.includes("number") && sampleOf(cells).length > 2 * column.strays.length;

function asCategories(columns) {
  const names = new Intl.ListFormat("en-GB").format(columns.map(({ name }) => quoted(name)));
  const verb = columns.length > 1 ? "were" : "was";
  const culprit = `because of values such as ${quoted(columns[0].strays[0])}.`;
  return `${names} ${verb} read as categories, which have no order, ${culprit}`;
}

/** One note for all the columns that have the same stray words. */
export function strayDoubts(columns, options) {
  const wordsOf = (column) => JSON.stringify(column.strays);
  return [...new Set(columns.map(wordsOf))].map((words) => {
    const alike = columns.filter((column) => wordsOf(column) === words);
    const change = alike.reduce((soFar, column) => withKind(column, "number", soFar), options);
    return note(asCategories(alike), { label: "Count those as blanks", change });
  });
}

/** Why a column of text may have been meant as dates or numbers. */
export function textDoubt(column, cells, readNumber) {
  const words = sampleOf(cells).filter((cell) => Number.isNaN(readNumber(cell)));
  const mostMatch = (form) => words.filter((cell) => form.test(cell)).length > 0.7 * words.length;
  if (mostMatch(OTHER_DATE)) return note(`${asCategories([column])} Save dates as 2007-11-09.`);
  if (words.length > 2 && mostMatch(WITH_UNIT)) {
    return note(`${asCategories([column])} Save numbers with no units, signs or spaces.`);
  }
  return null;
}
