// @ts-check
// Blocks behind a button: a menu or a picker that opens over the page, or a foldout that opens in place.
/** @import * as P from "../protocol.js" */
/** @import { Kind } from "./blocks.js" */
import { el, set, watcher } from "../render/dom.js";
import { icon, picture } from "../render/icons.js";
import { words } from "../render/typeset.js";
import { blockList } from "./blocks.js";

/** A press on one of these leaves nothing more to do in its popover. */
const FINAL = ".picker > .popup .choice:not([data-several]) button, .menu > .popup > button[aria-pressed]";

/** @param {HTMLDetailsElement} details */
function close(details) {
  if (details.open && details.contains(document.activeElement)) details.querySelector("summary")?.focus();
  details.open = false;
}

/** Closes `details` on Escape, or on a press or a Tab to anywhere else. Gives the function that stops that. @param {HTMLDetailsElement} details */
export function closeWhenLeft(details) {
  const away = (/** @type {Event} */ { target }) => target instanceof Node && !details.contains(target) && (details.open = false);
  const stop = new AbortController();
  const { signal } = stop;
  // Safari gives no focus to what is pressed, so the key may come from anywhere.
  document.addEventListener("keydown", ({ key }) => key === "Escape" && close(details), { signal });
  document.addEventListener("keyup", (event) => event.key === "Tab" && away(event), { signal });
  document.addEventListener("pointerdown", away, { signal });
  return () => stop.abort();
}

/** @type {Kind<P.Popover>} */
export function popover({ style }, owner) {
  const foldout = style === "foldout";
  const summary = el("summary", { class: style });
  const body = el("div", { class: foldout ? "folded" : "popup" });
  const node = el("details", { class: style }, summary, body);
  const list = blockList(body, owner);
  const showLabel = watcher((/** @type {[string, string, P.Option?, P.Node[]?]} */ [label, glyph, chosen, nodes]) => {
    const parts = [chosen && picture(chosen.picture), icon(glyph), el("span", {}, words(chosen?.label ?? nodes ?? label))];
    const name = chosen ? `${label}: ${chosen.label}` : label;
    set(summary, { title: name, "aria-label": name }).replaceChildren(...parts.filter(Boolean));
  });
  /** @type {P.Block[]} */
  let children = [];
  // While it is closed, it can wait: a proof is large, and in a gesture every frame would change a certificate.
  const fill = () => (node.open || !(foldout || node.closest("[aria-busy]"))) && list.update(children);
  node.addEventListener("toggle", fill);
  body.addEventListener("click", (/** @type {{ target: Element }} */ { target }) => target.closest(FINAL) && close(node));
  const stopClosing = foldout ? undefined : closeWhenLeft(node);
  return {
    node,
    close() {
      stopClosing?.();
      list.update([]);
    },
    update(block) {
      showLabel([block.label, block.icon, block.chosen, block.nodes]);
      children = block.children;
      fill();
    },
  };
}
