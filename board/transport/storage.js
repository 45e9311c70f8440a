// @ts-check
// What a tab, or a frame in it, keeps through a reload: each store's state and undo history, and the files that those name.
import { webStorage } from "./web-storage.js";

const MAX_FILES = 150;
const ORDER = "order";
const OF_FRAMES = "representer frame 1 ";

export class TabStorage {
  /** @type {Map<string, string>} */
  #stores = new Map();
  /** The least recently needed come first. @type {Map<string, string>} */
  #files = new Map();
  #prefix;
  #storage;

  /**
   * @param {string} root The app's path, since one host may serve several.
   * @param {string} frame The frame's name, or "" for the tab itself. Those of older frames sort first.
   * @param {Storage | null} storage
   */
  constructor(root, frame, storage = webStorage("sessionStorage")) {
    this.#prefix = frame ? `${OF_FRAMES}${frame} ${root} ` : `representer 1 ${root} `;
    this.#storage = storage;
    if (!storage) return;
    const names = this.#keys(this.#prefix).map((key) => key.slice(this.#prefix.length));
    const order = (storage.getItem(this.#prefix + ORDER) ?? "").split(" ");
    for (const name of names.filter((name) => name !== ORDER).sort((a, b) => order.indexOf(a) - order.indexOf(b))) {
      (name.startsWith("file-") ? this.#files : this.#stores).set(name, storage.getItem(this.#prefix + name) ?? "");
    }
  }

  get stores() {
    return Object.fromEntries(this.#stores);
  }

  /** Those of these files that are still here, or else all. @param {string[]} [names] */
  files(names) {
    return Object.fromEntries([...this.#files].filter(([name]) => !names || names.includes(name)));
  }

  /** @param {Record<string, string>} stores @param {Record<string, string>} files @param {string[]} needed Never dropped. */
  keep(stores, files, needed) {
    for (const name of new Set([...Object.keys(files), ...needed])) {
      const text = files[name] ?? this.#files.get(name);
      this.#files.delete(name);
      if (text) this.#files.set(name, text);
    }
    while (this.#files.size > MAX_FILES && this.#dropOldest(needed));
    for (const [name, text] of Object.entries(stores)) this.#stores.set(name, text);
    const changes = { ...files, ...stores };
    for (const [name, text] of Object.entries(changes)) this.#write(name, text, needed);
    if (Object.keys(changes).length) this.#write(ORDER, [...this.#files.keys()].join(" "), needed);
  }

  /** @param {string} name @param {string} text @param {string[]} needed */
  #write(name, text, needed) {
    do {
      try {
        return this.#storage?.setItem(this.#prefix + name, text);
      } catch {
        // The storage is full, and old files make room.
      }
    } while (this.#dropOldest(needed) || this.#dropFromOtherFrame());
  }

  /** @param {string} prefix */
  #keys(prefix) {
    const keys = Array.from({ length: this.#storage?.length ?? 0 }, (_, i) => this.#storage?.key(i) ?? "");
    return keys.filter((key) => key.startsWith(prefix));
  }

  /** A frame that has gone leaves its items behind. One that is still open has them in memory too. */
  #dropFromOtherFrame() {
    const [oldest] = this.#keys(OF_FRAMES).filter((key) => !key.startsWith(this.#prefix)).sort();
    if (oldest) this.#storage?.removeItem(oldest);
    return Boolean(oldest);
  }

  /** @param {string[]} needed */
  #dropOldest(needed) {
    const name = [...this.#files.keys()].find((name) => !needed.includes(name));
    if (name === undefined) return false;
    this.#storage?.removeItem(this.#prefix + name);
    return this.#files.delete(name);
  }
}
