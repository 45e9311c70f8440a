"""What explains a page in place: the glossary, and the keyboard's keys."""

from collections.abc import Callable, Iterable
from functools import cache

from ...core.explain import glossary
from ..protocol.blocks import Block, Node, Term
from ..view import blocks
from ..view.typeset.markdown import inline
from ..view.typeset.plain import with_latex


def _glossary(
    known: Iterable[glossary.Term], keep: Callable[[str], bool], write: Callable[[str], str | list[Node]]
) -> Block:
    terms = []
    for term in known:
        if spellings := [spelling for spelling in term.written.split("|") if keep(spelling)]:
            terms.append(Term(name=write(term.name), meaning=write(term.meaning), spellings=spellings))
    return {"kind": "glossary", "terms": terms}


#: Plain, as the words of the Explore pages are.
GLOSSARY = _glossary(glossary.TERMS, bool, lambda text: text.replace("$", ""))


@cache
def lesson_glossary(uses_alpha: bool = True) -> Block:
    """A lesson that has no α is told nothing of it. In one that has, a box is the range of α."""

    def keep(spelling: str) -> bool:
        return glossary.is_unambiguous(spelling) or (uses_alpha and spelling == "box")

    return _glossary(
        glossary.TERMS if uses_alpha else map(glossary.before_alpha, glossary.TERMS),
        keep,
        lambda text: inline(with_latex(text)),
    )


_KEYS = {
    "Tab": "Go to the next control, panel or explained word",
    "←, →": "In a row of tiles or tools, go to the next one. Enter chooses it",
    "N, P": "In a panel, choose the next or the previous point",
    "Arrows": "In a panel, move the chosen point, or else a crosshair",
    "Shift + arrows": "Move further",
    "Enter": "Use the tool at the crosshair",
    "Escape": "Let go of the point, or abandon a drag",
    "Ctrl + Z": "Undo. With Shift, redo. On a Mac, ⌘ for Ctrl",
}
KEYBOARD = blocks.popover(
    "Keyboard keys",
    blocks.group(blocks.table(["Key", "What it does"], _KEYS.items(), label="Keys"), style="stack keys"),
    icon="next",
    style="foldout",
)
