"""Functions of one input that are sums of Gaussian bumps, and the geometry of their space."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..data.datasets import Points
from ..inputs import Array
from ..model.kernels import Gaussian


def gram(x: ArrayLike, s: ArrayLike, sigma: float) -> Array:
    return Gaussian(sigma)(np.reshape(x, (-1, 1)), np.reshape(s, (-1, 1)))


@dataclass(frozen=True, eq=False)
class Bumps:
    """f = Σ weights_j K(·, centres_j)."""

    centres: Array
    weights: Array
    sigma: float

    @classmethod
    def of(cls, pairs: ArrayLike, sigma: float) -> "Bumps":
        """From (centre, weight) pairs."""
        centres, weights = np.reshape(pairs, (-1, 2)).T.astype(float)
        return cls(centres, weights, sigma)

    @classmethod
    def through(cls, points: Points, sigma: float) -> "Bumps":
        """The one sum of bumps on the points that passes through them all."""
        x, y = points.xy.T
        return cls(x, np.linalg.solve(gram(x, x, sigma), y), sigma)

    def __call__(self, x: ArrayLike) -> Array:
        return self.terms(x).sum(axis=1)

    def terms(self, x: ArrayLike) -> Array:
        return gram(x, self.centres, self.sigma) * self.weights

    def derivative(self, x: Array, order: int) -> Array:
        z = (x[:, None] - self.centres) / self.sigma
        hermite = np.polynomial.HermiteE.basis(order)
        return (self.terms(x) * hermite(z)).sum(axis=1) / (-self.sigma) ** order

    def plus(self, other: "Bumps", times: float = 1) -> "Bumps":
        return Bumps(np.r_[self.centres, other.centres], np.r_[self.weights, times * other.weights], self.sigma)

    def inner(self, other: "Bumps") -> float:
        return float(self.weights @ other(self.centres))

    @property
    def squared_norm(self) -> float:
        return max(self.inner(self), 0.0)

    def coordinates(self, count: int = 80) -> Array:
        """f in an orthonormal basis of the kernel's space: exp(−z²/2) zᵏ/√k! with z = x/σ, for k = 0, 1, …"""
        z = self.centres[:, None] / self.sigma
        powers = np.cumprod(np.column_stack([np.ones(len(z)), z / np.sqrt(np.arange(1, count))]), axis=1)
        return self.weights @ (np.exp(-(z**2) / 2) * powers)


def vanishing_on(x: Array, extra: Bumps) -> Bumps:
    """`extra` less its projection on the bumps at x, scaled to norm 1. It is orthogonal to them, and so 0 at each x."""
    rest = extra.plus(Bumps.through(Points(np.column_stack([x, extra(x)])), extra.sigma), -1)
    return Bumps(rest.centres, rest.weights / np.sqrt(rest.squared_norm), rest.sigma)


def embedding(x: ArrayLike, sigma: float) -> Array:
    """A row for each x, with the same lengths and angles as the bumps K(·, x). The first lies along the first axis."""
    values, vectors = np.linalg.eigh(gram(x, x, sigma))
    _, triangle = np.linalg.qr((vectors * np.sqrt(values.clip(0))).T)
    return triangle.T * np.where(triangle.diagonal() < 0, -1, 1)


def angle(first: Array, second: Array) -> float:
    """In degrees."""
    return float(np.degrees(np.arccos(np.clip(first @ second / np.linalg.norm(first) / np.linalg.norm(second), -1, 1))))


def polynomial_through(points: Points, x: Array) -> Array:
    return np.polynomial.Chebyshev.fit(points.xy[:, 0], points.xy[:, 1], len(points) - 1)(x)


def capped_square(u: Array) -> Array:
    """A loss that is not convex."""
    return np.minimum(u**2, 0.25)
