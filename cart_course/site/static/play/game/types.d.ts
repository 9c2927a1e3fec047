// What the game's modules take and give.

import type { DividedData, Plan } from "../trees/types.d.ts";

/** A question of the game, where every feature is a number and none is blank. */
export interface Cut {
  feature: number;
  threshold: number;
}
export type Region = number[][]; // [low, high] for each feature
export type Place = number[]; // a height and a weight
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The computer's plan after a move, and the path of the leaf that this move cut. */
export interface Turn {
  plan: Plan;
  path: string;
}

/** What an address asks for. */
export interface Invitation {
  number: number; // of the party
  friend?: Plan;
  isDamaged?: boolean;
}

/** All that follows from a game's address. */
export interface Game extends Invitation {
  address: string;
  data: DividedData;
  turns: Turn[]; // by the number of cuts
}

export type Player = "you" | "friend" | "computer" | "overgrown";

/** All that the player has done, which a reload has to restore. */
export interface Progress {
  stage: "shared" | "cut" | "grow" | "gate";
  plan: Plan;
  earlier: Plan[]; // for Undo
  chosen: string; // the path of the cut that the keys move, and that Turn it turns
  nTurns: number; // the computer's cuts so far
  goal: number; // it is moving until it has this many
  shown: Player; // whose tree is on the map, once the gate is open
}

/** One line of the result. */
export interface Score {
  player: Player;
  nCuts: number;
  nKnown: number; // of the known guests, those who are fed
  nNew: number;
}

/** What a player can do on the map. */
export interface Moves {
  choose(path: string): void;
  move(path: string, threshold: number): void;
  turn(path: string): void;
  add(path: string, place?: Place): void;
}
