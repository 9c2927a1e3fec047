// The trees take `data`, which is {features, target}, and lists of row numbers.
//
// A feature has `x`, with NaN for a blank. If it has `levels`, x holds positions in them.
// The target has `y`. If it has `classes`, y holds positions in them, and the first
// `nClasses` are those of the training rows.

export const MISSING = 0; // the rank of a blank
const ROW_RANGE = 2 ** 20; // a sort key holds a row's number below this, and its rank above

/** The feature with its distinct `values`, and each row's `rank` among them, from 1. */
export function ranked(feature) {
  const known = Float64Array.from(feature.x).filter((value) => !Number.isNaN(value));
  const values = known.sort().filter((value, i) => value !== known[i - 1]);
  const rankOf = new Map();
  values.forEach((value, i) => rankOf.set(value, i + 1));
  const rank = Int32Array.from(feature.x, (value) => rankOf.get(value) ?? MISSING);
  return { ...feature, values, rank };
}

/** The rows, pooled into a bin for each distinct value, in rising order. Blanks come first. */
export function binsOf({ rank, values }, rows) {
  const bins = [];
  const newBin = (place) => ({ value: values[place - 1] ?? NaN, rows: [] });
  if (values.length < rows.length) {
    // With few values, dealing the rows out is quicker than sorting them.
    const byRank = new Array(values.length + 1);
    for (const row of rows) (byRank[rank[row]] ??= newBin(rank[row])).rows.push(row);
    return byRank.filter(Boolean);
  }
  const keys = new Float64Array(rows.length);
  rows.forEach((row, i) => (keys[i] = rank[row] * ROW_RANGE + row));
  let last = -1;
  for (const key of keys.sort()) {
    const place = Math.floor(key / ROW_RANGE);
    if (place !== last) bins.push(newBin(place));
    bins[bins.length - 1].rows.push(key - place * ROW_RANGE);
    last = place;
  }
  return bins;
}

export const isBlankBin = (bin) => Number.isNaN(bin.value);
