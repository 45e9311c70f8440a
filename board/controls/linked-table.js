// @ts-check
// A table with a row for each of some linked points. Pointing at a row lights its point, and a lit point marks its row.
/** @import { LinkedTable } from "../protocol.js" */
/** @import { Board } from "../board.js" */
/** @import { Kind } from "./blocks.js" */
import { el, set, watcher } from "../render/dom.js";

/** @type {Kind<LinkedTable>} */
export function linkedTable({ label }, owner) {
  const board = /** @type {Board} */ (owner);
  const [heading, body] = [el("tr"), el("tbody")];
  const node = el("div", { class: "table linked", tabindex: 0, role: "group", "aria-label": label }, el("table", {}, el("thead", {}, heading), body));
  let first = 0;
  /** @type {HTMLElement | undefined} */
  let marked;

  /** @param {Event} event */
  function pointAt({ target }) {
    const row = target instanceof Element && target.closest("tbody tr");
    return row instanceof HTMLTableRowElement ? first + row.sectionRowIndex : null;
  }

  function mark() {
    const row = board.lit === null ? undefined : body.rows[board.lit - first];
    if (row === marked) return;
    marked?.classList.remove("marked");
    marked = row;
    row?.classList.add("marked");
    if (!row || node.matches(":hover")) return;
    // Only the table scrolls, and never the page.
    const [top, bottom] = [row.offsetTop - heading.offsetHeight, row.offsetTop + row.offsetHeight - node.clientHeight];
    node.scrollTop = Math.min(top, Math.max(bottom, node.scrollTop));
  }

  const drawHead = watcher((/** @type {string[]} */ head) => {
    heading.replaceChildren(...head.map((title) => el("th", { scope: "col" }, title)));
    body.replaceChildren();
  });

  set(body, {
    onpointerover: (/** @type {PointerEvent} */ event) => board.hover(pointAt(event)),
    onpointerleave: () => board.hover(null),
    onclick: (/** @type {MouseEvent} */ event) => board.pin(board.pinned === pointAt(event) ? null : pointAt(event)),
  });
  document.addEventListener("lit", mark);

  return {
    node,
    close: () => document.removeEventListener("lit", mark),
    update(block) {
      first = block.first;
      drawHead(block.head);
      while (body.rows.length > block.rows.length) body.lastChild.remove();
      while (body.rows.length < block.rows.length) body.append(el("tr", {}, el("th", { scope: "row" }), block.head.slice(1).map(() => el("td"))));
      block.rows.forEach((cells, i) => {
        const shown = body.rows[i].cells;
        cells.forEach((text, k) => shown[k].textContent === text || (shown[k].textContent = text));
      });
      mark();
    },
  };
}
