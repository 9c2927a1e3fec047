// Seeded draws that are the same in every browser. Shared games depend on them.

/** @import { Random } from "./types.d.ts" */

/**
 * A function that gives numbers from 0 up to 1. It is a linear congruential generator.
 * @param {number} seed
 * @returns {Random}
 */
export function generator(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    // Neighbouring seeds would give similar streams, so each state is scrambled.
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/**
 * @template T
 * @param {T[]} items
 * @param {Random} random
 */
export const pick = (items, random) => items[Math.floor(random() * items.length)];

/**
 * @template T
 * @param {Iterable<T>} items
 * @param {Random} random
 */
export function shuffled(items, random) {
  const order = [...items];
  for (let i = order.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    [order[i], order[j]] = [order[j], order[i]];
  }
  return order;
}
