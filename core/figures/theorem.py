"""The three panels that draw the theorem: the loss, the graph of its slope, and each α in its interval."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..data.datasets import Plane
from ..explain import readout
from ..explain.narration import flat_parts
from ..explain.quantities import STATE_NAMES
from ..explain.text import number
from ..inputs import Array
from ..model.losses import Loss
from ..model.problem import Problem
from ..solver.solution import Solution
from . import marks, points
from .meanings import meaning
from .panel import OVERHANG, Axis, Key, Panel, Trace
from .style import ALPHA, FLAT, INK, MUTED, NEGATIVE, POSITIVE, tint

RESIDUAL = "residual u = y − g(x)"
VERTICAL = 1e9  # stands for an infinite slope


@dataclass(frozen=True)
class Scales:
    """The axes that follow the fit. A drag keeps those of the fit before it."""

    u: Axis
    value: Axis
    alpha: Axis

    @property
    def largest_alpha(self) -> float:
        return max(-self.alpha.low, self.alpha.high) / 1.1

    def in_units_of(self, plane: Plane) -> "Scales":
        """A regression's plot shows y and g in their own units, so u's axis says how it comes from them."""
        if plane.y.scale == 1 or self.u.title != RESIDUAL:
            return self
        return replace(self, u=replace(self.u, title=f"residual u = (y − g(x)) / {number(plane.y.scale, 6)}"))

    @classmethod
    def of(cls, *solutions: Solution) -> "Scales":
        problem = solutions[0].problem
        # Margins grow as a point is dragged, while the axis holds still, so it leaves them some room.
        reach = max(s.u.max() for s in solutions) + 1.2
        view = [-1.5, max(2.5, reach)] if problem.classify else [-1.5 * problem.unit, 1.5 * problem.unit]
        corners = [1.3 * s.problem.loss.corners[:, 0] for s in solutions]
        u = Axis.around(u_title(problem.loss), view, *corners, *(s.u for s in solutions), pad=0.03)
        ends = [-1, 2] if problem.classify else [u.low, u.high]
        values = [s.problem.loss.value(np.r_[s.u, ends]) for s in solutions]
        if problem.loss.is_constraint:  # it has no finite value but 0
            values.append(np.ones(1))
        alpha = Axis.around(
            "α / weight" if readout.is_weighted(problem) else "α", *map(_alpha_view, solutions), pad=0.13, most_ticks=5
        )
        return cls(u, Axis.around("V(u)", 0, *values, pad=0.08, most_ticks=5), alpha)


def u_title(loss: Loss) -> str:
    return "margin u = y g(x)" if loss.task == "classification" else RESIDUAL


def _per_weight(solution: Solution, values: Array) -> Array:
    """A point's weight stretches its interval. Dividing by it puts every point on one graph and in one box."""
    problem = solution.problem
    return values / np.where(problem.has_weight, problem.sample_weight, 1) if readout.is_weighted(problem) else values


def _alpha_view(solution: Solution) -> Array:
    """The α's, and the ends of the box unless they would squash the α's out of sight."""
    alpha = _per_weight(solution, solution.alpha)
    largest = np.abs(alpha).max()
    ends = np.outer([1, solution.problem.class_weight], solution.problem.box).ravel()
    if largest <= solution.problem.negligible:
        largest = solution.problem.C * solution.problem.slope_unit
        return np.r_[0, np.nan_to_num(ends, posinf=largest, neginf=-largest)]
    return np.r_[0, alpha, ends[np.abs(ends) <= 12 * largest]]


def flat_shade(loss: Loss, u: Axis, up: Axis) -> list[Trace]:
    parts = (np.clip(part, u.low, u.high) for part in flat_parts(loss))
    return meaning("flat", *(marks.band(part, up.low, up.high, tint(FLAT, 0.14)) for part in parts))


def _samples(loss: Loss, u: Axis) -> Array:
    corners = loss.corners[:, 0]
    between = np.linspace(corners[:-1], corners[1:], 9).ravel()
    return np.union1d(u.grid(90), np.r_[corners, between].clip(u.low, u.high))


def loss_curve(loss: Loss, u: Axis) -> tuple[Array, Array]:
    at = _samples(loss, u)
    return at, loss.value(at)


def slope_curve(loss: Loss, u: Axis) -> tuple[Array, Array]:
    """The graph of ∂V, in which a kink is a vertical stretch."""
    if loss.capped_parts:  # at the cap the slope drops, and no α between its two values can occur, so the line breaks
        at = _samples(loss, u)
        left, right = loss.subgradient(at)
        return np.repeat(at, 3), np.column_stack([left, np.where(left > right, np.nan, left), right]).ravel()
    at = _samples(loss, u) if not len(loss.corners) else np.union1d([u.low, u.high], loss.corners[:, 0])
    return np.repeat(at, 2), np.column_stack(loss.subgradient(at)).ravel()


def _region_label(text: str, colour: str, left: float, right: float, up: Axis) -> Trace:
    label = marks.label((left + right) / 2, up.at(0.85), text, colour, "middle center", 15)
    return marks.within(label, left, right, up.low, up.high)


def flat_label(loss: Loss, u: Axis, up: Axis) -> list[Trace]:
    if not loss.flat or loss.flat[0] >= u.high or loss.flat[1] <= u.low:
        return []
    return [_region_label("flat", FLAT, max(loss.flat[0], u.low), min(loss.flat[1], u.high), up)]


def _slope_axis(loss: Loss, signed_C: float, alpha: Axis) -> Axis | None:
    if loss.is_constraint:  # its slopes have no scale, since C changes nothing
        return None
    return Axis("slope ∂V", alpha.low / signed_C, alpha.high / signed_C, most_ticks=4)


def _shared_margins(solution: Solution, scales: Scales) -> dict[str, int]:
    """The loss and the subgradient panels share their u axis, so that one can be read above the other."""
    slope = _slope_axis(solution.problem.loss, solution.problem.signed_C, scales.alpha)
    right = slope.margin() if slope and solution.problem.class_weight == 1 else OVERHANG
    return {"l": max(scales.value.margin(), scales.alpha.margin()), "r": right}


def bare_loss(loss: Loss, u: Axis, value: Axis) -> Panel:
    traces = [*flat_shade(loss, u, value), *meaning("loss", marks.line(*loss_curve(loss, u), INK))]
    traces += flat_label(loss, u, value)
    for low, high in np.clip(np.reshape(loss.capped_parts, (-1, 2)), u.low, u.high):
        if high - low > (u.high - u.low) / 12:
            traces.append(_region_label("capped", FLAT, low, high, value))
    if (wall := loss.domain[0]) > u.low:
        traces.insert(0, marks.band([u.low, wall], value.low, value.high, tint(MUTED, 0.2)))
        traces.append(_region_label("V = ∞", INK, u.low, wall, value))
    return Panel("Loss", u, value, traces)


def _graph(loss: Loss, signed_C: float, u: Axis, alpha: Axis, dash: str = "solid") -> list[Trace]:
    """The line of `signed_C` ∂V(u), and then a wide stroke along any kinks."""
    at, slopes = slope_curve(loss, u)
    # A wall runs out of sight, and a break stays one.
    heights = np.nan_to_num(signed_C * slopes, nan=np.nan, posinf=alpha.at(2), neginf=alpha.at(-1))
    traces = meaning("slope", marks.line(at, heights, ALPHA, 3, dash))
    if loss.kinks:
        left, right = loss.subgradient(loss.kinks)
        traces.append(marks.segments(loss.kinks, signed_C * left, loss.kinks, signed_C * right, tint(ALPHA, 0.3), 16))
    return traces


def bare_subgradient(loss: Loss, signed_C: float, u: Axis, alpha: Axis) -> Panel:
    graph = _graph(loss, signed_C, u, alpha)
    traces, key = [*flat_shade(loss, u, alpha), *graph], Key(graph[0], f"{'−' if signed_C < 0 else ''}C ∂V(u)")
    return Panel("Subgradient intervals", u, alpha, traces, [key], right=_slope_axis(loss, signed_C, alpha))


def graphs_of(problem: Problem, scales: Scales) -> Panel:
    """The graph that holds each α. With a class weight there are two, and no one scale of slopes serves both."""
    loss, u, alpha = problem.loss, scales.u, scales.alpha
    panel = bare_subgradient(loss, problem.signed_C, u, alpha)
    if problem.class_weight == 1:
        return panel
    heavy = _graph(loss, problem.class_weight * problem.signed_C, u, alpha, "dash")
    keys = [  # in the legend, since the two lines run together along a flat part
        Key(marks.line(0, 0, ALPHA, 3, "dash"), f"class +1: −{number(problem.class_weight)} C ∂V(u)"),
        Key(marks.line(0, 0, ALPHA, 3), "class −1: −C ∂V(u)"),
    ]
    return replace(panel, traces=panel.traces + heavy, legend=keys, right=None)


def loss_panel(solution: Solution, scales: Scales | None = None) -> Panel:
    loss, scales = solution.problem.loss, scales or Scales.of(solution)
    panel = bare_loss(loss, scales.u, scales.value)
    # Rounding must not put a point past a wall, where the loss is infinite.
    values = loss.value(solution.settled_u)
    traces = panel.traces + points.by_state(solution, solution.u, values, among=solution.problem.has_weight)
    return replace(panel, traces=traces, legend=points.state_keys(solution), margin=_shared_margins(solution, scales))


def subgradient_panel(solution: Solution, scales: Scales | None = None) -> Panel:
    scales = scales or Scales.of(solution)
    panel = graphs_of(solution.problem, scales)
    alpha = _per_weight(solution, solution.alpha)
    on_graph = points.by_state(solution, solution.u, alpha, among=solution.problem.has_weight)
    return replace(panel, traces=panel.traces + on_graph, margin=_shared_margins(solution, scales))


class Group(NamedTuple):
    """Points that share a state. Its heading lies between `top` and `first_row`."""

    state: str
    size: int
    top: float
    first_row: float
    bottom: float


def _rows(solution: Solution, short: bool) -> tuple[Array, list[Group]]:
    """A height in (0, 1) for each point, in order of u, and the groups that they form.

    A group's height grows as the root of its count, so a few points at a kink stay legible beside hundreds of zeros.
    """
    problem = solution.problem
    slopes = _per_weight(solution, solution.alpha) / problem.signed_C
    order = np.lexsort((slopes, solution.settled_u, ~problem.has_weight))
    states = solution.state[order]
    runs = np.split(order, np.flatnonzero(states[1:] != states[:-1]) + 1)
    heading = min(0.14 if short else 0.085, 0.45 / len(runs))
    group_heights = np.sqrt([len(run) for run in runs])
    group_heights *= (1 - heading * len(runs)) / group_heights.sum()
    heights, groups, top = np.empty(problem.n), [], 1.0
    for run, size in zip(runs, group_heights, strict=True):
        heights[run] = top - heading - (size - 0.012) * (np.arange(len(run)) + 0.5) / len(run)
        groups.append(Group(str(solution.state[run[0]]), len(run), top, top - heading, top - heading - size))
        top -= heading + size
    return heights, groups


def _box_ends(ends: Sequence[float], groups: list[Group], colour: str, width: float, dash: str) -> Trace:
    at = np.reshape(ends, (-1, 1))  # they stop at each heading
    return marks.segments(at, [g.first_row for g in groups], at, [g.bottom for g in groups], colour, width, dash)


def _box_key(solution: Solution, alpha: Axis, line: Trace, weight: float = 1) -> Key:
    """For the points of this weight, whose bounds are drawn as `line`."""
    problem = solution.problem
    ends = [weight * end for end in problem.box if np.isfinite(end)]
    sample = line | {"x": np.zeros(1), "y": np.zeros(1)}  # not the line itself, so it goes in the legend
    if len(ends) == 2 and all(map(alpha.holds, ends)):
        return Key(line, f"box {readout.box(solution, weight)}")
    if len(ends) == 2:
        return Key(sample, f"box {readout.box(solution, weight)}, off the scale")
    if ends:
        relation = "≥" if np.isfinite(problem.box[0]) else "≤"
        return Key(line, f"α {relation} {readout.in_units_of_C(ends[0], problem.C)}, no box")
    return Key(marks.nothing(), "no box")


def _boxes(solution: Solution, scales: Scales, groups: list[Group]) -> tuple[list[Trace], list[Key]]:
    """The ends of the box, or of each class's. An end at 0 is the same for both."""
    ends = [end for end in solution.problem.box if np.isfinite(end)]
    if solution.problem.class_weight == 1 or not any(ends):
        line = _box_ends(ends, groups, ALPHA, 1.5, "dash")
        return [line], [_box_key(solution, scales.alpha, line)]
    traces, keys = [_box_ends([end for end in ends if not end], groups, ALPHA, 1.5, "dash")], []
    looks = ("+1", solution.problem.class_weight, POSITIVE, "dash"), ("−1", 1, NEGATIVE, "dot")
    for name, weight, colour, dash in looks:
        traces.append(_box_ends([weight * end for end in ends if end], groups, colour, 2, dash))
        key = _box_key(solution, scales.alpha, marks.line(0, 0, colour, 2, dash), weight)
        keys.append(key._replace(text=f"{name}: {key.text}"))
    return traces, keys


def bounds_panel(solution: Solution, scales: Scales | None = None, short: bool = False) -> Panel:
    """In a `short` panel, the groups' headings need a larger share of the height, and the axis a shorter title."""
    scales = scales or Scales.of(solution)
    alpha = replace(scales.alpha, most_ticks=4)
    heights, groups = _rows(solution, short)
    rows = Axis("points, by u" if short else "points, in order of u", 0, 1, ticks=())
    traces, names = [], []
    for state, size, top, first_row, bottom in groups:
        if state == "zero":
            traces += meaning("flat", marks.band([alpha.low, alpha.high], bottom, top, tint(FLAT, 0.14)))
        traces.append(marks.across(alpha, top, tint(MUTED, 0.5), 1))
        text = f"{size} with α = 0" if state == "zero" else f"{size} {STATE_NAMES[state]}"
        heading = marks.label(alpha.at(0.02), (top + first_row) / 2, text, INK, "middle right")
        names.append(marks.within(heading, alpha.low, alpha.high, first_row, top))

    box_ends, box_keys = _boxes(solution, scales, groups)
    low, high = np.clip(_per_weight(solution, np.array(solution.alpha_bounds)), alpha.low, alpha.high)
    values = _per_weight(solution, solution.alpha)
    wide = low < high
    thickness = float(np.clip(50 / max(wide.sum(), 1), 1, 7))
    intervals = marks.segments(low[wide], heights[wide], high[wide], heights[wide], tint(ALPHA, 0.45), thickness)
    stemmed = ~wide & (values != 0)
    stems = marks.segments(0, heights[stemmed], values[stemmed], heights[stemmed], tint(MUTED, 0.3), 1)
    alphas = meaning("alpha", *points.by_state(solution, values, heights, 9))
    traces += [stems, *box_ends, *meaning("slope", intervals), *alphas, *names]

    keys = [Key(intervals, "allowed")] if wide.any() else []
    return Panel("α bounds", alpha, rows, traces, keys + box_keys)


def tangents(solution: Solution) -> dict[str, list[float]]:
    """For each point, the least and greatest slope of the lines that touch the loss there."""
    left, right = np.clip(np.nan_to_num(solution.problem.loss.subgradient(solution.settled_u)), -VERTICAL, VERTICAL)
    return {"left": left.round(6).tolist(), "right": right.round(6).tolist()}
