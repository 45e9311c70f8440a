// @ts-check
// Light or dark: what an embedding page asks for, else what the visitor last chose, else what their system prefers.
import { webStorage } from "../transport/web-storage.js";

const KEY = "representer theme";

export class Theme {
  #system = matchMedia("(prefers-color-scheme: dark)");
  #node;
  #chosen;
  #changed;

  /** @param {HTMLElement} node @param {string | null} asked @param {() => void} changed */
  constructor(node, asked, changed) {
    this.#node = node;
    this.#chosen = asked ?? webStorage("localStorage")?.getItem(KEY);
    this.#changed = changed;
    this.#system.addEventListener("change", () => this.#apply());
    node.dataset.theme = this.name;
  }

  get name() {
    if (this.#chosen === "light" || this.#chosen === "dark") return this.#chosen;
    return this.#system.matches ? "dark" : "light";
  }

  toggle() {
    this.#chosen = this.name === "dark" ? "light" : "dark";
    try {
      localStorage.setItem(KEY, this.#chosen);
    } catch {
      // The choice then lasts until a reload.
    }
    this.#apply();
  }

  /** The embedding page has changed its own. @param {string} name */
  follow(name) {
    if (name === this.#chosen) return;
    this.#chosen = name;
    this.#apply();
  }

  #apply() {
    this.#node.dataset.theme = this.name;
    this.#changed();
  }
}
