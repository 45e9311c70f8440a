"""What a page is: its keys, what its events do to them, and a function from the state to a screen."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from representer.core.figures.panel import Panel

from .fields import Choice, Field, Flag, Names, State, by_key

#: A control or a piece of text, as the board's blocks.js draws it. Made by the functions of `ui.blocks`.
Block = dict[str, Any]
Handler = Callable[[State, Any], State]
#: The store of the Explore pages.
EXPERIMENT = "experiment"


class Cursor(NamedTuple):
    """A vertical line at `x` that can be dragged to any of `stops`: pairs of an x and the value that it sets."""

    x: float
    event: str
    stops: Sequence[tuple[float, float]]

    @classmethod
    def linear(cls, key: str, value: float, stops: Sequence[float]) -> "Cursor":
        return cls(value, key, [(stop, stop) for stop in stops])

    @classmethod
    def log(cls, key: str, value: float, stops: Sequence[float]) -> "Cursor":
        return cls(math.log10(value), key, [(math.log10(stop), stop) for stop in stops])


@dataclass
class Cell:
    """One area of the board's grid: a panel, or some blocks."""

    content: Panel | list[Block]
    toolbar: dict[str, Any] | None = None
    #: For each linked point, the least and greatest slope of the lines to draw through it when it is lit.
    tangents: dict[str, list[float]] | None = None
    cursor: Cursor | None = None
    #: Whether a dragged point leaves a trail of where it has been.
    trail: bool = False


@dataclass
class Screen:
    cells: dict[str, Cell]
    #: Rows of cell names, and the relative sizes of the columns and rows.
    areas: Sequence[str]
    columns: Sequence[float] = ()
    rows: Sequence[float | str] = ()
    headline: str = ""
    side: list[Block] = field(default_factory=list)
    top: list[Block] = field(default_factory=list)
    bottom: list[Block] = field(default_factory=list)
    buttons: list[Block] = field(default_factory=list)
    #: Shown under the panels: the note of the point that is lit, else the hint.
    hint: str = ""
    notes: Sequence[tuple[str, str] | None] = field(default_factory=list)
    #: Set while a long computation is under way, to have the board ask for the next part.
    unfinished: bool = False
    #: "lesson" gives the side room for prose.
    layout: str = ""
    #: A key and values of it whose frames are sent ahead, so that scrubbing along them needs no round trip.
    ahead: tuple[str, Sequence[float]] | None = None


@dataclass(frozen=True)
class Moment:
    """What a page draws from."""

    state: State
    #: The state before the gesture under way, or else before the last change.
    before: State
    #: The name of the event whose gesture is under way.
    gesture: str | None = None
    #: The page's own, kept between frames for this visitor.
    memo: dict[Any, Any] = field(default_factory=dict)
    #: The point that the visitor has lit. During a gesture, no other needs a note.
    lit: int | None = None


class Download(NamedTuple):
    label: str
    #: The file's text, from the page's name, its link and its state.
    write: Callable[[str, Mapping[str, str], State], str]


def _as_it_is(state: State) -> tuple[State, list[str]]:
    return state, []


@dataclass(frozen=True)
class Page:
    name: str
    fields: Mapping[str, Field]
    draw: Callable[[Moment], Screen]
    #: An event with no handler sets the field of the same name from its text.
    handlers: Mapping[str, Handler] = field(default_factory=dict)
    settle: Callable[[State], tuple[State, list[str]]] = _as_it_is
    #: Pages with the same store share their state and its undo history.
    store: str = ""
    #: Keys that, if the link does not give them, are taken from the visitor's experiment.
    borrows: Sequence[str] = ()
    #: What can be saved, besides pictures, by file name.
    downloads: Mapping[str, Download] = field(default_factory=dict)


def view_fields(controls: Sequence[str], panels: Sequence[str]) -> Mapping[str, Field]:
    """The keys that every page has."""
    return by_key(
        Flag("lecture", False, view=True),
        Choice("zoom", "", ["", *panels], view=True),
        Names("hide", (), [*controls, "tools", "buttons"], view=True),
    )
