// What the modules of reading/ and planning/ take and give.

import type { Scheme } from "../planning/folds.js";
import type { DividedData, Feature } from "../../trees/types.d.ts";

/** What the user has chosen. Most stand for an argument of `read_table` or `make_plan`. */
export interface Options {
  sheet?: string;
  separator?: string;
  decimal?: string;
  dayfirst?: boolean;
  skipped?: number[]; // rows of the file, from 0
  keepRows?: boolean; // even those that look like totals or notes
  blanks?: [string, string][]; // a column, and a text that means missing in it
  asText?: string[];
  target?: string;
  isNumber?: boolean;
  leftOut?: string[];
  kept?: string[]; // although they only name the rows
  ignoreCopies?: boolean;
  ignoreGroup?: boolean;
  ignoreTime?: boolean;
}
export interface Fix {
  label: string;
  change: Options;
}
export interface Note {
  text: string;
  fixes: Fix[];
}

export interface Row {
  number: number; // in the file, from 0
  cells: string[];
}
export interface Layout {
  separator: string; // which is empty for a workbook
  sheets: string[];
  sheet?: string;
  headerRow: number;
  lastRow: number;
  nNames: number;
  isRagged: boolean; // whether any row has empty cells beyond the last name
}
export interface Sheet {
  layout: Layout;
  names: string[];
  rows: Row[];
  skipped: Row[];
}

/** A column whose type is not settled. It has plain numbers, or else texts. */
export type RawColumn =
  | { name: string; numbers: Float64Array; cells?: undefined }
  | { name: string; numbers?: undefined; cells: string[] }; // with "" for a blank

export interface Texts {
  texts: string[]; // the distinct ones, in the order in which they come
  counts: number[];
  index: Int32Array; // of each row's text, or -1 for a blank
}
export type Spelling =
  | { kind: "number"; decimal: string; currency: string; unit: string }
  | { kind: "date"; format: string }
  | { kind: "clock" };

export type Kind = Spelling["kind"] | "category";
/** Dates are in milliseconds since 1970, and times of day in hours. */
export interface Column {
  name: string;
  kind: Kind;
  x: Float64Array;
  levels?: string[];
  cells?: string[]; // of categories and times of day, which Python keeps as text
}
export interface RankedColumn extends Column {
  values: Feature["values"];
  rank: Int32Array;
  codes: Int32Array; // equal for equal cells, from 1, with 0 for a blank
  nCodes: number;
}

export interface NamedFeature extends Feature {
  name: string;
  kind: Kind;
}
export interface NamedData extends DividedData {
  scheme: Scheme;
  features: NamedFeature[];
  rowNumbers: number[];
}

export interface Preview {
  name: string;
  kind: Kind;
  examples: string[];
  nBlank: number;
}
export interface Table {
  notes: Note[]; // what stops the table from being used
  decisions: Note[]; // what was done with it, and how to undo that
  layout?: Layout;
  nRows?: number;
  columns?: Preview[];
  target?: string;
  isNumber?: boolean;
  tasks?: boolean[]; // what `isNumber` may be
  unused?: string[]; // the columns that are left out without being asked
  group?: string;
  data?: NamedData;
}
