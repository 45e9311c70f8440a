"""What the stages of reading hand to each other, and how their messages point into the file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any, Literal, NamedTuple

from ...errors import InputError
from .limits import MAX_CHARACTERS, check_size, too_large

Line = tuple[int, str]
Role = Literal["target", "aside"]  # A column set aside is neither an input nor the target.
COMMENT_MARKS = ("#", "%", "//")


class Row(NamedTuple):
    number: int
    cells: list[str]
    marked: bool = False  # It starts as a comment does, which data such as "#N/A" can too.


@dataclass
class Grid:
    """The rows of a file that hold something: titles, comments, names and data alike."""

    separator: str = ""
    rows: list[Row] = field(default_factory=list)
    size: int = 0
    characters: int = 0

    def add(self, row: Row) -> None:
        self.size += len(row.cells)
        check_size(rows=len(self.rows), cells=self.size, spare=0.1)
        # A workbook or a sparse file can repeat one long text at no cost to its own size.
        self.characters += sum(map(len, row.cells))
        if self.characters > MAX_CHARACTERS:
            raise too_large(f"The cells hold more than {MAX_CHARACTERS:,} characters")
        if any(row.cells):
            self.rows.append(row)


@dataclass
class Draft:
    """The data alone, by column. Each is a sequence of cells to interpret, or an array of finished values."""

    names: list[str]
    rows: list[int]
    columns: list[Any]
    separator: str = ""
    roles: dict[str, Role] = field(default_factory=dict)


def usual_width(lengths: list[int]) -> int:
    """The commonest length among the later rows, since titles come first. Lone cells count last."""
    late = lengths[len(lengths) // 2 :]
    counts = Counter(lengths[len(lengths) // 4 :])
    return max(dict.fromkeys(late), key=lambda length: (length > 1, counts[length]))


def choose_sheet(names: list[str], sheet: str | int | None) -> str:
    if isinstance(sheet, str) and sheet in names:
        return sheet
    position = 0 if sheet is None else sheet
    if isinstance(position, Integral) and 0 <= int(position) < len(names):
        return names[int(position)]
    raise InputError(f"The file has no sheet {position!r}. Its sheets are: {listed([*map(shown, names)])}.")


@contextmanager
def reporting_damage(message: str) -> Iterator[None]:
    """Damage shows in struct, zipfile, zlib, expat, numpy and lookups, each with errors of its own."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        raise InputError(message.format(cause=str(error)[:100])) from None


def shown(text: str) -> str:
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def listed(items: Sequence[object]) -> str:
    return ", ".join(map(str, items[:5])) + (f" and {len(items) - 5:,} more" if len(items) > 5 else "")


def note_skipped(rows: Sequence[Row], what: str, notes: list[str]) -> None:
    if rows:
        noun = "rows" if len(rows) > 1 else "row"
        notes.append(f"Skipped as {what}: {noun} {listed([row.number for row in rows])}.")
