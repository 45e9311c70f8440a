// Draws a scene on a canvas, as Plotly would but in a millisecond or two. Every frame is painted here first.
import { cardOf } from "./labels.js";
import { stamp } from "./markers.js";
import { inside, sizeAt, unescape } from "./scene.js";

/** From the middle of a line of type down to its baseline, in ems. */
const BASELINE = 0.33;

function write(pen, scene, text, x, y, { size, color }, align) {
  Object.assign(pen, { font: `${size}px ${scene.theme.font}`, fillStyle: color, textAlign: align });
  pen.fillText(unescape(text), x, y);
}

/** Centred on (x, y), and turned by an angle in radians. */
function writeTurned(pen, scene, text, x, y, angle, font) {
  pen.save();
  pen.translate(x, y);
  pen.rotate(angle);
  write(pen, scene, text, 0, BASELINE * font.size, font, "center");
  pen.restore();
}

function stroke(pen, { color, width, dash = "solid" }) {
  Object.assign(pen, { strokeStyle: color, lineWidth: width });
  pen.setLineDash(dash === "solid" ? [] : dash.split(",").map(parseFloat));
  if (width > 0) pen.stroke();
}

function segments(pen, { segments, line }) {
  pen.beginPath();
  for (const [x0, y0, x1, y1] of segments) {
    pen.moveTo(x0, y0);
    pen.lineTo(x1, y1);
  }
  stroke(pen, line);
}

function axes(pen, scene) {
  const { box, layout } = scene;
  const { xaxis, yaxis, yaxis2, font } = layout;
  segments(pen, scene.grid);
  xaxis.tickvals.forEach((value, i) => write(pen, scene, xaxis.ticktext[i], scene.x(value), box.bottom + font.size + 1, font, "center"));
  yaxis.tickvals.forEach((value, i) => write(pen, scene, yaxis.ticktext[i], box.left - 4, scene.y(value) + 0.35 * font.size, font, "right"));
  yaxis2?.tickvals.forEach((value, i) => write(pen, scene, yaxis2.ticktext[i], box.right + 4, scene.y2(value) + 0.35 * font.size, font, "left"));
  const titleFont = { size: scene.titleSize, color: font.color };
  for (const { text, x, y, angle } of scene.titles) writeTurned(pen, scene, text, x, y, (angle * Math.PI) / 180, titleFont);
}

function path(pen, scene, { x, y }) {
  pen.beginPath();
  let drawing = false;
  x.forEach((value, i) => {
    const gap = value === null || y[i] === null;
    if (!gap) pen[drawing ? "lineTo" : "moveTo"](scene.x(value), scene.y(y[i]));
    drawing = !gap;
  });
}

function markers(pen, scene, { x, y, marker }) {
  const put = stamp(pen, marker);
  x.forEach((value, i) => {
    const [px, py] = [scene.x(value), scene.y(y[i])];
    if (value !== null && y[i] !== null && inside(scene, px, py)) put(px, py, sizeAt(marker, i));
  });
}

function label(pen, scene, label) {
  const { text, x, y, angle, indent = 0, sample } = label;
  const card = cardOf(label);
  if (card) {
    pen.beginPath();
    pen.rect(card.left, card.top, card.right - card.left, card.bottom - card.top);
    Object.assign(pen, { fillStyle: scene.theme.paper }).fill();
    stroke(pen, card.frame);
  }
  if (sample) segments(pen, sample);
  writeTurned(pen, scene, text, x + indent, y, angle, label);
}

export async function loadImage(figure) {
  const source = figure.layout.images?.[0].source;
  if (!source) return null;
  const image = Object.assign(new Image(), { src: source });
  await new Promise((resolve) => Object.assign(image, { onload: resolve, onerror: resolve }));
  return image;
}

export function paint(canvas, scene, image) {
  const { box } = scene;
  const [width, height] = [scene.width, scene.height].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d", { alpha: false }); // quicker to put on screen than one that must be blended
  if (pen.reset) pen.reset();
  else canvas.width = width; // Safari 16 has no reset, and this does the same
  Object.assign(pen, { fillStyle: scene.theme.paper }).fillRect(0, 0, width, height);
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.miterLimit = 2;
  const area = [box.left, box.top, box.right - box.left, box.bottom - box.top];
  if (image) pen.drawImage(image, ...area);
  axes(pen, scene);
  pen.save();
  pen.beginPath();
  pen.rect(...area);
  pen.clip();
  for (const trace of scene.data) {
    if (trace.mode === "markers") markers(pen, scene, trace);
    else {
      path(pen, scene, trace);
      if (trace.fillcolor) Object.assign(pen, { fillStyle: trace.fillcolor }).fill();
      if (trace.line) stroke(pen, trace.line);
    }
  }
  pen.restore();
  for (const each of scene.labels) label(pen, scene, each);
}
