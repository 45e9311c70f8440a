"""The limiting share of support vectors on a known distribution, and the probabilities that it costs."""

from functools import lru_cache

import numpy as np

from ..data.datasets.truth import LabelTruth, Truth
from ..inputs import Array
from ..model.losses import Loss, sparsity

Interval = tuple[float, float]
FAR = 50.0  # a best g beyond this is out of any picture


@lru_cache(maxsize=64)
def limit(loss: Loss, truth: Truth, weight: float = 1) -> Interval:
    """The least and the greatest limit, as a mean over x. Here and below, `weight` is that of the +1 class."""
    if isinstance(truth, LabelTruth):
        least, most = loss.support_share_range(truth.etas, weight)
        return float(least.mean()), float(most.mean())
    lowest, highest = loss.flat or (np.inf, -np.inf)
    share = float(np.mean((residuals(loss, truth) < lowest) | (residuals(loss, truth) > highest)))
    return share, share


@lru_cache(maxsize=8)
def shifts(loss: Loss, truth: Truth) -> Array:
    """In regression, how far above the true curve the best g is, at each of the truth's places."""
    assert not isinstance(truth, LabelTruth)
    return sparsity.best_shift(loss, truth.noise_values)


def residuals(loss: Loss, truth: Truth) -> Array:
    """Equally likely residuals of the best g."""
    assert not isinstance(truth, LabelTruth)
    return (truth.noise_values - shifts(loss, truth)[:, None]).ravel()


def best_g(loss: Loss, eta: Array, weight: float = 1) -> Array:
    """The g of least expected loss, η V(g) + (1 − η) V(−g), for 0 < η < 1. Of several, the nearest to 0."""
    eta = sparsity.weighted_eta(eta, weight)

    def slopes(g: Array) -> tuple[Array, Array]:
        (left, right), (mirrored_left, mirrored_right) = loss.subgradient(g), loss.subgradient(-g)
        return eta * left - (1 - eta) * mirrored_right, eta * right - (1 - eta) * mirrored_left

    reach = np.full_like(eta, max(FAR, 2 * np.abs(loss.corners[:, 0]).max(initial=0)))
    lowest = sparsity.bisect(lambda g: slopes(g)[1] >= 0, -reach, reach)
    highest = sparsity.bisect(lambda g: slopes(g)[0] > 0, -reach, reach)
    return np.clip(0, lowest, highest).round(8) + 0.0


def _etas_with_best(loss: Loss, g: float) -> Interval:
    """The η for which this g is best: the expected loss's left slope is at most 0, and its right at least 0."""
    (left, right), (mirrored_left, mirrored_right) = loss.subgradient(g), loss.subgradient(-g)
    low, high = 0.0, 1.0
    # Each condition says that a straight function of η is at most 0.
    for at_zero, at_one in ((-mirrored_right, left), (mirrored_left, -right)):
        if at_zero > 0 and at_one > 0:
            return 0.0, 0.0
        if at_zero > 0:
            low = max(low, float(at_zero / (at_zero - at_one)))
        elif at_one > 0:
            high = min(high, float(at_zero / (at_zero - at_one)))
    return low + 0.0, high + 0.0


def lost_etas(loss: Loss, weight: float = 1) -> list[Interval]:
    """The stretches of η along which the best g does not move, so that η cannot be read from it. In order."""
    places = {0.0, *loss.kinks, *(-kink for kink in loss.kinks)}
    merged: list[Interval] = []
    for low, high in sorted(_etas_with_best(loss, g) for g in places):
        if high - low <= 1e-9:
            continue
        if merged and low <= merged[-1][1] + 1e-9:
            merged[-1] = merged[-1][0], max(high, merged[-1][1])
        else:
            merged.append((low, high))
    return [(sparsity.weighted_eta(low, 1 / weight), sparsity.weighted_eta(high, 1 / weight)) for low, high in merged]


def readable_etas(loss: Loss, weight: float = 1) -> list[Interval]:
    ends = [0.0, *(end for stretch in lost_etas(loss, weight) for end in stretch), 1.0]
    return [(low, high) for low, high in zip(ends[::2], ends[1::2], strict=True) if high - low > 1e-9]
