"""The controls and pieces of text that the board can draw. A `name` is what the link key `hide` calls the block."""

from typing import Literal, NotRequired, TypedDict

from .events import Event


class Text(TypedDict):
    kind: Literal["text"]
    text: str
    style: str
    #: Whether **two stars** make bold. Never for a user's words.
    rich: bool
    #: The same text with its formulas typeset, which is shown in its place.
    nodes: NotRequired[list["Node"]]


class Element(TypedDict):
    tag: str
    attributes: dict[str, str]
    children: list["Node"]


Node = str | Element


class Typeset(TypedDict):
    kind: Literal["typeset"]
    nodes: list[Node]
    style: str


class Form(TypedDict):
    """A line of text, sent when its button is pressed."""

    kind: Literal["form"]
    name: str
    label: str
    value: str
    submit: str
    #: The control that is set at a pause in typing, or when the box is left with its button unpressed. Or "".
    draft: str
    #: Whether it asks for a number, which may then be typed with a decimal comma.
    numeric: bool
    #: Said under it while the box holds `value`, and while it holds anything else.
    status: NotRequired[tuple[str, str]]


class Editor(TypedDict):
    """A long text, sent at each pause in typing."""

    kind: Literal["editor"]
    name: str
    label: str
    value: str
    #: Lines, from 1, each with what is wrong there.
    marks: list[tuple[int, str]]
    #: It scrolls to this line, unless it is being typed in.
    line: int


class FileButton(TypedDict):
    """Opens a file, which is cut off just past `most` bytes."""

    kind: Literal["file-button"]
    name: str
    label: str
    #: Endings of the files to offer, separated by commas.
    accept: str
    most: int


class Twin(TypedDict):
    """A slider's value in other terms. It can be typed, which sets the control `name`."""

    name: str
    label: str
    value: float
    #: The value, rounded.
    text: str


class Slider(TypedDict):
    kind: Literal["slider"]
    name: str
    label: str
    value: float
    low: float
    high: float
    #: None for a log scale.
    step: float | None
    whole: bool
    note: str
    help: str
    #: If there are any, the slider takes these values alone, and has a button that plays through them.
    stops: list[float]
    #: Shown in place of the note.
    twin: NotRequired[Twin]


class Entry(TypedDict):
    kind: Literal["entry"]
    name: str
    label: str
    value: float


class Stroke(TypedDict):
    """An SVG path in a 40 × 40 box."""

    d: str
    stroke: str
    width: float


class Drawing(TypedDict):
    kind: Literal["drawing"]
    strokes: list[Stroke]


class Option(TypedDict):
    value: str
    label: str
    help: str
    picture: list[Stroke]


class Choice(TypedDict):
    """One of the options, or any number of them if `value` is a list."""

    kind: Literal["choice"]
    name: str
    label: str
    options: list[Option]
    value: str | list[str]
    style: str


class Select(TypedDict):
    kind: Literal["select"]
    name: str
    label: str
    options: list[Option]
    value: str


class Toggle(TypedDict):
    kind: Literal["toggle"]
    name: str
    label: str
    value: bool


class ButtonLook(TypedDict, total=False):
    icon: str
    #: "icon" leaves the label to the tooltip and to screen readers.
    style: str
    help: str
    disabled: bool
    pressed: bool
    #: The label, typeset.
    nodes: list[Node]


class Button(ButtonLook):
    kind: Literal["button"]
    name: str
    label: str
    event: Event


class Copy(ButtonLook):
    """Copies `content`, or with none the page's own link."""

    kind: Literal["copy"]
    name: str
    label: str
    content: NotRequired[str]
    #: A page and a query, to copy their address.
    to: NotRequired[tuple[str, str]]


class DataButton(ButtonLook):
    """Opens the data dialog."""

    kind: Literal["data-button"]
    name: str
    label: str


class SettingsButton(TypedDict):
    """Opens and closes the view's `settings`."""

    kind: Literal["settings-button"]
    label: str
    #: The keys there that are not at their defaults. The settings open by themselves when this list gains one.
    changed: list[str]


class Link(TypedDict):
    kind: Literal["link"]
    label: str
    page: str
    query: str
    carry: bool
    style: str


class Table(TypedDict):
    kind: Literal["table"]
    label: str
    #: A cell is plain text, or typeset.
    head: list[str | list[Node]]
    rows: list[list[str | list[Node]]]
    marked: list[int]


class LinkedTable(TypedDict):
    """A row for each linked point, from the one numbered `first`. A row and its point light up together."""

    kind: Literal["linked-table"]
    label: str
    head: list[str]
    rows: list[list[str]]
    first: int


class Sheet(TypedDict):
    """A table to type in. It sets `name` to its rows, a line each, with tabs between the cells."""

    kind: Literal["sheet"]
    name: str
    label: str
    head: list[str]
    rows: list[list[str]]


class Term(TypedDict):
    #: Each is plain text, or typeset.
    name: str | list[Node]
    meaning: str | list[Node]
    spellings: list[str]


class Glossary(TypedDict):
    """While it is on a page, these terms explain themselves wherever the board writes them."""

    kind: Literal["glossary"]
    terms: list[Term]


class Fact(TypedDict):
    kind: Literal["fact"]
    label: str
    #: The label with its formulas typeset, which is shown in its place.
    nodes: NotRequired[list[Node]]
    value: str
    help: str


class Progress(TypedDict):
    kind: Literal["progress"]
    label: str
    done: int
    total: int


class Pictures(TypedDict):
    """Saves a picture of any of these panels, each given by its name and title."""

    kind: Literal["pictures"]
    panels: list[tuple[str, str]]


class Group(TypedDict):
    kind: Literal["group"]
    name: str
    title: str
    note: str
    style: str
    children: list["Block"]


class Popover(TypedDict):
    """Opens over the page. With the style "foldout" it opens in place, and stays open."""

    kind: Literal["popover"]
    label: str
    #: The label, typeset.
    nodes: NotRequired[list[Node]]
    icon: str
    style: str
    children: list["Block"]
    #: Shown in place of the label, by a popover that holds a choice.
    chosen: NotRequired[Option]


Buttons = Button | Copy | DataButton | SettingsButton
Writing = Form | Editor | FileButton | Sheet
Control = Slider | Entry | Choice | Select | Toggle | Buttons | Link | Pictures | Writing
Block = Control | Text | Typeset | Table | LinkedTable | Glossary | Drawing | Fact | Progress | Group | Popover
