"""Linear operators on sampled functions, their adjoints, and Mercer's expansion."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from ..inputs import Array
from .functions import Bumps, gram

X = np.linspace(-2, 2, 401)
SAMPLES = np.linspace(-2, 2, 13)
#: Each sample becomes a weighted mean of itself and its neighbours.
BLUR = (2 * np.eye(13) + np.eye(13, k=1) + np.eye(13, k=-1)) / 4
SHEAR = np.array([[1.0, 0.8], [-0.4, 0.6]])


def integrate(values: Array) -> Array:
    """Simpson's rule along the last axis, for values at `X`."""
    panels = values[..., :-1:2] + 4 * values[..., 1::2] + values[..., 2::2]
    return panels.sum(axis=-1) * (X[1] - X[0]) / 3


def apply(operator: str, f: Bumps, a: float = 0.1, b: float = 0.4) -> tuple[Array, Array]:
    """Where Tf is known, and its values there."""
    operators: dict[str, Callable[[], tuple[Array, Array]]] = {
        "matrix": lambda: (SAMPLES, BLUR @ f(SAMPLES)),
        "integral": lambda: (X, integrate(gram(X, X, 0.5) * f(X))),
        "differential": lambda: (X, a * f.derivative(X, 2) + b * f.derivative(X, 1)),
        "square": lambda: (X, f(X) ** 2),
    }
    return operators[operator]()


def basis(degrees: float) -> Array:
    """Two unit vectors at this angle, as columns."""
    return np.array([[1, np.cos(np.radians(degrees))], [0, np.sin(np.radians(degrees))]])


def adjoint_trial(degrees: float, x: Array, y: Array) -> tuple[Array, Array, Array]:
    """Ax, Aᵀy and A*y as arrows in the plane, where A is `SHEAR` in the coordinates of `basis`."""
    E = basis(degrees)
    G, (p, q) = E.T @ E, np.linalg.solve(E, np.column_stack([x, y])).T
    return E @ SHEAR @ p, E @ SHEAR.T @ q, E @ np.linalg.solve(G, SHEAR.T @ G) @ q


def by_parts(f: Bumps, g: Bumps) -> tuple[float, float, float]:
    """⟨f′, g⟩ and ⟨f, −g′⟩ on [−2, 2], by quadrature, and the boundary term [fg]."""
    ends = (f(X) * g(X))[[0, -1]]
    left, right = integrate(np.array([f.derivative(X, 1) * g(X), -f(X) * g.derivative(X, 1)]))
    return float(left), float(right), float(ends[1] - ends[0])


@lru_cache(maxsize=2)
def mercer(kernel: str, n: int = 120) -> tuple[Array, Array, Array, Array]:
    """On [0, 1]: the points, the Gram matrix, and the eigenvalues and unit eigenfunctions of the integral operator."""
    x = (np.arange(n) + 0.5) / n
    K = np.minimum.outer(x, x) if kernel == "min" else gram(x, x, 0.25)
    values, vectors = np.linalg.eigh(K / n)
    return x, K, values[::-1], (vectors * np.sign(vectors[0]) * np.sqrt(n))[:, ::-1]


def rebuilt(kernel: str, terms: int) -> Array:
    _, _, values, functions = mercer(kernel)
    return (functions[:, :terms] * values[:terms]) @ functions[:, :terms].T


def min_kernel_eigenvalues(k: Array) -> Array:
    return 1 / ((k - 0.5) * np.pi) ** 2
