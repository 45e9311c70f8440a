// @ts-check
// A slider that reports while it moves, with a box for the exact value and, if it has stops, a button that plays them.
/** @import { Slider, Twin } from "../protocol.js" */
/** @import { Kind, Owner } from "./blocks.js" */
import { plainNumber } from "../input/numbers.js";
import { listenToTouch } from "../input/touch.js";
import { el, set, watcher } from "../render/dom.js";
import { icon } from "../render/icons.js";

const KEY_PAUSE_MS = 300;
/** Play takes about this long in all, with a stop on screen for between the least and the most. */
const PLAY_MS = { all: 4000, least: 70, most: 600 };
/** For whoever asks for less motion, it shows a few stills instead. */
const STILLS = { count: 12, ms: 1000 };
const THUMB_PIXELS = 16;
const TWIN_TOLERANCE = 1e-8; // a twin's value is worked back from the slider's, which is rounded

/**
 * A box that sends what is typed. The visit checks it, and the next frame puts back the value that holds.
 * @param {string} name @param {string} label @param {Owner} owner
 * @param {(value: number) => boolean} [allowed] Helps to tell what a comma means.
 */
export function numberBox(name, label, owner, allowed) {
  let typing = false;
  const node = el("input", {
    type: "text",
    class: "number",
    inputmode: "decimal",
    maxlength: 100,
    "aria-label": label,
    oninput: () => (typing = true),
    onblur: () => (typing = false),
    onchange: () => {
      const typed = plainNumber(node.value, allowed);
      typing = false;
      owner.set(name, typed);
    },
  });
  return { node, show: (/** @type {number | string} */ value) => typing || (node.value = value) };
}

/**
 * The note of a slider that has a twin. Its number is rounded, unless it is the one that was typed.
 * @param {Twin} first @param {Owner} owner
 */
function twinBox({ name, label }, owner) {
  const box = numberBox(name, label, owner);
  let typed = "";
  box.node.addEventListener("change", () => (typed = plainNumber(box.node.value)));
  /** @param {Twin} twin */
  function show({ value, text }) {
    const isAsTyped = Math.abs(Number(typed.replace("−", "-")) / value - 1) < TWIN_TOLERANCE;
    if (!owner.pending(name)) box.show(isAsTyped ? typed : text);
  }
  // Not a label, since a tap on the symbol is to explain it, and would bring up a phone's keyboard.
  return { node: el("span", { class: "twin" }, el("span", {}, `${label} =`), box.node), show };
}

/**
 * How positions along the track stand for values: given stops, even steps, or a log scale.
 * @param {Slider} slider @returns {{ position(value: number): number, valueAt(position: number): number, stride: number }}
 */
export function track({ low, high, step, whole, stops }) {
  if (stops.length) return { position: (value) => stops.findLastIndex((stop) => stop <= value), valueAt: (i) => stops[i], stride: 1 };
  if (step) return { position: (value) => value, valueAt: (value) => value, stride: step };
  // A whole number of strides spans the range, so that both of its ends can be reached.
  const last = Math.round(Math.log10(high / low) / (high / low > 1e4 ? 0.05 : 0.02));
  /** @param {number} position */
  const valueAt = (position) => {
    const value = position === last ? high : Number((low * (high / low) ** (position / last)).toPrecision(2));
    return Math.min(high, Math.max(low, whole ? Math.round(value) : value));
  };
  return { position: (value) => Math.round((last * Math.log(value / low)) / Math.log(high / low)), valueAt, stride: 1 };
}

/**
 * How often Play moves, and by how many stops.
 * @param {number} stops @param {boolean} lessMotion
 */
export function pace(stops, lessMotion) {
  if (lessMotion) return { ms: STILLS.ms, by: Math.ceil(stops / STILLS.count) };
  return { ms: Math.min(Math.max(PLAY_MS.all / stops, PLAY_MS.least), PLAY_MS.most), by: 1 };
}

/** @type {Kind<Slider>} */
export function slider(first, owner) {
  const { name, label, low, high } = first;
  const { position, valueAt, stride } = track(first);
  const range = el("input", { type: "range", "aria-label": name, min: position(low), max: position(high), step: stride });
  const value = () => valueAt(range.valueAsNumber);
  const box = numberBox(name, `${name}, exact value`, owner, (typed) => low <= typed && typed <= high && (!first.whole || Number.isInteger(typed)));
  const note = el("span", { class: "note" });
  const button = el("button", { class: "icon", "aria-label": `Play along ${name}`, title: "Play", hidden: !first.stops.length });
  /** @type {ReturnType<typeof twinBox> | undefined} */
  let twin;
  const showPlaying = watcher((/** @type {boolean} */ on) => set(button, { "aria-pressed": String(on) }).replaceChildren(icon(on ? "pause" : "play")));
  let held = false;
  let moved = false;
  let pressed = false;
  let pause = 0;
  let player = 0;
  /** Where the thumb belongs while a finger is on the track. The browser would move it even for a swipe. @type {string | null} */
  let touchedAt = null;

  /** The board calls this when the gesture ends, for whatever reason. @param {boolean} keep */
  function release(keep) {
    const changed = moved;
    clearTimeout(pause);
    play(false);
    held = moved = false;
    if (changed && keep) owner.set(name, value());
    else if (changed) owner.send({ type: "cancel" });
  }

  function hold() {
    owner.hold(release);
    held = true;
  }

  const finish = () => held && owner.finish();

  function move() {
    hold();
    moved = true;
    box.show(value());
    owner.set(name, value(), true);
  }

  /** @param {boolean} on */
  function play(on) {
    clearInterval(player);
    player = 0;
    showPlaying(on);
    if (!on) return;
    const atEnd = () => range.valueAsNumber >= Number(range.max);
    const { ms, by } = pace(first.stops.length, matchMedia("(prefers-reduced-motion: reduce)").matches);
    hold();
    if (atEnd()) range.value = range.min;
    player = setInterval(() => {
      if (atEnd()) return finish();
      if (owner.pending(name)) return;
      range.valueAsNumber += by;
      move();
    }, ms);
  }

  function letGo() {
    pressed = false;
    finish();
  }

  /** @param {PointerEvent} finger */
  function follow({ clientX }) {
    const { left, width } = range.getBoundingClientRect();
    const share = (clientX - left - THUMB_PIXELS / 2) / (width - THUMB_PIXELS);
    range.value = position(low) + share * (position(high) - position(low));
    if (range.value === touchedAt) return;
    touchedAt = range.value;
    play(false);
    move();
  }

  /** @param {PointerEvent} finger */
  function lift(finger) {
    if (finger.type === "pointerup" && !moved) follow(finger);
    finish();
  }

  /** @param {Slider} block */
  function showNote(block) {
    set(note, { title: block.help || null });
    if (block.twin) {
      twin ??= twinBox(block.twin, owner);
      if (!note.contains(twin.node)) note.replaceChildren(twin.node);
      twin.show(block.twin);
    } else if (note.textContent !== block.note) note.textContent = block.note;
  }

  play(false);
  listenToTouch(range, { down: finish, move: follow, up: lift });
  set(button, { onclick: () => (player ? finish() : play(true)) });
  set(range, {
    onpointerdown: (/** @type {PointerEvent} */ { pointerType }) => {
      touchedAt = pointerType === "touch" ? range.value : null;
      if (touchedAt !== null) return;
      finish();
      pressed = true;
    },
    onpointerup: () => pressed && letGo(),
    onpointercancel: () => pressed && letGo(),
    onchange: () => pressed && letGo(),
    onkeydown: () => (touchedAt = null),
    ontouchcancel: () => (touchedAt = null),
    ontouchend: (/** @type {TouchEvent} */ event) => {
      if (touchedAt !== null && event.cancelable) event.preventDefault(); // or a tap would come again, as a click
      touchedAt = null;
    },
    oninput: () => {
      if (touchedAt !== null) return void (range.value = touchedAt);
      play(false);
      move();
      clearTimeout(pause);
      // Keys give no sign of being done, so a pause ends their gesture.
      if (!pressed) pause = setTimeout(finish, KEY_PAUSE_MS);
    },
  });

  return {
    node: el("div", { class: "slider", "data-name": name }, button, el("span", { class: "label" }, label), range, box.node, note),
    close: finish,
    update(block) {
      showNote(block);
      if (held || owner.pending(name)) return;
      if (value() !== block.value) range.value = position(block.value);
      if (touchedAt !== null) touchedAt = range.value;
      set(range, { "aria-valuetext": block.value });
      box.show(block.value);
    },
  };
}
