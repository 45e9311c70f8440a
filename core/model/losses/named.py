"""The named losses. For classification u is the margin y g(x); for regression it is the residual y − g(x)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ... import inputs
from ...errors import InputError
from ...inputs import Array
from ..parameters import Parameter, registry
from .base import Loss, Proximal, SmoothLoss
from .piecewise import SlopeGraph, TableLoss

LN2 = float(np.log(2))


def sigmoid(u: Array) -> Array:
    """1 / (1 + e^−u), to full relative precision in both tails and with no overflow."""
    decay = np.exp(-np.abs(u))
    return np.where(u >= 0, 1.0, decay) / (1 + decay)


@dataclass(frozen=True)
class Hinge(TableLoss):
    """max(0, 1 − u): the support vector machine."""

    task, label, formula = "classification", "Hinge", "max(0, 1 − u)"
    graph = SlopeGraph([(1, -1), (1, 0)])


@dataclass(frozen=True)
class HardMargin(Loss):
    """0 for u ≥ 1 and infinite below: no point may be inside the margin. The slopes at 1 are (−∞, 0]."""

    task, label, formula = "classification", "Hard margin", "0 if u ≥ 1, else ∞"
    domain = (1.0, np.inf)
    slope_limits = (-np.inf, 0.0)

    @property
    def corners(self) -> Array:
        return np.array([[1.0, 0.0]])

    def value(self, u: ArrayLike) -> Array:
        return np.where(np.asarray(u, float) >= 1, 0.0, np.inf)[()]

    def subgradient(self, u: ArrayLike) -> tuple[Array, Array]:
        u = np.asarray(u, float)
        return np.where(u > 1, 0.0, -np.inf)[()], np.where(u >= 1, 0.0, -np.inf)[()]

    def where_slope(self, a: ArrayLike) -> tuple[Array, Array]:
        a = np.asarray(a, float)
        return np.ones_like(a), np.where(a >= 0, np.inf, 1.0)

    def smoothed(self, tau: float) -> Proximal:
        return lambda z: (np.minimum(z - 1, 0) / tau, np.where(z <= 1, 1 / tau, 0.0))


@dataclass(frozen=True)
class SquaredHinge(TableLoss):
    """max(0, 1 − u)²."""

    task, label, formula = "classification", "Squared hinge", "max(0, 1 − u)²"
    graph = SlopeGraph([(1, 0)], left_curvature=2)


@dataclass(frozen=True)
class SmoothHinge(TableLoss):
    """The hinge with its kink rounded: slope −1 up to 1 − width, then straight to 0 at 1."""

    task, label, formula = "classification", "Smooth hinge", "the hinge, rounded on [1 − w, 1]"
    width: float = Parameter("w", 0.5, 0.0, 2.0, inputs.non_negative, step=0.01).field()

    @property
    def graph(self) -> SlopeGraph:
        return SlopeGraph([(1 - self.width, -1), (1, 0)])


@dataclass(frozen=True)
class Square(TableLoss):
    """(1 − u)²."""

    task, label, formula = "classification", "Square", "(1 − u)²"
    graph = SlopeGraph([(1, 0)], 2, 2)


@dataclass(frozen=True)
class Absolute(TableLoss):
    """|1 − u|."""

    task, label, formula = "classification", "Absolute", "|1 − u|"
    graph = SlopeGraph([(1, -1), (1, 1)])


@dataclass(frozen=True)
class Logistic(SmoothLoss):
    """log₂(1 + e^−u)."""

    task, label, formula = "classification", "Logistic", "log₂(1 + exp(−u))"

    def value(self, u: ArrayLike) -> Array:
        return np.logaddexp(0, -np.asarray(u, float)) / LN2

    def slope(self, u: Array) -> Array:
        return -sigmoid(-u) / LN2

    def curvature(self, u: Array) -> Array:
        decay = np.exp(-np.abs(u))
        return decay / (1 + decay) ** 2 / LN2

    def inverse_slope(self, a: Array) -> Array:
        p = np.minimum(-a * LN2, 1)
        return np.log1p(-p) - np.log(p)


@dataclass(frozen=True)
class Exponential(SmoothLoss):
    """e^−u."""

    task, label, formula = "classification", "Exponential", "exp(−u)"

    def value(self, u: ArrayLike) -> Array:
        with np.errstate(over="ignore"):  # infinity is the right answer there
            return np.exp(-np.asarray(u, float))

    def slope(self, u: Array) -> Array:
        return -self.value(u)

    def curvature(self, u: Array) -> Array:
        return self.value(u)

    def inverse_slope(self, a: Array) -> Array:
        return -np.log(-a)


@dataclass(frozen=True)
class EpsilonInsensitive(TableLoss):
    """max(0, |u| − ε): support vector regression."""

    task, label, formula = "regression", "ε-insensitive", "max(0, |u| − ε)"
    epsilon: float = Parameter("ε", 0.2, 0.0, 2.0, inputs.non_negative, step=0.01).field()

    @property
    def graph(self) -> SlopeGraph:
        return SlopeGraph([(-self.epsilon, -1), (-self.epsilon, 0), (self.epsilon, 0), (self.epsilon, 1)])


@dataclass(frozen=True)
class SquaredError(TableLoss):
    """u²."""

    task, label, formula = "regression", "Squared error", "u²"
    graph = SlopeGraph([(0, 0)], 2, 2)


@dataclass(frozen=True)
class AbsoluteError(TableLoss):
    """|u|."""

    task, label, formula = "regression", "Absolute error", "|u|"
    graph = SlopeGraph([(0, -1), (0, 1)])


@dataclass(frozen=True)
class Huber(TableLoss):
    """u²/2 within δ of 0, then straight with slope ±δ."""

    task, label, formula = "regression", "Huber", "u²/2 within δ, then slope ±δ"
    delta: float = Parameter("δ", 0.3, 0.01, 3.0, step=0.01).field()

    @property
    def graph(self) -> SlopeGraph:
        return SlopeGraph([(-self.delta, -self.delta), (self.delta, self.delta)])


def _share(name: str, value: object) -> float:
    result = inputs.number(name, value)
    if not 0 < result < 1:
        raise InputError(f"{name} must lie strictly between 0 and 1, not {result:g}.")
    return result


@dataclass(frozen=True)
class Pinball(TableLoss):
    """max(q u, (q − 1) u), which fits the quantile q."""

    task, label, formula = "regression", "Pinball", "max(q u, (q − 1) u)"
    quantile: float = Parameter("q", 0.8, 0.01, 0.99, _share, step=0.01).field()

    @property
    def graph(self) -> SlopeGraph:
        return SlopeGraph([(0, self.quantile - 1), (0, self.quantile)])


# The first loss of each task is the one that a link with no `loss` means.
LOSSES: dict[str, type[Loss]] = registry(
    Hinge,
    HardMargin,
    SquaredHinge,
    SmoothHinge,
    Square,
    Absolute,
    Logistic,
    Exponential,
    EpsilonInsensitive,
    SquaredError,
    AbsoluteError,
    Huber,
    Pinball,
)
