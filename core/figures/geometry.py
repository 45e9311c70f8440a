"""What a textbook draws over the data: the normal w, the margin's width, slack, and the hulls of the two classes."""

import numpy as np

from ..data.datasets import Line, Plane, Points
from ..explain import quantities
from ..explain.equation import place
from ..explain.text import number
from ..inputs import Array
from ..nnls import nnls
from ..solver.solution import Solution
from . import marks, points, surface
from .panel import Key, Trace
from .style import FIRST, INK, MUTED, PAPER, WRONG, tint

#: Marks to draw, and their entries in the legend.
Layer = tuple[list[Trace], list[Key]]
HULL = "convex hull"
ARROW, HEAD = 0.16, 0.028  # as shares of the axes
ENOUGH_CLEARANCE = 0.2  # the same: around the measure of the margin, which leaves room for its name
INTERVAL_HEIGHT = 0.5
MEETING = 1e-9  # hulls this near, as a share of the axes, have a place in common


def _corner_and_size(plane: Plane) -> tuple[Array, Array]:
    corner = np.array([plane.x.low, plane.y.low])
    return corner, np.array([plane.x.high, plane.y.high]) - corner


def _own(plane: Plane, X: Array) -> Array:
    return np.column_stack([plane.x.own(X[:, 0]), plane.y.own(X[:, 1])])


def _label_beside(plane: Plane, at: Array, text: str) -> Trace:
    """On the side toward the middle, where there is room."""
    corner, size = _corner_and_size(plane)
    right, above = (at - corner) / size > 0.5
    x, y = at + 0.02 * size * np.where([right, above], -1, 1)
    position = f"{'bottom' if above else 'top'} {'left' if right else 'right'}"
    return marks.label(x, y, text, INK, position, 15)


def _arrow_head(plane: Plane, tail: Array, tip: Array, colour: str) -> Trace:
    size = _corner_and_size(plane)[1]
    along = (tip - tail) / size
    along *= min(HEAD / np.linalg.norm(along), 0.6)
    side = 0.35 * np.array([-along[1], along[0]])
    x, y = (tip + size * np.array([[0, 0], side - along, -side - along, [0, 0]])).T
    return marks.area(x, y, colour)


def _boundary_in_view(solution: Solution, plane: Plane, w: Array) -> Array:
    """Evenly spaced places on the straight boundary, in the axes' units, that are not at the very edge of the plot."""
    corner, size = _corner_and_size(plane)
    scale = np.array([plane.x.scale, plane.y.scale])
    middle = corner + size / 2
    slope = w / scale * size  # of g, across the whole of each axis
    foot = 0.5 - quantities.value_at(solution, plane, middle[None])[0] * slope / (slope @ slope)
    shares = foot + np.linspace(-0.7, 0.7, 57)[:, None] * np.array([-slope[1], slope[0]]) / np.linalg.norm(slope)
    return corner + size * shares[(np.abs(shares - 0.5) < 0.45).all(axis=1)]


def _clearest(plane: Plane, starts: Array, ends: Array, taken: Array) -> int | None:
    """Which of these segments is wholly in view, and furthest from the places that are `taken`."""
    corner, size = _corner_and_size(plane)
    along = (np.linspace(starts, ends, 5) - corner) / size
    to_the_frame = np.minimum(along, 1 - along).min(axis=(0, 2))
    others = (taken - corner) / size @ [1, 1j]
    to_a_point = np.abs((along @ [1, 1j])[..., None] - others).min(axis=(0, 2))
    clearance = np.minimum(to_a_point, np.minimum(2 * to_the_frame, ENOUGH_CLEARANCE))
    return int(clearance.argmax()) if clearance.max() > 0 else None


def _width_text(width: float, plane: Plane) -> str:
    return f"width {number(width)}{' s.d.' if plane.standardised else ''}"


def _measure(plane: Plane, start: Array, end: Array, text: str) -> list[Trace]:
    heads = [_arrow_head(plane, (start + end) / 2, each, MUTED) for each in (start, end)]
    return [*heads, marks.line([start[0], end[0]], [start[1], end[1]], MUTED, 1.5) | {"name": text}]


def _width_on_line(solution: Solution, plane: Line, w: float, width: float) -> list[Trace]:
    """Between the two places at which g meets the margin's edges. Here w is the slope of g, and needs no arrow."""
    boundary = -solution.decision_function(np.zeros((1, 1)))[0] / w
    ends = plane.x.own(boundary + np.array([-width, width]) / 2)
    across, up = surface.axes(plane)
    if not across.holds(ends).all():
        return [marks.corner_label(across, up, f"margin {_width_text(width, plane)}")]
    height = up.at(0.84)
    guides = marks.segments(ends, w * np.array([-width, width]) / 2, ends, height, MUTED, 1)
    start, end = np.column_stack([ends, [height, height]])
    return _as_labels([guides, *_measure(plane, start, end, _width_text(width, plane))])


def normal_and_width(solution: Solution, plane: Plane) -> Layer:
    """For a straight boundary: the direction of w, and a measure across the margin."""
    width = quantities.margin_width(solution)
    if solution.w is None or not (solution.problem.classify and quantities.is_straight(solution)) or np.isinf(width):
        return [], []
    if isinstance(plane, Line):
        return _width_on_line(solution, plane, solution.w[0], width), []
    boundary = _boundary_in_view(solution, plane, solution.w)
    if not len(boundary):
        return [], []
    size = _corner_and_size(plane)[1]
    direction = solution.w / np.linalg.norm(solution.w) * [plane.x.scale, plane.y.scale]
    tail = boundary[len(boundary) * 2 // 3]  # a fixed place, so that it holds still in a drag
    tip = tail + ARROW * direction / np.linalg.norm(direction / size)
    x, y = tip + 0.2 * (tip - tail)
    traces = [
        marks.line([tail[0], tip[0]], [tail[1], tip[1]], FIRST, 2),
        _arrow_head(plane, tail, tip, FIRST),
        marks.label(x, y, "w", FIRST, "middle center", 18),
    ]
    text = _width_text(width, plane)
    reach = width / 2 * direction
    taken = np.vstack([_own(plane, solution.problem.X), np.linspace(tail, (x, y), 4)])
    centres = boundary[::2]
    best = _clearest(plane, centres - reach, centres + reach, taken)
    if best is None:  # with its ends out of sight, a measure would be only a second straight line
        across, up = surface.axes(plane)
        remark = marks.corner_label(across, up, f"margin {text}")
        return [*_as_labels(traces), remark], []
    return _as_labels(traces + _measure(plane, centres[best] - reach, centres[best] + reach, text)), []


def _as_labels(traces: list[Trace]) -> list[Trace]:
    """A lesson's question hides labels, and these arrows would give its answer away too."""
    return [trace | {"meta": "label"} for trace in traces]


def _nearest_without_slack(solution: Solution, plane: Plane, which: Array) -> Array:
    """For each of these points, the nearest place in view at which its u would be 1; NaN if there is none."""
    problem = solution.problem
    X, y = problem.X[which], problem.y[which]
    if solution.w is not None and quantities.is_straight(solution) and quantities.norm(solution):
        steps = y * quantities.slack(solution)[which] / solution.norm**2
        return _own(plane, X + steps[:, None] * solution.w)
    contours, ends = surface.contours_of(solution, plane), np.full((len(X), 2), np.nan)
    for label in (1, -1):
        edge = np.column_stack(contours.lines(label))
        edge = edge[np.isfinite(edge[:, 0])]
        if len(edge):
            across = plane.x.standard(edge[:, 0]) - X[y == label, :1]
            up = plane.y.standard(edge[:, 1]) - X[y == label, 1:]
            ends[y == label] = edge[np.hypot(across, up).argmin(axis=1)]
    return ends


def slack(solution: Solution, data: Points, plane: Plane) -> Layer:
    """A segment from each point that has slack to where it would have none."""
    amounts = quantities.slack(solution)
    which = np.flatnonzero(amounts)
    if not len(which):
        return [], []
    starts = data.xy[which]
    if isinstance(plane, Line):  # from the curve of g to the point's label
        labels = solution.problem.y[which]
        starts, ends = (np.column_stack([starts[:, 0], g]) for g in (labels * solution.u[which], labels))
    elif solution.problem.classify:
        ends = _nearest_without_slack(solution, plane, which)
    else:
        ends = starts - np.outer(np.sign(solution.u[which]) * amounts[which], [0, plane.y.scale])
    trace = marks.segments(starts[:, 0], starts[:, 1], ends[:, 0], ends[:, 1], WRONG, 2)
    return [trace], [Key(trace, "slack")]


def probe(solution: Solution, plane: Plane, at: Array) -> Layer:
    """A mark at a place, with the value of g there. With one input it sits on the curve."""
    g = quantities.value_at(solution, plane, at[None])[0]
    inputs = at[: solution.problem.X.shape[1]]
    if len(inputs) == 1:
        at = np.array([at[0], np.clip(np.nan_to_num(g), plane.y.low, plane.y.high)])
    mark = marks.markers(at[0], at[1], PAPER, 9, "square", (INK, 2.5))
    value = "has no value" if np.isnan(g) else f"= {number(g, 4)}"
    return [mark, _label_beside(plane, at, f"g({place(inputs)}) {value}")], []


def hull(xy: Array) -> Array:
    """The corners of the convex hull in order, with the first again at the end, by Andrew's monotone chain."""

    def chain(ordered: list[complex]) -> list[complex]:
        kept: list[complex] = []
        for z in ordered:
            while len(kept) > 1 and ((kept[-1] - kept[-2]).conjugate() * (z - kept[-2])).imag <= 0:
                kept.pop()
            kept.append(z)
        return kept

    ordered = np.unique(xy[:, 0] + 1j * xy[:, 1]).tolist()
    corners = np.array(chain(ordered) + chain(ordered[::-1])[1:])
    return np.column_stack([corners.real, corners.imag])


def overlapping_hulls(data: Points, plane: Plane) -> Layer:
    """Each class's convex hull, and a place that is in both. Nothing if there is no such place."""
    if data.labels is None or len(np.unique(data.labels)) < 2:
        return [], []
    corner, size = _corner_and_size(plane)
    hulls = {label: hull(data.xy[data.labels == label]) for label in (1, -1)}
    # Look for a weighted mean of the first hull's corners that is also one of the second's.
    sign = np.repeat([1, -1], [len(hulls[1]), len(hulls[-1])])
    shares = (np.vstack([hulls[1], hulls[-1]]) - corner) / size
    weights, missed = nnls(np.vstack([sign * shares.T, sign > 0, sign < 0]), np.array([0.0, 0.0, 1.0, 1.0]))
    if np.linalg.norm(missed) > MEETING:
        return [], []
    traces, keys = [], []
    for label, outline in hulls.items():
        colour, (x, y) = points.style_of(label)[0], outline.T
        if isinstance(plane, Line):  # an interval, given some height on its class's side so that both can be seen
            x, y = np.repeat([x.min(), x.max()], 2), label * INTERVAL_HEIGHT * np.array([0, 1, 1, 0])
        traces += [marks.area(x, y, tint(colour, 0.2)), marks.line(x, y, colour, 2, "solid" if label > 0 else "dash")]
        keys.append(Key(traces[-1], HULL))
    common = weights[sign > 0] @ hulls[1]
    if isinstance(plane, Line):  # the middle of the overlap, since an end would cover a point
        common[0] = np.median([outline[:2, 0] for outline in hulls.values()])
    traces += [marks.markers(common[0], common[1], INK, 10, "square"), _label_beside(plane, common, "in both hulls")]
    return traces, keys
