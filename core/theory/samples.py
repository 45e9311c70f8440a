"""Small problems for the lessons, and certified fits of them."""

from functools import lru_cache

import numpy as np

from ..data.datasets import Dimension, Plane, Points, load
from ..errors import InputError
from ..inputs import Array
from ..model.kernels import Gaussian, Kernel
from ..model.losses import Loss
from ..solver.fitting import fit_one_class, fit_quietly, shortfall
from ..solver.solution import Solution

#: x from −2.2 to 2.2, for curves.
GRID = np.linspace(-2.2, 2.2, 221)
SQUARE = Plane(Dimension("x₁", -2, 2), Dimension("x₂", -2, 2))
STRIP = Plane(Dimension("x", -2.2, 2.2), Dimension("y", -2, 2))


def wave(n: int, noise: float = 0.2) -> Points:
    """A noisy wave at evenly spaced x, so that no two points crowd each other."""
    drawn = load("wave", n, noise).train.xy
    x = np.linspace(-2, 2, n)
    return Points(np.round(np.column_stack([x, np.sin(2.5 * x) + drawn[:, 1] - np.sin(2.5 * drawn[:, 0])]), 3))


def with_trend(points: Points, offset: float = 0, slope: float = 0) -> Points:
    x, y = points.xy.T
    return Points(np.column_stack([x, y + offset + slope * x]))


def certified(solution: Solution) -> Solution:
    """A lesson shows no fit that is not optimal."""
    if not solution.certificate.ok:
        raise InputError(shortfall(solution))
    return solution


@lru_cache(maxsize=512)
def solve(points: Points, loss: Loss, kernel: Kernel, C: float, bias: str = "constant") -> Solution:
    return certified(fit_quietly(*SQUARE.arrays(points), loss, kernel, C, bias))


def along(solution: Solution, x: Array = GRID) -> Array:
    """g at these values of a single input."""
    return solution.decision_function(x[:, None])


def distance(first: Solution, second: Solution) -> float:
    """The largest difference between two fits, over the plane or the line."""
    if first.problem.X.shape[1] == 1:
        return float(np.abs(along(first) - along(second)).max())
    axis = np.linspace(-2, 2, 41)
    return float(np.abs(first.on_grid(axis, axis) - second.on_grid(axis, axis)).max())


def total_loss(solution: Solution) -> float:
    return float(solution.problem.loss.value(solution.u).sum())


def solve_one_class(X: Array, sigma: float, nu: float) -> Solution:
    """The one-class problem as a plain solution: g is f − ρ, so ρ is −β."""
    return certified(fit_one_class(X, Gaussian(sigma), nu)._solution)
