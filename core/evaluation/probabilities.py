"""Estimates of η = P(y = +1 | x) from g, for a loss that can give them."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from .. import inputs
from ..errors import InputError
from ..inputs import Array
from ..model.losses import Loss, sparsity
from ..theory import law

CERTAIN = 300.0  # a g beyond this has η = 0 or 1 to rounding, and could overflow a slope


@lru_cache(maxsize=64)
def why_no_probabilities(loss: Loss) -> str:
    """Empty if each η has a best g of its own, so that η can be read back from g."""
    if loss.task != "classification":
        return "a regression has no classes"
    if loss.is_constraint:
        return "the hard margin has a fit only where the classes never mix"
    if loss.capped_parts:
        return "a capped loss ignores the points that it gets badly wrong"
    return "under this loss, many chances have the same best g" if law.lost_etas(loss) else ""


def probability(loss: Loss, g: ArrayLike, weight: float = 1) -> Array:
    """The η for which g is best, from weight η V′(g) = (1 − η) V′(−g). `weight` is that of the +1 class.

    No η has a best g beyond the loss's lowest point, so such a g is read as 0 or 1.
    """
    if reason := why_no_probabilities(loss):
        raise InputError(f"{loss!r} gives no probabilities: {reason}.")
    reach = min(map(abs, loss.minimizers or (CERTAIN,)))
    g = np.clip(g, -reach, reach)
    here, mirrored = (np.abs(loss.subgradient(u)).min(axis=0) for u in (g, -g))
    with np.errstate(invalid="ignore"):  # a typed kernel can leave g without a value, and then η has none
        eta = np.where(np.isnan(g), np.nan, mirrored / (here + mirrored))
    result: Array = sparsity.weighted_eta(eta[()], 1 / inputs.positive("weight", weight))
    return result
