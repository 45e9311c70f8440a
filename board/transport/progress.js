// @ts-check
// A student's steps and answers, which outlast the tab. docs/links.md gives the format, which is a contract.

function browserStorage() {
  try {
    return globalThis.localStorage ?? null;
  } catch {
    return null; // as in a sandboxed frame
  }
}

export class Progress {
  #prefix;
  #storage;

  /** @param {string} root The app's path, since one host may serve several. @param {Storage | null} storage */
  constructor(root, storage = browserStorage()) {
    this.#prefix = `representer progress 1 ${root} `;
    this.#storage = storage;
  }

  /** An item a step, so that two tabs never overwrite each other's. @returns {Record<string, string>} */
  read() {
    const storage = this.#storage;
    const keys = Array.from({ length: storage?.length ?? 0 }, (_, i) => storage?.key(i) ?? "").filter((key) => key.startsWith(this.#prefix));
    return Object.fromEntries(keys.map((key) => [key.slice(this.#prefix.length), storage?.getItem(key) ?? ""]));
  }

  /** @param {Record<string, string | null>} changes null removes an item. */
  write(changes) {
    try {
      for (const [name, text] of Object.entries(changes)) {
        if (text === null) this.#storage?.removeItem(this.#prefix + name);
        else this.#storage?.setItem(this.#prefix + name, text);
      }
    } catch (error) {
      console.warn(error); // the storage is full, and the visit still remembers
    }
  }
}
