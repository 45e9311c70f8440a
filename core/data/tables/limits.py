"""How much a file may hold. Readers check as they go, so that a refusal comes before the memory is spent."""

from ...errors import InputError

MB = 2**20
MAX_BYTES = 20 * MB
MAX_UNPACKED_BYTES = 200 * MB
MAX_MATLAB_BYTES = 100 * MB  # Unpacked. A variable is held whole, where a sheet is streamed.
MAX_ROWS = 200_000
MAX_COLUMNS = 1_000
MAX_CELLS = 5_000_000

LIMITS = (
    f"A file may have up to {MAX_BYTES // MB} MB (a workbook {MAX_UNPACKED_BYTES // MB} MB unpacked), "
    f"{MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells."
)

# These bound the work on files that are within the limits above, but are not like any table.
MAX_LINES = 1_100_000
MAX_LINE_LENGTH = 1_000_000
MAX_CHARACTERS = 100_000_000


def too_large(cause: str) -> InputError:
    return InputError(f"{cause}. {LIMITS} Keep only the rows and columns that you need.")


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise too_large(f"The file is larger than {MAX_BYTES // MB} MB")


def check_size(rows: int = 0, columns: int = 0, cells: int = 0, spare: float = 0) -> None:
    """`spare` is the share allowed on top while titles, comments and names are still counted with the data."""
    if rows <= MAX_ROWS and columns <= MAX_COLUMNS and cells <= MAX_CELLS:
        return
    for size, limit, noun in (columns, MAX_COLUMNS, "columns"), (rows, MAX_ROWS, "rows"), (cells, MAX_CELLS, "cells"):
        if size > limit * (1 + spare):
            raise too_large(f"The table has more than {limit:,} {noun}")
