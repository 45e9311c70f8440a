"""Check a fit against the theorem. The theorem is an "if and only if", so this needs nothing from the solver."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..inputs import Array
from ..model.problem import Problem


class Condition(NamedTuple):
    name: str
    residual: float
    tolerance: float

    @property
    def ok(self) -> bool:
        return bool(np.isfinite(self.residual) and self.residual <= self.tolerance)


@dataclass(frozen=True, repr=False)
class Certificate:
    """The three conditions of the theorem and the duality gap; docs/mathematics.md defines each residual."""

    conditions: tuple[Condition, Condition, Condition, Condition]

    @property
    def ok(self) -> bool:
        return all(condition.ok for condition in self.conditions)

    @property
    def expansion(self) -> float:
        """How far g is from Σ c_i K(·, x_i) + h on the data."""
        return self.conditions[0].residual

    @property
    def subgradient(self) -> float:
        """How far a point's u is from where the loss has the slope that its α needs."""
        return self.conditions[1].residual

    @property
    def balance(self) -> float:
        """How far Σ c_i φ(x_i) is from 0, for a bias function scaled to at most 1 on the data."""
        return self.conditions[2].residual

    @property
    def gap(self) -> float:
        """The relative duality gap, |primal − dual| / max(1, |primal|)."""
        return self.conditions[3].residual

    def __repr__(self) -> str:
        residuals = (f"{name}={getattr(self, name):.1e}" for name in ("expansion", "subgradient", "balance", "gap"))
        return f"<Certificate ok={self.ok} {' '.join(residuals)}>"


def _worst(name: str, residual: Array, tolerance: Array) -> Condition:
    """The entry that uses most of its tolerance. A NaN counts as the worst."""
    if not len(residual):
        return Condition(name, 0.0, 0.0)
    i = np.argmax(residual / np.maximum(tolerance, 1e-300))
    return Condition(name, float(residual[i]), float(tolerance[i]))


def objective(problem: Problem, c: Array, weights: Array, g: Array) -> float:
    squared_norm = max(c @ (g - problem.space.on_data @ weights), 0.0)
    losses = problem.loss.value(problem.t + problem.s * g)
    return float(problem.C * losses.sum() + squared_norm / 2 + problem.total * weights.sum())


@np.errstate(all="ignore")  # a NaN or an overflow fails its condition
def certify(problem: Problem, alpha: Array, weights: Array, g: Array) -> Certificate:
    """`g` is the fit's claimed value at each training point, and `weights` its bias in `problem.space`."""
    loss, basis = problem.loss, problem.space.on_data
    c, u = problem.sign * alpha, problem.t + problem.s * g
    used = c != 0
    f = problem.kernel.expand(problem.X[used], c[used], problem.X)
    tolerance = problem.tolerance(c, weights, u)

    # No allowance is made on α itself, so a zero must be exact, and an α outside the box is infinitely wrong.
    slopes = np.clip(alpha / problem.gain, *loss.slope_limits)
    in_box = (problem.box[0] <= alpha) & (alpha <= problem.box[1])
    low, high = problem.allowed(u, tolerance)
    fits = (low <= alpha) & (alpha <= high)
    distance = np.where(in_box, np.abs(u - np.clip(u, *loss.where_slope(slopes))), np.inf)
    # Inverting a slope is ill-conditioned along an asymptote, so the comparison of α with its interval decides.
    distance = np.where(fits, np.where(distance <= tolerance, distance, 0), np.maximum(distance, 1.001 * tolerance))

    size = np.abs(basis).max(axis=0)
    size[size == 0] = 1
    imbalance = np.abs(c @ basis - problem.total) / size
    allowance = 1e-9 * np.abs(c).sum() + 10 * problem.dust

    primal = objective(problem, c, weights, g)
    dual = problem.C * (slopes @ problem.t - loss.conjugate(slopes).sum()) - c @ f / 2 if in_box.all() else -np.inf
    scale = max(1.0, abs(primal))
    rounding = problem.rounding(c, weights)
    noise = np.minimum(4 * rounding, tolerance) @ np.maximum(np.abs(low), np.abs(high))
    # Two sums that agree by luck show nothing, so the residual is never taken to be much below their rounding.
    mismatch = np.maximum(np.abs(g - f - basis @ weights), rounding / 10)

    return Certificate((
        _worst("g is the sum of its terms", mismatch, tolerance),
        _worst("each α lies in its interval", distance, tolerance),
        _worst("the α balance on each bias function", imbalance, np.full_like(size, allowance)),
        Condition("the duality gap is closed", float(abs(primal - dual) / scale), float(1e-7 + noise / scale)),
    ))  # fmt: skip
