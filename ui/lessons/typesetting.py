"""Sets the mathematics around a lesson's own figure in the typeface of its prose. Plots and controls stay plain."""

from collections.abc import Sequence
from dataclasses import replace

from ..protocol.blocks import Block, Node
from ..view.screen import Screen
from ..view.typeset.sentences import with_dollars, with_formulas


def screen(plain: Screen) -> Screen:
    cells = {
        name: replace(cell, content=[block(part) for part in cell.content]) if isinstance(cell.content, list) else cell
        for name, cell in plain.cells.items()
    }
    return replace(plain, cells=cells, bottom=[block(part) for part in plain.bottom])


def notes(plain: Sequence[tuple[str, str] | None]) -> list[tuple[str, str] | None]:
    """A point's name can hold a user's words, so only its sentence is searched."""
    return [note and (note[0], with_dollars(note[1])) for note in plain]


def block(plain: Block) -> Block:
    if plain["kind"] == "group":
        return {**plain, "children": [block(child) for child in plain["children"]]}
    if plain["kind"] == "table":
        return {**plain, "head": _row(plain["head"]), "rows": [_row(row) for row in plain["rows"]]}
    if plain["kind"] == "fact" and (nodes := with_formulas(plain["label"])):
        return {**plain, "nodes": nodes}
    if plain["kind"] == "text" and plain["rich"]:
        nodes = with_formulas(plain["text"], announced=plain["style"] == "summary")
        return {**plain, "nodes": nodes} if nodes else plain
    return plain


def _row(cells: list[str | list[Node]]) -> list[str | list[Node]]:
    return [(with_formulas(cell) or cell) if isinstance(cell, str) else cell for cell in cells]
