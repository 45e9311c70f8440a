"""Convex functions of one variable built from losses, their subgradients and minimizers; and one of two variables."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..inputs import Array
from ..model.losses import Loss

FAR = 300.0  # a minimizer beyond this counts as being at infinity


@dataclass(frozen=True)
class Combination:
    """F(v) = Σ a V(w v), over terms (a, V, w) with a ≥ 0."""

    terms: tuple[tuple[float, Loss, float], ...]

    def value(self, v: ArrayLike) -> Array:
        return np.sum([a * loss.value(w * np.asarray(v)) for a, loss, w in self.terms], axis=0)

    def subgradient(self, v: ArrayLike) -> Array:
        """The left and right slopes, by the chain rule on each term and then the sum rule."""
        v = np.asarray(v, float)
        parts = (a * w * np.array(loss.subgradient(np.round(w * v, 12))) for a, loss, w in self.terms)
        return np.sum([np.sort(part, axis=0) for part in parts], axis=0) + 0.0

    def measured_slopes(self, v: float, h: float = 1e-7) -> Array:
        """The same from difference quotients, with no rule."""
        return np.round(np.diff(self.value([v - h, v, v + h])) / h, 5) + 0.0

    def slope_curve(self, grid: Array) -> tuple[Array, Array]:
        corners = [u / w for _, loss, w in self.terms if w for u in loss.corners[:, 0]]
        at = np.union1d(grid, [v for v in corners if grid[0] < v < grid[-1]])
        return np.repeat(at, 2), self.subgradient(at).T.ravel()

    def minimizers(self) -> tuple[float, float] | None:
        """The interval on which 0 is a subgradient, or None if there is no such v."""
        noise = 1e-14 * float(np.abs(self.subgradient(0.0)).max())

        def side(v: float, k: int) -> float:
            slope = float(self.subgradient(v)[k])
            # Two slopes that cancel leave rounding. One that only fades away, as along an asymptote, is not 0.
            return 0.0 if abs(slope) < noise and all(loss.minimizers for _, loss, _ in self.terms) else slope

        low, high = _bisect(lambda v: side(v, 1) >= 0), _bisect(lambda v: side(v, 0) > 0)
        return None if low == high and np.isinf(low) else (low, high)


def _bisect(past: Callable[[float], bool]) -> float:
    """Where `past` turns from false to true."""
    low, high = -FAR, FAR
    if past(low) or not past(high):
        return -np.inf if past(low) else np.inf
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (low, middle) if past(middle) else (middle, high)
    return round(high, 7) + 0.0


def expected_loss(loss: Loss, eta: float) -> Combination:
    """η V(g) + (1 − η) V(−g): the mean loss of predicting g where P(y = +1) = η."""
    return Combination(tuple(term for term in ((eta, loss, 1.0), (1 - eta, loss, -1.0)) if term[0]))


def minimizer_curve(loss: Loss, g: Array) -> tuple[Array, Array]:
    """The pairs (η, g) at which g minimizes the expected loss, from η V′(g) = (1 − η) V′(−g)."""
    g = np.union1d(g, np.r_[loss.corners[:, 0], -loss.corners[:, 0]])
    here, mirrored = np.column_stack(loss.subgradient(g)), np.column_stack(loss.subgradient(-g))[:, ::-1]
    with np.errstate(all="ignore"):
        return (mirrored / (here + mirrored)).ravel(), np.repeat(g, 2)


def one_point(loss: Loss, given: Array, C: float) -> tuple[Array, Array]:
    """u and α for a point with K(x, x) = 1, to which the other points give the margin `given`: u = given + α."""
    alpha = -C * loss.proximal(given, C)[0] + 0.0
    return given + alpha, alpha


def pyramid(xy: Array) -> Array:
    """F(x, y) = |x| + |y|."""
    return np.abs(xy).sum(axis=-1)


def pyramid_subgradients(at: Array) -> tuple[Array, Array]:
    """The lower and upper corners of the box ∂F(at)."""
    return np.where(at > 0, 1.0, -1.0), np.where(at < 0, -1.0, 1.0)


def plane_through(at: Array, slopes: Array, xy: Array) -> Array:
    return pyramid(at) + (xy - at) @ slopes
