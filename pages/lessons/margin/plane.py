"""What several lessons draw and drag on a plane: a line, its band, and labelled points."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from ....core.data.datasets import Points
from ....core.explain.text import number
from ....core.figures import geometry, marks, points, sketch
from ....core.figures.panel import Axis, Key, Panel, Trace
from ....core.figures.style import ALPHA, INK, MUTED, tint
from ....core.theory.separation import Line, labels_of
from ....ui.lessons import controls
from ....ui.lessons.controls import Spots
from ....ui.lessons.rounding import rounded
from ....ui.protocol.blocks import Block
from ....ui.protocol.events import Edit
from ....ui.state.fields import Pairs
from ....ui.state.values import State
from ....ui.view import blocks
from ....ui.view.screen import Cell
from ....ui.view.typeset.plain import with_latex

Part = Panel | Cell | list[Block]
CLEAR = tint(MUTED, 0)
SAME_PLACE = "The two handles are at the same place, so they fix no line. Drag one away."


def short(value: float, places: int = 3) -> str:
    """A number for a sum that is checked by hand, with no trace of rounding error."""
    return number(rounded(float(value), places), 8)


def factor(value: float, places: int = 3) -> str:
    """In brackets if it is negative."""
    text = short(value, places)
    return f"({text})" if text.startswith("−") else text


def vector(values: Iterable[float], places: int = 3) -> str:
    return f"({', '.join(short(value, places) for value in values)})"


def sums(markdown: str) -> Block:
    """Its formulas are Unicode between dollars, as `short` and `vector` write them."""
    return blocks.markdown(with_latex(markdown))


def result(number: str) -> str:
    """In bold, for a formula of `sums`."""
    return rf"\mathbf{{{number}}}"


def worked(*parts: Block) -> list[Block]:
    """A calculation beside a panel, as large as the lesson's prose."""
    return [blocks.group(*parts, style="worked")]


def places_of(data: Points, reach: float) -> Pairs:
    """The control `at`, which holds where the points are."""
    return controls.spots("at", *map(tuple, data.xy.tolist()), reach=reach)


def in_tenths(low: float, high: float) -> dict[str, Callable[..., State]]:
    """Dragging for `at` that keeps its numbers short."""

    def drag(at: Spots, edit: Edit) -> State:
        if edit["type"] != "move":
            return {}
        to = tuple(np.clip(edit["to"], low, high).round(1).tolist())
        return {"at": tuple(to if k == edit["id"] else place for k, place in enumerate(at))}

    return {"at:xy": drag}


def dots(data: Points, event: str = "", size: float = 14, linked: bool = True) -> list[Trace]:
    """Linked points light up together in every panel, and can be dragged if there is an `event`."""
    traces = points.plain(data, size)
    if not linked:
        return [marks.unlinked(trace) for trace in traces]
    return marks.draggable(traces, event) if event else traces


def rings(xy: ArrayLike, colour: str = ALPHA, size: float = 27) -> Trace:
    x, y = np.reshape(xy, (-1, 2)).T
    return marks.markers(x, y, CLEAR, size, outline=(colour, 2.5))


def grip(xy: ArrayLike, event: str) -> Trace:
    """A ring around the one point that can be dragged."""
    return rings(xy, INK) | {"meta": {"event": event}}


def hulls(data: Points) -> list[Trace]:
    traces = []
    for label in (1, -1):
        x, y = geometry.hull(data.xy[labels_of(data) == label]).T
        colour = points.style_of(label)[0]
        traces += [marks.area(x, y, tint(colour, 0.16)), marks.line(x, y, colour, 1)]
    return traces


class Sheet:
    """A square view from `low` to `high` along both axes."""

    def __init__(self, low: float, high: float) -> None:
        self.x, self.y = Axis("x₁", low, high), Axis("x₂", low, high)
        self.centre, self.span = np.full(2, (low + high) / 2), high - low

    def panel(self, title: str, *items: sketch.Item, image: str | None = None) -> Panel:
        drawn = sketch.panel(title, self.x, self.y, *items, square=True, image=image)
        classes = [(1, "class +1"), (-1, "class −1")]
        keys = [Key(marks.markers(0, 0, points.style_of(y)[0], 11, points.style_of(y)[1]), text) for y, text in classes]
        drawn.legend = [*keys, *drawn.legend]
        return drawn

    def ends(self, line: Line, level: float = 0, size: int = 2) -> np.ndarray:
        """Places along g = `level`, from one side of the view to beyond the other."""
        along = np.array([line.w[1], -line.w[0]]) / line.norm
        return line.foot(self.centre, level) + np.outer(np.linspace(-1, 1, size) * self.span, along)

    def level(self, line: Line, level: float = 0, colour: str = INK, width: float = 3, dash: str = "solid") -> Trace:
        x, y = self.ends(line, level).T
        return marks.line(x, y, colour, width, dash)

    def band(self, line: Line | None, named: Sequence[float] = ()) -> list[Trace]:
        """The line and its band, with a label on each of the `named` levels. If w = 0 there is no line."""
        if line is None or np.isinf(line.width):
            return []
        x, y = np.vstack([self.ends(line, 1), self.ends(line, -1)[::-1]]).T
        edges = [self.level(line, edge, MUTED, 1.5, "dash") for edge in (-1, 1)]
        names = [label for level in named for label in self._level_name(line, level)]
        return [marks.area(x, y, tint(MUTED, 0.18)), *edges, self.level(line), *names]

    def _level_name(self, line: Line, level: float) -> list[Trace]:
        """At the line's upper end, on the side that it leans away from."""
        along = self.ends(line, level, 201)
        in_view = along[((along - self.centre) / self.span > -0.47).all(axis=1)]
        in_view = in_view[((in_view - self.centre) / self.span < (0.36, 0.44)).all(axis=1)]
        if not len(in_view):
            return []
        x, y = in_view[in_view[:, 1].argmax()]
        side = "top right" if line.w[0] * line.w[1] >= 0 else "bottom right"
        return [marks.label(x + self.span / 90, y, f"g = {short(level)}", INK, side, 15)]

    def name(self, xy: ArrayLike, text: str, colour: str = INK, toward: ArrayLike = (0, 1)) -> Trace:
        """Beside a point, in the direction `toward`, unless it would run out of the view there."""
        at, way = np.asarray(xy, float), np.asarray(toward, float) / (np.linalg.norm(toward) or 1)
        side = np.where(np.abs(way) > 0.4, np.sign(way), 0)
        room = 0.5 - np.abs(at - self.centre) / self.span
        cramped = room < (0.025 + 0.016 * len(text), 0.07)
        side = np.where(cramped, np.sign(self.centre - at), side)
        x, y = at + side / (np.linalg.norm(side) or 1) * self.span / 27
        across, up = ("left", "center", "right")[int(side[0]) + 1], ("bottom", "middle", "top")[int(side[1]) + 1]
        return marks.label(x, y, text, colour, f"{up} {across}", 16)
