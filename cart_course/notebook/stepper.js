// One script for every stepper. Python drew each step, as a list of shapes.
const GLIDE_MS = 450;
const NUMBER = /-?\d+(?:\.\d+)?/g;
const MAY_GLIDE = ["x", "y", "cx", "cy", "width", "height", "points", "transform", "opacity"];
const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");

function canvas(parent, attributes) {
  return add(parent, "svg", { viewBox: `0 0 ${WIDTH} ${data.height}`, ...attributes });
}

function create(svg, [, tag, attributes, text]) {
  if (!(tag in data.guests)) return add(svg, tag, attributes, text);
  const guest = add(svg, "g", { ...attributes, "data-guest": tag });
  guest.innerHTML = data.guests[tag];
  return guest;
}

// A function that sets a node's numbers part of the way from where another node is.
function glide(node, before) {
  const moves = MAY_GLIDE.map((name) => {
    const to = node.getAttribute(name), from = before.getAttribute(name)?.match(NUMBER);
    return { name, to, from };
  }).filter(({ to, from }) => from && to?.match(NUMBER)?.length === from.length);
  return (done) => {
    for (const { name, to, from } of moves) {
      const starts = from.map(Number);
      const between = (end) => end * done + starts.shift() * (1 - done);
      node.setAttribute(name, done < 1 ? to.replace(NUMBER, between) : to);
    }
  };
}

const fadeIn = (node) => (done) => (node.style.opacity = done < 1 ? done * (node.getAttribute("opacity") ?? 1) : "");

const stage = canvas(panels, { role: "img", "aria-label": data.alt });
let onStage = new Map(); // each node, by its shape's name or else by its shape's number
let animation = 0;

/** @param {Iterable<number>} shapes */
function show(shapes) {
  const before = onStage, moves = [];
  onStage = new Map();
  stage.replaceChildren();
  for (const number of shapes) {
    const shape = data.shapes[number], name = shape[0] || number, node = create(stage, shape);
    onStage.set(name, node);
    if (!before.has(name)) moves.push(fadeIn(node));
    else if (shape[0]) moves.push(glide(node, before.get(name)));
  }
  cancelAnimationFrame(animation);
  if (prefersStill.matches || !before.size) return;
  const began = performance.now();
  (function play() {
    const time = Math.min(1, (performance.now() - began) / GLIDE_MS);
    for (const move of moves) move(time * time * (3 - 2 * time)); // slow at both ends
    if (time < 1) animation = requestAnimationFrame(play);
  })();
}

// The steps that Next alone would visit, from one of them to the end.
const onwards = (i) => (i === null ? [] : [i, ...onwards(data.steps[i].next)]);

// In `state`, `path` has the steps that the reader has taken, and `at` is their place on it.
// Back leaves the path whole, so Next repeats their choices. `kept` has the shapes that stay.
const current = () => data.steps[state.path[state.at]];
const following = () => state.path[state.at + 1] ?? current().next;

/** @param {number | null} i The step to take from here, if there is one. */
function goTo(i) {
  if (i === null) return;
  const at = state.at + 1;
  const path = state.path[at] === i ? state.path : [...state.path.slice(0, at), i];
  update({ path, at, kept: [...new Set([...state.kept, ...data.steps[i].kept])] });
}

frame.classList.add("cart-stepper");
const choices = data.steps[0].choices;
if (Object.keys(choices).length) {
  const row = add(controls, "div", { class: "cart-choice", role: "group", "aria-label": "Reveal" });
  add(row, "span", { "aria-hidden": "true" }, "Reveal");
  for (const label of Object.keys(choices)) {
    const button = add(row, "button", { type: "button" }, label);
    button.onclick = () => goTo(current().choices[label] ?? null);
    followers.push(() => button.setAttribute("aria-disabled", !(label in current().choices)));
  }
  // It has a button of its own, so that a second click on another cannot start again.
  const again = add(row, "button", { type: "button" }, "New order");
  again.onclick = () => state.at > 0 && update({ path: [0], at: 0 });
  followers.push(() => again.setAttribute("aria-disabled", state.at === 0));
}
const buttons = add(controls, "div", { class: "cart-buttons" });
const back = add(buttons, "button", { type: "button" }, "Back");
const counter = add(buttons, "span");
const next = add(buttons, "button", { type: "button", class: "cart-next" }, "Next");
back.onclick = () => state.at > 0 && update({ at: state.at - 1 });
next.onclick = () => goTo(following());
controls.onkeydown = ({ key, altKey, metaKey }) => {
  if (altKey || metaKey) return; // with those, an arrow is the browser's own Back or Forward
  ({ ArrowLeft: back, ArrowRight: next })[key]?.click();
};

// On paper, every step is a still.
const strip = add(frame, "ol", { class: "cart-strip" });
for (const i of onwards(0)) {
  const item = add(strip, "li"), still = canvas(item, { "aria-hidden": "true" });
  for (const number of data.steps[i].shapes) create(still, data.shapes[number]);
  add(item, "p", {}, `${strip.children.length}. ${data.steps[i].says}`);
}

start({ path: [0], at: 0, kept: [] }, () => {
  const step = current();
  show(new Set([...step.shapes, ...state.kept]));
  counter.textContent = `Step ${state.at + 1} of ${state.at + 1 + onwards(step.next).length}`;
  back.setAttribute("aria-disabled", state.at === 0);
  next.setAttribute("aria-disabled", step.next === null);
  return step.says;
});
