"""What the board sends. A live event describes its whole gesture so far, and changes nothing for good."""

from typing import Literal, NotRequired, TypedDict

Pair = tuple[float, float]


class Open(TypedDict):
    """Follow a link. With `carry`, keys that it does not give stay as the visitor left them."""

    type: Literal["open"]
    page: str
    query: str
    carry: bool


class Restore(TypedDict):
    """Show the address that the browser is at: after a load, a reconnection, Back or Forward."""

    type: Literal["restore"]
    page: str
    query: str
    #: These three are what earlier frames gave the tab to keep. The board never looks inside them.
    snapshot: str | None
    stores: dict[str, str]
    files: dict[str, str]
    #: What the browser has kept for good, if it can.
    progress: NotRequired[dict[str, str]]


class Sync(TypedDict):
    """Another tab has changed what the browser keeps for good. None removes an item."""

    type: Literal["sync"]
    progress: dict[str, str | None]


class Set(TypedDict):
    """Give a control a value, written as in a link."""

    type: Literal["set"]
    name: str
    value: str
    live: bool


class Press(TypedDict):
    type: Literal["press"]
    name: str


class Save(TypedDict):
    type: Literal["save"]
    name: str


class Command(TypedDict):
    """`cancel` ends a gesture, `dismiss` clears notices, and the last three steer long work."""

    type: Literal["undo", "redo", "cancel", "dismiss", "continue", "pause", "resume"]


class Move(TypedDict):
    """Drag mark `id` of `target`. `reach` is how far a few pixels go along each axis, for snapping."""

    type: Literal["move"]
    target: str
    id: int
    start: Pair
    to: Pair
    reach: Pair
    live: bool


class Add(TypedDict):
    type: Literal["add"]
    target: str
    to: Pair
    reach: Pair
    label: Literal[1, -1]
    live: bool


class Spray(TypedDict):
    type: Literal["spray"]
    target: str
    path: list[Pair]
    label: Literal[1, -1]
    live: bool


class Pick(TypedDict):
    type: Literal["remove", "flip", "kink"]
    target: str
    id: int
    start: Pair


class OpenFile(TypedDict):
    """Give the button `name` the file that it asked for. Its content is in base64."""

    type: Literal["open-file"]
    name: str
    #: The file's own name.
    file: NotRequired[str]
    content: str


class ReadFile(TypedDict):
    """Offer a file to the data dialog. Its content is in base64."""

    type: Literal["read-file"]
    name: str
    content: str


class ChooseData(TypedDict):
    type: Literal["choose-data"]
    name: str
    value: str


class UseData(TypedDict):
    type: Literal["use-data"]


Edit = Move | Add | Spray | Pick
Event = Open | Restore | Sync | Set | Press | Save | Command | Edit | OpenFile | ReadFile | ChooseData | UseData


class Request(TypedDict):
    #: Counts up within a connection. The frame that answers repeats it.
    seq: int
    events: list[Event]
    #: The point that the visitor has lit. During a gesture, no other needs a note.
    lit: int | None
