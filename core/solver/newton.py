"""Newton's method on one smoothed problem."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..inputs import Array
from ..model.problem import EPS, Problem
from .gram import hold
from .search import search


class Iterate(NamedTuple):
    """Coefficients c, the bias b in orthonormal columns, and the u that they give. Also a change in all three."""

    c: Array
    b: Array
    u: Array

    def moved(self, step: "Iterate", length: float) -> "Iterate":
        return Iterate(self.c + length * step.c, self.b + length * step.b, self.u + length * step.u)


class System:
    """The matrices of a problem, held for the length of one solve."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.K = hold(problem)
        self.Q = problem.space.on_data @ problem.space.whitening
        self.total = problem.total * problem.space.whitening.sum(axis=0)
        #: A slope a asks for the coefficient c = pull ∘ a.
        self.pull = -problem.C * problem.s
        #: How far a unit change in a point's slope moves its own u.
        self.leverage = problem.C * problem.length**2
        # Past this weight, the identity in I + WKW would be lost to rounding and Cholesky could fail.
        self.max_weight = 1 / (4 * EPS * np.sqrt(problem.n) * np.maximum(problem.length**2, 1e-100))

    def at(self, c: Array, b: Array) -> Iterate:
        return Iterate(c, b, self.problem.t + self.problem.s * (self.K.times(c) + self.Q @ b))

    def balance_tolerance(self, c: Array) -> float:
        return float(1e-12 * np.abs(c).sum() + self.problem.dust) / self.problem.n**0.5


@dataclass
class Smoothed:
    """The problem with V replaced by its Moreau envelope of width τ, centred on the slope estimates."""

    system: System
    slopes: Array
    tau: float

    def proximal(self, u: Array) -> tuple[Array, Array]:
        return self.system.problem.loss.proximal(u + self.tau * self.slopes, self.tau)

    def minimise(self, x: Iterate, v: Array | None, accuracy: Array, max_steps: int) -> tuple[Iterate, int, bool]:
        """The last iterate, the number of steps taken, and whether it is near enough to the minimizer.

        The first step takes the loss to be as it is around `v`, which names the piece that each point was last on.
        Read from u alone, a narrower τ would throw most points off their kinks, to come back a few at a step.
        """
        a, d = self.proximal(x.u if v is None else v)
        if v is not None:
            a = a + d * (x.u - v)
        for count in range(1, max_steps + 1):
            step, is_newton = self._direction(x, a, d)
            if not np.isfinite(step.u).all():
                return x, count, False
            next_a, next_d = self.proximal(x.u + step.u)
            if is_newton and self._is_solved(a, d, step.u, next_a, next_d, accuracy):
                return x.moved(step, 1.0), count, True
            trusted = count == 1 and v is not None  # that step need not descend, so there is no line to search
            length = float(is_newton) if trusted else self._length(x, step, a, next_a, is_newton)
            x = x.moved(step, length)
            a, d = (next_a, next_d) if length == 1 else self.proximal(x.u)
        return x, max_steps, False

    def _is_solved(self, a: Array, d: Array, du: Array, next_a: Array, next_d: Array, accuracy: Array) -> bool:
        """Whether a full Newton step would leave the slopes about where its linear model puts them."""
        surprise = np.abs(next_a - a - d * du)
        if self.tau:
            # The next round mends an error that is smaller than the change this one makes to the slope estimates.
            change = next_a - self.slopes
            if surprise**2 @ (self.tau + self.system.leverage) < self.tau * (change @ change):
                return True
        allowed = accuracy * np.maximum(d, next_d) + 4 * EPS * np.abs(a)
        return bool((surprise <= allowed).all() and np.isfinite(allowed).all())

    def _direction(self, x: Iterate, a: Array, d: Array) -> tuple[Iterate, bool]:
        """Newton's step on c = pull∘a(u), Qᵀc = total; or, flagged False, a move of the bias where nothing curves."""
        system, problem = self.system, self.system.problem
        K, Q = system.K, system.Q
        wanted = system.pull * a
        weight = np.minimum(problem.C * d, system.max_weight)
        curved = (weight > 1e-200).nonzero()[0]
        w = np.sqrt(weight[curved])

        # Where the loss is straight, c is set outright. This is where exact zeros come from.
        dc = wanted - x.c
        # So is it where the loss barely curves, and then corrected: dividing by a tiny w would swamp the other rows.
        miss = dc[curved] * (w * problem.length[curved] > 1)
        dc[curved] -= miss
        sides = np.empty((len(curved), 1 + Q.shape[1]), order="F")
        sides[:, 0] = miss / w - w * K.times(dc)[curved]
        sides[:, 1:] = w[:, None] * Q[curved]
        root = K.root(curved, w)
        sides = root.solve(sides)
        z, Y = sides[:, 0], sides[:, 1:]

        # The bias step, from the Schur complement YᵀY.
        values, vectors = np.linalg.eigh(Y.T @ Y) if np.isfinite(Y).all() else (np.nan * x.b, np.eye(len(x.b)))
        firm = values > 1e-14 * values[-1:]
        if not firm.all():
            slack = vectors[:, ~firm]
            db = slack @ (slack.T @ (wanted @ Q - system.total))
            if np.abs(db).max() > system.balance_tolerance(wanted):
                db *= problem.unit / np.abs(Q @ db).max()
                return Iterate(np.zeros(problem.n), db, problem.s * (Q @ db)), False
            values, vectors = values[firm], vectors[:, firm]
        db = vectors @ ((z @ Y + (x.c + dc) @ Q - system.total) @ vectors / values)

        dc[curved] += w * root.solve_transposed(z - Y @ db)
        return Iterate(dc, db, problem.s * (K.times(dc) + Q @ db)), True

    def _length(self, x: Iterate, step: Iterate, a: Array, next_a: Array, is_newton: bool) -> float:
        """How far to go along `step`, whose ends have these slopes. A Newton step is never lengthened."""
        system, problem = self.system, self.system.problem
        df = problem.s * step.u - system.Q @ step.b
        constant, rate = float(df @ x.c + system.total @ step.b), float(df @ step.c)
        z, weight = x.u + self.tau * self.slopes, problem.C * step.u

        def derivative(length: float) -> float:
            return constant + length * rate + float(weight @ problem.loss.proximal(z + length * step.u, self.tau)[0])

        start = constant + float(weight @ a)
        if start >= 0:  # g is right to rounding, and the step only mends c along directions that K cannot see
            return float(is_newton)
        return search(derivative, start, constant + rate + float(weight @ next_a), may_lengthen=not is_newton)
