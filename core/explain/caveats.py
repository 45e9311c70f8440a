"""What a result would leave out, though it is certified: that it predicts one class, or is one optimum of many."""

import numpy as np

from ..data.datasets import Plane
from ..solver.capping import LocalMinimum
from ..solver.solution import Solution
from . import quantities
from .equation import bias_values
from .text import interval, number

FINEST_SAMPLES = 320  # the most that a surface has along an axis
LOCAL = "It is only a local minimum: another start may end lower."


def only_class(solution: Solution) -> int | None:
    """The label that every training point is given, if there is one. It is 0 if g is 0 at them all."""
    g = solution.problem.g_at(solution.u)
    signs = np.where(np.abs(g) > solution.tolerance, np.sign(g), 0)
    return int(signs[0]) if solution.problem.classify and not np.ptp(signs) else None


def one_class(solution: Solution, on_whole_plot: bool = False) -> str:
    """The widest claim that is known to be true. Only a plot can tell whether it holds `on_whole_plot`."""
    problem, label = solution.problem, only_class(solution)
    if label is None:
        return ""
    is_level = problem.bias in ("none", "constant") and not quantities.norm(solution)
    if label == 0:
        return f"**g = 0 {'everywhere' if is_level else 'at every point'}, so it predicts neither class.**"
    if is_level:
        return "**It predicts one class everywhere.**"
    if on_whole_plot:
        return "**It predicts one class everywhere on the plot.**"
    return "**It predicts one class for every training point.**" if np.ptp(problem.y) else ""


def alpha(solution: Solution) -> str:
    if solution.alpha_is_unique:
        return ""
    zeros, at_bound = (not solution.count_is_unique(state) for state in ("zero", "bound"))
    if zeros and at_bound:
        counts = ", with other numbers of zeros, support vectors and α at the bound"
    elif zeros:
        counts = ", with other numbers of zeros and support vectors"
    else:
        counts = ", with other numbers at the bound" if at_bound else ""
    return f"α is not unique: other α give the same g{counts}."


def bias(solution: Solution, plane: Plane) -> str:
    values = bias_values(solution, plane)
    if values and values[1] < values[2]:
        b, *ends = values
        claim = "does equally well" if isinstance(solution, LocalMinimum) else "is optimal"
        return f"b is an interval: all of {interval(*ends)} {claim}, and {number(b, apart_from=ends)} is shown."
    problem = solution.problem
    low, high = problem.loss.flat or (0.0, 0.0)
    if not values and problem.classify and not len(solution.support) and low > 0 and np.isinf(high):
        return "h is not unique: the bias alone has no loss, and nor has any larger multiple of it."
    return ""


def too_narrow(solution: Solution, plane: Plane) -> str:
    """A surface is drawn from samples, and a bump that falls between them is missed."""
    problem, sigma = solution.problem, getattr(solution.problem.kernel, "sigma", np.inf)
    span = max((axis.high - axis.low) / axis.scale for axis in (plane.x, plane.y))
    if problem.X.shape[1] != 2 or not problem.classify or sigma >= span / FINEST_SAMPLES:
        return ""
    is_unbiased = (np.abs(solution.weights) <= solution.tolerance.max()).all()
    between = " Away from the points g is 0, which is no class and counts as wrong." if is_unbiased else ""
    return f"σ is too small for the plot to show the boundary around each point.{between}"


def of_fit(solution: Solution, plane: Plane, on_whole_plot: bool = False) -> list[str]:
    """A sentence for each that applies, the gravest first. A fit that is not certified shows none of them."""
    if not solution.certificate.ok:
        return []
    local = LOCAL if isinstance(solution, LocalMinimum) else ""
    of_plot = one_class(solution, on_whole_plot), too_narrow(solution, plane)
    return list(filter(None, [*of_plot, local, alpha(solution), bias(solution, plane)]))
