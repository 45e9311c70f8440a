"""The SVM's dual, Platt's sequential minimal optimisation (SMO), and the same α found with no dual."""

from typing import NamedTuple

import numpy as np

from ..inputs import Array
from ..solver.solution import Solution

MOST_MOVES = 1000


class Move(NamedTuple):
    alpha: Array
    #: The two points whose α changed. Empty at the start.
    pair: tuple[int, ...]


def dual_value(K: Array, y: Array, alpha: Array) -> float:
    """Σ α − ½ Σ α_i α_j y_i y_j K_ij."""
    c = alpha * y
    return float(alpha.sum() - c @ K @ c / 2)


def moves(K: Array, y: Array, C: float = np.inf, tolerance: float = 1e-10) -> list[Move]:
    """From α = 0, until no pair breaks the optimality conditions by more than `tolerance`, or for MOST_MOVES."""
    low, high = np.where(y > 0, 0, -C), np.where(y > 0, C, 0)
    c = np.zeros(len(y))  # α y, whose sum stays 0 if one entry gains what another loses
    made = [Move(np.abs(c), ())]
    for _ in range(MOST_MOVES):
        slope = y - K @ c
        i = int(np.where(c < high, slope, -np.inf).argmax())
        j = int(np.where(c > low, slope, np.inf).argmin())
        if slope[i] - slope[j] <= tolerance:
            break
        curvature = K[i, i] + K[j, j] - 2 * K[i, j]
        best = (slope[i] - slope[j]) / curvature if curvature > 0 else np.inf
        step = min(best, high[i] - c[i], c[j] - low[j])
        c[i] += step
        c[j] -= step
        made.append(Move(np.abs(c), (min(i, j), max(i, j))))
    return made


def from_slopes(solution: Solution) -> tuple[Array, Array, Array]:
    """The ends of −C ∂V(u), and α, from a linear classifier's line alone: the solution's own α is not read.

    Where the loss has one slope, that gives α. The rest, at a kink, follow from w = Σ α y x and Σ α y = 0.
    """
    problem = solution.problem
    assert solution.w is not None
    low, high = problem.alpha_ranges(*problem.loss.subgradient(solution.settled_u))
    at_kink = low < high
    alpha = np.where(at_kink, 0.0, low)
    pulls = np.vstack([problem.X.T, np.ones(problem.n)]) * problem.y
    alpha[at_kink] = np.linalg.lstsq(pulls[:, at_kink], np.r_[solution.w, 0] - pulls @ alpha, rcond=None)[0]
    return low, high, alpha
