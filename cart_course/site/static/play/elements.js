// Make elements. Text goes in as text nodes, so nothing from a file or a link is markup.

const SVG = "http://www.w3.org/2000/svg";

const isGiven = (value) => value !== false && value !== null && value !== undefined;

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (isGiven(value)) element.setAttribute(name, value);
  }
  put(element, children);
  return element;
}

/** Replace an element's children. Lists are flattened, and false or null is left out. */
export function put(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isGiven));
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);

/** The elements under a root that have `data-part`, by its value. */
export function partsOf(root) {
  const parts = [...root.querySelectorAll("[data-part]")];
  return Object.fromEntries(parts.map((element) => [element.dataset.part, element]));
}

/** Redraw, and give the focus back to the element that has the same `data-key`. */
export function keepingFocus(root, redraw) {
  const key = root.contains(document.activeElement) && document.activeElement.dataset.key;
  redraw();
  const twin = [...root.querySelectorAll("[data-key]")].find((e) => e.dataset.key === key);
  twin?.focus({ preventScroll: true });
}

/** Unlike `disabled`, this lets a button keep the focus. */
export function allow(button, isAllowed) {
  button.setAttribute("aria-disabled", String(!isAllowed));
}

export function onPress(button, act) {
  button.addEventListener("click", () => button.getAttribute("aria-disabled") !== "true" && act());
}

/** Copy text, or select it in its element where the browser will not copy. Says which. */
export async function copy(element) {
  try {
    await navigator.clipboard.writeText(element.textContent);
    return "Copied.";
  } catch {
    getSelection().selectAllChildren(element);
    // Over plain HTTP there is no navigator.clipboard, but the older way still works.
    return document.execCommand("copy") ? "Copied." : "It is selected. Copy it from there.";
  }
}

// The book's colours for classes, as in cart.plot.
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#f0e442"];
COLOURS.push("#888888", "#882255", "#999933");
export const colourOf = (label) => COLOURS[label % COLOURS.length];

export const plural = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
