"""Non-negative least squares. The package's linear programmes and L1 problems all reduce to it."""

import numpy as np

from .inputs import Array
from .linalg import routines

OPTIMALITY = 1e-11  # the gradient that may remain, as a share of the residual's length times the longest column's
EXACT_FIT = 1e-13  # a residual below this share of b is rounding
MAX_STEPS_PER_COLUMN = 30


def nnls(A: Array, b: Array) -> tuple[Array, Array]:
    """The x ≥ 0 that minimizes ‖b − Ax‖, and the residual b − Ax, by Lawson and Hanson's active set method."""
    x = np.zeros(A.shape[1])
    residual = b
    longest = np.linalg.norm(A, axis=0).max()
    for _ in range(MAX_STEPS_PER_COLUMN * len(x)):
        length = np.linalg.norm(residual)
        descent = np.where(x > 0, 0.0, residual @ A)
        entering = descent.argmax()
        if length <= EXACT_FIT * np.linalg.norm(b) or descent[entering] <= OPTIMALITY * longest * length:
            break
        better, remainder = _minimise_on(A, b, x, np.append(np.flatnonzero(x), entering))
        if np.array_equal(better, x):  # the gradient was rounding
            break
        x, residual = better, remainder
    return x, residual


def _minimise_on(A: Array, b: Array, start: Array, free: Array) -> tuple[Array, Array]:
    """Move from `start` toward the least squares fit on the free columns, dropping each one that reaches 0."""
    x = start.copy()
    while len(free):
        target, residual = _least_squares(A[:, free], b)
        blocking = np.flatnonzero(target < 0)
        if not len(blocking):
            x[free] = target
            return x, residual
        current = x[free]
        shares = current[blocking] / (current[blocking] - target[blocking])
        x[free] = np.maximum(current + shares.min() * (target - current), 0)
        x[free[blocking[shares.argmin()]]] = 0
        free = free[x[free] > 0]
    return x, b


def _least_squares(A: Array, b: Array) -> tuple[Array, Array]:
    """x and the residual. That comes from the rotation, since b − Ax cancels where x is huge."""
    columns = A.shape[1]
    qr = routines.QR(A)
    rotated = qr.apply_transposed(b[:, None])
    x = routines.solve_lower_transposed(qr.R.T, rotated[:columns, 0].copy())
    rotated[:columns] = 0
    return x, qr.apply(rotated)[:, 0]
