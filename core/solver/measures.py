"""Counts and errors of a fit."""

import numpy as np

from ..data.datasets import Plane, Points
from .solution import STATES, Solution


def counts(solution: Solution) -> dict[str, int]:
    return {state: int((solution.state == state).sum()) for state in STATES}


def error(solution: Solution, plane: Plane, points: Points) -> float:
    """The share misclassified, or the root mean square error in the target's own units. NaN with no points."""
    if not len(points):
        return np.nan
    X, y = plane.arrays(points)
    g = solution.decision_function(X)
    if points.labels is None:
        return float(np.sqrt(np.mean((y - g) ** 2))) * plane.y.scale
    # A g that is 0 but for rounding has chosen no class, and counts as wrong.
    return float(np.mean(y * g <= solution.problem.rounding(solution.c, solution.weights).max()))
