"""Labels drawn with known probabilities: what a fit recovers of them, and how many support vectors it needs."""

from functools import lru_cache

import numpy as np

from ..data.datasets import Points
from ..data.datasets.generated import uniforms
from ..errors import InputError
from ..evaluation.left_out import left_out_u
from ..inputs import Array
from ..model.kernels import Gaussian, Kernel, Linear
from ..model.losses import Loss
from ..model.losses.named import Hinge, Logistic, sigmoid
from ..solver.fitting import fit_quietly
from ..solver.solution import Solution
from .samples import certified, solve

#: For `ramp` with x uniform on [−2, 2]: twice the Bayes risk, the mass of the noisy region, and everything.
SUPPORT_LIMITS = {"hinge": 0.25, "squared-hinge": 0.5, "square": 1.0}

#: The number of points on which `trial_fit` tests the law.
TRIAL_SIZE = 400


def smooth(x: Array) -> Array:
    return sigmoid(2 * x)


def ramp(x: Array) -> Array:
    """Labels are certain outside [−1, 1]."""
    return np.clip((x + 1) / 2, 0, 1)


def sample(truth: str, n: int, seed: int) -> tuple[Array, Array]:
    place, coin = uniforms(seed, 2 * n).reshape(n, 2).T
    x = 4 * place - 2
    return x[:, None], np.where(coin < {"smooth": smooth, "ramp": ramp}[truth](x), 1, -1)


@lru_cache(maxsize=128)
def fit_to_sample(truth: str, n: int, loss: Loss, seed: int = 0) -> Solution:
    return certified(fit_quietly(*sample(truth, n, seed), loss, Gaussian(0.7), 1, "constant"))


@lru_cache(maxsize=16)
def trial_fit(loss: Loss, flip: float = 0.1) -> Solution:
    """A fit to data that reach the law's limit quickly.

    Two classes, one on each side of x = 0, have exactly this share of their labels flipped. In regression, a curve has
    noise that is spread evenly from −1 to 1.
    """
    place, coin = uniforms(0, 2 * TRIAL_SIZE).reshape(TRIAL_SIZE, 2).T
    rank = (coin.argsort().argsort() + 0.5) / TRIAL_SIZE
    if loss.task == "classification":
        side = np.resize([-1, 1], TRIAL_SIZE)
        x, y = side * (1 + place), np.where(rank < flip, -side, side)
    else:
        x = 4 * place - 2
        y = np.sin(x) + 2 * rank - 1
    return fit_quietly(x[:, None], y, loss, Gaussian(1), 1, "constant")


def measured_share(loss: Loss, flip: float = 0.1) -> float | None:
    """The trial fit's share of support vectors. None if it is not certified."""
    solution = trial_fit(loss, flip)
    return len(solution.support) / TRIAL_SIZE if solution.certificate.ok else None


def platt_scaled(C: float, x: Array) -> tuple[Array, Array]:
    """At x: the hinge's g, and the probability from a logistic fit to g at fresh points. The truth is `smooth`."""
    hinge = certified(fit_quietly(*sample("smooth", 600, 0), Hinge(), Gaussian(1.5), C, "constant"))
    fresh, labels = sample("smooth", 600, 1)
    scale = certified(
        fit_quietly(hinge.decision_function(fresh)[:, None], labels, Logistic(), Linear(), 100, "constant")
    )
    g = hinge.decision_function(x[:, None])
    return g, sigmoid(scale.decision_function(g[:, None]))


def left_out_errors(points: Points, kernel: Kernel, C: float) -> tuple[Solution, Array]:
    """The hinge fit with no bias, and which points are misjudged by a fit made without them.

    Unlike `leave_one_out`, it refits every point, since the lesson is showing which of them can fail.
    """
    whole = solve(points, Hinge(), kernel, C, "none")
    u = np.array([left_out_u(whole, point) for point in range(len(points))])
    if np.isnan(u).any():
        raise InputError("A fit with one point left out is not certified optimal, so the errors cannot be counted")
    return whole, u <= 0
