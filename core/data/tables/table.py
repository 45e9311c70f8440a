"""A table as it was read from a file."""

import math
from dataclasses import dataclass, field

import numpy as np

from .grid import Role


@dataclass(frozen=True, eq=False)
class Table:
    """Named columns, in order. A column is float64 with NaN for a gap, or text (objects) with None for a gap."""

    columns: dict[str, np.ndarray]
    #: Each row's number in the file, from 1.
    rows: np.ndarray
    #: What was decided while reading, in sentences.
    notes: list[str]
    #: The numbers of each column that is text only because of a few stray words, with NaN for those.
    salvaged: dict[str, np.ndarray] = field(default_factory=dict)
    #: What the file itself says that a column is for.
    roles: dict[str, Role] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        return list(self.columns)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, name: str) -> np.ndarray:
        return self.columns[name]

    def numbers(self, name: str) -> np.ndarray | None:
        """A column as numbers, with NaN for a gap or a stray word. None if it is really text."""
        return self[name] if self[name].dtype == float else self.salvaged.get(name)

    def head(self, rows: int, columns: int) -> list[list[str]]:
        """The top left corner, row by row, as text to show."""
        corner = [self[name][:rows].tolist() for name in self.names[:columns]]
        return [[cell_text(value) for value in row] for row in zip(*corner, strict=True)]


def cell_text(value: float | str | None) -> str:
    """A number in the fewest digits that identify it, text as it is, and "" for a gap."""
    if isinstance(value, str):
        return value
    if value is None or math.isnan(value):
        return ""
    return repr(value + 0.0).removesuffix(".0")  # Adding zero turns −0 into 0.
