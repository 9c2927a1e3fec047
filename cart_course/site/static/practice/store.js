// The learner's answers, kept in this browser. What cannot be kept stays in memory,
// where it can still be exported, and what cannot be read is never written over.
import { parse, serialise, Trouble } from "./format.js";

const KEY = "cart-course-answers";
const BLOCKED = "This browser is not letting the site keep anything.";
const FULL = "This browser's storage is full.";

const unsaved = new Map(); // a name's entry, or null if it was deleted
const watchers = [];
let exported = null; // the text of the last export

function storedText() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    throw new Trouble(BLOCKED);
  }
}

function read() {
  const text = storedText();
  try {
    return text === null ? new Map() : parse(text);
  } catch (error) {
    throw new Trouble(`What this browser had kept cannot be read: ${error.message}.`);
  }
}

function write(entries) {
  try {
    localStorage.setItem(KEY, serialise(entries));
  } catch (error) {
    throw new Trouble(error.name === "QuotaExceededError" ? FULL : BLOCKED);
  }
  unsaved.clear();
}

function withUnsaved(entries) {
  for (const [name, entry] of unsaved) {
    if (entry) entries.set(name, entry);
    else entries.delete(name);
  }
  return entries;
}

/** Why the stored answers cannot be read, or "" if they can. */
export function readingTrouble() {
  try {
    read();
    return "";
  } catch (trouble) {
    return trouble.message;
  }
}

export const all = () => withUnsaved(readingTrouble() ? new Map() : read());

/** Keep one entry, or delete it if it is null. Return "", or why it was not kept. */
export function save(name, entry) {
  unsaved.set(name, entry);
  try {
    write(withUnsaved(read())); // read again, as another tab may have written
    return "";
  } catch (trouble) {
    return trouble.message;
  } finally {
    notify();
  }
}

/** Keep all of these entries or, with a Trouble, none of them. */
export function saveAll(entries) {
  write(new Map([...withUnsaved(read()), ...entries]));
  notify();
}

export function clear() {
  storedText(); // which says so, if storage is blocked
  localStorage.removeItem(KEY);
  unsaved.clear();
  notify();
}

/** Download the answers. If they cannot be read here, they are given as they are. */
export function download() {
  exported = readingTrouble() && !unsaved.size ? storedText() : serialise(all());
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([exported], { type: "application/json" }));
  link.download = `${KEY}-${new Date().toLocaleDateString("sv")}.json`; // year first
  link.click();
  return link.download;
}

export const isAtRisk = (name) => unsaved.get(name) && exported !== serialise(all());

/** Call this now, and whenever the answers may have changed. */
export function watch(watcher) {
  watchers.push(watcher);
  watcher(all());
}

function notify() {
  const entries = all();
  for (const watcher of watchers) watcher(entries);
}

addEventListener("storage", notify); // another tab
addEventListener("pageshow", (event) => event.persisted && notify()); // the Back button
