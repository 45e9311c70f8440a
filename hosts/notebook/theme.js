// @ts-check
// The theme of the page around the frame. Each kind of notebook, and Streamlit, marks it in its own way, but in all a dark one has light text.
import { watcher } from "../../board/render/dom.js";

const CHECK_MS = 300;

/** @param {HTMLElement} frame */
export function themeAround(frame) {
  const [red, green, blue] = (parent.getComputedStyle(frame).color.match(/[\d.]+/g) ?? []).map(Number);
  return red + green + blue > 1.5 * 255 ? "dark" : "light";
}

/** @param {HTMLElement} frame @param {(name: string) => void} follow */
export function followTheme(frame, follow) {
  const check = watcher(follow);
  // No event tells of an inherited colour that changes while the frame is hidden, as JupyterLab has it then.
  setInterval(() => frame.offsetWidth && check(themeAround(frame)), CHECK_MS);
}
