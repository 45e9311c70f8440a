"""A short cut for a loss made of straight pieces: guess which points are at a kink, solve for them, and guess again.

It is the method of Hintermüller, Ito and Kunisch, "The Primal-Dual Active Set Strategy as a Semismooth Newton Method".
From a good guess it ends on the optimum in a few cheap steps. From a poor one it may cycle, so it soon gives up.
"""

import numpy as np

from ..inputs import Array
from ..linalg import routines
from ..model.losses import Loss
from .admm import Estimate
from .newton import MIN_PIVOT, Iterate, System
from .termination import Result, finish

MAX_STEPS = 8
WIDTH = 10  # in the units of the problem: so wide that a point stops at a kink, and does not jump over it
CLEARANCE = 1e-6  # in units of u: a point this near to another piece might take a share of the α


def applies_to(loss: Loss) -> bool:
    """Whether the loss is straight between its kinks and beyond them."""
    run, rise = (loss.corners[1:] - loss.corners[:-1]).T
    return bool(loss.kinks) and not (run * rise).any() and bool(np.isfinite(loss.slope_limits).all())


def attempt(system: System, rough: Estimate) -> Result | None:
    """The optimum, if it is reached and its α is clearly unique. A choice among several is left to the rounds."""
    problem = system.problem
    tau = WIDTH * problem.unit / problem.slope_unit
    proximal = problem.loss.smoothed(tau)
    slopes, at_kink = rough.slopes, rough.curved
    moved_before = problem.n
    for _ in range(MAX_STEPS):
        x = _solve(system, slopes, at_kink, rough.b)
        if x is None:
            return None
        z = x.u + tau * x.c / system.c_per_slope
        slopes, curvature = proximal(z)
        moved = int(np.count_nonzero((curvature > 0) != at_kink))
        if not moved:
            clearance = CLEARANCE * problem.unit
            is_clear = (proximal(z - clearance)[1] == proximal(z + clearance)[1]).all()
            return finish(system, x)[0] if is_clear else None
        if moved > moved_before:
            return None
        at_kink, moved_before = curvature > 0, moved
    return None


def _solve(system: System, slopes: Array, at_kink: Array, b: Array) -> Iterate | None:
    """The fit with these points exactly at their kinks and the others at these slopes. None unless it is unique."""
    problem = system.problem
    rows = at_kink.nonzero()[0]
    if not 0 < len(rows) <= system.K.max_rank + len(b):
        return None
    # Σ c φ is fixed, so the bias functions may join the features. Then d + 1 points in d dimensions are independent.
    Q, block = system.Q[rows], system.K.block(rows)
    stiffness = problem.n * block.diagonal().max()
    block += stiffness * Q @ Q.T
    triangle = _cholesky_if_independent(block)
    if triangle is None:
        return None

    c = system.c_per_slope * slopes
    kinks = problem.loss.where_slope(slopes[rows])[0]
    imbalance = system.total - c @ system.Q
    miss = problem.u_sign[rows] * (kinks - system.iterate(c, b).u[rows]) + stiffness * Q @ imbalance
    z, Y = routines.solve_lower(triangle, miss), routines.solve_lower(triangle, Q)
    bias_triangle = _cholesky_if_independent(Y.T @ Y)
    if bias_triangle is None:
        return None
    db = routines.solve_lower_transposed(bias_triangle, routines.solve_lower(bias_triangle, z @ Y - imbalance))
    c[rows] += routines.solve_lower_transposed(triangle, z - Y @ db)
    return system.iterate(c, b + db)


def _cholesky_if_independent(A: Array) -> Array | None:
    """None if a row nearly depends on those before it."""
    min_pivots = MIN_PIVOT * A.diagonal()  # first, since the factorisation may overwrite A
    triangle = routines.cholesky(A)
    return triangle if (triangle.diagonal() ** 2 > min_pivots).all() else None
