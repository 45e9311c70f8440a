"""Tables from files as people save them. docs/files.md describes the formats, ambiguities and limits.

The readers are imported on first use, so that importing `core` stays quick.
"""

from typing import TYPE_CHECKING

from ...errors import InputError
from .limits import LIMITS, MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES
from .source import Source, load

if TYPE_CHECKING:
    import pandas as pd

__all__ = [
    "LIMITS",
    "MAX_BYTES",
    "MAX_CELLS",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "MAX_UNPACKED_BYTES",
    "read_table",
    "sheet_names",
]


def read_table(path_or_file: Source, sheet: str | int | None = None) -> "pd.DataFrame":
    """The table in a delimited text, ARFF, KEEL, LIBSVM or xlsx file, told apart by content.

    The index holds the file's own row numbers, from 1. A column is float64 or text, and a gap is NaN.
    `attrs["notes"]` lists what was decided, in sentences. `sheet` is a name or a position from 0.
    Raises `InputError`, with the cause, if the file cannot be read or is ambiguous.
    """
    from .formats import read

    try:
        return read(load(path_or_file), sheet)
    except MemoryError:
        raise InputError("There is not enough memory to read this file. Keep fewer rows or columns.") from None


def sheet_names(data: bytes) -> list[str]:
    """A workbook's sheets, hidden ones last. Empty for anything else: `read_table` says what is wrong with it."""
    from .workbook import opened

    try:
        with opened(data) as book:
            return list(book.sheets)
    except InputError:
        return []
