// The map of guests: its regions, its cuts, and the computer's sweeping line.

import { colourOf, put, svg } from "../elements.js";
import { tallyOf } from "../trees/criteria.js";
import { binsOf } from "../trees/features.js";
import { gainsAlong, midpoint } from "../trees/search.js";
import { leavesOf, predict, splitsOf } from "../trees/tree.js";
import { cutOf, regionOf } from "./cuts.js";
import { BOUNDS, FEATURES, SPECIES } from "./party.js";

/** @import { Data, DividedData, Node } from "../trees/types.d.ts" */
/** @import { Box, Cut, Region } from "./types.d.ts" */

export const [WIDTH, HEIGHT] = [360, 280];
const [LEFT, TOP, SCALE] = [27, 4, 8.2];
const CURVE_HEIGHT = 60;

/** @param {number} height */
const across = (height) => LEFT + SCALE * (height - BOUNDS[0][0]);
/** @param {number} weight */
const down = (weight) => TOP + SCALE * (BOUNDS[1][1] - weight);

/**
 * The height and weight at a point of the drawing.
 * @param {number} x
 * @param {number} y
 */
export const placeAt = (x, y) => [
  BOUNDS[0][0] + (x - LEFT) / SCALE,
  BOUNDS[1][1] - (y - TOP) / SCALE,
];

/**
 * @param {Region} region
 * @returns {Box}
 */
export function boxOf([[left, right], [bottom, top]]) {
  const size = { width: SCALE * (right - left), height: SCALE * (top - bottom) };
  return { x: across(left), y: down(top), ...size };
}

/**
 * A cut is a region with no thickness.
 * @param {Region} region
 * @param {Cut} cut
 */
export function boxOfCut(region, { feature, threshold }) {
  return boxOf(region.map((range, i) => (i === feature ? [threshold, threshold] : range)));
}

/**
 * @param {Box} box
 * @param {string} kind
 */
function line({ x, y, width, height }, kind) {
  return svg("line", { class: kind, x1: x, y1: y, x2: x + width, y2: y + height });
}

/**
 * @param {number} species
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
export function face(species, x, y, size) {
  const box = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  return svg("use", { href: `#guest-${SPECIES[species]}`, ...box });
}

function axes() {
  const [bottom, middle] = [down(BOUNDS[1][0]), down(35)];
  return [
    svg("rect", { class: "frame", ...boxOf(BOUNDS) }),
    [50, 60, 70].map((x) => svg("text", { x: across(x), y: bottom + 13 }, String(x / 10))),
    [30, 40].map((y) => svg("text", { x: LEFT - 7, y: down(y) + 4 }, String(y / 10))),
    svg("text", { x: across(60), y: bottom + 27 }, FEATURES[0]),
    svg("text", { transform: `translate(11 ${middle}) rotate(-90)` }, FEATURES[1]),
  ];
}

export class GuestMap {
  regions = svg("g");
  cuts = svg("g");
  guests = svg("g");
  sweep = svg("g");
  /** @type {number[]} */
  rows = []; // of the guests who are drawn

  /** @param {Element} element */
  constructor(element) {
    element.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
    put(element, this.regions, axes(), this.cuts, this.guests, this.sweep);
  }

  /**
   * @param {Node} tree
   * @param {DividedData} data
   * @param {number[]} rows
   */
  show(tree, data, rows) {
    /** @param {Node} leaf */
    const region = (leaf) =>
      svg("rect", {
        class: "region",
        fill: colourOf(leaf.prediction),
        ...boxOf(regionOf(tree, leaf.path)),
      });
    /** @param {Node} node */
    const cut = (node) => line(boxOfCut(regionOf(tree, node.path), cutOf(node)), "cut");
    put(this.regions, leavesOf(tree).map(region));
    put(this.cuts, splitsOf(tree).map(cut));
    put(this.sweep);
    if (rows !== this.rows) this.admit(data, rows);
    predict(tree, data, rows).forEach((served, i) => {
      this.guests.children[i].classList.toggle("hungry", served !== data.target.y[rows[i]]);
    });
  }

  /**
   * Draw these guests in place of the others. New ones walk in from the gate.
   * @param {DividedData} data
   * @param {number[]} rows
   */
  admit(data, rows) {
    const areNew = rows === data.heldOut;
    const size = areNew ? 14 : 22;
    /** @type {(row: number, i: number) => SVGElement} */
    const guest = (row, i) => {
      const [x, y] = [across(data.features[0].x[row]), down(data.features[1].x[row])];
      const style = `transform: translate(${x}px, ${y}px); animation-delay: ${6 * i}ms`;
      return svg(
        "g",
        { class: areNew ? "guest new" : "guest", style },
        face(data.target.y[row], 0, 0, size),
        svg(
          "g",
          { class: "cross", transform: `scale(${size / 22}) translate(8 -7)` },
          svg("circle", { r: 5.5 }),
          svg("path", { d: "M-2.2-2.2L2.2 2.2M-2.2 2.2L2.2-2.2" }),
        ),
      );
    };
    this.rows = rows;
    put(this.guests, rows.map(guest));
  }

  /**
   * A trial cut of a leaf, and the gain of each cut up to `upTo` as a curve at its edge.
   * @param {Data} data
   * @param {Node} leaf
   * @param {Region} region
   * @param {Cut} trial
   * @param {number} upTo
   */
  showTrial(data, leaf, region, trial, upTo) {
    const { feature } = trial;
    const bins = binsOf(data.features[feature], leaf.rows);
    const gains = gainsAlong(data.features[feature], bins, tallyOf(data.target, leaf.rows));
    const box = boxOf(region);
    /** @type {(at: number, gain: number) => number[]} */
    const point = (at, gain) => {
      const rise = (CURVE_HEIGHT * gain) / leaf.impurity / 0.4;
      return feature === 0 ? [across(at), box.y + box.height - rise] : [box.x + rise, down(at)];
    };
    const tried = gains
      .map((gain, i) => [midpoint(bins[i].value, bins[i + 1].value), gain])
      .filter(([at]) => at <= upTo);
    const outline = [[region[feature][0], 0], ...tried, [upTo, 0]];
    const points = outline.map(([at, gain]) => point(at, gain)).join(" ");
    put(
      this.sweep,
      svg("polygon", { class: "curve", points }),
      line(boxOfCut(region, trial), "trial"),
    );
  }
}
