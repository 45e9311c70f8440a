"""The controls and pieces of text that a board can show. A control's `name` is its event, and what `hide` calls it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .fields import Field, Number, State
from .page import Block


def text(content: str, style: str = "", **extra: Any) -> Block:
    """Our own prose, in which **two stars** make bold."""
    return {"kind": "text", "text": content, "style": style, "rich": True} | extra


def plain(content: str, style: str = "", **extra: Any) -> Block:
    """Text that may hold a user's words, shown exactly as it is."""
    return text(content, style, **extra) | {"rich": False}


def group(*children: Block, style: str = "row", name: str = "", title: str = "", note: str = "") -> Block:
    return {"kind": "group", "children": list(children), "style": style, "name": name, "title": title, "note": note}


def slider(field: Field, state: State, note: str = "") -> Block:
    """A live slider, with a box in which to type the exact value."""
    assert isinstance(field, Number)
    limits = {"low": field.low, "high": field.high, "step": field.step, "whole": field.whole}
    shown = {"label": field.symbol or field.key, "value": state[field.key], "note": note}
    return {"kind": "slider", "name": field.key} | limits | shown


def entry(field: Field, state: State) -> Block:
    return {"kind": "entry", "name": field.key, "label": field.key, "value": state[field.key]}


def option(value: str, label: str, help: str = "", picture: Sequence[Mapping[str, Any]] = ()) -> dict[str, Any]:
    return {"value": value, "label": label, "help": help or label, "picture": list(picture)}


def choice(
    name: str, label: str, options: Iterable[dict[str, Any]], value: str | Sequence[str], style: str = "segments"
) -> Block:
    """One of the options, or any number of them if `value` is a sequence. As "tiles", "segments" or "checks"."""
    chosen = value if isinstance(value, str) else list(value)
    return {"kind": "choice", "name": name, "label": label, "options": list(options), "value": chosen, "style": style}


def select(name: str, label: str, options: Iterable[dict[str, Any]], value: str) -> Block:
    return choice(name, label, (o | {"picture": []} for o in options), value) | {"kind": "select"}


def toggle(name: str, label: str, value: bool) -> Block:
    return {"kind": "toggle", "name": name, "label": label, "value": value}


def button(name: str, label: str, value: Any = None, icon: str = "", disabled: bool = False, **extra: Any) -> Block:
    """`style="icon"` leaves the label to the tooltip and to screen readers."""
    return {"kind": "button", "name": name, "label": label, "value": value, "icon": icon, "disabled": disabled} | extra


def copy(name: str, label: str, content: str, icon: str = "copy", **extra: Any) -> Block:
    return {"kind": "copy", "name": name, "label": label, "content": content, "icon": icon} | extra


def link(label: str, page: str, query: Mapping[str, Any] | None = None, style: str = "") -> Block:
    """A link to another page. With no query, that page carries on from this visitor's state."""
    return {
        "kind": "link",
        "label": label,
        "page": page,
        "query": {k: str(v) for k, v in (query or {}).items()},
        "style": style,
    }


def popover(label: str, *children: Block, icon: str = "", style: str = "") -> Block:
    return {"kind": "popover", "label": label, "children": list(children), "icon": icon, "style": style}


def table(head: Sequence[str], rows: Iterable[Sequence[str]], marked: Iterable[int] = (), label: str = "") -> Block:
    return {
        "kind": "table",
        "head": list(head),
        "rows": [list(r) for r in rows],
        "marked": list(marked),
        "label": label,
    }


def fact(label: str, value: str, help: str = "") -> Block:
    return {"kind": "fact", "label": label, "value": value, "help": help}


def progress(label: str, done: int, total: int) -> Block:
    return {"kind": "progress", "label": label, "done": done, "total": total}


def summary(content: str) -> Block:
    """The one sentence that says what the screen shows. Screen readers announce it."""
    return text(content, "summary", summary=True)


def without(blocks: Iterable[Block], hidden: Sequence[str]) -> list[Block]:
    kept = (block for block in blocks if block.get("name") not in hidden)
    return [
        block | {"children": without(block["children"], hidden)} if "children" in block else block for block in kept
    ]


def names(blocks: Iterable[Block]) -> list[str]:
    return [name for block in blocks for name in (block.get("name"), *names(block.get("children", ()))) if name]
