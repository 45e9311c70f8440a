// Draws a scene on a canvas, as Plotly would but in a millisecond or two. Every frame is painted here first.
import { inside, sizeAt } from "./scene.js";

const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };
const unescape = (text) => text.replace(/&(lt|gt|amp);/g, (entity) => ENTITIES[entity]);

function write(pen, scene, text, x, y, { size, color, shadow }, align) {
  Object.assign(pen, { font: `${size}px ${scene.theme.font}`, fillStyle: color, textAlign: align });
  if (shadow) {
    Object.assign(pen, { strokeStyle: scene.theme.paper, lineWidth: 3 });
    pen.setLineDash([]);
    pen.strokeText(unescape(text), x, y);
  }
  pen.fillText(unescape(text), x, y);
}

function stroke(pen, { color, width, dash = "solid" }) {
  Object.assign(pen, { strokeStyle: color, lineWidth: width });
  pen.setLineDash(dash === "solid" ? [] : dash.split(",").map(parseFloat));
  if (width > 0) pen.stroke();
}

function axes(pen, scene) {
  const { box, layout } = scene;
  const { xaxis, yaxis, yaxis2, font } = layout;
  pen.beginPath();
  xaxis.tickvals.forEach((value, i) => {
    pen.moveTo(scene.x(value), box.top);
    pen.lineTo(scene.x(value), box.bottom);
    write(pen, scene, xaxis.ticktext[i], scene.x(value), box.bottom + font.size + 1, font, "center");
  });
  yaxis.tickvals.forEach((value, i) => {
    pen.moveTo(box.left, scene.y(value));
    pen.lineTo(box.right, scene.y(value));
    write(pen, scene, yaxis.ticktext[i], box.left - 4, scene.y(value) + 0.35 * font.size, font, "right");
  });
  stroke(pen, { color: xaxis.gridcolor, width: 1 });
  yaxis2?.tickvals.forEach((value, i) => write(pen, scene, yaxis2.ticktext[i], box.right + 4, scene.y2(value) + 0.35 * font.size, font, "left"));
  for (const { text, x, y, angle } of scene.titles) {
    pen.save();
    pen.translate(x, y);
    pen.rotate((angle * Math.PI) / 180);
    write(pen, scene, text, 0, 0.33 * scene.titleSize, { size: scene.titleSize, color: font.color }, "center");
    pen.restore();
  }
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
  pen.fillStyle = marker.color;
  x.forEach((value, i) => {
    const [px, py, r] = [scene.x(value), scene.y(y[i]), sizeAt(marker, i) / 2];
    if (value === null || y[i] === null || !inside(scene, px, py)) return;
    pen.beginPath();
    if (marker.symbol === "circle") pen.arc(px, py, r, 0, 2 * Math.PI);
    else if (marker.symbol === "square") pen.rect(px - r, py - r, 2 * r, 2 * r);
    else for (const [dx, dy] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) pen.lineTo(px + 1.3 * r * dx, py + 1.3 * r * dy);
    pen.closePath();
    pen.fill();
    stroke(pen, marker.line);
  });
}

function label(pen, scene, { x, y, text, textfont, textposition }) {
  const [vertical, horizontal] = textposition.split(" ");
  const rise = { top: -0.25, middle: 0.25, bottom: 0.75 }[vertical] * textfont.size;
  const align = { left: "right", center: "center", right: "left" }[horizontal];
  write(pen, scene, text[0], scene.x(x[0]), scene.y(y[0]) + rise, textfont, align);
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
  pen.beginPath();
  pen.rect(...area);
  pen.clip();
  for (const trace of scene.data) {
    if (trace.mode === "markers") markers(pen, scene, trace);
    else if (trace.mode === "text") label(pen, scene, trace);
    else {
      path(pen, scene, trace);
      if (trace.fillcolor) Object.assign(pen, { fillStyle: trace.fillcolor }).fill();
      if (trace.line) stroke(pen, trace.line);
    }
  }
}
