"""The Bayes boundary or the true curve, under the fits of fresh samples."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ..data.datasets import Plane
from ..data.datasets.generated import MAX_FLIP
from ..data.datasets.truth import CurveTruth, LabelTruth, Truth, blobs
from ..explain.text import count
from ..inputs import Array
from ..model.kernels import grid_points
from ..solver.solution import Solution
from . import marks, surface
from .geometry import Layer
from .panel import Key, Trace
from .style import FIRST, MUTED, SECOND, tint


def outline(solution: Solution, plane: Plane) -> tuple[Array, Array]:
    """The fit's boundary, or its curve."""
    return (
        surface.contours_of(solution, plane).lines(0) if solution.problem.classify else surface.curve(solution, plane)
    )


@lru_cache(maxsize=32)
def _leanings(truth: LabelTruth, plane: Plane) -> surface.Contours:
    xs, ys = (axis.grid(90) for axis in surface.axes(plane))
    return surface.Contours(xs, ys, truth.leaning(grid_points(xs, ys)).reshape(len(ys), len(xs)))


@lru_cache(maxsize=32)
def _boundary(truth: LabelTruth, plane: Plane, log_odds: float = 0) -> tuple[Array, Array]:
    """Where the log-odds before any flip have this value."""
    return _leanings(replace(truth, flip=0), plane).lines(log_odds)


def _weighted_line(truth: LabelTruth, plane: Plane, weight: float) -> Layer:
    """The boundary of least weighted error, where η = 1 / (1 + weight). Flips can keep η from ever getting there."""
    eta = 1 / (1 + weight)
    if not truth.flip < eta < 1 - truth.flip:
        return [], [Key(marks.nothing(), f"best for this weight: all is {plane.name(1 if weight > 1 else -1)}")]
    if truth.log_odds is blobs or not truth.noise:
        return [], []  # η jumps past it at the Bayes boundary
    x, y = _boundary(truth, plane, float(np.log((eta - truth.flip) / (1 - truth.flip - eta))))
    if not len(x):
        return [], [Key(marks.nothing(), "best for this weight: no boundary in view")]
    line = marks.line(x, y, SECOND, 4, "dashdot")
    return [line], [Key(line, "best for this weight")]


def _true_line(truth: Truth, plane: Plane) -> tuple[list[Trace], Key]:
    if isinstance(truth, CurveTruth):
        x = surface.axes(plane)[0].grid(400)
        xy, name = marks.thinned(x, truth(x[:, None]), (np.ptp(x), plane.y.high - plane.y.low)), "true curve"
    elif truth.flip == MAX_FLIP:
        return [], Key(
            {"x": np.empty(0), "y": np.empty(0), "mode": "none"}, "no Bayes boundary: labels are coin tosses"
        )
    else:
        xy, name = _boundary(truth, plane), "Bayes boundary"  # flips do not move it
    line = marks.line(*xy, FIRST, 4, "dash")
    return [line], Key(line, name)


def layer(truth: Truth, plane: Plane, fresh: Sequence[tuple[Array, Array]], weight: float = 1) -> Layer:
    """How far the fresh fits lie from each other is the variance. How far they all lie from the truth is the bias."""
    traces, key = _true_line(truth, plane)
    keys = [key]
    if isinstance(truth, LabelTruth) and weight != 1:
        lines, names = _weighted_line(truth, plane, weight)
        traces, keys = traces + lines, keys + names
    if not fresh:
        return traces, keys
    faint = marks.line(*marks.joined(np.column_stack(xy) for xy in fresh), tint(MUTED, 0.55), 1)
    return [faint, *traces], [*keys, Key(faint, count(len(fresh), "fresh sample"))]
