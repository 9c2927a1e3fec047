// Saved work as JSON text. The file's bytes are stored beside it.
// tests/stored/ has a sample of each version, and every one of them must still open.

/** @import { Options } from "../reading/types.d.ts" */
/** @import { Sketch } from "./sketch.js" */
/**
 * @typedef {object} Work
 * @property {string} fileName
 * @property {{ example?: string, about?: string, isOnDisk?: boolean }} origin
 * @property {Options} options
 * @property {Sketch} sketch of a tree that was built by hand
 * @property {{ depth: number, alpha: number } | null} recipe of a tree that CART grew
 * @property {boolean} hasForest
 */
/** @typedef {(value: any) => boolean} Check */

const VERSION = 1;
const DAMAGED = "The work that this browser has saved is damaged.";
const NEWER = "The work that this browser has saved is from a newer version of this page.";

/** Saved work that must be left as it is. */
export class Unreadable extends Error {}

/** @type {Check} */
const isText = (value) => typeof value === "string";
/** @type {Check} */
const isFlag = (value) => typeof value === "boolean";
/** @type {Check} */
const isObject = (value) => value?.constructor === Object;
/** @type {(check: Check) => Check} */
const listOf = (check) => (value) => Array.isArray(value) && value.every(check);

/** @type {Record<string, Check>} */
const OPTIONS = {
  sheet: isText,
  separator: (value) => [..."\t;|,"].includes(value),
  decimal: (value) => value === "." || value === ",",
  dayfirst: isFlag,
  skipped: listOf(Number.isInteger),
  keepRows: isFlag,
  blanks: listOf((pair) => listOf(isText)(pair) && pair.length === 2),
  asText: listOf(isText),
  target: isText,
  isNumber: isFlag,
  leftOut: listOf(isText),
  kept: listOf(isText),
  ignoreCopies: isFlag,
  ignoreGroup: isFlag,
  ignoreTime: isFlag,
};

/** @type {Check} */
const areOptions = (options) =>
  isObject(options) && Object.entries(options).every(([name, value]) => OPTIONS[name]?.(value));

/** @type {Check} */
function isSketch(sketch) {
  if (!isObject(sketch)) return false;
  if (!sketch.asks) return true;
  const { column, kind, threshold, categories, missingLeft } = sketch.asks;
  const hasThreshold = threshold === null || Number.isFinite(threshold);
  const hasTest = kind === "category" ? listOf(isText)(categories) : hasThreshold;
  const isQuestion = isText(column) && isText(kind) && hasTest && isFlag(missingLeft);
  return isQuestion && isSketch(sketch.yes) && isSketch(sketch.no);
}

/** @type {Check} */
const isRecipe = (recipe) =>
  recipe === null || (Number.isInteger(recipe?.depth) && Number.isFinite(recipe.alpha));

/** @param {Work} work */
export const textOfWork = (work) => JSON.stringify({ version: VERSION, ...work });

/** @param {unknown} text */
function parsed(text) {
  try {
    return JSON.parse(String(text));
  } catch {
    throw new Unreadable(DAMAGED);
  }
}

/**
 * @param {unknown} text
 * @param {unknown} bytes
 * @returns {Work & { file: File }}
 */
export function workFrom(text, bytes) {
  const work = parsed(text);
  if (work?.version > VERSION) throw new Unreadable(NEWER);
  const isWhole =
    work?.version === VERSION &&
    isText(work.fileName) &&
    isObject(work.origin) &&
    areOptions(work.options) &&
    isSketch(work.sketch) &&
    isRecipe(work.recipe);
  if (!isWhole || !(bytes instanceof ArrayBuffer)) throw new Unreadable(DAMAGED);
  return { ...work, file: new File([bytes], work.fileName) };
}
