"""Which of a table's first rows holds the column names."""

import re
from collections.abc import Sequence

from ...errors import InputError
from .cells import guess, is_number, is_sentence, is_word
from .grid import Row, shown

SEARCHED_ROWS = 100
UNIT = re.compile(
    r"[(\[].*[)\]]|.{0,8}[/°%²³^].{0,8}|[-$€£]|[kcmµμnMG]?(m|g|s|l|L|Hz|Pa|N|J|W|V|A|K|mol|bar|eV)"
    r"|(?i:units?|sec|seconds|min|minutes|h|hours|days|years|yr|in|ft|lbs?|deg|rad|ppm|rpm|mmHg|dB|USD|EUR|GBP|count)"
)


class Body:
    """What the data look like, judged from rows that are well past any titles."""

    def __init__(self, rows: Sequence[Row], width: int, separator: str) -> None:
        even = [row.cells for row in rows[: 2 * SEARCHED_ROWS] if len(row.cells) >= width]
        self.width, self.separator = width, separator
        self.rows = even[len(even) // 2 :]
        self.columns = [[cells[i] for cells in self.rows] for i in range(width)]
        self.numeric = [
            i for i, cells in enumerate(self.columns) if sum(map(is_number, cells)) >= max(1, sum(map(is_word, cells)))
        ]

    def tally(self, cells: list[str]) -> tuple[int, int]:
        """How many numbers, and how many words, a row has where the data have numbers."""
        cells = [""] * (self.width - len(cells)) + cells  # Names may be one short, over row names.
        found = [cells[i] for i in self.numeric]
        return sum(map(is_number, found)), sum(map(is_word, found))

    def shares_labels(self, cells: list[str]) -> bool:
        """Whether a word of this row comes again in its column, as labels do and names do not."""
        others = [row for row in self.rows if row is not cells]
        return any(
            is_word(cell) and any(row[i] == cell for row in others) for i, cell in enumerate(cells[: self.width])
        )

    def resembles(self, cells: list[str]) -> bool:
        numbers, words = self.tally(cells)
        return len(cells) >= self.width and not words and 2 * numbers > len(self.numeric)


def find_header(rows: list[Row], body: Body) -> int | None:
    rows = rows[:SEARCHED_ROWS]
    start = next((i for i, row in enumerate(rows) if body.resembles(row.cells)), len(rows))
    found = [i for i in range(start) if _could_name(rows[i].cells, body)]
    if not body.numeric:
        first = max(found, key=lambda i: sum(map(bool, rows[i].cells)), default=None)
        return None if first is None or body.shares_labels(rows[first].cells) else first
    found = [i for i in found if body.tally(rows[i].cells)[1]]
    if not found:
        return start if start < len(rows) and _is_numbered(rows[start].cells, body) else None

    def merit(i: int) -> tuple[int, ...]:
        cells = rows[i].cells
        numbers, words = body.tally(cells)
        # Of equals, the last is nearest the data. But one word among numbers may be a slip in the first row of data.
        sure = words > 1 or body.width == 1 or (i > 0 and rows[i].number > rows[i - 1].number + 1)
        sure = sure and not body.shares_labels(cells) and not any(re.match(r"\W*\d", cell) for cell in cells)
        full = len(cells) >= body.width
        return numbers < words, not is_units(cells, body), len(set(cells) - {""}), full, i if sure else -i

    best = max(found, key=merit)
    cells = rows[best].cells
    numbers, words = body.tally(cells)
    if numbers > words and not _is_series(cells):
        word = next(cell for cell in cells if is_word(cell))
        raise InputError(
            f"Row {rows[best].number} could be names or data: it has numbers, but also {shown(word)}. "
            "Correct that cell, or add a first row of names that are not numbers."
        )
    return best


def is_units(cells: list[str], body: Body) -> bool:
    numbers, words = body.tally(cells)
    filled = [cell for cell in cells if cell]
    # A dash is the unit of a plain number, unless the data use it for a gap.
    dashes = "-" in filled and not any("-" in row for row in body.rows)
    return (
        (words > 0 or dashes) and not numbers and 2 * sum(bool(UNIT.fullmatch(cell)) for cell in filled) > len(filled)
    )


def _could_name(cells: list[str], body: Body) -> bool:
    """A title fills one cell, and names fill the table's width."""
    fits = len(cells) >= body.width - 1 and not any(cells[body.width :])
    filled, used = sum(map(bool, cells)), sum(map(any, body.columns))
    over_row_names = used == 2 and not cells[0] and any(body.columns[0])
    return fits and (filled > 1 or used <= 1 or over_row_names) and not is_sentence(cells)


def _is_series(cells: list[str]) -> bool:
    """Whether the numbers rise in equal whole steps, as years and wavelengths do."""
    values = [guess(cell) or 0 for cell in cells if is_number(cell)]
    steps = {b - a for a, b in zip(values, values[1:], strict=False)}
    return len(steps) == 1 and min(steps) > 0 and all(float(value).is_integer() for value in values)


def _is_numbered(cells: list[str], body: Body) -> bool:
    """Whether a row of numbers is names all the same: 0, 1, 2 as pandas writes them, or years."""
    if not _is_series(cells) or not all(cell.isdigit() for cell in cells if is_number(cell)):
        return False
    named = {i: guess(cells[i]) or 0 for i in body.numeric if is_number(cells[i])}
    below = {i: [float(guess(cell) or 0) for cell in body.columns[i] if is_number(cell)] for i in named}
    if list(named.values()) == list(range(len(named))) and not any(map(_is_series, body.rows)):
        fractional = sum(not all(value.is_integer() for value in values) for values in below.values())
        return fractional > 2 or (not cells[0] and 0 in body.numeric) or (len(named) > 2 and fractional > 1)
    return all(1800 <= year <= 2200 and not any(1500 < v < 2500 for v in below[i]) for i, year in named.items())
