// Whether the target holds classes or a quantity, and its score. See own_data/plan.py.

import { Refusal, countAsBlank, counted, fix, note, quoted } from "../reading/refusal.js";
import { RULES } from "../reading/rules.js";
import { isWhole } from "./columns.js";

/** @import { Target } from "../../trees/types.d.ts" */
/** @import { Note, Options, RankedColumn } from "../reading/types.d.ts" */

const { FEWEST_ROWS, MOST_CODED_CLASSES } = RULES.plan;
const { LOPSIDED } = RULES.models;
const { MAX_TARGET } = RULES.targets;
const MOST_CLASSES = 30; // that the page can show
const CODE_FOR_MISSING = /^-9{2,7}$/;

/**
 * What `isNumber` may be for this column, the likelier first.
 * @param {RankedColumn} column
 */
export function tasksFor(column) {
  if (column.kind === "date") return [];
  if (column.kind !== "number") return [false];
  if (!isWhole(column)) return [true];
  return column.nCodes > MOST_CODED_CLASSES ? [true, false] : [false, true];
}

/** @param {RankedColumn} column */
export function refuseUselessTarget({ name, kind, nCodes, x }) {
  if (nCodes < 2) {
    const held = nCodes ? "is the same in every row" : "is blank in every row";
    throw new Refusal(`${quoted(name)} ${held}. Predict another column.`);
  }
  if (x.length < FEWEST_ROWS) {
    const count = `${quoted(name)} has a value in ${counted(x.length, "row")}`;
    throw new Refusal(`${count}. To grow a tree and test it takes at least ${FEWEST_ROWS}.`);
  }
  if (kind === "date") throw new Refusal(`${quoted(name)} holds dates. Predict another column.`);
}

/**
 * @param {RankedColumn} column
 * @param {Options} options
 * @returns {Target}
 */
export function quantityOf({ name, x, values, codes }, options) {
  const [lowest, next] = values;
  const highest = values[values.length - 1];
  if (Math.max(-lowest, highest) > MAX_TARGET) {
    throw new Refusal(`${quoted(name)} holds numbers beyond ${MAX_TARGET}. Rescale it.`);
  }
  const isFar = next - lowest > (highest - next) / 2;
  if (CODE_FOR_MISSING.test(String(lowest)) && isFar && codes.filter((c) => c > 1).length > 1) {
    throw new Refusal(
      `${quoted(name)} holds ${lowest}, far from its other values. If it is real, rescale it.`,
      countAsBlank(name, [String(lowest)], options),
    );
  }
  return { name, y: x, nClasses: 0, metric: "R²", span: highest - lowest };
}

/**
 * @param {RankedColumn} column
 * @param {Note[]} decisions
 * @returns {Target}
 */
export function classesOf({ name, kind, codes, nCodes, cells, x }, decisions) {
  if (nCodes > MOST_CLASSES) {
    throw new Refusal(
      `${quoted(name)} has ${nCodes.toLocaleString("en")} classes, and the limit here is ` +
        `${MOST_CLASSES}. Is it the column to predict?`,
      ...(kind === "number" ? [fix("Predict it as a number", { isNumber: true })] : []),
    );
  }
  const y = Array.from(codes, (code) => code - 1);
  const firstRows = Array.from({ length: nCodes }, (_, label) => y.indexOf(label));
  const classes = firstRows.map((row) => cells?.[row] ?? String(x[row]));
  const sizes = classes.map((_, label) => y.filter((own) => own === label).length);
  const share = Math.max(...sizes) / y.length;
  if (share < LOPSIDED) return { name, y, classes, nClasses: nCodes, metric: "accuracy" };

  const why = `One class has ${Math.round(100 * share)}% of the rows, so the score is the AUC`;
  decisions.push(note(`${why}: how well the rows are ranked. 0.5 is chance, and 1 is perfect.`));
  return { name, y, classes, nClasses: nCodes, metric: "AUC" };
}

/**
 * The same target, with the classes that no training row has moved to the end.
 * @param {Target} target
 * @param {number[]} train
 * @returns {Target}
 */
export function withSeenClassesFirst(target, train) {
  const { y, classes } = target;
  if (!classes) return target;
  const seen = [...new Set(train.map((row) => y[row]))].sort((a, b) => a - b);
  const order = [...new Set([...seen, ...classes.keys()])];
  return {
    ...target,
    y: y.map((label) => order.indexOf(label)),
    classes: order.map((label) => classes[label]),
    nClasses: seen.length,
  };
}
