// The tools of a panel. The choice lives in the browser, so a click right after it is never read with the old tool.
import { el, set, watcher } from "../render/dom.js";
import { icon, sample } from "../render/icons.js";

const MOVE = { name: "move", gesture: "drag" };

export class Toolbar {
  node = el("div", { class: "toolbar", role: "toolbar", "aria-label": "Tools" });
  spec = null;

  get tool() {
    return this.spec?.tools.find(({ name }) => name === this.chosen) ?? MOVE;
  }

  get variant() {
    const values = this.spec?.variants.map(({ value }) => value) ?? [];
    return values.includes(this.chosenVariant) ? this.chosenVariant : values[0];
  }

  choose(change) {
    Object.assign(this, change);
    for (const button of this.node.querySelectorAll("button")) {
      set(button, { "aria-pressed": String([this.tool.name, String(this.variant)].includes(button.value)) });
    }
  }

  update = watcher((spec) => {
    this.spec = spec;
    this.node.hidden = !spec;
    const tools = spec?.tools.map(({ name, label, help }) =>
      el("button", { value: name, title: help, "aria-label": label, onclick: () => this.choose({ chosen: name }) }, icon(name), el("span", {}, label)),
    );
    // Choosing a class is a wish to add to it.
    const adder = () => (["place", "brush"].includes(this.tool.gesture) ? this.tool : spec.tools.find(({ gesture }) => gesture === "place"));
    const variants = spec?.variants.map(({ value, label, marker }) => {
      const onclick = () => this.choose({ chosenVariant: value, chosen: adder().name });
      return el("button", { value, title: label, "aria-label": label, onclick }, sample({ marker }, { colour: (colour) => colour }));
    });
    this.node.replaceChildren(...(tools ?? []), el("span", { class: "variants" }, variants ?? []));
    this.choose({});
  });
}
