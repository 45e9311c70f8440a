// @ts-check
// One edit on a panel, from press to release, whether it comes from a pointer or from the keyboard.
/** @import { CursorLine, Event, Pair, Squares, Tool } from "../protocol.js" */

/**
 * @typedef {{ x: number, y: number, radius?: number }} Pixel
 * @typedef {{ id: number, at: Pair, event?: string }} Mark `event` is the target that its edits go to.
 * @typedef {((value: number) => number) & { invert(pixel: number): number }} Scale
 * @typedef {object} Surface What a gesture needs of its panel.
 * @property {{ send(event: Event): void, begin(gesture: Gesture): void, finish(keep?: boolean): void }} board
 * @property {{ x: Scale, y: Scale, box: Record<string, number>, theme: { zoom: number } }} scene
 * @property {{ tool: Pick<Tool, "name">, variant?: 1 | -1, spec: { target: string } | null }} toolbar
 * @property {{ cursor: CursorLine | null, squares: Squares | null }} spec
 * @property {(pointer: Pixel | null) => void} point
 */

const SNAP_PIXELS = 8;
const BRUSH_RADIUS = 30;
const BRUSH_EVERY_MS = 70;
const BRUSH_BURST = 5;
const MAX_DABS = 2000;

/** The place in the axes' units under a pixel, or the nearest one in view. @param {Surface} cell @param {Pixel} pixel @returns {Pair} */
function toData({ scene }, { x, y }) {
  const { left, right, top, bottom } = scene.box;
  return [scene.x.invert(Math.min(right, Math.max(left, x))), scene.y.invert(Math.min(bottom, Math.max(top, y)))];
}

/** @param {Surface} cell @returns {Pair} */
function snapReach({ scene }) {
  const along = (/** @type {Scale} */ { invert }) => Math.abs(invert(SNAP_PIXELS) - invert(0));
  return [along(scene.x), along(scene.y)];
}

/** @param {Squares} squares @param {Pair} place @returns {Pair} */
export function nearestSquare({ columns, rows }, [x, y]) {
  const within = (/** @type {number} */ value, /** @type {number} */ size) => Math.min(size - 1, Math.max(0, Math.round(value)));
  return [within(x, columns), within(y, rows)];
}

export class Gesture {
  /** Whether it has changed anything yet. */
  sent = false;
  /** Whether it only shows what a press would do, so that it is never kept, however it ends. */
  isPreview = false;
  /** @type {Pixel} */
  #pointer = { x: 0, y: 0 };
  /** @type {Pair} */
  #to = [0, 0];
  #timer = 0;
  #cell;
  #describe;
  #options;

  /**
   * The gesture that the cell's tool starts at (x, y), on `mark` if there is one; null if nothing more can follow.
   * @param {Surface} cell @param {number} x @param {number} y @param {Mark} [mark]
   */
  static start(cell, x, y, mark) {
    const { tool, variant: label = 1, spec } = cell.toolbar;
    const { cursor, squares } = cell.spec;
    if (tool.name === "add" || tool.name === "spray") {
      const target = spec?.target ?? "";
      if (tool.name === "spray") return Gesture.#spray(cell, target, label, { x, y });
      return new Gesture(cell, (to, live) => ({ type: "add", target, to, reach: snapReach(cell), label, live })).move(x, y);
    }
    if (tool.name === "probe") {
      return new Gesture(cell, (to, live) => ({ type: "set", name: tool.name, value: to.join("_"), live }), { marked: false }).move(x, y);
    }
    if (mark?.event) {
      const about = { target: mark.event, id: mark.id, start: mark.at };
      if (tool.name !== "move") {
        cell.board.send({ type: tool.name, ...about });
        return null;
      }
      // The mark keeps its place relative to the pointer, so that it does not jump when grabbed by its edge.
      const offset = { x: cell.scene.x(mark.at[0]) - x, y: cell.scene.y(mark.at[1]) - y };
      return new Gesture(cell, (to, live) => ({ type: "move", ...about, to, reach: snapReach(cell), live }), { offset });
    }
    if (squares) return Gesture.#choose(cell, squares).move(x, y);
    return cursor && Gesture.#scrub(cell, cursor).move(x, y);
  }

  /** @param {Surface} cell @param {Squares} squares */
  static #choose(cell, squares) {
    const { name } = squares;
    return new Gesture(cell, (to, live) => ({ type: "set", name, value: nearestSquare(squares, to).join("_"), live }), { marked: false });
  }

  /** @param {Surface} cell @param {CursorLine} cursor */
  static #scrub(cell, { name, stops }) {
    /** @param {number} x */
    const nearest = (x) => stops.reduce((a, b) => (Math.abs(b[0] - x) < Math.abs(a[0] - x) ? b : a));
    return new Gesture(cell, ([x], live) => ({ type: "set", name, value: String(nearest(x)[1]), live }), { marked: false });
  }

  /** @param {Surface} cell @param {string} target @param {1 | -1} label @param {Pixel} at */
  static #spray(cell, target, label, at) {
    const radius = BRUSH_RADIUS * cell.scene.theme.zoom;
    /** @type {Pair[]} */
    const path = [];
    const dab = (/** @type {Pixel} */ { x, y }) => {
      const [distance, angle] = [radius * Math.sqrt(Math.random()), 2 * Math.PI * Math.random()];
      if (path.length < MAX_DABS) path.push(toData(cell, { x: x + distance * Math.cos(angle), y: y + distance * Math.sin(angle) }));
    };
    for (let k = 0; k < BRUSH_BURST; k++) dab(at);
    const gesture = new Gesture(cell, (_, live) => ({ type: "spray", target, path: [...path], label, live }), { radius });
    gesture.#timer = setInterval(() => {
      dab(gesture.#pointer);
      gesture.#send(true);
    }, BRUSH_EVERY_MS);
    return gesture.move(at.x, at.y);
  }

  /**
   * @param {Surface} cell
   * @param {(to: Pair, live: boolean) => Event} describe The whole gesture, if it is now at `to`.
   * @param {{ offset?: Pixel, radius?: number, marked?: boolean }} [options] `marked` draws where the pointer is.
   */
  constructor(cell, describe, options = {}) {
    this.#cell = cell;
    this.#describe = describe;
    this.#options = options;
    cell.board.begin(this);
  }

  /** @param {number} x @param {number} y */
  move(x, y) {
    const { offset = { x: 0, y: 0 }, radius, marked = true } = this.#options;
    this.#pointer = { x: x + offset.x, y: y + offset.y, radius };
    this.#cell.point(marked ? this.#pointer : null);
    this.#send(true);
    return this;
  }

  end(keep = true) {
    this.#cell.board.finish(keep);
  }

  /** For the board, once the gesture is over. One that never moved has sent nothing, and changes nothing. @param {boolean} keep */
  release(keep) {
    clearInterval(this.#timer);
    if (this.sent && keep && !this.isPreview) this.#send(false);
    else if (this.sent) this.#cell.board.send({ type: "cancel" });
  }

  /** @param {boolean} live */
  #send(live) {
    // The place is taken when the pointer moves: by the release, a new frame may have changed the axes.
    if (live) this.#to = toData(this.#cell, this.#pointer);
    this.sent = true;
    this.#cell.board.send(this.#describe(this.#to, live));
  }
}
