// @ts-check
// Text that a visitor brings: a box to write in, with numbered and marked lines, and a button that opens a file.
/** @import * as P from "../protocol.js" */
/** @import { Kind } from "./blocks.js" */
import { el, watcher } from "../render/dom.js";
import { icon } from "../render/icons.js";

const PAUSE_MS = 300;

/** @type {Kind<P.Editor>} */
export function editor({ name, label }, owner) {
  /** @type {HTMLTextAreaElement} */
  const box = el("textarea", { "aria-label": label, spellcheck: "false", autocapitalize: "off" });
  /** Lies under the box and wraps as it does, so that numbers and marks stay on their lines. */
  const mirror = el("div", { class: "mirror", "aria-hidden": "true" });
  const sheets = el("div", { class: "sheets" }, el("div", {}, mirror, box));
  const list = el("div", { class: "mistakes", role: "status" });
  /** @type {[number, string][]} */
  let marks = [];
  let timer = 0;

  function redraw() {
    const marked = new Set(marks.map(([line]) => line));
    mirror.replaceChildren(...box.value.split("\n").map((text, i) => el("div", { class: marked.has(i + 1) && "marked" }, text || " ")));
  }

  function send() {
    if (!timer) return;
    clearTimeout(timer);
    timer = 0;
    owner.set(name, box.value);
  }

  /** @param {number} line */
  function goTo(line) {
    const lines = box.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    box.focus({ preventScroll: true });
    box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    mirror.children[line - 1]?.scrollIntoView({ block: "center" });
  }

  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = window.setTimeout(send, PAUSE_MS);
    redraw();
  });
  box.addEventListener("blur", send);

  // A text that the visit refused is not changed by its answer, and so stays here to be shortened.
  const showText = watcher((/** @type {string} */ value) => {
    if (timer || owner.pending(name) || box.value === value) return;
    box.value = value;
    redraw();
  });
  const showLine = watcher((/** @type {number} */ line) => {
    const row = /** @type {HTMLElement | undefined} */ (mirror.children[line - 1]);
    if (row && document.activeElement !== box) requestAnimationFrame(() => sheets.scrollTo(0, row.offsetTop));
  });
  const showMarks = watcher((/** @type {[number, string][]} */ found) => {
    marks = found;
    list.replaceChildren(...found.map(([line, reason]) => el("button", { onclick: () => goTo(line) }, `Line ${line}: ${reason}.`)));
    redraw();
  });
  return {
    node: el("div", { class: "editor" }, sheets, list),
    update(block) {
      showText(block.value);
      showMarks(block.marks);
      showLine(block.line);
    },
  };
}

/** @type {Kind<P.TextFile>} */
export function textFile({ name, label, most }, owner) {
  /** @type {HTMLInputElement} */
  const input = el("input", { type: "file", accept: ".md,.markdown,.txt", hidden: true });
  input.addEventListener("change", async () => {
    // Enough of a large file for the visit to see that it is too long.
    const text = await input.files?.[0]?.slice(0, 4 * most + 4).text();
    input.value = "";
    if (text !== undefined) owner.set(name, text.slice(0, most + 1).replace(/\p{Surrogate}/gu, "?"));
  });
  const button = el("button", { onclick: () => input.click() }, icon("upload"), el("span", {}, label));
  return { node: el("span", { class: "text-file" }, button, input), update() {} };
}
