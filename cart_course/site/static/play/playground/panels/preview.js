// What was read: the notes, the target, and each column's type and blanks.

import { html, keepingFocus, plural, put } from "../../elements.js";
import { SEPARATORS, STYLES } from "../reading/cells.js";

const KINDS = { number: "Numbers", date: "Dates", category: "Categories", out: "Leave out" };
const TASKS = { number: "a number", category: "classes" };
const MOST_NOTES = 5;

/** `choices` are [value, words]. */
function menu(key, choices, chosen, onChoice, label) {
  const option = ([value, words]) => html("option", { selected: value === chosen }, words);
  const onchange = ({ target }) => onChoice(choices[target.selectedIndex][0]);
  return html("select", { "data-key": key, "aria-label": label, onchange }, choices.map(option));
}

const labelled = (words, control) => html("label", {}, html("span", {}, words), control);

function noteBox({ text, fixes }, reread) {
  const button = ({ label, change }) =>
    html("button", { type: "button", onclick: () => reread(change) }, label);
  const buttons = fixes.length > 0 && html("div", { class: "buttons" }, fixes.map(button));
  return html("div", { class: "doubt" }, html("p", {}, text), buttons);
}

function summaryOf({ file, origin, options, table }) {
  const size =
    table.columns && `: ${plural(table.nRows, "row")}, ${plural(table.columns.length, "column")}`;
  const skipped =
    options.skipped.length > 0 && `, with ${plural(options.skipped.length, "row")} skipped`;
  return [html("b", {}, file.name), size, skipped, ". ", origin.about];
}

function showColumns(parts, { options, table }, reread) {
  const { columns, target } = table;
  const kindMenu = (key, column, names, label) => {
    const choices = column.kinds.filter((kind) => names[kind]).map((kind) => [kind, names[kind]]);
    const setKind = (kind) => reread({ kinds: { ...options.kinds, [column.index]: kind } });
    return menu(key, choices, column.kind, setKind, label);
  };
  const row = (column) => {
    const kinds = column === target ? { ...KINDS, out: null } : KINDS;
    const examples = html("small", {}, column.examples.join(" · "));
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, column.name, examples),
      html("td", {}, kindMenu(`kind ${column.index}`, column, kinds, `Type of ${column.name}`)),
      html("td", {}, column.nBlank.toLocaleString("en")),
    );
  };
  const names = columns.map(({ index, name }) => [index, name]);
  const styles = Object.keys(STYLES).map((style) => [style, style]);
  const separators = Object.entries(SEPARATORS);
  const setter = (name) => (value) => reread({ [name]: value });
  put(
    parts.target,
    labelled("Predict", menu("target", names, target.index, setter("target"))),
    TASKS[target.kind] && labelled("as", kindMenu("task", target, TASKS)),
  );
  put(parts.columns, columns.map(row));
  put(
    parts.format,
    labelled("Separator", menu("separator", separators, table.separator, setter("separator"))),
    labelled("Numbers", menu("style", styles, table.style, setter("style"))),
  );
}

/** `reread` takes the options that are to change. */
export function showPreview(root, parts, state, reread) {
  const { notes, columns } = state.table;
  for (const button of root.querySelectorAll("[data-example]")) {
    button.setAttribute("aria-pressed", button.dataset.example === state.origin.example);
  }
  const boxes = notes.map((note) => noteBox(note, reread));
  const rest = boxes.splice(MOST_NOTES);
  const more = html("details", {}, html("summary", {}, plural(rest.length, "more note")), rest);
  put(parts.summary, summaryOf(state));
  put(parts.notes, boxes, rest.length > 0 && more);
  parts.preview.hidden = !columns;
  if (columns) keepingFocus(parts.preview, () => showColumns(parts, state, reread));
}
