// @ts-check
// The blocks of a lesson: typeset prose, a box to answer in, and the focus that must outlive a question's buttons.
/** @import * as P from "../protocol.js" */
/** @import { Kind } from "./blocks.js" */
import { plainNumber } from "../input/numbers.js";
import { Typing } from "../input/typing.js";
import { el, set, watcher } from "../render/dom.js";
import { typeset } from "../render/typeset.js";
import { offerSymbols } from "./symbols.js";

/** @type {Kind<P.Typeset>} */
export function prose({ style }, owner) {
  const verdict = style === "verdict";
  const node = el("div", { class: `typeset ${style}`.trim(), role: verdict && "status", tabindex: verdict && "-1" });

  /** A link into the app opens in place, like any other. @param {HTMLAnchorElement} anchor */
  function wire(anchor) {
    const [path, query = ""] = (anchor.getAttribute("href") ?? "").replace(/^\//, "").split("?");
    const page = path || "lab";
    const toStep = path.startsWith("#");
    if (!toStep) anchor.href = owner.tab.address(page, query);
    anchor.addEventListener("click", (event) => {
      if (!toStep && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
      event.preventDefault();
      if (toStep) owner.set("step", path.slice(1));
      else owner.send({ type: "open", page, query, carry: !query });
    });
  }

  const update = watcher((/** @type {P.Typeset} */ { nodes }) => {
    node.replaceChildren(...typeset(nodes));
    node.querySelectorAll("a[href]:not([target])").forEach(wire);
    offerSymbols(node);
  });
  return { node, update };
}

/** @type {Kind<P.Form>} */
export function form(first, owner) {
  const { name, label, draft, numeric } = first;
  let current = first;
  const typed = () => (numeric ? plainNumber(box.value) : box.value.trim());
  const sendDraft = () => draft && owner.set(draft, typed());
  const typing = new Typing(owner, sendDraft);
  const box = el("input", { type: "text", autocomplete: "off", maxlength: numeric ? 100 : 1000, onchange: sendDraft });
  if (name === draft) set(box, { spellcheck: "false", autocapitalize: "off", autocorrect: "off" }); // it holds a formula
  const button = el("button", { class: "primary" });
  const status = el("p", { class: "small", role: "status" });

  function showStatus() {
    const differs = typed() !== current.value;
    status.hidden = !current.status;
    status.textContent = current.status?.[Number(differs)] ?? "";
    set(box, { "data-unsaved": differs && !status.hidden });
  }

  box.addEventListener("input", () => {
    if (numeric && current.status) typing.typed();
    showStatus();
  });
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    owner.set(name, typed());
  };
  const show = watcher((/** @type {string} */ value) => {
    const overtaken = box.value && (typing.waiting || owner.pending(draft || name));
    if (!overtaken && typed() !== value) box.value = value;
  });
  return {
    node: el("form", { class: "form", onsubmit }, el("label", {}, el("span", {}, label), box), button, status),
    update(block) {
      current = block;
      show(block.value);
      showStatus();
      set(button, { "aria-label": block.submit }).textContent = block.submit;
    },
  };
}

/** If `update` removes the focused control of a question, its verdict takes the focus. @param {HTMLElement} group @param {() => void} update */
export function keepingFocus(group, update) {
  const had = group.contains(document.activeElement);
  update();
  if (had && !group.contains(document.activeElement)) /** @type {HTMLElement | null} */ (group.querySelector(".verdict"))?.focus();
}
