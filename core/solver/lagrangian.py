"""The outer loop: solve ever sharper smoothings of the loss, until each point lies on the graph of its slope."""

from typing import NamedTuple

import numpy as np

from ..inputs import Array
from ..model.problem import EPS, Problem
from .newton import Iterate, Smoothed, System

MAX_STEPS = 800
MAX_STEPS_AT_ONE_WIDTH = 60
MAX_STALLS = 5
SHRINK = 5
FAR = 1e4  # a distance from the graph, in units of the accuracy, at which optimality is not worth measuring


class Guess(NamedTuple):
    """A nearby fit, at each point of this problem: its coefficient, its bias's value, its slope, and its u or NaN."""

    c: Array
    h: Array
    slopes: Array
    u: Array


def solve(problem: Problem, guess: Guess | None = None) -> tuple[Array, Array, Array]:
    """α, the bias weights, and g on the data."""
    system = System(problem)
    widest = tau = _first_width(problem)
    if guess is None:
        x, slopes, v = system.at(np.zeros(problem.n), np.zeros(system.Q.shape[1])), np.zeros(problem.n), None
    else:
        x, tau = system.at(guess.c, guess.h @ system.Q), tau / SHRINK**2
        slopes, v = np.clip(guess.slopes, *problem.loss.slope_limits), np.where(np.isnan(guess.u), x.u, guess.u)

    best, least, steps, stalls = None, np.inf, 0, 0
    while steps < MAX_STEPS and stalls < MAX_STALLS:
        smoothed, accuracy = Smoothed(system, slopes, tau), _accuracy(system, x)
        # A round's error in u reaches c divided by τ, so it is solved more finely than u itself needs.
        finer = accuracy / 100 + 4 * EPS * (problem.unit + np.abs(x.u)) if tau else accuracy
        x, taken, converged = smoothed.minimise(x, v, finer, MAX_STEPS_AT_ONE_WIDTH)
        steps += taken
        x = system.at(x.c, x.b)  # sheds the rounding that the updates of u have gathered
        v, next_tau = None, min(tau * 3, widest)
        if converged and tau:
            after = smoothed.proximal(x.u)[0]
            drift = tau * (after - slopes)  # (u − drift, after) lies on the graph
            distance = (np.abs(drift) / accuracy).max()
            if distance > 1:  # otherwise what is left is rounding in c, which a narrower τ would magnify
                next_tau = max(tau / SHRINK, _least_width(system))
            if distance > FAR and next_tau < tau:
                v, slopes, tau, stalls = x.u - drift, after, next_tau, 0
                continue
            # This near, c knows the slopes better than u does, whose rounding is divided by τ.
            slopes = np.clip(x.c / system.pull, *problem.loss.slope_limits)

        accuracy = _accuracy(system, x)
        error = _error(system, x, accuracy)
        if error <= 1:
            # Dust on many points at once can add up to move u. Then it is no dust, but their share of a kink's α.
            for dust in (problem.dust, problem.dust / problem.n):
                alpha, weights, g = _finish(system, x, dust)
                error = float(np.max(np.abs(problem.t + problem.s * g - x.u) / accuracy)) / 10
                if error <= 1:
                    return alpha, weights, g
        stuck = next_tau >= tau or least < 1e3
        stalls = stalls + 1 if stuck and not error < least / 2 else 0
        if error < least:
            best, least = x, error
        tau = next_tau
    return _finish(system, best or x, problem.dust / problem.n)


def _first_width(problem: Problem) -> float:
    """0 for a loss that Newton's method can take as it is: one with no kink, and no bend nearly as sharp."""
    natural = problem.unit / problem.slope_unit
    run, rise = np.diff(problem.loss.corners, axis=0).T
    if (rise * natural <= 10 * run).all():
        return 0.0
    return max(natural, problem.C * float(problem.length.max()) ** 2 / 20)


def _least_width(system: System) -> float:
    """Any narrower, and the weight C / τ of a point at a kink would pass its cap."""
    return max(system.problem.C / system.max_weight.min(), 1e-13 * system.problem.unit / system.problem.slope_unit)


def _accuracy(system: System, x: Iterate) -> Array:
    problem = system.problem
    # An error in every u opens the duality gap by C n times as much, which matters where the objective is small.
    least = min(1e-13 * problem.unit, 1e-8 / (problem.C * problem.n * problem.slope_unit))
    return least + problem.rounding(x.c, problem.space.whitening @ x.b)


def _error(system: System, x: Iterate, accuracy: Array) -> float:
    """The distance from optimality, where 1 is as near as rounding lets us tell."""
    problem = system.problem
    alpha = problem.sign * x.c
    low, high = problem.allowed(x.u, accuracy)
    excess = np.abs(alpha - np.clip(alpha, low, high))
    slopes = np.clip(alpha / problem.gain, *problem.loss.slope_limits)
    distance = np.abs(x.u - np.clip(x.u, *problem.loss.where_slope(slopes)))
    distance[np.abs(alpha - np.clip(alpha, *problem.box)) > problem.dust] = np.inf
    by_point = np.minimum(distance / accuracy, excess / (1e-2 * problem.dust + 1e-15 * np.abs(alpha)))
    imbalance = np.abs(x.c @ system.Q - system.total).max(initial=0) / system.balance_tolerance(x.c)
    return float(max(by_point.max(), imbalance))


def _finish(system: System, x: Iterate, dust: float) -> tuple[Array, Array, Array]:
    """Sweep away dust: an α within rounding of a corner's value, or of its interval, goes exactly there."""
    problem = system.problem
    alpha, weights = problem.sign * x.c, problem.space.whitening @ x.b
    for corner in problem.gain * problem.loss.corners[:, 1]:
        alpha[np.abs(alpha - corner) <= dust + 1e-15 * abs(corner)] = corner
    swept = np.clip(alpha, *problem.allowed(x.u, problem.tolerance(x.c, weights, x.u) / 2))
    # In a fit that stopped short, α can be far from its interval, and moving it there would wreck g.
    is_dust = np.abs(swept - alpha) * problem.length**2 <= 1e-4 * problem.unit
    alpha = np.where(is_dust, swept, np.clip(alpha, *problem.box)) + 0.0
    return alpha, weights, system.K.times(problem.sign * alpha) + problem.space.on_data @ weights
