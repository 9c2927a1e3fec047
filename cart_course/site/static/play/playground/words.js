// Questions, values and answers in words.

import { plural } from "../elements.js";
import { countUpTo } from "../trees/features.js";

const MOST_NAMED = 3; // categories in a question
const DAY = 86_400_000;

export const rounded = (number, digits = 4) => Number(number.toPrecision(digits));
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
  const limit = feature.kind === "date" ? threshold : shortest(threshold, feature.values);
  return `≤ ${valueWords(feature, limit)}${orBlank}`;
}

export function questionWords(data, node, most) {
  return `${data.features[node.question.feature].name} ${testWords(data, node, most)}?`;
}

export function answerWords({ classes }, prediction) {
  if (classes) return classes[prediction];
  return String(Math.abs(prediction) >= 1000 ? Math.round(prediction) : rounded(prediction));
}

export function supportWords({ rows, counts, prediction }) {
  return counts ? `${counts[prediction]} of ${rows.length}` : plural(rows.length, "row");
}
