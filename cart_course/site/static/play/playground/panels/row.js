// Send one row down the tree. It starts as a held-out row, and its values can be changed.

import { html, put } from "../../elements.js";
import { leafOf, nodeAt, splitsOf } from "../../trees/tree.js";
import { HOUR, answerWords, questionWords, valueWords } from "../words.js";

const MOST_OPTIONS = 1000;
const INPUT_TYPES = { number: "number", date: "date", clock: "time" };

function field(feature, value, set) {
  if (feature.levels) {
    const codes = new Set([NaN, ...[...feature.levels.keys()].slice(0, MOST_OPTIONS), value]);
    const option = (code) =>
      html("option", { value: code, selected: Object.is(code, value) }, valueWords(feature, code));
    return html(
      "select",
      { onchange: ({ target }) => set(Number(target.value)) },
      [...codes].map(option),
    );
  }
  const type = INPUT_TYPES[feature.kind];
  const unit = feature.kind === "clock" ? HOUR : 1; // a field of times counts milliseconds
  const oninput = ({ target }) => set(target.valueAsNumber / unit);
  const input = html("input", { type, step: "any", placeholder: "blank", oninput });
  input.valueAsNumber = value * unit;
  return input;
}

export class RowSender {
  /** `onRoute` is given the path to the row's leaf, whenever the user sends or changes it. */
  constructor(parts, onRoute) {
    Object.assign(this, { parts, onRoute });
    parts.another.onclick = () => {
      this.take(this.place + 1);
      onRoute(this.leaf().path);
    };
  }

  take(place) {
    const { heldOut, features } = this.data;
    this.place = place % heldOut.length;
    this.values = features.map(({ x }) => x[heldOut[this.place]]);
    this.isChanged = false;
    this.asked = null;
  }

  leaf() {
    return leafOf(
      this.tree,
      this.values.map((value) => [value]),
      0,
    );
  }

  show(tree, data) {
    const isNewTable = data !== this.data;
    Object.assign(this, { tree, data });
    if (isNewTable) this.take(0);
    this.showFields();
    this.showSteps();
  }

  /** They are made again only when they must be, since the user may be typing in one. */
  showFields() {
    const used = new Set(splitsOf(this.tree).map((node) => node.question.feature));
    const asked = [...used].sort((a, b) => a - b);
    if (asked.join() === this.asked) return;
    this.asked = asked.join();
    const labelled = (i) => {
      const feature = this.data.features[i];
      const set = (value) => {
        this.values[i] = value;
        this.isChanged = true;
        this.onRoute(this.leaf().path);
      };
      return html("label", {}, html("span", {}, feature.name), field(feature, this.values[i], set));
    };
    put(this.parts.fields, asked.map(labelled));
  }

  showSteps() {
    const { tree, data } = this;
    const { path, prediction } = this.leaf();
    const step = (side, depth) => {
      const words = questionWords(data, nodeAt(tree, path.slice(0, depth)));
      return html("li", {}, `${words} `, html("b", {}, side === "L" ? "Yes" : "No"));
    };
    const row = data.heldOut[this.place];
    const truth = data.target.classes?.[data.target.y[row]] ?? data.target.y[row];
    const origin =
      !this.isChanged && ` Row ${data.rowNumbers[row] + 1} of the file is really ${truth}.`;
    put(this.parts.steps, [...path].map(step));
    put(
      this.parts.outcome,
      "The tree says ",
      html("b", {}, answerWords(data.target, prediction)),
      ".",
      origin,
    );
  }
}
