// @ts-check
// The data dialog: takes a file or pasted cells, and shows the form that the visit makes of them.
/** @import { Block, Event } from "../protocol.js" */
/** @import { Board } from "../board.js" */
/** @import { Owner } from "./blocks.js" */
import { el, set } from "../render/dom.js";
import { icon } from "../render/icons.js";
import { blockList } from "./blocks.js";
import { base64 } from "./files.js";

const MAX_MB = 20;
const SOURCES = ["Upload a file", "Paste cells"];
const FORMATS = "A table (CSV or other text, xlsx, ARFF, KEEL, LIBSVM, MATLAB), or an experiment file";

export class DataDialog {
  /** The file, and each choice and second file since. @type {Event[]} */
  #events = [];
  #form = el("div", { class: "form-area" });
  #refusal = el("p", { class: "problem", role: "alert", hidden: true });
  #list;
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    this.#list = blockList(this.#form, this.#owner());
    const close = el("button", { class: "icon quiet", "aria-label": "Close", onclick: () => this.node.close() }, icon("remove"));
    const heading = el("header", {}, el("div", { role: "heading", "aria-level": 2 }, "Your own data"), close);
    /** @type {HTMLDialogElement} */
    this.node = el("dialog", { "aria-label": "Your own data" }, heading, this.#sources(), this.#refusal, this.#form);
  }

  open() {
    this.#board.finish();
    this.node.showModal();
  }

  /** What a new visit needs to show the same form. */
  resume() {
    return this.#events;
  }

  /** @param {Block[]} blocks */
  update(blocks) {
    this.#list.update(blocks);
  }

  /** @param {boolean} busy */
  showBusy(busy) {
    if (!busy) set(this.#form, { "aria-busy": false });
  }

  /** The form's controls are choices about the file, and not keys of the page. @returns {Owner} */
  #owner() {
    const board = this.#board;
    return {
      tab: board.tab,
      dialog: this,
      pending: (name) => board.pending(name),
      hold: (end) => board.hold(end),
      finish: (keep) => board.finish(keep),
      set: (name, value, live) => void (live || this.#send({ type: "choose-data", name, value: String(value) })),
      send: (event) => {
        if (event.type === "open-file") {
          // It replaces any earlier one, which a new visit need not be sent.
          this.#events = this.#events.filter(({ type }) => type !== event.type);
          return this.#send(event);
        }
        board.send(event);
        if (event.type === "use-data") this.node.close();
      },
    };
  }

  /** @param {Event} event */
  #send(event) {
    this.#events.push(event);
    set(this.#form, { "aria-busy": "true" });
    this.#board.send(event);
  }

  #sources() {
    const picker = el("input", { type: "file", "aria-label": "File" });
    const cells = el("textarea", { rows: 4, "aria-label": "Cells from a spreadsheet", spellcheck: "false" });
    const read = el("button", { onclick: () => this.#read("Pasted cells", new Blob([cells.value])) }, "Read these cells");
    const panes = [el("div", { class: "source" }, FORMATS, picker), el("div", { class: "source" }, "Cells from a spreadsheet, with or without their names", cells, read)];
    const tabs = SOURCES.map((label, k) => el("button", { onclick: () => show(k) }, label));
    /** @param {number} chosen */
    function show(chosen) {
      tabs.forEach((tab, k) => set(tab, { "aria-pressed": String(k === chosen) }));
      panes.forEach((pane, k) => (pane.hidden = k !== chosen));
    }
    show(0);
    set(picker, { onchange: () => picker.files[0] && this.#read(picker.files[0].name, picker.files[0]) });
    // Choosing the same file again, after mending it, must count as a change.
    set(picker, { onclick: () => (picker.value = "") });
    return el("div", { class: "group stack" }, el("div", { class: "choice", role: "group", "aria-label": "Source" }, tabs), panes);
  }

  /** @param {string} name @param {Blob} blob */
  async #read(name, blob) {
    if (blob.size > MAX_MB * 2 ** 20) return this.#refuse(`The file is larger than ${MAX_MB} MB. Keep only the rows and columns that you need.`);
    try {
      const content = await base64(blob);
      this.#events = [];
      this.#list.update([]);
      this.#refuse("");
      this.#send({ type: "read-file", name, content });
    } catch {
      this.#refuse("The browser could not read that file. It may have been moved, or be a folder.");
    }
  }

  /** @param {string} reason */
  #refuse(reason) {
    Object.assign(this.#refusal, { textContent: reason, hidden: !reason });
    this.#form.hidden = Boolean(reason);
  }
}
