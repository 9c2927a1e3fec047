// Fit a user's words into a drawing, by how wide their letters really are.

export const FONT = { "font-family": "Helvetica, Arial, sans-serif", "font-size": 11 };

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
ruler.font = `600 ${FONT["font-size"]}px ${FONT["font-family"]}`; // bold is the wider
/** @type {Map<string, number>} */
const letterWidths = new Map();

/** @param {string} text */
export function widthOf(text) {
  let width = 0;
  for (const letter of text) {
    if (!letterWidths.has(letter)) letterWidths.set(letter, ruler.measureText(letter).width);
    width += Number(letterWidths.get(letter));
  }
  return width;
}

/**
 * XML cannot hold control characters.
 * @param {string} text
 */
export const printable = (text) => text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ");

/**
 * Lines that fit a width, broken after spaces and underscores where that is possible.
 * @param {string} text
 * @param {number} room
 */
export function wrapped(text, room) {
  /** @param {string} words */
  const fits = (words) => widthOf(words.trim()) <= room;
  const words = printable(text).split(/(?<=[ _])/);
  const pieces = words.flatMap((word) => (fits(word) ? [word] : [...word]));
  const lines = [""];
  for (const piece of pieces) {
    if (fits(lines[lines.length - 1] + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trim()).filter(Boolean);
}

/**
 * @param {string[]} lines
 * @param {number} room
 * @param {number} mostLines
 */
function cutShort(lines, room, mostLines) {
  if (lines.length <= mostLines) return lines;
  const last = [...lines[mostLines - 1]];
  while (widthOf(`${last.join("")}…`) > room) last.pop();
  return [...lines.slice(0, mostLines - 1), `${last.join("")}…`];
}

/**
 * The lines of each text. A long one is cut short, unless it would then look like another.
 * @param {string[]} texts
 * @param {number} room
 * @param {number} mostLines
 */
export function toldApart(texts, room, mostLines) {
  const forms = [...new Set(texts)].map((text) => {
    const whole = wrapped(text, room);
    return { text, whole, short: cutShort(whole, room, mostLines) };
  });
  /** @type {Map<string, number>} */
  const nAlike = new Map();
  for (const { short } of forms) nAlike.set(short.join(), (nAlike.get(short.join()) ?? 0) + 1);
  return new Map(
    forms.map(({ text, whole, short }) => [text, nAlike.get(short.join()) === 1 ? short : whole]),
  );
}
