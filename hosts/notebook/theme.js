// @ts-check
// The notebook's theme. Each kind of notebook marks it in its own way, but in all a dark one has light text.

/** @param {HTMLElement} frame */
export function themeAround(frame) {
  const [red, green, blue] = (parent.getComputedStyle(frame).color.match(/[\d.]+/g) ?? []).map(Number);
  return red + green + blue > 1.5 * 255 ? "dark" : "light";
}

/** @param {HTMLElement} frame @param {(name: string) => void} follow */
export function followTheme(frame, follow) {
  // Nothing can be painted while it is hidden, and JupyterLab hides everything for one animation frame as it changes.
  const check = () => requestAnimationFrame(() => requestAnimationFrame(() => frame.offsetWidth && follow(themeAround(frame))));
  const { documentElement, body } = frame.ownerDocument;
  const observer = new MutationObserver(check);
  for (const node of [documentElement, body]) observer.observe(node, { attributes: true, childList: true });
  new ResizeObserver(check).observe(document.body);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", check);
  addEventListener("pagehide", () => observer.disconnect());
}
