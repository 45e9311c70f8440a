"""The one-class fit over its plane."""

import numpy as np

from ..data.datasets import Plane
from ..solver.solution import Solution
from . import marks, points, surface
from .panel import Key, Panel
from .style import FLAT, INK, MUTED, tint


def region(solution: Solution, plane: Plane) -> Panel:
    """`solution` is the one-class problem's, whose g is f − ρ."""
    contours, rho = surface.contours_of(solution, plane), -solution.beta[0]
    usual, edge = marks.area(*contours.between(0, 2), tint(FLAT, 0.12)), marks.line(*contours.lines(0), INK, 2.5)
    sizes = 9 + 7 * np.sqrt(solution.alpha / solution.alpha.max())
    traces = [usual, edge, *points.by_state(solution, solution.problem.X[:, 0], solution.problem.X[:, 1], sizes)]
    picture = marks.image((contours.values + rho) / (contours.values.max() + rho), MUTED, MUTED, 0.3)
    keys = [Key(usual, "usual: f ≥ ρ"), *points.state_keys(solution)]
    return Panel("What counts as usual", *surface.axes(plane), traces, keys, picture, square=True)
