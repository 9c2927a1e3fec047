// Each game's progress, kept under its address for as long as the tab is open.
// `history.state` would not do: Sphinx's own script empties it whenever a page loads.

/** @import { Progress } from "./types.d.ts" */

const PREFIX = "cart-course-game-1 "; // the number is the format's version
const LATEST = "latest";
const STAGES = ["shared", "cut", "grow", "gate"];

/**
 * What the browser refused to store. It lasts until the page is left.
 * @type {Map<string, string>}
 */
const unstored = new Map();

/**
 * @param {string} key
 * @param {string} text
 */
function write(key, text) {
  try {
    sessionStorage.setItem(PREFIX + key, text);
    unstored.delete(key);
  } catch {
    unstored.set(key, text);
  }
}

/** @param {string} key */
function read(key) {
  try {
    return unstored.get(key) ?? sessionStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * @param {string} address
 * @param {Progress} progress
 */
export function keep(address, progress) {
  write(address, JSON.stringify(progress));
  write(LATEST, address);
}

/** The address of the game that this tab showed last. */
export const latestAddress = () => read(LATEST);

/**
 * Null if the game has not been begun, or its text is damaged.
 * @param {string} address
 * @returns {Progress | null}
 */
export function keptAt(address) {
  try {
    const progress = JSON.parse(read(address) ?? "null");
    return STAGES.includes(progress?.stage) && progress.plan.question ? progress : null;
  } catch {
    return null;
  }
}
