// What was read: the notes, the choices that were made, and each column's type and blanks.

import { html, keepingFocus, plural, put } from "../../elements.js";

const KINDS = { number: "Numbers", date: "Dates", clock: "Times", category: "Categories" };
const SEPARATORS = { ",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars" };
const DECIMALS = [
  [undefined, "as the file shows"],
  [".", "a point"],
  [",", "a comma"],
];
const MOST_NOTES = 5;
const MOST_DECISIONS = 8;

/** `choices` are [value, words]. */
function menu(key, choices, chosen, onChoice, label) {
  const option = ([value, words]) => html("option", { selected: value === chosen }, words);
  const onchange = ({ target }) => onChoice(choices[target.selectedIndex][0]);
  return html("select", { "data-key": key, "aria-label": label, onchange }, choices.map(option));
}

const labelled = (words, control) => html("label", {}, html("span", {}, words), control);

/** A list of names, with one of them in it or out of it. */
const withName = (names = [], name, isIn) =>
  names.filter((other) => other !== name).concat(isIn ? [name] : []);

function fixButton({ label, change }, reread, key) {
  return html("button", { type: "button", "data-key": key, onclick: () => reread(change) }, label);
}

/** The first few elements, and the rest folded. */
function folded(elements, most, thing) {
  const rest = elements.slice(most);
  const more = html("details", {}, html("summary", {}, plural(rest.length, thing)), rest);
  return [elements.slice(0, most), rest.length > 0 && more];
}

export function showNotes(element, notes, reread) {
  const box = ({ text, fixes }) => {
    const buttons = fixes.map((fix) => fixButton(fix, reread));
    const row = buttons.length > 0 && html("div", { class: "buttons" }, buttons);
    return html("div", { class: "doubt" }, html("p", {}, text), row);
  };
  put(element, folded(notes.map(box), MOST_NOTES, "more note"));
}

function showDecisions(element, decisions, reread) {
  const line = ({ text, fixes: [undo] }, i) =>
    html("p", {}, text, " ", undo && fixButton(undo, reread, `decision ${i}`));
  const lines = folded(decisions.map(line), MOST_DECISIONS, "more choice");
  keepingFocus(element, () => put(element, lines));
}

function summaryOf({ file, origin, table }) {
  const size =
    table.columns && `: ${plural(table.nRows, "row")}, ${plural(table.columns.length, "column")}`;
  return [html("b", {}, file.name), size, ". ", origin.about];
}

function kindMenu({ name, kind }, { options, table }, reread) {
  const isUnused = table.unused?.includes(name);
  const isTarget = name === table.target;
  const choices = [
    options.asText?.includes(name) ? ["own", "As it is spelled"] : [kind, KINDS[kind]],
    (kind !== "category" || options.asText?.includes(name)) && ["text", KINDS.category],
    !isTarget && ["out", "Leave out"],
  ].filter(Boolean);
  const isOut = !isTarget && (isUnused || options.leftOut?.includes(name));
  const inUse = options.asText?.includes(name) ? "text" : kind;
  function choose(choice) {
    const leftOut = withName(options.leftOut, name, choice === "out");
    if (choice === "out") return reread({ leftOut });
    const asText = withName(options.asText, name, choice === "text");
    reread({ leftOut, asText, ...(isUnused && { kept: withName(options.kept, name, true) }) });
  }
  return menu(`kind ${name}`, choices, isOut ? "out" : inUse, choose, `Type of ${name}`);
}

function showColumns(parts, state, reread) {
  const { columns, target, tasks = [], isNumber } = state.table;
  const row = (column) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, column.name, html("small", {}, column.examples.join(" · "))),
      html("td", {}, kindMenu(column, state, reread)),
      html("td", {}, column.nBlank.toLocaleString("en")),
    );
  const names = columns.map(({ name }) => [name, name]);
  const ways = tasks.map((task) => [task, task ? "a number" : "classes"]);
  const setTarget = (name) => reread({ target: name, isNumber: undefined });
  const setTask = (task) => reread({ isNumber: task });
  put(
    parts.target,
    labelled("Predict", menu("target", names, target, setTarget)),
    ways.length > 0 && labelled("as", menu("task", ways, isNumber, setTask)),
  );
  put(parts.columns, columns.map(row));
}

function showLayout(parts, { options, table }, reread) {
  const { separator, sheet, sheets, lastRow } = table.layout;
  const setter = (name) => (value) => reread({ [name]: value });
  const setSheet = (name) => reread({ sheet: name, skipped: undefined });
  const sheetNames = sheets.map((name) => [name, name]);
  const separators = Object.entries(SEPARATORS);
  const sheetMenu = labelled("Sheet", menu("sheet", sheetNames, sheet, setSheet));
  put(parts.sheet, sheets.length > 1 && sheetMenu);
  put(
    parts.format,
    separator !== "" &&
      labelled("Separator", menu("separator", separators, separator, setter("separator"))),
    labelled("Decimal mark", menu("decimal", DECIMALS, options.decimal, setter("decimal"))),
  );
  parts.rowNumber.max = lastRow + 1;
  parts.skipping.onsubmit = (event) => {
    event.preventDefault();
    const skipped = withName(options.skipped, parts.rowNumber.valueAsNumber - 1, true);
    parts.rowNumber.value = "";
    reread({ skipped });
  };
}

/** `reread` takes the options that are to change. */
export function showPreview(root, parts, state, reread) {
  const { decisions, layout, columns } = state.table;
  for (const button of root.querySelectorAll("[data-example]")) {
    button.setAttribute("aria-pressed", button.dataset.example === state.origin.example);
  }
  put(parts.summary, summaryOf(state));
  showDecisions(parts.decisions, decisions, reread);
  parts.preview.hidden = !layout;
  parts.columns.parentElement.hidden = !columns;
  keepingFocus(parts.preview, () => {
    if (layout) showLayout(parts, state, reread);
    if (columns) showColumns(parts, state, reread);
    else put(parts.target);
  });
}
