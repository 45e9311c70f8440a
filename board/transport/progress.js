// @ts-check
// Progress, homework and drafts, which outlast the tab. docs/links.md gives the format, which is a contract.
import { webStorage } from "./web-storage.js";

/** @typedef {Record<string, string | null>} Changes null removes an item. */

export class Progress {
  #prefix;
  #storage;
  /** What the visit has been told. @type {Record<string, string>} */
  #known = {};
  /** What the browser would not store. It lasts until the page is left. @type {Map<string, string>} */
  #refused = new Map();

  /** @param {string} root The app's path, since one host may serve several. @param {Storage | null} storage */
  constructor(root, storage = webStorage("localStorage")) {
    this.#prefix = `representer progress 1 ${root} `;
    this.#storage = storage;
  }

  /** Whether something would be lost with the tab. */
  get failed() {
    return this.#refused.size > 0;
  }

  /** An item a step, answer or draft, so that two tabs never overwrite each other's. @returns {Record<string, string>} */
  read() {
    const storage = this.#storage;
    const keys = Array.from({ length: storage?.length ?? 0 }, (_, i) => storage?.key(i) ?? "").filter((key) => key.startsWith(this.#prefix));
    const stored = keys.map((key) => [key.slice(this.#prefix.length), storage?.getItem(key) ?? ""]);
    this.#known = Object.fromEntries([...stored, ...this.#refused]);
    return { ...this.#known };
  }

  /** @param {Changes} changes */
  write(changes) {
    for (const [name, text] of Object.entries(changes)) {
      this.#refused.delete(name);
      if (text === null) {
        delete this.#known[name];
        this.#storage?.removeItem(this.#prefix + name);
      } else {
        this.#known[name] = text;
        if (!this.#store(name, text)) this.#refused.set(name, text);
      }
    }
  }

  /** Calls `changed` with what other tabs have stored, once this one is in sight. @param {(changes: Changes) => void} changed */
  follow(changed) {
    const look = () => {
      if (document.hidden) return;
      const [before, now] = [this.#known, this.read()];
      const names = Object.keys({ ...before, ...now }).filter((name) => before[name] !== now[name]);
      if (names.length) changed(Object.fromEntries(names.map((name) => [name, now[name] ?? null])));
    };
    addEventListener("storage", look);
    addEventListener("pageshow", ({ persisted }) => persisted && look());
    document.addEventListener("visibilitychange", look);
  }

  /** @param {string} name @param {string} text */
  #store(name, text) {
    try {
      this.#storage?.setItem(this.#prefix + name, text);
      return this.#storage !== null;
    } catch {
      return false; // the storage is full
    }
  }
}
