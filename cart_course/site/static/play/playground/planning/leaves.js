// Choose the forest's leaf size from the training rows alone. See own_data/models.py.

import { bestLeafSize } from "../../trees/forest.js";
import { RULES } from "../reading/rules.js";
import { firstFold } from "./folds.js";

/** @import { DividedData } from "../../trees/types.d.ts" */
/** @import { Scheme } from "./folds.js" */

/** @type {number[]} */
const LEAF_SIZES = RULES.models.LEAF_SIZES;
const MOST_TESTED = 2000; // rows

/**
 * How some of the rows are related, with each known by its place among them.
 * @param {Scheme} scheme
 * @param {number[]} rows
 * @returns {Scheme}
 */
function ofRows({ unit, label, time, hasGroups }, rows) {
  /** @param {Int32Array} values */
  const own = (values) => Int32Array.from(rows, (row) => values[row]);
  const firstOfUnit = new Map();
  const units = own(unit).map((old, place) => {
    if (!firstOfUnit.has(old)) firstOfUnit.set(old, place);
    return firstOfUnit.get(old);
  });
  return { unit: units, label: own(label), time: time && own(time), hasGroups };
}

/** @param {DividedData & { scheme: Scheme }} data */
export function chooseLeafSize(data) {
  const fold = firstFold(ofRows(data.scheme, data.train), () => true);
  if (!fold) return LEAF_SIZES[1];
  const step = Math.ceil(fold.heldOut.length / MOST_TESTED);
  const train = fold.train.map((place) => data.train[place]);
  const heldOut = fold.heldOut.filter((_, i) => i % step === 0).map((place) => data.train[place]);
  const sizes = LEAF_SIZES.filter((size) => 10 * size <= data.train.length);
  return bestLeafSize({ ...data, train, heldOut }, sizes);
}
