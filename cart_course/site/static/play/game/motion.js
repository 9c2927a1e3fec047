// The computer's moves, drawn over time unless the reader has asked for less motion.

import { nodeAt } from "../trees/tree.js";
import { cutOf, regionOf } from "./cuts.js";

/** @import { Data, Node } from "../trees/types.d.ts" */
/** @import { GuestMap } from "./map.js" */
/** @import { Cut } from "./types.d.ts" */

const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Call `draw` on each frame, with a fraction that runs up to 1, unless the signal stops it.
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 * @param {(done: number) => void} draw
 */
export async function over(milliseconds, signal, draw = () => {}) {
  const start = performance.now();
  for (let done = 0; done < 1 && !isStill();) {
    await new Promise(requestAnimationFrame);
    if (signal.aborted) return;
    done = Math.min(1, (performance.now() - start) / milliseconds);
    draw(done);
  }
}

/**
 * Show how a split was found. Sweep its region along each feature, the winner last, and go
 * back to the best cut.
 * @param {GuestMap} map
 * @param {Data} data
 * @param {Node} tree
 * @param {string} path
 * @param {AbortSignal} signal
 */
export async function sweep(map, data, tree, path, signal) {
  const [split, region] = [nodeAt(tree, path), regionOf(tree, path)];
  const best = cutOf(split);
  const milliseconds = path ? 600 : 1500; // the first sweep is slow enough to follow
  /** @type {(trial: Cut, upTo: number) => void} */
  const show = (trial, upTo) => map.showTrial(data, split, region, trial, upTo);

  for (const feature of [1 - best.feature, best.feature]) {
    const [low, high] = region[feature];
    await over(milliseconds, signal, (done) => {
      const threshold = low + done * (high - low);
      show({ feature, threshold }, threshold);
    });
  }
  const high = region[best.feature][1];
  await over(milliseconds * 0.7, signal, (done) => {
    const threshold = best.threshold + (high - best.threshold) * (1 - done) ** 3;
    show({ feature: best.feature, threshold }, high);
  });
}
