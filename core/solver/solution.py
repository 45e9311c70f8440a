"""A fit, and what the theorem says about each of its points."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .. import inputs
from ..inputs import Array, frozen
from ..model.kernels import Linear, grid_points
from ..model.problem import Problem
from .certificate import certify
from .uniqueness import OptimalSet

STATES = ("zero", "bound", "kink", "slope")


class Solution:
    """g = Σ c_i K(·, x_i) + h, with c_i = α_i y_i for classification and α_i for regression. Made by `fit`."""

    #: For one of a fit's `other_optima`: which of them it is, from 1, and how many they are.
    optimum: tuple[int, int] | None = None

    def __init__(self, problem: Problem, alpha: Array, weights: Array, g: Array) -> None:
        """`alpha` and `g` are given at the points of `problem.counted`."""
        self.problem = problem
        counted = problem.counted
        self.alpha = frozen(_spread(problem, alpha))
        self.c = problem.sign * self.alpha
        self.bias_interval: tuple[float, float] | None = None
        if isinstance(problem.bias, str) and problem.bias == "constant":
            self.bias_interval, b = _optimal_biases(counted, alpha, weights, g)
            g = g + (b - weights[0])
            weights = np.array([b])
        self.weights = weights
        self.beta = frozen(problem.space.beta(weights))
        self.certificate = certify(counted, alpha, weights, g)
        self.objective = self.certificate.objective
        self.dual_objective = self.certificate.dual_objective
        self.norm = self.certificate.norm
        self.w = frozen(self.c @ problem.X) if isinstance(problem.kernel, Linear) else None

        g = _spread(problem, g)
        if counted is not problem:
            g[~problem.has_weight] = self.decision_function(problem.X[~problem.has_weight])
        self.u = frozen(problem.u_at(g))

        self.tolerance = problem.tolerance(problem.rounding(self.c, weights), self.u)
        #: u, put exactly on a corner of the loss where it is within the certificate's tolerance of one.
        self.settled_u = self.u.copy()
        for corner in sorted({*problem.loss.corners[:, 0].tolist(), *problem.loss.kinks}):
            self.settled_u[np.abs(self.u - corner) <= self.tolerance] = corner
        low, high = problem.alpha_ranges(*problem.loss.subgradient(self.settled_u))
        if self.certificate.ok:  # the rounding in u must not leave an α just outside its own interval
            is_point = low == high
            low = np.where(is_point, self.alpha, np.minimum(low, self.alpha))
            high = np.where(is_point, self.alpha, np.maximum(high, self.alpha))
        self.alpha_bounds = frozen(low), frozen(high)
        self.state = frozen(self._states())
        self.support = frozen((self.state != "zero").nonzero()[0])

    def _states(self) -> Array:
        problem, loss, u = self.problem, self.problem.loss, self.settled_u
        state = np.full(problem.n, "slope")  # each rule below overrides those before it
        for kink in loss.kinks:
            state[u == kink] = "kink"
        for bound in _bounds(problem):
            state[self.alpha == bound] = "bound"
        if loss.minimizers:
            low, high = loss.minimizers
            state[(self.alpha == 0) & (low <= u) & (u <= high)] = "zero"
        state[~problem.has_weight] = "zero"
        return state

    @property
    def counts(self) -> dict[str, int]:
        """How many points are in each state."""
        return {state: int((self.state == state).sum()) for state in STATES}

    @cached_property
    def _optimal_set(self) -> OptimalSet:
        return OptimalSet(self.problem, self.alpha, *self.alpha_bounds)

    @cached_property
    def alpha_is_unique(self) -> bool:
        """Whether no other α is optimal."""
        return self._optimal_set.is_one_point()

    def alpha_range(self, points: Iterable[int] | None = None) -> tuple[Array, Array]:
        """The least and the greatest optimal α of each point, or of these. Both are `alpha` where that is fixed."""
        which = list(range(self.problem.n) if points is None else points)
        least, greatest = self.alpha.copy(), self.alpha.copy()
        if not self.alpha_is_unique:
            for i, low, high in self._optimal_set.ranges(which):
                least[i], greatest[i] = low, high
        return least[which], greatest[which]

    def count_is_unique(self, state: str) -> bool:
        """Whether every optimal α has as many points in this state. The count of "zero" decides that of `support`."""
        return self.alpha_is_unique or state not in self._states_that_vary

    @cached_property
    def _states_that_vary(self) -> set[str]:
        """Deep in the optimal set, no α that can change is 0 or at a bound. So a count varies if one can be."""
        low, high = self.alpha_bounds
        levels = [("zero", np.zeros(self.problem.n)), *(("bound", bound) for bound in _bounds(self.problem))]
        varying: set[str] = set()
        for state, level in levels:
            ranges = self._optimal_set.ranges(np.flatnonzero((low <= level) & (level <= high)))
            if state not in varying and any(least <= level[i] <= greatest for i, least, greatest in ranges):
                varying |= {state, "kink"}
        return varying

    @cached_property
    def other_optima(self) -> tuple["Solution", ...]:
        """The same g with up to six other optimal α, each certified. The same fit always gives the same ones."""
        if self.alpha_is_unique:
            return ()
        problem, kept = self.problem, self.problem.has_weight
        g = problem.g_at(self.u)[kept]
        others = (Solution(problem, alpha[kept], self.weights, g) for alpha in self._optimal_set.vertices())
        certified = tuple(other for other in others if other.certificate.ok)
        for number, other in enumerate(certified, start=1):
            other.optimum = number, len(certified)
        return certified

    def decision_function(self, X: ArrayLike) -> Array:
        """g at each row of X."""
        problem, used = self.problem, self.c != 0
        X = inputs.points("X", X, problem.X.shape[1], problem.columns)
        return problem.kernel.expand(problem.X[used], self.c[used], X) + problem.space.columns(X) @ self.weights

    def on_grid(self, xs: Array, ys: Array) -> Array:
        problem, used = self.problem, self.c != 0
        f = problem.kernel.expand_on_grid(problem.X[used], self.c[used], xs, ys)
        return f + (problem.space.columns(grid_points(xs, ys)) @ self.weights).reshape(f.shape)

    def __repr__(self) -> str:
        problem = self.problem
        return (
            f"<Solution of {problem.loss!r}, {problem.kernel!r}, C={problem.C:g}: {len(self.support)} of {problem.n} "
            f"points in the support, {'certified' if self.certificate.ok else 'NOT certified'}>"
        )


def _bounds(problem: Problem) -> list[Array]:
    """Each point's α at each end of its box but 0. A slope that the loss only approaches is never reached."""
    loss = problem.loss
    return [limit * problem.alpha_per_slope for limit in loss.slope_limits if limit and limit in loss.corner_slopes]


def _spread(problem: Problem, values: Array) -> Array:
    """Values at the counted points, with 0 at the others."""
    result = np.zeros(problem.n)
    result[problem.has_weight] = values
    return result


def _optimal_biases(problem: Problem, alpha: Array, weights: Array, g: Array) -> tuple[tuple[float, float], float]:
    """Every optimal constant bias, and the one to use. b is optimal while each u stays where its α has its slope."""
    b, loss = float(weights[0]), problem.loss
    u = problem.u_at(g)
    slopes = alpha / problem.alpha_per_slope
    for corner in loss.corner_slopes:  # dividing by C need not give the corner's slope back exactly
        slopes[alpha == problem.alpha_per_slope * corner] = corner
    ends = b + problem.u_sign * (np.array(loss.where_slope(slopes.clip(*loss.slope_limits))) - u)
    low = float(ends.min(axis=0).max())
    high = float(ends.max(axis=0).min())
    if not high - low > problem.tolerance(problem.rounding(problem.sign * alpha, weights), u).min():
        return (b, b), b
    finite = [end for end in (low, high) if np.isfinite(end)]
    return (low, high), sum(finite) / len(finite) if finite else 0.0
