"""One frame for the board: a page's screen, with what every page adds to it, as plain JSON values."""

from typing import Any
from urllib.parse import urlencode

from core.figures.panel import Key, Panel
from core.figures.style import INK, PAPER

from . import blocks
from .fields import Names
from .packing import LEFT_OUT
from .page import Block, Cell, Moment, Screen
from .visit import Visit

TOO_LARGE = (
    "These edited points are too many for a link, which holds about 1,000. The address has the settings alone, "
    "so a reload will lose the points."
)


def _key(key: Key) -> dict[str, Any]:
    return {"text": key.text} | {k: v for k, v in key.sample.items() if k in ("line", "marker", "fillcolor", "centre")}


def _repeats(moment: Moment, slot: object, value: object) -> bool:
    """Whether the board has `value` from the frame before. At rest everything is sent, in case it is a new board."""
    last, moment.memo["sent", slot] = moment.memo.get(("sent", slot)), value
    return bool(moment.gesture) and last == value


def _cell(name: str, cell: Cell, moment: Moment) -> dict[str, Any]:
    if not isinstance(cell.content, Panel):
        return {"name": name, "blocks": blocks.without(cell.content, moment.state["hide"])}
    panel = cell.content
    return {
        "name": name,
        "title": panel.title,
        "figure": None if _repeats(moment, ("panel", name), panel) else panel.figure(),
        "square": panel.square,
        "legend": [_key(key) for key in panel.legend],
        "toolbar": None if "tools" in moment.state["hide"] else cell.toolbar,
        "tangents": cell.tangents,
        "cursor": cell.cursor,
        "trail": cell.trail,
    }


def _buttons(visit: Visit, screen: Screen, query: dict[str, str]) -> list[Block]:
    state, hide = visit.store.state, visit.page.fields["hide"]
    assert isinstance(hide, Names)
    shown = [*blocks.names([*screen.side, *screen.top]), *["tools"] * any(c.toolbar for c in screen.cells.values())]
    options = [
        blocks.option(name, name, f"Hide {name}")
        for name in hide.options
        if name in (*shown, *state["hide"], "buttons")
    ]
    return [
        blocks.button("undo", "Undo", None, "undo", not visit.store.past, style="icon"),
        blocks.button("redo", "Redo", None, "redo", not visit.store.future, style="icon"),
        *screen.buttons,
        blocks.copy(
            "link", "Copy link", urlencode(query), "link", query=True, disabled=query.get("points") == LEFT_OUT
        ),
        blocks.popover(
            "Hide controls",
            blocks.text("Hide these, here and in the link. The browser's Back button undoes it."),
            blocks.choice("hide", "Hidden controls", options, state["hide"], "checks"),
            icon="hide",
            style="icon",
        ),
        blocks.button(
            "lecture", "Lecture mode", int(not state["lecture"]), "lecture", style="icon", pressed=state["lecture"]
        ),
    ]


def build(visit: Visit, query: dict[str, str]) -> dict[str, Any]:
    moment = visit.moment()
    screen, state = visit.page.draw(moment), moment.state
    zoom = state["zoom"] if state["zoom"] in screen.cells else ""
    cells = {zoom: screen.cells[zoom]} if zoom else screen.cells
    grid = {"areas": list(screen.areas), "columns": list(screen.columns), "rows": list(screen.rows)}
    parts = {name: blocks.without(getattr(screen, name), state["hide"]) for name in ("side", "top", "bottom")}
    visit.frame += 1
    return {
        "visit": visit.token,
        "client": visit.client,
        "acknowledged": visit.acknowledged,
        "frame": visit.frame,
        "page": visit.page.name,
        "live": moment.gesture is not None,
        "unfinished": screen.unfinished,
        "lecture": state["lecture"],
        "zoom": zoom,
        "palette": {"ink": INK, "paper": PAPER},
        "notices": visit.notices,
        "warning": TOO_LARGE if query.get("points") == LEFT_OUT else "",
        "headline": screen.headline,
        "buttons": [] if "buttons" in state["hide"] else _buttons(visit, screen, query),
        **{name: part for name, part in parts.items() if not _repeats(moment, name, part)},
        "grid": {"areas": [zoom], "columns": [], "rows": []} if zoom else grid,
        "cells": [_cell(name, cell, moment) for name, cell in cells.items()],
        "hint": screen.hint,
        "notes": screen.notes,
    }
