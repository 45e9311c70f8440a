// Files made in the browser: a panel or the whole board as SVG or PNG.
import { catchUp } from "../input/waiting.js";
import { el, svg, watcher } from "../render/dom.js";
import { loadPlotly, toFigure } from "../render/plotly.js";
import { blocksPicture, words } from "../render/text-picture.js";
import { save } from "./downloads.js";

const PNG_WIDTH = 2400;
const PAD = 14;

function placed(copy, original) {
  const { left, top, width, height } = original.getBoundingClientRect();
  for (const [name, value] of Object.entries({ x: left, y: top, width, height })) copy.setAttribute(name, value);
  return copy;
}

async function drawn(cell, Plotly) {
  const { scene, stage, title, legend } = cell;
  const url = await Plotly.toImage(toFigure(scene), { format: "svg", width: scene.width, height: scene.height });
  const plot = new DOMParser().parseFromString(decodeURIComponent(url.slice(url.indexOf(",") + 1)), "image/svg+xml").documentElement;
  const keys = [...legend.children].flatMap(({ firstElementChild: sample, lastChild }) => [
    ...(sample ? [placed(sample.cloneNode(true), sample)] : []),
    ...words(lastChild),
  ]);
  const { left, right, y } = stage.getBoundingClientRect();
  const cursor = cell.spec.cursor && cell.overlay.querySelector(".cursor")?.getAttribute("d");
  const line = cursor ? [svg("path", { d: cursor, transform: `translate(${left} ${y})`, stroke: scene.theme.ink, "stroke-width": 4, opacity: 0.3 })] : [];
  const { top, bottom } = cell.node.getBoundingClientRect();
  return { parts: [placed(plot, stage), ...words(title), ...keys, ...line], left, right, top, bottom };
}

async function compose(board, cells) {
  const Plotly = await loadPlotly(board.plotlyUrl);
  const panels = [];
  for (const cell of cells) panels.push(await drawn(cell, Plotly));
  const [left, top] = ["left", "top"].map((side) => Math.min(...panels.map((panel) => panel[side])) - PAD);
  const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...panels.map((panel) => panel[side])) + PAD);
  // A cell of numbers or words among the panels would otherwise leave a hole.
  const among = [...board.layout.root.querySelectorAll(".cell.blocks")].filter((cell) => {
    const box = cell.getBoundingClientRect();
    return box.left >= left && box.right <= right && box.top >= top && box.bottom <= bottom;
  });
  const size = { width: Math.round(right - left), height: Math.round(bottom - top) };
  const { paper, font } = board.theme;
  const frame = { ...size, viewBox: `${left} ${top} ${size.width} ${size.height}`, "font-family": font };
  const picture = svg("svg", frame, svg("rect", { x: left, y: top, ...size, fill: paper }), panels.flatMap(({ parts }) => parts), among.flatMap(blocksPicture));
  return { ...size, blob: new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" }) };
}

async function rasterise({ blob, width, height }) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  await image.decode();
  const canvas = el("canvas", { width: PNG_WIDTH, height: Math.round((PNG_WIDTH * height) / width) });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** The block that chooses a picture and saves it. */
export function pictures(_, board) {
  const menu = el("select", { "aria-label": "Picture of" });
  const button = (format) => {
    const onclick = async () => {
      if ((await catchUp(board, { longWork: true })) === false) return;
      const picture = await compose(board, board.panels.filter(({ spec }) => [spec.name, "board"].includes(menu.value)));
      save(board, `representer-${menu.value}.${format}`, format === "svg" ? picture.blob : await rasterise(picture));
    };
    return el("button", { onclick, "aria-label": `Save as ${format.toUpperCase()}` }, format.toUpperCase());
  };
  // A title can hold a value, so during a drag the options would be made again in each frame.
  const build = watcher((names) => {
    const chosen = menu.value;
    menu.replaceChildren(...[["board", "All panels"], ...names].map(([value, title]) => el("option", { value, selected: value === chosen }, title)));
  });
  return { node: el("div", { class: "group row pictures" }, menu, button("svg"), button("png")), update: (block) => board.frame?.live || build(block.panels) };
}
