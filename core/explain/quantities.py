"""The numbers that textbooks ask for: w and b, ‖f‖, the margin's width, the primal and dual values, and slack."""

from typing import NamedTuple

import numpy as np

from ..data.datasets import Plane, Points
from ..inputs import Array
from ..model.formulas.flaws import place
from ..model.kernels import Gaussian, Kernel, Laplacian, Typed
from ..model.losses import Loss
from ..solver.solution import Solution
from . import equation
from .text import interval, number

STATE_NAMES = {"zero": "α = 0", "slope": "on a slope", "kink": "at a kink", "bound": "at the bound"}


class Quantity(NamedTuple):
    #: Its name as a column of a file.
    key: str
    label: str
    value: float

    @property
    def text(self) -> str:
        return number(self.value, 3 if self.key == "margin_width" else 5)


def margin_edge(loss: Loss) -> float | None:
    """Where the flat part begins, else the kink nearest the minimum; None if neither is on the positive side."""
    lowest = loss.minimizers[0] if loss.minimizers else 0.0
    edge = lowest if loss.flat else min(loss.kinks, key=lambda kink: abs(kink - lowest), default=0.0)
    return edge if edge > 0 else None


def band_edge(loss: Loss) -> float:
    """The |g| at the edges of the band that is drawn around the boundary."""
    return margin_edge(loss) or 1.0


def norm(solution: Solution) -> float:
    """‖f‖, or 0 if f is nothing but rounding. Its values tell, since a square root turns 1e-16 into 1e-8."""
    problem = solution.problem
    f = problem.g_at(solution.u) - problem.space.on_data @ solution.weights
    return solution.norm if np.abs(f).max() > solution.tolerance.max() else 0.0


def margin_width(solution: Solution) -> float:
    """In feature space, which for a linear kernel is the plane as the fit sees it."""
    length = norm(solution)
    return 2 * band_edge(solution.problem.loss) / length if length else np.inf


def is_straight(solution: Solution) -> bool:
    """Whether g is w · x + b, so that w and the margin's width can be seen among the points."""
    return solution.w is not None and solution.problem.bias in ("none", "constant")


def width_unit(solution: Solution, plane: Plane) -> str:
    if not is_straight(solution):
        return " in feature space"
    return " in standardised units" if plane.standardised else ""


def gamma(kernel: Kernel) -> float | None:
    """The kernel's width as most libraries take it: the factor on the distance in the exponent."""
    if isinstance(kernel, Gaussian):
        return 1 / (2 * kernel.sigma**2)
    return 1 / kernel.sigma if isinstance(kernel, Laplacian) else None


def slack(solution: Solution) -> Array:
    """How far each u falls short of 1, or in regression how far it lies outside the tube."""
    u, problem = solution.settled_u, solution.problem
    wanted = (1.0, np.inf) if problem.classify else problem.loss.minimizers or (0.0, 0.0)
    return np.abs(u - np.clip(u, *wanted))


def value_at(solution: Solution, plane: Plane, xy: Array) -> Array:
    """g at places on the plane, in the axes' own units. In regression only the first coordinate counts."""
    classify = solution.problem.classify
    g = solution.decision_function(plane.arrays(Points(xy, np.ones(len(xy)) if classify else None))[0])
    g[np.abs(g) <= solution.tolerance.min()] = 0
    return g if classify else plane.y.own(g)


def no_value(solution: Solution, plane: Plane, at: Array) -> str:
    """Why g is not finite at this place on the plane."""
    problem = solution.problem
    X = plane.arrays(Points(at, [1] if problem.classify else None))[0]
    flaw = problem.kernel.undefined(X, problem.X) if isinstance(problem.kernel, Typed) else None
    if not flaw:
        return "g is too large to compute"
    where = place(at[: X.shape[1]])
    return f"g has no value at x = {where}, where {flaw.subject[0].lower()}{flaw.subject[1:]} is not finite"


def of_fit(solution: Solution, plane: Plane) -> list[Quantity]:
    """w and b are in the axes' own units. The rest are as the fit sees them."""
    problem, found = solution.problem, []
    if is_straight(solution):
        polynomial = equation.coefficients(solution, plane)
        if problem.X.shape[1] > 1:
            found += [Quantity("w1", "w₁", polynomial[1, 0]), Quantity("w2", "w₂", polynomial[0, 1])]
        else:
            found.append(Quantity("w", "w", polynomial[1, 0]))
        found.append(Quantity("b", "b", polynomial[0, 0]))
    for k, (name, w) in enumerate(equation.feature_weights(solution, plane), start=1):
        found.append(Quantity(f"w{k}", f"w for {name}", w))
    if equation.feature_weights(solution, plane) and problem.bias in ("none", "constant"):
        found.append(Quantity("b", "b", equation.coefficients(solution, plane)[0, 0]))
    found.append(Quantity("norm", "‖f‖", norm(solution)))
    if problem.classify:
        found.append(Quantity("margin_width", f"margin width{width_unit(solution, plane)}", margin_width(solution)))
    found.append(Quantity("primal", "primal value", solution.objective))
    if not np.isnan(solution.dual_objective):
        found.append(Quantity("dual", "dual value", solution.dual_objective))
    if rate := gamma(problem.kernel):
        found.append(Quantity("gamma", "γ", rate))
    return found


def units(solution: Solution, plane: Plane) -> str:
    """What the inputs of the equation are, and the one rule for units. Empty if there is nothing to say."""
    axes = dict(zip(equation.input_names(solution), (plane.x, plane.y), strict=False))
    if not solution.problem.classify:
        axes["y"] = plane.y
    sentences = [f"{name} is {axis.title}." for name, axis in axes.items() if axis.title != name]
    if plane.standardised:
        seen = " and ".join(equation.standardised(name, axis) for name, axis in axes.items())
        sentences.append(
            f"Units: {', '.join(axes)}, g, w and b are in the data's own. The fit itself is made on {seen}, "
            "in standard deviations (s.d.), and K, u, α and all the other numbers are its own."
        )
        if isinstance(solution.problem.kernel, Typed):
            sentences.append("So what was typed acts on those standardised inputs.")
    return " ".join(sentences)


def point_names(points: Points) -> list[str]:
    """Each point's row in the user's file, or else its number from 1."""
    rows = range(1, len(points) + 1) if points.rows is None else points.rows.tolist()
    return [str(row or "added") for row in rows]


def _span(low: float, high: float) -> str:
    return interval(low, high) if low < high else f"only {number(low, 4)}"


def point_table(solution: Solution, points: Points, plane: Plane, which: range) -> tuple[list[str], list[list[str]]]:
    """The headings, and a row of text for each of these points."""
    problem, loss = solution.problem, solution.problem.loss
    g = problem.g_at(solution.settled_u)
    g = g if problem.classify else plane.y.own(g)
    slacks, (lows, highs), corners = slack(solution), solution.alpha_bounds, loss.corners[:, 0].tolist()
    noise, names = solution.tolerance, point_names(points)

    def row(i: int) -> list[str]:
        label = ["+1" if problem.y[i] > 0 else "−1"] if problem.classify else []
        value, u = (0.0 if abs(v) <= noise[i] else v for v in (g[i], solution.settled_u[i]))
        fitted = (
            number(value, 4),
            number(u, 4, corners),
            number(slacks[i], 4),
            number(solution.alpha[i], 4, problem.box),
        )
        place = (number(x, 10) for x in points.xy[i, : problem.X.shape[1] if problem.classify else 2])
        return [names[i], *place, *label, *fitted, _span(lows[i], highs[i]), STATE_NAMES[solution.state[i]]]

    first = "Point" if points.rows is None else "Row"
    head = [first, *equation.input_names(solution), "y", "g", "u", "slack", "α", "α allowed", "state"]
    rows = [row(i) for i in which]
    if not solution.alpha_is_unique:
        head.insert(-1, "α for this g" if loss.capped_parts else "α optimal")
        for cells, least, greatest in zip(rows, *solution.alpha_range(which), strict=True):
            cells.insert(-1, _span(least, greatest))
    return head, rows
