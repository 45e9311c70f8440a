// @ts-check
// Files that a visitor opens. Their bytes go to the visit as they are, which decodes them.
/** @import * as P from "../protocol.js" */
/** @import { Kind } from "./blocks.js" */
import { el } from "../render/dom.js";
import { icon } from "../render/icons.js";

/** @param {Blob} blob @returns {Promise<string>} */
export function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** @type {Kind<P.FileButton>} */
export function fileButton({ name, label, accept, most }, owner) {
  /** @type {HTMLInputElement} */
  const input = el("input", { type: "file", accept, hidden: true });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    // Enough of a large file for the visit to see that it is too large.
    const content = await base64(file.slice(0, most + 1));
    input.value = "";
    owner.send({ type: "open-file", name, file: file.name, content });
  });
  const button = el("button", { onclick: () => input.click() }, icon("upload"), el("span", {}, label));
  return { node: el("span", { class: "file-button" }, button, input), update() {} };
}
