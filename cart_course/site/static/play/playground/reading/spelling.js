// What a column of text holds: numbers, dates or categories. See cart/_input/spelling.py.

import { dateSpellings, readMoment } from "./dates.js";
import { numberSpellings, partsOf, readNumber } from "./numbers.js";
import { Refusal, countAsBlank, fix, quoted } from "./refusal.js";
import { RULES } from "./rules.js";

/** @import { Column, Options, Spelling, Texts } from "./types.d.ts" */
/** @typedef {{ spelling: Spelling, values: number[] }} Reading */

const { CODE, FEW, FEW_STRAYS, RARE, UNKNOWN } = RULES.spelling;

/** @param {string} text */
const hasDigit = (text) => /\d/.test(text);

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * @param {string[]} cells
 * @returns {Texts}
 */
export function textsIn(cells) {
  /** @type {Map<string, number>} */
  const places = new Map();
  /** @type {number[]} */
  const counts = [];
  const index = new Int32Array(cells.length).fill(-1);
  cells.forEach((cell, row) => {
    if (cell === "") return;
    let place = places.get(cell);
    if (place === undefined) places.set(cell, (place = counts.push(0) - 1));
    counts[place]++;
    index[row] = place;
  });
  return { texts: [...places.keys()], counts, index };
}

/**
 * Each row's value, from the value of each distinct text.
 * @param {Int32Array} index
 * @param {number[]} values
 */
export const spread = (index, values) =>
  new Float64Array(index.length).map((_, row) => (index[row] < 0 ? NaN : values[index[row]]));

/**
 * The readings that leave the fewest texts unread.
 * @param {Reading[]} readings
 */
export function fullest(readings) {
  const nUnread = readings.map(({ values }) => values.filter(Number.isNaN).length);
  return readings.filter((_, i) => nUnread[i] === Math.min(...nUnread));
}

/**
 * @param {string[]} texts
 * @returns {Reading[]}
 */
export function numberReadings(texts) {
  const parsed = texts.map(partsOf);
  return numberSpellings(parsed).map((spelling) => ({
    spelling,
    values: parsed.map((parts) => readNumber(parts, spelling)),
  }));
}

/**
 * @param {string[]} texts
 * @param {string[]} withDigits
 * @returns {Reading[]}
 */
function dateReadings(texts, withDigits) {
  return dateSpellings(withDigits).map((spelling) => ({
    spelling,
    values: texts.map((text) => readMoment(text, spelling)),
  }));
}

/**
 * @param {string} name
 * @param {Options} options
 */
const readAsText = (name, { asText = [] }) =>
  fix("Read it as categories", { asText: [...asText, name] });

/**
 * @param {string} name
 * @param {string} text
 * @param {string} mark the one in the text
 */
export function doubtfulMark(name, text, mark) {
  return new Refusal(
    `${quoted(name)} holds ${quoted(text)}, which has two meanings. What does the “${mark}” do?`,
    fix("It starts a fraction", { decimal: mark }),
    fix("It parts thousands", { decimal: mark === "," ? "." : "," }),
  );
}

/**
 * One of two readings that both fit every text, if anything says which.
 * @param {string} name
 * @param {string} text on which they differ
 * @param {Reading[]} readings
 * @param {Options} options
 */
function choose(name, text, [first, second], { decimal, dayfirst }) {
  if (first.spelling.kind === "date") {
    if (dayfirst !== undefined) return dayfirst ? first : second;
    throw new Refusal(
      `${quoted(name)} holds ${quoted(text)}, which has two meanings. Which comes first?`,
      fix("The day", { dayfirst: true }),
      fix("The month", { dayfirst: false }),
    );
  }
  if (decimal) return decimal === "." ? first : second;
  const isDollarsOrPounds = /^[-(]?[$£]/.test(text);
  if (isDollarsOrPounds || !text.includes(",")) return first;
  throw doubtfulMark(name, text, ",");
}

/**
 * A few words among many numbers may be slips or marks for missing. Only the owner knows.
 * @param {string} name
 * @param {Texts} column
 * @param {number[]} places of the texts that cannot be read
 * @param {string[]} read the texts that can
 * @param {number} nKnown rows
 * @param {Options} options
 */
function refuseStrayWords(name, { texts, counts }, places, read, nKnown, options) {
  const strays = places.map((place) => texts[place]);
  const areRare = sum(places.map((place) => counts[place])) <= RARE * nKnown;
  const areFew = strays.length <= FEW_STRAYS && !strays.some(hasDigit);
  if (read.length <= FEW || !(areRare || areFew)) return;
  throw new Refusal(
    `${quoted(name)} holds values such as ${quoted(read[0])}, but also ` +
      `${strays.slice(0, FEW_STRAYS).map(quoted).join(", ")}. Correct any slip in the file.`,
    countAsBlank(name, strays, options),
    readAsText(name, options),
  );
}

/**
 * How some distinct texts spell numbers or dates, or null for categories.
 * @param {string} name
 * @param {Texts} column
 * @param {Options} options
 */
function learnReading(name, column, options) {
  const { texts, counts } = column;
  const known = [...texts.keys()].filter((place) => !UNKNOWN.whole.test(texts[place]));
  const withDigits = known.map((place) => texts[place]).filter(hasDigit);
  if (!withDigits.length || withDigits.some((text) => CODE.whole.test(text))) return null;
  const best = fullest([...dateReadings(texts, withDigits), ...numberReadings(texts)]);
  if (!best.length) return null;

  const [first, last] = [best[0], best[best.length - 1]];
  /** @param {number} place */
  const isStray = (place) => Number.isNaN(first.values[place]);
  if (known.some(isStray)) {
    const read = known.filter((place) => !isStray(place)).map((place) => texts[place]);
    const nKnown = sum(known.map((place) => counts[place]));
    refuseStrayWords(name, column, known.filter(isStray), read, nKnown, options);
    return null;
  }
  const differs = known.find((place) => first.values[place] !== last.values[place]);
  return differs === undefined ? first : choose(name, texts[differs], [first, last], options);
}

/**
 * @param {string} name
 * @param {string[]} cells
 * @returns {Column}
 */
export function asCategories(name, cells, { texts, index } = textsIn(cells)) {
  const levels = texts.toSorted();
  const codeOf = new Map(levels.map((level, code) => [level, code]));
  const codes = texts.map((text) => Number(codeOf.get(text)));
  return { name, kind: "category", x: spread(index, codes), levels, cells };
}

/**
 * @param {string} name
 * @param {string[]} cells
 * @param {Options} options
 * @returns {Column}
 */
export function asMeant(name, cells, options, column = textsIn(cells)) {
  if (!column.texts.length) return { name, kind: "number", x: spread(column.index, []) };
  const reading = learnReading(name, column, options);
  if (!reading) return asCategories(name, cells, column);
  const { kind } = reading.spelling;
  const x = spread(column.index, reading.values);
  return kind === "clock" ? { name, kind, x, cells } : { name, kind, x };
}
