"""What a page's `draw` returns."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...core.data.datasets import Points
from ...core.figures.panel import Panel
from ...core.solver.solution import Solution
from ..protocol.blocks import Block
from ..protocol.frames import Squares, Toolbar


class Cursor(NamedTuple):
    """A vertical line at `x` that can be dragged to any of `stops`: pairs of an x and the value that it gives `key`."""

    x: float
    key: str
    stops: Sequence[tuple[float, float]]

    @classmethod
    def linear(cls, key: str, value: float, stops: Sequence[float]) -> "Cursor":
        return cls(value, key, [(stop, stop) for stop in stops])

    @classmethod
    def log(cls, key: str, value: float, stops: Sequence[float]) -> "Cursor":
        return cls(math.log10(value), key, [(math.log10(stop), stop) for stop in stops])


@dataclass
class Cell:
    """One area of the board's grid: a panel, or some blocks. `PanelCell` describes the rest."""

    content: Panel | list[Block]
    toolbar: Toolbar | None = None
    tangents: dict[str, list[float]] | None = None
    cursor: Cursor | None = None
    trail: bool = False
    squares: Squares | None = None


@dataclass
class Screen:
    cells: dict[str, Cell]
    #: Rows of cell names, and the relative sizes of the columns and rows.
    areas: Sequence[str]
    columns: Sequence[float] = ()
    rows: Sequence[float | str] = ()
    headline: str = ""
    #: A column beside everything else, for a lesson's words.
    side: list[Block] = field(default_factory=list)
    #: The controls that are always in view, above the panels.
    top: list[Block] = field(default_factory=list)
    #: The other controls, which a "settings-button" opens beside the panels.
    settings: list[Block] = field(default_factory=list)
    #: What the panels illustrate. It stands between them and the result.
    statement: list[Block] = field(default_factory=list)
    bottom: list[Block] = field(default_factory=list)
    buttons: list[Block] = field(default_factory=list)
    #: The page's own entries in the Share and Present menus.
    share: list[Block] = field(default_factory=list)
    present: list[Block] = field(default_factory=list)
    #: Under the board, at its full width.
    below: list[Block] = field(default_factory=list)
    #: Shown under the panels: the note of the point that is lit, else the hint.
    hint: str = ""
    notes: Sequence[tuple[str, str] | None] = field(default_factory=list)
    #: What the linked markers are of. Those that the screen before had too glide to their new places.
    points: Points | Solution | None = None
    #: A notice that lasts as long as this screen does.
    warning: str = ""
    #: The board's `data-layout`, by which the styles tell one kind of page from another. Empty for an Explore page.
    layout: str = ""
