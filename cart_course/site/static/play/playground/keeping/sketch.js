// A tree whose questions name their columns and categories. Unlike a plan, it still means
// the same when other columns come and go, and it can be stored as JSON.

/** @import { Plan, Question } from "../../trees/types.d.ts" */
/** @import { NamedData } from "../reading/types.d.ts" */
/**
 * @typedef {object} Asked
 * @property {string} column
 * @property {string} kind
 * @property {number | null} [threshold] where null asks only whether it is blank
 * @property {string[]} [categories]
 * @property {boolean} missingLeft
 */
/** @typedef {{ asks?: undefined } | { asks: Asked, yes: Sketch, no: Sketch }} Sketch */

/**
 * @param {Plan} plan
 * @param {NamedData} data
 * @returns {Sketch}
 */
export function sketchOf({ question, left, right }, data) {
  if (!question) return {};
  const { feature, threshold, categories, missingLeft } = question;
  const { name, kind, levels = [] } = data.features[feature];
  const test = categories
    ? { categories: [...categories].map((code) => levels[code]) }
    : { threshold: threshold === -Infinity ? null : threshold };
  const asks = { column: name, kind, ...test, missingLeft };
  return { asks, yes: sketchOf(left, data), no: sketchOf(right, data) };
}

/**
 * @param {Asked} asks
 * @param {NamedData} data
 * @returns {Question | null}
 */
function questionFor({ column, kind, threshold, categories, missingLeft }, { features }) {
  const feature = features.findIndex((own) => own.name === column && own.kind === kind);
  if (feature < 0) return null;
  const { levels } = features[feature];
  if (!levels) return { feature, threshold: threshold ?? -Infinity, missingLeft };
  const named = new Set(categories);
  const codes = [...levels.keys()].filter((code) => named.has(levels[code]));
  return { feature, categories: new Set(codes), missingLeft };
}

/**
 * @param {Sketch} sketch
 * @returns {number}
 */
export const countQuestions = (sketch) =>
  sketch.asks ? 1 + countQuestions(sketch.yes) + countQuestions(sketch.no) : 0;

/**
 * A question about a column that is gone gives way to the larger of its branches.
 * @param {Sketch} sketch
 * @param {NamedData} data
 * @returns {Plan}
 */
export function planFrom(sketch, data) {
  if (!sketch.asks) return {};
  const { asks, yes, no } = sketch;
  const question = questionFor(asks, data);
  if (!question) return planFrom(countQuestions(yes) >= countQuestions(no) ? yes : no, data);
  return { question, left: planFrom(yes, data), right: planFrom(no, data) };
}
