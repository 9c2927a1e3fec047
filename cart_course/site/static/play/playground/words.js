// Questions, values and answers in words.

import { plural } from "../elements.js";
import { countUpTo } from "../trees/features.js";

const MOST_NAMED = 3; // categories in a question
const MOST_DIGITS = 15;
export const HOUR = 3_600_000;
const DAY = 24 * HOUR;

export const rounded = (number, digits = 4) => Number(number.toPrecision(digits));

/** A number with enough digits to place it within a range, as 2013.4 is among some years. */
export function roundedWithin(number, span, fewestDigits = 4) {
  const nShared = Math.floor(Math.log10(Math.abs(number))) - Math.floor(Math.log10(span));
  const digits = Number.isFinite(nShared) ? Math.max(fewestDigits, nShared + 3) : fewestDigits;
  return rounded(number, Math.min(digits, MOST_DIGITS));
}

export const scoreWords = (score) =>
  score
    .toFixed(3)
    .replace(/^-(?=0\.000)/, "")
    .replace("-", "−");

/** A threshold with no more digits than it needs to fall between the same two values. */
function shortest(threshold, values) {
  const place = countUpTo(values, threshold) - 1;
  const [low, high] = [values[place] ?? -Infinity, values[place + 1] ?? Infinity];
  for (let digits = 4; digits < 17; digits++) {
    const short = rounded(threshold, digits);
    if (low <= short && short < high) return short;
  }
  return threshold;
}

export function valueWords(feature, value) {
  if (Number.isNaN(value)) return "blank";
  if (feature.levels) return feature.levels[value];
  if (feature.kind === "clock") {
    const time = new Date(Math.round(value * HOUR)).toJSON().slice(11, 19);
    return time.replace(/:00$/, "");
  }
  if (feature.kind !== "date") return String(value);
  const hasTimes = feature.values.some((moment) => moment % DAY);
  return new Date(value)
    .toJSON()
    .slice(0, hasTimes ? 19 : 10)
    .replace("T", " ");
}

function listWords(names, most) {
  if (names.length <= most) return names.join(", ");
  return `${names.slice(0, most - 1).join(", ")} and ${names.length - most + 1} more`;
}

export const hasBlanks = ({ x }, rows) => rows.some((row) => Number.isNaN(x[row]));

/** What a split asks of its feature, such as "≤ 5.5 or blank". */
export function testWords(data, { question, rows }, most = MOST_NAMED) {
  const { threshold, categories, missingLeft } = question;
  const feature = data.features[question.feature];
  if (threshold === -Infinity || categories?.size === 0) return "is blank";
  const orBlank = missingLeft && hasBlanks(feature, rows) ? " or blank" : "";
  if (categories) {
    const names = [...categories].sort((a, b) => a - b).map((code) => feature.levels[code]);
    return `${names.length > 1 ? "in" : "is"} ${listWords(names, most)}${orBlank}`;
  }
  const limit = feature.kind === "number" ? shortest(threshold, feature.values) : threshold;
  return `≤ ${valueWords(feature, limit)}${orBlank}`;
}

export function questionWords(data, node, most) {
  return `${data.features[node.question.feature].name} ${testWords(data, node, most)}?`;
}

export function answerWords({ classes, span }, prediction) {
  if (classes) return classes[prediction];
  const nWholeDigits = Math.abs(prediction).toFixed().length;
  return String(roundedWithin(prediction, span, Math.max(4, nWholeDigits)));
}

export function supportWords({ rows, counts, prediction }) {
  return counts ? `${counts[prediction]} of ${rows.length}` : plural(rows.length, "row");
}
