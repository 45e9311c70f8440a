"""The part of a plot where g has no value, as a typed kernel such as log(x) can leave."""

from typing import Any, NamedTuple

import numpy as np
from contourpy import contour_generator

from ..data.datasets import Plane
from ..explain import quantities
from ..inputs import Array
from ..solver.solution import Solution
from . import marks
from .panel import Trace
from .style import WRONG, tint


class Gap(NamedTuple):
    traces: tuple[Trace, ...] = ()
    #: A sentence that names one place in it.
    caveat: str = ""


def of(solution: Solution, plane: Plane, xs: Array, ys: Array, g: Array) -> Gap:
    """From g on a grid, with a row for each of `ys`."""
    missing = np.isnan(g)
    if not missing.any():
        return Gap()
    generator: Any = contour_generator(xs, ys, missing.astype(float), fill_type="OuterOffset")
    outlines, offsets = generator.filled(0.5, 2)
    rings = (ring for xy, at in zip(outlines, offsets, strict=True) for ring in np.split(xy, at[1:-1]))
    shade = marks.area(*marks.thinned(*marks.joined(rings), (np.ptp(xs), np.ptp(ys))), tint(WRONG, 0.14))
    rows, columns = missing.nonzero()
    places = np.column_stack([xs[columns], ys[rows]])
    inside = places[(np.abs(places - places.mean(axis=0)) / [np.ptp(xs), np.ptp(ys)]).sum(axis=1).argmin()]
    rounder = (plane.snap(inside, coarser=coarser)[0] for coarser in (2, 1))
    at = next((xy for xy in rounder if np.isnan(quantities.value_at(solution, plane, xy[None])[0])), inside)
    height = inside[1] if len(ys) > 2 else ys[0] + 0.8 * np.ptp(ys)
    label = marks.label(inside[0], height, "g has no value", WRONG, "middle center")
    return Gap((shade, label), f"{quantities.no_value(solution, plane, at)}. That part of the plot is shaded.")


def along(solution: Solution, plane: Plane, x: Array, g: Array) -> Gap:
    """From g at some values of the only input."""
    return of(solution, plane, x, np.array([plane.y.low, plane.y.high]), np.tile(g, (2, 1)))


def runs(g: Array) -> list[slice]:
    """The stretches of a curve that have a value."""
    ends = np.flatnonzero(np.diff(np.isnan(g), prepend=True, append=True)).tolist()
    return [slice(start, stop) for start, stop in zip(ends[::2], ends[1::2], strict=True)]
