"""The plane of two typed features, in which the fit is a linear one."""

from copy import copy
from dataclasses import replace

import numpy as np

from ..data.datasets import Dimension, Plane, Points
from ..data.datasets.undrawn import Undrawn
from ..explain import equation
from ..explain.text import number
from ..inputs import Array
from ..model.kernels import Features, Linear
from ..model.problem import Problem
from ..solver.solution import Solution
from . import geometry, marks, points, surface
from .panel import Axis, Key, Panel, Trace
from .style import FIRST, INK

TITLE = "Feature space"
CURVE_SAMPLES = 400
MAX_STRETCH = 2.5  # features whose ranges differ by more would be flattened by axes of one scale
LEVELS = 5  # of g, in a regression


def _lifted(kernel: Features, data: Points, plane: Plane) -> Points:
    return Points(kernel.span(plane.arrays(data)[0]), data.labels)


def space_of(kernel: Features, data: Points, plane: Plane) -> Plane:
    """A view of the points' features."""
    titles = (f"φ{k} = {name}" for k, name in zip("₁₂", equation.feature_names(kernel, plane), strict=True))
    x, y = (Axis.around(title, values) for title, values in zip(titles, _lifted(kernel, data, plane).xy.T, strict=True))
    narrow, wide = sorted(axis.high - axis.low for axis in (x, y))
    if wide <= MAX_STRETCH * narrow:
        x, y = (Axis(axis.title, axis.at(0.5) - wide / 2, axis.at(0.5) + wide / 2) for axis in (x, y))
    return Plane(Dimension(x.title, x.low, x.high), Dimension(y.title, y.low, y.high), plane.classes)


def _keeps_angles(space: Plane) -> bool:
    return bool(np.isclose(space.x.high - space.x.low, space.y.high - space.y.low, atol=0))


def _as_linear(solution: Solution, places: Array) -> Solution:
    """The same α and b, as the linear kernel's fit to the features. Fitting again could give other α."""
    problem, linear = solution.problem, copy(solution)
    model = problem.loss, Linear(), problem.C, problem.bias
    linear.problem = Problem(places, problem.y, *model, sample_weight=problem.sample_weight)
    linear.w = solution.c @ places
    return linear


def _image_of_axis(kernel: Features, data: Points, plane: Plane) -> geometry.Layer:
    """With one input, every x lands on one curve."""
    if isinstance(plane, Undrawn) or plane.arrays(data)[0].shape[1] > 1:
        return [], []
    x = plane.x.standard(np.linspace(plane.x.low, plane.x.high, CURVE_SAMPLES))
    first, second = kernel.span(x[:, None]).T
    curve = marks.line(first, second, FIRST, 1.5)
    return [curve], [Key(curve, "φ(x)")]


def _level_lines(linear: Solution, space: Plane, plane: Plane) -> list[Trace]:
    """In a regression, g is a tilted plane over the features."""
    contours = surface.contours_of(linear, space)
    g = plane.y.own(contours.values)
    levels = Axis.around("", g, pad=0, most_ticks=LEVELS).layout()["tickvals"]
    lines = {level: contours.lines(float(plane.y.standard(level))) for level in levels}
    return [
        marks.line(*xy, INK, 1.5) | {"name": f"g = {number(level, 6)}"} for level, xy in lines.items() if len(xy[0])
    ]


def fitted(solution: Solution, data: Points, plane: Plane, space: Plane, largest: float) -> Panel:
    problem, kernel = solution.problem, solution.problem.kernel
    assert isinstance(kernel, Features)
    places, (under, keys) = kernel.span(problem.X), _image_of_axis(kernel, data, plane)
    markers = points.by_state(solution, places[:, 0], places[:, 1])
    panel = Panel(TITLE, *surface.axes(space), [*under, *markers], square=problem.classify)
    if problem.bias not in ("none", "constant"):
        panel.traces.append(marks.corner_label(panel.x, panel.y, "No line: the bias uses x itself"))
    elif problem.classify:
        linear = _as_linear(solution, places)
        panel = replace(surface.fitted(linear, space, largest, under), title=TITLE)
        if solution.certificate.ok and _keeps_angles(space):
            panel.traces += geometry.normal_and_width(linear, space)[0]
    else:
        panel.traces[:0] = _level_lines(_as_linear(solution, places), space, plane)
    panel.legend += keys
    return panel


def unfitted(kernel: Features, data: Points, plane: Plane, space: Plane, with_hulls: bool) -> Panel:
    """The classes' hulls are drawn only if they meet, so that no straight line can part them."""
    lifted = _lifted(kernel, data, plane)
    curve, curve_keys = _image_of_axis(kernel, data, plane)
    hulls, hull_keys = geometry.overlapping_hulls(lifted, space) if with_hulls else ([], [])
    panel = surface.unfitted(lifted, space, [*curve, *hulls])
    return replace(panel, title=TITLE, legend=[*panel.legend, *curve_keys, *hull_keys])
