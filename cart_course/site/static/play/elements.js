// Make elements. Text goes in as text nodes, so nothing from a file or a link is markup.

/**
 * @typedef {Node | string | false | null | undefined | Children} Child
 * @typedef {Child[]} Children
 * @typedef {Record<string, unknown>} Attributes those that start with "on" are listeners
 */

const SVG = "http://www.w3.org/2000/svg";

/** @param {unknown} value */
const isGiven = (value) => value !== false && value !== null && value !== undefined;

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {Children} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (value === true) element.setAttribute(name, "");
    else if (isGiven(value)) element.setAttribute(name, String(value));
  }
  put(element, children);
  return element;
}

/**
 * Replace an element's children. Lists are flattened, and false or null is left out.
 * @param {Element} element
 * @param {Children} children
 */
export function put(element, ...children) {
  const given = /** @type {unknown[]} */ (children).flat(Infinity).filter(isGiven);
  element.replaceChildren(.../** @type {(Node | string)[]} */ (given));
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Children} children
 */
export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Children} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);

/**
 * @param {Element} root
 * @param {string} selector
 */
export const allIn = (root, selector) =>
  /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/**
 * The elements under a root that have `data-part`, by its value.
 * @param {Element} root
 * @returns {Record<string, HTMLElement>}
 */
export function partsOf(root) {
  const parts = allIn(root, "[data-part]");
  return Object.fromEntries(parts.map((element) => [element.dataset.part, element]));
}

/**
 * Redraw, and give the focus back to the element that has the same `data-key`.
 * @param {Element} root
 * @param {() => void} redraw
 */
export function keepingFocus(root, redraw) {
  const focused = allIn(root, "[data-key]").find((keyed) => keyed === document.activeElement);
  redraw();
  const twin = allIn(root, "[data-key]").find(({ dataset }) => dataset.key === focused?.dataset.key);
  twin?.focus({ preventScroll: true });
}

/**
 * Unlike `disabled`, this lets a button keep the focus.
 * @param {Element} button
 * @param {boolean} isAllowed
 */
export function allow(button, isAllowed) {
  button.setAttribute("aria-disabled", String(!isAllowed));
}

/**
 * @param {Element} button
 * @param {() => unknown} act
 */
export function onPress(button, act) {
  button.addEventListener("click", () => button.getAttribute("aria-disabled") !== "true" && act());
}

/**
 * Copy text, or select it in its element where the browser will not copy. Says which.
 * @param {Element} element
 */
export async function copy(element) {
  try {
    await navigator.clipboard.writeText(element.textContent ?? "");
    return "Copied.";
  } catch {
    getSelection()?.selectAllChildren(element);
    // Over plain HTTP there is no navigator.clipboard, but the older way still works.
    return document.execCommand("copy") ? "Copied." : "It is selected. Copy it from there.";
  }
}

// The book's colours for classes, as in cart.plot.
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#f0e442"];
COLOURS.push("#888888", "#882255", "#999933");

/** @param {number} label */
export const colourOf = (label) => COLOURS[label % COLOURS.length];

/**
 * @param {number} count
 * @param {string} one
 */
export const plural = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
