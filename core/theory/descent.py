"""Training by steps, for a classifier with no bias: the kernel perceptron, and subgradient descent on the SVM.

Both start at f = 0, and only ever rescale f and add multiples of the K(·, x_i). So a run is a list of α, with
f = Σ α_i y_i K(·, x_i).

Rosenblatt, "The Perceptron: A Probabilistic Model for Information Storage and Organization in the Brain".
Aizerman, Braverman and Rozonoer, "Theoretical Foundations of the Potential Function Method in Pattern Recognition
Learning", for its kernel form.
Novikoff, "On Convergence Proofs on Perceptrons".
Shalev-Shwartz, Singer, Srebro and Cotter, "Pegasos: Primal Estimated sub-GrAdient SOlver for SVM".
"""

from typing import NamedTuple

import numpy as np

from ..data.datasets.generated import uniforms
from ..inputs import Array

MOST_UPDATES = 200
MOST_STEPS = 2000
#: A sum this near to 0 or 1, as a share of its terms' size, is taken to equal it.
TIE = 1e-12


class Run(NamedTuple):
    """Row t of each array is for the state after t steps, from t = 0."""

    alpha: Array
    u: Array
    #: How many of the steps so far have added each point.
    counts: Array

    @property
    def last(self) -> int:
        return len(self.alpha) - 1

    def added(self, t: int) -> Array:
        """The points that step t added. There is no step 0."""
        return np.flatnonzero(self.counts[t] - self.counts[max(t - 1, 0)])

    def objective(self, C: float) -> Array:
        """½‖f‖² + C Σ max(0, 1 − u), in which ‖f‖² = Σ α u."""
        return (self.alpha * self.u / 2 + C * np.maximum(0, 1 - self.u)).sum(axis=1)


def _margins(K: Array, y: Array, alpha: Array) -> Array:
    """Each point's u, which is exactly 0 where its terms cancel."""
    u, lengths = y * ((alpha * y) @ K), np.sqrt(K.diagonal())
    largest = np.multiply.outer(alpha @ lengths, lengths)  # terms can cancel inside K, too
    return np.where(np.abs(u) <= TIE * largest, 0.0, u)


def perceptron(K: Array, y: Array, first: int = 0) -> Run:
    """Goes round the points from `first`, and adds 1 to the α of each that has u ≤ 0.

    A step is one such update. It ends when every u > 0, or after MOST_UPDATES.
    """
    n, start = len(y), first
    alphas, us = [np.zeros(n)], [np.zeros(n)]
    while len(alphas) <= MOST_UPDATES and len(wrong := np.flatnonzero(us[-1] <= 0)):
        met = wrong[((wrong - start) % n).argmin()]
        alphas.append(alphas[-1] + (np.arange(n) == met))
        us.append(_margins(K, y, alphas[-1]))
        start = met + 1
    return Run(np.array(alphas), np.array(us), np.array(alphas, int))


def mistake_bound(K: Array, norm: float) -> int:
    """Novikoff's R²‖f‖², the most updates that the perceptron can need if an f of this norm has every u ≥ 1."""
    return int(K.diagonal().max() * norm**2 * (1 + 1e-6))


def drawn_points(n: int, seed: int) -> Array:
    """The point that Pegasos looks at in each step."""
    return (n * uniforms(seed, MOST_STEPS)).astype(int)


def subgradient_descent(K: Array, y: Array, C: float, drawn: Array | None = None) -> Run:
    """MOST_STEPS on ½‖f‖² + C Σ max(0, 1 − u), of size 1/t. At its kink, the hinge's slope is taken to be 0.

    Each step looks at every point, or else, as Pegasos does, at one of `drawn`, which stands for all n. Step t
    multiplies f by 1 − 1/t and adds the points with u < 1, so that α is always a multiple of counts/t.
    """
    n, signed = len(y), np.outer(y, y) * K
    weight = C if drawn is None else C * n
    added = np.zeros((MOST_STEPS + 1, n), int)
    total = np.zeros(n)  # t times each point's u
    for t in range(MOST_STEPS):
        edge = max(t, 1) * (1 - TIE)
        if drawn is None:
            added[t + 1] = inside = total < edge
            total += weight * (signed @ inside)
        elif total[drawn[t]] < edge:
            added[t + 1, drawn[t]] = 1
            total += weight * signed[drawn[t]]
    counts = added.cumsum(axis=0)
    alpha = weight * counts / np.arange(MOST_STEPS + 1).clip(1)[:, None]
    return Run(alpha, _margins(K, y, alpha), counts)
