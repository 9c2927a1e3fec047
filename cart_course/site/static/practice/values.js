// Numbers and choices, which are judged here with no Python. Their rules and replies are
// copied into the page by the build, from the checks that a notebook uses.
import { Trouble } from "./format.js";

/**
 * @typedef {{ reply: string, isCorrect: boolean }} Verdict
 * @typedef {{ low: number[], high: number[], verdict: Verdict }} Rule
 *
 * @typedef {object} Field
 * @property {string[]} blank
 * @property {() => string[]} read
 * @property {(answer: string[]) => void} write
 * @property {() => Verdict} judge
 */

const DECIMAL = String.raw`[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?`;
// What the exercises ask for. Any other word, such as "nats", may change the number.
const UNIT = "bits?|trees?|leaf|leaves|times|x|×";
const NUMBER = new RegExp(
  String.raw`^[=≈~]?\s*(${DECIMAL})\s*(?:/\s*(${DECIMAL})|(%|per ?cent))?\s*(?:${UNIT})?$`,
  "i",
);

/** @param {HTMLFormElement} form */
const repliesOf = (form) => JSON.parse(String(form.dataset.replies));

/**
 * The text with plain digits and signs, and a point for a decimal comma.
 * @param {string} text
 */
function plainly(text) {
  // Left together, 10½ would become 101/2, and 10² would become 102.
  const apart = text.replace(/[¼-¾⅐-⅞]/g, " $&").replace(/[¹²³⁰⁴-⁹]+/g, "^$&");
  const plain = apart.normalize("NFKC").trim();
  return plain.replaceAll(",", ".").replace(/[−–—‐]/g, "-").replaceAll("⁄", "/");
}

/**
 * What keeps some text from being a number.
 * @param {string} text
 */
function whyUnread(text) {
  const plain = plainly(text);
  const word = /^[^\p{L}]*\d[\s.]*(\p{L}[\p{L}\s]*)$/u.exec(plain);
  if (NUMBER.test(plain)) {
    return /\//.test(plain) ? "That divides by zero." : "That number is too large.";
  }
  if (word) return `Type the number alone, without “${word[1]}”.`;
  if (/[\d)]\s*[-+*×÷^(]|\/.*\//.test(plain)) return "Work that out, and type only the result.";
  if (/\d\s+\d+\//.test(plain)) return "Type that as a decimal or one fraction, such as 7/4.";
  if (/\d[.;]?\s+\d/.test(plain)) return "Type one number in a box, with no space inside it.";
  return `“${text.trim()}” is not a number. Type one in digits, such as 12, 0.25 or 1/4.`;
}

/** @param {string} text */
export function toNumber(text) {
  if (!text.trim()) throw new Trouble("A box is empty. Type a number in it.");
  if (/^\s*[1-9]\d{0,2},\d{3}\s*$/.test(text)) {
    throw new Trouble("That comma could mean two things. Leave it out, or use a point.");
  }
  const [, top, bottom = 1, percent] = NUMBER.exec(plainly(text)) ?? [];
  const value = Number(top) / (percent ? 100 : Number(bottom));
  if (Number.isFinite(value)) return value;
  throw new Trouble(whyUnread(text));
}

/**
 * The verdict of the first rule that the numbers fit.
 * @param {number[]} numbers
 * @param {{ rules: Rule[], otherwise: Verdict }} replies
 */
export function judgeNumbers(numbers, { rules, otherwise }) {
  /** @param {Rule} rule */
  const fits = ({ low, high }) => numbers.every((n, i) => low[i] <= n && n <= high[i]);
  return rules.find(fits)?.verdict ?? otherwise;
}

/**
 * @param {HTMLFormElement} form
 * @param {() => void} onEdit
 * @returns {Field}
 */
export function numberField(form, onEdit) {
  const boxes = [...form.querySelectorAll("input")];
  form.addEventListener("input", onEdit);
  return {
    blank: boxes.map(() => ""),
    read: () => boxes.map((box) => box.value),
    write: (answer) => boxes.forEach((box, i) => (box.value = answer[i] ?? "")),
    judge() {
      const numbers = boxes.map((box) => toNumber(box.value));
      return judgeNumbers(numbers, repliesOf(form));
    },
  };
}

/**
 * @param {HTMLFormElement} form
 * @param {() => void} onEdit
 * @returns {Field}
 */
export function choiceField(form, onEdit) {
  const options = /** @type {RadioNodeList} */ (form.elements.namedItem("choice"));
  form.addEventListener("input", onEdit);
  return {
    blank: [""],
    read: () => [options.value],
    write: ([word]) => options.forEach((option) => (option.checked = option.value === word)),
    judge() {
      if (!options.value) throw new Trouble("Choose one of the options first.");
      return repliesOf(form)[options.value];
    },
  };
}
