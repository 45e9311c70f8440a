"""The reference's tables."""

import re
from collections.abc import Sequence

from ....core.explain import glossary, narration, readout
from ....core.model.losses import LOSSES
from ....ui.lessons.drawing import Figure, figure
from ....ui.view import blocks
from ....ui.view.typeset.plain import with_latex

#: The words of a text such as “0 if u ≥ 1, else ∞”, with what parts them from its formulas.
_WORDS = re.compile(r"((?:[-,]? ?\b(?!max|log|exp\b)[A-Za-z]{2,}\b,? ?)+)")


def _with_dollars(text: str) -> str:
    return "".join(f"${part}$" if part and not k % 2 else part for k, part in enumerate(_WORDS.split(text)))


def _table(head: Sequence[str], rows: Sequence[Sequence[str]], label: str) -> Figure:
    cells = [[with_latex(cell) for cell in row] for row in rows]
    return Figure([[blocks.typeset_table(head, cells, label)]], "", {})


@figure()
def notation() -> Figure:
    return _table(["Symbol or term", "Meaning"], glossary.rows(), "Notation")


@figure()
def losses() -> Figure:
    rows = []
    for loss in (kind() for kind in LOSSES.values()):
        settings = "".join(f", {p.symbol} = {p.default:g}" for p in loss.parameters().values())
        gives = [
            word
            for word, has in (
                ("$α = 0$", loss.flat),
                ("limits on $α$ (a box)", readout.has_box(loss)),
                ("points held at a kink", loss.kinks),
            )
            if has
        ]
        shape = [narration.flat_part(loss), readout.kinks(loss), readout.slope_bound(loss)]
        told = [loss.label, loss.task, loss.formula + settings, *shape]
        rows.append([*map(_with_dollars, told), ", ".join(gives) or "none of these"])
    head = ["Loss", "Task", "$V(u)$", "Flat part", "Kink (corner)", "Limits on the slope", "So it can give"]
    return _table(head, rows, "Losses")
