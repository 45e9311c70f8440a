"""A screen as a `View`: plain JSON values."""

import zlib

import numpy as np

from ...core.data.datasets import Points
from ...core.figures.panel import Key, Panel
from ...core.figures.style import INK, PAPER
from ...core.solver.solution import Solution
from ..cache import Cache
from ..protocol.blocks import Block
from ..protocol.frames import BlocksCell, Grid, PanelCell, Plotly, View
from ..state.values import ViewState
from . import blocks
from .screen import Cell, Screen


def _legend_key(key: Key) -> Plotly:
    return {"text": key.text} | {k: v for k, v in key.sample.items() if k in ("line", "marker", "fillcolor", "centre")}


def _cell(name: str, cell: Cell, state: ViewState, cache: Cache) -> PanelCell | BlocksCell:
    if not isinstance(cell.content, Panel):
        return {"kind": "blocks", "name": name, "blocks": blocks.without(cell.content, state["hide"])}
    panel, cursor = cell.content, cell.cursor
    return {
        "kind": "panel",
        "name": name,
        "title": panel.title,
        "figure": cache.get(("figure", name), panel, panel.figure),
        "square": panel.square,
        "legend": [_legend_key(key) for key in panel.keys_in_legend()],
        "toolbar": None if "tools" in state["hide"] else cell.toolbar,
        "tangents": cell.tangents,
        "cursor": {"x": cursor.x, "name": cursor.key, "stops": list(cursor.stops)} if cursor else None,
        "squares": cell.squares,
        "trail": cell.trail,
    }


def _fingerprints(points: Points | Solution) -> list[int]:
    """Of where each point is. Its class is left out, since a point that is flipped is still the same one."""
    if isinstance(points, Points):
        places = points.xy
    else:
        problem = points.problem
        places = problem.X if problem.classify else np.column_stack([problem.X, problem.y])
    return [zlib.crc32(place.tobytes()) for place in places]


def view(page: str, state: ViewState, screen: Screen, buttons: list[Block], cache: Cache, live: bool) -> View:
    zoom = state["zoom"] if state["zoom"] in screen.cells else ""
    cells = screen.cells
    grid = Grid(areas=list(screen.areas), columns=list(screen.columns), rows=list(screen.rows))
    if zoom:
        cells, grid = {zoom: cells[zoom]}, Grid(areas=[zoom], columns=[], rows=[])
    return {
        "page": page,
        "layout": screen.layout,
        "lecture": state["lecture"],
        "zoom": zoom,
        "palette": {"ink": INK, "paper": PAPER},
        "headline": screen.headline,
        "buttons": buttons,
        "side": blocks.without(screen.side, state["hide"]),
        "top": blocks.without(screen.top, state["hide"]),
        "settings": blocks.without(screen.settings, state["hide"]),
        "statement": screen.statement,
        "bottom": blocks.without(screen.bottom, state["hide"]),
        "below": screen.below,
        "grid": grid,
        "cells": [_cell(name, cell, state, cache) for name, cell in cells.items()],
        "notes": list(screen.notes),
        "hint": screen.hint,
        "points": [] if live or screen.points is None else _fingerprints(screen.points),
    }
