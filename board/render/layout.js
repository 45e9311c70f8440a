// @ts-check
// The board's parts on the page, and how a frame fills them.
/** @import { BlocksCell, Frame, Grid, PanelCell as PanelSpec, View } from "../protocol.js" */
/** @import { Board, WholeFrame } from "../board.js" */
import { blockList } from "../controls/blocks.js";
import { PanelCell } from "./cell.js";
import { List, el, rich, set, watcher } from "./dom.js";
import { icon } from "./icons.js";
import { ScreenFit } from "./screen-fit.js";
import { noteWords } from "./typeset.js";

const LISTS = /** @type {const} */ (["side", "buttons", "top", "settings", "statement", "bottom", "below"]);
/** In lecture mode these are slides. The others are only set in larger type. */
const SLIDE_LAYOUTS = ["", "lesson", "practice"];
/** In pixels, for a panel that shares its grid with a table. */
const LEAST_PANEL = 148;

/** @param {BlocksCell} spec @param {Board} board */
function blocksCell({ name }, board) {
  const node = el("div", { class: "cell blocks", "data-cell": name });
  const list = blockList(node, board);
  node.style.gridArea = name;
  return { node, update: (/** @type {BlocksCell} */ { blocks }) => list.update(blocks), close: () => list.update([]) };
}

/**
 * Rows or columns in proportion to `sizes`, and "auto" for one as large as its content. The others keep their part of
 * --plots-share whatever that takes, and the grid then scrolls.
 * @param {Grid["rows"]} sizes @param {number} count
 */
function tracks(sizes, count) {
  const all = sizes.length ? sizes : Array(count).fill(1);
  const total = all.reduce((sum, size) => sum + (Number(size) || 0), 0);
  const least = (/** @type {number} */ size) => (all.includes("auto") ? `max(${LEAST_PANEL}px, var(--plots-share) * ${size / total})` : 0);
  return all.map((size) => (size === "auto" ? "max-content" : `minmax(${least(size)}, ${size}fr)`)).join(" ");
}

export class Layout {
  #board;
  #parts;
  #lists;
  #cells;
  #fit;
  /** @type {Pick<Frame, "notices" | "warning">} */
  #messages = { notices: [], warning: "" };
  #trouble = "";
  /** @type {View | undefined} */
  #view;

  /** @param {Board} board */
  constructor(board) {
    const names = [...LISTS, "headline", "notices", "grid", "caption"];
    const parts = Object.fromEntries(names.map((name) => [name, el("div", { class: name })]));
    set(parts.notices, { role: "alert" });
    set(parts.caption, { "data-testid": "caption", hidden: true });
    const heading = el("div", { class: "heading" }, parts.headline, parts.buttons);
    set(parts.settings, { role: "group", "aria-label": "More settings", hidden: true });
    const workspace = el("div", { class: "workspace" }, parts.settings, parts.grid);
    const explanation = el("div", { class: "commentary" }, parts.caption, parts.statement);
    const results = el("div", { class: "results" }, workspace, explanation, parts.bottom);
    const main = el("div", { class: "main" }, heading, parts.notices, parts.top, results);
    /** @type {HTMLElement} */
    this.root = el("main", { class: "board", "data-testid": "board" }, parts.side, main);
    this.nodes = [this.root, parts.below];
    /** @type {HTMLElement} */
    this.settings = parts.settings;
    this.#board = board;
    this.#parts = parts;
    this.#fit = new ScreenFit(this, { ...parts, heading, explanation });
    this.#lists = LISTS.map((name) => ({ name, list: blockList(parts[name], board) }));
    this.#cells = new List(
      parts.grid,
      (/** @type {PanelSpec | BlocksCell} */ spec) => `${spec.name} ${spec.kind}`,
      (/** @type {PanelSpec | BlocksCell} */ spec) => (spec.kind === "blocks" ? blocksCell(spec, board) : new PanelCell(spec, board)),
    );
  }

  /** @returns {PanelCell[]} */
  get panels() {
    return [...this.#cells.views.values()].filter((cell) => cell instanceof PanelCell);
  }

  /** @param {WholeFrame} frame @param {unknown[]} images One for each cell. */
  show({ view, notices, warning, live }, images) {
    this.#fit.lockHeights(live);
    this.#messages = { notices, warning };
    this.#showPage(view.page);
    set(this.#board.node, { "data-slide": view.lecture && SLIDE_LAYOUTS.includes(view.layout) });
    this.#showHeadline(view.headline);
    this.showTrouble(this.#trouble);
    this.#showGrid(view.grid);
    // At rest even an unchanged control is updated, since it may show a value that was refused.
    for (const { name, list } of this.#lists) if (!live || view[name] !== this.#view?.[name]) list.update(view[name]);
    const figureChanged = view.cells !== this.#view?.cells;
    this.#view = view;
    this.#cells.update(view.cells.map((cell, i) => ({ ...cell, image: images[i] })));
    this.showCaption();
    this.#fit.arrange(figureChanged);
  }

  showBusy() {
    set(this.root, { "data-answered": false, "data-resting": false });
  }

  /** @param {string} trouble Why the host does not answer. */
  showTrouble(trouble) {
    this.#trouble = trouble;
    this.#showNotices([this.#messages.notices, [this.#messages.warning, trouble].filter(Boolean)]);
  }

  showCaption() {
    const { frame, lit } = this.#board;
    if (frame) this.#writeCaption([lit === null ? null : frame.notes[lit], frame.hint, Boolean(frame.hint || frame.notes.length)]);
  }

  /** A new page starts at its top, with nothing left open from the last. */
  #showPage = watcher(() => {
    for (const { list } of this.#lists) list.update([]);
    this.#cells.update([]);
    scrollTo(0, 0);
  });

  #showHeadline = watcher((/** @type {string} */ text) => this.#parts.headline.replaceChildren(...rich(text)));

  #showNotices = watcher((/** @type {string[][]} */ [passing, lasting]) => {
    const onclick = () => this.#board.send({ type: "dismiss" });
    const dismiss = () => el("button", { class: "icon quiet", "aria-label": "Dismiss", onclick }, icon("remove"));
    /** @param {string} text @param {Element} [button] */
    const notice = (text, button) => el("div", { class: "notice" }, icon("warning"), el("span", {}, text), button);
    this.#parts.notices.replaceChildren(...passing.map((text) => notice(text, dismiss())), ...lasting.map((text) => notice(text)));
  });

  #showGrid = watcher((/** @type {Grid} */ { areas, columns, rows }) => {
    const { style } = this.#parts.grid;
    style.setProperty("--areas", areas.map((row) => `"${row}"`).join(" "));
    style.setProperty("--columns", tracks(columns, areas[0].split(" ").length));
    style.setProperty("--across", String(areas[0].split(" ").length / areas.length));
    style.setProperty("--rows", tracks(rows, areas.length));
  });

  #writeCaption = watcher((/** @type {[[string, string] | null, string, boolean]} */ [note, hint, wanted]) => {
    const { caption } = this.#parts;
    caption.hidden = !wanted;
    // A note is announced only when it was asked for; one under a passing pointer would chatter.
    set(caption, { "data-lit": Boolean(note), "aria-live": this.#board.hovered === null ? "polite" : "off" });
    caption.replaceChildren(el("p", {}, note ? [el("strong", {}, `${note[0]}: `), ...noteWords(note[1])] : rich(hint)));
  });
}
