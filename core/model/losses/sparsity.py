"""The share of support vectors that a loss's shape leads to, as n grows. docs/mathematics.md derives it.

After Steinwart, "Sparseness of Support Vector Machines", and Bartlett and Tewari, "Sparseness vs Estimating
Conditional Probabilities".
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ...inputs import Array

if TYPE_CHECKING:
    from .base import Loss


class Pulls(NamedTuple):
    """The two slopes that decide the share, as steepnesses."""

    #: The end of the flat part that is nearer to u = 0.
    edge: float
    #: s: the hardest that a point at the edge can pull. It is 0 if there is no kink there.
    at_edge: float
    #: t: the least and the most that a point at −`edge` pulls. They differ only if there is a kink there.
    opposite: tuple[float, float]

    @property
    def thresholds(self) -> tuple[float, float]:
        """s / (s + t) for each t: the chance of the rarer label from which every point is a support vector."""
        least, most = self.opposite
        return self.at_edge / (self.at_edge + least), self.at_edge / (self.at_edge + most)


def pulls(loss: "Loss") -> Pulls | None:
    """None if the loss has no flat part, or is flat at 0."""
    if loss.flat is None or loss.flat[0] <= 0 <= loss.flat[1]:
        return None
    edge = min(loss.flat, key=abs)
    least, most = sorted(abs(float(slope)) for slope in loss.subgradient(-edge))
    return Pulls(edge, max(abs(float(slope)) for slope in loss.subgradient(edge)), (least, most))


def weighted_eta(eta: Any, weight: float) -> Any:
    """The +1 class's share of the weight where it has the share `eta` of the points. 1 / `weight` undoes it."""
    return eta if weight == 1 else weight * eta / (weight * eta + (1 - eta))


def label_shares(loss: "Loss", eta: Array, weight: float = 1) -> tuple[Array, Array]:
    """The least and the greatest limiting share where P(y = +1) is `eta`, with this weight for the +1 class.

    The label with less weight there is outvoted. All of its points pull, and the fewest that can hold them pull back.
    """
    rarer, found = np.minimum(eta, 1 - eta), pulls(loss)
    if found is None:
        share = np.full_like(rarer, 0.0 if loss.flat else 1.0)
        return share, share

    def share_for(opposite: float) -> Array:
        if not found.at_edge:
            return np.where(rarer > 0, 1.0, 0.0)
        ratio = opposite / found.at_edge
        needed = np.minimum(eta * (1 + weight * ratio), (1 - eta) * (1 + ratio / weight))
        return np.where(rarer > 0, np.minimum(1, needed), 0.0)

    return share_for(found.opposite[0]), share_for(found.opposite[1])


def bisect(is_past: Callable[[Array], Array], low: Array, high: Array, steps: int = 40) -> Array:
    """For each entry, where `is_past` turns from false to true."""
    for _ in range(steps):
        middle = (low + high) / 2
        past = is_past(middle)
        low, high = np.where(past, low, middle), np.where(past, middle, high)
    return (low + high) / 2


def best_shift(loss: "Loss", noise: Array) -> Array:
    """For each row of equally likely noise values, how far above the true curve the mean slope is 0.

    If it is 0 along a stretch, this is inside that stretch.
    """
    lowest = np.array(loss.minimizers or 0.0)
    reach = 1 + np.abs(lowest[np.isfinite(lowest)]).max(initial=0)
    low, high = noise.min(axis=-1) - reach, noise.max(axis=-1) + reach

    def mean_slope(shift: Array) -> Array:
        return loss.subgradient(noise - shift[..., None])[0].mean(axis=-1)

    first = bisect(lambda shift: mean_slope(shift) <= 0, low, high)
    last = bisect(lambda shift: mean_slope(shift) < 0, low, high)
    return (first + last) / 2


def noise_shares(loss: "Loss", noise: Array) -> Array:
    """For each row, the share of the residuals outside the flat part."""
    if loss.flat is None:
        return np.ones(noise.shape[:-1])
    residuals = noise - best_shift(loss, noise)[..., None]
    return ((residuals < loss.flat[0]) | (residuals > loss.flat[1])).mean(axis=-1)
