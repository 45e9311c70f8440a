"""Leave-one-out: each point judged by the fit to all the others, at the same C. The theorem spares most of the refits.

Leaving a point out takes away its pull. So with a convex loss its u moves against its α, and with no bias by at most
|α| K(x, x). A point with α = 0 leaves f as it is, and the bias too unless it was helping to hold that in place.
docs/mathematics.md derives each rule.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..errors import InputError, NoMinimizerError
from ..inputs import Array
from ..model.losses import Capped
from ..solver.capping import LocalMinimum
from ..solver.fitting import fit_quietly
from ..solver.solution import Solution

SAME_SLOPE = 1e-9  # as a share of a typical slope
SHIFT = 0.1  # as a share of a typical u. Any size is sound: it decides only how many refits are spared


class LeaveOneOut(NamedTuple):
    #: Which points are misclassified. So are those with g = 0, and those in `unfitted`. None are in a regression.
    wrong: Array
    #: The points without which there is no certified fit.
    unfitted: Array
    #: The share that is wrong, or the root mean square error in the fit's units, which is NaN if any is `unfitted`.
    error: float
    refits: int


def _bias_is_pinned(solution: Solution) -> bool:
    """Whether the points that pull leave the bias no freedom. A slope that no corner has allows only one u."""
    problem = solution.problem
    basis = problem.space.on_data @ problem.space.whitening
    if not basis.shape[1]:
        return True
    pulling = solution.alpha != 0
    slopes = solution.alpha[pulling] / problem.alpha_per_slope[pulling]
    gaps = np.abs(slopes[:, None] - np.array(problem.loss.corner_slopes))
    pinned = basis[pulling][(gaps > SAME_SLOPE * problem.slope_unit).all(axis=1)]
    return bool(len(pinned) and np.linalg.matrix_rank(pinned, tol=1e-8) == basis.shape[1])


def _idle(solution: Solution) -> Array:
    """Which points can go with no change to g."""
    zero = solution.state == "zero"
    if _bias_is_pinned(solution):
        return zero
    if solution.bias_interval is None or solution.problem.loss.flat is None:
        return np.zeros_like(zero)
    # A point that stays inside the flat part for every optimal b has no say in where their interval ends.
    (low, high), (least, greatest) = solution.problem.loss.flat, solution.bias_interval
    room = np.minimum(solution.u - low, high - solution.u)
    return zero & (room > greatest - least + 2 * solution.tolerance)


def _too_weak_to_cross(solution: Solution) -> Array:
    """With a constant bias: which points with α > 0 are sure to stay on the right side.

    A fall of u to 0 would need g to shift at every other point, and so change their α by more than balances this one.
    """
    problem, alpha, u = solution.problem, solution.alpha, solution.u - 2 * solution.tolerance
    shift, farthest = SHIFT * problem.unit, problem.length + problem.length.max()
    found = (alpha > 0) & (u - farthest * np.sqrt(np.abs(alpha * u)) >= shift)
    for label in (1, -1):
        low, high = problem.allowed(solution.u - label * problem.y * shift, solution.tolerance)
        changes = np.minimum(np.abs(alpha - alpha.clip(low, high)), 2 * np.abs(alpha).max())  # some are infinite
        found &= (problem.y != label) | (changes.sum() - changes > 1.01 * alpha)
    return found


def in_doubt(solution: Solution) -> Array:
    """The points that need a refit. With a cap that is all of them, since any can change where the descent ends."""
    problem, alpha, u = solution.problem, solution.alpha, solution.u
    if isinstance(solution, LocalMinimum) or problem.counted.n == 1:
        return np.flatnonzero(problem.has_weight)
    known = _idle(solution) | ~problem.has_weight
    if problem.classify:
        reach = np.inf if problem.space.on_data.shape[1] else np.abs(alpha) * problem.length**2
        lowest, highest = np.where(alpha > 0, u - reach, u), np.where(alpha < 0, u + reach, u)
        known |= (alpha != 0) & ((lowest > 2 * solution.tolerance) | (highest <= solution.tolerance))
        if problem.bias == "constant":
            known |= _too_weak_to_cross(solution)
    return np.flatnonzero(~known)


def _without(solution: Solution, point: int) -> Solution:
    problem = solution.problem
    X, y, loss, model = problem.X, problem.y, problem.loss, (problem.kernel, problem.C, problem.bias)
    weights = np.where(np.arange(problem.n) == point, 0.0, problem.sample_weight)
    origin = None
    if isinstance(solution, LocalMinimum) and isinstance(loss, Capped) and solution.start_rows:
        rows = [row for row in solution.start_rows if row != point]
        origin = fit_quietly(X[rows], y[rows], loss.loss, *model)
    # The solver settles a constant bias by a rule. Any other, if not unique, would remember the start and the point.
    has_rule = problem.bias in ("none", "constant")
    if has_rule or not isinstance(loss, Capped):
        warm = fit_quietly(X, y, loss, *model, solution, weights, origin)
        if has_rule or _bias_is_pinned(warm):
            return warm
    return fit_quietly(X, y, loss, *model, None, weights, origin)


def _settled(solution: Solution) -> Array:
    return np.where(np.abs(solution.u) <= solution.tolerance, 0.0, solution.u)


def left_out_u(solution: Solution, point: int) -> float:
    """The point's margin or residual under the fit to all the others. NaN if there is no certified one."""
    try:
        refit = _without(solution, point)
    except (InputError, NoMinimizerError):
        return np.nan
    return float(_settled(refit)[point]) if refit.certificate.ok else np.nan


def tally(solution: Solution, refitted: Sequence[float]) -> LeaveOneOut:
    """From the `left_out_u` of each point `in_doubt`. Any other keeps its u, or at least the sign of it."""
    u = _settled(solution)
    u[in_doubt(solution)] = refitted
    unfitted = np.flatnonzero(np.isnan(u))
    if not solution.problem.classify:
        return LeaveOneOut(np.empty(0, int), unfitted, float(np.sqrt(np.mean(u**2))), len(refitted))
    wrong = np.flatnonzero(~(u > 0))
    return LeaveOneOut(wrong, unfitted, len(wrong) / len(u), len(refitted))


def leave_one_out(solution: Solution) -> LeaveOneOut:
    """Each point counts once, whatever its weight."""
    if not solution.certificate.ok:
        raise InputError("Leave-one-out starts from a certified fit, and this one is not certified.")
    return tally(solution, [left_out_u(solution, point) for point in in_doubt(solution).tolist()])
