"""A lesson's Markdown on screen: its `{{ numbers }}` filled in, and its links into the app named."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import count
from typing import Literal, NamedTuple

from ..protocol.blocks import Block
from ..view import blocks
from ..view.typeset.markdown import inline, is_formula, tokens
from ..view.typeset.plain import plain_text
from ..view.typeset.sized_cache import sized_cache
from ..view.typeset.tree import TooLarge
from .expressions import Numbers, Undefined, evaluate, names, shown
from .model import COMMENTED, DisplayMistake, Mistake, Text

#: A text has at most so many slots, and filling them makes it at most so many times as long, and a few lines more.
MAX_SLOTS, MAX_GROWTH, SPARE = 500, 3, 400

_SLOT = re.compile(r"(?<!\\)\{\{(?P<inside>[^{}]*)\}\}|(?<!!)\[\]\((?P<address>[^()\s\[]+)\)")
#: What the parser is given for a slot. It is one word with digits at its ends, as the number will be.
_MARK = re.compile("0ǂ([0-9]+)ǂ0")
#: Where LaTeX expects a group, so that two braces may be its own.
_BEFORE_GROUP = re.compile(r"([_^}]|\\[a-zA-Z]+)\Z")


class Slot(NamedTuple):
    start: int
    end: int
    #: An expression, or a link's address.
    inside: Text
    #: A "group" is in a formula, with no spaces within its braces, and may be LaTeX's own.
    kind: Literal["link", "prose", "formula", "group"]


def slots(source: Text) -> list[Slot]:
    """Those that are meant as numbers. In a formula, {{zeroes}} is a misspelt one, while {{x}} is LaTeX."""
    return [
        slot
        for slot in _all_slots(source)[:MAX_SLOTS]
        if slot.kind in ("prose", "formula") or (slot.kind == "group" and re.fullmatch("[a-z_]{5,}", slot.inside.text))
    ]


@sized_cache
def _all_slots(source: Text) -> list[Slot]:
    """What is to be filled in. The parser says which of them are in a formula or in code."""
    found = list(_SLOT.finditer(source.text))
    places = _places(source) if found else {}
    listed, line, done = [], source.line, 0
    for k, slot in enumerate(found):
        line, done = line + source.text.count("\n", done, slot.start()), slot.start()
        place, inside = places.get(k), Text((slot["address"] or slot["inside"]).strip(), line)
        if place is None:
            listed.append(Slot(*slot.span(), inside, "link" if slot["address"] else "prose"))
        elif place == "formula" and slot["inside"]:
            is_spaced = slot["inside"][0].isspace() and slot["inside"][-1].isspace()
            listed.append(Slot(*slot.span(), inside, "formula" if is_spaced else "group"))
    return listed


def _places(source: Text) -> dict[int, str]:
    """For each slot that is not in plain prose, by its number."""
    numbers = count()
    marked = _SLOT.sub(lambda _: f"0ǂ{next(numbers)}ǂ0", _uncommented(source.text))
    try:
        parsed = [token for block in tokens(marked) for token in block.children or [block]]
    except TooLarge:
        return {}  # typesetting says so
    return {
        int(number): "formula" if is_formula(token) else "code"
        for token in parsed
        if is_formula(token) or token.type in ("code_inline", "fence")
        for number in _MARK.findall(token.content)
    }


def _uncommented(text: str) -> str:
    return re.sub(f"\n{COMMENTED}$", "", text, flags=re.MULTILINE)


def label(title: str) -> str:
    """A title, for a place that shows only plain text."""
    return plain_text(inline(title))


def led(lead: str, markdown: str) -> str:
    """A few words before a text: on its first line, unless that starts a list, a table or the like."""
    starts_block = re.match(r"\s*([-*+]\s|\d+[.)]\s|[>|]|#+\s|```)", markdown)
    return lead + ("\n\n" if starts_block else " ") + markdown


def _number_in_latex(value: str) -> str:
    """As it stands, 1e−7 would be set as a subtraction, and 1,000 as a list."""
    value = re.sub(r"(?<=\d)e(−?\d+)", r"\\times10^{\1}", value)
    return re.sub(r",(?=\d)", "{,}", value).replace("%", r"\%")


@dataclass(frozen=True)
class Writer:
    """Fills texts in from one fit."""

    #: Asked for only if a text needs them, since they may take a fit.
    numbers: Callable[[], Numbers]
    before: Callable[[], Numbers]
    link_label: Callable[[str], str]
    #: Numbers that would give an answer away.
    withheld: Collection[str] = ()

    def fill(self, source: Text) -> str:
        try:
            return self.filled(source)
        except DisplayMistake as mistake:
            return f"*This is not shown, since {mistake.reason}.*"

    def filled(self, source: Text) -> str:
        """Raises a DisplayMistake as soon as the text grows too long."""
        pieces, done, room = [], 0, (MAX_GROWTH - 1) * len(source.text) + SPARE
        for k, slot in enumerate(_all_slots(source)):
            if k == MAX_SLOTS or room < 0:
                raise DisplayMistake(slot.inside.line, "this text has too many numbers and links to fill in")
            value = self._filling(source, slot)
            pieces += [source.text[done : slot.start], value]
            done, room = slot.end, room - len(value) + slot.end - slot.start
        return _uncommented("".join([*pieces, source.text[done:]]))

    def block(self, source: Text, style: str = "") -> Block:
        return blocks.markdown(self.fill(source), style)

    def _filling(self, source: Text, slot: Slot) -> str:
        if slot.kind == "link":
            words = re.sub(r"[\\`*_$<\[\]]", r"\\\g<0>", self.link_label(slot.inside.text))
            return f"[{words}]({slot.inside.text})"
        if slot.kind == "group" and not self._is_number(source, slot):
            return source.text[slot.start : slot.end]
        value = self._value(slot.inside)
        if slot.kind == "prose":
            return value
        is_words = re.match("[a-zA-Z]{2}", value)
        return rf"{{\text{{{value}}}}}" if is_words else f"{{{_number_in_latex(value)}}}"

    def _is_number(self, source: Text, slot: Slot) -> bool:
        """As in C = {{C}} and x^{{degree}}, but not in x^{{n}} or {{2}}."""
        try:
            used = names(slot.inside)
        except Mistake:
            return False
        is_argument = _BEFORE_GROUP.search(source.text, max(slot.start - 20, 0), slot.start)
        if not used or (is_argument and all(len(name) == 1 for name in used)):
            return False
        return all(name in self.numbers() for name in used)

    def _value(self, expression: Text) -> str:
        if any(name in self.withheld for name in names(expression)):
            return "?"
        try:
            return shown(evaluate(expression, self.numbers(), self.before))
        except Undefined:
            return "none"
