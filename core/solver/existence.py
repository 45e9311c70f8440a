"""Whether a problem has a minimizer at all."""

import numpy as np

from ..errors import NoMinimizerError
from ..inputs import Array
from ..model.problem import Problem
from ..nnls import nnls


def require_minimizer(problem: Problem) -> None:
    """A loss that only approaches its infimum can be driven there for free by a bias that separates the classes."""
    if problem.loss.minimizers is not None:
        return
    if not _has_one_sided_function(problem.s[:, None] * (problem.space.on_data @ problem.space.whitening)):
        return
    alone = isinstance(problem.bias, str) and np.ptp(problem.y) == 0
    cause = "all points have the same label" if alone else "a bias function alone puts no point on the wrong side"
    remedy = "Add a point of the other class" if alone else "Choose a smaller bias space"
    raise NoMinimizerError(
        f"There is no minimizer: {cause}. The bias is not penalised, so scaling it up lowers the "
        f"{problem.loss.label.lower()} loss for ever. {remedy}, or use a loss that reaches its minimum, "
        "such as the hinge."
    )


def _has_one_sided_function(signed: Array) -> bool:
    """Whether some combination of the orthonormal columns is nowhere negative, and somewhere positive."""
    if signed.shape[1] <= 1:
        return bool(signed.size) and bool((signed >= 0).all() or (signed <= 0).all())
    # By Stiemke's lemma there is none exactly when positive weights, 1 + x say, balance the rows. Otherwise the least
    # imbalance is the largest sum of such a combination of length 1, which is 1 or more.
    _, imbalance = nnls(signed.T, -signed.sum(axis=0))
    return bool(np.linalg.norm(imbalance) > 0.5)
