"""What each tool does to a set of points. A gesture is always applied whole, to the points from before it began."""

import numpy as np
from numpy.typing import ArrayLike

from ..core import InputError
from ..core.data.datasets import Plane, Points
from ..core.data.datasets.from_table import LARGEST, MAX_POINTS
from ..core.explain.text import number
from ..core.figures.points import class_keys
from ..core.inputs import Array
from .protocol.events import Edit, Move, Pick
from .protocol.frames import Tool, Toolbar, Variant

TOOLS = [
    Tool(name="move", label="Move", gesture="drag", help="Drag a point"),
    Tool(name="add", label="Add", gesture="place", help="Click to add a point"),
    Tool(name="spray", label="Spray", gesture="brush", help="Drag to spray a cluster"),
    Tool(name="remove", label="Remove", gesture="pick", help="Click a point to remove it"),
]
FLIP = Tool(name="flip", label="Flip", gesture="pick", help="Click a point to flip its label")


def toolbar(target: str, points: Points, plane: Plane) -> Toolbar:
    if points.labels is None:
        return {"target": target, "tools": TOOLS, "variants": []}
    positive, negative = class_keys(plane)
    variants = [
        Variant(value=1, label=f"Add to class {positive.text}", marker=dict(positive.sample["marker"])),
        Variant(value=-1, label=f"Add to class {negative.text}", marker=dict(negative.sample["marker"])),
    ]
    return {"target": target, "tools": [*TOOLS, FLIP], "variants": variants}


def _find(points: Points, plane: Plane, edit: Move | Pick) -> int | None:
    """The row that the user meant. Their picture may be a frame old, so position counts for more than the number."""
    size = np.array([plane.x.high - plane.x.low, plane.y.high - plane.y.low])
    there = np.flatnonzero((np.abs(plane.drawn(points).xy - edit["start"]) <= 1e-5 * size).all(axis=1)).tolist()
    row = edit["id"]
    if there:
        return row if row in there else there[0]
    return row if edit["type"] == "move" and 0 <= row < len(points) else None


def apply(
    points: Points,
    plane: Plane,
    edit: Edit,
    most: int = MAX_POINTS,
    reach: float = LARGEST,
    spacing: float | None = None,
) -> Points:
    """With a `spacing`, points are put on a grid. None may be put past ±`reach`, where a link or file would lose it."""

    def snapped(places: ArrayLike) -> Array:
        xy = plane.snap(np.array(places, float), spacing)
        if (np.abs(xy) > reach).any():
            raise InputError(f"A point cannot be put beyond ±{number(reach)}")
        return xy

    if edit["type"] == "add" or edit["type"] == "spray":
        if len(points) >= most:
            raise InputError(f"At most {most:,} points can be fitted here. Remove some first")
        places = edit["path"] if edit["type"] == "spray" else [edit["to"]]
        return points.added(snapped(places)[: most - len(points)], edit["label"])
    row = _find(points, plane, edit)
    if row is None:
        return points
    if edit["type"] == "move":
        return points.moved(row, snapped(edit["to"])[0])
    if edit["type"] == "flip":
        return points.flipped(row)
    return points.removed(row) if edit["type"] == "remove" else points
