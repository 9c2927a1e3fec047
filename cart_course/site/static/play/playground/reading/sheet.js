// A file as named columns of text, as `read_cells` in own_data/files.py finds them.
// Rows are counted from 0 here, and from 1 in messages.

// @ts-ignore: the build puts it there
import Papa from "../../papaparse.js";
import { Refusal, fix, quoted } from "./refusal.js";
import { RULES } from "./rules.js";
import { isWorkbook, readWorkbook } from "./workbook.js";

/** @import { Options, Row, Sheet } from "./types.d.ts" */

const { FIRST_ROWS, SEPARATORS } = RULES.files;
const MOST_ROWS = 100_000;
const MOST_COLUMNS = 200;
const MOST_MEGABYTES = 50;
const SPARE_LINES = 1000; // for the names, and for titles and empty lines
const USE_PYTHON = "Choose a smaller file, or use the notebook “Your own data”.";

/**
 * @param {number} most
 * @param {string} things
 */
const tooMany = (most, things) =>
  new Refusal(`This file has more than ${most.toLocaleString("en")} ${things}. ${USE_PYTHON}`);

/** @param {string} cell */
const isFilled = (cell) => cell.trim() !== "";

/** @param {ArrayBuffer} bytes */
function textOf(bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new Refusal(
      "This file is neither UTF-8 text nor an .xlsx workbook. Save it as “CSV UTF-8”.",
    );
  }
}

/**
 * Python allows spaces before a quoted cell, and more text after it, as in "Big" Joe.
 * Papa Parse allows neither, so such cells are quoted afresh.
 * @param {string} text
 * @param {string} separator
 */
function withTidyQuotes(text, separator) {
  if (!text.includes('"')) return text;
  const inQuotes = '"([^"]*(?:""[^"]*)*)"(?!")';
  const cell = new RegExp(`(?<=^|[${separator}\n]) *${inQuotes}([^${separator}\n]*)`, "g");
  return text.replace(cell, (_, inside, after) => `"${inside}${after.replaceAll('"', '""')}"`);
}

/**
 * @param {string} text
 * @param {string} separator
 * @returns {{ data: string[][], errors: { row: number }[], meta: { truncated: boolean } }}
 */
function parse(text, separator) {
  const settings = { delimiter: separator, newline: "\n", preview: MOST_ROWS + SPARE_LINES };
  return Papa.parse(withTidyQuotes(text, separator), settings);
}

/**
 * The one that gives the most rows the same number of cells, two or more.
 * @param {string} text
 */
function separatorOf(text) {
  const top = text.split("\n", FIRST_ROWS).join("\n");
  /** @param {string} separator */
  function nAlike(separator) {
    const widths = parse(top, separator).data.map((cells) => cells.length);
    const wide = widths.filter((width) => width > 1);
    return Math.max(0, ...wide.map((width) => wide.filter((other) => other === width).length));
  }
  const scores = [...SEPARATORS].map(nAlike);
  return SEPARATORS[scores.indexOf(Math.max(...scores))];
}

/**
 * @param {ArrayBuffer} bytes
 * @param {Options} options
 */
function readText(bytes, options) {
  const text = textOf(bytes);
  const separator = options.separator ?? separatorOf(text);
  const { data, errors, meta } = parse(text.replace(/\n$/, ""), separator);
  if (errors.length) {
    throw new Refusal(`Row ${errors[0].row + 1} has a quotation mark with no partner.`);
  }
  if (meta.truncated) throw tooMany(MOST_ROWS, "rows");
  return { grid: data, separator, sheets: [] };
}

/**
 * The place of the first row that is more than half full. Those above it are titles.
 * @param {Row[]} rows
 */
function headerPlace(rows) {
  const nFilled = rows.slice(0, FIRST_ROWS).map(({ cells }) => cells.filter(isFilled).length);
  const most = Math.max(...nFilled);
  return nFilled.findIndex((n) => 2 * n > most);
}

/**
 * As pandas names them: "Unnamed: 3" for an empty cell, and "age.1" for a second "age".
 * @param {string[]} cells
 */
function namesOf(cells) {
  const given = cells.map((cell, i) => cell.trim() || `Unnamed: ${i}`);
  /** @type {string[]} */
  const names = [];
  for (const own of given) {
    let name = own;
    for (let n = 1; names.includes(name) || (name !== own && given.includes(name)); n++) {
      name = `${own}.${n}`;
    }
    names.push(name);
  }
  return names;
}

/**
 * @param {Row} header
 * @param {Row[]} rows
 * @param {Options} options
 */
function refuseLongRows(header, rows, { skipped = [] }) {
  const nNames = header.cells.length;
  const long = rows.filter(
    ({ cells }) => cells.length > nNames && cells.slice(nNames).some(isFilled),
  );
  if (!long.length) return;
  const { number, cells } = long[0];
  const leaveOut = fix(`Leave out row ${number + 1}`, { skipped: [...skipped, number] });
  throw new Refusal(
    `Row ${number + 1} has more values than the ${nNames} names in row ${header.number + 1}, ` +
      `and ends with ${quoted(cells[cells.length - 1])}. Give every column a name, and quote ` +
      "any value that holds a separator.",
    ...(long.length === 1 ? [leaveOut] : []),
  );
}

/**
 * @param {Blob} file
 * @param {Options} options
 * @returns {Promise<Sheet>}
 */
export async function readSheet(file, options) {
  if (file.size > MOST_MEGABYTES * 1e6) throw tooMany(MOST_MEGABYTES, "MB");
  const bytes = await file.arrayBuffer();
  const { grid, ...format } = isWorkbook(bytes)
    ? await readWorkbook(bytes, options.sheet)
    : readText(bytes, options);

  const unwanted = new Set(options.skipped);
  const all = grid.map((cells, number) => ({ number, cells }));
  const wanted = all.filter(({ number }) => !unwanted.has(number));
  const place = headerPlace(wanted);
  const header = wanted[place] ?? { number: 0, cells: [] };
  const rows = place < 0 ? [] : wanted.slice(place + 1).filter(({ cells }) => cells.some(isFilled));
  if (rows.length > MOST_ROWS) throw tooMany(MOST_ROWS, "rows");
  if (header.cells.length > MOST_COLUMNS) throw tooMany(MOST_COLUMNS, "columns");
  refuseLongRows(header, rows, options);
  const nNames = header.cells.length;
  const isRagged = wanted.slice(place).some(({ cells }) => cells.length > nNames);
  return {
    layout: { ...format, headerRow: header.number, lastRow: all.length - 1, nNames, isRagged },
    names: namesOf(header.cells),
    rows,
    skipped: all.filter(({ number }) => unwanted.has(number)),
  };
}
