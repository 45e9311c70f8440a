"""Straight lines between two classes of points in the plane."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..data.datasets import Points
from ..errors import NoMinimizerError
from ..inputs import Array
from ..model.kernels import Linear
from ..model.losses.named import HardMargin
from ..solver.solution import Solution
from . import samples

ROUNDING = 1e-7  # a u this near to 0 or 1 is on the line, or on the band's edge


def labels_of(points: Points) -> Array:
    assert points.labels is not None
    return points.labels


class Line(NamedTuple):
    """g(x) = w·x + b. Its band is |g| ≤ 1."""

    w: Array
    b: float

    @classmethod
    def of(cls, solution: Solution) -> "Line":
        assert solution.w is not None
        return cls(solution.w, float(solution.beta[0]))

    @property
    def norm(self) -> float:
        return float(np.linalg.norm(self.w))

    @property
    def width(self) -> float:
        return 2 / self.norm if self.norm > ROUNDING else np.inf

    def g(self, xy: ArrayLike) -> Array:
        return np.asarray(xy) @ self.w + self.b

    def u(self, points: Points) -> Array:
        return labels_of(points) * self.g(points.xy)

    def slack(self, points: Points) -> Array:
        """ξ = max(0, 1 − u)."""
        short = 1 - self.u(points)
        return np.where(short > ROUNDING, short, 0.0)

    def mistakes(self, points: Points) -> Array:
        """Which points are not strictly on their own side."""
        return self.u(points) <= ROUNDING

    def scaled(self, factor: float) -> "Line":
        return Line(factor * self.w, factor * self.b)

    def foot(self, xy: ArrayLike, level: ArrayLike = 0) -> Array:
        """The nearest places at which g is `level`."""
        return np.asarray(xy) + np.multiply.outer(np.asarray(level) - self.g(xy), self.w) / self.norm**2


def through(ends: ArrayLike, points: Points) -> Line | None:
    """The line through two places, with ‖w‖ = 1, facing the way that makes fewer mistakes. None if they coincide."""
    first, second = np.asarray(ends, float)
    along = second - first
    if not along.any():
        return None
    w = np.array([-along[1], along[0]]) / np.linalg.norm(along)
    line = Line(w, float(-w @ first))
    return min(line, line.scaled(-1), key=lambda way: int(way.mistakes(points).sum()))


def widest_facing(w: Array, points: Points) -> Line | None:
    """Of the lines with every u ≥ 1 whose weights are a positive multiple of `w`, the one with the widest band."""
    scores, y = points.xy @ w, labels_of(points)
    high, low = scores[y > 0].min(), scores[y < 0].max()
    if high - low <= ROUNDING:
        return None
    return Line(w, -(high + low) / 2).scaled(2 / (high - low))


def hard_margin(points: Points) -> Solution | None:
    """None if no line separates the classes."""
    try:
        return samples.solve(points, HardMargin(), Linear(), 1)
    except NoMinimizerError:
        return None
