"""Points that a user has typed, fitted exactly as given: no split and no scaling."""

import math
from functools import lru_cache
from typing import Literal

import numpy as np

from .points import Dataset, Dimension, Line, Plane, Points, on_line

#: What a row holds. A "line" is classification with one input.
Kind = Literal["classification", "line", "regression"]
COLUMNS: dict[Kind, tuple[str, ...]] = {
    "classification": ("x₁", "x₂", "label"),
    "line": ("x", "label"),
    "regression": ("x", "y"),
}
#: Each has the `COLUMNS` of one kind. A label is ±1.
Rows = tuple[tuple[float, ...], ...]
MAX_ROWS = 300  # so many fit in a link that is read, even with every digit of every number
LARGEST = 1e12
SMALLEST = 1e-12  # a link reads anything nearer to 0 as 0
EMPTY_REACH = 5.0  # of the axes, until there are two places to fit them to
PADDING = 1.25  # the axes' reach, over the points'
MAX_STRETCH = 10  # up to this ratio of the two spreads, a classifier's axes share one scale, so right angles look right


def rows_of(points: Points, kind: Kind) -> Rows:
    places = points.xy[:, :1] if kind == "line" else points.xy
    table = places if points.labels is None else np.column_stack([places, points.labels])
    return tuple(map(tuple, np.where(np.abs(table) < SMALLEST, 0, table).tolist()))


def _axis(title: str, middle: float, reach: float) -> Dimension:
    """Its ends are round, so that most edits leave them where they are."""
    power = math.floor(math.log10(reach))
    step = 10.0**power / 2
    middle, reach = round(middle / step) * step, math.ceil(reach / step + 0.5) * step
    return Dimension(title, middle - reach, middle + reach, decimals=2 - power)


def _plane(points: Points, kind: Kind) -> Plane:
    xy = points.xy if len(points) else np.zeros((1, 2))
    middle, reach = (xy.max(axis=0) + xy.min(axis=0)) / 2, PADDING * np.ptp(xy, axis=0) / 2
    if not reach.any():
        middle, reach = np.where(np.abs(middle) < EMPTY_REACH, 0, middle), np.full(2, EMPTY_REACH)
    if not reach.all() or (points.labels is not None and reach.max() <= MAX_STRETCH * reach.min()):
        reach[:] = reach.max()
    reach = np.maximum(reach, 1e-9 * np.abs(middle))  # or the ticks would be lost in rounding
    x, y = (_axis(*axis) for axis in zip(COLUMNS[kind], middle.tolist(), reach.tolist(), strict=False))
    return Line(x) if kind == "line" else Plane(x, y)


@lru_cache(maxsize=128)
def dataset(rows: Rows, kind: Kind) -> Dataset:
    table = np.array(rows, float).reshape(-1, len(COLUMNS[kind]))
    places = on_line(table[:, 0]) if kind == "line" else table[:, :2]
    points = Points(places, None if kind == "regression" else table[:, -1])
    return Dataset(points, points.take(slice(0)), _plane(points, kind), typed=True)
