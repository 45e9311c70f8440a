"""What a fit shows, in sentences made from its own numbers."""

from collections.abc import Sequence

import numpy as np

from ..data.datasets import Plane, Points
from ..model.kernels import Kernel, Linear
from ..model.losses import Capped, Loss, PiecewiseLoss, named
from ..model.problem import Problem
from ..solver.capping import LocalMinimum
from ..solver.solution import Solution
from .text import count, interval, number

MODEL_NAMES: dict[type[Loss], str] = {
    named.Hinge: "Support vector machine (SVM)",
    named.HardMargin: "Hard-margin support vector machine (SVM)",
    named.SquaredHinge: "Support vector machine with squared slack",
    named.Logistic: "Kernel logistic regression",
    named.Square: "Regularization network (kernel ridge)",
    named.SquaredError: "Regularization network (kernel ridge)",
    named.EpsilonInsensitive: "Support vector regression",
    named.Pinball: "Kernel quantile regression",
}


def model_name(loss: Loss, kernel: Kernel) -> str:
    """What books call this model, or nothing if it has no usual name."""
    if isinstance(loss, named.Logistic) and isinstance(kernel, Linear):
        return "Logistic regression"
    if isinstance(loss, Capped) and isinstance(loss.loss, named.Hinge):
        return "Ramp-loss support vector machine"
    return MODEL_NAMES.get(type(loss), "")


def name(loss: Loss) -> str:
    if loss.is_constraint:
        return f"the {loss.label.lower().replace(' ', '-')} loss"
    return f"the {loss.label if loss.label == 'Huber' else loss.label[0].lower() + loss.label[1:]} loss"


def problem(loss: Loss, bias: str, weight: float = 1) -> tuple[str, str]:
    """What is minimised with this weight for the +1 class, and where α must then lie. Formulas are LaTeX in dollars."""
    g = {"none": "f", "constant": "f + b"}.get(bias, "f + h")
    classify = loss.task == "classification"
    u = r"margin $u_i = y_i\,g(x_i)$" if classify else "residual $u_i = y_i - g(x_i)$"
    alpha, norm = r"\means{alpha}{\alpha_i}", r"\frac12 \|f\|^2"
    if loss.is_constraint:
        return (
            f"Minimise ${norm}$ over $g = {g}$, keeping every {u} at 1 or more.",
            rf"Then ${alpha} \ge 0$, and is 0 if $u_i > 1$.",
        )
    also = ", at every local minimum" if loss.capped_parts else ""
    if weight != 1:
        costs = f"$C_i$ is ${number(weight, 6).replace(',', '')}\\,C$ in class +1, else $C$"
        return (
            rf"Minimise $\sum C_i \means{{loss}}{{V}}(u_i) + {norm}$ over $g = {g}$, with the {u}; {costs}.",
            rf"Then ${alpha} \in -C_i\,\means{{slope}}{{\partial V}}(u_i)${also}.",
        )
    return (
        rf"Minimise $C \sum \means{{loss}}{{V}}(u_i) + {norm}$ over $g = {g}$, with the {u}.",
        rf"Then ${alpha} \in {'-' if classify else ''}C\,\means{{slope}}{{\partial V}}(u_i)${also}.",
    )


def _with_parameters(part: Loss | Kernel, noun: str) -> str:
    if not hasattr(part, "label"):  # a sum or a multiple of kernels
        return f"{noun} {part!r}"
    if isinstance(part, Capped):
        return f"{_with_parameters(part.loss, noun)} capped at {number(part.cap, 6)}"
    values = [f"{p.symbol} = {number(getattr(part, key), 6)}" for key, p in part.parameters().items()]
    if not values or isinstance(part, PiecewiseLoss):  # only its picture describes a drawn loss
        return f"{part.label} {noun}"
    return f"{part.label} {noun} ({', '.join(values)})"


def model(problem: Problem) -> str:
    """The loss, the kernel, C and the bias, in a line."""
    if callable(problem.bias):
        bias = "a bias space of your own"
    else:
        bias = "no bias" if problem.bias == "none" else f"{problem.bias} bias"
    loss, kernel = _with_parameters(problem.loss, "loss"), _with_parameters(problem.kernel, "kernel")
    cost = "" if problem.loss.is_constraint else f"C = {number(problem.C, 6)}"
    weights = "weighted points" if (problem.sample_weight != 1).any() else ""
    if problem.class_weight != 1:
        weights = f"weight {number(problem.class_weight, 6)} for class +1"
    return ", ".join(filter(None, [loss, kernel, cost, bias, weights]))


def point_name(points: Points, plane: Plane, i: int) -> str:
    """A point by its row in the user's file, or else by its number from 1, and its class."""
    if points.rows is None:
        name = f"Point {i + 1}"
    elif points.rows[i]:
        name = f"Row {points.rows[i]}"
    else:
        name = "An added point"
    return name if points.labels is None else f"{name}, class {plane.name(points.labels[i])}"


def flat_parts(loss: Loss) -> list[tuple[float, float]]:
    """Each interval on which the slope is 0, from left to right."""
    return sorted([*loss.capped_parts, *([loss.flat] if loss.flat else [])])


def flat_part(loss: Loss) -> str:
    return " and ".join(_stretch(*part) for part in flat_parts(loss)) or "none"


def _stretch(low: float, high: float) -> str:
    if np.isinf(low):
        return "every u" if np.isinf(high) else f"u ≤ {number(high)}"
    return f"u ≥ {number(low)}" if np.isinf(high) else f"{number(low)} ≤ u ≤ {number(high)}"


def _capped_reason(solution: LocalMinimum, zeros: int) -> str:
    capped = int(solution.is_capped.sum())
    at_cap = f"{count(capped, 'point')} {'is' if capped == 1 else 'are'} at the cap"
    if not capped:
        at_cap = "no point is at the cap"
    if zeros == capped:
        return at_cap
    lowest = "the flat part" if solution.problem.loss.flat else "the loss's lowest point"
    return f"{at_cap}, and {zeros - capped} {'is' if zeros - capped == 1 else 'are'} on {lowest}"


def summary(solution: Solution) -> str:
    """How many coefficients are 0, and the reason that fits this loss and this fit."""
    if not solution.certificate.ok:
        claim = "" if isinstance(solution, LocalMinimum) else " optimal"
        return f"This fit is not certified{claim}, so its coefficients show nothing about the loss."
    loss, unweighted = solution.problem.loss, int((~solution.problem.has_weight).sum())
    zeros = solution.counts["zero"] - unweighted
    those = "that point lies" if zeros == 1 else "those points lie"
    if isinstance(solution, LocalMinimum):
        reason = _capped_reason(solution, zeros)
    elif loss.minimizers is None:
        reason = f"{name(loss)} is never flat, so every point pulls on the fit"
    elif loss.flat is None and zeros:
        reason = f"{those} exactly at the minimum, u = {number(loss.minimizers[0])}, though {name(loss)} is not flat"
    elif loss.flat is None:
        reason = f"{name(loss)} has no flat part, so nothing forces an α to 0"
    elif zeros:
        reason = f"{those} where {name(loss)} is flat"
    else:
        reason = f"{name(loss)} is flat for {flat_part(loss)}, but here no point gets inside that part"
    if unweighted:
        reason = f"{unweighted} for a weight of 0, and {zeros or 'no'} more because {reason}"
    return f"**{zeros + unweighted} of {solution.problem.n} coefficients are exactly 0:** {reason}."


def _bound_name(low: float, high: float) -> str:
    if np.isinf(low):
        return "the ceiling on α"
    return "the floor under α" if np.isinf(high) else "an end of the box"


def points(solution: Solution, which: Sequence[int]) -> list[str]:
    """For each of these points: where u lies, the slopes there, and so what α may be."""
    problem, loss = solution.problem, solution.problem.loss
    corners = loss.corners[:, 0].tolist()
    rule, certified = "−C" if problem.classify else "C", solution.certificate.ok
    states, us, alphas, weights = (
        column.tolist() for column in (solution.state, solution.settled_u, solution.alpha, problem.sample_weight)
    )
    allowed, boxes, slopes = (
        np.transpose(ends).tolist()
        for ends in (solution.alpha_bounds, problem.boxes, loss.subgradient(solution.settled_u))
    )

    def sentence(i: int) -> str:
        state, u, alpha, box, (left, right) = states[i], us[i], alphas[i], boxes[i], slopes[i]
        at, value = f"u = {number(u, apart_from=corners)}", number(alpha, apart_from=box)
        if not certified:
            return f"{at} and α = {value}, in a fit that is not certified."
        if weights[i] == 0:
            return f"{at}, but its weight is 0, so it takes no part and **α = 0**."
        if isinstance(solution, LocalMinimum) and solution.is_capped[i]:
            return f"{at} is so far off that its loss is at the cap, where the slope is 0, so **α = 0**."
        if left < right:
            return (
                f"{at} is at a kink, where the slopes run from {number(left)} to {number(right)}, "
                f"so α may be anything in {interval(*allowed[i])}. Here **α = {value}**."
            )
        if state == "zero":
            return f"{at} is {'in the flat part' if loss.flat else 'the minimum'}, where the slope is 0, so **α = 0**."
        if alpha == 0:
            return f"{at} is so far out that the slope, and so α, is too small for a computer to hold, but **not 0**."
        slope = number(left, apart_from=loss.slope_limits)
        weight = "" if weights[i] == 1 else f" × its weight {number(weights[i])}"
        result = f"so α = {rule}{weight} × slope: **α = {value}**"
        if state == "bound":
            return f"at {at} the slope is {slope}, as steep as this side gets, {result}, {_bound_name(*box)}."
        return f"at {at} the slope is {slope}, {result}."

    return [sentence(i) for i in which]
