// What the page says about a table. A note's fixes are buttons that change the options.

/** @import { Fix, Note, Options } from "./types.d.ts" */

const MOST_QUOTED = 40; // characters

/**
 * @param {string} text
 * @param {Fix[]} fixes
 * @returns {Note}
 */
export const note = (text, ...fixes) => ({ text, fixes });

/**
 * @param {string} label
 * @param {Options} change
 * @returns {Fix}
 */
export const fix = (label, change) => ({ label, change });

/** A table that cannot be used as it is. Its note says why. */
export class Refusal extends Error {
  /**
   * @param {string} text
   * @param {Fix[]} fixes
   */
  constructor(text, ...fixes) {
    super(text);
    this.note = note(text, ...fixes);
  }
}

/**
 * A user's text within a sentence. A long one keeps both ends, where names tend to differ.
 * @param {string} text
 */
export function quoted(text) {
  const half = MOST_QUOTED / 2;
  return `“${text.length > MOST_QUOTED ? `${text.slice(0, half)}…${text.slice(-half)}` : text}”`;
}

/**
 * @param {number} count
 * @param {string} thing
 */
export const counted = (count, thing) =>
  `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;

/**
 * The fix that makes some of a column's texts missing.
 * @param {string} name
 * @param {string[]} texts
 * @param {Options} options
 */
export function countAsBlank(name, texts, { blanks = [] }) {
  /** @type {[string, string][]} */
  const more = texts.map((text) => [name, text]);
  const label = texts.length > 1 ? "Count those as blanks" : "Count it as a blank";
  return fix(label, { blanks: [...blanks, ...more] });
}
