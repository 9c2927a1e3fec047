// What the figures share. Each one's script follows this, with its states in `data`.
// `edition` is a checksum of those states and of the scripts.
const [PAPER, INK, MUTED, FAINT, GRID, ALARM] =
  ["paper", "ink", "muted", "faint", "grid", "alarm"].map((name) => `var(--cart-${name})`);
const colour = (k) => `var(--cart-colour-${k}, ${data.colours[k]})`;
// A panel is about as wide as a phone, where two must fit on the screen with the controls.
const WIDTH = 340, HEIGHT = matchMedia("(max-width: 540px)").matches ? 204 : 250;

function add(parent, tag, attributes = {}, text = "") {
  const isDrawing = tag === "svg" || parent instanceof SVGElement;
  const node = isDrawing
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return parent.appendChild(node);
}

// Most hosts run this script where it stands, inside its figure. VS Code runs a copy of
// it at the end of the output, so there it takes the first figure that has not started.
const root = document.currentScript.closest(".cart-figure") ??
  document.currentScript.parentElement.querySelector(".cart-figure:has(> .cart-still)");

// The frame: a question, the panels, their controls, and the state in words.
root.querySelector(".cart-live")?.remove(); // a page that was saved holds a dead frame
const frame = add(root, "div", {
  class: "cart-live",
  role: "group",
  "aria-label": data.question,
});
root.prepend(frame); // so in a saved page, it is there by the time this script runs
add(frame, "p", { class: "cart-question" }, data.question);
add(frame, "p", { class: "cart-hint" }, data.hint);
const panels = add(frame, "div", { class: "cart-panels" });
const controls = add(frame, "div", { class: "cart-controls" });
const readout = add(frame, "p", { class: "cart-readout", role: "status" });

// A figure keeps its choices in `state`, and gives `start` a function that draws them.
const state = {}, followers = [];
function update(changes = {}) {
  Object.assign(state, changes);
  for (const follow of followers) follow();
}
function start(initial, draw) {
  followers.push(() => (readout.textContent = draw()));
  keepKeys();
  // A notebook adds its outputs to a page that has loaded. There, a new run starts afresh.
  if (document.readyState === "loading") resume(initial);
  else update(initial);
  root.querySelector(".cart-still")?.remove();
}

const CONTROL_KEY = /^(Arrow\w+|Page\w+|Home|End|Enter|Tab| )$/;

// A notebook would take the keys that work the controls, and move to another cell.
function keepKeys() {
  for (const control of controls.querySelectorAll("button, input")) {
    control.dataset.lmSuppressShortcuts = true; // JupyterLab looks for this
  }
  // VS Code acts on every key that reaches the window.
  frame.addEventListener("keydown", (event) => {
    const isShortcut = event.shiftKey || event.ctrlKey || event.altKey || event.metaKey;
    if (!isShortcut && CONTROL_KEY.test(event.key)) event.stopPropagation();
  });
}

/**
 * Start where the reader left off in this tab, and keep each change for the next time.
 * @param {object} initial The state for a first visit.
 */
function resume(initial) {
  const { figure } = root.dataset;
  const copies = [...document.querySelectorAll(`.cart-figure[data-figure="${figure}"]`)];
  // With the edition in its name, a state is never given to a figure that has changed.
  const name = `cart-figure ${location.pathname} ${figure} ${copies.indexOf(root)} ${edition}`;
  try {
    update({ ...structuredClone(initial), ...JSON.parse(sessionStorage.getItem(name)) });
  } catch {
    update(initial); // storage is refused, or what it holds cannot be drawn
  }
  followers.push(() => {
    try {
      sessionStorage.setItem(name, JSON.stringify(state));
    } catch {
      // Storage is refused or full. The figure works without it.
    }
  });
}

// Controls

// Gives a test of whether a finger that is on the element may only be scrolling the page.
// That is so until it lifts, or moves sideways.
function watchFinger(element) {
  let landing = null;
  element.addEventListener("pointerdown", (event) => {
    landing = event.pointerType === "touch" ? event : null;
  });
  element.addEventListener("pointermove", ({ x, y }) => {
    if (landing && Math.abs(x - landing.x) > Math.max(8, Math.abs(y - landing.y))) landing = null;
  });
  for (const end of ["touchend", "touchcancel"]) element.addEventListener(end, () => (landing = null));
  return () => landing !== null;
}

function slider(name, label, values) {
  const row = add(controls, "div", { class: "cart-slider" });
  const caption = add(row, "span", { "aria-hidden": "true" }, `${label} `);
  const shown = add(caption, "b");
  const step = (sign, word, by) => {
    const button = add(row, "button", { type: "button", "aria-label": `${label}: ${word}` }, sign);
    const canStep = () => state[name] + by in values();
    button.onclick = () => canStep() && update({ [name]: state[name] + by });
    followers.push(() => button.setAttribute("aria-disabled", !canStep()));
  };
  step("−", "less", -1);
  const input = add(row, "input", { type: "range", min: 0, autocomplete: "off", "aria-label": label });
  step("+", "more", 1);
  const mayBeScrolling = watchFinger(input);
  let wanted; // a browser moves the thumb as soon as a finger lands, so hold it back
  input.onpointerdown = () => (wanted = state[name]);
  input.oninput = () => {
    wanted = input.valueAsNumber;
    update(mayBeScrolling() ? {} : { [name]: wanted });
  };
  input.onpointerup = () => mayBeScrolling() && update({ [name]: wanted });
  followers.push(() => {
    input.max = values().length - 1;
    input.value = state[name];
    shown.textContent = values()[state[name]];
    input.setAttribute("aria-valuetext", shown.textContent);
  });
}

function choice(name, label, options, alsoChange = () => ({})) {
  const row = add(controls, "div", { class: "cart-choice", role: "group", "aria-label": label });
  add(row, "span", { "aria-hidden": "true" }, label);
  options.forEach((option, i) => {
    const button = add(row, "button", { type: "button" }, option);
    button.onclick = () => state[name] !== i && update({ [name]: i, ...alsoChange() });
    followers.push(() => button.setAttribute("aria-pressed", state[name] === i));
  });
}

// Calls moveTo with the panel's x and y after a tap or a drag that starts inside the axes.
// A finger that moves up or down scrolls the page instead, unless it is on a handle.
function draggable({ svg, left, right, top, bottom }, moveTo) {
  const place = ({ x, y }) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM().inverse());
  const isHandle = (event) => Boolean(event.target.closest(".cart-handle"));
  const mayBeScrolling = watchFinger(svg);
  let press = null;
  svg.classList.add("cart-draggable");
  svg.addEventListener("touchstart", (event) => isHandle(event) && event.preventDefault(), { passive: false });
  svg.onpointerdown = (event) => {
    const { x, y } = place(event), isInside = left <= x && x <= right && top <= y && y <= bottom;
    if (event.button !== 0 || !(isInside || isHandle(event))) return;
    press = { isOnHandle: isHandle(event) };
    svg.setPointerCapture(event.pointerId);
  };
  svg.onpointermove = (event) => {
    if (press && (press.isOnHandle || !mayBeScrolling())) moveTo(place(event));
  };
  svg.onpointerup = (event) => press && moveTo(place(event));
  svg.onlostpointercapture = () => (press = null);
}

function nearest(values, target) {
  const distances = values.map((value) => Math.abs(value - target));
  return distances.indexOf(Math.min(...distances));
}

// Drawing

function panel(description) {
  const viewBox = `0 0 ${WIDTH} ${HEIGHT}`;
  return add(panels, "svg", { viewBox, role: "img", "aria-label": description });
}

function write(parent, x, y, text, attributes = {}) {
  return add(parent, "text", { x, y, "text-anchor": "middle", fill: INK, ...attributes }, text);
}

function roundTicks([low, high]) {
  const step = [0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20].find((s) => (high - low) / s <= 5.5);
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, i) => +((first + i) * step).toFixed(2));
}

// Axes on a panel. `ink` is the layer to draw on, and x and y give a value's place.
function axes(svg, { limits, names, ...options }) {
  const { top = 26, left = 44, ticks = roundTicks(limits[0]), bend = (v) => v, hasGrid = true } = options;
  const { upTicks = roundTicks(limits[1]) } = options;
  const right = WIDTH - 8, bottom = HEIGHT - 36;
  const [x0, x1] = limits[0].map(bend), [y0, y1] = limits[1];
  const x = (value) => left + ((bend(value) - x0) / (x1 - x0)) * (right - left);
  const y = (value) => bottom - ((value - y0) / (y1 - y0)) * (bottom - top);
  for (const tick of ticks) write(svg, x(tick), bottom + 15, tick, { fill: MUTED });
  for (const tick of upTicks) {
    write(svg, left - 5, y(tick) + 4, tick, { fill: MUTED, "text-anchor": "end" });
    if (hasGrid) add(svg, "path", { d: `M${left} ${y(tick)}H${right}`, stroke: GRID });
  }
  write(svg, (left + right) / 2, HEIGHT - 4, names[0]);
  write(svg, -(top + bottom) / 2, 11, names[1], { transform: "rotate(-90)" });
  const ink = add(svg, "g");
  add(svg, "path", { d: `M${left} ${top}V${bottom}H${right}`, fill: "none", stroke: MUTED });
  return { svg, ink, x, y, left, right, top, bottom };
}

// A row of [name, drawSample] pairs above the axes, which ends at their right edge.
function key(parent, entries) {
  let x = WIDTH - 8;
  for (const [name, drawSample] of [...entries].reverse()) {
    x -= 6.6 * name.length;
    write(parent, x, 15, name, { "text-anchor": "start" });
    drawSample(parent, x - 11, 11);
    x -= 28;
  }
}

// Maps. Each class has a shape as well as a colour, and nothing else has either.

function marker(parent, k, x, y, r = 3.6) {
  const d = [
    `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`,
    `M${x} ${y - 1.2 * r}l${1.15 * r} ${2.1 * r}h${-2.3 * r}z`,
    `M${x - 0.9 * r} ${y - 0.9 * r}h${1.8 * r}v${1.8 * r}h${-1.8 * r}z`,
  ][k];
  return add(parent, "path", { d, fill: colour(k), stroke: PAPER, "stroke-width": 0.6 });
}

const CLASS_KEY = (data.classes ?? []).map((name, k) => [name, (parent, x, y) => marker(parent, k, x + 2, y, 4.5)]);

// It has no grid, whose lines would look like splits.
function map(description, entries = CLASS_KEY) {
  const plot = axes(panel(description), { limits: data.limits, names: data.names, hasGrid: false });
  key(plot.svg, entries);
  return plot;
}

function drawRows(plot, rows, r) {
  for (const [a, b, k] of rows) marker(plot.ink, k, plot.x(a), plot.y(b), r);
}

function drawBox(plot, [a0, b0, a1, b1, k], attributes = {}) {
  const x = plot.x(a0), y = plot.y(b1), width = plot.x(a1) - x, height = plot.y(b0) - y;
  const look = { fill: colour(k), "fill-opacity": 0.24, stroke: MUTED, "stroke-width": 0.5 };
  return add(plot.ink, "rect", { x, y, width, height, ...look, ...attributes });
}

function drawVotes(plot, { cells: [across, up], shades, border }) {
  const canvas = Object.assign(document.createElement("canvas"), { width: across, height: up });
  const pixels = new ImageData(across, up);
  const channels = data.colours.map((hex) => hex.match(/\w\w/g).map((pair) => parseInt(pair, 16)));
  [...shades].forEach((shade, i) => {
    const lead = parseInt(shade, 21) / 10 - 1; // from -1 to 1
    pixels.data.set([...channels[+(lead > 0)], 97 * Math.abs(lead)], 4 * i);
  });
  canvas.getContext("2d").putImageData(pixels, 0, 0);
  const scale = [(plot.right - plot.left) / across, (plot.bottom - plot.top) / up];
  const cells = add(plot.ink, "g", { transform: `translate(${plot.left} ${plot.top})scale(${scale})` });
  add(cells, "image", { href: canvas.toDataURL(), width: across, height: up });
  add(cells, "path", { d: border, stroke: INK, "stroke-width": 0.4, "stroke-linecap": "square" });
}

function drawMix(parent, x, y, width, height, amounts) {
  const total = amounts.reduce((a, b) => a + b);
  amounts.forEach((amount, k) => {
    add(parent, "rect", { x, y, height, width: (width * amount) / total, fill: colour(k) });
    x += (width * amount) / total;
  });
}

// Charts. Their curves are plain or pink, and a diamond marks the present state.

const CURVES = [{ stroke: INK }, { stroke: colour(3), "stroke-dasharray": "6 3" }];

function curveKey(name, look) {
  return [name, (parent, x, y) => add(parent, "path", { d: `M${x - 8} ${y}h15`, "stroke-width": 2, ...look })];
}

const BAND_KEY = curveKey("± standard error", { stroke: INK, "stroke-width": 10, opacity: 0.15 });

function drawLine(plot, xs, ys, look) {
  const points = xs.map((x, i) => [plot.x(x), plot.y(ys[i])]).join(" ");
  add(plot.ink, "polyline", { points, fill: "none", "stroke-width": 2, ...look });
}

function drawBand(plot, xs, lows, highs, fill) {
  const back = (values) => [...values].reverse();
  drawLine(plot, [...xs, ...back(xs)], [...lows, ...back(highs)], { fill, opacity: 0.15 });
}

// Curves that share their x values, with the one at position `now` picked out.
function drawCurves(plot, xs, curves, now) {
  const x = plot.x(xs[now]);
  add(plot.ink, "path", { d: `M${x} ${plot.top}V${plot.bottom}`, stroke: MUTED, "stroke-dasharray": "2 3" });
  curves.forEach((ys, k) => {
    drawLine(plot, xs, ys, CURVES[k]);
    const d = `M${x} ${plot.y(ys[now]) - 7}l6 7l-6 7l-6-7z`;
    add(plot.ink, "path", { d, fill: CURVES[k].stroke, stroke: PAPER, class: "cart-now" });
  });
}
