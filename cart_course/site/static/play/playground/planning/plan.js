// Choose the features and the held-out rows as `make_plan` in own_data/plan.py does.
// Each choice adds a line to the table's decisions, with a fix that undoes it.

import { ranked } from "../../trees/features.js";
import { Refusal, counted, fix, note, quoted } from "../reading/refusal.js";
import { asCategories, asMeant } from "../reading/spelling.js";
import { findGroup, findTime, firstCopies, isALabel, whyItOnlyNames } from "./columns.js";
import { firstFold, joined } from "./folds.js";
import {
  classesOf,
  quantityOf,
  refuseUselessTarget,
  tasksFor,
  withSeenClassesFirst,
} from "./target.js";

/** @import { Column, Note, Options, RankedColumn, Row, Table } from "../reading/types.d.ts" */
/** @typedef {{ columns: Column[], rows: Row[] }} Values */

/**
 * Only the rows that have a target.
 * @param {Values} values
 * @param {Column} target
 * @param {Options} options
 * @returns {Values}
 */
function withATarget({ columns, rows }, target, options) {
  const places = [...rows.keys()].filter((row) => !Number.isNaN(target.x[row]));
  if (places.length === rows.length) return { columns, rows };
  /** @type {(column: Column) => Column} */
  const shorter = (column) => {
    const { name, kind, x, cells } = column;
    if (!cells) return { name, kind, x: Float64Array.from(places.map((row) => x[row])) };
    const own = places.map((row) => cells[row]);
    const staysText = column === target || options.asText?.includes(name);
    // The words that made it text may have gone with the other rows.
    return staysText ? asCategories(name, own) : asMeant(name, own, options);
  };
  return { columns: columns.map(shorter), rows: places.map((row) => rows[row]) };
}

/**
 * @param {Column} column
 * @returns {RankedColumn}
 */
function withRanks(column) {
  const { rank, values } = ranked(column);
  const { name, kind, cells = [] } = column;
  // Python compares times of day by their text.
  const alike = kind === "clock" ? ranked(asCategories(name, cells)) : { rank, values };
  return { ...column, rank, values, codes: alike.rank, nCodes: alike.values.length };
}

/**
 * @param {RankedColumn[]} others all but the target
 * @param {Options} options
 * @param {Note[]} decisions
 */
function chooseTime(others, { ignoreTime }, decisions) {
  const time = findTime(others);
  if (!time) return undefined;
  const name = quoted(time.name);
  const [text, label] = ignoreTime
    ? [`Rows are held out whatever their ${name}.`, "Hold out the latest rows"]
    : [`${name} gives each row's time, so later rows are held out.`, "Time does not matter"];
  decisions.push(note(text, fix(label, { ignoreTime: !ignoreTime })));
  return ignoreTime ? undefined : time;
}

/**
 * @param {RankedColumn | undefined} group the one that was found
 * @param {Options} options
 * @param {Note[]} decisions
 */
function chooseGroup(group, { ignoreGroup }, decisions) {
  if (!group) return undefined;
  const rows = `Rows with the same ${quoted(group.name)}`;
  const [text, label] = ignoreGroup
    ? [`${rows} may be on both sides of the test.`, "Hold out whole groups"]
    : [`${rows} belong together, so whole groups are held out.`, "They are not groups"];
  decisions.push(note(text, fix(label, { ignoreGroup: !ignoreGroup })));
  return ignoreGroup ? undefined : group;
}

/**
 * @param {RankedColumn[]} features
 * @param {Options} options
 * @param {Note[]} decisions
 */
function chooseCopies(features, { ignoreCopies }, decisions) {
  const firstCopy = firstCopies(features);
  const nCopies = firstCopy.filter((first, row) => first !== row).length;
  if (!nCopies) return firstCopy;
  const rows = `${counted(nCopies, "row")} ${nCopies > 1 ? "are copies of others" : "is a copy"}`;
  const [text, label] = ignoreCopies
    ? [`${rows}, and copies may be on both sides of the test.`, "Keep copies together"]
    : [`${rows}, so copies are held out together.`, "They are not copies"];
  decisions.push(note(text, fix(label, { ignoreCopies: !ignoreCopies })));
  return ignoreCopies ? firstCopy.map((_, row) => row) : firstCopy;
}

/**
 * Whether a column is a feature. One that only names the rows is not, unless it is kept.
 * @param {RankedColumn} column
 * @param {{ group?: RankedColumn, time?: RankedColumn }} roles
 * @param {Options} options
 * @param {Note[]} decisions
 */
function isUsed(column, { group, time }, { kept = [] }, decisions) {
  const { name } = column;
  let why = column === time ? "" : whyItOnlyNames(column);
  if (column === group && isALabel(column)) why = "the names of the groups";
  if (!why) return true;
  if (kept.includes(name)) {
    const undo = fix("Leave it out", { kept: kept.filter((other) => other !== name) });
    decisions.push(note(`${quoted(name)} is used, although it holds ${why}.`, undo));
    return true;
  }
  const undo = fix("Use it", { kept: [...kept, name] });
  decisions.push(note(`Left out ${quoted(name)}, which holds ${why}.`, undo));
  return false;
}

/**
 * @param {RankedColumn} column
 * @param {Options} options
 */
function refuseInfinity({ name, values }, { leftOut = [] }) {
  if (values[0] !== -Infinity && values.at(-1) !== Infinity) return;
  throw new Refusal(
    `${quoted(name)} holds infinity. Replace that with a number, or with a blank.`,
    fix("Leave the column out", { leftOut: [...leftOut, name] }),
  );
}

/**
 * Give the table its `data`.
 * @param {Table} table
 * @param {Values} values
 * @param {Column} chosen the target
 * @param {Options} options
 */
export function makePlan(table, values, chosen, options) {
  const { decisions } = table;
  const { columns: unranked, rows } = withATarget(values, chosen, options);
  const nBlank = values.rows.length - rows.length;
  if (nBlank) {
    const whose = `whose ${quoted(chosen.name)} is blank or NA`;
    decisions.push(note(`Left out ${counted(nBlank, "row")} ${whose}.`));
  }
  const columns = unranked.map(withRanks);
  const y = columns[values.columns.indexOf(chosen)];
  table.tasks = tasksFor(y);
  table.isNumber = table.tasks.find((task) => task === options.isNumber) ?? table.tasks[0];
  refuseUselessTarget(y);
  const target = table.isNumber ? quantityOf(y, options) : classesOf(y, decisions);

  const others = columns.filter((column) => column !== y);
  const time = chooseTime(others, options, decisions);
  const group = chooseGroup(findGroup(columns, y, time), options, decisions);
  const offered = others.filter(({ name }) => !options.leftOut?.includes(name));
  const features = offered.filter((column) => isUsed(column, { group, time }, options, decisions));
  table.unused = offered.filter((column) => !features.includes(column)).map(({ name }) => name);
  if (!features.length) throw new Refusal("No column is left to predict from.");
  for (const feature of features) refuseInfinity(feature, options);

  const scheme = {
    unit: joined(chooseCopies(features, options, decisions), group?.codes),
    label: table.isNumber ? new Int32Array(rows.length) : y.codes,
    time: time?.codes,
    hasGroups: Boolean(group),
  };
  // AUC and R² mean nothing on rows that all have one target.
  const fold = firstFold(
    scheme,
    (tested) => target.metric === "accuracy" || tested.some((row) => y.x[row] !== y.x[tested[0]]),
  );
  if (!fold) throw new Refusal("Too few rows are left to test on, with the choices below.");
  table.group = group?.name;
  table.data = {
    ...fold,
    scheme,
    features: features.map(({ name, kind, x, levels, rank, values }) => {
      return { name, kind, x, levels, rank, values };
    }),
    target: withSeenClassesFirst(target, fold.train),
    rowNumbers: rows.map((row) => row.number),
  };
}
