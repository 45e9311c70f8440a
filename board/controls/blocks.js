// @ts-check
// Blocks: the text and containers of a board, and the list that draws any mix of blocks.
/** @import * as P from "../protocol.js" */
/** @import { Board } from "../board.js" */
import { List, el, rich, set, watcher } from "../render/dom.js";
import { picture } from "../render/icons.js";
import { words } from "../render/typeset.js";
import { button, copy, dataButton, link } from "./buttons.js";
import { choice, entry, select, toggle } from "./controls.js";
import { editor } from "./editor.js";
import { fileButton } from "./files.js";
import { form, keepingFocus, prose } from "./lesson.js";
import { glossary } from "./glossary.js";
import { linkedTable } from "./linked-table.js";
import { pictures } from "./pictures.js";
import { popover } from "./popover.js";
import { settingsButton } from "./settings.js";
import { sheet } from "./sheet.js";
import { slider } from "./slider.js";

/**
 * Where a block reports: the board, or the data dialog, which has no channel or painter of its own.
 * @typedef {Pick<Board, "send" | "set" | "pending" | "hold" | "finish" | "tab" | "dialog"> & Partial<Pick<Board, "channel" | "painter" | "layout">>} Owner
 */
/**
 * Makes the DOM for a block, given its first value.
 * @template {P.Block} B
 * @typedef {(first: B, owner: Owner) => { node: HTMLElement, update(block: B): unknown, close?(): void }} Kind
 */

/**
 * A block with no state of its own, redrawn whenever it changes.
 * @template {P.Block} B
 * @param {string} tag @param {(block: B, node: HTMLElement) => (Node | string)[]} draw @returns {Kind<B>}
 */
const redrawn = (tag, draw) => () => {
  const node = el(tag);
  return { node, update: watcher((/** @type {B} */ block) => node.replaceChildren(...draw(block, node))) };
};

/** @type {Record<string, object>} */
const ROLES = {
  summary: { "data-testid": "summary", role: "status", "aria-live": "polite", "aria-atomic": "true" },
  equation: { "data-testid": "equation" },
  "predicted-share": { "data-testid": "predicted-share" },
  "measured-share": { "data-testid": "measured-share" },
  reading: { "data-testid": "g-at" },
  "leave-one-out": { "data-testid": "leave-one-out" },
  "kernel-verdict": { "data-testid": "kernel-verdict" },
  verdict: { role: "status" },
  problem: { role: "alert" },
};

const text = redrawn("p", (/** @type {P.Text} */ block, node) => {
  set(node, { class: block.style, ...ROLES[block.style] });
  if (block.nodes) return [words(block.nodes)];
  return block.rich ? rich(block.text) : [block.text];
});

const drawing = redrawn("div", (/** @type {P.Drawing} */ { strokes }, node) => {
  set(node, { class: "drawing" });
  return [picture(strokes)];
});

const fact = redrawn("div", (/** @type {P.Fact} */ block, node) => {
  set(node, { class: "fact", title: block.help || null });
  return [el("strong", {}, block.value), el("span", {}, words(block.nodes ?? block.label))];
});

const progress = redrawn("label", (/** @type {P.Progress} */ { label, done, total }, node) => {
  set(node, { class: "progress" });
  return [el("progress", { max: total, value: done }), label];
});

const table = redrawn("div", (/** @type {P.Table} */ { head, rows, marked, label }, node) => {
  set(node, { class: "table" });
  /** @param {P.Table["head"]} cells @param {number} i */
  const row = ([first, ...rest], i) =>
    el("tr", { class: marked.includes(i) && "marked" }, el("th", { scope: "row" }, words(first)), rest.map((cell) => el("td", {}, words(cell))));
  const heading = el("tr", {}, head.map((cell) => el("th", { scope: "col" }, words(cell))));
  return [el("table", { "aria-label": label || null }, el("thead", {}, heading), el("tbody", {}, rows.map(row)))];
});

/** @type {Kind<P.Group>} */
function group({ style, title }, owner) {
  const note = el("span");
  const body = el("div", { class: `group ${style}`, ...ROLES[style] });
  const list = blockList(body, owner);
  const showNote = watcher((/** @type {string} */ text) => set(note, { title: text }).replaceChildren(text));
  return {
    node: title ? el("section", {}, el("header", {}, el("div", { role: "heading", "aria-level": 2 }, title), note), body) : body,
    close: () => list.update([]),
    update(block) {
      showNote(block.note);
      keepingFocus(body, () => list.update(block.children));
    },
  };
}

/** @type {{ [B in P.Block as B["kind"]]: Kind<B> }} */
const KINDS = {
  ...{ slider, entry, choice, select, toggle, button, copy, link, "data-button": dataButton },
  ...{ text, typeset: prose, form, editor, "file-button": fileButton, drawing, fact, progress, table, group, popover },
  ...{ "settings-button": settingsButton, sheet, "linked-table": linkedTable, glossary },
  pictures: /** @type {Kind<P.Pictures>} */ (pictures),
};

/** A block keeps its DOM for as long as the parts that it reads only once stay the same. @param {P.Block} block */
function keyOf(block) {
  switch (block.kind) {
    case "slider":
      return [block.name, block.label, block.low, block.high, block.step, block.stops.length];
    case "choice":
      return [block.name, block.label, block.style];
    case "group":
      return [block.name, block.title, block.style];
    case "text":
      return [block.style in ROLES && block.style];
    case "typeset":
    case "popover":
      return [block.style];
    case "button":
      return [block.name];
    case "linked-table":
      return [block.label];
    case "form":
      return [block.name, block.label, block.draft, block.numeric];
    case "glossary":
      return [block.terms.length];
    default:
      return "name" in block ? [block.name, block.label] : [];
  }
}

/** @param {HTMLElement} parent @param {Owner} owner @returns {{ update(blocks: P.Block[]): void }} */
export function blockList(parent, owner) {
  const create = (/** @type {P.Block} */ block) => /** @type {Kind<P.Block>} */ (KINDS[block.kind])(block, owner);
  return new List(parent, (/** @type {P.Block} */ block) => JSON.stringify([block.kind, ...keyOf(block)]), create);
}
