// What the player touches: a slider over each cut, and a button over each region.
// They are HTML, since browsers disagree about touch and focus inside an SVG.

import { allIn, html, keepingFocus, plural, put } from "../elements.js";
import { leavesOf, splitsOf } from "../trees/tree.js";
import { cutOf, regionOf } from "./cuts.js";
import { HEIGHT, WIDTH, boxOf, boxOfCut, placeAt } from "./map.js";
import { FEATURES, FOOD } from "./party.js";

/** @import { Branch, Node } from "../trees/types.d.ts" */
/** @import { Box, Moves } from "./types.d.ts" */

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };
const TREMBLE = 6; // the pixels that a pointer may stray in a tap, before it is dragging

/** @param {Box} box */
function styleOf({ x, y, width, height }) {
  const [left, wide] = [x, width].map((length) => (100 * length) / WIDTH);
  const [top, high] = [y, height].map((length) => (100 * length) / HEIGHT);
  return `left: ${left}%; top: ${top}%; width: ${wide}%; height: ${high}%`;
}

export class Handles {
  /** @type {Branch[]} */
  splits = [];
  regions = html("div");
  cuts = html("div");

  /**
   * @param {HTMLElement} element
   * @param {Moves} moves
   */
  constructor(element, moves) {
    this.element = element;
    this.moves = moves;
    put(element, this.cuts, this.regions);
  }

  /** @param {MouseEvent} event */
  placeOf({ clientX, clientY }) {
    const { left, top, width } = this.element.getBoundingClientRect();
    return placeAt(((clientX - left) * WIDTH) / width, ((clientY - top) * WIDTH) / width);
  }

  /**
   * A cut moves as far as the pointer does, so one that is taken off centre does not jump.
   * @param {HTMLElement} slider
   * @param {Branch} split
   * @param {PointerEvent} down
   */
  grab(slider, split, down) {
    const { feature, threshold } = cutOf(split);
    const offset = threshold - this.placeOf(down)[feature];
    let isDragging = false;
    slider.setPointerCapture(down.pointerId);
    slider.onpointermove = (now) => {
      isDragging ||= Math.hypot(now.clientX - down.clientX, now.clientY - down.clientY) > TREMBLE;
      if (isDragging) this.moves.move(split.path, this.placeOf(now)[feature] + offset);
    };
    slider.onlostpointercapture = () => (slider.onpointermove = null);
    this.moves.choose(split.path);
  }

  /**
   * @param {number} index of the cut that has the focus
   * @param {KeyboardEvent} event
   */
  obeyKey(index, event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return; // Alt+Left is the browser's Back
    const split = this.splits[index];
    if (event.key in STEPS) this.moves.move(split.path, cutOf(split).threshold + STEPS[event.key]);
    else if (event.key === "Enter") this.moves.turn(split.path);
    else if (event.key === " ") this.focusOn((index + 1) % this.splits.length);
    else return;
    event.preventDefault();
  }

  /** @param {number} index */
  addSlider(index) {
    const slider = html("div", { class: "handle", role: "slider" }, html("span"));
    slider.onfocus = () => this.moves.choose(this.splits[index].path);
    slider.onpointerdown = (event) => this.grab(slider, this.splits[index], event);
    slider.onkeydown = (event) => this.obeyKey(index, event);
    return this.cuts.appendChild(slider);
  }

  /**
   * The sliders are reused, so that one which is being dragged stays under the finger.
   * @param {Node} tree
   * @param {string} chosen
   */
  showCuts(tree, chosen) {
    this.splits = splitsOf(tree);
    [...this.cuts.children].slice(this.splits.length).forEach((spare) => spare.remove());
    this.splits.forEach((split, i) => {
      const slider = this.cuts.children[i] ?? this.addSlider(i);
      const { feature, threshold } = cutOf(split);
      const region = regionOf(tree, split.path);
      const attributes = {
        style: styleOf(boxOfCut(region, cutOf(split))),
        // Tab passes no other cut on its way to the buttons, since that would choose it.
        tabindex: split.path === chosen ? 0 : -1,
        "aria-label": `Cut ${i + 1} of ${this.splits.length}, on ${FEATURES[feature]}`,
        "aria-orientation": feature === 0 ? "horizontal" : "vertical",
        "aria-valuemin": region[feature][0] / 10,
        "aria-valuemax": region[feature][1] / 10,
        "aria-valuenow": threshold / 10,
      };
      for (const [name, value] of Object.entries(attributes)) slider.setAttribute(name, `${value}`);
      slider.classList.toggle("chosen", split.path === chosen);
    });
  }

  /**
   * @param {Node} tree
   * @param {string} chosen
   * @param {boolean} mayAdd
   */
  show(tree, chosen, mayAdd) {
    const leaves = mayAdd ? leavesOf(tree).filter((leaf) => leaf.rows.length > 1) : [];
    const buttons = leaves.map(({ path, rows, prediction }) =>
      html("button", {
        type: "button",
        class: "region",
        style: styleOf(boxOf(regionOf(tree, path))),
        "data-key": path,
        "aria-label": `Cut the region where ${plural(rows.length, "guest")} get ${FOOD[prediction]}`,
        // A click from the keyboard has no place.
        onclick: (/** @type {MouseEvent} */ click) =>
          this.moves.add(path, click.detail ? this.placeOf(click) : undefined),
      })
    );
    this.showCuts(tree, chosen);
    keepingFocus(this.regions, () => put(this.regions, buttons));
  }

  hide() {
    put(this.cuts);
    put(this.regions);
  }

  /** @param {number} index */
  focusOn(index) {
    allIn(this.cuts, ".handle")[index].focus({ preventScroll: true });
  }

  focusChosen() {
    allIn(this.cuts, ".chosen")[0].focus({ preventScroll: true });
  }
}
