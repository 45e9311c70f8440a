// Blocks: the text and containers of a board, and the list that draws any mix of blocks.
import * as controls from "./controls.js";
import { List, el, rich, set, watcher } from "./dom.js";
import { icon } from "./icons.js";
import { pictures } from "./pictures.js";
import { slider } from "./slider.js";

/** A block with no state of its own, redrawn whenever it changes. */
const redrawn = (tag, draw) => () => {
  const node = el(tag);
  return { node, update: watcher((block) => node.replaceChildren(...draw(block, node))) };
};

const text = redrawn("p", (block, node) => {
  set(node, { class: block.style });
  if (block.style === "verdict") set(node, { role: "status" });
  if (block.summary) set(node, { "data-testid": "summary", role: "status", "aria-live": "polite", "aria-atomic": "true" });
  return block.rich ? rich(block.text) : [block.text];
});

const fact = redrawn("div", (block, node) => {
  set(node, { class: "fact", title: block.help || null });
  return [el("strong", {}, block.value), el("span", {}, block.label)];
});

const progress = redrawn("label", ({ label, done, total }, node) => {
  set(node, { class: "progress" });
  return [el("progress", { max: total, value: done }), label];
});

const table = redrawn("div", ({ head, rows, marked, label }, node) => {
  set(node, { class: "table" });
  const row = ([first, ...rest], i) =>
    el("tr", { class: marked.includes(i) && "marked" }, el("th", { scope: "row" }, first), rest.map((cell) => el("td", {}, cell)));
  const heading = el("tr", {}, head.map((cell) => el("th", { scope: "col" }, cell)));
  return [el("table", { "aria-label": label || null }, el("thead", {}, heading), el("tbody", {}, rows.map(row)))];
});

function group({ style, title }, board) {
  const note = el("span");
  const body = el("div", { class: `group ${style}` });
  const list = blockList(body, board);
  const showNote = watcher((text) => set(note, { title: text }).replaceChildren(text));
  return {
    node: title ? el("section", {}, el("header", {}, el("div", { role: "heading", "aria-level": 2 }, title), note), body) : body,
    close: () => list.update([]),
    update(block) {
      showNote(block.note);
      list.update(block.children);
    },
  };
}

function popover(_, board) {
  const summary = el("summary");
  const body = el("div", { class: "popup" });
  const node = el("details", { onkeydown: (event) => event.key === "Escape" && (node.open = false) }, summary, body);
  const list = blockList(body, board);
  const dismiss = (event) => node.contains(event.target) || (node.open = false);
  document.addEventListener("pointerdown", dismiss);
  const label = watcher(([text, glyph, style]) => {
    set(node, { class: style });
    set(summary, { class: style, title: text, "aria-label": text }).replaceChildren(icon(glyph), el("span", {}, text));
  });
  return {
    node,
    close: () => document.removeEventListener("pointerdown", dismiss),
    update(block) {
      label([block.label, block.icon, block.style]);
      list.update(block.children);
    },
  };
}

const KINDS = { ...controls, slider, pictures, text, fact, progress, table, group, popover };

// A view is kept for as long as the parts that it reads only once stay the same.
const keyOf = ({ kind, name, style, title, low, high, label, summary, stops }) =>
  JSON.stringify([kind, name, title, low, high, summary, stops?.length, ["group", "choice"].includes(kind) && style, ["choice", "slider", "toggle"].includes(kind) && label]);

export const blockList = (parent, board) => new List(parent, keyOf, (block) => KINDS[block.kind](block, board));
