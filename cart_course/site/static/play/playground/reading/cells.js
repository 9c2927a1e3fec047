// What a cell holds. book/your-own-data.ipynb follows the same rules.

const BLANKS = new Set(["", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A"]);
const ISO_DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/;

export const SEPARATORS = { ",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars" };

export const isBlank = (cell) => BLANKS.has(cell.trim());
export const isEmpty = (cell) => !cell.trim();

/** Ways to write a number, each under an example. */
export const STYLES = {
  1234.5: { decimal: "." },
  "1234,5": { decimal: "," },
  "1,234.5": { decimal: ".", thousands: "," },
  "1.234,5": { decimal: ",", thousands: "." },
};

/** A function that gives a cell's number in one style, or NaN. */
export function numberReader(style) {
  const { decimal, thousands } = STYLES[style];
  const whole = thousands ? `(?:\\d+|[1-9]\\d{0,2}(?:[${thousands}]\\d{3})+)` : "\\d+";
  const digits = `(?:${whole}(?:[${decimal}]\\d*)?|[${decimal}]\\d+)`;
  const form = new RegExp(`^ *[-+]?${digits}(?:[eE][-+]?\\d+)? *$`);
  return (cell) => {
    if (!form.test(cell)) return NaN;
    const ungrouped = thousands ? cell.replaceAll(thousands, "") : cell;
    const number = Number(decimal === "." ? ungrouped : ungrouped.replace(decimal, "."));
    return Number.isFinite(number) ? number : NaN;
  };
}

/** A date such as 2007-11-09 in milliseconds since 1970, or NaN. */
export function readDate(cell) {
  const [, day, time = "00:00", zone = "Z"] = ISO_DATE.exec(cell.trim()) ?? [];
  const isReal = day && new Date(day).toJSON()?.startsWith(day); // unlike 30 February
  return isReal ? Date.parse(`${day}T${time}${zone}`) : NaN;
}

/** The styles that make numbers of the most cells. Several can tie, as they do for 1,200. */
export function likeliestStyles(cells) {
  const styles = Object.keys(STYLES);
  const counts = styles.map(
    (style) => cells.map(numberReader(style)).filter(Number.isFinite).length,
  );
  return styles.filter((_, i) => counts[i] === Math.max(...counts));
}
