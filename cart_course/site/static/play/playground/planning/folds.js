// Folds that keep related rows together, and that test on later rows. See own_data/folds.py.

import { MISSING } from "../../trees/features.js";
import { RULES } from "../reading/rules.js";

/**
 * How some rows are related. Each array has an entry for each row.
 * @typedef {object} Scheme
 * @property {Int32Array} unit its first row. A unit is never on both sides of a fold
 * @property {Int32Array} label the classes, which are spread evenly over the folds
 * @property {Int32Array} [time] ranks
 * @property {boolean} hasGroups
 */
/** @typedef {(row: number) => boolean} Mask */

const { FEWEST_TO_TRAIN, N_FOLDS, STARTS } = RULES.folds;
const FOLDS = [...Array(N_FOLDS).keys()];

/**
 * A number that looks random.
 * @param {number} row
 */
function scrambled(row) {
  let bits = row + 1;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/**
 * Units of rows that share a group, or are copies. Each is known by its first row.
 * @param {Int32Array} firstCopy
 * @param {Int32Array} [group]
 */
export function joined(firstCopy, group) {
  const earlier = firstCopy.slice(); // a row of the same unit, or else the row itself
  /** @param {number} row */
  function firstOf(row) {
    while (earlier[row] !== row) {
      earlier[row] = earlier[earlier[row]]; // which shortens the way for the next search
      row = earlier[row];
    }
    return row;
  }
  const firstOfGroup = new Map();
  group?.forEach((code, row) => {
    if (code === MISSING) return;
    if (!firstOfGroup.has(code)) firstOfGroup.set(code, row);
    const both = [firstOf(row), firstOf(firstOfGroup.get(code))];
    earlier[Math.max(...both)] = Math.min(...both);
  });
  return earlier.map((_, row) => firstOf(row));
}

/**
 * Each row's fold. A unit goes to the fold that has the least of its class.
 * @param {Scheme} scheme
 */
function dealt({ unit, label }) {
  const size = new Int32Array(unit.length);
  for (const first of unit) size[first]++;
  const luck = new Uint32Array(unit.length).map((_, row) => scrambled(row));
  const inTurn = [...unit.keys()].filter((row) => size[row] > 0);
  inTurn.sort((a, b) => size[b] - size[a] || luck[a] - luck[b]);

  /** @type {number[][]} */
  const ofClass = [];
  const inAll = FOLDS.map(() => 0);
  const fold = new Int32Array(unit.length);
  for (const first of inTurn) {
    const own = (ofClass[label[first]] ??= FOLDS.map(() => 0));
    const emptiest = FOLDS.reduce((a, b) => ((own[b] - own[a] || inAll[b] - inAll[a]) < 0 ? b : a));
    fold[first] = emptiest;
    own[emptiest] += size[first];
    inAll[emptiest] += size[first];
  }
  return unit.map((first) => fold[first]);
}

/**
 * The first time of each block that is tested, the latest first.
 * @param {Int32Array} time
 */
function startsOf(time) {
  const inOrder = time.toSorted();
  /** @type {number[]} */
  const starts = STARTS.map((/** @type {number} */ at) => inOrder[Math.floor(at * time.length)]);
  const earliest = MISSING + 1;
  return [...new Set(starts)].filter((start) => start > earliest);
}

/**
 * For each fold, which rows may be trained on, and which are tested.
 * @param {Scheme} scheme
 * @returns {[Mask, Mask][]}
 */
function masksOf(scheme) {
  const { time, hasGroups } = scheme;
  if (!time) {
    const fold = dealt(scheme);
    return FOLDS.map((k) => [(row) => fold[row] !== k, (row) => fold[row] === k]);
  }
  const starts = startsOf(time);
  if (hasGroups && starts.length) {
    // New groups, at later times.
    const fold = dealt(scheme);
    const late = starts[1] ?? starts[0];
    return FOLDS.map((k) => [
      (row) => time[row] < late,
      (row) => time[row] >= late && fold[row] === k,
    ]);
  }
  return starts.map((start, i) => [
    (row) => time[row] < start,
    (row) => start <= time[row] && time[row] < (starts[i - 1] ?? Infinity),
  ]);
}

/**
 * The first fold that is large enough, and whose held-out rows can be scored.
 * @param {Scheme} scheme
 * @param {(heldOut: number[]) => boolean} canBeScored
 */
export function firstFold(scheme, canBeScored) {
  const rows = [...scheme.unit.keys()];
  for (const [mayTrain, isTested] of masksOf(scheme)) {
    const heldOut = rows.filter(isTested);
    const related = new Set(heldOut.map((row) => scheme.unit[row]));
    const train = rows.filter((row) => mayTrain(row) && !related.has(scheme.unit[row]));
    const isLargeEnough = train.length >= FEWEST_TO_TRAIN && heldOut.length >= 2;
    if (isLargeEnough && canBeScored(heldOut)) return { train, heldOut };
  }
  return null;
}
