"""The Gram matrix K, held whole or as a thin factor, and what the solver asks of it.

The factor is that of Fine and Scheinberg, "Efficient SVM Training Using Low-Rank Kernel Representations".
"""

from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..inputs import Array
from ..linalg import routines
from ..model.kernels import Linear, strips
from ..model.problem import EPS, Problem

MAX_DENSE = 6000  # the most points for which K and a factor of it are held whole
MIN_LOW_RANK = 400  # with fewer points, looking for a thin factor costs more than it can save
CACHED = 50_000  # with no more entries, a matrix is quicker to multiply whole than to take rows from
ROWS_PER_COLUMN = 4  # a factor pays while it has this many times fewer columns than rows
MAX_SKETCH_RANK = 400  # of a sketch cut from a factor; each step of ADMM reads all of it
MAX_SMALL_SKETCH_RANK = 150  # of a K too small for that; more columns cost more than the steps that they save
FEW_POINTS = 64  # the most that are tried as a sketch by themselves
FAR_FROM_SPAN = 0.01  # the least pivot of those, as a share of the largest K(x, x)
PIVOTS = 128  # candidates in one block of the pivoted Cholesky factorisation: enough for a fast product
PIVOT_RANGE = 10  # a pivot more than this many times below the largest would magnify rounding
RANK_TOLERANCE = 32 * EPS  # a share of K(x, x) that is within the rounding of that factorisation


class Factor(NamedTuple):
    """F with F Fᵀ = I + W K W: an optional rotation, then a triangle. Past its own rows, each is the identity."""

    triangle: Array
    rotation: routines.QR | None = None

    def solve(self, sides: Array) -> Array:
        """F⁻¹ sides."""
        if self.rotation is not None:
            rotated = slice(self.rotation.rows)
            sides[rotated] = self.rotation.apply_transposed(sides[rotated])
        size = len(self.triangle)
        sides[:size] = routines.solve_lower(self.triangle, sides[:size])
        return sides

    def solve_transposed(self, side: Array) -> Array:
        """F⁻ᵀ side."""
        size = len(self.triangle)
        side[:size] = routines.solve_lower_transposed(self.triangle, side[:size])
        if self.rotation is not None:
            rotated = slice(self.rotation.rows)
            side[rotated] = self.rotation.apply(side[rotated, None])[:, 0]
        return side


class Dense(NamedTuple):
    K: Array
    partial: "LowRank | None" = None  # what the search for a thin factor found before it gave up

    @property
    def max_rank(self) -> int:
        return len(self.K)

    def times(self, c: Array) -> Array:
        return _combine(c, self.K)

    def block(self, rows: Array) -> Array:
        return self.K[rows[:, None], rows]

    def factor(self, rows: Array, w: Array) -> Factor:
        """The factor for these rows and columns of K, with W = diag(w)."""
        block = np.zeros((len(rows), len(rows)))
        for strip in strips(len(rows), len(self.K)):  # the upper triangle only
            onward = slice(strip.start, None)
            entries = self.K.take(rows[strip], 0).take(rows[onward], 1)
            entries *= w[onward]
            np.multiply(entries, w[strip, None], out=block[strip, onward])
        return Factor(_cholesky(block))

    def sketch(self, tolerance: float) -> Array:
        """A few columns L with L Lᵀ near K. None is spent on a pivot below `tolerance`."""
        if self.partial is not None:
            return self.partial.sketch(tolerance)
        largest = self.K.diagonal().max()
        if largest <= tolerance:
            return np.empty((len(self.K), 0))
        min_pivot = max(tolerance, RANK_TOLERANCE * largest)
        # If a few points are all far from the others' span, K is near its diagonal, and any columns are as good.
        stride = 1 + len(self.K) // FEW_POINTS
        few = self.K[::stride, ::stride]
        triangle, order = routines.pivoted_cholesky(few, max(min_pivot, FAR_FROM_SPAN * largest))
        if len(order) == len(few):
            return routines.solve_lower(triangle, self.K[stride * order]).T
        triangle, order = routines.pivoted_cholesky(self.K, min_pivot)
        kept = slice(MAX_SMALL_SKETCH_RANK)
        return routines.solve_lower(triangle[kept, kept], self.K[order[kept]]).T


class LowRank(NamedTuple):
    """K = L Lᵀ to rounding."""

    L: Array

    @property
    def max_rank(self) -> int:
        return self.L.shape[1]

    def times(self, c: Array) -> Array:
        return self.L @ _combine(c, self.L)

    def block(self, rows: Array) -> Array:
        B = self.L[rows]
        return B @ B.T

    def factor(self, rows: Array, w: Array) -> Factor:
        B, rank = self.L[rows], self.L.shape[1]
        B *= w[:, None]
        if not rank:
            return Factor(np.empty((0, 0)))
        if len(rows) <= 2 * rank:
            return Factor(_cholesky(B @ B.T))
        # Rotating B to a triangle is slower than Woodbury's identity, but loses nothing when the weights are huge.
        qr = routines.QR(B)
        return Factor(_cholesky(qr.R @ qr.R.T), qr)

    def sketch(self, tolerance: float) -> Array:
        """The leading columns, less those too small to matter."""
        leading = self.L[:, :MAX_SKETCH_RANK]
        return leading[:, np.abs(leading).max(axis=0) ** 2 > tolerance]


def gram_matrix(problem: Problem) -> Dense | LowRank:
    """K in the form that makes the steps cheapest."""
    max_rank = min(problem.n, MAX_DENSE) // ROWS_PER_COLUMN
    if isinstance(problem.kernel, Linear) and problem.X.shape[1] <= min(max_rank, MAX_SKETCH_RANK):
        return LowRank(problem.X)  # the inputs are a factor already
    if problem.n < MIN_LOW_RANK:
        return Dense(problem.gram())
    L, is_complete = thin_factor(problem, max_rank, may_give_up=problem.n <= MAX_DENSE)
    if is_complete:
        return LowRank(np.ascontiguousarray(L))  # the steps read it by rows
    if problem.n > MAX_DENSE:
        raise InputError(
            f"X has {problem.n:,} points. More than {MAX_DENSE:,} can be fitted only if the kernel's matrix has rank "
            f"at most {max_rank:,}, and that of {problem.kernel!r} is higher. Fit a sample, or use a smoother kernel, "
            "such as a wider Gaussian."
        )
    return Dense(problem.gram(), LowRank(L))


def thin_factor(problem: Problem, max_rank: int, may_give_up: bool = False) -> tuple[Array, bool]:
    """L by pivoted Cholesky, a block of pivots at a time, and whether `max_rank` columns were enough.

    With `may_give_up`, the search ends halfway if the pivots fall far too slowly.
    """
    X, kernel = problem.X, problem.kernel
    # On a unit diagonal, each point is matched to its own rounding however long the others are.
    length = np.where(problem.length > 0, problem.length, 1.0)
    residual = (problem.length > 0).astype(float)  # the diagonal of what the factor does not yet explain
    Lt = np.empty((max_rank, problem.n))
    rank = 0
    while (largest := residual.max()) > RANK_TOLERANCE:
        # The pivots of a kernel that interpolates fall steadily. Those of one with few features can drop to 0 at once.
        is_far_behind = 2 * rank > max_rank and largest**2 > RANK_TOLERANCE ** (rank / max_rank)
        if may_give_up and kernel.interpolates and is_far_behind:
            break
        min_pivot = max(largest / PIVOT_RANGE, RANK_TOLERANCE)
        candidates = np.flatnonzero(residual > min_pivot)
        candidates = candidates[:: 1 + len(candidates) // PIVOTS]
        known = Lt[:rank, candidates]
        block = kernel.matrix(X[candidates], X[candidates]) / np.outer(length[candidates], length[candidates])
        block -= known.T @ known
        residual[candidates] = block.diagonal()
        if not residual[candidates].max() > min_pivot:
            continue
        triangle, order = routines.pivoted_cholesky(block, min_pivot)
        count = len(order)
        if rank + count > max_rank:
            break
        pivots = candidates[order]
        new = Lt[rank : rank + count]
        np.divide(kernel.matrix(X[pivots], X), length, out=new)
        new /= length[pivots, None]
        new -= known[:, order].T @ Lt[:rank]
        new[:] = routines.solve_lower(triangle, new)
        rank += count
        residual -= np.einsum("ij,ij->j", new, new)
        residual[pivots] = 0
    Lt[:rank] *= length
    return Lt[:rank].T, bool(largest <= RANK_TOLERANCE)


def _combine(c: Array, rows: Array) -> Array:
    """c @ rows. Most steps change few coefficients, and the rows of the others need not be read."""
    if rows.size <= CACHED:
        return c @ rows
    used = c.nonzero()[0]
    if 2 * len(used) > len(c):
        return c @ rows
    result = np.zeros(rows.shape[1])
    for strip in strips(len(used), rows.shape[1]):
        result += c[used[strip]] @ rows.take(used[strip], 0)
    return result


def _cholesky(block: Array) -> Array:
    """The lower factor of I + block, overwriting `block`. NaN if rounding has made it indefinite."""
    block.flat[:: len(block) + 1] += 1
    return routines.cholesky(block)
