// A box to tick for each category in one node.

import { html, plural, svg } from "../../elements.js";
import { tallyOf } from "../../trees/criteria.js";
import { binsOf, isBlankBin } from "../../trees/features.js";
import { shares } from "../diagram.js";
import { answerWords } from "../words.js";

const MOST_LISTED = 200;

/** Gives {element, update(question)}. `ask(change)` tries another question. */
export function categoriesControl(data, node, ask) {
  const feature = data.features[node.question.feature];
  const bins = binsOf(feature, node.rows).filter((bin) => !isBlankBin(bin));
  const listed = bins.sort((a, b) => b.rows.length - a.rows.length).slice(0, MOST_LISTED);
  let ticked;

  function toggle(code) {
    const categories = new Set(ticked);
    if (!categories.delete(code)) categories.add(code);
    ask({ categories });
  }
  const boxes = listed.map(({ value }) =>
    html("input", { type: "checkbox", onchange: () => toggle(value) }),
  );
  const line = ({ value, rows }, i) => {
    const { counts, prediction } = tallyOf(data.target, rows);
    const size = { width: 56, height: 10 };
    const outcome = counts
      ? svg("svg", { ...size, "aria-hidden": "true" }, shares(counts, { x: 0, y: 0, ...size }))
      : html("small", {}, `mean ${answerWords(data.target, prediction)}`);
    const count = html("small", {}, plural(rows.length, "row"));
    return html("label", {}, boxes[i], html("span", {}, feature.levels[value]), count, outcome);
  };

  function update({ categories }) {
    ticked = categories;
    boxes.forEach((box, i) => (box.checked = categories.has(listed[i].value)));
  }
  const nHidden = bins.length - listed.length;
  const rest = nHidden ? ` The ${nHidden} rarest stay where they are.` : "";
  const hint = html("p", { class: "quiet" }, `Tick the categories that answer yes.${rest}`);
  const list = html("div", { class: "categories" }, listed.map(line));
  return { element: html("div", {}, list, hint), update };
}
