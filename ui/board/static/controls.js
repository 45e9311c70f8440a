// The controls other than sliders. Each takes its first block and the board, and gives a node and an update.
import { el, set, watcher } from "./dom.js";
import { icon, picture } from "./icons.js";
import { numberBox } from "./slider.js";

export function entry({ name, label }, { channel }) {
  const box = numberBox(name, label, channel);
  return { node: el("label", { class: "entry" }, label, box.node), update: (block) => channel.pending(name) || box.show(block.value) };
}

export function choice({ name, label, style, value }, { channel }) {
  const several = Array.isArray(value);
  const node = el("div", { class: `choice ${style}`, role: "group", "aria-label": label });
  let chosen = [];

  function show(values) {
    chosen = values;
    for (const button of node.children) set(button, { "aria-pressed": String(chosen.includes(button.value)) });
  }

  function pick(picked) {
    const others = chosen.filter((other) => other !== picked);
    show(!several ? [picked] : others.length < chosen.length ? others : [...chosen, picked]);
    channel.send(name, chosen.join(","));
  }

  const build = watcher((options) => {
    const focused = node.contains(document.activeElement) && document.activeElement.value;
    node.replaceChildren(
      ...options.map((option) => {
        const about = { value: option.value, title: option.help, "aria-label": option.help, onclick: () => pick(option.value) };
        return el("button", about, option.picture.length > 0 && picture(option.picture), el("span", {}, option.label));
      }),
    );
    [...node.children].find((button) => button.value === focused)?.focus();
  });

  return {
    node,
    update(block) {
      build(block.options);
      show(channel.pending(name) ? chosen : [block.value].flat());
    },
  };
}

export function select({ name, label }, { channel }) {
  const menu = el("select", { "aria-label": label, onchange: () => channel.send(name, menu.value) });
  const build = watcher((options) => menu.replaceChildren(...options.map(({ value, label }) => el("option", { value }, label))));
  return {
    node: el("label", { class: "entry" }, label, menu),
    update(block) {
      build(block.options);
      if (!channel.pending(name)) menu.value = block.value;
    },
  };
}

export function toggle({ name, label }, { channel }) {
  const box = el("input", { type: "checkbox", onchange: () => channel.send(name, Number(box.checked)) });
  return { node: el("label", { class: "toggle" }, box, label), update: (block) => channel.pending(name) || (box.checked = block.value) };
}

function pushButton(press) {
  let current;
  const node = el("button", { onclick: () => press(current, node) });
  const draw = watcher(([label, glyph]) => node.replaceChildren(icon(glyph), el("span", {}, label)));
  return {
    node,
    update(block) {
      current = block;
      draw([block.label, block.icon]);
      const pressed = "pressed" in block && String(block.pressed);
      set(node, { class: block.style, disabled: block.disabled, title: block.help ?? block.label, "aria-label": block.label, "aria-pressed": pressed });
    },
  };
}

export const button = (_, { channel }) => pushButton((block) => channel.send(block.name, block.value));

export const copy = (_, board) =>
  pushButton(async (block, node) => {
    const text = block.query ? board.address(board.frame.path, block.content) : block.content;
    try {
      await navigator.clipboard.writeText(text);
      node.lastChild.textContent = "Copied";
      setTimeout(() => (node.lastChild.textContent = block.label), 1500);
    } catch {
      // There is no clipboard on a plain-http address, nor in some embedded frames.
      prompt("Copy this:", text);
    }
  });

export function link(_, board) {
  let current;
  const node = el("a", {
    onclick: (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault(); // a page load would start a new visit, and lose this one's experiment
      board.channel.send("open", { page: current.page, query: current.query });
    },
  });
  const update = watcher((block) => {
    current = block;
    set(node, { class: block.style, href: board.address(block.page === "lab" ? "" : block.page, new URLSearchParams(block.query)) });
    node.textContent = block.label;
  });
  return { node, update };
}
