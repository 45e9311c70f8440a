"""Markdown with LaTeX, as a tree of HTML and MathML elements.

The text may be a stranger's, so only the tags and attributes named here ever enter the tree. Browsers draw only
MathML Core and space it by rules of their own, so what latex2mathml writes is reduced to that and spaced as TeX would.
"""

import html
import re
import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from itertools import pairwise
from string import ascii_letters
from typing import TYPE_CHECKING, Literal, TypeAlias, TypedDict
from xml.etree import ElementTree as xml

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.token import Token


class Element(TypedDict):
    tag: str
    attributes: dict[str, str]
    children: list["Node"]


Node: TypeAlias = str | Element

# These bound the work that a text can ask for, and the depth of its tree.
MAX_TEXT = 20_000
MAX_FORMULA = 2_000
MAX_FORMULA_LINES = 60
MAX_DEPTH = 40


@lru_cache(maxsize=256)
def typeset(markdown: str) -> list[Node]:
    """Never raises: what cannot be typeset is shown as its source. The result is shared, so do not change it."""
    if len(markdown) > MAX_TEXT:
        return [_element("pre", [markdown])]
    return _nodes(_parser().parse(markdown))


def _element(tag: str, children: list[Node], attributes: dict[str, str] | None = None) -> Element:
    return {"tag": tag, "attributes": attributes or {}, "children": children}


# Markdown

HTML_TAGS = {"p", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "hr", "br", "em", "strong", "a", "ul", "ol", "li"}
HTML_TAGS |= {"table", "thead", "tbody", "tr", "th", "td"}
HTML_ATTRIBUTES = {"href", "title", "start"}
WEB_LINK = re.compile(r"(https?:)?//", re.IGNORECASE)
SCHEME = re.compile(r"[^/?#]*:")


@cache
def _parser() -> "MarkdownIt":
    # Imported late, since a page with no text should not wait for them.
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath.index import dollarmath_plugin, math_block_dollar

    class Parser(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return bool(WEB_LINK.match(url)) or not SCHEME.match(url)

    math_block = math_block_dollar(allow_labels=False)

    def display_math(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
        """The plugin's rule, made able to say whether it would match, so that it can interrupt a paragraph."""
        line = state.line
        found = math_block(state, start, min(end, start + MAX_FORMULA_LINES), silent)
        if found and silent:
            state.tokens.pop()
            state.line = line
        return found

    parser = Parser("commonmark", {"html": False}).enable("table").disable("image")
    parser.use(dollarmath_plugin, allow_digits=False, double_inline=True)  # "$5 or $10" is not a formula
    parser.block.ruler.at("math_block", display_math, {"alt": ["paragraph"]})
    return parser


def _nodes(tokens: "list[Token]") -> list[Node]:
    """Nest a flat run of tokens. An element that is not allowed gives its children to its parent."""
    stack: list[list[Node]] = [[]]
    for token in tokens:
        siblings = stack[-1]
        if token.nesting == 0:
            siblings += _leaf(token)
        elif token.nesting < 0:
            stack.pop()
        elif token.tag in HTML_TAGS and not token.hidden and len(stack) < MAX_DEPTH:
            element = _element(token.tag, [], _html_attributes(token))
            siblings.append(element)
            stack.append(element["children"])
        else:
            stack.append(siblings)
    return stack[0]


def _html_attributes(token: "Token") -> dict[str, str]:
    attributes = {name: str(value) for name, value in token.attrs.items() if name in HTML_ATTRIBUTES}
    if WEB_LINK.match(attributes.get("href", "")):
        attributes |= {"target": "_blank", "rel": "noopener noreferrer"}
    if style := token.attrs.get("style"):
        attributes["class"] = str(style).replace("text-align:", "align-")
    return attributes


def _leaf(token: "Token") -> list[Node]:
    match token.type:
        case "inline":
            return _nodes(token.children or [])
        case "math_inline":
            return [_formula(token.content, display=False)]
        case "math_block" | "math_inline_double":
            return [_formula(token.content, display=True)]
        case "code_inline":
            return [_element("code", [token.content])]
        case "code_block" | "fence":
            return [_element("pre", [_element("code", [token.content])])]
        case "softbreak":
            return [" "]
        case "hardbreak" | "hr":
            return [_element(token.tag, [])]
    return [token.content] if token.content else []


# LaTeX to MathML Core

#: Each allowed tag, with the number of children that it needs, if that is fixed.
MATH_TAGS = dict.fromkeys(("mi", "mn", "mo", "mtext", "mspace", "mrow", "mstyle", "mpadded", "mphantom", "msqrt"), 0)
MATH_TAGS |= {"mtable": 0, "mtr": 0, "mtd": 0, "msubsup": 3, "munderover": 3}
MATH_TAGS |= dict.fromkeys(("mfrac", "mroot", "msub", "msup", "munder", "mover"), 2)
LIMITS = {"msub": "munder", "msup": "mover", "msubsup": "munderover"}
SCRIPTED = {*LIMITS, *LIMITS.values()}
LENGTH = r"0|\d?(\.\d{1,5})?(em|ex)|\d{1,2}(\.\d{1,5})?(px|pt)"  # short enough to stay near its own line
#: Each allowed attribute, with a pattern for its values.
MATH_ATTRIBUTES = {
    **dict.fromkeys(("accent", "accentunder", "displaystyle", "movablelimits", "stretchy", "symmetric"), "true|false"),
    **dict.fromkeys(("width", "height", "depth", "lspace", "rspace", "minsize", "maxsize", "linethickness"), LENGTH),
    "class": "boxed|overline|aligned|cases",
    "columnalign": "left|center|right",
    "mathvariant": "normal",
    "scriptlevel": "[0-2]",
}
#: A macro can double its own size at every level.
MACRO = re.compile(r"\\(def|newcommand|newenvironment|DeclareMathOperator)(?![a-zA-Z])")
#: Patterns that latex2mathml gets wrong, and another way to write each.
REWRITES = {
    r"\\(begin|end)\s*\{aligned\}": r"\\\1{align*}",
    r"\\(begin|end)\s*\{gather(ed|\*)?\}": r"\\\1{matrix}",
    r"\\arg(?![a-zA-Z])": r"\\operatorname{arg}",
    r"\\colon(?![a-zA-Z])": r"{:}\\;",
    r"\\mathrm\{": r"\\mathrm{ ",  # or a single letter stays italic
    r"\\not\s*=": r"\\ne ",
}
#: Characters that stand in for those that TeX would set.
GLYPHS = {"*": "∗", "∂": "𝜕"}
PRIMES = re.compile("[′″‴⁗]+")
#: Each accent over one letter, and over several. Only the combining characters can stretch.
ACCENTS = {"^": ("ˆ", "\u0302"), "~": ("˜", "\u0303"), "¯": ("¯", "¯"), "˙": ("˙", "˙"), "→": ("\u20d7", "\u20d7")}
MATRIX_BRACKETS = {("(", ")"), ("[", "]"), ("{", "}"), ("|", "|"), ("‖", "‖")}


def _formula(latex: str, display: bool) -> Element:
    try:
        row = _converted(latex, display)
        _repair(row, display, depth=0)
        _space(row, in_script=False)
        pieces = [list(row)] if display else _line_pieces(row)
        attributes = {"display": "block" if display else "inline"}
        maths: list[Node] = [_element("math", [_allowed(part) for part in piece], attributes) for piece in pieces]
    except Exception:  # latex2mathml's errors have no common base, and include StopIteration and IndexError
        source = f"$${latex}$$" if display else f"${latex}$"
        return _element("code", [source], {"class": "math-error", "title": "This formula could not be typeset"})
    return _element("span", maths, {"class": "math-display" if display else "math-inline"})


def _converted(latex: str, display: bool) -> xml.Element:
    from latex2mathml.converter import convert_to_element

    unescaped = re.sub(r"\\.", "", latex)
    if len(latex) > MAX_FORMULA or MACRO.search(latex) or unescaped.count("{") != unescaped.count("}"):
        raise ValueError("too long, or with a macro or an unmatched brace")
    for pattern, replacement in REWRITES.items():
        latex = re.sub(pattern, replacement, latex)
    return convert_to_element(latex, display="block" if display else "inline")[0]


def _repair(node: xml.Element, display: bool, depth: int) -> None:
    """Turn a tree into MathML Core, or raise ValueError."""
    if depth > MAX_DEPTH:
        raise ValueError("nested too deeply")
    if node.tag == "menclose" and node.get("notation") == "box":
        node.tag = "mrow"
        node.set("class", "boxed")
    if node.tag == "mo" and len(node):  # \mathbin{…} and its like, which come with their spacing
        node.text = "".join(node.itertext())
        del node[:]
    if node.tag not in MATH_TAGS:
        raise ValueError(f"browsers do not draw {node.tag}")
    if node.text:
        _repair_symbol(node)
    for child in node:
        _repair(child, display, depth + 1)
    _group_delimiters(node)

    needed = MATH_TAGS[node.tag]
    if needed and len(node) != needed:
        raise ValueError(f"{node.tag} needs {needed} parts")
    if node.tag in SCRIPTED:
        _place_limits(node, display)
        _place_accent(node)
        _place_primes(node)
        _level_subscript(node)
    if node.get("columnspacing"):
        node.set("class", "aligned")
    if node.tag == "mrow" and [child.tag for child in node] == ["mo", "mtable"]:
        node[1].set("class", "cases")


def _repair_symbol(node: xml.Element) -> None:
    from latex2mathml.symbols_parser import convert_symbol

    text = node.text or ""
    if node.tag != "mtext" and text.startswith("\\"):  # left so after \big, and where the command is unknown
        if not (code := convert_symbol(text)):
            raise ValueError(f"unknown command {text}")
        text = f"&#x{code};"
    if node.tag == "mi" and text == "&":
        raise ValueError("& outside a table")
    text = html.unescape(text)
    if node.tag != "mtext":
        text = GLYPHS.get(text, text)
    variant = node.get("mathvariant", "")
    if variant not in ("", "normal"):
        text = "".join(_styled(letter, variant) for letter in text)
    elif node.tag == "mi" and "Α" <= text <= "Ω":  # TeX's Greek capitals are upright
        node.set("mathvariant", "normal")
    node.text = text

    is_function = len(text) > 1 and text.isascii() and text.isalpha()
    if node.tag == "mi" and (is_function or text in SYMBOL_KINDS):
        node.tag = "mo"
    if node.tag == "mo":
        if node.get("minsize"):
            node.set("stretchy", "true")
        elif text in SYMBOL_KINDS:  # only \left and \right make a delimiter grow
            node.attrib.setdefault("stretchy", "false")


def _styled(letter: str, variant: str) -> str:
    """Browsers ignore mathvariant, so a bold or script letter has to be the character that Unicode has for it."""
    plain = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(letter, ""))
    style = variant.upper().replace("BOLD-", "BOLD ").replace("-ITALIC", " ITALIC")
    for name in (f"MATHEMATICAL {style} {plain}", f"{style.replace('FRAKTUR', 'BLACK-LETTER')} {plain}"):
        with suppress(KeyError):
            return unicodedata.lookup(name)
    return letter


def _group_delimiters(node: xml.Element) -> None:
    """Give a matrix or a binomial a row with its own brackets, so that they grow with it and with nothing else."""
    k = 1
    while k + 1 < len(node):
        left, middle, right = node[k - 1 : k + 2]
        is_stack = middle.tag == "mtable" or middle.get("linethickness") == "0"
        if is_stack and left.tag == right.tag == "mo" and (left.text, right.text) in MATRIX_BRACKETS:
            left.attrib = {"stretchy": "true"}
            right.attrib = {"stretchy": "true"}
            node[k - 1 : k + 2] = [_wrapped("mrow", [left, middle, right])]
        else:
            k += 1


def _place_limits(node: xml.Element, display: bool) -> None:
    base = node[0]
    if base.text not in LIMIT_OPERATORS and base.get("movablelimits") != "true":
        return
    if display:
        node.tag = LIMITS.get(node.tag, node.tag)
    # Movable limits go back to the side inside a fraction. Inline, only \limits puts any above or below.
    base.set("movablelimits", "true" if display else "false")


def _place_accent(node: xml.Element) -> None:
    if node.tag != "mover":
        return
    base, accent = node
    if accent.text == "―":  # \overline, which Chromium would not stretch
        node.tag = "mrow"
        node.set("class", "overline")
        node.remove(accent)
    elif accent.text in ACCENTS:
        narrow, wide = ACCENTS[accent.text]
        accent.text = wide if len(base) > 1 else narrow
        accent.set("stretchy", "true" if len(base) > 1 else "false")
        node.set("accent", "true")


def _place_primes(node: xml.Element) -> None:
    """The font's prime is already small and raised, so it goes beside its letter and not in a superscript."""
    base, prime = node[0], node[-1]
    if node.tag not in ("msup", "msubsup") or not PRIMES.fullmatch(prime.text or ""):
        return
    if node.tag == "msup":
        node.tag = "mrow"
    else:
        node.tag = "msub"
        overhanging = _wrapped("mpadded", [prime], width="0")  # so that the subscript goes under it
        node[:] = [_wrapped("mrow", [base, overhanging]), node[1]]


def _level_subscript(node: xml.Element) -> None:
    """TeX sets the subscripts of x and y on one line. A browser lowers that of y, unless it has no depth."""
    if node.tag in ("msub", "msubsup") and node[0].tag != "mrow" and _kind(node) != "operator":
        node[0] = _wrapped("mpadded", [node[0]], depth="0")


def _wrapped(tag: str, children: list[xml.Element], **attributes: str) -> xml.Element:
    parent = xml.Element(tag, attributes)
    parent.extend(children)
    return parent


def _allowed(node: xml.Element) -> Element:
    attributes = {
        name: value
        for name, value in node.items()
        if name in MATH_ATTRIBUTES and re.fullmatch(MATH_ATTRIBUTES[name], value)
    }
    children: list[Node] = [node.text] if node.text else [_allowed(child) for child in node]
    return _element(node.tag, children, attributes)


# TeX's spacing (The TeXbook, chapter 18)

Kind = Literal["ordinary", "operator", "binary", "relation", "open", "close", "punctuation"]
BIG_OPERATORS = "∑∏∐⋃⋂⋁⋀⨁⨂"
LIMIT_OPERATORS = {*BIG_OPERATORS, "lim", "max", "min", "sup", "inf"}
SYMBOLS: dict[Kind, str] = {
    "ordinary": "|‖/.!?…⋯⋮⋱𝜕∇∞∅∀∃¬⊤⊥#%",
    "operator": BIG_OPERATORS + "∫∬∭∮",
    "binary": "+−±∓×÷·⋅∗∘∙•⋆∪∩∧∨∖⧵⊕⊖⊗⊙†",
    "relation": "=<>:⟂⟵⟶⟷⟸⟹⟺⟼⩽⩾⪯⪰",
    "open": "([{⟨⌊⌈",
    "close": ")]}⟩⌋⌉",
    "punctuation": ",;",
}
SYMBOL_KINDS = {symbol: kind for kind, symbols in SYMBOLS.items() for symbol in symbols}
THIN, MEDIUM, THICK = "0.167em", "0.222em", "0.278em"
SHORT_FORMULA = 7  # this many symbols are kept on one line


def _nucleus(node: xml.Element) -> xml.Element:
    is_wrapper = node.tag in ("mpadded", "mstyle") and len(node) == 1
    return _nucleus(node[0]) if is_wrapper or node.tag in SCRIPTED else node


def _kind(node: xml.Element) -> Kind:
    symbol = _nucleus(node)
    if symbol.tag != "mo" or not symbol.text:
        return "ordinary"
    if symbol.get("form") in ("prefix", "postfix"):
        return "open" if symbol.get("form") == "prefix" else "close"
    if symbol.text[0] in ascii_letters:
        return "operator"
    return SYMBOL_KINDS.get(symbol.text, "relation")


def _kinds(atoms: list[xml.Element]) -> list[Kind]:
    kinds = [_kind(atom) for atom in atoms]
    for bar in "|‖":  # bars open and close in turn
        places = [k for k, atom in enumerate(atoms) if _nucleus(atom).text == bar and kinds[k] == "ordinary"]
        for first, second in zip(places[::2], places[1::2], strict=False):
            kinds[first], kinds[second] = "open", "close"
    # A binary operator with nothing to join, such as a minus sign in front, is ordinary.
    for k, kind in enumerate(kinds):
        has_left = k > 0 and kinds[k - 1] in ("ordinary", "close")
        has_right = k + 1 < len(kinds) and kinds[k + 1] not in ("relation", "close", "punctuation")
        if kind == "binary" and not (has_left and has_right):
            kinds[k] = "ordinary"
    return kinds


def _gap(left: Kind, right: Kind, in_script: bool) -> str:
    if left == "open" or right in ("close", "punctuation") or left == right == "relation":
        return "0"
    if "relation" in (left, right):
        return "0" if in_script else THICK
    if "binary" in (left, right):
        return "0" if in_script else MEDIUM
    if left == "punctuation":
        return "0" if in_script else THIN
    if right == "operator" or (left, right) == ("operator", "ordinary"):
        return THIN
    return "0"


def _space(node: xml.Element, in_script: bool) -> None:
    """Set the space on both sides of every operator, except where the LaTeX asked for its own."""
    for k, child in enumerate(node):
        _space(child, in_script or (node.tag in SCRIPTED and k > 0))
    if not MATH_TAGS[node.tag]:
        atoms = [child for child in node if child.tag != "mspace"]
        for (left, left_kind), (right, right_kind) in pairwise(zip(atoms, _kinds(atoms), strict=True)):
            gap = _gap(left_kind, right_kind, in_script)
            if gap == "0":
                continue
            if _nucleus(left).tag == "mo":
                _nucleus(left).set("rspace", gap)
            else:
                _nucleus(right).set("lspace", gap)
    if node.tag == "mo":
        node.attrib.setdefault("lspace", "0")
        node.attrib.setdefault("rspace", "0")


def _line_pieces(row: xml.Element) -> list[list[xml.Element]]:
    """Browsers never wrap a formula, so cut it where a line may break: after a relation or a sum, outside brackets."""
    if len(row) <= SHORT_FORMULA:
        return [list(row)]
    pieces: list[list[xml.Element]] = [[]]
    open_brackets = 0
    kinds = _kinds(list(row))
    for atom, (before, kind) in zip(row, pairwise(["open", *kinds]), strict=True):
        if before in ("relation", "binary") and kind != "relation" and open_brackets <= 0:
            pieces.append([])
        pieces[-1].append(atom)
        open_brackets += {"open": 1, "close": -1}.get(kind, 0)
    return pieces
