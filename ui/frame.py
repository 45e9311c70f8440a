"""One frame for the board: a page's screen, with what every page adds to it, as plain JSON values."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from representer.core.figures.panel import Key, Panel
from representer.core.figures.style import INK, PAPER

from . import blocks, turns
from .fields import Names
from .packing import LEFT_OUT
from .page import Block, Cell, Moment, Screen
from .visit import Visit

TOO_LARGE = (
    "These edited points are too many for a link, which holds about 1,000. The address has the settings alone, "
    "so a reload will lose the points. Save an experiment file to keep them."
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
        "cursor": cell.cursor and cell.cursor._asdict(),
        "trail": cell.trail,
    }


def _save(visit: Visit, screen: Screen) -> list[Block]:
    zoom = visit.store.state["zoom"]
    cells = ((name, cell.content) for name, cell in screen.cells.items() if zoom == name or zoom not in screen.cells)
    panels = [(name, content.title) for name, content in cells if isinstance(content, Panel)]
    files = [blocks.button("save", download.label, name) for name, download in visit.page.downloads.items()]
    pictures = {"kind": "pictures", "panels": panels}
    return [blocks.popover("Save", pictures, *files, icon="download", style="icon")] if panels else []


def _buttons(visit: Visit, screen: Screen, query: dict[str, str]) -> list[Block]:
    state, hide = visit.store.state, visit.page.fields["hide"]
    assert isinstance(hide, Names)
    shown = [
        *blocks.names([*screen.side, *screen.top, *screen.buttons, *screen.bottom]),
        *["tools"] * any(c.toolbar for c in screen.cells.values()),
    ]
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
        *_save(visit, screen),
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


def _drawn(visit: Visit, moment: Moment, screen: Screen, query: dict[str, str]) -> dict[str, Any]:
    state = moment.state
    zoom = state["zoom"] if state["zoom"] in screen.cells else ""
    cells = {zoom: screen.cells[zoom]} if zoom else screen.cells
    grid = {"areas": list(screen.areas), "columns": list(screen.columns), "rows": list(screen.rows)}
    side, top, bottom = (blocks.without(part, state["hide"]) for part in (screen.side, screen.top, screen.bottom))
    return {
        "lecture": state["lecture"],
        "layout": screen.layout,
        "zoom": zoom,
        "palette": {"ink": INK, "paper": PAPER},
        "notices": visit.notices,
        "warning": TOO_LARGE if query.get("points") == LEFT_OUT else "",
        "headline": screen.headline,
        "buttons": [] if "buttons" in state["hide"] else blocks.without(_buttons(visit, screen, query), state["hide"]),
        "side": None if _repeats(moment, "side", side) else side,
        "top": top,
        "bottom": bottom,
        "grid": {"areas": [zoom], "columns": [], "rows": []} if zoom else grid,
        "cells": [_cell(name, cell, moment) for name, cell in cells.items()],
        "hint": screen.hint,
        "notes": screen.notes,
    }


def _ahead(visit: Visit, moment: Moment, key: str, values: Sequence[float], query: dict[str, str]) -> dict[str, Any]:
    """As many of the frames along `values` as a slice of time allows, each less what it shares with this frame."""
    rest = {name: value for name, value in moment.state.items() if name != key}
    if moment.memo.get("ahead of") != rest:
        moment.memo.update({"ahead of": rest, "ahead id": visit.frame, "ahead left": list(values)})
    left, frames, deadline = moment.memo["ahead left"], [], time.monotonic() + turns.slice_seconds()
    while left and not moment.gesture and time.monotonic() < deadline:
        stop = replace(moment, state=moment.state | {key: (value := left.pop())}, gesture=key, memo=dict(moment.memo))
        frames.append((value, _drawn(visit, stop, visit.page.draw(stop), query)))
    return {"id": moment.memo["ahead id"], "name": key, "frames": frames, "more": bool(left) and not moment.gesture}


def build(visit: Visit, query: dict[str, str]) -> dict[str, Any]:
    moment = visit.moment()
    screen = visit.page.draw(moment)
    visit.frame += 1
    drawn = _drawn(visit, moment, screen, query)
    ahead = _ahead(visit, moment, *screen.ahead, query) if screen.ahead and not screen.unfinished else None
    download, visit.download = visit.download, None
    return drawn | {
        "download": download,
        "visit": visit.token,
        "client": visit.client,
        "acknowledged": visit.acknowledged,
        "frame": visit.frame,
        "page": visit.page.name,
        "live": moment.gesture is not None,
        "unfinished": screen.unfinished or bool(ahead and ahead["more"]),
        "ahead": ahead,
    }
