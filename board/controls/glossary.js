// @ts-check
// Explains the glossary's terms on hover, focus or tap, wherever the board writes them. Only a first use in prose is underlined.
/** @import { Glossary, Term } from "../protocol.js" */
/** @import { Kind } from "./blocks.js" */
import { el, set } from "../render/dom.js";
import { words } from "../render/typeset.js";

/** A lesson's formulas, code and links, and the bold words that it is defining itself. */
const UNMARKED = ".typeset :is(math, .spoken, code, a), .typeset:not(.theorem, .summary > *) strong";
/** Running text, as against titles, labels and legends. */
const PROSE = ".headline, p.summary, p.about, .caption:not([data-lit]), .words > .typeset:not(.title)";
/** Where our own words are. A user's names, which might look like symbols, are in none of these. */
const PLACES = [
  PROSE,
  ".theorem, .top p:not(.equation), .fact > span, .facts summary > span",
  ".slider :is(.label, .note), .side section:not(:has(.spread)) > header, .cell > header [role=heading], .cell thead",
  ".panel:not([data-panel^=surface]) :is(.legend, .axis-title), .line-name, .legend > span:not(:has(.narrow)), .cell [aria-label=Readout] th",
].join();
/** How the glossary spells the symbols that a formula sets otherwise. @type {Record<string, string>} */
const SPELLINGS = { "∑": "Σ", "‖": "‖f‖", x: "xᵢ", αi: "α" };
const GAP = 6;
const EXPLAINED = ".term, [data-means]";
const IN_A_WORD = /[\p{Ll}\p{Lu}'-]$/u;
/** A marked word can outlast its page. @type {WeakMap<Element, Term>} */
const meanings = new WeakMap();

/** @param {string} text */
const literal = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

/**
 * Gives a function that finds the terms in a text. A symbol may have a subscript, but is never part of a word.
 * @param {Term[]} terms
 */
export function termFinder(terms) {
  /** @type {Map<string, Term>} */
  const bySpelling = new Map();
  for (const term of terms) {
    for (const spelling of term.spellings) {
      bySpelling.set(spelling, term);
      if (/^[a-z]{2}/.test(spelling)) bySpelling.set(spelling[0].toUpperCase() + spelling.slice(1), term);
    }
  }
  const spellings = [...bySpelling.keys()].sort((a, b) => b.length - a.length).map(literal);
  const pattern = new RegExp(`(${spellings.join("|")})ᵢ?(?![\\p{Ll}\\p{Lu}-])`, "gu");
  return (/** @type {string} */ text) => {
    const found = [];
    for (let match; (match = pattern.exec(text));) {
      const term = bySpelling.get(match[1]);
      // Safari 16 has no lookbehind to do this in the pattern.
      if (IN_A_WORD.test(text.slice(0, match.index))) pattern.lastIndex = match.index + [...match[0]][0].length;
      else if (term) found.push({ term, start: match.index, end: pattern.lastIndex });
    }
    return found;
  };
}

/** A term can end in a formula's first symbol, as “margin u” does. @param {Text} text */
function symbolAfter({ nextSibling: next }) {
  return (next instanceof Element && next.matches(".math-inline") && next.querySelector("mi")?.textContent) || "";
}

/** The first of these marks for each term. @param {HTMLElement[]} marks */
function firstUses(marks) {
  const seen = new Set();
  return marks.filter((mark) => !seen.has(meanings.get(mark)) && seen.add(meanings.get(mark)));
}

/** @param {Element} mark */
const isShown = (mark) =>
  mark.getClientRects().length > 0 && getComputedStyle(mark).visibility === "visible" && !mark.closest("details:not([open])");

/** @type {Kind<Glossary>} */
export function glossary({ terms }) {
  const node = el("div", { class: "explanation", id: "explanation", role: "tooltip", hidden: true });
  const root = /** @type {HTMLElement} */ (document.querySelector(".board"));
  const find = termFinder(terms);
  const stop = new AbortController();
  /** @type {Element | null} */
  let explained = null;
  /** The terms in prose, of which each one's first is underlined. @type {HTMLElement[]} */
  let inProse = [];

  /** @param {Element} place */
  function markSymbolsIn(place) {
    for (const symbol of place.querySelectorAll("[data-means], :is(mi, mo):not([data-means] *)")) {
      const text = symbol.textContent.normalize("NFKC");
      const [found] = find(SPELLINGS[text] ?? text);
      if (!found) continue;
      meanings.set(symbol, found.term);
      // One that lights a plot has keys of its own.
      if (!symbol.matches("[data-means]")) set(symbol, { class: "term", tabindex: -1 });
    }
  }

  /** @param {Element} place */
  function markIn(place) {
    if (place.querySelector(".term")) return;
    // A control is a stop for Tab already, and holds no other.
    const control = place.closest("summary");
    const isProse = !control && place.matches(PROSE) && !place.closest(".popup");
    const walker = document.createTreeWalker(place, NodeFilter.SHOW_TEXT);
    /** @type {Text[]} */
    const texts = [];
    while (walker.nextNode()) {
      if (!walker.currentNode.parentElement?.closest(UNMARKED)) texts.push(/** @type {Text} */ (walker.currentNode));
    }
    for (const text of texts) {
      const { length } = text.data.trimEnd();
      for (const { term, start, end } of find(text.data + symbolAfter(text)).reverse()) {
        if (start >= length) continue;
        const word = text.splitText(start);
        word.splitText(Math.min(end, length) - start);
        const mark = el("span", { class: "term", tabindex: !control && -1 }, word.data);
        word.replaceWith(mark);
        meanings.set(control ?? mark, term);
        if (isProse && !mark.closest("th")) inProse.push(mark);
      }
    }
    if (place.matches(".theorem")) markSymbolsIn(place);
  }

  function underlineFirstUses() {
    inProse = inProse.filter((mark) => mark.isConnected);
    inProse.sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
    const firsts = new Set(firstUses(inProse));
    for (const mark of inProse) set(mark, firsts.has(mark) ? { class: "term first", tabindex: 0 } : { class: "term", tabindex: -1 });
  }

  /** From an explained word, the arrows reach every other term on the page. @param {KeyboardEvent} event */
  function stepOn(event) {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    const { target } = event;
    if (!step || event.altKey || event.metaKey || !(target instanceof Element) || !target.matches(".term")) return;
    event.preventDefault();
    event.stopPropagation(); // an axis's title is in a panel, which has its own use for the arrows
    const shown = /** @type {HTMLElement[]} */ ([...root.querySelectorAll(".term[tabindex]")]).filter(isShown);
    const terms = firstUses(shown);
    const at = terms.findIndex((mark) => meanings.get(mark) === meanings.get(target));
    terms.at((at + step) % terms.length)?.focus();
  }

  /** @param {Element | null} target */
  function explain(target) {
    const term = target && meanings.get(target);
    explained?.removeAttribute("aria-describedby");
    explained = term ? target : null;
    node.hidden = !term;
    if (!term) return;
    set(target, { "aria-describedby": node.id });
    node.replaceChildren(el("strong", {}, words(term.name)), el("p", {}, words(term.meaning)));
    node.classList.toggle("low", target.matches("[data-means]"));
    const { left, top, bottom } = target.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = node;
    node.style.left = `${Math.max(GAP, Math.min(left, document.documentElement.clientWidth - width - GAP))}px`;
    node.style.top = `${bottom + GAP + height < innerHeight ? bottom + GAP : top - GAP - height}px`;
  }

  /** @param {Event} event */
  const termAt = ({ target }) =>
    target instanceof Element ? (target.closest("details:not([open]) > summary") ?? target.closest(EXPLAINED)) : null;

  /** @param {Element[]} changed */
  function markAround(changed) {
    const places = new Set(changed.flatMap((element) => [element.closest(PLACES) ?? [], ...element.querySelectorAll(PLACES)].flat()));
    const known = inProse.length;
    places.forEach(markIn);
    // Not when words only go, or underlines would jump each time that a point's note takes the hint's place.
    if (inProse.length > known) underlineFirstUses();
    observer.takeRecords();
    if (explained && !explained.isConnected) explain(null);
  }

  /** @type {Set<Element>} */
  const changed = new Set();
  const observer = new MutationObserver((records) => {
    for (const { type, target } of records) if (type === "childList") changed.add(/** @type {Element} */ (target));
    if (root.hasAttribute("aria-busy")) return; // in a gesture, the next frame would replace these words
    markAround([...changed].filter((element) => element.isConnected && !element.closest("svg, tbody, .plot")));
    changed.clear();
  });
  observer.observe(root, { childList: true, subtree: true, attributeFilter: ["aria-busy"] });
  markAround([root]);

  const options = { signal: stop.signal, capture: true };
  document.addEventListener(
    "pointerover",
    (event) => event.pointerType === "touch" || explain(event.buttons ? null : termAt(event)),
    options,
  );
  document.addEventListener("click", (event) => explain(termAt(event)?.closest(EXPLAINED) ?? null), options);
  document.addEventListener("focusin", (event) => explain(termAt(event)), options);
  document.addEventListener("focusout", () => explain(null), options);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && explain(null), options);
  document.addEventListener("keydown", stepOn, options);
  document.addEventListener("scroll", () => explain(explained), options);

  return {
    node,
    update() {},
    close() {
      observer.disconnect();
      stop.abort();
    },
  };
}
