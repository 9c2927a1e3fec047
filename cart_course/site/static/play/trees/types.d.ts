// What the modules in this folder take and give. A row is a row's number.

export type Numbers = number[] | Float64Array;
export type Random = () => number;

export interface RawFeature {
  x: Numbers; // with NaN for a blank
  levels?: string[]; // if these are given, x holds positions in them
}
export interface Feature extends RawFeature {
  values: Numbers; // the distinct ones, in rising order
  rank: Int32Array; // of each row among them, from 1
}
export interface Target {
  y: Numbers;
  classes?: string[]; // if these are given, y holds positions in them
  nClasses: number; // the first so many classes are those of the training rows
  name?: string;
  metric?: "R²" | "accuracy" | "AUC";
  span?: number; // from the lowest number to the highest
}
export interface Data {
  features: Feature[];
  target: Target;
  leafSize?: number; // the fewest rows that a split may leave on one side
}
export interface DividedData extends Data {
  train: number[];
  heldOut: number[];
}
export interface Bin {
  rank: number;
  value: number;
  rows: number[];
}

/** What a criterion knows of one node, as its rows cross a cut. */
export interface Tally {
  impurity: number;
  prediction: number;
  counts?: number[]; // of the classes
  restart(): void;
  moveLeft(row: number): void;
  gain(): number;
  views(): ((row: number) => number)[];
}

export type Test = { missingLeft: boolean } & (
  | { threshold: number; categories?: undefined }
  | { threshold?: undefined; categories: Set<number> }
);
export type Question = Test & { feature: number };
export interface Split<Asked = Question> {
  question: Asked;
  gain: number;
}
export type Chooser = (data: Data, rows: number[]) => Split | null;

/** A tree of questions alone. A leaf is {}. */
export type Plan = NoQuestion | { question: Question; left: Plan; right: Plan };
interface NoQuestion {
  question?: undefined;
  left?: undefined;
  right?: undefined;
}

/** A plan that the training rows have been sent down. */
export type Node = (Fitted & NoQuestion) | Branch;
export interface Branch extends Fitted {
  question: Question;
  left: Node;
  right: Node;
}
interface Fitted {
  rows: number[];
  path: string; // from the root, such as "LRL"
  prediction: number;
  impurity: number;
  counts?: number[];
}

/** A forest's tree, and the features' values as it sees them. */
export interface Member {
  tree: Node;
  columns: Numbers[];
}
