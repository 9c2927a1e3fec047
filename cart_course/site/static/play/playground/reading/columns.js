// A column's type: "number", "date" or "category". The user may also choose "out".

import { ranked } from "../../trees/features.js";
import { isBlank, readDate } from "./cells.js";

const MOST_STRAYS = 5; // different words that a column of numbers may count as blanks
const N_EXAMPLES = 3;

/** Up to `most` different items that pass a test. Most columns settle it in a few rows. */
export function firstDistinct(items, most, test = () => true) {
  const found = new Set();
  for (const item of items) {
    if (test(item) && found.add(item).size === most) break;
  }
  return [...found];
}

/** What a column's cells hold. Its `kinds` are those that it can have, the likeliest first. */
export function describe(name, cells, readNumber) {
  const known = cells.filter((cell) => !isBlank(cell));
  const isNumber = (cell) => !Number.isNaN(readNumber(cell));
  const strays = firstDistinct(known, MOST_STRAYS + 1, (cell) => !isNumber(cell));
  const kinds = ["category", "out"];
  if (!known.length) kinds.shift();
  else if (!strays.length) kinds.unshift("number");
  else if (known.every((cell) => !Number.isNaN(readDate(cell)))) kinds.unshift("date");
  else if (strays.length <= MOST_STRAYS && known.some(isNumber)) kinds.splice(1, 0, "number");
  return {
    name,
    kinds,
    strays,
    examples: firstDistinct(known, N_EXAMPLES),
    nBlank: cells.length - known.length,
    blanks: firstDistinct(cells, Infinity, isBlank), // as they are spelled
    isPadded: known.some((cell) => cell !== cell.trim()),
  };
}

export const levelsOf = (cells) =>
  [...new Set(cells.filter((cell) => !isBlank(cell)).map((cell) => cell.trim()))].sort();

export function codesOf(cells, levels) {
  const codeOf = new Map(levels.map((level, code) => [level, code]));
  return Float64Array.from(cells, (cell) => codeOf.get(cell.trim()) ?? NaN);
}

export function featureOf({ name, kind, index }, cells, readNumber) {
  if (kind === "category") {
    const levels = levelsOf(cells);
    return ranked({ name, kind, index, levels, x: codesOf(cells, levels) });
  }
  const x = Float64Array.from(cells, kind === "date" ? readDate : readNumber);
  return ranked({ name, kind, index, x });
}
