"""Orange's headers, which give each column a type and a role: in two rows under the names, in one, or in the names."""

import re

from .cells import GAPS, is_number
from .grid import Grid, Role, Row, note_skipped

TYPES = {"continuous", "c", "numeric", "n", "discrete", "d", "categorical", "string", "s", "text", "time", "t"}
ROLES: dict[str, Role] = {"class": "target", "c": "target"}
ROLES |= dict.fromkeys(["meta", "m", "ignore", "i", "weight", "w"], "aside")
# The short form is a capital for the type and small letters for the roles, as in cD.
SHORT = re.compile(r"[cimw]{0,2}+[CDNST]?+[cimw]{0,2}+")
PREFIXED = re.compile(rf"(?!#)({SHORT.pattern})#(?![\d\s])(.+)")
SEARCHED_ROWS, SAMPLE_ROWS = 20, 100

Flags = list[list[str]]  # The words that each column is marked with.


def take_header(grid: Grid, notes: list[str]) -> dict[str, Role] | None:
    """Leaves plain names above the data, and gives the roles by name. None if the header is not Orange's."""
    rows = [row for row in grid.rows if not row.marked][:SAMPLE_ROWS]
    if len(rows) < 2:
        return None
    at = _count_titles(rows)
    names = rows[at]
    declarations, flags = _declarations(names, rows[at + 1 :])
    if declarations:
        note_skipped(rows[:at], "titles", notes)
        note_skipped(declarations, "Orange's types and roles", notes)
        skipped = {row.number for row in rows[:at] + declarations}
        grid.rows = [row for row in grid.rows if row.number not in skipped]
    elif any(matches := [PREFIXED.fullmatch(cell) for cell in names.cells]):
        flags = [list(match[1]) if match else [] for match in matches]
        names.cells[:] = [match[2] if match else cell for match, cell in zip(matches, names.cells, strict=True)]
        notes.append("Orange's types and roles, before a #, were taken off the names.")
    else:
        return None
    marks = zip(names.cells, flags, strict=False)
    return {name: ROLES[word] for name, words in marks for word in words if word in ROLES}


def _count_titles(rows: list[Row]) -> int:
    """How many rows are above the names. Only numbers show where the data start, so without them there are none."""
    top = rows[:SEARCHED_ROWS]
    start = next((i for i, row in enumerate(top) if any(map(is_number, row.cells[1:] or row.cells))), 0)
    return next((at for at in range(max(0, start - 3), start - 1) if _declarations(rows[at], rows[at + 1 :])[0]), 0)


def _declarations(names: Row, rows: list[Row]) -> tuple[list[Row], Flags]:
    """The rows of types and roles at the top of `rows`, if any, and the roles that they give."""
    first = rows[0]
    # An empty row of types or of roles is not in the grid, and shows only in the row numbers.
    if len(rows) > 2 and _are_types(first, rows[2:]) and _are_roles(rows[1]) and _belongs(rows[1], first):
        found, flags = rows[:2], [_words(cell) for cell in rows[1].cells]
    elif first.number > names.number + 1 and _are_roles(first):
        found, flags = [first], [_words(cell) for cell in first.cells]
    elif _are_types(first, rows[1:]):
        found, flags = [first], []
    elif all(map(SHORT.fullmatch, first.cells)) and not "".join(first.cells).islower():
        found, flags = [first], [list(cell) for cell in first.cells]
    else:
        return [], []
    data = rows[len(found) :]
    return (found, flags) if data and _stand_out(found, data) else ([], [])


def _words(cell: str) -> list[str]:
    return [word.replace("\\ ", " ") for word in re.split(r"(?<!\\) ", cell) if word]


def _column(rows: list[Row], i: int) -> set[str]:
    return {row.cells[i] for row in rows if i < len(row.cells)} - GAPS


def _are_types(row: Row, data: list[Row]) -> bool:
    """A type is a keyword, or a list of the column's values."""
    for i, cell in enumerate(row.cells):
        if cell and cell not in TYPES:
            listed, values = _words(cell), _column(data, i)
            if len(listed) < 2 or (values and values.isdisjoint(listed)):
                return False
    return True


def _are_roles(row: Row) -> bool:
    return all(word in ROLES or "=" in word[1:] for cell in row.cells for word in _words(cell))


def _belongs(roles: Row, types: Row) -> bool:
    """After an empty row, which may be the roles, lone letters are data."""
    return roles.number == types.number + 1 or any(len(cell) > 1 for cell in roles.cells)


def _stand_out(declarations: list[Row], data: list[Row]) -> bool:
    """Whether these rows cannot be data. A lone letter above other words could be."""
    apart = data[0].number > declarations[0].number + 1
    for row in declarations:
        for i, cell in enumerate(row.cells):
            values = _column(data, i) if cell else set()
            if values and cell not in values and (len(cell) > 2 or apart or all(map(is_number, values))):
                return True
    return False
