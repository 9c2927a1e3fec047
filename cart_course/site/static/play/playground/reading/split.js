// Which rows are held out. Steps of the golden ratio spread them evenly, and do not fall
// in step with a pattern in the file. Python can repeat them in one line.

export const STEP = 0.618034;
export const HELD_OUT = 0.25;

export const isHeldOut = (row) => (row * STEP) % 1 < HELD_OUT;
