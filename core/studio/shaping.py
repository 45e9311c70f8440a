"""Edits to the graph of a loss's slope. Whatever is asked, the result is a convex loss with a minimum."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..model.losses import SlopeGraph
from ..model.losses.piecewise import CURVATURE

MAX_HANDLES = 16
REACH = 100.0  # of a handle, in u and in slope
Pair = tuple[float, float]


def _valid(graph: SlopeGraph) -> SlopeGraph:
    """A straight tail must not lead downhill for ever, so its end is held at slope 0."""
    points = [(float(u), float(a)) for u, a in np.clip(np.round(graph.points, 6), -REACH, REACH) + 0.0]
    if not graph.left_curvature:
        points[0] = points[0][0], min(points[0][1], 0.0)
    if not graph.right_curvature:
        points[-1] = points[-1][0], max(points[-1][1], 0.0)
    points = list(dict.fromkeys(points))
    if len(points) > MAX_HANDLES:
        raise InputError(f"A drawn loss can have at most {MAX_HANDLES} handles.")
    return graph._replace(points=tuple(points))


def _pushing(graph: SlopeGraph, before: list[Pair], at: Pair, after: list[Pair]) -> SlopeGraph:
    """A handle pushes its neighbours ahead of it, so the graph never goes down."""
    u, a = at
    points = [*((min(v, u), min(b, a)) for v, b in before), at, *((max(v, u), max(b, a)) for v, b in after)]
    return _valid(graph._replace(points=points))


def _snapped(to: Pair, others: list[Pair], reach: Pair) -> Pair:
    """Slope 0 first, which makes a flat part; then another handle's u, which makes a kink, or its slope."""

    def snap(value: float, magnets: list[float], within: float) -> float:
        nearest = min(magnets, key=lambda magnet: abs(magnet - value), default=np.inf)
        return nearest if abs(nearest - value) <= within else round(value * 50) / 50

    slope = 0.0 if abs(to[1]) <= reach[1] else snap(to[1], [a for _, a in others], reach[1] / 2)
    return snap(to[0], [u for u, _ in others], reach[0]), slope


def move(graph: SlopeGraph, i: int, to: Pair, reach: Pair) -> SlopeGraph:
    before, after = list(graph.points[:i]), list(graph.points[i + 1 :])
    return _pushing(graph, before, _snapped(to, before + after, reach), after)


def add(graph: SlopeGraph, to: Pair, reach: Pair) -> SlopeGraph:
    at = _snapped(to, list(graph.points), reach)
    return _pushing(graph, [p for p in graph.points if p < at], at, [p for p in graph.points if p > at])


def remove(graph: SlopeGraph, i: int) -> SlopeGraph:
    if len(graph.points) == 1:
        raise InputError("A loss needs at least one handle.")
    return _valid(graph._replace(points=[*graph.points[:i], *graph.points[i + 1 :]]))


def toggle_kink(graph: SlopeGraph, i: int) -> SlopeGraph:
    """Lean a kink over into a ramp, or split a handle into one. Both work away from the minimum, which stays put."""
    points = list(graph.points)
    u, a = points[i]
    same = [k for k, (v, _) in enumerate(points) if v == u]
    if len(same) == 1:
        if a <= 0:
            return _pushing(graph, points[:i], (u, a - 0.5), points[i:])
        return _pushing(graph, points[: i + 1], (u, a + 0.5), points[i + 1 :])
    first, last = same[0], same[-1]
    # The handles beyond move along too, or pushing them would only make a new kink.
    if -points[first][1] >= points[last][1]:
        points = [*((v - 0.5, b) for v, b in points[: first + 1]), *points[last:]]
    else:
        points = [*points[: first + 1], *((v + 0.5, b) for v, b in points[last:])]
    return _valid(graph._replace(points=points))


def tail_handles(graph: SlopeGraph, run: float) -> list[Pair]:
    """A point on each tail, nearer than `run` where that keeps a steep one in sight."""
    (u0, a0), (u1, a1) = graph.points[0], graph.points[-1]
    left, right = (run / max(1.0, curvature) for curvature in (graph.left_curvature, graph.right_curvature))
    return [(u0 - left, a0 - graph.left_curvature * left), (u1 + right, a1 + graph.right_curvature * right)]


def bend(graph: SlopeGraph, side: int, to: Pair, reach: Pair) -> SlopeGraph:
    """Aim the left (0) or right (1) tail at a point."""
    (u, a), outward = graph.points[-side], 2 * side - 1
    run, rise = max(outward * (to[0] - u), reach[0]), outward * (to[1] - a)
    curvature = 0.0 if rise <= reach[1] else min(round(rise / run, 2), CURVATURE.high)
    return _valid(graph._replace(right_curvature=curvature) if side else graph._replace(left_curvature=curvature))


@dataclass(frozen=True)
class Morph:
    """A family of losses that is the hinge at 0, and changes one feature of it."""

    label: str
    most: float
    graph: Callable[[float], SlopeGraph]
    #: The amount that a graph would have, if it belongs to the family.
    guess: Callable[[SlopeGraph], float]

    def amount(self, graph: SlopeGraph) -> float:
        """0 for a graph outside the family."""
        amount = round(self.guess(graph), 6)
        return amount if 0 <= amount <= self.most and self.at(amount) == _valid(graph) else 0.0

    def at(self, amount: float) -> SlopeGraph:
        return _valid(self.graph(amount))


MORPHS = {
    "round": Morph("Round the kink", 1, lambda w: SlopeGraph([(1 - w, -1), (1, 0)]), lambda g: 1 - g.points[0][0]),
    "tilt": Morph("Tilt the flat part", 1, lambda t: SlopeGraph([(1, -1), (1, t)]), lambda g: g.points[-1][1]),
    "bend": Morph("Bend the steep side", 3, lambda k: SlopeGraph([(1, -1), (1, 0)], k), lambda g: g.left_curvature),
}
