// @ts-check
// The words inside a plot: its labels and the names of its lines, each in a clear place. The grid leaves gaps for them.
/** @import { Line, Place } from "./placement.js" */
/** @import { Rect, Segment } from "./rects.js" */
import { beside, Placer } from "./placement.js";
import { centredOn, crossing, cutAround, grown, holds, partOf } from "./rects.js";

/**
 * @typedef {{ color: string, width: number, dash?: string }} LineStyle
 * @typedef {object} Trace
 * @property {string} mode
 * @property {number[]} x A null is a break in a line.
 * @property {number[]} y
 * @property {string} [name]
 * @property {string[]} [text]
 * @property {LineStyle} [line]
 * @property {string} [fillcolor]
 * @property {{ color: string, size: number | number[], symbol: string, line: LineStyle }} [marker]
 * @typedef {Trace & { text: string[], textposition: string, textfont: { size: number, color: string }, meta?: { within?: number[] } }} TextTrace
 * @typedef {object} Theme
 * @property {number} zoom
 * @property {number} smallestType
 * @property {(text: string, size: number) => number} measure
 * @property {(colour: string) => string} forWords
 * @typedef {{ box: Rect, x: (value: number) => number, y: (value: number) => number, theme: Theme }} Plot
 * @typedef {object} Words
 * @property {string} text
 * @property {number} size
 * @property {string} color
 * @property {boolean} isName Whether it names a line.
 * @property {number} [indent] How far its middle is to the right of its place's.
 * @property {{ segments: Segment[], line: LineStyle }} [sample] A piece of its line, if it is a key.
 * @typedef {Words & Place} Label
 * @typedef {{ labels: Label[], wanted: string, time: number }} Placed
 */

const NAME_SIZE = 14;
const KEPT_MS = 150;
const SAMPLE_WIDTH = 22;
const KEY_PAD = 5;
const KEY_FRAME = "rgba(127,136,152,0.6)";
/** How far a label may stray from its point, in ems, unless it gives limits of its own. */
const REACH = 2.2;
/** Plotly draws a diamond this much wider than its size. */
export const DIAMOND = 1.3;
/** @type {Record<string, number>} */
const SIGNS = { left: -1, top: -1, center: 0, middle: 0, right: 1, bottom: 1 };

/** The parts of a trace's line that are in view. @param {Plot} plot @param {Trace} trace */
function segmentsOf(plot, { x, y }) {
  /** @type {Segment[]} */
  const segments = [];
  for (let i = 1; i < x.length; i++) {
    if (x[i - 1] === null || y[i - 1] === null || x[i] === null || y[i] === null) continue;
    /** @type {Segment} */
    const segment = [plot.x(x[i - 1]), plot.y(y[i - 1]), plot.x(x[i]), plot.y(y[i])];
    const inView = crossing(segment, plot.box);
    if (inView) segments.push(partOf(segment, inView));
  }
  return segments;
}

/** The square around each marker that is in view. @param {Plot} plot @param {Trace} trace */
function markersOf(plot, { x, y, marker }) {
  // One that is clear and has no outline is there only to be dragged.
  if (!marker || (!marker.line.width && marker.color.endsWith(",0)"))) return [];
  const stretch = marker.symbol === "diamond" ? DIAMOND : 1;
  const view = grown(plot.box, 1);
  /** @type {Rect[]} */
  const squares = [];
  for (let i = 0; i < x.length; i++) {
    if (x[i] === null || y[i] === null) continue;
    const centre = centredOn(plot.x(x[i]), plot.y(y[i]), { width: 0, height: 0 });
    const size = Array.isArray(marker.size) ? marker.size[i] : marker.size;
    if (holds(view, centre)) squares.push(grown(centre, (stretch * size + marker.line.width) / 2));
  }
  return squares;
}

/** A fill with no tint, such as an arrow's head, counts as a line. @param {Trace} trace */
const isInTheWay = ({ line, fillcolor }) => Boolean(line || fillcolor?.startsWith("#"));

/** @param {Theme} theme @param {string} text @param {number} size */
const extentOf = (theme, text, size) => ({ width: theme.measure(text, size) + size / 4, height: 0.96 * size });

/** @param {Plot} plot @param {Placer} placer @param {TextTrace} trace @returns {Label[]} */
function label(plot, placer, { x, y, text: [text], textposition, textfont, meta }) {
  const { theme, box } = plot;
  if (!text || x[0] === null || y[0] === null) return [];
  const size = Math.max(textfont.size, theme.smallestType);
  const extent = extentOf(theme, text, size);
  const [down, across] = textposition.split(" ").map((word) => SIGNS[word]);
  const wanted = beside(plot.x(x[0]), plot.y(y[0]), [across, down], extent);
  const rect = centredOn(wanted.x, wanted.y, extent);
  if (rect.right < box.left || rect.left > box.right || rect.bottom < box.top || rect.top > box.bottom) return [];
  const [left, right, bottom, top] = meta?.within ?? [];
  const within = meta?.within
    ? { left: plot.x(left), right: plot.x(right), bottom: plot.y(bottom), top: plot.y(top) }
    : grown(rect, REACH * size);
  return [{ text, size, color: theme.forWords(textfont.color), isName: false, ...placer.placeAt(wanted, extent, within) }];
}

/** A number in a name changes during a drag, and the name is still the same one. @param {string} text */
const withoutNumbers = (text) => text.replace(/[\d.,−]+/g, "");

/** @param {Theme} theme @param {Placer} placer @param {number} index @param {Trace} trace @param {Label[]} earlier @returns {Label[]} */
function name(theme, placer, index, { name: text, line }, earlier) {
  if (!text || !line) return [];
  const size = Math.max(NAME_SIZE * theme.zoom, theme.smallestType);
  const color = theme.forWords(line.color);
  const extent = extentOf(theme, text, size);
  const [sampleWidth, pad] = [SAMPLE_WIDTH * theme.zoom, KEY_PAD * theme.zoom];
  const keyExtent = { width: extent.width + sampleWidth + 2 * pad, height: extent.height + pad };
  const before = earlier.find((old) => old.isName && old.color === color && withoutNumbers(old.text) === withoutNumbers(text));
  const place = placer.placeBeside(index, extent, keyExtent, before);
  const result = { text, size, color, isName: true, ...place };
  if (!place.isKey) return [result];
  const left = place.x - keyExtent.width / 2 + pad;
  return [{ ...result, indent: sampleWidth / 2, sample: { segments: [[left, place.y, left + sampleWidth - 2, place.y]], line } }];
}

/**
 * Labels go first, since a name can go anywhere along its line.
 * @param {Plot} plot @param {Trace[]} traces @param {Label[]} earlier The labels of the figure that this one replaces.
 * @returns {Label[]}
 */
function placeLabels(plot, traces, earlier = []) {
  const texts = /** @type {TextTrace[]} */ (traces.filter(({ mode }) => mode === "text"));
  const named = traces.filter((trace) => trace.name);
  if (!texts.length && !named.length) return [];
  const inTheWay = [...named, ...traces.filter((trace) => !trace.name && isInTheWay(trace))];
  /** @type {Line[]} */
  const lines = inTheWay.map((trace) => ({ segments: segmentsOf(plot, trace), width: trace.line?.width ?? 0 }));
  const markers = traces.flatMap((trace) => markersOf(plot, trace));
  const placer = new Placer(plot.box, lines, markers);
  const labels = texts.flatMap((trace) => label(plot, placer, trace));
  const names = named.flatMap((trace, index) => (lines[index].segments.length ? name(plot.theme, placer, index, trace, earlier) : []));
  return [...labels, ...names];
}

/**
 * Finding clear places is a tenth of a frame. So in a gesture, the same words at the same points keep theirs for a moment.
 * @param {Plot} plot @param {Trace[]} traces @param {Placed | undefined} earlier @param {boolean} live @returns {Placed}
 */
export function labelsFor(plot, traces, earlier, live) {
  const words = traces.map(({ name, text, x, y }) => name ?? (text && [text, Math.round(plot.x(x[0])), Math.round(plot.y(y[0]))]));
  const [wanted, time] = [JSON.stringify([plot.box, words.filter(Boolean)]), performance.now()];
  if (live && earlier?.wanted === wanted && time - earlier.time < KEPT_MS) return earlier;
  return { labels: placeLabels(plot, traces, earlier?.labels), wanted, time };
}

/** Guides, such as the grid or a cursor, with a gap wherever they meet a label. @param {Segment[]} segments @param {Label[]} labels */
export function withGaps(segments, labels) {
  const gaps = labels.flatMap(({ covers }) => covers.map((rect) => grown(rect, 2)));
  return cutAround(segments, gaps);
}

/** The card under a label: a key is framed, lest its sample pass for a line, and a label with no clear place hides what is there. @param {Label} label */
export const cardOf = ({ covers, isKey, isClear }) =>
  isKey || !isClear ? { ...covers[0], frame: { color: KEY_FRAME, width: isKey ? 1 : 0 } } : null;
