// A histogram of one feature in one node, with a threshold to drag over it.

import { html, put, svg } from "../../elements.js";
import { tallyOf } from "../../trees/criteria.js";
import { binsOf, isBlankBin } from "../../trees/features.js";
import { gainsAlong, midpoint } from "../../trees/search.js";
import { painter } from "../diagram.js";
import { roundedWithin, valueWords } from "../words.js";

const [WIDTH, HEIGHT, TOP, FOOT, EDGE] = [340, 170, 16, 20, 10];
const N_BARS = 32;
const TAIL = 0.01; // this share of the rows at each end may be pooled into the last bar

/** The range to draw. A few far values would otherwise squeeze all the rest into one bar. */
function rangeOf(bins, threshold) {
  const values = bins.flatMap(({ value, rows }) => rows.map(() => value));
  const nFar = Math.floor(TAIL * values.length);
  const [low, high] = [values[nFar], values.at(-1 - nFar)];
  return low < threshold && threshold < high ? [low, high] : [values[0], values.at(-1)];
}

function bars(bins, target, across) {
  const width = (WIDTH - 2 * EDGE) / N_BARS;
  const piles = Array.from({ length: N_BARS }, () => []);
  for (const { value, rows } of bins) {
    const pile = piles[Math.min(N_BARS - 1, Math.floor((across(value) - EDGE) / width))];
    for (const row of rows) pile.push(row);
  }
  const unit = (HEIGHT - TOP - FOOT) / Math.max(...piles.map((rows) => rows.length));
  const filled = piles
    .map((rows, i) => rows.length && { i, ...tallyOf(target, rows) })
    .filter(Boolean);
  const paint = painter(
    target,
    filled.map((pile) => pile.prediction),
  );
  return filled.map(({ i, n, counts, prediction }) => {
    const parts = counts?.map((count, label) => [count, label]) ?? [[n, prediction]];
    let y = HEIGHT - FOOT;
    return parts.map(([count, outcome]) => {
      y -= unit * count;
      const box = { x: EDGE + i * width, y, width: width - 1, height: unit * count };
      return count > 0 && svg("rect", { ...box, fill: paint(outcome), opacity: 0.8 });
    });
  });
}

/** The gain of every threshold, scaled to the height of the chart. */
function gainCurve(gains, cuts, across) {
  const highest = gains.reduce((a, b) => Math.max(a, b), 0) || 1;
  // With many thresholds, the best in each pixel is enough.
  const byPixel = new Map();
  gains.forEach((gain, i) => {
    const x = Math.round(across(cuts[i]));
    byPixel.set(x, Math.max(gain, byPixel.get(x) ?? 0));
  });
  const down = (gain) => HEIGHT - FOOT - ((HEIGHT - TOP - FOOT) * gain) / highest;
  const points = [...byPixel].map(([x, gain]) => `${x},${down(gain)}`).join(" ");
  return svg("polyline", { class: "gain", points });
}

/** Gives {element, update(question)}. `ask(change, isContinued)` tries another question. */
export function thresholdControl(data, node, ask) {
  const feature = data.features[node.question.feature];
  const all = binsOf(feature, node.rows);
  const bins = all.filter((bin) => !isBlankBin(bin));
  const blanks = all.filter(isBlankBin);
  const cuts = bins.slice(1).map((bin, i) => midpoint(bins[i].value, bin.value));
  const tally = tallyOf(data.target, node.rows);
  const gainsWith = {
    true: gainsAlong(feature, [...blanks, ...bins], tally).slice(blanks.length),
    false: gainsAlong(feature, [...bins, ...blanks], tally).slice(0, cuts.length),
  };
  if (blanks.length) cuts.unshift(-Infinity); // which asks only whether it is blank

  const [low, high] = rangeOf(bins, node.question.threshold);
  const fractionOf = (value) => Math.min(1, Math.max(0, (value - low) / (high - low || 1)));
  const across = (value) => EDGE + (WIDTH - 2 * EDGE) * fractionOf(value);
  const label = (value, x, anchor) => {
    const shown = feature.kind === "number" ? roundedWithin(value, high - low, 6) : value;
    const words = valueWords(feature, shown);
    return svg("text", { x, y: HEIGHT - 4, style: `text-anchor: ${anchor}` }, words);
  };
  const curve = svg("g");
  const marker = svg(
    "g",
    { class: "marker" },
    svg("line", { y1: TOP, y2: HEIGHT - FOOT }),
    svg("circle", { cy: 9, r: 8 }),
  );
  const chart = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" },
    bars(bins, data.target, across),
    [curve, marker, label(low, EDGE, "start"), label(high, WIDTH - EDGE, "end")],
  );
  const slider = html(
    "div",
    {
      class: "threshold",
      role: "slider",
      tabindex: 0,
      "aria-label": `Threshold of ${feature.name}`,
    },
    chart,
  );

  let place; // of the present threshold, among the cuts
  let isMoving = false;
  function moveTo(wanted) {
    const next = Math.min(cuts.length - 1, Math.max(0, wanted));
    if (next === place) return;
    const onlyBlanks = cuts[next] === -Infinity && { missingLeft: true };
    ask({ threshold: cuts[next], ...onlyBlanks }, isMoving);
    isMoving = true;
  }
  function follow({ clientX }) {
    const { left, width } = chart.getBoundingClientRect();
    const x = ((clientX - left) * WIDTH) / width;
    const value = low + ((high - low) * (x - EDGE)) / (WIDTH - 2 * EDGE);
    const binBelow = bins.findLastIndex((bin) => bin.value <= value);
    moveTo(binBelow + blanks.length);
  }
  slider.onpointerdown = (event) => {
    isMoving = false;
    slider.setPointerCapture(event.pointerId);
  };
  slider.onpointermove = (event) => {
    // A finger that is setting out to scroll the page must not move the threshold.
    const isSideways = Math.abs(event.movementX) >= Math.abs(event.movementY);
    if (slider.hasPointerCapture(event.pointerId) && (isMoving || isSideways)) follow(event);
  };
  slider.onclick = follow;
  slider.onfocus = () => (isMoving = false);
  slider.onkeydown = (event) => {
    const stride = Math.ceil(cuts.length / 10);
    const steps = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };
    const leaps = { PageDown: -stride, PageUp: stride, Home: -Infinity, End: Infinity };
    const step = steps[event.key] ?? leaps[event.key];
    if (!step) return;
    event.preventDefault();
    moveTo(place + step);
  };

  function update({ threshold, missingLeft }, words) {
    place = bins.findLastIndex((bin) => bin.value <= threshold) + blanks.length;
    marker.setAttribute("transform", `translate(${across(threshold)})`);
    put(curve, gainCurve(gainsWith[missingLeft], cuts.slice(blanks.length), across));
    const values = { min: 0, max: cuts.length - 1, now: place, text: words };
    for (const [name, value] of Object.entries(values))
      slider.setAttribute(`aria-value${name}`, value);
  }
  const hint = "Drag the threshold. The bars count rows, and the curve is the gain.";
  return { element: html("div", {}, slider, html("p", { class: "quiet" }, hint)), update };
}
