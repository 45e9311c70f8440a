"""A classifier's g on labelled points, and what a threshold makes of it: the confusion matrix and the ROC curve."""

from typing import NamedTuple

import numpy as np

from ..data.datasets import Plane, Points
from ..errors import InputError
from ..inputs import Array
from ..solver.solution import Solution
from .errors import noise_in_g


def _share(part: int, whole: int) -> float:
    return part / whole if whole else np.nan


class Confusion(NamedTuple):
    """Counts of points. A positive is predicted to be of class +1. A share of no points is NaN."""

    true_positives: int
    false_negatives: int
    false_positives: int
    true_negatives: int
    #: How many of the false ones lie exactly on the threshold, so that no class was chosen for them.
    ties: int

    @property
    def positive_error(self) -> float:
        """The share of class +1 that is missed."""
        return _share(self.false_negatives, self.true_positives + self.false_negatives)

    @property
    def negative_error(self) -> float:
        """The share of class −1 that is taken for +1: the false positive rate."""
        return _share(self.false_positives, self.false_positives + self.true_negatives)

    @property
    def error(self) -> float:
        wrong = self.false_negatives + self.false_positives
        return _share(wrong, wrong + self.true_positives + self.true_negatives)


class Roc(NamedTuple):
    """The corners of the curve, from a threshold above every g to one below them all."""

    false_positive_rate: Array
    true_positive_rate: Array

    @property
    def area(self) -> float:
        """The chance that a point of class +1 has a larger g than one of class −1. A tie counts half."""
        across, up = self
        return float(np.diff(across) @ (up[1:] + up[:-1]) / 2)


class Scores(NamedTuple):
    g: Array
    y: Array
    #: Values of g that are no further apart than this differ only by rounding.
    noise: float = 0.0

    def confusion(self, threshold: float = 0.0) -> Confusion:
        """Class +1 is predicted where g is above the threshold. A point exactly on it counts as wrong."""
        lead, positive = self.y * (self.g - threshold), self.y > 0
        right = lead > self.noise
        cells = right & positive, ~right & positive, ~right & ~positive, right & ~positive, np.abs(lead) <= self.noise
        return Confusion(*(int(cell.sum()) for cell in cells))

    def roc(self) -> Roc | None:
        """None without points of both classes. No threshold parts equal g, so they make one straight step."""
        g = np.where(np.isnan(self.g), -self.y * np.inf, self.g)  # NaN is wrong at any threshold
        order = np.argsort(-g)
        g, positive = g[order], self.y[order] > 0
        if positive.all() or not positive.any():
            return None
        ends = np.flatnonzero(np.r_[g[:-1] > g[1:] + self.noise, True])
        return Roc(*(np.r_[0, np.cumsum(members)[ends] / members.sum()] for members in (~positive, positive)))


def scores(solution: Solution, X: Array | None = None, y: Array | None = None) -> Scores:
    """On these points, or else on the fit's own. Each counts once, whatever its weight."""
    problem = solution.problem
    if not problem.classify:
        raise InputError("A confusion matrix and a ROC curve need a classifier, and this fit is a regression.")
    if X is None or y is None:
        return Scores(problem.g_at(solution.settled_u), problem.y, noise_in_g(solution))
    return Scores(solution.decision_function(X), np.asarray(y), noise_in_g(solution))


def scores_by_set(solution: Solution, plane: Plane, test: Points) -> dict[str, Scores]:
    return {"training": scores(solution)} | ({"test": scores(solution, *plane.arrays(test))} if len(test) else {})
