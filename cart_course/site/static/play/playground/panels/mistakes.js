// The held-out rows against the tree's predictions: a confusion matrix, or the residuals.

import { html, put, svg } from "../../elements.js";
import { toldApart } from "../lettering.js";
import { rounded, roundedWithin } from "../words.js";

const [WIDTH, HEIGHT, LEFT, TOP, RIGHT, FOOT] = [340, 220, 58, 8, 14, 36];
const MOST_POINTS = 1000;

function confusionMatrix({ target: { y, classes }, heldOut }, predictions) {
  const counts = classes.map(() => classes.map(() => 0));
  heldOut.forEach((row, i) => counts[y[row]][predictions[i]]++);
  const row = (name, truth) => {
    const total = counts[truth].reduce((sum, count) => sum + count, 0);
    const cell = (count, said) => {
      const look = {
        class: said === truth ? "hit" : "miss",
        style: `--share: ${count && 0.2 + count / total}`,
      };
      return html("td", look, String(count));
    };
    return html("tr", {}, html("th", { scope: "row" }, name), counts[truth].map(cell));
  };
  const names = classes.map((name) => html("th", { scope: "col" }, name));
  return html(
    "table",
    {},
    html("caption", {}, "Each row is a true class, and each column is what the tree said."),
    html("thead", {}, html("tr", {}, html("td"), names)),
    html("tbody", {}, classes.map(row)),
  );
}

function residualPlot({ target: { y, name, span }, heldOut }, predictions) {
  const every = Math.ceil(heldOut.length / MOST_POINTS);
  const points = heldOut
    .map((row, i) => [predictions[i], y[row] - predictions[i]])
    .filter((_, i) => i % every === 0);
  const [low, high] = [Math.min, Math.max].map((end) => end(...points.map(([said]) => said)));
  const reach = Math.max(...points.map(([, residual]) => Math.abs(residual))) || 1;
  const fraction = (said) => (high > low ? (said - low) / (high - low) : 0.5);
  const across = (said) => LEFT + 14 + (WIDTH - LEFT - RIGHT - 28) * fraction(said);
  const down = (residual) => TOP + ((HEIGHT - TOP - FOOT) * (1 - residual / reach)) / 2;
  const tick = (value, place) => svg("text", place, String(value));
  const saidTick = (said, i) => {
    const anchor = high > low ? ["start", "end"][i] : "middle"; // so a long number stays inside
    const place = { x: across(said), y: HEIGHT - FOOT + 16, style: `text-anchor: ${anchor}` };
    return tick(roundedWithin(said, high - low || span, 3), place);
  };
  // A name of any length would run out of the picture.
  const [label] = toldApart([`predicted ${name}`], WIDTH - LEFT - 2 * RIGHT, 1).values();
  const words = `Residuals of ${points.length} held-out rows. The largest is ${rounded(reach, 3)}.`;
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": words },
    svg("line", { class: "zero", x1: LEFT, x2: WIDTH - RIGHT, y1: down(0), y2: down(0) }),
    points.map(([said, residual]) =>
      svg("circle", { cx: across(said), cy: down(residual), r: 2.5 }),
    ),
    [-reach, 0, reach].map((r) =>
      tick(rounded(r, 3), { x: LEFT - 2, y: down(r) + 4, style: "text-anchor: end" }),
    ),
    [...new Set([low, high])].map(saidTick),
    svg("text", { x: (WIDTH + LEFT) / 2, y: HEIGHT - 4 }, label),
    svg("text", { transform: `translate(11 ${down(0)}) rotate(-90)` }, "true minus predicted"),
  );
}

export function showMistakes(element, data, predictions) {
  put(element, (data.target.classes ? confusionMatrix : residualPlot)(data, predictions));
}
