// The made-up guests of one party. A shared link names its party by number, so the
// draws here, and their order, must never change.

import { ranked } from "../trees/features.js";
import { generator, pick } from "../trees/random.js";

/** @import { DividedData, Random } from "../trees/types.d.ts" */
/** @import { Place } from "./types.d.ts" */

export const N_KNOWN = 50;
export const N_NEW = 200;
export const SPECIES = ["bonobo", "fox", "koala"];
export const FOOD = ["fruit", "meat", "eucalyptus"];
export const FEATURES = ["height", "weight"];
// Measurements are in tenths, so that they are whole numbers.
export const BOUNDS = [
  [40, 80],
  [20, 50],
];

const CENTRES = [
  [71, 38],
  [58, 27],
  [48, 41],
];
const SPREAD = [5.5, 4.5];
const STRAYS = 0.25; // this share of the guests have the measurements of any species
const ELBOW_ROOM = 2.8; // between known guests, so that no face hides another

/**
 * Nearly normal, with a variance of 1. It needs no function that browsers round differently.
 * @param {Random} random
 */
const bell = (random) => (random() + random() + random() - 1.5) * 2;

/**
 * @param {Place} centre
 * @param {Random} random
 */
function drawPlace(centre, random) {
  return centre.map((middle, i) => Math.round(middle + SPREAD[i] * bell(random)));
}

/** @param {Place} place */
const isOnMap = (place) => place.every((x, i) => BOUNDS[i][0] + 1 < x && x < BOUNDS[i][1] - 1);

/**
 * @param {number} count
 * @param {number} room
 * @param {Random} random
 */
function drawGuests(count, room, random) {
  /** @type {{ species: number, place: Place }[]} */
  const guests = [];
  /** @param {Place} place */
  const hasRoom = ([h, w]) =>
    guests.every(({ place }) => (place[0] - h) ** 2 + (place[1] - w) ** 2 >= room ** 2);
  while (guests.length < count) {
    const species = guests.length % SPECIES.length;
    const isStray = random() < STRAYS;
    let place;
    do {
      place = drawPlace(isStray ? pick(CENTRES, random) : CENTRES[species], random);
    } while (!isOnMap(place) || !hasRoom(place));
    guests.push({ species, place });
  }
  return guests;
}

/**
 * The guests, as data for a tree. The known ones are `train`, and the new are `heldOut`.
 * @param {number} number
 * @returns {DividedData}
 */
export function party(number) {
  const random = generator(number);
  const guests = [...drawGuests(N_KNOWN, ELBOW_ROOM, random), ...drawGuests(N_NEW, 1, random)];
  const rows = [...guests.keys()];
  return {
    features: FEATURES.map((_, i) => ranked({ x: guests.map((g) => g.place[i]) })),
    target: { y: guests.map((g) => g.species), classes: SPECIES, nClasses: SPECIES.length },
    train: rows.slice(0, N_KNOWN),
    heldOut: rows.slice(N_KNOWN),
  };
}
