"""Typed points as a person or a book writes them: in the table, or in the key `rows`, such as 3,4,1;2,2,-1."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...core import InputError
from ...core.data.datasets.typed import COLUMNS, LARGEST, MAX_ROWS, Kind, Rows
from ...core.explain.text import count, number
from ..state.fields import Field, PartlyValid, quoted, read_number, write_number

Cells = tuple[str, ...]
Table = Sequence[Cells]

NAMED = 3  # bad rows are named up to this many, and then counted
#: Books call the classes 1 and one of these. The class called 1 is always +1.
NEGATIVE_LABELS = (-1.0, 0.0, 2.0)
_FRACTION_SIGN = re.compile("[¼-¾⅐-⅞]")


class Reading(NamedTuple):
    """What a table was taken to mean. A place is an index into `table`."""

    #: Without any column that only numbers the rows.
    table: Table
    kind: Kind
    was_numbered: bool
    #: The label that stands for −1.
    negative: float
    #: By place, each point, and why each other row that is not blank was left out.
    points: Mapping[int, tuple[float, ...]]
    left_out: Mapping[int, str]


def is_filled(cells: Cells) -> bool:
    return any(cell.strip() for cell in cells)


def _value(text: str) -> float:
    """A number, or a fraction such as 1/2 or −½."""
    sign, last = text.strip()[:-1], text.strip()[-1:]
    if _FRACTION_SIGN.fullmatch(last) and not any(map(str.isalnum, sign)):
        return read_number(f"{sign}1") * unicodedata.numeric(last)
    above, slash, below = text.replace("⁄", "/").partition("/")
    if not slash:
        return read_number(text)
    try:
        return read_number(write_number(read_number(above) / read_number(below)))
    except (InputError, ZeroDivisionError):
        raise InputError(f"{quoted(text)} is not a number") from None


def _number_in(text: str) -> float | None:
    try:
        return _value(text)
    except InputError:
        return None


def _label(text: str, negative: float) -> float:
    value = _number_in(text)
    if value in (1, negative):
        return 1.0 if value == 1 else -1.0
    if value in NEGATIVE_LABELS or negative != -1:
        raise InputError(f"a label is 1 or {number(negative)}, not {quoted(text)}")
    raise InputError(f"a label is 1 or −1 (or 1 or 0, or 1 or 2), not {quoted(text)}")


def _cell(name: str, text: str, negative: float) -> float:
    if not text.strip():
        raise InputError(f"it has no {name}")
    if name == "label":
        return _label(text, negative)
    value = _value(text)
    if abs(value) > LARGEST:
        raise InputError(f"{quoted(text)} is beyond ±{number(LARGEST)}")
    return value + 0.0


def _point(cells: Cells, names: Cells, negative: float) -> tuple[float, ...]:
    if len(cells) != len(names):
        raise InputError(f"it has {count(len(cells), 'value')} in place of {', '.join(names)}")
    return tuple(_cell(name, text, negative) for name, text in zip(names, cells, strict=True))


def _column(table: Table, width: int, column: int) -> list[float | None]:
    """Of the rows that have `width` cells."""
    return [_number_in(cells[column]) for cells in table if len(cells) == width and is_filled(cells)]


def counts_up(values: Sequence[float | None]) -> bool:
    """Whether they could be the numbers of rows: whole, and each one more than the last."""
    first = values[0] if values else None
    if first is None or first < 0 or first % 1 or (len(values) == 1 and first != 1):
        return False
    return all(value == first + k for k, value in enumerate(values))


def _numbered_width(table: Table, chosen: Kind | None) -> int | None:
    """The width of the rows whose first cell can only be their number."""
    fours = _column(table, 4, 0)
    # In a link, a stray row of four is likelier to have a decimal comma. In the table, it was pasted below others.
    if counts_up(fours) and (chosen or 2 * len(fours) > sum(map(is_filled, table))):
        return 4
    if not counts_up(_column(table, 3, 0)):
        return None
    lasts = _column(table, 3, 2)
    if chosen == "line":
        return 3
    if chosen == "regression":
        return None if set(lasts) <= {1, -1} else 3
    labels = sum(value in (None, 1, *NEGATIVE_LABELS) for value in lasts)
    return 3 if len(set(lasts)) > 2 and 2 * labels < len(lasts) else None


def ends_in_labels(table: Table) -> bool:
    """Whether the numbers in the second of two columns are the labels of two classes, and nothing else."""
    values = set(_column(table, 2, 1)) - {None}
    return any(values == {1, negative} for negative in NEGATIVE_LABELS)


def _kind(table: Table, chosen: Kind | None) -> Kind:
    """Most rows decide between three columns and two. Two are what was chosen for them, or else what they look like."""
    widths = Counter(len(cells) for cells in table if is_filled(cells))
    if widths[3] >= widths[2]:
        return "classification" if widths[3] else chosen or "classification"
    if chosen == "classification":
        return "line" if ends_in_labels(table) else "regression"
    return chosen or "regression"


def read(table: Table, chosen: Kind | None = None) -> Reading:
    """`chosen` is the kind that is chosen beside the table. A link has none."""
    numbered = _numbered_width(table, chosen)
    table = [cells[1:] if len(cells) == numbered else cells for cells in table]
    filled = {place: cells for place, cells in enumerate(table) if is_filled(cells)}
    kind = _kind(table, chosen)
    names = COLUMNS[kind]
    lasts = [] if kind == "regression" else _column(table, len(names), -1)
    labels = [value for value in lasts if value is not None and value in NEGATIVE_LABELS]
    negative = labels[0] if labels and -1 not in labels else -1.0
    points: dict[int, tuple[float, ...]] = {}
    left_out = {}
    for place, cells in filled.items():
        if len(points) == MAX_ROWS:
            left_out[place] = ""
            continue
        try:
            points[place] = _point(cells, names, negative)
        except InputError as error:
            left_out[place] = str(error)
    return Reading(table, kind, numbered is not None, negative, points, left_out)


def faults(left_out: Mapping[int, str]) -> str:
    """A row with no reason is past the limit."""
    named = [f"row {place + 1} was left out: {reason}" for place, reason in left_out.items() if reason]
    if extra := [place for place, reason in left_out.items() if not reason]:
        named.insert(0, f"rows from {extra[0] + 1} on were left out: past {MAX_ROWS} points, use “Your own data”")
    if len(named) > NAMED:
        named[NAMED:] = [f"and {count(len(named) - NAMED, 'more row')} too"]
    return "; ".join(named)


@dataclass(frozen=True)
class TypedRows(Field):
    def read(self, text: str) -> Rows:
        reading = read([tuple(row.split(",")) for row in text.split(";")])
        rows = tuple(reading.points.values())
        if reading.left_out:
            raise PartlyValid(faults(reading.left_out), rows)
        return rows

    def write(self, value: Rows) -> str:
        return ";".join(",".join(map(write_number, row)) for row in value)
