"""Two rings of points, and two maps that lift the plane into three dimensions."""

import numpy as np
from numpy.typing import ArrayLike

from ..data.datasets import Points
from ..inputs import Array


def circle(radius: ArrayLike, size: int = 73) -> Array:
    """`size` places around the origin, the last the same as the first."""
    angle = np.linspace(0, 2 * np.pi, size)
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def rings() -> Points:
    """Class +1 inside, and class −1 around it, on a grid of tenths so that sums can be checked by hand."""
    inner = [(0.6, 0.2), (0.3, 0.7), (-0.2, 0.5), (-0.7, 0.4), (-0.8, -0.1), (-0.4, -0.6), (0.1, -0.4), (0.6, -0.6)]
    outer = [(1.2, 0.9), (0.7, 1.5), (-0.1, 1.6), (-0.9, 1.4), (-1.4, 0.8), (-1.7, 0.1)]
    outer += [(-1.5, -0.7), (-0.9, -1.3), (-0.1, -1.7), (0.7, -1.4), (1.4, -0.9), (1.6, 0.1)]
    return Points(inner + outer, [1] * len(inner) + [-1] * len(outer))


def bowl(xy: ArrayLike) -> Array:
    """(x₁, x₂, x₁² + x₂²) for each row."""
    x1, x2 = np.reshape(xy, (-1, 2)).T
    return np.column_stack([x1, x2, x1**2 + x2**2])


def bowl_cut(height: float, slope: float) -> tuple[Array, float]:
    """The centre and radius of the circle over which the plane z = height + slope x₁ meets the bowl."""
    return np.array([slope / 2, 0]), float(np.sqrt(height + slope**2 / 4))


def phi(xy: ArrayLike) -> Array:
    """(x₁², √2 x₁x₂, x₂²) for each row, so that φ(x)·φ(s) = (x·s)²."""
    x1, x2 = np.reshape(xy, (-1, 2)).T
    return np.column_stack([x1**2, np.sqrt(2) * x1 * x2, x2**2])


def powers(degree: int) -> list[tuple[int, int]]:
    """The (i, j) of each coordinate x₁ⁱ x₂ʲ of the lift behind (1 + x·s)^degree."""
    return [(total - j, j) for total in range(degree + 1) for j in range(total + 1)]
