"""The lesson's points, the runs that are made on them, and the exact fits that those are held against."""

from functools import lru_cache

import numpy as np

from ....core import Gaussian, HardMargin, Hinge, Linear, NoMinimizerError
from ....core.data.datasets import Points
from ....core.inputs import Array
from ....core.model.kernels import Kernel
from ....core.solver.solution import Solution
from ....core.theory import descent, samples
from ....core.theory.descent import Run
from ....core.theory.separation import Line, labels_of

#: Chosen so that the first sums are short, and the perceptron's line depends much on where it starts.
TEN = Points([(4, 1), (-4, 0), (5, 5), (1, -2), (-3, 3), (-4, -4), (-3, 5), (-4, -2), (-5, 4), (3, -4)], [1, -1] * 5)
#: Two moons, with room to take hold of each point.
MOONS = Points(
    [
        *[(-1, 2.6), (1.4, -2.6), (0.8, -1.3), (-1.5, 0.7), (-4.3, 0.9), (4.6, -1)],
        *[(1.1, 1.7), (-0.9, -1.6), (-2.8, 2.3), (3.3, -2.7), (-4.9, -1.1), (5.3, 0.7)],
        *[(0.3, 2), (-0.3, -2), (-3.5, 2.3), (4.6, -2.3), (1.3, 0), (-1.2, 0.2)],
        *[(-4.7, -0.1), (4.3, 0), (0, 2.9), (0, -2.6), (-2, 3.1), (2.4, -2.9)],
    ],
    [1, -1] * 12,
)
KERNELS: dict[str, Kernel] = {"linear": Linear(), "gaussian": Gaussian(2)}
#: C, for the line on TEN and for the Gaussian kernel on MOONS.
PRICES = {"linear": 0.1, "gaussian": 1.0}


def gram(data: Points, kernel: str) -> Array:
    return KERNELS[kernel].matrix(data.xy, data.xy)


@lru_cache(maxsize=32)
def perceptron(data: Points, kernel: str = "linear", first: int = 0) -> Run:
    return descent.perceptron(gram(data, kernel), labels_of(data), first)


@lru_cache(maxsize=8)
def downhill(data: Points, kernel: str, seed: int | None = None) -> Run:
    """With a seed, it is Pegasos."""
    drawn = None if seed is None else descent.drawn_points(len(data), seed)
    return descent.subgradient_descent(gram(data, kernel), labels_of(data), PRICES[kernel], drawn)


def optimum(data: Points, kernel: str) -> Solution:
    return samples.solve(data, Hinge(), KERNELS[kernel], PRICES[kernel], "none")


@lru_cache(maxsize=32)
def widest(data: Points) -> Line | None:
    """Of the lines through the origin. None if none of them separates the classes."""
    try:
        return line_of(data, samples.solve(data, HardMargin(), Linear(), 1, "none").alpha)
    except NoMinimizerError:
        return None


def weights(data: Points, alpha: Array) -> Array:
    """w = Σ α y x, for one α or for a row of them at each step. Terms that cancel give exactly 0."""
    return np.round((alpha * labels_of(data)) @ data.xy, 10) + 0.0


def line_of(data: Points, alpha: Array) -> Line:
    return Line(weights(data, alpha), 0.0)
