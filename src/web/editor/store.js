// The reader's work, kept in the browser as bytes under paths; appendix C lists them. A page works on its own copy,
// and writes each change through. What cannot be written stays in that copy, and the reader is told.
import { openDB } from "idb";
import { decode, encode, equal, hash } from "./bytes.js";

/** @import { Bytes } from "./bytes.js" */
/** @typedef {{ path: string, bytes: Bytes, revision: number }} Saved each write has a new revision */
/**
 * @typedef {{ bytes?: Bytes, revision?: number, unsaved?: boolean, saving?: boolean, expendable?: boolean }} Item
 *   without bytes if deleted
 */

/** Of the database, and of an exported file. */
export const VERSION = 1;

export const FILES = "files/";
export const SETTINGS = "settings/";

const LATER = "The work in this browser was saved by a later edition of the book, and is left as it is.";
const UNAVAILABLE = "This browser does not let the page store anything.";
const FULL = "This browser's storage is full.";

/**
 * Where among the workbench's files to keep the other of two versions.
 * @param {string} path
 * @param {Bytes} bytes
 */
export function keptPath(path, bytes) {
  const name = [...path.replace(/.*\//s, "")].slice(-90).join(""); // so that the new name is not too long
  return FILES + name.replace(/(\.[^.]*){0,2}$/, (ending) => `-kept-${hash(bytes)}${ending}`);
}

/** @param {unknown} error */
function explain(error) {
  const name = error instanceof DOMException && error.name;
  return name === "VersionError" ? LATER : name === "QuotaExceededError" ? FULL : UNAVAILABLE;
}

export class Store {
  /** @type {Map<string, Item>} */
  #items = new Map();
  /** @type {Map<string, string>} why each of these paths could not be saved */
  #failures = new Map();
  /** @type {((path: string) => void)[]} */
  #listeners = [];
  #prefixes;
  #report;
  #database;

  /**
   * @param {string[]} prefixes of the paths that this page needs
   * @param {{ failure(reason?: string): void, kept(name: string): void }} report
   */
  constructor(prefixes, report) {
    this.#prefixes = prefixes;
    this.#report = report;
    this.#database = this.#open();
    this.ready = this.#refresh();
    addEventListener("focus", () => this.#refresh());
    addEventListener("pageshow", (event) => event.persisted && this.#refresh());
    addEventListener("beforeunload", (event) => {
      if ([...this.#items.values()].some((item) => item.unsaved && !item.expendable)) event.preventDefault();
    });
  }

  async #open() {
    return openDB("halfspace", VERSION, {
      upgrade: (database) =>
        database.createObjectStore("work", { keyPath: "path" }).createIndex("revision", "revision"),
      blocking: () => {
        // a later edition is waiting to convert it
        this.#database.then((database) => database.close());
        this.#database = Promise.reject(new DOMException(LATER, "VersionError"));
        this.#database.catch(() => {}); // the next write reports it
      },
    });
  }

  /** @param {string} path */
  get(path) {
    return this.#items.get(path)?.bytes;
  }

  /** @param {string} path */
  text(path) {
    return decode(this.get(path));
  }

  /** @param {string} prefix */
  paths(prefix) {
    return [...this.#items.keys()].filter((path) => path.startsWith(prefix) && this.get(path));
  }

  /**
   * @param {string} path
   * @param {Bytes | string | undefined} contents undefined to delete it
   * @param {boolean} expendable if it is not the reader's work, and so its loss needs no warning
   */
  set(path, contents, expendable = path.startsWith(SETTINGS)) {
    const bytes = typeof contents === "string" ? encode(contents) : contents;
    if (equal(bytes, this.get(path))) return;
    const item = Object.assign(this.#items.get(path) ?? {}, { bytes, unsaved: true, expendable });
    this.#items.set(path, item);
    this.#save(path, item).then(() => bytes || this.#retry());
    this.#announce(path);
  }

  /** @param {(path: string) => void} listener hears of each change, whether made here or in another tab */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** All of the work, from every page, and with what could not be saved. */
  async everything() {
    this.#prefixes = [""];
    await this.#refresh();
    return new Map(
      this.paths("")
        .sort()
        .map((path) => [path, /** @type {Bytes} */ (this.get(path))]),
    );
  }

  /** @param {string} path */
  #announce(path) {
    for (const listener of this.#listeners) listener(path);
  }

  /** Takes in what is new in the database, except where this page has a change of its own. */
  async #refresh() {
    /** @type {Map<string, Saved | undefined>} undefined if deleted */
    const news = new Map([...this.#items.keys()].map((path) => [path, undefined]));
    try {
      const work = (await this.#database).transaction("work").store;
      for (let at = await work.index("revision").openKeyCursor(); at; at = await at.continue()) {
        const path = String(at.primaryKey);
        if (at.key === this.#items.get(path)?.revision) news.delete(path);
        else if (this.#prefixes.some((prefix) => path.startsWith(prefix))) news.set(path, await work.get(path));
      }
    } catch {
      return; // nothing is lost until a write fails, and that reports the cause
    }
    for (const [path, saved] of news) {
      const item = this.#items.get(path);
      if (item?.unsaved || item?.revision === saved?.revision) continue;
      this.#items.set(path, { bytes: saved?.bytes, revision: saved?.revision });
      this.#announce(path);
    }
    this.#retry();
  }

  #retry() {
    for (const path of this.#failures.keys()) this.#save(path, /** @type {Item} */ (this.#items.get(path)));
  }

  /**
   * @param {string} path
   * @param {Item} item
   */
  async #save(path, item) {
    if (item.saving) return;
    item.saving = true;
    try {
      while (item.unsaved) {
        const bytes = item.bytes;
        item.revision = await this.#write(path, bytes, item.revision);
        item.unsaved = item.bytes !== bytes;
      }
      this.#failures.delete(path);
    } catch (error) {
      if (!item.bytes && !item.revision) {
        // never saved, and now deleted
        item.unsaved = false;
        this.#failures.delete(path);
      } else if (!item.expendable) this.#failures.set(path, explain(error));
    }
    item.saving = false;
    this.#report.failure([...this.#failures.values()][0]);
  }

  /**
   * Replaces a record, and gives its new revision. If another tab has written it since this one read it, the same
   * transaction keeps that version as a file.
   * @param {string} path
   * @param {Bytes | undefined} bytes
   * @param {number | undefined} expected
   */
  async #write(path, bytes, expected) {
    const { store: work, done } = (await this.#database).transaction("work", "readwrite");
    const revision = bytes && 1 + Math.random();
    const replace = async () => {
      /** @type {Saved | undefined} */
      const old = await work.get(path);
      await (bytes ? work.put({ path, bytes, revision }) : work.delete(path));
      if (!old || old.revision === expected || equal(old.bytes, bytes) || path.startsWith(SETTINGS)) return undefined;
      return String(await work.put({ ...old, path: keptPath(path, old.bytes) }));
    };
    const [kept] = await Promise.all([replace(), done]);
    if (kept) {
      this.#report.kept(kept.slice(FILES.length));
      this.#refresh();
    }
    return revision;
  }
}
