// @ts-check
// Builds typeset text from the tree that ui/view/typeset makes. Only that package decides which tags are allowed.
/** @import { Node as TypesetNode } from "../protocol.js" */
import { el, rich } from "./dom.js";

const HTML = "http://www.w3.org/1999/xhtml";
const MATHML = "http://www.w3.org/1998/Math/MathML";

/**
 * @param {TypesetNode} node
 * @param {string} parentNamespace
 * @returns {Node}
 */
function build(node, parentNamespace) {
  if (typeof node === "string") return document.createTextNode(node);
  const namespace = node.tag === "math" ? MATHML : parentNamespace;
  const element = document.createElementNS(namespace, node.tag);
  for (const [name, value] of Object.entries(node.attributes)) element.setAttribute(name, value);
  for (const child of node.children) element.append(build(child, namespace));
  return element;
}

/**
 * The DOM nodes to put in an element of class "typeset".
 * @param {TypesetNode[]} nodes
 * @returns {Node[]}
 */
export function typeset(nodes) {
  return nodes.map((node) => build(node, HTML));
}

/**
 * A label or a cell, which is either plain or typeset.
 * @param {string | TypesetNode[]} content
 */
export function words(content) {
  return typeof content === "string" ? content : el("span", { class: "typeset words-only" }, typeset(content));
}

/** A number, or any one character. */
const TOKEN = /\d(?:[\d,.]*\d)?(?:e−?\d+)?|./gu;
const SPACE = { width: "0.278em" };
const TIGHT = { stretchy: "false", lspace: "0", rspace: "0" };

/** @param {string} text @returns {TypesetNode} */
function token(text) {
  if (text === " ") return { tag: "mspace", attributes: SPACE, children: [] };
  const tag = /^\d/.test(text) ? "mn" : /\p{L}/u.test(text) ? "mi" : "mo";
  return { tag, attributes: tag === "mo" ? TIGHT : {}, children: [text] };
}

/** A row of symbols, spaced as written. It is announced as written too. @param {string} text */
function row(text) {
  const children = (text.match(TOKEN) ?? []).map(token);
  const formula = build({ tag: "math", attributes: { "aria-hidden": "true" }, children }, HTML);
  return el("span", { class: "typeset words-only" }, el("span", { class: "spoken" }, text), formula);
}

/**
 * A marker's note. In a lesson its formulas are between dollars: only the lit one is ever shown, and a tree for every
 * point would take longer than the rest of the frame.
 * @param {string} text
 */
export function noteWords(text) {
  const withRows = (/** @type {string} */ part) => part.split("$").map((piece, i) => (i % 2 ? row(piece) : piece));
  return rich(text).flatMap((/** @type {string | HTMLElement} */ part) =>
    typeof part === "string" ? withRows(part) : el("strong", {}, withRows(part.textContent ?? "")),
  );
}
