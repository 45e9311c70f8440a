"""The routines of `linalg_numpy`, which documents them, on LAPACK. No other module imports scipy."""

import numpy as np

from . import linalg_numpy
from .inputs import Array

try:
    from scipy.linalg.blas import dtrsm
    from scipy.linalg.lapack import dgemqrt, dgeqrt, dpotrf, dpstrf, dtrtrs
except ImportError:
    AVAILABLE = False
else:
    AVAILABLE = True

QR_BLOCK = 32
MANY_COLUMNS = 24  # with fewer, distances by a product of matrices are no quicker
MAX_CANCELLATION = 8  # it loses three bits, about what a sum of this many squares does


def cholesky(A: Array) -> Array:
    if not len(A):  # LAPACK refuses an empty matrix, here and below
        return A
    factor, failed = dpotrf(A.T, lower=1, overwrite_a=1, clean=0)
    return factor * np.nan if failed else factor


def pivoted_cholesky(A: Array, min_pivot: float) -> tuple[Array, Array]:
    factor, order, rank, _ = dpstrf(A, tol=min_pivot, lower=1)
    return factor[:rank, :rank], order[:rank] - 1


def solve_lower(L: Array, B: Array) -> Array:
    if not len(L):
        return B
    if B.ndim == 2 and B.flags.c_contiguous and not B.flags.f_contiguous:
        # LAPACK would copy B. Read by columns it is Bᵀ, so solve from the right.
        return dtrsm(1.0, L, B.T, side=1, lower=1, trans_a=1, overwrite_b=1).T
    return dtrtrs(L, B, lower=1)[0]


def solve_lower_transposed(L: Array, B: Array) -> Array:
    return dtrtrs(L, B, lower=1, trans=1)[0] if len(L) else B


class QR:
    def __init__(self, A: Array) -> None:
        self.rows, columns = A.shape
        self._reflectors, self._blocks, _ = dgeqrt(min(columns, QR_BLOCK), A)
        self.R = np.triu(self._reflectors[:columns])

    def apply(self, B: Array) -> Array:
        return dgemqrt(self._reflectors, self._blocks, B)[0]

    def apply_transposed(self, B: Array) -> Array:
        return dgemqrt(self._reflectors, self._blocks, B, trans="T")[0]


def squared_distances(A: Array, B: Array) -> Array:
    if A.dtype != float:  # cdist would round extended precision away
        return linalg_numpy.squared_distances(A, B)
    if A.shape[1] >= MANY_COLUMNS and (result := _by_expanding_the_square(A, B)) is not None:
        return result
    from scipy.spatial.distance import cdist  # slow to import, and not every kernel needs it

    return cdist(A, B, "sqeuclidean")


def _by_expanding_the_square(A: Array, B: Array) -> Array | None:
    """‖a‖² + ‖b‖² − 2 a · b is one fast product. The pairs in which it cancels are redone, unless they are many."""
    sizes = np.add.outer(np.einsum("ij,ij->i", A, A), np.einsum("ij,ij->i", B, B))
    result = (-2 * A) @ B.T
    result += sizes
    sizes /= MAX_CANCELLATION
    cancelled = np.flatnonzero(~(result > sizes))
    if len(cancelled) > result.size // 8:
        return None
    rows, columns = np.divmod(cancelled, len(B))
    differences = A[rows] - B[columns]
    result[rows, columns] = np.einsum("ij,ij->i", differences, differences)
    return result
