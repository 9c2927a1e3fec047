// The steps of a learner's own forest: which are solved, and what a step's code drew.
import { isPraise } from "./format.js";

/**
 * @typedef {import("./format.js").Entry} Entry
 * @typedef {{ exercise: string, name: string, number: number, link: string }} Need
 * @typedef {{ picture?: string, caption?: string, file?: string }} Drawn
 */

/**
 * The earlier steps that this form runs on, or none if it is not a step.
 * @param {HTMLFormElement} form
 * @returns {Need[]}
 */
const needsOf = (form) => JSON.parse(form.dataset.needs ?? "[]");

/**
 * The answer to each of those steps, if its present text has passed.
 * @param {HTMLFormElement} form
 * @param {Map<string, Entry>} entries
 */
export function solvedSteps(form, entries) {
  /** @type {Record<string, string[]>} */
  const answers = {};
  for (const { exercise } of needsOf(form)) {
    const entry = entries.get(exercise);
    if (entry && isPraise(entry.reply)) answers[exercise] = entry.answer;
  }
  return answers;
}

/**
 * Say whose code the step will run on, with a link to each step that is unsolved.
 * @param {HTMLFormElement} form
 * @param {Map<string, Entry>} entries
 */
export function showWhose(form, entries) {
  const line = form.querySelector(".step-whose");
  if (!line) return;
  const solved = solvedSteps(form, entries);
  const unsolved = needsOf(form).filter(({ exercise }) => !(exercise in solved));
  const links = unsolved.flatMap(({ number, link }, i) => [
    i === 0 ? "" : i === unsolved.length - 1 ? " and " : ", ",
    Object.assign(document.createElement("a"), { href: link, textContent: number }),
  ]);
  const steps = unsolved.length > 1 ? "steps" : "step";
  const parts = unsolved.length
    ? [`The book's code stands in for ${steps} `, ...links, ", which you have not solved."]
    : ["This runs on your own earlier steps."];
  // The same links again would lose the keyboard's focus.
  const text = parts.map((part) => (typeof part === "string" ? part : part.text)).join("");
  if (line.textContent !== text) line.replaceChildren(...parts);
}

/**
 * Show a step's picture and offer its file, or clear both.
 * @param {HTMLFormElement} form
 * @param {Drawn} drawn
 */
export function showDrawn(form, { picture, caption, file }) {
  const figure = form.querySelector(".step-figure");
  figure?.replaceChildren();
  if (picture) {
    // As an image, a drawing can run no script, whatever the learner's code put into it.
    const src = `data:image/svg+xml,${encodeURIComponent(picture)}`;
    figure?.append(Object.assign(new Image(340), { src, alt: caption }));
  }
  if (caption) {
    figure?.append(Object.assign(document.createElement("figcaption"), { textContent: caption }));
  }
  if (file) {
    const href = URL.createObjectURL(new Blob([file], { type: "text/x-python" }));
    const offer = { href, download: "my_forest.py", textContent: "Download my_forest.py" };
    figure?.append(Object.assign(document.createElement("a"), offer));
  }
}

// A picture takes Python to draw, so the tab keeps it for a reload or Back. It is not part
// of an answer, and it is no loss if the browser refuses: Check draws it again.

/** @param {HTMLFormElement} form */
const keyOf = (form) => `cart-course-picture ${form.dataset.name}`;

/**
 * All the code that a picture depends on. After a change to it, the picture is out of date.
 * @param {HTMLFormElement} form
 * @param {Map<string, Entry>} entries
 */
export function codeBehind(form, entries) {
  const answer = entries.get(String(form.dataset.name))?.answer;
  return JSON.stringify([answer, solvedSteps(form, entries)]);
}

/**
 * @param {HTMLFormElement} form
 * @param {string} code As `codeBehind` gave it.
 * @param {Drawn} drawn
 */
export function keepDrawn(form, code, drawn) {
  try {
    sessionStorage.removeItem(keyOf(form));
    if (drawn.caption) sessionStorage.setItem(keyOf(form), JSON.stringify({ code, drawn }));
  } catch {
    // Storage is blocked or full.
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {string} code As `codeBehind` gives it now.
 * @returns {Drawn}
 */
export function keptDrawn(form, code) {
  try {
    const kept = JSON.parse(sessionStorage.getItem(keyOf(form)) ?? "{}");
    return kept.code === code ? kept.drawn : {};
  } catch {
    return {};
  }
}
