// The user's work and file, kept in this browser's IndexedDB.
//
// Every save leaves a new stamp. A page writes only over the stamp that it last saw, so it
// never replaces what another tab has saved, or what it could not read, until it is told to.

import { Unreadable, textOfWork, workFrom } from "./format.js";

/** @import { Work } from "./format.js" */

// Several courses may share one host, and each keeps its own work.
const DATABASE = `playground ${new URL("../../../..", import.meta.url).pathname}`;
const SHELF = "saved"; // with the keys "work", "file" and "stamp"
const NOT_SAVED = "What you do here is not being saved.";
const OTHER_TAB = "Another tab has changed the saved work.";
const REFUSED = "This browser would not save your work, so a reload will lose it.";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBObjectStore} shelf */
const completion = ({ transaction }) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });

export class Store {
  /** @type {IDBDatabase | undefined} */
  #database;
  /** @type {unknown} */
  #stamp;
  /** @type {File | undefined} */
  #savedFile;
  #queue = Promise.resolve();
  #nWaiting = 0;
  obstacle = ""; // why nothing may be saved until the user says so
  failure = "";
  hasWork = false;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  get trouble() {
    return this.obstacle ? `${this.obstacle} ${NOT_SAVED}` : this.failure;
  }

  get isWriting() {
    return this.#nWaiting > 0;
  }

  /** @param {IDBTransactionMode} mode */
  async #shelf(mode) {
    if (!this.#database) {
      const request = indexedDB.open(DATABASE);
      request.onupgradeneeded = () => request.result.createObjectStore(SHELF);
      const database = (this.#database = await answerTo(request));
      database.onclose = database.onversionchange = () => {
        database.close();
        this.#database = undefined;
      };
    }
    return this.#database.transaction(SHELF, mode).objectStore(SHELF);
  }

  /** The saved work, if there is any that can be read. */
  async load() {
    try {
      const shelf = await this.#shelf("readonly");
      const answers = ["work", "file", "stamp"].map((key) => answerTo(shelf.get(key)));
      const [text, bytes, stamp] = await Promise.all(answers);
      this.#stamp = stamp;
      this.hasWork = text !== undefined;
      const work = this.hasWork ? workFrom(text, bytes) : null;
      this.#savedFile = work?.file;
      return work;
    } catch (error) {
      if (error instanceof Unreadable) this.obstacle = error.message;
      else this.failure = REFUSED;
      return null;
    } finally {
      this.onChange();
    }
  }

  /**
   * Changes are made one at a time, in order. One that a later one replaces is skipped.
   * @param {() => Promise<void>} change
   */
  #inTurn(change, mayBeSkipped = false) {
    this.#nWaiting++;
    this.#queue = this.#queue.then(async () => {
      try {
        if (!mayBeSkipped || this.#nWaiting === 1) await change();
        this.failure = "";
      } catch {
        this.failure = REFUSED;
      }
      this.#nWaiting--;
      this.onChange();
    });
    this.onChange();
    return this.#queue;
  }

  /**
   * @param {Work} work
   * @param {File} file
   */
  async #write(work, file) {
    if (this.obstacle) return;
    const bytes = file === this.#savedFile ? null : await file.arrayBuffer();
    const shelf = await this.#shelf("readwrite");
    if ((await answerTo(shelf.get("stamp"))) !== this.#stamp) {
      this.obstacle = OTHER_TAB;
      return;
    }
    const stamp = Math.random();
    if (bytes) shelf.put(bytes, "file");
    shelf.put(textOfWork(work), "work");
    shelf.put(stamp, "stamp");
    await completion(shelf);
    this.#stamp = stamp;
    this.#savedFile = file;
    this.hasWork = true;
  }

  /**
   * @param {Work} work
   * @param {File} file
   */
  save(work, file) {
    return this.#inTurn(() => this.#write(work, file), true);
  }

  /** Delete whatever is saved, which also lets this page save again. */
  forget() {
    return this.#inTurn(async () => {
      const shelf = await this.#shelf("readwrite");
      shelf.clear();
      await completion(shelf);
      this.#stamp = this.#savedFile = undefined;
      this.obstacle = "";
      this.hasWork = false;
    });
  }
}
