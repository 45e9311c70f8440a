"""A loss is a convex function V of one number u. All that the theorem needs of it is the graph of its slope."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import ArrayLike

from ... import inputs
from ...errors import InputError
from ...inputs import Array
from ..parameters import Parametrised
from . import sparsity

Task = Literal["classification", "regression"]
TASKS: tuple[Task, ...] = ("classification", "regression")
Proximal = Callable[[Array], tuple[Array, Array]]


@dataclass(frozen=True)
class Loss(Parametrised, ABC):
    if TYPE_CHECKING:  # a class attribute of a named loss, a field of `PiecewiseLoss`

        @property
        def task(self) -> Task: ...

    @abstractmethod
    def value(self, u: ArrayLike) -> Array:
        """V(u)."""

    @abstractmethod
    def subgradient(self, u: ArrayLike) -> tuple[Array, Array]:
        """The left and right slopes of V at u. They differ only at a kink."""

    @abstractmethod
    def where_slope(self, a: ArrayLike) -> tuple[Array, Array]:
        """The ends of the interval of u that has slope a, for a within `slope_limits`."""

    @abstractmethod
    def smoothed(self, tau: float) -> Proximal:
        """The map from z to the slope a of the point (v, a) on the graph of ∂V that has v + τa = z, and da/dz."""

    def proximal(self, z: Array, tau: float) -> tuple[Array, Array]:
        return self.smoothed(tau)(z)

    @property
    @abstractmethod
    def slope_limits(self) -> tuple[float, float]:
        """The slope far to the left and far to the right, infinite where it is unbounded."""

    @property
    @abstractmethod
    def corners(self) -> Array:
        """The (u, slope) rows at which the graph of the slope turns."""

    @cached_property
    def corner_slopes(self) -> tuple[float, ...]:
        return tuple(sorted(set(self.corners[:, 1].tolist())))

    @property
    def domain(self) -> tuple[float, float]:
        """The interval of u on which V is finite. Outside it, both slopes are infinite."""
        return -np.inf, np.inf

    @cached_property
    def is_constraint(self) -> bool:
        """Whether V is only ever 0 or infinite, so that multiplying it by C changes nothing."""
        return self.minimizers == self.domain != (-np.inf, np.inf)

    @cached_property
    def kinks(self) -> tuple[float, ...]:
        u = self.corners[:, 0]
        walls = [end for end in self.domain if np.isfinite(end)]
        return tuple(np.unique([*u[1:][np.diff(u) == 0], *walls]).tolist())

    @cached_property
    def minimizers(self) -> tuple[float, float] | None:
        """The interval on which V is minimal, or None if V only approaches its infimum."""
        low, high = map(float, self.where_slope(0.0))
        return None if low == high and np.isinf(low) else (low, high)

    @cached_property
    def flat(self) -> tuple[float, float] | None:
        """The flat part: `minimizers`, if they are more than one point."""
        lowest = self.minimizers
        return lowest if lowest and lowest[0] < lowest[1] else None

    @cached_property
    def capped_parts(self) -> tuple[tuple[float, float], ...]:
        """The intervals of u on which V is held at a cap. A convex loss has none."""
        return ()

    def conjugate(self, a: Array) -> Array:
        """V*(a) = sup (a u − V(u)), for a within `slope_limits`."""
        low, high = self.where_slope(a)
        v = np.minimum(np.maximum(low, 0.0), high)
        # An infinite v is the end of an asymptote, which a smooth loss has reached, to rounding, by this far out.
        v = np.where(np.isinf(v), np.copysign(700.0, v), v)
        return a * v - self.value(v)

    def support_share(self, eta: ArrayLike, weight: float = 1) -> Array:
        """The limiting share of support vectors where P(y = +1) is `eta`. If that is a range, its lower end.

        `weight` is that of the +1 class.
        """
        return self.support_share_range(eta, weight)[0]

    def support_share_range(self, eta: ArrayLike, weight: float = 1) -> tuple[Array, Array]:
        """The least and the greatest limit. They differ only with a kink opposite the edge of the flat part."""
        if self.task != "classification":
            raise InputError(f"{self!r} is a regression loss, so it has no η. Use support_share_of_noise.")
        eta = inputs.array("eta", eta)
        if ((eta < 0) | (eta > 1)).any():
            raise InputError("eta is a probability, so it must be from 0 to 1.")
        least, most = sparsity.label_shares(self, eta, inputs.positive("weight", weight))
        return least[()], most[()]

    def support_share_of_noise(self, noise: ArrayLike) -> Array:
        """The limiting share of support vectors in regression, from a large sample of the noise, or one in each row."""
        if self.task != "regression":
            raise InputError(f"{self!r} is a classification loss, so it has no residuals. Use support_share.")
        noise = inputs.array("noise", noise)
        if noise.ndim == 0 or noise.shape[-1] < 2:
            raise InputError("noise must be a sample of the noise, such as 10,000 values, not its size.")
        return sparsity.noise_shares(self, noise)[()]


@dataclass(frozen=True)
class SmoothLoss(Loss):
    """A strictly convex loss with two derivatives. A subclass writes out V, V′, V″ and the inverse of V′."""

    @abstractmethod
    def slope(self, u: Array) -> Array: ...

    @abstractmethod
    def curvature(self, u: Array) -> Array: ...

    @abstractmethod
    def inverse_slope(self, a: Array) -> Array: ...

    def subgradient(self, u: ArrayLike) -> tuple[Array, Array]:
        slope = self.slope(np.asarray(u, float))
        return slope, slope.copy()

    def where_slope(self, a: ArrayLike) -> tuple[Array, Array]:
        with np.errstate(divide="ignore"):
            u = self.inverse_slope(np.asarray(a, float))
        return u, u

    def smoothed(self, tau: float) -> Proximal:
        # With no corner there is nothing to smooth, so the solver's τ is always 0.
        return lambda z: (self.slope(z), self.curvature(z))

    @cached_property
    def slope_limits(self) -> tuple[float, float]:
        low, high = self.slope(np.array([-np.inf, np.inf])) + 0.0
        return float(low), float(high)

    @property
    def corners(self) -> Array:
        return np.empty((0, 2))
