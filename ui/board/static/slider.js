// A slider that reports while it moves, with a box for the exact value and, if asked, a button that plays it.
import { el, set } from "./dom.js";
import { icon } from "./icons.js";

const KEY_PAUSE_MS = 300;
const PLAY_MS = 45;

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

export function slider(first, { channel }) {
  const { name, label, low, high, step, whole } = first;
  const position = step ? (value) => value : Math.log10;
  const stride = step ?? (high / low > 1e4 ? 0.05 : 0.02);
  const range = el("input", { type: "range", "aria-label": name, min: position(low), max: position(high), step: stride });
  const box = numberBox(name, `${name}, exact value`, channel);
  const note = el("span", { class: "note" });
  let moving = false;
  let pressed = false;
  let timer;
  let player;

  function value() {
    const raw = step ? range.valueAsNumber : Number((10 ** range.valueAsNumber).toPrecision(2));
    return Math.min(high, Math.max(low, whole ? Math.round(raw) : raw));
  }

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
