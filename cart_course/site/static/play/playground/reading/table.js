// A file and the user's options, as a preview and as data for the trees.
//
// The options are {separator, style, skipped, kinds, target}: the rows to skip by number,
// and the chosen types and the target by the position of their columns.

import { plural } from "../../elements.js";
import { isBlank, likeliestStyles, numberReader } from "./cells.js";
import { codesOf, describe, featureOf, firstDistinct, levelsOf } from "./columns.js";
import {
  isNearlyNumbers,
  rowDoubts,
  strayDoubts,
  styleDoubts,
  textDoubt,
  withKind,
} from "./doubts.js";
import { Refusal, note, quoted } from "./refusal.js";
import { readSheet } from "./sheet.js";
import { isHeldOut } from "./split.js";
import { suspects } from "./suspects.js";

const FEWEST_ROWS = 10;
const MOST_CLASSES = 30;
const FEW_VALUES = 10; // a target with no more whole numbers than this holds classes
const LARGEST_TARGET = 1e100; // so that sums of squares cannot overflow
const N_STYLE_ROWS = 1000;

const cellsOf = (rows, index) => rows.map(({ cells }) => cells[index] ?? "");

function describeAll(sheet, readNumber, options) {
  const columns = sheet.names
    .map((name, index) => ({ index, ...describe(name, cellsOf(sheet.rows, index), readNumber) }))
    .filter(({ index, examples }) => examples.length || sheet.header.cells[index].trim());
  const target = columns.find(({ index }) => index === options.target) ?? columns.at(-1);
  for (const column of columns) {
    const chosen = options.kinds[column.index];
    const isChosen = column.kinds.includes(chosen) && !(column === target && chosen === "out");
    column.kind = isChosen ? chosen : column.kinds[0];
    if (column === target && column.kind === "number" && !isChosen) {
      const numbers = cellsOf(sheet.rows, column.index).map(readNumber);
      const values = firstDistinct(numbers, FEW_VALUES + 1, Number.isFinite);
      if (values.length <= FEW_VALUES && values.every(Number.isInteger)) column.kind = "category";
    }
  }
  return { columns, target };
}

function classTarget(column, cells, train, options) {
  const seen = levelsOf(train.map((row) => cells[row]));
  const all = levelsOf(cells);
  if (all.length > MOST_CLASSES) {
    const fix = { label: "Predict it as a number", change: withKind(column, "number", options) };
    throw new Refusal(
      `${quoted(column.name)} has ${plural(all.length, "class", "classes")}, and the limit ` +
        `here is ${MOST_CLASSES}. Is it the column to predict?`,
      ...(column.kinds.includes("number") ? [fix] : []),
    );
  }
  const classes = [...new Set([...seen, ...all])];
  return { y: Int32Array.from(codesOf(cells, classes)), classes, nClasses: seen.length };
}

function numberTarget(column, cells, readNumber) {
  const y = Float64Array.from(cells, readNumber);
  if (y.some((value) => Math.abs(value) > LARGEST_TARGET)) {
    throw new Refusal(`${quoted(column.name)} holds numbers beyond ${LARGEST_TARGET}. Rescale it.`);
  }
  return { y };
}

function dataOf(sheet, { columns, target }, readNumber, options) {
  const name = quoted(target.name);
  if (target.kind === "date") throw new Refusal(`${name} holds dates. Predict another column.`);
  const isKnown = (cell = "") =>
    target.kind === "number" ? !Number.isNaN(readNumber(cell)) : !isBlank(cell);
  const rows = sheet.rows.filter(({ cells }) => isKnown(cells[target.index]));
  if (rows.length < FEWEST_ROWS) {
    const count = `${name} has a value in ${plural(rows.length, "row")}`;
    throw new Refusal(`${count}. To grow a tree and test it takes at least ${FEWEST_ROWS}.`);
  }
  const asked = columns.filter((column) => column !== target && column.kind !== "out");
  if (!asked.length) throw new Refusal("Every other column is left out, or empty.");

  const train = [...rows.keys()].filter((row) => !isHeldOut(row));
  const cells = cellsOf(rows, target.index);
  const values =
    target.kind === "number"
      ? numberTarget(target, cells, readNumber)
      : classTarget(target, cells, train, options);
  if (values.y.every((value) => value === values.y[0])) {
    throw new Refusal(`${name} is the same in every row. Predict another column.`);
  }
  return {
    features: asked.map((column) => featureOf(column, cellsOf(rows, column.index), readNumber)),
    target: { name: target.name, ...values },
    train,
    heldOut: [...rows.keys()].filter(isHeldOut),
    rowNumbers: rows.map((row) => row.number),
  };
}

function readingDoubts(sheet, columns, readNumber, options) {
  const ofRows = rowDoubts(sheet, readNumber, options);
  // One odd row spoils many columns, and is the only thing worth saying.
  if (ofRows.length) return ofRows;
  const texts = columns.filter(
    ({ kind, kinds, index }) => kind === "category" && kinds[0] === kind && !options.kinds[index],
  );
  const cells = (column) => cellsOf(sheet.rows, column.index);
  const nearlyNumbers = texts.filter((column) => isNearlyNumbers(column, cells(column)));
  const ofOthers = texts
    .filter((column) => !nearlyNumbers.includes(column))
    .map((column) => textDoubt(column, cells(column), readNumber));
  return [...strayDoubts(nearlyNumbers, options), ...ofOthers.filter(Boolean)];
}

/** Fill in the table as far as it can be read. */
async function read(table, file, options) {
  const sheet = await readSheet(file, options);
  const sample = sheet.rows.slice(0, N_STYLE_ROWS).flatMap((row) => row.cells);
  const styles = options.style ? [options.style] : likeliestStyles(sample);
  const ofStyle = styleDoubts(styles, sample, sheet.separator);
  const readNumber = numberReader(styles[0]);
  const preview = describeAll(sheet, readNumber, options);
  const { separator, header, names, rows } = sheet;
  Object.assign(table, preview, { separator, header, names, style: styles[0], nRows: rows.length });
  table.notes = [...ofStyle, ...readingDoubts(sheet, preview.columns, readNumber, options)];
  if (ofStyle.length) return; // since either guess could be wrong by a factor of a thousand

  table.data = dataOf(sheet, preview, readNumber, options);
  const nUnused = rows.length - table.data.target.y.length;
  if (nUnused) {
    const name = quoted(preview.target.name);
    table.notes.push(note(`${name} is blank in ${plural(nUnused, "row")}, left out for that.`));
  }
  table.notes.push(...suspects(table.data, options));
}

/** A table always has `notes`. It has `columns` if they were found, and `data` if usable. */
export async function readTable(file, options) {
  const table = { notes: [] };
  try {
    await read(table, file, options);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    table.notes.push(error.note);
  }
  return table;
}
