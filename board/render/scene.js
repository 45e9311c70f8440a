// A figure made ready for one stage: the theme's colours, the board's type size, and pixel positions.
// The canvas, Plotly and the highlight all draw from the same scene, which is why they agree.
import { labelsFor, withGaps } from "./labels.js";

// A figure's lengths are in pixels for a board whose type has the first of these sizes.
const [BOARD_SIZE, TICK_SIZE, TITLE_SIZE] = [15, 13, 14];
/** From the foot of the plot to the middle of its x title, and from the edge of the figure to the middle of a y title. */
const [X_TITLE_DROP, Y_TITLE_INSET] = [25, 8];
/** The share of ink in a coloured word. A colour that suits a line is too pale for small type. */
const INK_IN_WORDS = 0.3;

const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };
export const unescape = (text) => text.replace(/&(lt|gt|amp);/g, (entity) => ENTITIES[entity]);

/** Red, green and blue, from "#rrggbb" or "rgba(…)". */
function channels(colour) {
  if (colour.startsWith("#")) return colour.match(/\w\w/g).map((pair) => parseInt(pair, 16));
  return colour.match(/[\d.]+/g).slice(0, 3).map(Number);
}

export function readTheme(root, palette) {
  const style = getComputedStyle(root);
  const [ink, paper] = ["--ink", "--paper"].map((name) => style.getPropertyValue(name).trim());
  const swaps = { [palette.ink]: ink, [palette.paper]: paper };
  const [font, fontSize] = [style.fontFamily, parseFloat(style.fontSize)];
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = `100px ${font}`;
  return {
    ...{ ink, paper, font, zoom: fontSize / BOARD_SIZE, themed: new WeakMap() },
    // In a lecture, no word in a plot is smaller than those around it.
    smallestType: root.hasAttribute("data-lecture") ? fontSize : 0,
    colour: (colour) => swaps[colour] ?? colour,
    forWords: (colour) => `rgb(${channels(colour).map((own, k) => Math.round(own + INK_IN_WORDS * (channels(ink)[k] - own)))})`,
    measure: (text, size) => (pen.measureText(unescape(text)).width * size) / 100,
  };
}

const AS_THEY_ARE = new Set(["x", "y", "customdata", "text", "meta", "range", "tickvals", "ticktext"]);

function themed(value, theme, key) {
  if (value === null || AS_THEY_ARE.has(key)) return value;
  if (Array.isArray(value)) return value.map((item) => themed(item, theme, key));
  if (typeof value === "object") return theme.themed.get(value) ?? themedParts(value, theme);
  if (key === "size" || key === "width") return value * theme.zoom;
  if (key === "family") return theme.font;
  return key?.endsWith("color") ? theme.colour(value) : value;
}

/** Kept, since most parts of a figure are shared with the one before. */
function themedParts(object, theme) {
  const result = {};
  for (const key in object) result[key] = themed(object[key], theme, key);
  theme.themed.set(object, result);
  return result;
}

function scale([low, high], from, to) {
  const map = (value) => from + ((value - low) / (high - low)) * (to - from);
  map.invert = (pixel) => low + ((pixel - from) / (to - from)) * (high - low);
  return map;
}

/** A title cut in the middle, if it is longer than its axis. Names often differ only at their ends. */
function shortened(text, room) {
  const letters = text.match(/&\w+;|./gsu);
  const keep = Math.max(14, Math.floor(room / 2));
  return letters.length <= 2 * keep + 1 ? text : [...letters.slice(0, keep), "…", ...letters.slice(-keep)].join("");
}

/** The plot's own area, inside its axes. The margins hold words, so they grow with the type. */
function boxOf({ l, r, t, b }, typeZoom, square, width, height) {
  const box = { left: l * typeZoom, right: width - r * typeZoom, top: t * typeZoom, bottom: height - b * typeZoom };
  if (square) {
    const spare = box.right - box.left - (box.bottom - box.top);
    if (spare > 0) Object.assign(box, { left: box.left + spare / 2, right: box.right - spare / 2 });
    else Object.assign(box, { top: box.top - spare / 2, bottom: box.bottom + spare / 2 });
  }
  for (const side in box) box[side] = Math.round(box[side]);
  return box;
}

function titlesOf({ xaxis, yaxis, yaxis2, margin }, { box, theme }, typeZoom, size, width) {
  const middle = { x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 };
  const room = (angle) => (angle ? box.bottom - box.top + 40 : 2 * Math.min(middle.x, width - middle.x));
  const fitted = (text, pixels) => (theme.measure(text, size) <= pixels ? text : shortened(text, pixels / (size / 2)));
  return [
    { axis: xaxis, x: middle.x, y: box.bottom + X_TITLE_DROP * typeZoom, angle: 0 },
    { axis: yaxis, x: box.left - (margin.l - Y_TITLE_INSET) * typeZoom, y: middle.y, angle: -90 },
    { axis: yaxis2, x: box.right + (margin.r - Y_TITLE_INSET) * typeZoom, y: middle.y, angle: 90 },
  ].flatMap(({ axis, ...place }) => (axis?.title.text ? [{ text: fitted(axis.title.text, room(place.angle)), ...place }] : []));
}

function gridOf({ box, x, y }, { xaxis, yaxis }, labels) {
  const upright = xaxis.tickvals.map((value) => [x(value), box.top, x(value), box.bottom]);
  const level = yaxis.tickvals.map((value) => [box.left, y(value), box.right, y(value)]);
  return { segments: withGaps([...upright, ...level], labels), line: { color: xaxis.gridcolor, width: 1 } };
}

/** The names of lines stay near where they were in the `earlier` scene, if that had the same size. */
export function makeScene(figure, square, theme, width, height, earlier, live = false) {
  const { data, layout } = themed(figure, theme);
  const font = { ...layout.font, size: Math.max(TICK_SIZE * theme.zoom, theme.smallestType) };
  const titleSize = Math.max(TITLE_SIZE * theme.zoom, theme.smallestType);
  const typeZoom = font.size / TICK_SIZE;
  const box = boxOf(layout.margin, typeZoom, square, width, height);
  const plot = { theme, box, x: scale(layout.xaxis.range, box.left, box.right), y: scale(layout.yaxis.range, box.bottom, box.top) };
  const placed = labelsFor(plot, data, earlier?.width === width && earlier.height === height ? earlier.placed : undefined, live);
  const { labels } = placed;
  return {
    ...{ ...plot, width, height, placed, labels, titleSize },
    data: data.filter(({ mode }) => mode !== "text"),
    layout: { ...layout, font },
    grid: gridOf(plot, layout, labels),
    titles: titlesOf(layout, plot, typeZoom, titleSize, width),
    y2: layout.yaxis2 && scale(layout.yaxis2.range, box.bottom, box.top),
  };
}

/** The axes' titles, and the names of lines unless they are on the move. Angles are in degrees. */
export function wordsToExplain({ titles, titleSize, labels }, live) {
  const names = labels.filter(({ isName }) => isName && !live);
  return [
    ...titles.map((title) => ({ ...title, size: titleSize })),
    ...names.map(({ text, x, y, angle, size, indent = 0 }) => ({ text: unescape(text), x: x + indent, y, angle: (angle * 180) / Math.PI, size, isName: true })),
  ];
}

/** A cursor at `value` on the x axis, as segments that keep clear of the labels. */
export const cursorAt = ({ x, box, labels }, value) => withGaps([[x(value), box.top, x(value), box.bottom]], labels);

export const sizeAt = ({ size }, i) => (Array.isArray(size) ? size[i] : size);

export const inside = ({ box }, x, y) => x >= box.left - 1 && x <= box.right + 1 && y >= box.top - 1 && y <= box.bottom + 1;

/** The markers that can be lit or dragged. `linked` ones share their id with other panels; a handle has its own. */
export function targets(scene) {
  return (scene.targets ??= scene.data.flatMap((trace) => {
    if (trace.mode !== "markers" || !(trace.customdata || trace.meta)) return [];
    return trace.x.map((x, i) => ({
      at: [x, trace.y[i]],
      x: scene.x(x),
      y: scene.y(trace.y[i]),
      id: trace.customdata?.[i] ?? i,
      linked: Boolean(trace.customdata),
      event: trace.meta?.event,
      radius: sizeAt(trace.marker, i) / 2,
    }));
  }));
}

/** The pixel paths of linked lines, by id. */
export function linkedLines(scene) {
  if (scene.linkedLines) return scene.linkedLines;
  scene.linkedLines = new Map();
  for (const trace of scene.data.filter(({ mode, customdata }) => mode === "lines" && customdata)) {
    trace.customdata.forEach((id, i) => {
      if (trace.x[i] === null || trace.y[i] === null) return;
      if (!scene.linkedLines.has(id)) scene.linkedLines.set(id, []);
      scene.linkedLines.get(id).push([scene.x(trace.x[i]), scene.y(trace.y[i])]);
    });
  }
  return scene.linkedLines;
}

function distanceToPath(path, x, y) {
  let least = Infinity;
  for (let i = 1; i < path.length; i++) {
    const [[x0, y0], [x1, y1]] = [path[i - 1], path[i]];
    const along = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2 || 1);
    const t = Math.min(1, Math.max(0, along));
    least = Math.min(least, Math.hypot(x0 + t * (x1 - x0) - x, y0 + t * (y1 - y0) - y));
  }
  return least;
}

/** What lies within `reach` pixels of (x, y): a handle first, else the nearest marker, else the nearest linked line. */
export function nearest(scene, x, y, reach) {
  const closest = (items) => items.filter((item) => item.distance <= reach).sort((a, b) => a.distance - b.distance)[0];
  const marks = targets(scene)
    .filter((mark) => inside(scene, mark.x, mark.y))
    .map((mark) => ({ ...mark, distance: Math.hypot(mark.x - x, mark.y - y) }));
  return (
    closest(marks.filter((mark) => !mark.linked)) ??
    closest(marks) ??
    closest([...linkedLines(scene)].map(([id, path]) => ({ id, linked: true, distance: distanceToPath(path, x, y) })))
  );
}
