// A file as named columns of text. Rows are counted from 0 here, and from 1 in messages.

import Papa from "../../papaparse.js"; // which the build puts there
import { SEPARATORS, isEmpty } from "./cells.js";
import { Refusal, quoted } from "./refusal.js";

const MOST_ROWS = 100_000;
const MOST_COLUMNS = 200;
const MOST_MEGABYTES = 50;
const SPARE_LINES = 1000; // for the names, and for titles and empty lines
const N_FIRST_ROWS = 30; // among which to look for the names
const USE_PYTHON = "Choose a smaller file, or use the notebook “Your own data”.";

const tooMany = (most, things) =>
  new Refusal(`This file has more than ${most.toLocaleString("en")} ${things}. ${USE_PYTHON}`);

async function textOf(file) {
  if (file.size > MOST_MEGABYTES * 1e6) throw tooMany(MOST_MEGABYTES, "MB");
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal("This file is not UTF-8 text. In your spreadsheet, save it as “CSV UTF-8”.");
  }
}

const countFilled = ({ cells }) => cells.filter((cell) => !isEmpty(cell)).length;

export function leaveOut(rows, options, label = `Leave out row ${rows[0].number + 1}`) {
  return { label, change: { skipped: [...options.skipped, ...rows.map((row) => row.number)] } };
}

/** When the rows do not line up, a separator that nearly all of them still hold is why. */
function refuseWrongSeparator(rows, used) {
  const first = rows.slice(0, N_FIRST_ROWS);
  for (const [separator, name] of Object.entries(SEPARATORS)) {
    const holders = first.filter(({ cells }) => cells.join("").includes(separator));
    const mayBeDecimal = separator === "," && first.some(({ cells }) => cells.length > 1);
    if (separator === used || mayBeDecimal || holders.length < 0.7 * first.length) continue;
    const fix = { label: `Split at ${name}`, change: { separator } };
    throw new Refusal(`The columns seem to be separated by ${name}.`, fix);
  }
}

function refuseTitles(rows, options, separator) {
  const widths = rows.slice(0, N_FIRST_ROWS).map(countFilled);
  const widest = Math.max(...widths);
  const nTitles = widths.findIndex((width) => width > 1 && width >= widest / 2);
  if (nTitles === 0) return;
  refuseWrongSeparator(rows, separator);
  if (nTitles < 0) {
    throw new Refusal("This file has one column. It needs one to predict, and one to ask about.");
  }
  const title = quoted(rows[0].cells.join(separator));
  const namesAt = rows[nTitles].number + 1;
  throw new Refusal(
    `The file starts with ${title}. The names of the columns seem to be in row ${namesAt}.`,
    leaveOut(rows.slice(0, nTitles), options, `Start at row ${namesAt}`),
  );
}

function refuseLongRows(header, rows, options, separator) {
  const nNames = header.cells.length;
  const long = rows.filter(({ cells }) => !cells.slice(nNames).every(isEmpty));
  if (!long.length) return;
  refuseWrongSeparator(rows, separator);
  throw new Refusal(
    `Row ${long[0].number + 1} has more values than the ${nNames} names in row ` +
      `${header.number + 1}. Give every column a name, and quote any value that holds a separator.`,
    ...(long.length === 1 ? [leaveOut(long, options)] : []),
  );
}

function uniqueNames(cells) {
  const names = [];
  cells.forEach((cell, i) => {
    let name = cell.trim() || `column ${i + 1}`;
    while (names.includes(name)) name += ` (${i + 1})`;
    names.push(name);
  });
  return names;
}

/** The file's {separator, header, names, rows}. A row is {number, cells}. */
export async function readSheet(file, options) {
  const text = (await textOf(file)).replace(/\r\n?/g, "\n").trimEnd();
  const { data, errors, meta } = Papa.parse(text, {
    delimiter: options.separator,
    delimitersToGuess: Object.keys(SEPARATORS),
    preview: MOST_ROWS + SPARE_LINES,
  });
  const badQuote = errors.find((error) => error.type === "Quotes");
  if (badQuote) throw new Refusal(`Row ${badQuote.row + 1} has a quotation mark with no partner.`);

  const skipped = new Set(options.skipped);
  const all = data
    .map((cells, number) => ({ number, cells }))
    .filter((row) => !skipped.has(row.number) && !row.cells.every(isEmpty));
  const [header, ...rows] = all;
  if (meta.truncated || rows.length > MOST_ROWS) throw tooMany(MOST_ROWS, "rows");
  if (!rows.length) throw new Refusal("This needs a row of names, and rows of values under it.");
  if (header.cells.length > MOST_COLUMNS) throw tooMany(MOST_COLUMNS, "columns");
  refuseTitles(all, options, meta.delimiter);
  refuseLongRows(header, rows, options, meta.delimiter);
  return { separator: meta.delimiter, header, names: uniqueNames(header.cells), rows };
}
