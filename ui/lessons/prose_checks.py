"""Finds the mistakes in a piece of prose: in its numbers, its formulas and its links, and markup that did not take."""

import re
from collections.abc import Collection, Iterator
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from ..state import links
from ..state.fields import quoted
from ..view.typeset.markdown import is_formula, tokens
from ..view.typeset.mathml import formula
from ..view.typeset.sized_cache import sized_cache
from ..view.typeset.tree import WEB_LINK, TooLarge
from .expressions import Numbers, evaluate
from .loaded import LoadedLesson, split_address
from .model import COMMENTED, DisplayMistake, Mistake, Text, tried, unknown
from .parsing import DIRECTIVES, MAX_MISTAKES, OPTIONS, TIGHT_HEADING
from .prose import Writer, slots

if TYPE_CHECKING:
    from markdown_it.token import Token

_STRAY_BLOCK = re.compile(r"^(```\{.*`|(``?|:::)\{\w+\}|```(lab|question|number|task)\b).*", re.MULTILINE)
_OPTION = "|".join(sorted({"when", *(name for names in OPTIONS.values() for name in names)}))
_HTML = "a|b|i|u|p|em|strong|su[bp]|div|span|center|font|table|details|summary|ul|ol|li|h[1-6r]|code|pre|iframe|video"
#: Stands in a line of words for a formula, a piece of code or an escaped sign.
_OBJECT = "\ufffc"
#: What is left in a line's words when some markup did not take, and what to do about it.
LEFTOVERS = {
    r"^#{2,6}[^ #]": TIGHT_HEADING,
    r"^([-*+]|\d+\.)\xa0": "a list needs an ordinary space after its sign, and this is a no-break space",
    r"<![–—]": "a comment starts with <!-- and ends with -->, in plain hyphens",
    rf"(^|\s):({_OPTION}):": "this option is outside its block: put it on a line of its own between the backticks",
    rf"^\{{({'|'.join(DIRECTIVES)})\}}|^:::": "a block starts with three backticks, as in ```{question}",
    r"\{\{(\s|[a-z_]{2})|(\s|[a-z]{2})\}\}": "a number has two braces on each side, as in {{ zeros }}",
    # A price is a number that no formula's sign follows.
    r"(?<!\d)\$(?!\)|\d[\d.,]*+(?!\s*[\\^_=<>+]|[a-jn-z]\b))": r"this $ is never closed. For a dollar sign, write \$",
    r"\\[()\[\]]|\\(begin|end)\{": "this formula is never closed, or has a blank line in it",
    r"(?<!\S)[^\s:\\]*\\[a-zA-Z]{2}": "LaTeX is read only inside a formula, between dollars. Elsewhere write Markdown",
    r"\\\\\s*$": r"\\ breaks a line only in a formula. Elsewhere write one backslash, or leave a blank line",
    r"<img\s": "an image cannot be shown: describe it, link to it, or draw it with a figure",
    rf"<({_HTML})(\s+[\w-]+=[^<>]*)?>": "HTML is not read: write Markdown, such as **bold**, or a {details} block",
    r"\[\^\w+\]": "there are no footnotes: put the note in the text, or in a {details} block",
    r"(?<!\w)\[[^\[\]]+\]\([a-z]+:": "a link starts with https://, and has no spaces",
    r"^(?=.*\|)[|:\s]*---[-|:\s]*$": "a table's first row needs as many cells as this line under it",
}


class BrokenLink(Mistake):
    """It depends on where the lesson is served, and changes no answer."""


def text_mistakes(loaded: LoadedLesson, source: Text, numbers: Numbers, before: Numbers) -> list[Mistake]:
    if stray := _STRAY_BLOCK.search(source.text):
        line = source.line + source.text.count("\n", 0, stray.start())
        return [Mistake(line, "a block starts with ```{name}, and has no other backtick on that line")]
    if found := tried([partial(evaluate, slot.inside, numbers, lambda: before) for slot in slots(source)]):
        return found
    try:
        faults, addresses = _read(Writer(lambda: numbers, lambda: before, loaded.link_label).filled(source))
    except DisplayMistake as mistake:
        return [mistake]
    # Each line's number in the file, now that the lines of comments are gone.
    lines = [k for k, text in enumerate(source.text.split("\n"), start=source.line) if text != COMMENTED]

    def in_file(line: int) -> int:
        return lines[min(line, len(lines) - 1)]

    inward = ((address, line) for address, line in addresses.items() if address and not WEB_LINK.match(address))
    broken = (BrokenLink(in_file(line), fault) for address, line in inward if (fault := _link_fault(loaded, address)))
    return [*islice(broken, MAX_MISTAKES), *(DisplayMistake(in_file(line), reason) for line, reason in faults)]


@sized_cache  # a proof is checked under every step
def _read(markdown: str) -> tuple[list[tuple[int, str]], dict[str, int]]:
    """Its faults, and the address of each link. Both come with their lines, counted from 0."""
    try:
        parsed = tokens(markdown)
    except TooLarge as error:
        return [(error.line, str(error))], {}
    placed = list(_placed(parsed))
    addresses = {str(token.attrs["href"]): line for line, token in reversed(placed) if token.type == "link_open"}
    faults = [(line, _token_fault(token, addresses)) for line, token in placed]
    for line, words in (line for block in parsed for line in _lines_of_words(block)):
        faults.append((line, next((told for pattern, told in LEFTOVERS.items() if re.search(pattern, words)), "")))
    return [(line, fault) for line, fault in faults if fault][:MAX_MISTAKES], addresses


def _placed(parsed: "list[Token]") -> "Iterator[tuple[int, Token]]":
    """Each token, with the line on which it starts."""
    for block in parsed:
        line = block.map[0] if block.map else 0
        for token in block.children or [block]:
            yield line, token
            line += token.content.count("\n") + (token.type in ("softbreak", "hardbreak"))


def _token_fault(token: "Token", addresses: Collection[str]) -> str:
    if token.type == "definition" and token.meta["url"] not in addresses:
        return "this line defines a link that its text does not use, so it is not shown"
    if is_formula(token):
        why = formula(token.content, token.type != "math_inline")["attributes"].get("title")
        return f"the formula {quoted(token.content.strip())} cannot be typeset: {why}" if why else ""
    if token.type == "image":
        return LEFTOVERS[r"<img\s"]
    if token.meta.get("cut"):
        return r"this row has more cells than the table's first. For a bar inside a cell, write \|"
    if token.type == "code_block" and token.content.lstrip().startswith(("```{", "$$", "\\[", "\\begin", "## ")):
        return "this is indented by four spaces, which makes it code: take them out"
    if token.type == "fence" and not _is_closed(token):
        return "this code is never closed: end it with a line of three backticks"
    if token.type == "code_inline" and token.markup == "``" and re.search(r"\w[.,?!]?'' ", token.content):
        return 'backticks make code: write quotation marks as “these” or "these"'
    return ""


def _is_closed(fence: "Token") -> bool:
    """Not if it runs to the text's end, or to the end of a later block."""
    first, end = fence.map or (0, 0)
    inside = fence.content.removesuffix("\n").split("\n") if fence.content else []
    return len(inside) == end - first - 2 and not any(line.startswith(fence.markup + "{") for line in inside)


def _lines_of_words(block: "Token") -> Iterator[tuple[int, str]]:
    """What is left of each line as text. The escapes that look like LaTeX are kept as they were written."""
    if not block.children:
        return
    escapes = [token.markup for token in block.children if token.type == "text_special"]
    kept = {"\\\\", r"\(", r"\)"} | (set() if escapes.count(r"\[") == escapes.count(r"\]") else {r"\[", r"\]"})
    lines: dict[int, list[str]] = {}
    for line, token in _placed([block]):
        if token.type == "text":
            lines.setdefault(line, []).append(token.content)
        elif token.content:
            is_kept = token.type == "text_special" and token.markup in (*kept, token.content)
            lines.setdefault(line, []).append(token.markup if is_kept else _OBJECT)
    yield from ((line, "".join(words)) for line, words in lines.items())


def _link_fault(loaded: LoadedLesson, address: str) -> str:
    if address.startswith("#"):
        names = [step.name for step in loaded.lesson.steps]
        return "" if address[1:] in names else unknown(address[1:], "a step of this lesson", names)
    path, text = split_address(address)
    if path not in loaded.routes:
        return unknown(path, "a page of the app", loaded.routes)
    query, faults = links.parse(text)
    try:
        page = loaded.routes[path].load(query)
    except Mistake:
        return ""  # it is the other lesson's, and is reported with that one's lines
    faults += links.decode(page.fields, query)[1]
    return f"in the link to {path}, {faults[0]}" if faults else ""
