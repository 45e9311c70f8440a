"""The cold start: some cheap steps of the alternating direction method of multipliers (ADMM).

They find roughly which piece of the loss each point ends on, which Newton's method would learn a few points at a step.
Nothing here has to be accurate, so K is replaced by a sketch. The relaxation and the balancing of the width are
from Boyd, Parikh, Chu, Peleato and Eckstein, "Distributed Optimization and Statistical Learning via the Alternating
Direction Method of Multipliers".
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..inputs import Array
from ..linalg import routines
from .newton import System

MAX_EPOCHS = 5  # ADMM converges slowly, so Newton's method does better from there
STEPS_PER_EPOCH = 20  # they cost about two Newton steps
RELAXATION = 1.9  # 1 is plain ADMM, and 2 need not converge
MIN_RESCALING = 5  # a smaller factor in τ is not worth a factorisation
MAX_RESCALING = 100  # one epoch's movement is only a rough guide
MIN_WIDTH = 0.01  # in the units of the problem: slopes that grow without limit would drive τ to 0
SKETCH_ERROR = 1e-3  # in units of u: how far a coefficient may move its point through what the sketch leaves out


class Estimate(NamedTuple):
    """Coefficients c, the bias b, and each point's place (u, slope) on the graph of the slope, found at width τ."""

    c: Array
    b: Array
    u: Array
    slopes: Array
    curved: Array
    tau: float
    blur: float  # the width of a smoothing that would move u about as much as the sketch's error does


def estimates(system: System, tau: float) -> Iterator[Estimate]:
    """One after each epoch, from this width, until an epoch leaves the same points curved."""
    problem = system.problem
    L = system.K.sketch(SKETCH_ERROR * problem.unit / (problem.slope_unit * problem.costs.max()))
    min_width = MIN_WIDTH * problem.unit / problem.slope_unit
    splitting = _Splitting(system, L, tau)
    # Every point starts where its loss is least. If the bias alone can put it there, its α then stays 0.
    u, slopes = np.zeros(problem.n).clip(*problem.loss.where_slope(0.0)), np.zeros(problem.n)
    current = splitting.epoch(u, slopes)
    yield current
    for _ in range(MAX_EPOCHS - 1):
        tau = max(_balanced_width(current.tau, current.u - u, current.slopes - slopes), min_width)
        if tau != current.tau:
            splitting = _Splitting(system, L, tau)
        u, slopes, curved = current.u, current.slopes, current.curved
        current = splitting.epoch(u, slopes)
        yield current
        if (current.curved == curved).all():
            return


def _balanced_width(tau: float, du: Array, dslopes: Array) -> float:
    """The penalty update: the width at which u and τ times the slopes would have moved equally far."""
    factor = float(np.sqrt((du @ du) / (dslopes @ dslopes))) / tau
    if not 0 < factor < np.inf or 1 / MIN_RESCALING < factor < MIN_RESCALING:
        return tau
    return tau * min(max(factor, 1 / MAX_RESCALING), MAX_RESCALING)


class _Splitting:
    """ADMM at one width, in Douglas and Rachford's form: a ridge regression and the loss's proximal map take turns."""

    def __init__(self, system: System, L: Array, tau: float) -> None:
        """K is taken to be L Lᵀ off the diagonal."""
        problem = self.problem = system.problem
        self.tau, self.rank = tau, L.shape[1]
        self.proximal = problem.loss.smoothed(tau)
        left_out = np.maximum(problem.length**2 - np.einsum("ij,ij->i", L, L), 0)
        self.blur = float((problem.costs * left_out).mean())
        self.w = 1 / np.sqrt(tau / problem.costs + left_out)

        # The regression, with weights w², is on the columns of L and on the bias functions, which have no penalty.
        features = np.concatenate([L.T, system.Q.T])
        features *= problem.u_sign * self.w
        normal = features @ features.T
        penalised = np.arange(self.rank)
        normal[penalised, penalised] += 1
        self.triangle = routines.cholesky(normal)
        self.whitened = routines.solve_lower(self.triangle, features)
        self.total = routines.solve_lower(self.triangle, np.concatenate([np.zeros(self.rank), system.total]))

    def epoch(self, u: Array, slopes: Array) -> Estimate:
        problem, tau, w = self.problem, self.tau, self.w
        shift_per_misfit = tau * w / problem.costs
        shift = tau * slopes
        z = u + shift
        for _ in range(STEPS_PER_EPOCH):
            target = w * (z - shift - shift - problem.u_offset)  # z reflected in the graph of the slope
            fitted = self.whitened @ target - self.total
            misfit = fitted @ self.whitened - target
            z += RELAXATION * (shift_per_misfit * misfit - shift)
            slopes, curvature = self.proximal(z)
            shift = tau * slopes
        b = routines.solve_lower_transposed(self.triangle, fitted)[self.rank :]
        return Estimate(-problem.u_sign * w * misfit, b, z - shift, slopes, curvature > 0, tau, self.blur)
