"""Short ways to put a lesson's panels together."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..data.datasets import Plane
from ..explain.text import number
from ..inputs import Array
from ..solver.solution import Solution
from . import marks, surface, theorem
from .panel import Axis, Key, Panel, Trace
from .style import FIRST, INK, MUTED, SECOND, TARGET, tint

Item = Trace | Key


def panel(title: str, x: Axis, y: Axis, *items: Item, square: bool = False, image: str | None = None) -> Panel:
    """An item that is a `Key` is drawn, and also listed in the legend."""
    traces = [item.sample if isinstance(item, Key) else item for item in items]
    return Panel(title, x, y, traces, [item for item in items if isinstance(item, Key)], image, square=square)


def blank(low: float, high: float) -> Axis:
    return Axis("", low, high, ticks=())


def dots(x: ArrayLike, y: ArrayLike, size: float = 10) -> Trace:
    """Regression data."""
    return marks.markers(x, y, TARGET, size)


def bars(x: ArrayLike, heights: ArrayLike, colour: str, width: float = 0.7) -> Trace:
    x, heights = np.broadcast_arrays(np.atleast_1d(np.asarray(x, float)), heights)
    across, up = np.array([-1, 1, 1, -1, np.nan]) * width / 2, np.array([0, 0, 1, 1, np.nan])
    return marks.area((x[:, None] + across).ravel(), (heights[:, None] * up).ravel(), tint(colour, 0.85))


def named_bars(title: str, values: Mapping[str, float], colours: Sequence[str], up: Axis | None = None) -> Panel:
    """A few quantities side by side, each with its value written on it."""
    across = Axis("", -0.6, len(values) - 0.4, tuple(enumerate(values)))
    up = up or Axis.around("", 0, list(values.values()), pad=0.12)
    items = [marks.across(across, 0, MUTED, 1)]
    for k, (value, colour) in enumerate(zip(values.values(), colours, strict=True)):
        text = marks.label(k, max(value, 0) + (up.high - up.low) / 60, number(value, 4), INK, "top center", 16)
        items += [bars(k, value, colour, 0.6), text]
    return panel(title, across, up, *items)


def arrow(tip: ArrayLike, colour: str, name: str = "", tail: ArrayLike = (0, 0), size: float = 0.08) -> list[Trace]:
    """For a square panel. `size` is the length of the head."""
    tip, tail = np.asarray(tip, float), np.asarray(tail, float)
    along = size * (tip - tail) / (np.linalg.norm(tip - tail) or 1)
    side = 0.4 * np.array([-along[1], along[0]])
    shaft, head = np.array([tail, tip - along / 2]), np.array([tip, tip - along + side, tip - along - side])
    traces = [marks.line(shaft[:, 0], shaft[:, 1], colour, 3.5), marks.area(head[:, 0], head[:, 1], colour)]
    x, y = tip + 1.5 * along
    return [*traces, marks.label(x, y, name, colour, "middle center", 16)] if name else traces


def view(xyz: ArrayLike, turn: float, tilt: float = 22) -> tuple[Array, Array]:
    """Points in space, with z upward, seen from a direction given in degrees. A NaN stays a break in a line."""
    x, y, z = np.reshape(xyz, (-1, 3)).T
    turn, tilt = np.radians([turn, tilt])
    depth = x * np.cos(turn) + y * np.sin(turn)
    return y * np.cos(turn) - x * np.sin(turn), z * np.cos(tilt) - depth * np.sin(tilt)


def matrix(title: str, values: Array, name: str, low: float, high: float) -> Panel:
    """A matrix with entries in [−1, 1], first row at the top, each entry a block."""
    block = max(1, 240 // len(values))
    picture = marks.image(np.kron(values[::-1], np.ones((block, block))), FIRST, SECOND, 1)
    return panel(title, Axis(name, low, high), Axis(name, high, low), square=True, image=picture)


def fit(solution: Solution, plane: Plane, title: str = "", under: Sequence[Trace] = ()) -> Panel:
    drawn = surface.fitted(solution, plane, theorem.Scales.of(solution).largest_alpha, list(under))
    return replace(drawn, title=title or drawn.title)
