// What the player touches: a slider over each cut, and a button over each region.
// They are HTML, since browsers disagree about touch and focus inside an SVG.

import { html, keepingFocus, plural, put } from "../elements.js";
import { leavesOf, splitsOf } from "../trees/tree.js";
import { regionOf } from "./cuts.js";
import { HEIGHT, WIDTH, boxOf, boxOfCut, placeAt } from "./map.js";
import { FEATURES, FOOD } from "./party.js";

const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

function styleOf({ x, y, width, height }) {
  const [across, down] = [(n) => `${(100 * n) / WIDTH}%`, (n) => `${(100 * n) / HEIGHT}%`];
  return `left: ${across(x)}; top: ${down(y)}; width: ${across(width)}; height: ${down(height)}`;
}

export class Handles {
  /** `actions` has choose(path), move(path, threshold) and add(path, point). */
  constructor(element, actions) {
    this.element = element;
    this.actions = actions;
    this.regions = html("div");
    this.cuts = html("div");
    put(element, this.cuts, this.regions);
  }

  placeOf({ clientX, clientY }) {
    const { left, top, width } = this.element.getBoundingClientRect();
    return placeAt(((clientX - left) * WIDTH) / width, ((clientY - top) * WIDTH) / width);
  }

  newSlider() {
    const slider = html("div", { class: "handle", role: "slider", tabindex: 0 }, html("span"));
    slider.onfocus = () => this.actions.choose(slider.node.path);
    slider.onpointerdown = (event) => {
      slider.setPointerCapture(event.pointerId);
      this.actions.choose(slider.node.path);
    };
    slider.onpointermove = (event) => {
      if (!slider.hasPointerCapture(event.pointerId)) return;
      this.actions.move(slider.node.path, this.placeOf(event)[slider.node.question.feature]);
    };
    slider.onkeydown = (event) => {
      if (!STEPS[event.key]) return;
      event.preventDefault();
      this.actions.move(slider.node.path, slider.node.question.threshold + STEPS[event.key]);
    };
    return slider;
  }

  /** The sliders are reused, so that one which is being dragged stays under the finger. */
  showCuts(tree, chosen) {
    const splits = splitsOf(tree);
    [...this.cuts.children].slice(splits.length).forEach((spare) => spare.remove());
    splits.forEach((node, i) => {
      const slider = this.cuts.children[i] ?? this.cuts.appendChild(this.newSlider());
      const { feature, threshold } = node.question;
      const region = regionOf(tree, node.path);
      const attributes = {
        style: styleOf(boxOfCut(region, node.question)),
        "aria-label": `Cut ${i + 1}, on ${FEATURES[feature]}`,
        "aria-orientation": feature === 0 ? "horizontal" : "vertical",
        "aria-valuemin": region[feature][0] / 10,
        "aria-valuemax": region[feature][1] / 10,
        "aria-valuenow": threshold / 10,
      };
      for (const [name, value] of Object.entries(attributes)) slider.setAttribute(name, value);
      slider.classList.toggle("chosen", node.path === chosen);
      slider.node = node;
    });
  }

  show(tree, chosen, mayAdd) {
    const button = ({ path, rows, prediction }) =>
      html("button", {
        type: "button",
        class: "region",
        style: styleOf(boxOf(regionOf(tree, path))),
        "data-key": path,
        "aria-label": `Cut the region where ${plural(rows.length, "guest")} get ${FOOD[prediction]}`,
        // A click from the keyboard has no place.
        onclick: (event) => this.actions.add(path, event.detail ? this.placeOf(event) : null),
      });
    const leaves = mayAdd ? leavesOf(tree).filter((leaf) => leaf.rows.length > 1) : [];
    this.showCuts(tree, chosen);
    keepingFocus(this.regions, () => put(this.regions, leaves.map(button)));
  }

  focusChosen() {
    this.cuts.querySelector(".chosen").focus({ preventScroll: true });
  }
}
