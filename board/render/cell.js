// One panel of the grid: its heading and tools, and a stage with the canvas, Plotly and the highlight stacked on it.
import { paint } from "./canvas.js";
import { el, set, svg, watcher } from "./dom.js";
import { onTheWay } from "./glide.js";
import { highlight } from "./highlight.js";
import { icon, sample } from "./icons.js";
import { KEYS_HELP, listenToKeys } from "../input/keyboard.js";
import { toFigure } from "./plotly.js";
import { listenToPointer } from "../input/pointer.js";
import { makeScene, targets, wordsToExplain } from "./scene.js";
import { Toolbar } from "../controls/toolbar.js";

export class PanelCell {
  toolbar = new Toolbar();
  title = el("div", { role: "heading", "aria-level": 2 });
  legend = el("div", { class: "legend" });
  canvas = el("canvas");
  plot = el("div", { class: "plot", "aria-hidden": "true" });
  overlay = svg("svg", { class: "overlay", "aria-hidden": "true" });
  // Unseen copies of the axes' titles and the lines' names, so that their words can be pointed at like any others.
  axisTitles = el("div", { class: "axis-titles" });
  stage = el("div", { class: "stage", tabindex: 0, role: "application", "aria-description": KEYS_HELP }, this.canvas, this.plot, this.overlay, this.axisTitles);
  trail = [];
  pointer = null;
  /** While points glide: where they set off from, and the share of the way that they have come. */
  glide = null;
  /** What the canvas shows. `scene` is always the exact figure, for gestures and saved pictures; in a glide, this is not. */
  visible = null;

  constructor({ name }, board) {
    this.board = board;
    this.enlarge = el("button", { class: "icon quiet", onclick: () => board.set("zoom", board.frame.zoom ? "" : name) });
    const header = el("header", {}, this.title, this.toolbar.node, this.enlarge);
    this.node = el("section", { class: "cell panel", "data-panel": name }, header, this.stage, this.legend);
    this.node.style.gridArea = name;
    this.node.cell = this;
    listenToPointer(this);
    this.followKeys = listenToKeys(this);
    this.resizes = new ResizeObserver(() => {
      this.measure();
      if (this.draw()) board.settleSoon();
    });
    this.resizes.observe(this.stage);
  }

  showHeading = watcher(([title, zoomed]) => {
    this.title.textContent = title;
    set(this.stage, { "aria-label": title });
    const label = zoomed ? "Show all panels" : `Enlarge ${title}`;
    set(this.enlarge, { title: label, "aria-label": label }).replaceChildren(icon(zoomed ? "shrink" : "enlarge"));
  });

  showLegend = watcher(([keys]) => {
    this.legend.replaceChildren(...keys.map((key) => el("span", {}, sample(key, this.board.theme), el("span", {}, key.text))));
  });

  showAxisTitles = watcher((titles) => {
    const copies = titles.map(({ text, x, y, angle, size, isName }) => {
      const copy = el("span", { class: isName ? "axis-title line-name" : "axis-title" }, text);
      Object.assign(copy.style, { fontSize: `${size}px`, left: `${x}px`, top: `${y}px`, transform: `translate(-50%, -50%) rotate(${angle}deg)` });
      return copy;
    });
    this.axisTitles.replaceChildren(...copies);
  });

  update(spec) {
    this.spec = spec;
    Object.assign(this, { figure: spec.figure, image: spec.image });
    this.showHeading([spec.title, Boolean(this.board.frame.zoom)]);
    this.showLegend([spec.legend, this.board.theme.ink]);
    this.toolbar.update(spec.toolbar);
    this.node.classList.toggle("square", spec.square);
  }

  /** Asking for a size makes the browser lay the page out, so a drawing uses the last one that was observed. */
  measure() {
    return (this.size = [this.stage.clientWidth, this.stage.clientHeight]);
  }

  /** Paints the canvas, unless it already shows this figure at this size. Says whether it did. */
  draw() {
    const { theme } = this.board;
    const [width, height] = (this.board.frame.live && this.size) || this.measure();
    const inputs = [this.figure, width, height, theme.ink, theme.zoom, this.board.frame.live];
    if (!this.figure || !width || !height || inputs.every((input, i) => input === this.drawn?.[i])) return false;
    this.drawn = inputs;
    this.scene = makeScene(this.figure, this.spec.square, theme, width, height, this.scene, this.board.frame.live);
    this.paintCanvas();
    this.showAxisTitles(wordsToExplain(this.scene, this.board.frame.live));
    this.stage.classList.toggle("settled", false);
    set(this.plot, { hidden: true }); // or the browser would walk through all of its marks at each paint
    const dragged = this.spec.trail && this.board.gesture && targets(this.scene).find(({ linked, id }) => linked && id === this.board.pinned);
    if (dragged) this.trail.push(dragged.at);
    else if (!this.board.gesture && !this.board.frame.live) this.trail = [];
    this.followKeys();
    this.light();
    return true;
  }

  /** Whether it has a figure that it has yet to draw. */
  get outdated() {
    return this.figure !== this.drawn?.[0];
  }

  paintCanvas() {
    const { scene, glide } = this;
    this.visible = glide ? { ...scene, data: onTheWay(scene, glide.from, glide.share), targets: null } : scene;
    paint(this.canvas, this.visible, this.image);
  }

  showGlide(glide) {
    this.glide = glide;
    this.paintCanvas();
    this.light();
  }

  async settle(Plotly) {
    const { scene } = this;
    if (!scene || this.stage.classList.contains("settled")) return;
    this.purge = () => Plotly.purge(this.plot);
    this.plot.hidden = false;
    await Plotly.react(this.plot, toFigure(scene));
    if (scene === this.scene) this.stage.classList.add("settled");
  }

  point(pointer) {
    this.pointer = pointer;
    this.light();
  }

  draws(meaning) {
    return this.figure.data.some((trace) => trace.legendgroup === meaning && trace.x.length);
  }

  light() {
    const { lit, meaning } = this.board;
    this.stage.classList.toggle("faded", Boolean(meaning) && !this.draws(meaning));
    // A tangent would be false anywhere but where its point comes to rest.
    const spec = this.glide ? { ...this.spec, tangents: null } : this.spec;
    if (this.visible) highlight(this.overlay, this.visible, spec, lit, this.trail, this.pointer, meaning);
    document.dispatchEvent(new Event("lit"));
  }

  close() {
    this.resizes.disconnect();
    this.purge?.();
  }
}
