"""The outer loop: the augmented Lagrangian method, or method of multipliers. The multipliers are the loss's slopes.

Each round minimises a smoothed problem, updates the multipliers, tests for optimality, and updates the width τ.
The first starts from an earlier fit or from ADMM, and a crossover can stand in for the last few. On an easy problem
the active-set method ends ADMM's work, and there is no round at all.
See Rockafellar, "Augmented Lagrangians and Applications of the Proximal Point Algorithm in Convex Programming".
"""

from typing import NamedTuple

import numpy as np

from ..inputs import Array
from ..model.problem import EPS, Problem
from . import active_set, admm
from .newton import Iterate, Subproblem, System
from .termination import Result, accuracy_of_u, finish, is_beyond_precision, polish

# These constants decide only how long a solve takes, and when it gives up. The certificate judges the result.
MAX_STEPS = 800  # most fits take under 50, so one that gets this far is stuck
MAX_STEPS_PER_ROUND = 60  # past this, a wider τ is quicker than going on
MAX_STALLS = 5  # rounds in a row that make no progress
PROGRESS = 2  # the factor by which a round must cut the least error so far
NEARLY_OPTIMAL = 1e3  # an optimality error below which a narrower τ no longer counts as progress
FAR_FROM_FEASIBLE = 1e4  # an infeasibility above which optimality is not worth measuring
INNER_ACCURACY_GAIN = 100  # a round's error in u reaches c divided by τ, so it is solved this much more finely

SHRINK = 5  # τ is divided by this after a round that converges; much more, and many points change piece at once
FAST_SHRINK = 50  # by this if no point changed its piece of the loss, as few then will
WIDEN = 3  # and multiplied by this after one that does not; less than SHRINK, so that the two make no cycle
WARM_SHRINK = 25  # a warm start enters at the first width divided by this: two rounds' worth
ADMM_SHRINK = 500  # and a cold start at ADMM's last width divided by this, since ADMM is quickest at a far wider τ
SHARP_BEND = 10  # a curvature, in the units of the problem, above which a loss is smoothed as if it had a kink
FIRST_WIDTH = 0.2  # the least that τ is in the first round, in the units of the problem, so that many points curve
FIRST_WEIGHT = 20  # the most that C K(x, x) / τ is in the first round, which keeps its system well conditioned
MIN_WIDTH = 1e-13  # in the units of the problem: a narrower smoothing is lost in the rounding of u


class WarmStart(NamedTuple):
    """A nearby fit, at each point of this problem: its coefficient, its bias's value, its slope, and its u or NaN."""

    c: Array
    h: Array
    slopes: Array
    u: Array


class Round(NamedTuple):
    """What a round starts from. `anchor`, if known, is a u on the piece of the loss where each point last was."""

    x: Iterate
    multipliers: Array
    tau: float
    anchor: Array | None = None
    settled: Array | None = None  # the curved points, if the last round moved no point to another piece


def solve(problem: Problem, start: WarmStart | None = None, refine: bool = False) -> Result:
    """With `refine`, `start` is a fit of this same problem, at which the error of the thin factor is measured."""
    system = System(problem)
    if refine and start is not None:
        system.correct_at(start.c)
    max_width = _first_width(problem)
    rough = None
    if start is None and max_width:
        has_short_cut = active_set.applies_to(problem.loss)
        for rough in admm.estimates(system, max_width):
            if has_short_cut and (result := active_set.attempt(system, rough)):
                return result
    current = _first_round(system, start, rough, max_width)
    best, least_error = None, np.inf
    steps = stalls = 0
    while steps < MAX_STEPS and stalls < MAX_STALLS:
        if result := _crossover(system, current):
            return result
        tau = current.tau
        current, taken = _run_round(system, current, max_width)
        steps += taken
        if is_beyond_precision(system, current.x):
            break
        if current.anchor is not None:  # still far from feasible
            stalls = 0
            continue

        result, error = finish(system, current.x)
        if result:
            return result

        narrowing = current.tau < tau and least_error >= NEARLY_OPTIMAL
        improving = error < least_error / PROGRESS
        stalls = 0 if narrowing or improving else stalls + 1
        if error < least_error:
            best, least_error = current.x, error
    return polish(system, current.x if best is None else best, problem.negligible / problem.n)


def _first_round(system: System, start: WarmStart | None, rough: admm.Estimate | None, width: float) -> Round:
    problem = system.problem
    if start is not None:
        x = system.iterate(start.c, start.h @ system.Q)
        anchor = np.where(np.isnan(start.u), x.u, start.u)
        return Round(x, start.slopes.clip(*problem.loss.slope_limits), width / WARM_SHRINK, anchor)
    if rough is not None and np.isfinite(rough.c).all():
        # Narrower than the estimate's own error, Newton's method would have to mend it a point at a time.
        tau = max(rough.tau / ADMM_SHRINK, min(rough.blur, width))
        return Round(system.iterate(rough.c, rough.b), rough.slopes, tau, rough.u)
    return Round(system.iterate(np.zeros(problem.n), np.zeros(system.Q.shape[1])), np.zeros(problem.n), width)


def _crossover(system: System, current: Round) -> Result | None:
    """Once the pieces have settled, one step with next to no smoothing usually ends on the optimum. None if not."""
    # Dependent points can share their α in many ways, and at so narrow a width rounding would choose among them.
    if current.settled is None or not system.are_independent(current.settled):
        return None
    subproblem = Subproblem(system, current.multipliers, _min_width(system, current.settled))
    x, _, converged = subproblem.minimise(current.x, current.anchor, accuracy_of_u(system.problem, current.x), 1)
    return finish(system, system.iterate(x.c, x.b))[0] if converged else None


def _run_round(system: System, current: Round, max_width: float) -> tuple[Round, int]:
    """The next round, and the number of Newton steps taken. It has an anchor only while far from feasible."""
    problem = system.problem
    x, multipliers, tau, anchor, _ = current
    accuracy = accuracy_of_u(problem, x)

    # Inner minimisation.
    subproblem = Subproblem(system, multipliers, tau)
    inner_accuracy = accuracy / INNER_ACCURACY_GAIN + 4 * EPS * problem.unit if tau else accuracy
    x, steps, converged = subproblem.minimise(x, anchor, inner_accuracy, MAX_STEPS_PER_ROUND)
    x = system.iterate(x.c, x.b)  # drops the rounding that the updates of u have gathered
    wider = min(tau * WIDEN, max_width)
    if not converged or not tau:
        return Round(x, multipliers, wider), steps

    # Primal feasibility: (u − residual, slopes) lies on the graph of the loss's slope.
    slopes, curvature = subproblem.proximal(x.u)
    curved = curvature > 0
    residual = tau * (slopes - multipliers)
    infeasibility = (np.abs(residual) / accuracy).max()

    # Penalty update. Once feasible, what is left is rounding in c, which a narrower τ would magnify.
    same_pieces = steps == 1 and anchor is not None and (subproblem.proximal(anchor)[1] == curvature).all()
    shrink = FAST_SHRINK if same_pieces else SHRINK
    next_tau = max(tau / shrink, _min_width(system, curved)) if infeasibility > 1 else wider

    # Multiplier update.
    if infeasibility > FAR_FROM_FEASIBLE and next_tau < tau:
        return Round(x, slopes, next_tau, x.u - residual, curved if same_pieces else None), steps
    # This near, c gives the slopes better than u does, whose rounding is divided by τ.
    slopes = problem.slopes(problem.sign * x.c)
    return Round(x, slopes, next_tau), steps


def _first_width(problem: Problem) -> float:
    """0 for a loss that Newton's method can take as it is: one with no kink, and no bend nearly as sharp."""
    natural = problem.unit / problem.slope_unit
    corners = problem.loss.corners
    run, rise = (corners[1:] - corners[:-1]).T
    if not problem.loss.kinks and (rise * natural <= SHARP_BEND * run).all():
        return 0.0
    return max(FIRST_WIDTH * natural, float((problem.costs * problem.length**2).max()) / FIRST_WEIGHT)


def _min_width(system: System, curved: Array) -> float:
    """Any narrower, and the weight C / τ of a point at a kink would pass its cap."""
    problem = system.problem
    at_cap = float((problem.costs / system.max_weight)[curved].max(initial=0))
    return max(at_cap, MIN_WIDTH * problem.unit / problem.slope_unit)
