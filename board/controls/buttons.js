// @ts-check
// Buttons and links.
/** @import * as P from "../protocol.js" */
/** @import { Kind } from "./blocks.js" */
import { el, set, watcher } from "../render/dom.js";
import { icon } from "../render/icons.js";
import { typeset } from "../render/typeset.js";

const COPIED_MS = 1500;

/**
 * @template {P.Button | P.Copy | P.DataButton} B
 * @param {B} first @param {(block: B, words: HTMLElement) => unknown} press
 */
function pushButton(first, press) {
  let current = first;
  const words = el("span");
  const node = el("button", { onclick: () => press(current, words) });
  const draw = watcher((/** @type {[string, string, P.Node[]?]} */ [label, glyph, nodes]) => {
    set(words, { class: nodes && "typeset" }).replaceChildren(...typeset(nodes ?? [label]));
    node.replaceChildren(icon(glyph), words);
  });
  return {
    node,
    /** @param {B} block */
    update(block) {
      const { label, icon = "", style, disabled, help = label, pressed } = (current = block);
      draw([label, icon, block.nodes]);
      set(node, { class: style, disabled, title: help, "aria-label": label, "aria-pressed": pressed?.toString() });
    },
  };
}

/** @type {Kind<P.Button>} */
export const button = (first, owner) => pushButton(first, ({ event }) => owner.send(event));

/** @type {Kind<P.DataButton>} */
export const dataButton = (first, owner) => pushButton(first, () => owner.dialog.open());

/** @type {Kind<P.Copy>} */
export const copy = (first, owner) =>
  pushButton(first, async ({ content, to, label }, words) => {
    const text = content ?? (to ? owner.tab.address(...to) : owner.tab.link);
    try {
      await navigator.clipboard.writeText(text);
      words.textContent = "Copied";
      setTimeout(() => (words.textContent = label), COPIED_MS);
    } catch {
      // There is no clipboard on a plain-http address, nor in some embedded frames.
      prompt("Copy this:", text);
    }
  });

/** @type {Kind<P.Link>} */
export function link(first, owner) {
  let current = first;
  const node = el("a", {
    onclick: (/** @type {MouseEvent} */ event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      owner.send({ type: "open", page: current.page, query: current.query, carry: current.carry });
    },
  });
  const update = watcher((/** @type {P.Link} */ block) => {
    current = block;
    set(node, { class: block.style, href: owner.tab.address(block.page, block.query), "data-to": block.page });
    node.textContent = block.label;
  });
  return { node, update };
}
