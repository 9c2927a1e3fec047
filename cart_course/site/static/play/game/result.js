// The table of results, in which the player chooses the tree that the map shows.

import { html, keepingFocus, plural, put } from "../elements.js";
import { N_KNOWN, N_NEW } from "./party.js";

/** @import { Player, Score } from "./types.d.ts" */

const NAMES = { you: "You", friend: "Friend", computer: "Computer", overgrown: "Overgrown" };

/**
 * The story quotes the count. The share lets the two columns be compared.
 * @param {number} nFed
 * @param {number} nGuests
 */
function cell(nFed, nGuests) {
  const share = html("small", {}, `${(100 * nFed) / nGuests}%`);
  return html("td", {}, html("span", {}, String(nFed)), " ", share);
}

/**
 * @param {HTMLElement} body
 * @param {Score[]} scores
 * @param {Player} shown
 * @param {(player: Player) => void} choose
 */
export function showScores(body, scores, shown, choose) {
  const rows = scores.map(({ player, nCuts, nKnown, nNew }) => {
    const choice = html("input", {
      type: "radio",
      name: "shown",
      autocomplete: "off", // or else Back may tick the choice of another game
      "data-key": player,
      checked: player === shown,
      onchange: () => choose(player),
    });
    const name = html("span", {}, NAMES[player], " ", html("small", {}, plural(nCuts, "cut")));
    const heading = html("th", { scope: "row" }, html("label", {}, choice, name));
    return html("tr", {}, heading, cell(nKnown, N_KNOWN), cell(nNew, N_NEW));
  });
  keepingFocus(body, () => put(body, rows));
}
