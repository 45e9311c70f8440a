"""Problems with an L1 penalty: basis pursuit denoising, and Girosi's. Neither uses `fit`'s solver."""

import numpy as np

from ..errors import InputError, NoMinimizerError
from ..inputs import Array
from ..nnls import nnls

TUBE_ACCURACY = 1e-10  # as a share of the largest target


def l1_residual(B: Array, b: Array, penalty: float, a: Array) -> float:
    """How far 0 is from the subgradient of ½‖Ba‖² − b·a + penalty ‖a‖₁."""
    descent = b - B.T @ (B @ a)
    return float(np.where(a == 0, np.abs(descent) - penalty, np.abs(descent - penalty * np.sign(a))).max(initial=0))


def _minimise(B: Array, b: Array, penalty: float) -> Array:
    """With a split into its positive and negative parts, this is a non-negative least squares, with exact zeros."""
    if penalty >= np.abs(b).max():
        return np.zeros(len(b))
    gains = np.r_[b - penalty, -b - penalty]
    z = nnls(np.vstack([np.hstack([B, -B]), gains]), np.r_[np.zeros(len(B)), 1])[0]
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
    L = _square_root(K).T
    lengths = np.linalg.norm(L, axis=0)
    basis = L / lengths  # orthonormal
    size = np.abs(y).max() or 1.0
    sides, targets = np.hstack([basis.T, -basis.T]), np.r_[y, -y] / size
    last_axis = np.r_[np.zeros(len(sides)), 1]
    # Dinkelbach's method. Least distance programming finds a function in the tube, or else weights z on the tube's
    # sides which prove that there is none, and that none is in any tube narrower than their mean target.
    width = 0.0
    while width <= 1 + TUBE_ACCURACY:  # the function 0 lies in a tube of width 1
        z, residual = nnls(np.vstack([sides, targets - width]), last_axis)
        # A function in the tube has coordinates no longer than 2√n, and leaves 1 / (1 + that²) here.
        if residual[-1] > 0.5 / (1 + 4 * len(y)):
            coordinates = -size * residual[:-1] / residual[-1]
            return float(size * width), basis @ (coordinates / lengths**2)
        width = max(targets @ z / z.sum(), width + TUBE_ACCURACY)
    raise InputError("The narrowest tube could not be found for these points.")


def girosi(K: Array, y: Array, penalty: float) -> Array:
    """Minimize −y·α + ½ αᵀKα + penalty ‖α‖₁."""
    root = _square_root(K)
    if len(root) < len(y) and narrowest_tube(K, y)[0] > penalty:
        raise NoMinimizerError("No function of this kernel fits the tube, so Girosi's problem is unbounded below.")
    return _minimise(root, y, penalty)
