"""What a loss's shape predicts for the share of support vectors, in words, and why it sometimes predicts nothing."""

import numpy as np

from ..data.datasets.truth import CurveTruth, LabelTruth, Truth
from ..model.kernels import Formula, Kernel
from ..model.losses import Loss, sparsity
from ..solver.solution import Solution
from ..theory import law
from .narration import flat_part
from .text import number, percent

NO_TRUTH = "only generated, unedited data have a known distribution"
#: A measured share within this of the limit has come close to it.
CLOSE = 0.035
#: A label with less than this chance seldom turns up near any one place in a sample.
TOO_RARE = 0.01


def shape_obstacle(loss: Loss) -> str:
    """Why the law says nothing of this loss, if it does not."""
    if loss.capped_parts:
        return "a capped loss is not convex"
    return "the hard margin has no slopes to compare" if loss.is_constraint else ""


def obstacle(loss: Loss, kernel: Kernel, truth: Truth | None) -> str:
    """Why no share is predicted, or nothing if one is."""
    if truth is None:
        return NO_TRUTH
    if reason := shape_obstacle(loss):
        return reason
    if isinstance(kernel, Formula):
        return "the law needs a kernel that can fit any shape, and no test on points can show that of a typed formula"
    if not kernel.interpolates:
        return "the law needs a kernel that can fit any shape, such as the Gaussian"
    if isinstance(truth, LabelTruth) and truth.has_repeats:
        return "with no noise these points coincide, and can share their α in many ways"
    return ""


def share(ends: law.Interval) -> str:
    least, most = map(percent, ends)
    return least if least == most else f"{least} to {most}"


def steepness(ends: law.Interval) -> str:
    least, most = map(number, ends)
    return least if least == most else f"{least} to {most}"


def reason(loss: Loss, truth: Truth, weight: float = 1) -> str:
    """From the shape to the share."""
    found = sparsity.pulls(loss)
    if loss.flat is None:
        return "This loss has no flat part, so every point pulls on the fit."
    if loss.task == "regression":
        if np.isinf(loss.flat).any():
            return f"This loss is flat for {flat_part(loss)}, so g slides away until no point pulls on it."
        return f"A point is a support vector if its noise carries it out of the flat part, {flat_part(loss)}."
    if found is None:
        return "This loss is flat at u = 0, so g = 0 costs nothing, and no point needs to pull."
    if not found.at_edge:
        return (
            "With no kink, **s = 0**: a point at the edge of the flat part cannot pull back. So wherever both labels "
            "occur, every point is a support vector."
        )
    least, most = found.opposite
    if weight != 1:
        return (
            f"An outvoted point pulls with **t = {steepness(found.opposite)}**, and others pull back with up to "
            f"**s = {number(found.at_edge)}** each. In class +1 both are **× {number(weight)}**, its weight, so +1 "
            f"wins the vote where η > {number(1 / (1 + weight), 2)}."
        )
    pulling = (
        f"A point with the rarer label pulls with **t = {steepness(found.opposite)}**"
        f"{' (a kink makes it a range)' if least < most else ''}, and others pull back with up to "
        f"**s = {number(found.at_edge)}** each"
    )
    assert isinstance(truth, LabelTruth)
    rarer = np.minimum(truth.etas, 1 - truth.etas)
    if np.ptp(rarer) > 1e-9 or least < most:
        return f"{pulling}. So each place needs 1 + t/s times its share of rarer labels, or else all of its points."
    total = rarer[0] * (1 + least / found.at_edge)
    outcome = f" = {percent(total)}** must pull" if total <= 1 else "** is over 100%, and all must pull"
    return f"{pulling}. Here {percent(rarer[0])} are rarer, so **{percent(rarer[0])} × (1 + t/s){outcome}."


def price(loss: Loss, truth: Truth | None, weight: float = 1) -> str:
    """What can be read from g in the limit."""
    if loss.task == "regression":
        if not isinstance(truth, CurveTruth) or (loss.flat and np.isinf(loss.flat).any()):
            return ""
        least, most = (round(float(end(law.shifts(loss, truth))), 2) for end in (np.min, np.max))
        if least == most == 0:
            return "The pulls balance on the true curve."
        side = "above" if least + most > 0 else "below"
        low, high = sorted((abs(least), abs(most)))
        if least * most < 0:
            return "The pulls balance above the true curve in some places, and below it in others."
        return f"The pulls balance {steepness((low, high))} {side} the true curve."
    readable = law.readable_etas(loss, weight)
    if not readable:
        return "The price: g cannot tell you η."
    if readable == [(0, 1)]:
        return "In return, g tells you every η."
    stretches = " and ".join(f"from {number(low, 2)} to {number(high, 2, [low, 1])}" for low, high in readable)
    return f"The price: g tells you η only {stretches}."


def gap(loss: Loss, truth: Truth, measured: float, weight: float = 1) -> str:
    """Why the largest fits are still far from the limit, if they are."""
    least, most = law.limit(loss, truth, weight)
    if least - CLOSE <= measured <= most + CLOSE:
        return ""
    if isinstance(truth, LabelTruth) and measured < least and (found := sparsity.pulls(loss)) and not found.at_edge:
        rarer = np.minimum(truth.etas, 1 - truth.etas)
        if np.mean((rarer > 0) & (rarer < TOO_RARE)) > CLOSE:
            return (
                "**That limit is out of reach here:** both labels can occur everywhere, but in many places one is too "
                "rare to turn up in so few points. Flip some labels to see the law."
            )
    shape = "curve" if loss.task == "regression" else "boundary"
    return (
        "**The approach is slow here:** the limit needs g to be near its best value everywhere. That takes more points "
        f"if the {shape} has fine detail, or if C or σ is far too large or too small."
    )


def row(solution: Solution, truth: Truth | None) -> tuple[str, str, str]:
    """For the studio's table: what the shape predicts, and what this fit shows."""
    problem, support = solution.problem, len(solution.support)
    why = obstacle(problem.loss, problem.kernel, truth)
    predicted = ""
    if truth and not why:
        predicted = f"{share(law.limit(problem.loss, truth, problem.class_weight))} of points, as n grows without end"
    return (
        "Support vectors",
        predicted or f"no share: {why}",
        f"{support} of {problem.n}: {percent(support / problem.n)}",
    )
