"""Problems with an L1 penalty: basis pursuit denoising, and Girosi's. Neither uses `fit`'s solver."""

import numpy as np
from scipy.optimize import linprog, nnls

from ..errors import InputError, NoMinimizerError
from ..inputs import Array


def l1_residual(B: Array, b: Array, penalty: float, a: Array) -> float:
    """How far 0 is from the subgradient of ½‖Ba‖² − b·a + penalty ‖a‖₁."""
    descent = b - B.T @ (B @ a)
    return float(np.where(a == 0, np.abs(descent) - penalty, np.abs(descent - penalty * np.sign(a))).max(initial=0))


def _minimise(B: Array, b: Array, penalty: float) -> Array:
    """With a split into its positive and negative parts, this is a non-negative least squares, with exact zeros."""
    if penalty >= np.abs(b).max():
        return np.zeros(len(b))
    gains = np.r_[b - penalty, -b - penalty]
    z = nnls(np.vstack([np.hstack([B, -B]), gains]), np.r_[np.zeros(len(B)), 1], maxiter=100 * len(b))[0]
    a = (z[: len(b)] - z[len(b) :]) / (1 - gains @ z)
    if not l1_residual(B, b, penalty, a) <= 1e-6 * np.abs(b).max():
        raise InputError("The L1 problem could not be solved to its optimality check, so it is not shown.")
    return a


def basis_pursuit(A: Array, y: Array, penalty: float) -> Array:
    """Minimize ‖y − Aa‖²/2n + penalty ‖a‖₁."""
    return _minimise(A / np.sqrt(len(y)), A.T @ y / len(y), penalty)


def vanishing_penalty(A: Array, y: Array) -> float:
    """The least penalty at which basis pursuit gives a = 0."""
    return float(np.abs(A.T @ y).max() / len(y))


def ridge(A: Array, y: Array, penalty: float) -> Array:
    """The same with penalty ‖a‖₂² in place of the L1 norm."""
    return np.linalg.solve(A.T @ A / len(y) + 2 * penalty * np.eye(A.shape[1]), A.T @ y / len(y))


def cosines(x: Array, count: int) -> Array:
    """A dictionary on [−2, 2]: column j makes j half-waves."""
    return np.cos(np.pi * np.outer(x + 2, np.arange(count)) / 4)


def _square_root(K: Array) -> Array:
    """B with BᵀB = K, and as many rows as K has rank."""
    values, vectors = np.linalg.eigh(K)
    kept = values > 1e-12 * values.max()
    return (vectors[:, kept] * np.sqrt(values[kept])).T


def narrowest_tube(K: Array, y: Array) -> tuple[float, Array]:
    """The least ε within which a function of the kernel's space passes of every y, and that function's coefficients."""
    L, ones = _square_root(K).T, np.ones((len(y), 1))
    best = linprog(
        np.r_[np.zeros(L.shape[1]), 1], np.block([[L, -ones], [-L, -ones]]), np.r_[y, -y], bounds=(None, None)
    )
    return float(best.fun), np.linalg.pinv(L.T) @ best.x[:-1]


def girosi(K: Array, y: Array, penalty: float) -> Array:
    """Minimize −y·α + ½ αᵀKα + penalty ‖α‖₁."""
    root = _square_root(K)
    if len(root) < len(y) and narrowest_tube(K, y)[0] > penalty:
        raise NoMinimizerError("No function of this kernel fits the tube, so Girosi's problem is unbounded below.")
    return _minimise(root, y, penalty)
