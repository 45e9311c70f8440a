"""Several losses on one plot, with the 0–1 loss that a classification loss stands in for."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np

from ..model.losses import Loss
from . import marks, theorem
from .meanings import meaning
from .panel import Axis, Key, Panel
from .style import MUTED, SERIES, tint

ZERO_ONE = "0–1 loss"


def least_for_a_mistake(loss: Loss) -> float:
    """The least V(u) for u ≤ 0. The loss lies on or above the 0–1 loss exactly when this is 1 or more."""
    is_lowest_there = loss.minimizers is not None and loss.minimizers[0] <= 0
    return 0.0 if is_lowest_there else round(float(loss.value(0.0)), 12)


def _curve(loss: Loss, u: Axis, value: Axis, colour: str, dash: str) -> Key:
    at, values = theorem.loss_curve(loss, u)
    finite = np.isfinite(values)
    at, values = at[finite], values[finite]
    if loss.domain[0] > u.low:  # a wall, which rises out of sight
        at, values = np.r_[at[0], at], np.r_[value.high, values]
    return Key(marks.line(at, values, colour, 3, dash), loss.label)


def together(losses: Sequence[Loss], u: Axis | None = None, value: Axis | None = None) -> Panel:
    """Losses of one task, each named beside its line. Regression has no 0–1 loss."""
    classify = losses[0].task == "classification"
    corners = (1.3 * loss.corners[:, 0] for loss in losses)
    u = u or Axis.around(theorem.u_title(losses[0]), [-2, 3] if classify else [-2, 2], *corners, pad=0)
    value = value or Axis("loss V(u)", -0.15, 4 if classify else 2)
    keys = [_curve(loss, u, value, *style) for loss, style in zip(losses, cycle(SERIES), strict=False)]
    traces = meaning("loss", *(key.sample for key in keys))
    if not classify:
        return Panel("The losses", u, value, traces, keys)
    mistakes = marks.band([u.low, 0], 0, 1, tint(MUTED, 0.14))
    step = marks.line([u.low, 0, 0, u.high], [1, 1, 0, 0], MUTED, 2.5)
    title = f"The {'losses' if len(losses) > 1 else 'loss'}, and the {ZERO_ONE}"
    return Panel(title, u, value, [mistakes, step, *traces], [Key(step, ZERO_ONE), *keys])
