"""What a visit sends. Each request gets one frame, in order. A part that is None is as it was in the frame before."""

from typing import Any, Literal, TypedDict

from .blocks import Block, Link
from .events import Pair

#: A plotly figure, or part of one.
Plotly = dict[str, Any]
ToolName = Literal["move", "add", "spray", "remove", "flip", "kink", "probe"]


class Tool(TypedDict):
    name: ToolName
    label: str
    help: str
    #: How the board reads the pointer: drag or pick a mark, place a new one, brush many, or just hover.
    gesture: Literal["drag", "pick", "place", "brush", "hover"]


class Variant(TypedDict):
    """A class that points can be added to."""

    value: Literal[1, -1]
    label: str
    marker: Plotly


class Toolbar(TypedDict):
    target: str
    tools: list[Tool]
    variants: list[Variant]


class CursorLine(TypedDict):
    """A vertical line at `x` that can be dragged to any of `stops`: pairs of an x and a value for `name`."""

    x: float
    name: str
    stops: list[Pair]


class Squares(TypedDict):
    """A panel divided into squares, centred on whole numbers from 0. Choosing one sets `name` to COLUMN_ROW.

    Pointing at one sets it only for as long as the pointer stays.
    """

    name: str
    columns: int
    rows: int
    #: Where the present choice is, which may be between squares or beyond them.
    at: Pair


class PanelCell(TypedDict):
    kind: Literal["panel"]
    name: str
    title: str
    figure: Plotly
    square: bool
    legend: list[Plotly]
    toolbar: Toolbar | None
    #: For each linked point, the least and greatest slope of the lines to draw through it when it is lit.
    tangents: dict[str, list[float]] | None
    cursor: CursorLine | None
    squares: Squares | None
    #: Whether a dragged point leaves a trail of where it has been.
    trail: bool


class BlocksCell(TypedDict):
    kind: Literal["blocks"]
    name: str
    blocks: list[Block]


class Grid(TypedDict):
    areas: list[str]
    columns: list[float | str]
    rows: list[float | str]


class View(TypedDict):
    """Everything that is drawn of one state."""

    page: str
    layout: str
    lecture: bool
    zoom: str
    #: The two colours in the figures that the theme replaces.
    palette: dict[str, str]
    headline: str
    buttons: list[Block]
    side: list[Block]
    top: list[Block]
    settings: list[Block]
    statement: list[Block]
    bottom: list[Block]
    below: list[Block]
    grid: Grid
    cells: list[PanelCell | BlocksCell]
    #: Shown under the panels: the name and note of the point that is lit, else the hint.
    notes: list[tuple[str, str] | None]
    hint: str
    #: A fingerprint of each linked point, by which the board knows it in the next view. Empty during a gesture.
    points: list[int]


class HistoryEntry(TypedDict):
    """One entry of the browser's history."""

    page: str
    query: str
    #: The whole state, which a link may not hold, and the names of the files that it needs.
    snapshot: str
    files: list[str]
    #: Whether it takes the current entry's place.
    replace: bool


class Download(TypedDict):
    name: str
    text: str


class MenuSection(TypedDict):
    title: str
    links: list[Link]


class Frame(TypedDict):
    seq: int
    #: A patch to the `View` before. In a visit's first frame it names every part, so it suits any board.
    view: dict[str, Any]
    title: str
    menu: list[MenuSection] | None
    #: Whether this shows a gesture under way.
    live: bool
    #: Whether the board should ask to continue.
    unfinished: bool
    notices: list[str]
    #: Whether something that this request set was refused, whole or in part.
    refused: bool
    #: A notice that cannot be dismissed, since it lasts as long as its cause.
    warning: str
    dialog: list[Block] | None
    downloads: list[Download]
    history: list[HistoryEntry]
    #: For the tab to keep by name, and to send back with `Restore`.
    stores: dict[str, str]
    files: dict[str, str]
    #: Changes to what the browser keeps for good. None removes an item.
    progress: dict[str, str | None]
    #: Whether this page counts on the browser to keep work.
    needs_storage: bool
    #: Whether closing the tab would lose something that is in no link and no saved file.
    unsaved: bool
