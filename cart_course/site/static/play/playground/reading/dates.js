// Dates and times of day, as people write them. See cart/_input/spelling.py.

import { RULES } from "./rules.js";

/** @import { Spelling } from "./types.d.ts" */
/** @typedef {Exclude<Spelling, { kind: "number" }>} MomentSpelling */

const { DATE_FORMATS, ISO, ISO_START, TIME, WEEKDAY } = RULES.spelling;
export const HOUR = 3_600_000; // in milliseconds
const N_SAMPLED = 5;

// Python's libraries know these forms by heart, so they are not among its rules.
const MONTHS = [
  ..."january february march april may june".split(" "),
  ..."july august september october november december".split(" "),
];
const SHORT_MONTHS = MONTHS.map((month) => month.slice(0, 3));
const FIRST_SHORT_YEAR = 69; // 69 is 1969, and 68 is 2068
/** @type {Record<string, string>} */
const FIELDS = {
  "%d": "(?<day>\\d\\d?)",
  "%m": "(?<month>\\d\\d?)",
  "%Y": "(?<year>\\d{4})",
  "%y": "(?<shortYear>\\d\\d)",
  "%B": `(?<name>${MONTHS.join("|")})`,
  "%b": `(?<name>${SHORT_MONTHS.join("|")})`,
  ".": "\\.",
  " ": "\\s+",
};
const ISO_DAY = /^(?<year>\d{4})-(?<month>\d\d)(?:-(?<day>\d\d?)(?:[T ](?<time>.+))?)?$/;
const ISO_TIME =
  /^([01]?\d|2[0-3])(?::?([0-5]\d)(?::?([0-5]\d(?:\.\d*)?))?)? *(?:Z|([-+])(\d\d?):?(\d\d)?)?$/;

/** @type {Map<string, RegExp>} */
const PATTERNS = new Map(
  DATE_FORMATS.map((/** @type {string} */ format) => {
    const source = format.replace(/%.|[. ]/g, (field) => FIELDS[field]);
    return [format, new RegExp(`^${source}$`, "i")];
  }),
);

/**
 * The start of a day, or NaN if there is no such day.
 * @param {Record<string, string | undefined>} [fields]
 */
function midnightOf(fields) {
  if (!fields) return NaN;
  const { day = "1", month, name, shortYear } = fields;
  const century = Number(shortYear) < FIRST_SHORT_YEAR ? 2000 : 1900;
  const year = shortYear ? century + Number(shortYear) : Number(fields.year);
  const place = name ? SHORT_MONTHS.indexOf(name.slice(0, 3).toLowerCase()) : Number(month) - 1;
  const date = new Date(0);
  date.setUTCFullYear(year, place, Number(day));
  return date.getUTCMonth() === place ? date.getTime() : NaN; // 30 February spills into March
}

/** @param {string} text */
function readIso(text) {
  const fields = ISO_DAY.exec(text)?.groups;
  const time = ISO_TIME.exec(fields?.time ?? "00");
  if (!time) return NaN;
  const [, hour, minute = 0, second = 0, sign, zoneHours = 0, zoneMinutes = 0] = time;
  const zone = (sign === "-" ? -1 : 1) * (60 * Number(zoneHours) + Number(zoneMinutes));
  const minutes = 60 * Number(hour) + Number(minute) - zone;
  return midnightOf(fields) + 1000 * (60 * minutes + Number(second));
}

/**
 * The text of the date alone, and the time of day, which is NaN if it has none.
 * @param {string} whole
 */
function dayAndHours(whole) {
  const text = whole.replace(WEEKDAY.part, "");
  const time = TIME.part.exec(text);
  if (!time) return { day: text, hours: NaN };
  const { minute, second = 0, half } = time.groups;
  let hour = Number(time.groups.hour);
  if (half) hour = (hour % 12) + (half.toLowerCase() === "p" ? 12 : 0);
  const seconds = 60 * Number(minute) + Number(second);
  return { day: text.slice(0, time.index), hours: hour + seconds / 3600 };
}

/**
 * @param {string} day
 * @param {string} format
 */
const readDay = (day, format) => midnightOf(PATTERNS.get(format)?.exec(day)?.groups);

/**
 * A date in milliseconds since 1970, a time of day in hours, or NaN.
 * @param {string} text
 * @param {MomentSpelling} spelling
 */
export function readMoment(text, spelling) {
  if (spelling.kind === "date" && spelling.format === ISO) return readIso(text);
  const { day, hours } = dayAndHours(text);
  if (spelling.kind === "clock") return day === "" ? hours : NaN;
  return readDay(day, spelling.format) + Math.round((hours || 0) * HOUR);
}

/**
 * Those that fit any of a few of the texts. Day first comes before month first.
 * @param {string[]} texts
 */
export function dateSpellings(texts) {
  const step = Math.max(1, Math.floor(texts.length / N_SAMPLED));
  const sample = texts.filter((_, i) => i % step === 0);
  const days = sample.map((text) => dayAndHours(text).day);
  /** @type {MomentSpelling[]} */
  const found = [];
  const looksLikeIso = sample.some((text) => text.search(ISO_START.part) === 0);
  if (looksLikeIso) found.push({ kind: "date", format: ISO });
  if (days.includes("")) found.push({ kind: "clock" });
  for (const format of DATE_FORMATS) {
    const fits = days.some((day) => !Number.isNaN(readDay(day, format)));
    if (fits) found.push({ kind: "date", format });
  }
  return found;
}
