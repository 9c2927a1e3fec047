// What the game says. Every sentence is chosen by what really happened.

import { plural } from "../elements.js";
import { N_KNOWN, N_NEW } from "./party.js";

export const BAD_LINK = "That link is damaged, or from a later edition. Here is a fresh game.";
export const SWEEPING = "The computer tries every line. The curve is each line's score.";

export function whileCutting(nCuts, hasMoved) {
  if (nCuts === 1 && !hasMoved) return "Drag the line. Each side gets the food that suits most.";
  if (nCuts < 3) return "Tap either side of a line to cut again. You have three cuts.";
  return "That is all three. Move or turn them, and then let the computer try.";
}

export function afterComputer(yours, its) {
  if (yours === its) return `A draw, at ${its} each. But why stop at three cuts?`;
  const winner =
    yours > its ? `You win, ${yours} to ${its}!` : `The computer wins, ${its} to ${yours}.`;
  return `${winner} But why stop at three cuts?`;
}

export function whileGrowing(nCuts, nFed) {
  const nHungry = N_KNOWN - nFed;
  if (nHungry) return `${nCuts} cuts, and ${plural(nHungry, "guest")} still hungry. Keep going.`;
  return `${nCuts} cuts, and everyone is fed. But ${N_NEW} new guests are at the gate.`;
}

/** The arguments count the new guests whom each tree fed. */
export function verdict({ you, computer, overgrown }) {
  const lesson =
    overgrown < computer
      ? `The overgrown tree feeds ${computer - overgrown} fewer than the computer's small one. ` +
        "It learned the odd guests by heart. That is overfitting."
      : "This time the overgrown tree kept up with the computer's small one. That is rare: " +
        "try another party.";
  if (you === computer) return `${lesson} You tie with the small one.`;
  if (you > computer) return `${lesson} You beat the small one by ${you - computer}!`;
  return `${lesson} You are ${computer - you} behind the small one.`;
}

export function challenge(nKnown, nNew) {
  return `Someone fed ${nKnown} of these, and ${nNew} of ${N_NEW} new guests. Can you beat that?`;
}
