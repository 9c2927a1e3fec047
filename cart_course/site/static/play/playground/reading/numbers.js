// Numbers as people write them, such as 12.5%, $1,200 and 64GB. See cart/_input/spelling.py.

import { RULES } from "./rules.js";

/** @import { Spelling } from "./types.d.ts" */
/** @typedef {Extract<Spelling, { kind: "number" }>} NumberSpelling */
/** @typedef {NonNullable<ReturnType<typeof partsOf>>} Parts */

const { DIGITS, NUMBER } = RULES.spelling;
/** @type {Map<string, number>[]} */
const SCALES = RULES.spelling.SCALES.map(
  (/** @type {object} */ sizes) => new Map(Object.entries(sizes)),
);
const [MULTIPLES] = SCALES; // such as the k of 2k
const BARE = /^(-?)(\d+(?:[.,]\d+)?)$/; // most are, and this is much quicker than NUMBER

/**
 * What a number is made of, or null if the text is no number.
 * @param {string} text
 */
export function partsOf(text) {
  const bare = BARE.exec(text);
  if (bare) return { isNegative: !!bare[1], digits: bare[2], exponent: "", currency: "", unit: "" };
  /** @type {Record<string, string | undefined> | undefined} */
  const found = NUMBER.whole.exec(text)?.groups;
  if (!found) return null;
  const after = (found.after ?? "").replace(/^[ .]+|[ .]+$/g, "");
  return {
    isNegative: Boolean(found.bracket || found.later_sign || /[-−]/.test(found.sign ?? "")),
    digits: found.digits ?? "",
    exponent: found.exponent ?? "",
    currency: (found.before ?? "").trim(),
    unit: after.length > 2 ? after.replace(/s$/, "") : after,
  };
}

/**
 * The most common of some units. One stray 12kg must not give its unit to bare numbers.
 * @param {string[]} units
 */
function usualOf(units) {
  const counts = new Map();
  for (const unit of units) if (unit) counts.set(unit, (counts.get(unit) ?? 0) + 1);
  let [usual, most, nBare] = ["", 0, units.length];
  for (const [unit, count] of counts) {
    if (count > most) [usual, most] = [unit, count];
    nBare -= count;
  }
  return MULTIPLES.has(usual) || 2 * most >= nBare ? usual : "";
}

/**
 * With each decimal mark, and the most common units.
 * @param {(Parts | null)[]} parsed
 * @returns {NumberSpelling[]}
 */
export function numberSpellings(parsed) {
  const numbers = parsed.filter((parts) => parts !== null);
  if (!numbers.length) return [];
  const currency = usualOf(numbers.map((parts) => parts.currency));
  const unit = usualOf(numbers.map((parts) => parts.unit));
  return Object.keys(DIGITS).map((decimal) => ({ kind: "number", decimal, currency, unit }));
}

/**
 * What turns one unit into the other, or NaN if nothing does.
 * @param {string} unit
 * @param {string} wanted
 */
function scaleOf(unit, wanted) {
  if (MULTIPLES.has(unit) && MULTIPLES.has(wanted)) return Number(MULTIPLES.get(unit));
  if (unit === "" || unit === wanted) return 1;
  const sizes = SCALES.find((scale) => scale.has(unit) && scale.has(wanted));
  return Number(sizes?.get(unit)) / Number(sizes?.get(wanted));
}

/**
 * @param {Parts | null} parts
 * @param {NumberSpelling} spelling
 */
export function readNumber(parts, { decimal, currency, unit }) {
  if (!parts || !DIGITS[decimal].whole.test(parts.digits)) return NaN;
  if (parts.currency && parts.currency !== currency) return NaN;
  const ungrouped = parts.digits.replace(decimal === "." ? /[^\d.]/g : /[^\d,]/g, "");
  const size = Number(ungrouped.replace(",", ".") + parts.exponent);
  return (parts.isNegative ? -size : size) * scaleOf(parts.unit, unit);
}
