// Python that reads the same file, holds out the same rows, and makes the same tree.

import { splitsOf } from "../trees/tree.js";

const LINE = 79;
const INDENT = "    ";

// JSON's strings are also Python's, so a user's text can only ever be a string here.
const text = (value) => JSON.stringify(value);
const list = (values) => `[${values.map(text).join(", ")}]`;
const flag = (value) => (value ? "True" : "False");

/** A call: on one line if it fits, or else with an argument to a line. False ones are dropped. */
function call(start, all) {
  const items = all.filter(Boolean);
  const short = `${start}(${items.join(", ")})`;
  if (short.length <= LINE) return short;
  return [`${start}(`, ...items.map((item) => `${INDENT}${item},`), ")"].join("\n");
}

/** An argument that gives a value for each of some columns, if there are any. */
function byColumn(argument, names, valueOf) {
  const entries = names.map((name) => `${text(name)}: ${valueOf(name)}`);
  return names.length > 0 && `${argument}={${entries.join(", ")}}`;
}

/** Those of some names that the table has, in its order. */
const among = ({ columns }, names = []) =>
  columns.map(({ name }) => name).filter((name) => names.includes(name));

function readingLine({ file, options, table }) {
  const { separator, decimal, dayfirst, keepRows, skipped = [], blanks = [] } = options;
  const { sheet, sheets, headerRow, nNames, isRagged } = table.layout;
  // Once it is given rows to skip, read_table no longer looks for titles.
  const unread = [...new Set([...Array(headerRow).keys(), ...skipped])].sort((a, b) => a - b);
  const marked = blanks.map(([name]) => name);
  const marksOf = (name) => blanks.filter(([own]) => own === name).map(([, mark]) => mark);
  return call("data = read_table", [
    text(file.name),
    sheets.length > 1 && `sheet_name=${text(sheet)}`,
    separator && `sep=${text(separator)}`,
    decimal && `decimal=${text(decimal)}`,
    dayfirst !== undefined && `dayfirst=${flag(dayfirst)}`,
    skipped.length > 0 && `skiprows=${list(unread)}`,
    isRagged && `usecols=range(${nNames})`,
    keepRows && "keep_rows=True",
    byColumn("na_values", among(table, marked), (name) => list(marksOf(name))),
    byColumn("dtype", among(table, options.asText), () => '"category"'),
  ]);
}

function planLines({ options, table }) {
  const [leftOut, kept] = [among(table, options.leftOut), among(table, options.kept)];
  const plan = call("plan = make_plan", [
    "data",
    `target=${text(table.target)}`,
    table.isNumber !== table.tasks[0] && `is_number=${flag(table.isNumber)}`,
    leftOut.length > 0 && `leave_out=${list(leftOut)}`,
    kept.length > 0 && `keep=${list(kept)}`,
    options.ignoreGroup && "group=False",
    options.ignoreTime && "time=False",
  ]);
  const groups = table.group ? "plan.data[plan.group].factorize()[0]" : "np.full(len(rows), -1)";
  const withCopiesApart = [
    "# Let copies of a row fall on both sides of the test.",
    "rows = np.arange(len(plan.data))",
    `units = joined(rows, ${groups})`,
    "plan.folds = plan.usable(replace(plan.task.scheme, unit=units).folds())",
  ];
  return [
    "# The plan chooses the features, the held-out rows and the score.",
    plan,
    ...(options.ignoreCopies ? withCopiesApart : []),
    "train, test = map(plan.task.of_rows, plan.folds[0])",
  ];
}

function fittingLines({ depth, alpha }, { classes }) {
  const settings = [`max_depth=${depth}`, ...(alpha ? [`ccp_alpha=${alpha}`] : [])];
  return [
    `tree = cart.Tree${classes ? "Classifier" : "Regressor"}(${settings.join(", ")})`,
    "tree.fit(train.X, train.y)",
    "print(cart.export_text(tree))",
    "print(plan.score, test.score(test.answers(tree), plan.score))",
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
  if (feature.kind !== "date") return `${cell} <= ${threshold}${orBlank}`;
  const moment = new Date(threshold).toJSON().replace("Z", "");
  return `${cell} <= pd.Timestamp(${text(moment)})${orBlank}`;
}

/** A number or a class, or else each class's share, which the AUC ranks the rows by. */
function answerOf({ prediction, counts, rows }, { classes, metric }) {
  if (metric !== "AUC") return text(classes?.[prediction] ?? prediction);
  const shares = counts.map((count, k) => `${text(classes[k])}: ${count} / ${rows.length}`);
  return `{${shares.join(", ")}}`;
}

function branchLines(node, data) {
  if (!node.question) return [`return ${answerOf(node, data.target)}`];
  return [
    `if ${condition(node.question, data)}:`,
    ...branchLines(node.left, data).map((line) => INDENT + line),
    ...branchLines(node.right, data),
  ];
}

// For each score, the lines that turn `said` into the table that `score` takes.
const ANSWERS = {
  "R²": ["answers = np.array(said)[:, None]"],
  accuracy: ["answers = np.array([[one == str(k) for k in test.classes] for one in said])"],
  AUC: ["answers = np.array([[one.get(str(k), 0) for k in test.classes] for one in said])"],
};

function functionLines(tree, data) {
  const used = new Set(splitsOf(tree).map((node) => data.features[node.question.feature]));
  const clocks = [...used].filter(({ kind }) => kind === "clock").map(({ name }) => text(name));
  return [
    "",
    "def predict(row):",
    ...branchLines(tree, data).map((line) => INDENT + line),
    "",
    "",
    "X = test.X.copy()",
    ...clocks.map((name) => `X[${name}] = plan.as_numbers(X)[${name}]  # in hours`),
    'said = [predict(row) for row in X.to_dict("records")]',
    ...ANSWERS[data.target.metric],
    "print(plan.score, test.score(answers, plan.score))",
  ];
}

function importLines({ recipe, options: { ignoreCopies } }) {
  const groups = [
    [ignoreCopies && "from dataclasses import replace"],
    [(ignoreCopies || !recipe) && "import numpy as np", !recipe && "import pandas as pd"],
    [
      recipe && "import cart",
      "from cart.course import read_table",
      ignoreCopies && "from cart_course.own_data.folds import joined",
      "from cart_course.own_data.plan import make_plan",
    ],
  ];
  const wanted = groups.map((lines) => lines.filter(Boolean)).filter((lines) => lines.length);
  return wanted.flatMap((lines) => [...lines, ""]);
}

/** A tree that CART grew is fitted again. One built by hand is written out as a function. */
export function pythonFor(state, tree) {
  const { table, recipe } = state;
  return [
    ...importLines(state),
    readingLine(state),
    "",
    ...planLines(state),
    "",
    ...(recipe ? fittingLines(recipe, table.data.target) : functionLines(tree, table.data)),
    "",
  ].join("\n");
}
