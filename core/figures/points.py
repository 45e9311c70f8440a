"""How a training point is drawn in every panel: shape and colour for its class, fill for the state of its α."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from ..data.datasets import Plane, Points
from ..explain.quantities import STATE_NAMES
from ..inputs import Array
from ..solver.solution import Solution
from .marks import markers
from .panel import Key, Trace
from .style import INK, MUTED, NEGATIVE, PAPER, POSITIVE, TARGET, tint


def style_of(label: float | None) -> tuple[str, str]:
    """The colour and symbol of a class, or of a regression point."""
    if label is None:
        return TARGET, "circle"
    return (POSITIVE, "circle") if label > 0 else (NEGATIVE, "diamond")


def classes(labels: Array | None, n: int) -> list[tuple[float | None, Array]]:
    return [(None, np.ones(n, bool))] if labels is None else [(1, labels > 0), (-1, labels < 0)]


def crowding(n: int) -> float:
    """A factor on marker sizes that keeps many points apart."""
    return min(max((80 / max(n, 1)) ** 0.3, 0.42), 1)


def _in_state(x: ArrayLike, y: ArrayLike, state: str, style: tuple[str, str], size: Array, ids: Array) -> list[Trace]:
    colour, symbol = style
    size = size * (0.88 if symbol == "diamond" else 1)  # plotly's diamond looks larger than its circle
    line_scale = min(max(float(size.max()) / 12, 0.45), 1)  # a small marker gets a thinner outline
    if state == "zero":
        return [markers(x, y, PAPER, size, symbol, (colour, 0.6 + 1.4 * line_scale), ids)]
    outline = (INK, 2 * line_scale) if state == "bound" else (PAPER, 0.8 * line_scale)
    solid = markers(x, y, colour, size, symbol, outline, ids)
    return [solid, markers(x, y, INK, 0.36 * size, outline=(INK, 0))] if state == "kink" else [solid]


def by_state(
    solution: Solution, x: Array, y: Array, size: Array | float = 10, among: Array | bool = True
) -> list[Trace]:
    problem = solution.problem
    sizes = np.where(solution.state == "zero", 0.8, 1) * size * crowding(problem.n)
    by_class = classes(problem.y if problem.classify else None, problem.n)
    traces = []
    for state in STATE_NAMES:
        in_state = (solution.state == state) & among
        for label, members in by_class:
            (ids,) = (members & in_state).nonzero()
            if len(ids):
                traces += _in_state(x[ids], y[ids], state, style_of(label), sizes[ids], ids)
    return traces


def _by_class(points: Points) -> Iterator[tuple[str, str, Array]]:
    """Each class's colour and symbol, and which points are of it."""
    return ((*style_of(label), np.flatnonzero(members)) for label, members in classes(points.labels, len(points)))


def plain(points: Points, size: float = 10) -> list[Trace]:
    """Points that have no α."""
    (x, y), size = points.xy.T, size * crowding(len(points))
    return [markers(x[ids], y[ids], colour, size, symbol, ids=ids) for colour, symbol, ids in _by_class(points)]


def held_out(points: Points) -> list[Trace]:
    x, y = points.xy.T
    return [markers(x[k], y[k], tint(colour, 0.7), 4, symbol, (PAPER, 0)) for colour, symbol, k in _by_class(points)]


def class_keys(plane: Plane) -> list[Key]:
    return [Key(markers(0, 0, style_of(label)[0], 11, style_of(label)[1]), plane.name(label)) for label in (1, -1)]


def state_keys(solution: Solution) -> list[Key]:
    present = solution.counts
    keys = []
    for state, name in STATE_NAMES.items():
        if present[state]:
            first, *centre = _in_state(0, 0, state, (MUTED, "circle"), np.array(12.0), np.zeros(1, int))
            keys.append(Key(first | {"centre": bool(centre)}, name))
    return keys
