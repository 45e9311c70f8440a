"""Markdown as a tree of elements."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from ...protocol.blocks import Node
from .mathml import formula
from .tree import MAX_DEPTH, element

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.token import Token


# These bound the work that a text can ask for.
MAX_TEXT = 20_000
MAX_FORMULA_LINES = 60

HTML_TAGS = {"p", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "hr", "br", "em", "strong", "a", "ul", "ol", "li"}
HTML_TAGS |= {"table", "thead", "tbody", "tr", "th", "td"}
HTML_ATTRIBUTES = {"href", "title", "start"}
WEB_LINK = re.compile(r"(https?:)?//", re.IGNORECASE)
SCHEME = re.compile(r"[^/?#]*:")


@lru_cache(maxsize=256)
def typeset(markdown: str) -> list[Node]:
    """Never raises: what cannot be typeset is shown as its source. The result is shared, so do not change it."""
    if len(markdown) > MAX_TEXT:
        return [element("pre", [markdown])]
    return _nodes(_parser().parse(markdown))


def inline(markdown: str) -> list[Node]:
    """One line, with no paragraph around it."""
    return _nodes(_parser().parseInline(markdown[:MAX_TEXT]))


def plain_text(nodes: list[Node]) -> str:
    text = "".join(node if isinstance(node, str) else plain_text(node["children"]) for node in nodes)
    return text.replace("\u00a0", " ")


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
            child = element(token.tag, [], _html_attributes(token))
            siblings.append(child)
            stack.append(child["children"])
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
            return [formula(token.content, display=False)]
        case "math_block" | "math_inline_double":
            return [formula(token.content, display=True)]
        case "code_inline":
            return [element("code", [token.content])]
        case "code_block" | "fence":
            return [element("pre", [element("code", [token.content])])]
        case "softbreak":
            return [" "]
        case "hardbreak" | "hr":
            return [element(token.tag, [])]
    return [token.content] if token.content else []
