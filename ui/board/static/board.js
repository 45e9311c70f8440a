// The board: takes frames from Python, lays out their blocks and panels, and knows which point is lit.
import { blockList } from "./blocks.js";
import { loadImage } from "./canvas.js";
import { PanelCell } from "./cell.js";
import { Channel } from "./channel.js";
import { List, el, rich, set, watcher } from "./dom.js";
import { icon } from "./icons.js";
import { save } from "./pictures.js";
import { loadPlotly } from "./plotly.js";
import { Reel } from "./reel.js";
import { readTheme } from "./scene.js";

const SETTLE_MS = 350;

function loadStyles() {
  const href = new URL("board.css", import.meta.url).href;
  if ([...document.styleSheets].some((sheet) => sheet.href === href)) return null;
  return new Promise((resolve) => document.head.append(el("link", { rel: "stylesheet", href, onload: resolve, onerror: resolve })));
}

function blockCell({ name }, board) {
  const node = el("div", { class: "cell blocks" });
  const list = blockList(node, board);
  node.style.gridArea = name;
  return { node, update: ({ blocks }) => list.update(blocks), close: () => list.update([]) };
}

export class Board {
  channel = new Channel(this);
  reel = new Reel();
  hovered = null;
  pinned = null;
  gesture = null;
  painted = 0;

  constructor(parent, appRoot, routes) {
    Object.assign(this, { appRoot, plotlyUrl: new URL(`${routes.plotly}plotly.min.js`, appRoot) });
    const names = ["side", "headline", "buttons", "notices", "top", "grid", "caption", "bottom"];
    const parts = (this.parts = Object.fromEntries(names.map((name) => [name, el("div", { class: name })])));
    set(parts.notices, { role: "alert" });
    set(parts.caption, { "data-testid": "caption" });
    const heading = el("div", { class: "heading" }, parts.headline, parts.buttons);
    const main = el("div", { class: "main" }, heading, parts.notices, parts.top, parts.grid, parts.caption, parts.bottom);
    this.root = el("div", { class: "board", "data-testid": "board" }, parts.side, main);
    this.lists = ["side", "buttons", "top", "bottom"].map((name) => [name, blockList(parts[name], this)]);
    const create = (spec) => (spec.blocks ? blockCell(spec, this) : new PanelCell(spec, this));
    this.cells = new List(parts.grid, (spec) => `${spec.name} ${Boolean(spec.blocks)}`, create);
    this.ready = Promise.all([loadStyles(), document.fonts.ready]).then(() => parent.append(this.root));
    document.addEventListener("keydown", this.shortcut);
    window.addEventListener("resize", this.restyle);
  }

  get panels() {
    return [...this.cells.views.values()].filter((cell) => cell instanceof PanelCell);
  }

  get lit() {
    const id = this.gesture ? this.pinned : (this.hovered ?? this.pinned);
    return id !== null && id < this.frame.notes.length ? id : null;
  }

  /** The full address of a page. Hosts that frame the app put it under /~/+/, which a link must not carry. */
  address(path, query) {
    return `${this.appRoot.href.replace("/~/+/", "/")}${path}${String(query) && "?"}${query}`;
  }

  receive(frame, post) {
    if (frame.visit === this.latest?.visit && frame.frame < this.latest.frame) return;
    if (frame.download && frame.frame !== this.latest?.frame) save(...frame.download);
    this.latest = frame;
    this.reel.collect(frame);
    this.channel.receive(frame, post); // first, so that Python works on the next frame while this one is drawn
    this.render();
  }

  /** Hears of each event before it is sent, and keeps it if the reel has its frame. */
  intercept(name, value, live) {
    set(this.root, { "data-resting": false });
    const before = this.reel.showing?.value;
    if (!this.reel.offers(name, value, live)) return false;
    if (value !== before) this.render();
    return true;
  }

  render() {
    const frame = this.reel.over(this.latest, this.channel);
    const images = Promise.all(frame.cells.map(({ figure }) => loadImage(figure)));
    this.ready = Promise.all([images, this.ready])
      .then(([loaded]) => this.show({ ...frame, cells: frame.cells.map((cell, i) => ({ ...cell, image: loaded[i] })) }))
      .catch(reportError);
  }

  show(frame) {
    if (frame.notes.length !== this.frame?.notes.length) this.hovered = this.pinned = null;
    this.frame = frame;
    set(this.root, { "data-page": frame.page, "data-layout": frame.layout, "data-lecture": frame.lecture, "aria-busy": frame.live && "true" });
    this.theme = readTheme(this.root, frame.palette);
    this.showHeadline(frame.headline);
    this.showNotices([frame.notices, frame.warning]);
    this.showGrid(frame.grid);
    for (const [name, list] of this.lists) if (frame[name]) list.update(frame[name]);
    this.cells.update(frame.cells);
    this.showCaption();
    for (const panel of this.panels) panel.draw() || panel.light();
    const resting = frame.frame === this.latest.frame && this.channel.idle && !frame.live && !frame.unfinished;
    set(this.root, { "data-fit": ++this.painted, "data-resting": resting });
    this.settleSoon();
  }

  showHeadline = watcher((text) => this.parts.headline.replaceChildren(...rich(text)));

  showNotices = watcher(([notices, warning]) => {
    const dismiss = () => el("button", { class: "icon quiet", "aria-label": "Dismiss", onclick: () => this.channel.send("dismiss") }, icon("remove"));
    const notice = (text, ...rest) => el("div", { class: "notice" }, icon("warning"), el("span", {}, text), rest);
    this.parts.notices.replaceChildren(...notices.map((text) => notice(text, dismiss())), ...(warning ? [notice(warning)] : []));
  });

  showGrid = watcher(({ areas, columns, rows }) => {
    const tracks = (sizes, count) => (sizes.length ? sizes : Array(count).fill(1)).map((s) => (s === "auto" ? s : `minmax(0, ${s}fr)`)).join(" ");
    const { style } = this.parts.grid;
    style.setProperty("--areas", areas.map((row) => `"${row}"`).join(" "));
    style.setProperty("--columns", tracks(columns, areas[0].split(" ").length));
    style.setProperty("--rows", tracks(rows, areas.length));
  });

  writeCaption = watcher(([note, hint, wanted]) => {
    this.parts.caption.hidden = !wanted;
    // A note is announced only when it was asked for; one under a passing pointer would chatter.
    set(this.parts.caption, { "data-lit": Boolean(note), "aria-live": this.hovered === null ? "polite" : "off" });
    this.parts.caption.replaceChildren(el("p", {}, note ? [el("strong", {}, `${note[0]}: `), ...rich(note[1])] : rich(hint)));
  });

  showCaption() {
    const { notes, hint } = this.frame;
    this.writeCaption([notes[this.lit], hint, Boolean(hint || notes.length)]);
  }

  relight(change) {
    const before = this.lit;
    Object.assign(this, change);
    if (this.lit === before) return;
    for (const panel of this.panels) panel.light();
    this.showCaption();
  }

  hover(id) {
    this.relight({ hovered: id });
  }

  pin(id) {
    this.relight({ pinned: id, hovered: null });
  }

  begin(gesture) {
    for (const panel of this.panels) panel.trail = [];
    this.gesture = gesture;
  }

  end() {
    this.gesture = null;
    this.settleSoon();
  }

  /** Once nothing has changed for a moment, Plotly redraws each panel as SVG, one at a time so that input is not held up. */
  settleSoon() {
    clearTimeout(this.settling);
    const timer = (this.settling = setTimeout(async () => {
      // Without Plotly, as while the server is away, the canvas stays.
      const Plotly = this.panels.length && (await loadPlotly(this.plotlyUrl).catch(() => null));
      for (const panel of Plotly ? this.panels : []) {
        if (timer !== this.settling || this.gesture || this.frame.live || !this.channel.idle) return;
        await panel.settle(Plotly);
        await new Promise((resolve) => setTimeout(resolve));
      }
    }, SETTLE_MS));
  }

  restyle = () => {
    if (this.frame) this.theme = readTheme(this.root, this.frame.palette);
  };

  shortcut = (event) => {
    if (event.key === "Escape") this.gesture?.end(false);
    if (!(event.ctrlKey || event.metaKey) || event.target.matches?.("input[type=text], textarea") || this.gesture) return;
    const action = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    this.channel.send(action);
  };

  close() {
    document.removeEventListener("keydown", this.shortcut);
    window.removeEventListener("resize", this.restyle);
    clearTimeout(this.settling);
    this.gesture?.end(false);
    for (const list of [this.cells, ...this.lists.map(([, list]) => list)]) list.update([]);
    this.channel.land();
  }
}
