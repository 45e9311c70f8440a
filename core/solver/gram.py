"""The Gram matrix K, held whole or as a thin factor, and the two things that a Newton step asks of it."""

from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..inputs import Array
from ..linalg import routines
from ..model.problem import EPS, Problem

MAX_DENSE = 6000  # the most points for which K and a factor of it are held whole
MIN_LOW_RANK = 400  # with fewer points, looking for a thin factor costs more than it can save
CACHED = 50_000  # entries of a matrix that fit in the processor's cache
ROWS_PER_COLUMN = 4  # a factor pays while it has this many times fewer columns than rows
PIVOTS = 128  # candidates in one block of the pivoted Cholesky factorisation
PIVOT_RANGE = 10  # a pivot more than this many times below the largest would magnify rounding
RANK_TOLERANCE = 32 * EPS  # a share of K(x, x) that is within the rounding of that factorisation


class Factor(NamedTuple):
    """F with F Fᵀ = I + W K W: an optional rotation, then a triangle on the leading rows and the identity below."""

    triangle: Array
    rotation: routines.QR | None = None

    def solve(self, sides: Array) -> Array:
        """F⁻¹ sides."""
        if self.rotation is not None:
            sides = self.rotation.apply_transposed(sides)
        if size := len(self.triangle):
            sides[:size] = routines.solve_lower(self.triangle, sides[:size])
        return sides

    def solve_transposed(self, side: Array) -> Array:
        """F⁻ᵀ side."""
        if size := len(self.triangle):
            side[:size] = routines.solve_lower_transposed(self.triangle, side[:size])
        return side if self.rotation is None else self.rotation.apply(side[:, None])[:, 0]


class Dense(NamedTuple):
    K: Array

    def times(self, c: Array) -> Array:
        return _combine(c, self.K)

    def factor(self, rows: Array, w: Array) -> Factor:
        """The factor for these rows and columns of K, with W = diag(w)."""
        block = np.zeros((len(rows), len(rows)))
        height = 1 + CACHED // len(self.K)
        for start in range(0, len(rows), height):  # the upper triangle only, in strips that stay in the cache
            strip = slice(start, start + height)
            entries = self.K.take(rows[strip], 0).take(rows[start:], 1)
            entries *= w[start:]
            np.multiply(entries, w[strip, None], out=block[strip, start:])
        return Factor(_cholesky(block))


class LowRank(NamedTuple):
    """K = L Lᵀ to rounding."""

    L: Array

    def times(self, c: Array) -> Array:
        return self.L @ _combine(c, self.L)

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


def gram_matrix(problem: Problem) -> Dense | LowRank:
    """K in the form that makes the steps cheapest."""
    max_rank = min(problem.n, MAX_DENSE) // ROWS_PER_COLUMN
    if problem.n >= MIN_LOW_RANK and (L := thin_factor(problem, max_rank)) is not None:
        return LowRank(L)
    if problem.n > MAX_DENSE:
        raise InputError(
            f"X has {problem.n:,} points. More than {MAX_DENSE:,} can be fitted only if the kernel's matrix has rank "
            f"at most {max_rank:,}, and that of {problem.kernel!r} is higher. Fit a sample, or use a smoother kernel, "
            "such as a wider Gaussian."
        )
    return Dense(problem.gram())


def thin_factor(problem: Problem, max_rank: int) -> Array | None:
    """L by pivoted Cholesky, a block of pivots at a time, or None if it needs more than `max_rank` columns."""
    X, kernel = problem.X, problem.kernel
    # On a unit diagonal, each point is matched to its own rounding however long the others are.
    length = np.where(problem.length > 0, problem.length, 1.0)
    residual = (problem.length > 0).astype(float)  # the diagonal of what the factor does not yet explain
    Lt = np.empty((max_rank, problem.n))
    rank = 0
    while (largest := residual.max()) > RANK_TOLERANCE:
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
            return None
        pivots = candidates[order]
        rest = kernel.matrix(X[pivots], X) / length / length[pivots, None] - known[:, order].T @ Lt[:rank]
        new = routines.solve_lower(triangle, rest)
        Lt[rank : rank + count] = new
        rank += count
        residual -= np.einsum("ij,ij->j", new, new)
        residual[pivots] = 0
    return np.multiply(Lt[:rank].T, length[:, None], order="C")


def _combine(c: Array, rows: Array) -> Array:
    """c @ rows. Most steps change few coefficients, and the rows of the others need not be read."""
    if rows.size <= CACHED:
        return c @ rows
    used = c.nonzero()[0]
    return c[used] @ rows.take(used, 0) if 3 * len(used) < len(c) else c @ rows


def _cholesky(block: Array) -> Array:
    """The lower factor of I + block, overwriting `block`. NaN if rounding has made it indefinite."""
    if not len(block):
        return block
    block.flat[:: len(block) + 1] += 1
    return routines.cholesky(block)
