"""The error of a fit on some points."""

from typing import NamedTuple

import numpy as np

from ..data.datasets import Plane, Points
from ..explain.quantities import norm
from ..inputs import Array
from ..solver.solution import Solution


def error(solution: Solution, plane: Plane, points: Points) -> float:
    """The share misclassified, or the root mean square error in the target's own units. NaN with no points."""
    if not len(points):
        return np.nan
    X, y = plane.arrays(points)
    g = solution.decision_function(X)
    return error_of(solution, plane, y - g if points.labels is None else y * g)


def training_error(solution: Solution, plane: Plane) -> float:
    """`error` on the fit's own points, whose u is at hand."""
    return error_of(solution, plane, solution.settled_u)


def error_of(solution: Solution, plane: Plane, u: Array) -> float:
    """`error`, from the points' margins or residuals."""
    if not solution.problem.classify:
        return float(np.sqrt(np.mean(u**2))) * plane.y.scale
    return float(np.mean(is_wrong(solution, u)))


def is_wrong(solution: Solution, u: Array) -> Array:
    """From margins. A g that is 0 but for rounding, or NaN, has chosen no class, and counts as wrong."""
    return ~(u > noise_in_g(solution))


def noise_in_g(solution: Solution) -> float:
    """How far rounding can move g. If f is nothing but the solver's own error, that is all noise too."""
    noise = solution.problem.rounding(solution.c, solution.weights) if norm(solution) else solution.tolerance
    return float(noise.max())


class RegressionErrors(NamedTuple):
    """In the target's own units."""

    root_mean_square: float
    mean_absolute: float
    largest: float


def regression_errors(solution: Solution, plane: Plane, points: Points) -> RegressionErrors:
    X, y = plane.arrays(points)
    sizes = np.abs(y - solution.decision_function(X)) * plane.y.scale
    return RegressionErrors(float(np.sqrt(np.mean(sizes**2))), float(sizes.mean()), float(sizes.max()))
