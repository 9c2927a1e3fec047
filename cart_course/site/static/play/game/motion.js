// The computer's moves, drawn over time unless the reader has asked for less motion.

import { nodeAt } from "../trees/tree.js";
import { regionOf } from "./cuts.js";

const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Call `draw` on each frame, with a fraction that runs up to 1. */
export async function over(milliseconds, draw = () => {}) {
  const start = performance.now();
  for (let done = 0; done < 1 && !isStill();) {
    await new Promise(requestAnimationFrame);
    done = Math.min(1, (performance.now() - start) / milliseconds);
    draw(done);
  }
}

/** Sweep a leaf along each feature, the winner last, and go back to the best cut. */
export async function sweep(map, data, tree, { path, question }, milliseconds) {
  const [leaf, region] = [nodeAt(tree, path), regionOf(tree, path)];
  for (const feature of [1 - question.feature, question.feature]) {
    const [low, high] = region[feature];
    await over(milliseconds, (done) => {
      const threshold = low + done * (high - low);
      map.showTrial(data, leaf, region, { feature, threshold }, threshold);
    });
  }
  const high = region[question.feature][1];
  await over(milliseconds * 0.7, (done) => {
    const threshold = question.threshold + (high - question.threshold) * (1 - done) ** 3;
    map.showTrial(data, leaf, region, { ...question, threshold }, high);
  });
}
