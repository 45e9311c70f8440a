// @ts-check
// Fits the board to its screen: the measuring that the styles cannot do for themselves.
/** @import { PanelCell, Plotly } from "../protocol.js" */
/** @import { Layout } from "./layout.js" */
import { TOUCH_HELP } from "../input/touch.js";
import { el } from "./dom.js";
import { Reading } from "./reading.js";

/** @param {PanelCell} panel */
const canDragIn = ({ toolbar, cursor, figure }) =>
  toolbar || cursor || figure.data.some((/** @type {Plotly} */ trace) => trace.meta?.event);

export class ScreenFit {
  #layout;
  #parts;
  #touchHelp = el("p", { class: "touch-help small", hidden: true }, TOUCH_HELP);
  /** The parts whose height is fixed for a gesture. @type {HTMLElement[]} */
  #locked = [];
  #reading;
  /** What each line of pickers was last scrolled to. @type {WeakMap<Element, Element>} */
  #choices = new WeakMap();
  /** The cells of the last frame. @type {Element[]} */
  #cells = [];

  /** @param {Layout} layout @param {Record<string, HTMLElement>} parts */
  constructor(layout, parts) {
    this.#layout = layout;
    this.#parts = parts;
    this.#reading = new Reading(layout.root);
    parts.explanation.before(this.#touchHelp);
    for (const name of ["notices", "top", "bottom"]) this.#setHeightVariable(name);
    addEventListener("resize", () => this.arrange());
    document.fonts.addEventListener("loadingdone", () => this.arrange());
  }

  /** During a gesture, words that take a line more or less must not resize the panels. @param {boolean} live */
  lockHeights(live) {
    if (live && !this.#locked.length) {
      const { heading, top, explanation, bottom } = this.#parts;
      this.#locked = [heading, top, ...(this.#scrolls ? [] : [explanation]), bottom, ...this.#titlesAndLegends];
      const heights = this.#locked.map((part) => part.getBoundingClientRect().height);
      this.#locked.forEach((part, i) => (part.style.minHeight = part.style.maxHeight = `${heights[i]}px`));
      if (this.#scrolls) bottom.style.maxHeight = ""; // there it grows over the panels
    } else if (!live) {
      for (const part of this.#locked.splice(0)) part.style.minHeight = part.style.maxHeight = "";
    }
  }

  /** For after each frame. Nothing is measured during a gesture. */
  arrange(figureChanged = false) {
    if (this.#locked.length) return;
    const { panels } = this.#layout;
    this.#touchHelp.hidden = !panels.some(({ spec }) => canDragIn(spec));
    this.#parts.grid.style.setProperty("--count", String(this.#parts.grid.childElementCount));
    this.#shareBaselines();
    this.#reading.follow(this.#scrolls, figureChanged);
    this.#showNewTable();
    if (!this.#scrolls) return;
    this.#showChoices();
    this.#setStageTopVariable();
  }

  /** Whether the panels are stacked on a page that scrolls. */
  get #scrolls() {
    return getComputedStyle(this.#layout.root).flexDirection === "column";
  }

  get #titlesAndLegends() {
    return this.#layout.panels.flatMap(({ node, legend }) => [node.firstElementChild, legend]);
  }

  /** In a lesson, the titles of a row of panels are equally high, and so are its legends, though one of them wraps. */
  #shareBaselines() {
    if (!this.#layout.root.dataset.layout) return;
    const parts = this.#titlesAndLegends;
    for (const part of parts) part.style.removeProperty("--shared-height");
    const sizes = parts.map((part) => ({
      row: `${part.tagName} ${part.parentElement.offsetTop}`,
      height: part.getBoundingClientRect().height,
    }));
    parts.forEach((part, i) => {
      const heights = sizes.filter(({ row }) => row === sizes[i].row).map(({ height }) => height);
      if (sizes[i].height < Math.max(...heights)) part.style.setProperty("--shared-height", `${Math.max(...heights)}px`);
    });
  }

  /** A line of pickers may be wider than the screen. It is scrolled to a choice when that is new. */
  #showChoices() {
    for (const line of this.#parts.top.querySelectorAll(".field > .tiles")) {
      const chosen = line.querySelector('[aria-pressed="true"]');
      if (!chosen || this.#choices.get(line) === chosen) continue;
      this.#choices.set(line, chosen);
      const [outer, inner] = [line.getBoundingClientRect(), chosen.getBoundingClientRect()];
      if (inner.left < outer.left || inner.right > outer.right)
        line.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
    }
  }

  /** A table that has just been asked for would be out of sight, below a plot. */
  #showNewTable() {
    const { grid } = this.#parts;
    const table = grid.querySelector('[data-layout=""] :is([data-cell="numbers"], [data-cell="table"])');
    // A new page has none of the last frame's cells, and an enlarged panel was alone.
    const joinsOthers = this.#cells.filter((cell) => cell.isConnected).length > 1;
    if (table && joinsOthers && !this.#cells.includes(table)) table.scrollIntoView({ block: this.#scrolls ? "start" : "nearest" });
    this.#cells = [...grid.children];
  }

  /** How far down the page the first plot begins, but for notices, which come and go. */
  #setStageTopVariable() {
    const { grid, notices } = this.#parts;
    const top = this.#layout.panels[0]?.stage.getBoundingClientRect().top ?? 0;
    const pushed = parseFloat(getComputedStyle(notices).getPropertyValue("--notices-height")) || 0;
    grid.style.setProperty("--stage-top", `${Math.round(top + scrollY - pushed)}px`);
  }

  /**
   * As --NAME-height, so that the parts that stay in view can make way for each other. If a part has children with an
   * `order`, only those stay, and its --tucked is the height of the rest.
   * @param {string} name
   */
  #setHeightVariable(name) {
    const part = this.#parts[name];
    const update = () => {
      if (!this.#scrolls) return;
      const { top, height } = part.getBoundingClientRect();
      const staying = [...part.children].filter((child) => child.clientHeight && getComputedStyle(child).order !== "0");
      const tucked = staying.length && Math.min(...staying.map((child) => child.getBoundingClientRect().top)) - top;
      document.documentElement.style.setProperty(`--${name}-height`, `${height - tucked}px`);
      part.style.setProperty("--tucked", `${tucked}px`);
    };
    // On the next frame, since this resizes panels that are observed too.
    new ResizeObserver(() => requestAnimationFrame(update)).observe(part);
  }
}
