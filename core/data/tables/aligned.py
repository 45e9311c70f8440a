"""Blank cells in columns that are aligned with spaces, which only their position shows."""

import functools
import re

from .cells import is_number
from .grid import Grid, Line, listed, usual_width
from .limits import check_size

Span = tuple[int, int]


def fill_blanks(grid: Grid, lines: list[Line], notes: list[str]) -> None:
    """Gives a short row its gaps if its values line up with the full row above. Other rows are left short."""
    rows = [row for row in grid.rows if not row.marked]
    width = usual_width([len(row.cells) for row in rows] or [1])
    check_size(columns=width, cells=len(rows) * width, spare=0.1)
    texts, filled = dict(lines), []
    full = 0
    spans = functools.lru_cache(maxsize=2)(lambda number: [m.span() for m in re.finditer(r"\S+", texts[number])])
    for row in rows:
        if len(row.cells) == width:
            full = row.number
        # A line that just stops may have lost any of its values, so it must reach the last column.
        elif full and len(row.cells) < width == len(spans(full)) and len(texts[row.number]) > spans(full)[-1][0]:
            places = _places(spans(row.number), spans(full))
            if len(places) == len(row.cells) == len(spans(row.number)) and any(map(is_number, row.cells)):
                values = dict(zip(places, row.cells, strict=True))
                row.cells[:] = [values.get(i, "") for i in range(width)]
                filled.append(row.number)
    if filled:
        notes.append(f"Blanks in the aligned columns were read as gaps: row {listed(filled)}.")


def _places(values: list[Span], columns: list[Span]) -> list[int]:
    """The columns with which values share a left or a right edge."""
    lefts, rights = ({span[side]: i for i, span in enumerate(columns)} for side in (0, 1))
    found = [{lefts.get(start), rights.get(end)} - {None} for start, end in values]
    return sorted({i for place in found if len(place) == 1 for i in place if i is not None})
