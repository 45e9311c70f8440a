"""Newton's method on one smoothed problem."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import dpotrf, dtrtrs
from scipy.optimize import brentq

from ..inputs import Array
from ..problem import EPS, Problem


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
        self.K = problem.gram()
        self.Q = problem.space.on_data @ problem.space.whitening
        self.total = problem.total * problem.space.whitening.sum(axis=0)
        #: A slope a asks for the coefficient c = pull ∘ a.
        self.pull = -problem.C * problem.s
        # Past this weight, the identity in I + WKW would be lost to rounding and Cholesky could fail.
        self.max_weight = 1 / (4 * EPS * np.sqrt(problem.n) * np.maximum(problem.length**2, 1e-100))

    def at(self, c: Array, b: Array) -> Iterate:
        return Iterate(c, b, self.problem.t + self.problem.s * (self.K @ c + self.Q @ b))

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

    def minimise(self, x: Iterate, accuracy: Array, max_steps: int) -> tuple[Iterate, int, bool]:
        """The last iterate, the number of steps taken, and whether it is the minimizer to `accuracy` in u."""
        a, d = self.proximal(x.u)
        for count in range(1, max_steps + 1):
            step, is_newton = self._direction(x, a, d)
            if not np.isfinite(step.u).all():
                return x, count, False
            if is_newton:
                next_a, next_d = self.proximal(x.u + step.u)
                # If the slopes end where the linear model put them, the full step has solved the problem.
                surprise = np.abs(next_a - a - d * step.u)
                allowed = accuracy * np.maximum(d, next_d) + 4 * EPS * np.abs(a)
                if (surprise - allowed <= 0).all() and np.isfinite(allowed).all():
                    return x.moved(step, 1.0), count, True
            x = x.moved(step, _search(self._derivative(x, step), is_newton))
            a, d = self.proximal(x.u)
        return x, max_steps, False

    def _direction(self, x: Iterate, a: Array, d: Array) -> tuple[Iterate, bool]:
        """Newton's step on c = pull∘a(u), Qᵀc = total; or, flagged False, a move of the bias where nothing curves."""
        system, problem = self.system, self.system.problem
        K, Q = system.K, system.Q
        wanted = system.pull * a
        weight = np.minimum(problem.C * d, system.max_weight)
        curved = (weight > 1e-200).nonzero()[0]
        root = np.sqrt(weight[curved])

        # Where the loss is straight, c is set outright. This is where exact zeros come from.
        dc = wanted - x.c
        miss = dc[curved]
        dc[curved] = 0
        sides = np.empty((len(curved), 1 + Q.shape[1]), order="F")
        sides[:, 0] = miss / root - root * (K @ dc)[curved]
        sides[:, 1:] = root[:, None] * Q[curved]
        if len(curved):
            factor = _cholesky(K.take(curved, 0).take(curved, 1), root)
            sides = dtrtrs(factor, sides, lower=1, overwrite_b=1)[0]
        z, Y = sides[:, 0], sides[:, 1:]

        # The bias step, from the Schur complement YᵀY.
        values, vectors = np.linalg.eigh(Y.T @ Y) if np.isfinite(Y).all() else (np.nan * x.b, np.eye(len(x.b)))
        firm = values > 1e-14 * values.max(initial=0)
        if not firm.all():
            slack = vectors[:, ~firm]
            db = slack @ (slack.T @ (wanted @ Q - system.total))
            if np.abs(db).max() > system.balance_tolerance(wanted):
                db *= problem.unit / np.abs(Q @ db).max()
                return Iterate(np.zeros(problem.n), db, problem.s * (Q @ db)), False
            values, vectors = values[firm], vectors[:, firm]
        db = vectors @ ((z @ Y + (x.c + dc) @ Q - system.total) @ vectors / values)

        if len(curved):
            dc[curved] = root * dtrtrs(factor, z - Y @ db, lower=1, trans=1)[0]
        return Iterate(dc, db, problem.s * (K @ dc + Q @ db)), True

    def _derivative(self, x: Iterate, step: Iterate) -> Callable[[float], float]:
        """The derivative of the smoothed objective along `step`, which never decreases."""
        system, problem = self.system, self.system.problem
        df = problem.s * step.u - system.Q @ step.b
        constant, rate = df @ x.c + system.total @ step.b, df @ step.c
        z, weight = x.u + self.tau * self.slopes, problem.C * step.u

        def derivative(length: float) -> float:
            value = float(constant + length * rate + weight @ problem.loss.proximal(z + length * step.u, self.tau)[0])
            return value if value < 1e300 else 1e300  # an overflow means the step went far too far

        return derivative


def _cholesky(block: Array, root: Array) -> Array:
    """The lower factor of I + W block W, overwriting `block`. NaN if rounding has made it indefinite."""
    block *= root
    block *= root[:, None]
    block.ravel()[:: len(root) + 1] += 1
    factor, failed = dpotrf(block.T, lower=1, overwrite_a=1, clean=0)
    return factor * np.nan if failed else factor


def _search(derivative: Callable[[float], float], is_newton: bool) -> float:
    """A step length at which `derivative` has about vanished. A Newton step is never lengthened."""
    start = derivative(0.0)
    if start >= 0:  # g is right to rounding, and the step only mends c along directions that K cannot see
        return 1.0 if is_newton else 0.0
    near = -1e-2 * start

    def levelled(length: float) -> float:
        value = derivative(length) if length else start
        return 0.0 if abs(value) <= near else value

    low, high = 0.0, 1.0
    while levelled(high) < 0:
        if is_newton or high > 1e30:
            return high
        low, high = high, 4 * high
    return brentq(levelled, low, high, xtol=1e-300, rtol=1e-12, maxiter=80, disp=False)
