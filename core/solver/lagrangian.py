"""The outer loop: solve ever sharper smoothings of the loss, until each point lies on the graph of its slope."""

import numpy as np

from ..inputs import Array
from ..problem import Problem
from .newton import Iterate, Smoothed, System

MAX_STEPS = 800
MAX_STEPS_AT_ONE_WIDTH = 60
MAX_STALLS = 5
SHRINK = 5


def solve(problem: Problem, guess: tuple[Array, Array] | None = None) -> tuple[Array, Array, Array]:
    """α, the bias weights, and g on the data. `guess` is c, and the bias's values on the data, of a nearby fit."""
    system = System(problem)
    x = system.at(np.zeros(problem.n), np.zeros(system.Q.shape[1]))
    widest = tau = _first_width(problem)
    if guess is not None:
        x, tau = system.at(guess[0], guess[1] @ system.Q), tau / SHRINK**2

    slopes = np.clip(x.c / system.pull, *problem.loss.slope_limits)
    best, least, steps, stalls = x, np.inf, 0, 0
    while steps < MAX_STEPS and stalls < MAX_STALLS:
        x, taken, converged = Smoothed(system, slopes, tau).minimise(x, _accuracy(system, x), MAX_STEPS_AT_ONE_WIDTH)
        steps += taken
        x = system.at(x.c, x.b)  # sheds the rounding that the updates of u have gathered
        error = _error(system, x)
        if error <= 1:
            return _finish(system, x)

        if converged:
            slopes = np.clip(x.c / system.pull, *problem.loss.slope_limits)
            narrower = max(tau / SHRINK, _least_width(system)) if tau else 0.0
        else:
            narrower = min(tau * 3, widest)
        stuck = narrower >= tau or least < 1e3
        stalls = stalls + 1 if stuck and not error < least / 2 else 0
        if error < least:
            best, least = x, error
        tau = narrower
    return _finish(system, best)


def _first_width(problem: Problem) -> float:
    """0 for a loss that Newton's method can take as it is: one with no kink, and no bend nearly as sharp."""
    natural = problem.unit / problem.slope_unit
    run, rise = np.diff(problem.loss.corners, axis=0).T
    if (rise * natural <= 10 * run).all():
        return 0.0
    return max(natural, problem.C * float(problem.length.max()) ** 2 / 20)


def _least_width(system: System) -> float:
    return max(10 * system.problem.C / system.max_weight.min(), 1e-13 * system.problem.unit / system.problem.slope_unit)


def _accuracy(system: System, x: Iterate) -> Array:
    problem = system.problem
    return 1e-13 * problem.unit + problem.rounding(x.c, problem.space.whitening @ x.b)


def _error(system: System, x: Iterate) -> float:
    """The distance from optimality, where 1 is as near as rounding lets us tell."""
    problem = system.problem
    accuracy = _accuracy(system, x)
    alpha = problem.sign * x.c
    low, high = problem.allowed(x.u, accuracy)
    excess = np.abs(alpha - np.clip(alpha, low, high))
    slopes = np.clip(alpha / problem.gain, *problem.loss.slope_limits)
    distance = np.abs(x.u - np.clip(x.u, *problem.loss.where_slope(slopes)))
    distance[np.abs(alpha - np.clip(alpha, *problem.box)) > problem.dust] = np.inf
    by_point = np.minimum(distance / accuracy, excess / (1e-2 * problem.dust + 1e-15 * np.abs(alpha)))
    imbalance = np.abs(x.c @ system.Q - system.total).max(initial=0) / system.balance_tolerance(x.c)
    return float(max(by_point.max(), imbalance))


def _finish(system: System, x: Iterate) -> tuple[Array, Array, Array]:
    """Sweep away dust: an α within rounding of a corner's value, or of its interval, goes exactly there."""
    problem = system.problem
    alpha, weights = problem.sign * x.c, problem.space.whitening @ x.b
    for corner in problem.gain * problem.loss.corners[:, 1]:
        alpha[np.abs(alpha - corner) <= problem.dust + 1e-15 * abs(corner)] = corner
    alpha = np.clip(alpha, *problem.allowed(x.u, problem.tolerance(x.c, weights, x.u) / 2)) + 0.0
    return alpha, weights, system.K @ (problem.sign * alpha) + problem.space.on_data @ weights
