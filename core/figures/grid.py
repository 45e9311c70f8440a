"""A grid as a map: C across, the kernel's parameter up, and each square shaded by one of its numbers."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..evaluation.grid import Grid, parameter_of
from ..explain.text import number
from ..inputs import Array
from ..model.kernels import Kernel
from . import marks
from .panel import Axis, Key, Panel, Trace
from .style import ALPHA, INK, MUTED, PAPER, WRONG, tint

SHADES = 6
PALEST, DEEPEST = 0.05, 0.8  # opacities
SHARE_EDGES = (15, 30, 50, 70, 90)
CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) / 2
CROSS = np.array([(-1, -1), (1, 1), (np.nan, np.nan), (-1, 1), (1, -1)]) / 6


class Shading(NamedTuple):
    """A number for each square, as it is shown. The shades change just above each of `edges`."""

    title: str
    values: Array
    unit: str
    colour: str
    edges: Sequence[float]


def error_shading(title: str, errors: Array, classify: bool) -> Shading:
    """The shades are closest together near the least error, where the choice is made."""
    values = 100 * errors if classify else errors
    known = values[np.isfinite(values)]
    edges: list[float] = []
    if len(known):
        low, high = known.min(), min(known.max(), 3 * np.median(known))  # one wild fit must not take all the shades
        spread = low + (high - low) * (np.arange(1, SHADES) / SHADES) ** 2
        edges = sorted({float(f"{edge:.2g}") for edge in (np.ceil(spread) if classify else spread)})
        edges = [edge for edge in edges if low <= edge < known.max()]
    return Shading(title, values, "%" if classify else "", WRONG, edges)


def share_shading(shares: Array) -> Shading:
    return Shading("Share of support vectors", 100 * shares, "%", ALPHA, SHARE_EDGES)


def _parameter_values(kernels: Sequence[Kernel]) -> list[float]:
    return [getattr(kernel, name) for kernel in kernels if (name := parameter_of(kernel))]


def _place(value: float, values: Sequence[float]) -> float:
    """Along an axis that has one of `values` at each whole number. Beyond them, it is off the map."""
    if len(values) < 2:
        return 0.0
    scale = np.log if min(value, *values) > 0 else np.asarray
    return float(np.interp(scale(value), scale(values), range(len(values)), left=-1, right=len(values)))


def place_of(grid: Grid, C: float, kernel: Kernel) -> tuple[float, float]:
    """Its column and row, which are whole only on a square."""
    own = _parameter_values([kernel])
    return _place(C, grid.Cs), _place(own[0], _parameter_values(grid.kernels)) if own else 0.0


def _axis(title: str, values: Sequence[float], every: int = 1) -> Axis:
    ticks = tuple((float(k), number(value)) for k, value in enumerate(values) if k % every == 0)
    return Axis(title, -0.5, max(len(values), 1) - 0.5, ticks)


def _axes(grid: Grid) -> tuple[Axis, Axis]:
    kernel = grid.kernels[0]
    name = parameter_of(kernel)
    symbol = kernel.parameters()[name].symbol if name else "the kernel has no parameter"
    across = _axis("C has no effect", []) if grid.loss.is_constraint else _axis("C", grid.Cs, every=2)
    return across, _axis(symbol, _parameter_values(grid.kernels))


def _filled(grid: Grid, values: Array) -> Array:
    """A square that is still to come has the number of the nearest that has been fitted."""
    if grid.visited.all() or not grid.visited.any():
        return np.where(grid.visited, values, np.nan)
    squares, known = np.argwhere(np.ones(grid.shape)), np.argwhere(grid.visited)
    nearest = known[((squares[:, None] - known) ** 2).sum(axis=2).argmin(axis=1)]
    return np.asarray(values[nearest[:, 0], nearest[:, 1]].reshape(grid.shape))


def _at_each(shape: Array, squares: Array) -> tuple[Array, Array]:
    return marks.joined(shape + square[::-1] for square in np.argwhere(squares))


def _shade_names(shading: Shading) -> list[str]:
    edges, unit = [number(edge) for edge in shading.edges], shading.unit
    if not edges:
        ends = dict.fromkeys(number(end(shading.values)) for end in (np.nanmin, np.nanmax))
        return ["–".join(ends) + unit]
    return [f"≤ {edges[0]}{unit}", *(f"{low}–{high}{unit}" for low, high in pairwise(edges)), f"> {edges[-1]}{unit}"]


def _shades(grid: Grid, shading: Shading) -> list[Key]:
    values = _filled(grid, shading.values)
    if np.isnan(values).all():
        return []
    shade = np.searchsorted(shading.edges, values * (1 - 1e-12))
    opacities = np.linspace(PALEST, DEEPEST, len(shading.edges) + 1).round(2).tolist()
    keys = []
    for k, (opacity, name) in enumerate(zip(opacities, _shade_names(shading), strict=True)):
        # Until its own fits are made a square is drawn smaller, since its shade is only a guess.
        squares = (shade == k) & np.isfinite(values)
        parts = _at_each(CORNERS, squares & grid.visited), _at_each(0.7 * CORNERS, squares & ~grid.visited)
        x, y = np.hstack(parts)
        keys.append(Key(marks.area(x, y, tint(shading.colour, opacity)), name))
    return keys


def _best(ties: Sequence[tuple[int, int]], name: str) -> tuple[list[Trace], list[Key]]:
    if not ties:
        return [], []
    rows, columns = np.array(ties).T
    best = marks.markers(columns[0], rows[0], INK, 12, "square")
    equal = marks.markers(columns[1:], rows[1:], INK, 6, outline=(INK, 0))
    return [equal, best], [Key(best, name), *([Key(equal, "as good")] if len(ties) > 1 else [])]


def grid_map(grid: Grid, shading: Shading, ties: Sequence[tuple[int, int]], best_name: str) -> Panel:
    """`ties` are the squares with the least error, of which the first is chosen."""
    keys = _shades(grid, shading)
    traces = [key.sample for key in keys]
    if (failed := grid.visited & np.isnan(shading.values)).any():
        traces.append(marks.line(*_at_each(CROSS, failed), MUTED, 1.5))
        keys.append(Key(marks.nothing(), "× no certified fit"))
    markers, named = _best(ties, best_name)
    return Panel(shading.title, *_axes(grid), [*traces, *markers], [*keys, *named])


def with_frame(panel: Panel, at: tuple[float, float]) -> Panel:
    """The map with a frame, the size of a square, at the fit on screen."""
    if panel.x.holds(at[0]) and panel.y.holds(at[1]):
        x, y = (0.96 * CORNERS + at).T
        frame = marks.line(x, y, INK, 3)
        key = Key(marks.markers([], [], PAPER, 12, "square", (INK, 2.5)), "the fit shown")
        return Panel(panel.title, panel.x, panel.y, [*panel.traces, frame], [*panel.legend, key])
    off = Key(marks.nothing(), "The fit shown is off the map")
    return Panel(panel.title, panel.x, panel.y, panel.traces, [*panel.legend, off])
