"""What each tool does to a set of points. A gesture is always applied whole, to the points from before it began."""

from typing import Any

import numpy as np

from representer.core import InputError
from representer.core.data.datasets import Plane, Points
from representer.core.data.datasets.own import MAX_POINTS
from representer.core.figures.points import class_keys

Gesture = dict[str, Any]


def tool(name: str, gesture: str, help: str, label: str = "") -> dict[str, str]:
    """`gesture` is how the board reads the pointer: drag or pick a mark, place a new one, or brush many."""
    return {"name": name, "label": label or name.capitalize(), "gesture": gesture, "help": help}


def toolbar(event: str, points: Points, plane: Plane) -> dict[str, Any]:
    tools = [
        tool("move", "drag", "Drag a point"),
        tool("add", "place", "Click to add a point"),
        tool("spray", "brush", "Drag to spray a cluster"),
        tool("remove", "pick", "Click a point to remove it"),
    ]
    if points.labels is None:
        return {"event": event, "tools": tools, "variants": []}
    classes = zip((1, -1), class_keys(plane), strict=True)
    variants = [{"value": y, "label": f"Add to class {key.text}", "marker": key.sample["marker"]} for y, key in classes]
    return {
        "event": event,
        "tools": [*tools, tool("flip", "pick", "Click a point to flip its label")],
        "variants": variants,
    }


def _find(points: Points, plane: Plane, gesture: Gesture) -> int | None:
    """The row that the user meant. Their picture may be a frame old, so position counts for more than the number."""
    size = np.array([plane.x.high - plane.x.low, plane.y.high - plane.y.low])
    there = np.flatnonzero((np.abs(points.xy - gesture["from"]) <= 1e-5 * size).all(axis=1))
    row = int(gesture["id"])
    if len(there):
        return row if row in there else int(there[0])
    return row if gesture["tool"] == "move" and 0 <= row < len(points) else None


def apply(points: Points, plane: Plane, gesture: Gesture, most: int = MAX_POINTS) -> Points:
    if gesture["tool"] in ("add", "spray"):
        if len(points) >= most:
            raise InputError(f"At most {most:,} points can be fitted here. Remove some first")
        new = plane.snap(gesture.get("path") or gesture["to"])[: most - len(points)]
        return points.added(new, -1 if gesture.get("variant") == -1 else 1)
    row = _find(points, plane, gesture)
    if row is None:
        return points
    if gesture["tool"] == "move":
        return points.moved(row, plane.snap(gesture["to"])[0])
    return points.flipped(row) if gesture["tool"] == "flip" else points.removed(row)
