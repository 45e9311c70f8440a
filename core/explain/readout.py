"""What the theorem predicts from the shape of a loss, beside what a fit shows."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ..model.losses import Loss
from ..model.problem import Problem
from ..solver.solution import Solution
from .narration import flat_part, flat_parts
from .text import count, interval, number


def is_weighted(problem: Problem) -> bool:
    """Whether weights other than a class's stretch the points' intervals. Those of a constraint have no end to move."""
    is_stretched = not problem.loss.is_constraint and bool((problem.sample_weight != problem.has_weight).any())
    return is_stretched and problem.class_weight == 1


def has_box(loss: Loss) -> bool:
    return bool(np.isfinite(loss.slope_limits).all())


def _caps_alpha(loss: Loss) -> bool:
    """Whether some bound limits the size of α. A bound at 0, as in the squared hinge, fixes only its sign."""
    return any(np.isfinite(limit) and limit != 0 for limit in loss.slope_limits)


def box_kind(loss: Loss) -> str:
    if has_box(loss):
        return "box"
    return "one-sided bound" if _caps_alpha(loss) else "no box"


def kinks(loss: Loss) -> str:
    return "u = " + ", ".join(map(number, loss.kinks)) if loss.kinks else "none"


def slope_bound(loss: Loss) -> str:
    low, high = loss.slope_limits
    if has_box(loss):
        return interval(low, high)
    if np.isfinite(low):
        return f"slope ≥ {number(low)}"
    if np.isfinite(high):
        return f"slope ≤ {number(high)}"
    return "none"


def in_units_of_C(value: float, C: float) -> str:
    return "0" if value == 0 else {"1": "C", "−1": "−C"}.get(number(value / C), f"{number(value / C)} C")


def box(solution: Solution, weight: float = 1) -> str:
    """That of a point with this weight."""
    return "[{}, {}]".format(*(in_units_of_C(weight * end, solution.problem.C) for end in solution.problem.box))


def _by_class(solution: Solution, bound: Callable[[float], str]) -> str:
    """`bound` words a bound for a weight. With a class weight it is given for each class, if they differ."""
    heavy, usual = bound(solution.problem.class_weight), bound(1)
    return usual if heavy == usual else f"{heavy} for class +1 and {usual} for class −1"


def boxes(solution: Solution) -> str:
    return _by_class(solution, partial(box, solution))


def largest(solution: Solution) -> float:
    return float(np.abs(solution.alpha).max())


def _predicted_bounds(solution: Solution) -> str:
    low, high = solution.problem.box

    def bound(end: float) -> str:
        return _by_class(solution, lambda weight: in_units_of_C(weight * end, solution.problem.C))

    if has_box(solution.problem.loss):
        return f"α in {boxes(solution)}: the slope is bounded"
    if np.isfinite(low):
        return f"α ≥ {bound(low)}, with no ceiling: the slope is bounded on one side only"
    if np.isfinite(high):
        return f"α ≤ {bound(high)}, with no floor: the slope is bounded on one side only"
    return "none: the slope is unbounded on both sides"


def _observed_bounds(solution: Solution) -> str:
    size = f"largest |α| {number(largest(solution))}"
    if not _caps_alpha(solution.problem.loss):
        return size
    return f"{solution.counts['bound']} at the bound; {size}"


def predictions(solution: Solution) -> list[tuple[str, str, str]]:
    """Rows of a feature, what the shape predicts for it, and what this fit shows."""
    problem, loss, found = solution.problem, solution.problem.loss, solution.counts
    low, high = problem.box
    sign = "α ≥ 0" if low == 0 else "α ≤ 0" if high == 0 else ""
    return [
        (
            "Zeros",
            f"possible: flat for {flat_part(loss)}" if flat_parts(loss) else "none forced: no flat part",
            f"{found['zero']} of {problem.n}",
        ),
        ("Box", _predicted_bounds(solution), _observed_bounds(solution)),
        (
            "Sign of α",
            f"{sign}: the slope never changes sign" if sign else "either: V falls, then rises",
            f"{(solution.alpha > 0).sum()} positive, {(solution.alpha < 0).sum()} negative",
        ),
        (
            "Pinned",
            f"possible at {kinks(loss)}" if loss.kinks else "none: no kink",
            count(found["kink"], "point"),
        ),
    ]


def morph_effect(name: str, solution: Solution) -> str:
    """What a morph of the hinge has done to this fit."""
    found, problem = solution.counts, solution.problem
    if name == "round":
        zeros = "remain" if found["zero"] else "are still possible, though this fit has none"
        return f"**No kink, so no point is pinned.** The flat part is still there, so zeros {zeros}."
    if name == "tilt":
        negative = int((solution.alpha < 0).sum())
        return (
            f"**No flat part, so nothing forces a zero.** The box is now {boxes(solution)}, with {negative} α below 0."
        )
    above = int((solution.alpha > problem.costs).sum())
    ceiling = "C" if problem.class_weight == 1 else "C × weight"
    seen = f"{count(above, 'point')} with u < 1 now {'has' if above == 1 else 'have'} α > {ceiling}"
    if not above:
        seen = f"α may pass {ceiling}, though here no point has u < 1"
    return f"**The steep side's slope has no bound, so α has no ceiling:** {seen}. Of the box, only α ≥ 0 is left."
