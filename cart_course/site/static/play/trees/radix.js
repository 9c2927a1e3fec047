// Sort many numbers without comparing them: by each digit of their bits in turn, the least
// significant first. On a large table, that is quicker than the built-in sort.

/** @import { Numbers } from "./types.d.ts" */

const N_DIGITS = 4; // of 16 bits, in a float. The last starts with its sign
const SIGN = 0x8000;
const ALL_BITS = 0xffff;

/**
 * The digits of each number, changed so that they rise as the numbers do.
 * @param {Numbers} numbers
 */
function sortableDigits(numbers) {
  const digits = new Uint16Array(new Float64Array(numbers).buffer);
  for (let last = N_DIGITS - 1; last < digits.length; last += N_DIGITS) {
    const isNegative = digits[last] >= SIGN;
    // Of two negative numbers, the larger in size is the lower.
    if (isNegative) for (let i = 0; i < N_DIGITS; i++) digits[last - i] ^= ALL_BITS;
    else digits[last] ^= SIGN;
  }
  return digits;
}

/**
 * The numbers' positions, from that of the lowest. A NaN may come at either end.
 * @param {Numbers} numbers
 */
export function risingOrder(numbers) {
  const digits = sortableDigits(numbers);
  const next = new Int32Array(ALL_BITS + 2); // the next free place for each digit
  let order = new Int32Array(numbers.length);
  let dealt = new Int32Array(numbers.length);
  for (let i = 0; i < order.length; i++) order[i] = i;
  for (let place = 0; place < N_DIGITS; place++) {
    next.fill(0);
    for (let i = place; i < digits.length; i += N_DIGITS) next[digits[i] + 1]++;
    for (let i = 1; i < next.length; i++) next[i] += next[i - 1];
    // Positions with the same digit keep the order that the earlier digits gave them.
    for (let i = 0; i < order.length; i++) {
      dealt[next[digits[N_DIGITS * order[i] + place]]++] = order[i];
    }
    [order, dealt] = [dealt, order];
  }
  return order;
}
