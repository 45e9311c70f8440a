// @ts-check
// Markers on a canvas. Each kind is drawn once and then copied, since filling and outlining them all was the largest part of a frame.
import { DIAMOND } from "./labels.js";

/** @typedef {{ symbol: string, color: string, line: { color: string, width: number } }} Marker */
/** @typedef {Map<number, HTMLCanvasElement | ImageBitmap>} Sizes The pictures of one kind of marker. */

/** Sizes that follow α take every value, so a diameter is rounded to this many pixels. */
const SIZE_STEP = 0.5;
const MOST_KINDS = 200;
const CORNERS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
/** @type {Map<string, Sizes>} */
const kept = new Map();

/** @param {Marker} marker @param {number} size */
function drawn({ symbol, color, line }, size) {
  const radius = size / 2;
  const half = Math.ceil((DIAMOND * radius + line.width) * devicePixelRatio) + 1;
  const canvas = Object.assign(document.createElement("canvas"), { width: 2 * half, height: 2 * half });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, half, half);
  if (symbol === "circle") pen.arc(0, 0, radius, 0, 2 * Math.PI);
  else if (symbol === "square") pen.rect(-radius, -radius, size, size);
  else for (const [dx, dy] of CORNERS) pen.lineTo(DIAMOND * radius * dx, DIAMOND * radius * dy);
  pen.closePath();
  Object.assign(pen, { fillStyle: color, strokeStyle: line.color, lineWidth: line.width, miterLimit: 2 }).fill();
  if (line.width > 0) pen.stroke();
  return canvas;
}

/** A bitmap is quicker to copy than a canvas, but cannot be had at once. @param {Sizes} sizes @param {Marker} marker @param {number} size */
function keep(sizes, marker, size) {
  const canvas = drawn(marker, size);
  sizes.set(size, canvas);
  createImageBitmap(canvas).then((bitmap) => sizes.set(size, bitmap), console.warn);
  return canvas;
}

/**
 * Gives a function that puts this marker at a place, at a size.
 * @param {CanvasRenderingContext2D} pen @param {Marker} marker
 */
export function stamp(pen, marker) {
  const ratio = devicePixelRatio;
  const kind = [marker.symbol, marker.color, marker.line.color, marker.line.width.toFixed(1), ratio].join();
  if (kept.size > MOST_KINDS) kept.clear();
  const sizes = kept.get(kind) ?? new Map();
  kept.set(kind, sizes);
  return (/** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ size) => {
    const rounded = Math.round(size / SIZE_STEP) * SIZE_STEP;
    const picture = sizes.get(rounded) ?? keep(sizes, marker, rounded);
    const side = picture.width / ratio;
    // On whole pixels of the screen, a copy needs no smoothing and takes half the time.
    pen.drawImage(picture, Math.round(x * ratio) / ratio - side / 2, Math.round(y * ratio) / ratio - side / 2, side, side);
  };
}
