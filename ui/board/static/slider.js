// A slider that reports while it moves, with a box for the exact value and, if asked, a button that plays it.
import { el, set } from "./dom.js";
import { icon } from "./icons.js";

const KEY_PAUSE_MS = 300;
const PLAY_MS = 70;

/** A box that sends what is typed. Python checks it, and the next frame puts back the value that holds. */
export function numberBox(name, label, channel) {
  let typing = false;
  const node = el("input", {
    type: "text",
    class: "number",
    inputmode: "decimal",
    "aria-label": label,
    oninput: () => (typing = true),
    onblur: () => (typing = false),
    onchange: () => {
      typing = false;
      channel.send(name, node.value);
    },
  });
  return { node, show: (value) => typing || (node.value = value) };
}

/** How positions along the track stand for values: given stops, even steps, or a log scale. */
function track({ low, high, step, whole, stops }) {
  if (stops) return { position: (value) => stops.findLastIndex((stop) => stop <= value), valueAt: (i) => stops[i], stride: 1 };
  if (step) return { position: (value) => value, valueAt: (value) => value, stride: step };
  const valueAt = (power) => {
    const value = Number((10 ** power).toPrecision(2));
    return Math.min(high, Math.max(low, whole ? Math.round(value) : value));
  };
  return { position: Math.log10, valueAt, stride: high / low > 1e4 ? 0.05 : 0.02 };
}

export function slider(first, { channel }) {
  const { name, label, low, high } = first;
  const { position, valueAt, stride } = track(first);
  const range = el("input", { type: "range", "aria-label": name, min: position(low), max: position(high), step: stride });
  const value = () => valueAt(range.valueAsNumber);
  const box = numberBox(name, `${name}, exact value`, channel);
  const note = el("span", { class: "note" });
  let moving = false;
  let pressed = false;
  let timer;
  let player;

  function move() {
    moving = true;
    box.show(value());
    channel.send(name, value(), true);
  }

  function rest() {
    clearTimeout(timer);
    if (moving) channel.send(name, value());
    moving = pressed = false;
  }

  function play(on) {
    clearInterval(player);
    player = null;
    button.replaceChildren(icon(on ? "pause" : "play"));
    set(button, { "aria-pressed": String(on) });
    if (!on) return rest();
    const atEnd = () => range.valueAsNumber + stride > Number(range.max) + 1e-9;
    if (atEnd()) range.value = range.min;
    player = setInterval(() => {
      if (atEnd()) return play(false);
      if (channel.pending(name)) return;
      range.stepUp();
      move();
    }, PLAY_MS);
  }

  const button = el("button", { class: "icon", "aria-label": `Play along ${name}`, title: "Play", onclick: () => play(!player) }, icon("play"));
  set(range, {
    onpointerdown: () => {
      if (player) play(false);
      pressed = true;
    },
    onpointerup: rest,
    onpointercancel: () => (pressed = false),
    onchange: () => pressed && rest(),
    oninput: () => {
      move();
      clearTimeout(timer);
      // Keys give no sign of being done, so a pause ends their gesture.
      if (!pressed) timer = setTimeout(rest, KEY_PAUSE_MS);
    },
  });

  return {
    node: el("div", { class: "slider", "data-name": name }, button, el("span", { class: "label" }, label), range, box.node, note),
    close: () => play(false),
    update(block) {
      set(note, { title: block.help });
      if (note.textContent !== block.note) note.textContent = block.note;
      button.hidden = !block.play;
      if (moving || channel.pending(name)) return;
      if (value() !== block.value) range.value = position(block.value);
      set(range, { "aria-valuetext": block.value });
      box.show(block.value);
    },
  };
}
