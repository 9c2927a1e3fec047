// Python that reads the same file, holds out the same rows, and makes the same tree.

import { splitsOf } from "../trees/tree.js";
import { STYLES } from "./reading/cells.js";
import { HELD_OUT, STEP } from "./reading/split.js";

const LINE = 79;
const INDENT = "    ";

// JSON's strings are also Python's, so a user's text can only ever be a string here.
const text = (value) => JSON.stringify(value);

/** Items between brackets: on one line if they fit after `start`, or else one to a line. */
function bracketed(start, items, end, margin = "") {
  const short = start + items.join(", ") + end;
  if (margin.length + short.length <= LINE) return short;
  return [start, ...items.map((item) => `${margin}${INDENT}${item},`), margin + end].join("\n");
}

const list = (values) => `[${values.map(text).join(", ")}]`;

function blanksOption(columns) {
  const straysOf = (column) => (column.kind === "number" ? column.strays : []);
  const blanks = [...new Set(["", ...columns.flatMap((column) => column.blanks)])];
  if (!columns.some((column) => straysOf(column).length)) return `na_values=${list(blanks)}`;
  const entries = columns.map((c) => `${text(c.name)}: ${list([...blanks, ...straysOf(c)])}`);
  return bracketed("na_values={", entries, "}", INDENT);
}

/** What is left to do to a column after it is read, if anything. */
function tidyingLine({ name, kind, kinds, isPadded }) {
  const column = `data[${text(name)}]`;
  if (kind === "number") return null;
  let value = isPadded ? `${column}.str.strip()` : column;
  if (kind === "date") value = `pd.to_datetime(${value}, format="ISO8601", utc=True)`;
  else if (kind !== kinds[0]) value += '.astype("category")'; // though it looks like another type
  return value !== column && `${column} = ${value}`;
}

function readingLines({ file, options, table }, columns) {
  const { decimal, thousands } = STYLES[table.style];
  const skipped = new Set([...Array(table.header.number).keys(), ...options.skipped]);
  const isRenamed = table.names.some((name, i) => name !== table.header.cells[i]);
  const categories = columns.filter((column) => column.kind === "category");
  const types = categories.map(({ name }) => `${text(name)}: str`);
  const settings = [
    text(file.name),
    table.separator !== "," && `sep=${text(table.separator)}`,
    decimal !== "." && `decimal=${text(decimal)}`,
    thousands && `thousands=${text(thousands)}`,
    skipped.size && `skiprows=${list([...skipped])}`,
    isRenamed && "header=0",
    isRenamed && bracketed("names=[", table.names.map(text), "]", INDENT),
    "usecols=[*features, target]",
    "index_col=False",
    types.length && bracketed("dtype={", types, "}", INDENT),
    blanksOption(columns),
    "keep_default_na=False",
  ];
  return [
    `${bracketed("data = pd.read_csv(", settings.filter(Boolean), ")")}.dropna(subset=target)`,
    ...columns.map(tidyingLine).filter(Boolean),
  ];
}

function fittingLines({ depth, alpha }, { classes }) {
  const settings = [`max_depth=${depth}`, ...(alpha ? [`ccp_alpha=${alpha}`] : [])];
  return [
    `tree = cart.Tree${classes ? "Classifier" : "Regressor"}(${settings.join(", ")})`,
    "tree.fit(train[features], train[target])",
    "print(cart.export_text(tree))",
    "print(tree.score(test[features], test[target]))",
  ];
}

function condition({ feature: i, threshold, categories, missingLeft }, data) {
  const feature = data.features[i];
  const cell = `row[${text(feature.name)}]`;
  const isBlank = `pd.isna(${cell})`;
  if (threshold === -Infinity) return isBlank;
  const orBlank = missingLeft && feature.x.some(Number.isNaN) ? ` or ${isBlank}` : "";
  if (categories) {
    return `${cell} in ${list([...categories].map((code) => feature.levels[code]))}${orBlank}`;
  }
  const isDate = feature.kind === "date";
  const limit = isDate ? `pd.Timestamp(${text(new Date(threshold))})` : threshold;
  return `${cell} <= ${limit}${orBlank}`;
}

function branchLines(node, data) {
  const { classes } = data.target;
  if (!node.question) return [`return ${text(classes?.[node.prediction] ?? node.prediction)}`];
  return [
    `if ${condition(node.question, data)}:`,
    ...branchLines(node.left, data).map((line) => INDENT + line),
    ...branchLines(node.right, data),
  ];
}

function functionLines(tree, data, metric) {
  return [
    "",
    "def predict(row):",
    ...branchLines(tree, data).map((line) => INDENT + line),
    "",
    "",
    `print(${metric}(test[target], test.apply(predict, axis=1)))`,
  ];
}

/** A tree that CART grew is fitted again. One built by hand is written out as a function. */
export function pythonFor(state, tree) {
  const { table, recipe } = state;
  const { data } = table;
  const used = new Set(splitsOf(tree).map((node) => node.question.feature));
  const features = data.features.filter((_, i) => recipe || used.has(i));
  const columnOf = ({ index }) => table.columns.find((column) => column.index === index);
  const metric = data.target.classes ? "accuracy_score" : "r2_score";
  return [
    "import numpy as np",
    "import pandas as pd",
    recipe ? "\nimport cart" : `from sklearn.metrics import ${metric}`,
    "",
    bracketed(
      "features = [",
      features.map(({ name }) => text(name)),
      "]",
    ),
    `target = ${text(data.target.name)}`,
    ...readingLines(state, [...features.map(columnOf), table.target]),
    "",
    "# Hold out a quarter of the rows, spread evenly through the file.",
    `held_out = np.arange(len(data)) * ${STEP} % 1 < ${HELD_OUT}`,
    "train, test = data[~held_out], data[held_out]",
    "",
    ...(recipe ? fittingLines(recipe, data.target) : functionLines(tree, data, metric)),
    "",
  ].join("\n");
}
