"""Short ways to make each kind of block."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Unpack
from urllib.parse import quote, urlencode

from ..protocol import blocks as kinds
from ..protocol.blocks import Block, ButtonLook, Option, Stroke
from ..protocol.events import Event
from ..state.fields import Field, Number
from ..state.values import State
from .typeset.markdown import inline, typeset
from .typeset.plain import plain_text


def text(content: str, style: str = "") -> Block:
    """Our own prose, in which **two stars** make bold."""
    return {"kind": "text", "text": content, "style": style, "rich": True}


def plain(content: str, style: str = "") -> Block:
    """Text that may hold a user's words, shown exactly as it is."""
    return {"kind": "text", "text": content, "style": style, "rich": False}


def summary(content: str) -> Block:
    """The one sentence that says what the screen shows. Screen readers announce it."""
    return text(content, "summary")


def markdown(source: str, style: str = "") -> Block:
    return {"kind": "typeset", "nodes": typeset(source), "style": style}


def form(name: str, label: str, value: str, submit: str, draft: str = "", numeric: bool = False) -> Block:
    return {
        "kind": "form",
        "name": name,
        "label": label,
        "value": value,
        "submit": submit,
        "draft": draft,
        "numeric": numeric,
    }


def group(*children: Block, style: str = "row", name: str = "", title: str = "", note: str = "") -> Block:
    return {"kind": "group", "children": list(children), "style": style, "name": name, "title": title, "note": note}


def popover(label: str, *children: Block, icon: str = "", style: str = "") -> Block:
    return {"kind": "popover", "label": label, "children": list(children), "icon": icon, "style": style}


def picker(label: str, chosen: Option, *children: Block) -> Block:
    """Shows what is chosen, and opens the choices over the page until one is picked."""
    return kinds.Popover(
        kind="popover", label=label, children=list(children), icon="down", style="picker", chosen=chosen
    )


def foldout(title: str, *children: Block) -> Block:
    """Its title is Markdown."""
    nodes = inline(title)
    return kinds.Popover(
        kind="popover", label=plain_text(nodes), nodes=nodes, children=list(children), icon="next", style="foldout"
    )


def slider(field: Field, state: State, note: str = "", help: str = "", stops: Sequence[float] = ()) -> Block:
    """A live slider, with a box in which to type the exact value."""
    assert isinstance(field, Number)
    return kinds.Slider(
        kind="slider",
        name=field.key,
        label=field.symbol or field.key,
        value=state[field.key],
        low=field.low,
        high=field.high,
        step=field.step,
        whole=field.whole,
        note=note,
        help=help,
        stops=list(stops),
    )


def linked_table(label: str, head: list[str], rows: list[list[str]], first: int = 0) -> Block:
    return {"kind": "linked-table", "label": label, "head": head, "rows": rows, "first": first}


def entry(field: Field, state: State) -> Block:
    return {"kind": "entry", "name": field.key, "label": field.key, "value": state[field.key]}


def option(value: str, label: str, help: str = "", picture: Sequence[Stroke] = ()) -> Option:
    return {"value": value, "label": label, "help": help or label, "picture": list(picture)}


def choice(
    name: str, label: str, options: Iterable[Option], value: str | Sequence[str], style: str = "segments"
) -> Block:
    """One of the options, or any number of them if `value` is a sequence. As "tiles", "segments" or "checks"."""
    chosen = value if isinstance(value, str) else list(value)
    return {"kind": "choice", "name": name, "label": label, "options": list(options), "value": chosen, "style": style}


def select(name: str, label: str, options: Iterable[Option], value: str) -> Block:
    bare = [option(o["value"], o["label"], o["help"]) for o in options]
    return {"kind": "select", "name": name, "label": label, "options": bare, "value": value}


def toggle(name: str, label: str, value: bool) -> Block:
    return {"kind": "toggle", "name": name, "label": label, "value": value}


def sends(name: str, label: str, event: Event, **look: Unpack[ButtonLook]) -> Block:
    return {"kind": "button", "name": name, "label": label, "event": event, **look}


def button(name: str, label: str, **look: Unpack[ButtonLook]) -> Block:
    """Runs the page's action `name`."""
    return sends(name, label, {"type": "press", "name": name}, **look)


def sets(name: str, label: str, value: object, **look: Unpack[ButtonLook]) -> Block:
    """A button that gives the control `name` a value."""
    return sends(name, label, {"type": "set", "name": name, "value": str(value), "live": False}, **look)


def copy(name: str, label: str, content: str) -> Block:
    return {"kind": "copy", "name": name, "label": label, "content": content, "icon": "copy", "help": content}


def link(
    label: str, page: str, query: Mapping[str, object] | None = None, style: str = "", carry: bool = False
) -> kinds.Link:
    """With `carry` or with no query, the other page carries on from this visitor's state."""
    written = urlencode(query or {}, quote_via=quote)
    return {"kind": "link", "label": label, "page": page, "query": written, "carry": carry or not query, "style": style}


def table(head: Sequence[str], rows: Iterable[Sequence[str]], marked: Iterable[int] = (), label: str = "") -> Block:
    cells: list[list[str | list[kinds.Node]]] = [list(row) for row in rows]
    return {"kind": "table", "head": list(head), "rows": cells, "marked": list(marked), "label": label}


def typeset_table(head: Sequence[str], rows: Iterable[Sequence[str]], label: str) -> Block:
    """Its cells are Markdown."""
    cells: list[list[str | list[kinds.Node]]] = [[inline(cell) for cell in row] for row in [head, *rows]]
    return {"kind": "table", "head": cells[0], "rows": cells[1:], "marked": [], "label": label}


def fact(label: str, value: str, help: str = "") -> Block:
    return {"kind": "fact", "label": label, "value": value, "help": help}


def without(blocks: Iterable[Block], hidden: Sequence[str]) -> list[Block]:
    kept: list[Block] = []
    for block in blocks:
        if block.get("name") in hidden:
            continue
        if hidden and (block["kind"] == "group" or block["kind"] == "popover"):
            block = block.copy()
            block["children"] = without(block["children"], hidden)
        kept.append(block)
    return kept


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """Each block, and then those inside it."""
    for block in blocks:
        yield block
        if block["kind"] == "group" or block["kind"] == "popover":
            yield from walk(block["children"])
