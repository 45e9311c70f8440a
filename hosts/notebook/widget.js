// @ts-check
// The widget in a cell: a frame of its own for the board, which keeps styles and keys apart from the notebook's.
// A saved notebook may hold this file, so it is small, and asks the kernel for the rest.

/**
 * @typedef {{ type: string, board?: string, root: string, version: string, names: string[], styles: string[] }} Message
 * @typedef {(message: Message, buffers: DataView<ArrayBuffer>[]) => void} Listener
 * @typedef {{ send(message: object): void, on(name: string, listener: Listener): void, off(name: string, listener: Listener): void }} Model
 * @typedef {{ send: Model["send"], listener?: Listener }} Kernel What the frame is given, as `frameElement.kernel`.
 */

const WAITING = "The lab opens when the kernel is free. If the kernel has been restarted, run this cell again.";
/** @type {Record<string, string>} */
const TYPES = { js: "text/javascript", css: "text/css", svg: "image/svg+xml" };
/** The frame's page for each version of the files, shared by all widgets, so that the files travel once. @type {Map<string, string>} */
const pages = (/** @type {any} */ (globalThis)[Symbol.for("representer pages")] ??= new Map());

/** @param {Message} message @param {DataView<ArrayBuffer>[]} buffers */
function makePage({ names, styles }, buffers) {
  /** @param {string} name @param {BlobPart} content */
  const address = (name, content) => URL.createObjectURL(new Blob([content], { type: TYPES[name.split(".").at(-1) ?? ""] }));
  const imports = Object.fromEntries(names.map((name, i) => [name, address(name, buffers[i])]));
  const sheets = styles.map((name) => new TextDecoder().decode(buffers[names.indexOf(name)]));
  const css = sheets.join("\n").replace(/representer\/[^"]+/g, (name) => imports[name]);
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>Representer</title>
    <link rel="stylesheet" href="${address("all.css", css)}">
    <script type="importmap">${JSON.stringify({ imports })}</script>
    <script type="module">import "representer/hosts/notebook/main.js";</script>`;
}

/** @param {{ model: Model, el: HTMLElement }} view */
function render({ model, el }) {
  const board = String(Math.random());
  /** @type {Kernel} */
  const kernel = { send: (message) => model.send(message) };
  const frame = Object.assign(document.createElement("iframe"), { title: "Representer", allow: "clipboard-write", kernel });
  frame.style.cssText = "display: block; width: 100%; height: 600px; border: 0";

  /** @type {Listener} */
  function listener(message, buffers) {
    if (message.type !== "files") return kernel.listener?.(message, buffers);
    if (message.board !== board) return;
    if (!pages.has(message.version)) pages.set(message.version, makePage(message, buffers));
    frame.srcdoc = pages.get(message.version) ?? "";
    el.replaceChildren(frame);
  }

  el.textContent = WAITING;
  el.style.color = "var(--jp-content-font-color1, inherit)";
  model.on("msg:custom", listener);
  model.send({ type: "files", board, known: [...pages.keys()] });
  return () => model.off("msg:custom", listener);
}

export default { render };
