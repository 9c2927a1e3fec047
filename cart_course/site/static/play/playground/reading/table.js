// A file and the user's options, as a preview and as data for the trees.

import { makePlan } from "../planning/plan.js";
import { Refusal, fix, note, quoted } from "./refusal.js";
import { readSheet } from "./sheet.js";
import { readValues, rowWords } from "./values.js";

/** @import { Column, Options, Preview, Row, Sheet, Table } from "./types.d.ts" */

const N_EXAMPLES = 3;
const N_SEARCHED = 200; // rows with a value, for examples that differ

/**
 * @param {Column} column
 * @param {Row[]} rows
 * @param {number} place of its cell in each row
 * @returns {Preview}
 */
function previewOf({ name, kind, x }, rows, place) {
  const examples = new Set();
  let nKnown = 0;
  for (let row = 0; row < x.length; row++) {
    if (Number.isNaN(x[row])) continue;
    if (nKnown++ < N_SEARCHED) examples.add(rows[row].cells[place].trim());
  }
  return { name, kind, examples: [...examples].slice(0, N_EXAMPLES), nBlank: x.length - nKnown };
}

/**
 * A line for each choice that the user has made about reading, so that it can be undone.
 * @param {Sheet} sheet
 * @param {Options} options
 */
function ownDecisions(sheet, { skipped = [], blanks = [], keepRows, dayfirst }) {
  const lines = sheet.skipped.map((row) => {
    const others = skipped.filter((number) => number !== row.number);
    return note(`You left out ${rowWords(row)}.`, fix("Put it back", { skipped: others }));
  });
  if (keepRows) {
    const undo = fix("Leave them out", { keepRows: undefined });
    lines.push(note("Rows that look like totals or notes are kept.", undo));
  }
  for (const name of new Set(blanks.map(([column]) => column))) {
    const [[, mark], ...more] = blanks.filter(([column]) => column === name);
    const marks = more.length ? `${quoted(mark)} and ${more.length} more` : quoted(mark);
    const undo = fix("Ask again", { blanks: blanks.filter(([column]) => column !== name) });
    lines.push(note(`In ${quoted(name)}, you count ${marks} as blank.`, undo));
  }
  if (dayfirst !== undefined) {
    const [own, other] = dayfirst ? ["day", "month"] : ["month", "day"];
    const swap = fix(`The ${other} does`, { dayfirst: !dayfirst });
    lines.push(note(`In a date with two meanings, the ${own} comes first.`, swap));
  }
  return lines;
}

/**
 * Fill in the table as far as it can be read.
 * @param {Table} table
 * @param {Blob} file
 * @param {Options} options
 */
async function read(table, file, options) {
  const sheet = await readSheet(file, options);
  const { headerRow } = (table.layout = sheet.layout);
  if (headerRow > 0) table.decisions.push(note(`The names are in row ${headerRow + 1}.`));
  table.decisions.push(...ownDecisions(sheet, options));

  const { columns, rows, stops } = readValues(sheet, options, table.decisions);
  const target = columns.find(({ name }) => name === options.target) ?? columns[columns.length - 1];
  table.nRows = rows.length;
  table.columns = columns.map((own) => previewOf(own, rows, sheet.names.indexOf(own.name)));
  table.target = target.name;
  if (stops.length) table.notes.push(stops[0]); // its answer often settles the others
  else makePlan(table, { columns, rows }, target, options);
}

/**
 * A table has `columns` if they were found, and `data` if they can be used.
 * @param {Blob} file
 * @param {Options} options
 */
export async function readTable(file, options) {
  /** @type {Table} */
  const table = { notes: [], decisions: [] };
  try {
    await read(table, file, options);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    table.notes.push(error.note);
  }
  return table;
}
