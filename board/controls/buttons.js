// @ts-check
// Buttons and links.
/** @import * as P from "../protocol.js" */
/** @import { Kind } from "./blocks.js" */
import { el, set, watcher } from "../render/dom.js";
import { icon } from "../render/icons.js";
import { typeset } from "../render/typeset.js";

const COPIED_MS = 1500;
const EMBED = { label: "Copy embed code", icon: "embed", style: "icon", help: "Copy HTML (an iframe) that shows this in a slide or a course page" };

/**
 * @template {P.Button | P.Copy | P.DataButton} B
 * @param {B} first @param {(block: B) => unknown} press
 */
function pushButton(first, press) {
  let current = first;
  const words = el("span");
  const node = el("button", { onclick: () => press(current) });
  const draw = watcher((/** @type {[string, string, P.Node[]?]} */ [label, glyph, nodes]) => {
    set(words, { class: nodes && "typeset" }).replaceChildren(...typeset(nodes ?? [label]));
    node.replaceChildren(icon(glyph), words);
  });
  return {
    node,
    words,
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

/** Whether the text has reached the clipboard. If not, it is shown to be copied by hand. @param {string} text */
async function toClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // There is no clipboard on a plain-http address, nor in some embedded frames.
    prompt("Copy this:", text);
    return false;
  }
}

/** HTML that shows a link in a slide or a course page. @param {string} link */
function iframe(link) {
  const src = `${link}${link.includes("?") ? "&" : "?"}embed=true`;
  return el("iframe", { src, title: document.title, width: "100%", height: 720, style: "border: 0", allow: "clipboard-write", loading: "lazy" }).outerHTML;
}

/** @param {P.Copy} first @param {(block: P.Copy) => string} text */
function copyButton(first, text) {
  let current = first;
  const button = pushButton(first, async (block) => {
    if (!(await toClipboard(text(block)))) return;
    button.update({ ...current, icon: "check" });
    button.words.textContent = "Copied";
    setTimeout(() => button.update(current), COPIED_MS);
  });
  return { node: button.node, update: (/** @type {P.Copy} */ block) => button.update((current = block)) };
}

/** The button that copies this tab's link has one beside it that copies the same as an iframe. @type {Kind<P.Copy>} */
export function copy(first, owner) {
  const address = (/** @type {P.Copy} */ { to }) => (to ? owner.tab.address(...to) : owner.tab.link);
  const main = copyButton(first, (block) => block.content ?? address(block));
  if (first.content !== undefined || first.to) return main;
  const embed = copyButton(first, () => iframe(owner.tab.link));
  return {
    node: el("div", { class: "group" }, main.node, embed.node),
    update(block) {
      main.update(block);
      embed.update({ ...block, ...EMBED });
    },
  };
}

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
