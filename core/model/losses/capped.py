"""A convex loss with a cap, which is not convex."""

from dataclasses import dataclass
from functools import cached_property
from typing import NoReturn

import numpy as np
from numpy.typing import ArrayLike

from ... import inputs
from ...errors import InputError
from ...inputs import Array
from .base import Loss, Proximal, Task
from .sparsity import bisect

NO_LAW = "A capped loss is not convex, so no limit is known for its share of support vectors."


@dataclass(frozen=True)
class Capped(Loss):
    """min(V, cap). A point whose loss reaches the cap is on a second flat part, and has α = 0.

    `flat`, `minimizers`, `where_slope` and `smoothed` are those of the part under the cap.
    """

    loss: Loss
    cap: float

    def __post_init__(self) -> None:
        if not isinstance(self.loss, Loss) or isinstance(self.loss, Capped):
            raise InputError(f"loss must be a convex loss such as Hinge(), with its brackets, not {self.loss!r}.")
        if self.loss.is_constraint:
            raise InputError("The hard margin cannot be capped, since it has no slope to follow. Cap the hinge.")
        object.__setattr__(self, "cap", inputs.positive("cap", self.cap))

    @property
    def task(self) -> Task:
        return self.loss.task

    @property
    def label(self) -> str:  # type: ignore[override]
        inner = self.loss.label
        return f"Capped {inner if inner == 'Huber' else inner[0].lower() + inner[1:]}"

    @property
    def formula(self) -> str:  # type: ignore[override]
        return f"{self.loss.formula}, but at most {self.cap:g}"

    @cached_property
    def under_cap(self) -> tuple[float, float]:
        """The interval of u on which V is below the cap."""
        lowest = np.clip(self.loss.where_slope(0.0), -700, 700)  # an asymptote is reached, to rounding, by then
        inside = float(np.clip(0, *lowest))
        return self._crossing(inside, -1), self._crossing(inside, 1)

    def _crossing(self, inside: float, direction: int) -> float:
        if self.loss.slope_limits[direction > 0] == 0:
            return direction * np.inf

        def is_past(distance: Array) -> Array:
            return self.loss.value(inside + direction * distance) >= self.cap

        reach = np.array(1.0)
        while not is_past(reach) and reach < 1e300:
            reach = 2 * reach
        return round(inside + direction * float(bisect(is_past, np.array(0.0), reach, 60)), 12) + 0.0

    def value(self, u: ArrayLike) -> Array:
        return np.minimum(self.loss.value(u), self.cap)

    def subgradient(self, u: ArrayLike) -> tuple[Array, Array]:
        """The left and right slopes. Where V meets the cap, the left one is the greater."""
        u, (low, high) = np.asarray(u, float), self.under_cap
        left, right = self.loss.subgradient(u)
        return np.where((low < u) & (u <= high), left, 0.0)[()], np.where((low <= u) & (u < high), right, 0.0)[()]

    def where_slope(self, a: ArrayLike) -> tuple[Array, Array]:
        return self.loss.where_slope(a)

    def smoothed(self, tau: float) -> Proximal:
        return self.loss.smoothed(tau)

    @cached_property
    def slope_limits(self) -> tuple[float, float]:
        """The steepest slopes, which are next to the cap."""
        low, high = self.under_cap
        least = float(self.loss.subgradient(low)[1]) if np.isfinite(low) else 0.0
        return least, float(self.loss.subgradient(high)[0]) if np.isfinite(high) else 0.0

    @cached_property
    def corners(self) -> Array:
        (low, high), (least, greatest), inner = self.under_cap, self.slope_limits, self.loss.corners
        rows = [(low, 0), (low, least), *inner[(low < inner[:, 0]) & (inner[:, 0] < high)], (high, greatest), (high, 0)]
        return inputs.frozen(np.array([row for row in rows if np.isfinite(row[0])], float).reshape(-1, 2))

    @cached_property
    def kinks(self) -> tuple[float, ...]:
        """Those that can pin a point. The corner at the cap bends the other way, and pushes points off."""
        low, high = self.under_cap
        return tuple(kink for kink in self.loss.kinks if low < kink < high)

    @cached_property
    def capped_parts(self) -> tuple[tuple[float, float], ...]:
        low, high = self.under_cap
        return tuple(part for part in ((-np.inf, low), (high, np.inf)) if part[0] < part[1])

    def support_share_range(self, eta: ArrayLike, weight: float = 1) -> NoReturn:
        raise InputError(NO_LAW)

    def support_share_of_noise(self, noise: ArrayLike) -> NoReturn:
        raise InputError(NO_LAW)
