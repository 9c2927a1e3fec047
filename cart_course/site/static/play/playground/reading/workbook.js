// An Excel workbook as rows of text. Its library is fetched only when one is opened.

import { Refusal } from "./refusal.js";

const LIBRARY = new URL("../../read-excel-file.js", import.meta.url).href;
const ZIP_START = [0x50, 0x4b, 3, 4];
const FIRST_DAY = Date.UTC(1900, 0, 1); // Excel keeps a time of day as a moment before this

/** @param {ArrayBuffer} bytes */
export function isWorkbook(bytes) {
  const start = new Uint8Array(bytes);
  return ZIP_START.every((byte, i) => start[i] === byte);
}

/**
 * A cell as Python would print it.
 * @param {string | number | boolean | Date | null} cell
 */
function textOf(cell) {
  if (typeof cell === "boolean") return cell ? "True" : "False";
  if (!(cell instanceof Date)) return String(cell ?? "");
  const moment = Math.round(cell.getTime() / 1000) * 1000; // a fraction of a day is inexact
  const [day, time] = new Date(moment).toISOString().split(/[T.]/);
  return moment < FIRST_DAY ? time : `${day} ${time}`;
}

/**
 * One sheet's cells, which is the first unless another is wanted.
 * @param {ArrayBuffer} bytes
 * @param {string} [wanted]
 */
export async function readWorkbook(bytes, wanted) {
  const { default: readSheets } = await import(LIBRARY);
  /** @type {{ sheet: string, data: Parameters<typeof textOf>[0][][] }[]} */
  const all = await readSheets(bytes).catch(() => []);
  if (!all.length) {
    throw new Refusal("This file cannot be read as a workbook. Save it as .xlsx or “CSV UTF-8”.");
  }
  const { sheet, data } = all.find((one) => one.sheet === wanted) ?? all[0];
  const grid = data.map((cells) => cells.map(textOf));
  return { grid, separator: "", sheet, sheets: all.map((one) => one.sheet) };
}
