"""Tables from files as people save them. docs/files.md describes the formats, ambiguities and limits.

The readers are imported on first use, so that importing `core` stays quick.
"""

import io
from typing import TYPE_CHECKING

import numpy as np

from ...errors import InputError
from .decoding import ENCODINGS, check_encoding
from .limits import LIMITS, MAX_BYTES, check_bytes
from .source import Source, load
from .table import Table

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["ENCODINGS", "LIMITS", "MAX_BYTES", "Table", "parse", "read_table", "sheet_names"]


def parse(data: bytes, sheet: str | int | None = None, encoding: str | None = None) -> Table:
    """The table in a delimited text, ARFF, KEEL, LIBSVM, xlsx or MATLAB file, told apart by content.

    `sheet` is a name or a position from 0. `encoding` is a codec's name, for text; by default it is detected.
    Raises `InputError`, with the cause, if the file cannot be read or is ambiguous.
    """
    from .formats import read

    check_bytes(len(data))
    if encoding is not None:
        check_encoding(encoding)
    try:
        return read(data, sheet, encoding)
    except MemoryError:
        raise InputError("There is not enough memory to read this file. Keep fewer rows or columns.") from None


def read_table(path_or_file: Source, sheet: str | int | None = None, encoding: str | None = None) -> "pd.DataFrame":
    """As `parse`, from a path or an open file to a DataFrame.

    The index holds the file's own row numbers, from 1. A column is float64 or text, and a gap is NaN.
    `attrs["notes"]` lists what was decided, in sentences.
    """
    if isinstance(path_or_file, io.TextIOBase):  # It decodes itself.
        encoding = None
    table = parse(load(path_or_file), sheet, encoding)
    import pandas as pd  # Only now, so that a refusal does not wait for it.

    columns = {name: np.where(pd.isna(values), np.nan, values) for name, values in table.columns.items()}
    frame = pd.DataFrame(columns, index=pd.Index(table.rows, name="row"))
    frame.attrs["notes"] = table.notes
    return frame


def sheet_names(data: bytes) -> list[str]:
    """A workbook's sheets, hidden ones last, or the tables in a MATLAB file.

    Empty for anything else, and for a damaged file: `parse` says what is wrong with it.
    """
    from . import formats

    try:
        return formats.sheet_names(data)
    except InputError:
        return []
