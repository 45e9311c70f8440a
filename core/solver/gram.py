"""The Gram matrix K, held whole or as a thin factor, and the two things that a Newton step asks of it."""

from typing import NamedTuple

import numpy as np
from scipy.linalg.blas import dtrsm
from scipy.linalg.lapack import dgemqrt, dgeqrt, dpotrf, dpstrf, dtrtrs

from ..errors import InputError
from ..inputs import Array
from ..model.problem import EPS, Problem

MAX_WHOLE = 6000  # the most points for which K and a factor of it are held whole
MIN_THIN = 400  # with fewer points, looking for a thin factor costs more than it can save
THIN = 4  # a factor pays while it has this many times fewer columns than rows
PIVOTS = 128  # candidates in one block of the pivoted Cholesky factorisation
NEGLIGIBLE = 32 * EPS  # a share of K(x, x) that is within the rounding of that factorisation


class Root(NamedTuple):
    """F with F Fᵀ = I + W K W: an optional rotation, then a triangle on the leading rows and the identity below."""

    triangle: Array
    rotation: tuple[Array, Array] | None = None

    def solve(self, sides: Array) -> Array:
        """F⁻¹ sides."""
        if self.rotation is not None:
            sides = dgemqrt(*self.rotation, sides, trans="T")[0]
        return self._substitute(sides, 0)

    def solve_transposed(self, side: Array) -> Array:
        """F⁻ᵀ side."""
        side = self._substitute(side, 1)
        return side if self.rotation is None else dgemqrt(*self.rotation, side[:, None])[0][:, 0]

    def _substitute(self, sides: Array, transposed: int) -> Array:
        if size := len(self.triangle):
            sides[:size] = dtrtrs(self.triangle, sides[:size], lower=1, trans=transposed)[0]
        return sides


class Whole(NamedTuple):
    K: Array

    def times(self, c: Array) -> Array:
        return _combine(c, self.K)

    def root(self, rows: Array, w: Array) -> Root:
        """The root for these rows and columns of K, with W = diag(w)."""
        block = self.K.take(rows, 0).take(rows, 1)
        block *= w
        block *= w[:, None]
        return Root(_cholesky(block))


class Thin(NamedTuple):
    """K = L Lᵀ to rounding."""

    L: Array

    def times(self, c: Array) -> Array:
        return self.L @ _combine(c, self.L)

    def root(self, rows: Array, w: Array) -> Root:
        B, rank = self.L[rows], self.L.shape[1]
        B *= w[:, None]
        if not rank:
            return Root(np.empty((0, 0)))
        if len(rows) <= 2 * rank:
            return Root(_cholesky(B @ B.T))
        # Rotating B to a triangle is slower than Woodbury's identity, but loses nothing when the weights are huge.
        reflectors, blocks, _ = dgeqrt(min(rank, 32), B)
        R = np.triu(reflectors[:rank])
        return Root(_cholesky(R @ R.T), (reflectors, blocks))


def hold(problem: Problem) -> Whole | Thin:
    """K in the form that makes the steps cheapest."""
    most = min(problem.n, MAX_WHOLE) // THIN
    if problem.n >= MIN_THIN and (L := _thin_factor(problem, most)) is not None:
        return Thin(L)
    if problem.n > MAX_WHOLE:
        raise InputError(
            f"X has {problem.n:,} points. More than {MAX_WHOLE:,} can be fitted only if the kernel's matrix has rank "
            f"at most {most:,}, and that of {problem.kernel!r} is higher. Fit a sample, or use a smoother kernel, such "
            "as a wider Gaussian."
        )
    return Whole(problem.gram())


def _thin_factor(problem: Problem, most: int) -> Array | None:
    """L by pivoted Cholesky, a block of pivots at a time, or None if it needs more than `most` columns."""
    X, kernel = problem.X, problem.kernel
    # On a unit diagonal, each point is matched to its own rounding however long the others are.
    length = np.where(problem.length > 0, problem.length, 1.0)
    left = (problem.length > 0).astype(float)  # the diagonal of what the factor does not yet explain
    Lt, rank = np.empty((most, problem.n)), 0
    while (largest := left.max()) > NEGLIGIBLE:
        # A pivot far below the largest would magnify rounding.
        least = max(largest / 10, NEGLIGIBLE)
        near = np.flatnonzero(left > least)
        near = near[:: 1 + len(near) // PIVOTS]
        known = Lt[:rank, near]
        block = kernel.matrix(X[near], X[near]) / np.outer(length[near], length[near]) - known.T @ known
        left[near] = block.diagonal()
        if not left[near].max() > least:
            continue
        triangle, order, count, _ = dpstrf(block, tol=least, lower=1)
        if rank + count > most:
            return None
        order = order[:count] - 1
        pivots = near[order]
        rest = kernel.matrix(X[pivots], X) / length / length[pivots, None] - known[:, order].T @ Lt[:rank]
        new = dtrsm(1.0, triangle[:count, :count], rest.T, side=1, lower=1, trans_a=1, overwrite_b=1).T
        Lt[rank : rank + count] = new
        rank += count
        left -= np.einsum("ij,ij->j", new, new)
        left[pivots] = 0
    return np.multiply(Lt[:rank].T, length[:, None], order="C")


def _combine(c: Array, rows: Array) -> Array:
    """c @ rows. Most steps change few coefficients, and the rows of the others need not be read."""
    used = c.nonzero()[0]
    return c[used] @ rows.take(used, 0) if 3 * len(used) < len(c) else c @ rows


def _cholesky(block: Array) -> Array:
    """The lower factor of I + block, overwriting `block`. NaN if rounding has made it indefinite."""
    if not len(block):
        return block
    block.flat[:: len(block) + 1] += 1
    factor, failed = dpotrf(block.T, lower=1, overwrite_a=1, clean=0)
    return factor * np.nan if failed else factor
