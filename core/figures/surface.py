"""The fit over the data: a coloured plane with its boundary and margin, g over a line of points, or a curve with its
tube.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from contourpy import contour_generator

from ..data.datasets import Dimension, Line, Plane, Points, on_line
from ..explain import caveats
from ..explain.quantities import margin_edge
from ..explain.text import number
from ..inputs import Array
from ..solver.solution import Solution
from . import gaps, marks, points
from .panel import Axis, Key, Panel, Trace
from .style import FLAT, INK, MUTED, NEGATIVE, POSITIVE, tint

BAND = tint(MUTED, 0.16)
SMALLEST_MARKER = 9  # pixels across
MAX_GROWTH, MEAN_GROWTH = 190, 45  # the most that is added to its square: for one marker, and on average
MOST_STEMS, MOST_NAMED_PLACES = 40, 4  # on a line: more would crowd the plot
LINE_TICKS = 7  # enough for g = ±1 to have one each
HALVINGS = 20  # of the gap between two samples that holds a boundary


class Backdrop(NamedTuple):
    """What is drawn of a fit besides its points. The `outline` is the boundary, or the fitted curve."""

    outline: tuple[Array, Array]
    traces: list[Trace]
    keys: list[Key]
    picture: str | None = None
    #: To go over the points, which must not hide the outline.
    over: tuple[Trace, ...] = ()
    #: Whether the whole plot is of one class.
    one_class: bool = False
    #: Where g has no value.
    gap: gaps.Gap = gaps.Gap()


#: Each fit's last backdrop. Its outline is drawn again beside the next fit.
_backdrops: WeakKeyDictionary[Solution, tuple[Plane, Backdrop]] = WeakKeyDictionary()


def axes(plane: Plane) -> tuple[Axis, Axis]:
    ticks = LINE_TICKS if isinstance(plane, Line) else Axis.most_ticks
    across, up = (Axis(axis.title, axis.low, axis.high, most_ticks=ticks) for axis in (plane.x, plane.y))
    return across, up


def _samples(solution: Solution, axis: Dimension, least: int, most: int) -> Array:
    """An even number of positions along an axis, close enough to resolve the kernel's width."""
    width = solution.problem.kernel.width(solution.problem.X) * axis.scale
    size = min(max(4 * (axis.high - axis.low) / width, least), most)
    return np.linspace(axis.low, axis.high, 2 * math.ceil(size / 2))


def _padded(positions: Array) -> Array:
    pad = (positions[-1] - positions[0]) / 20
    return np.concatenate([positions[:1] - pad, positions, positions[-1:] + pad])


class Contours:
    """Level sets of values on a grid. None passes where a value is NaN."""

    def __init__(self, xs: Array, ys: Array, values: Array, noise: float = 0.0) -> None:
        # A surface that is level but for rounding has no contours, however the noise wanders.
        self._level, self._noise = np.ptp(values) <= noise, noise
        self.values = np.full_like(values, values.mean()) if self._level else values
        self._generator: Any = contour_generator(xs, ys, self.values, line_type="Separate")
        self.xs, self.ys = xs, ys
        self._size = float(np.ptp(xs)), float(np.ptp(ys))

    def lines(self, *levels: float) -> tuple[Array, Array]:
        paths = (path for level in levels if not self._level for path in self._generator.lines(level))
        return marks.thinned(*marks.joined(paths), self._size)

    def between(self, low: float, high: float) -> tuple[Array, Array]:
        """Outlines that close out of sight, beyond the grid, so that all that shows of them is the two levels."""
        wider = self._noise if self._level else 0.0
        generator: Any = contour_generator(
            _padded(self.xs), _padded(self.ys), np.pad(self.values, 1, "edge"), fill_type="OuterOffset"
        )
        outlines, offsets = generator.filled(low - wider, high + wider)
        rings = (ring for xy, at in zip(outlines, offsets, strict=True) for ring in np.split(xy, at[1:-1]))
        return marks.thinned(*marks.joined(rings), self._size)


def contours_of(solution: Solution, plane: Plane) -> Contours:
    """Of g over the plot. With one input they are upright lines."""
    if solution.problem.X.shape[1] == 1:
        xs, ys = _samples(solution, plane.x, 700, 700), np.array([plane.y.low, plane.y.high])
        g = np.tile(_along(solution, plane, xs), (2, 1))
    else:
        xs, ys = _samples(solution, plane.x, 110, 320), _samples(solution, plane.y, 110, 320)
        g = solution.on_grid(plane.x.standard(xs), plane.y.standard(ys))
    return Contours(xs, ys, np.nan_to_num(g, nan=np.nan), 10 * float(solution.tolerance.max()))


def _size(plane: Plane) -> tuple[float, float]:
    return plane.x.high - plane.x.low, plane.y.high - plane.y.low


def _sampled_curve(solution: Solution, plane: Plane) -> tuple[Array, Array]:
    """The data are among the samples, since a Laplacian kernel has a cusp at each."""
    x = np.union1d(_samples(solution, plane.x, 240, 700), plane.x.own(solution.problem.X[solution.support[:300], 0]))
    return x, plane.y.own(_along(solution, plane, x))


def curve(solution: Solution, plane: Plane) -> tuple[Array, Array]:
    """x and g in the plane's units."""
    return marks.thinned(*_sampled_curve(solution, plane), _size(plane))


def earlier_outline(x: Array, y: Array) -> Trace:
    """The boundary or curve of the fit before this one."""
    return marks.line(x, y, INK, 1.5, "dot")


def _shading(g: Array) -> Array:
    """A tint is blended between its pixels, so it needs only half of the samples that a contour does."""
    rows = g[::2] + g[1::2]
    return (rows[:, ::2] + rows[:, 1::2]) / 4


def _edge(x: Array, y: Array) -> Trace:
    """Pale, thin and dashed, so that it cannot pass for the boundary."""
    return marks.line(x, y, MUTED, 1.4, "dash")


def _edge_name(edge: float | None) -> str:
    if edge is None:
        return "g = ±1"
    return "margin's edge" if edge == 1 else f"margin's edge, ±{number(edge)}"


def class_colours(g: Array) -> str:
    """From g on a grid."""
    return marks.image(np.tanh(_shading(g) / 1.6), POSITIVE, NEGATIVE, 0.34)


def _without_boundary(solution: Solution, plane: Plane, g: Array, drawn: Backdrop) -> Backdrop:
    """With a remark, if `g` on the plot shows that all of it is of one class."""
    label = caveats.only_class(solution)
    if not label or not (label * g > 0).all():
        return drawn
    remark = marks.corner_label(*axes(plane), f"No boundary: all is {plane.name(label)}")
    return drawn._replace(over=(*drawn.over, remark), one_class=True)


def _plane_backdrop(solution: Solution, plane: Plane) -> Backdrop:
    contours, edge = contours_of(solution, plane), margin_edge(solution.problem.loss)
    outline, gap = contours.lines(0), gaps.of(solution, plane, contours.xs, contours.ys, contours.values)
    band = []
    if edge is None:
        margin = _edge(*contours.lines(-1, 1))
    elif gap.caveat:  # the band's outline runs along the gap too, where it is no edge of the margin
        band, margin = [marks.area(*contours.between(-edge, edge), BAND)], _edge(*contours.lines(-edge, edge))
    else:
        x, y = contours.between(-edge, edge)
        margin = marks.area(x, y, BAND) | _edge(x, y)
    keys = [Key(margin, _edge_name(edge))]
    drawn = Backdrop(outline, [*band, margin], keys, class_colours(contours.values), gap=gap)
    if len(outline[0]):
        boundary = marks.line(*outline, INK, 2.5)
        return drawn._replace(keys=[Key(boundary, "boundary"), *keys], over=(boundary,))
    return _without_boundary(solution, plane, contours.values, drawn)


def _curve_backdrop(solution: Solution, x: Array, g: Array, across: Axis, up: Axis, scale: float) -> Backdrop:
    loss, curve = solution.problem.loss, marks.line(x, g, INK, 2.5)
    traces, keys = [], [Key(curve, "the fit g")]
    if solution.problem.classify:
        edge = margin_edge(loss)
        if edge is not None:
            traces.append(marks.band([across.low, across.high], -edge, edge, BAND))
        levels = marks.across(across, [-(edge or 1), edge or 1])
        traces.append(_edge(levels["x"], levels["y"]))
        keys.append(Key(traces[-1], _edge_name(edge)))
        return Backdrop((x, g), traces, keys, over=(curve,))
    if loss.flat:
        low, high = (np.clip(g + scale * end, up.at(-1), up.at(2)) for end in loss.flat)
        traces += [marks.band(x[run], low[run], high[run], tint(FLAT, 0.16)) for run in gaps.runs(g)]
    if ends := [end for end in loss.flat or loss.kinks if end and np.isfinite(end)]:
        edges = marks.joined(np.column_stack([x, g + scale * end]) for end in ends)
        traces.append(marks.line(*edges, FLAT, 1.4, "dash") if loss.flat else _edge(*edges))
        keys.append(Key(traces[-1], "tube" if loss.flat else "kink"))
    return Backdrop((x, g), traces, keys, over=(curve,))


def _along(solution: Solution, plane: Plane, x: Array) -> Array:
    """g at these values of the only input."""
    return solution.decision_function(plane.x.standard(x)[:, None])


def _crossings(solution: Solution, plane: Plane, x: Array, g: Array) -> Array:
    """Where g changes sign, between samples of it. A value that is only rounding has no sign."""
    signed = ~(np.abs(g) <= solution.tolerance.max())  # a NaN stays, so that no change is seen across a gap
    x, signs = x[signed], np.sign(g[signed])
    before = np.flatnonzero(signs[:-1] * signs[1:] < 0)
    low, high = x[before], x[before + 1]
    for _ in range(HALVINGS if len(before) else 0):
        middle = (low + high) / 2
        is_beyond = _along(solution, plane, middle) * signs[before] > 0
        low, high = np.where(is_beyond, middle, low), np.where(is_beyond, high, middle)
    return (low + high) / 2


def _place_names(places: Array, plane: Plane) -> list[Trace]:
    """At the foot of each boundary."""
    across, up = axes(plane)
    decimals = 3 - math.floor(math.log10(across.high - across.low))
    labels = []
    for x in places.tolist() if len(places) <= MOST_NAMED_PLACES else []:
        side = "top left" if x > across.at(0.75) else "top right"  # where there is room
        labels.append(marks.label(x, up.at(0.02), f"x = {number(round(x, decimals) + 0.0, 12)}", INK, side))
    return labels


def _the_line(plane: Plane) -> Trace:
    return marks.across(axes(plane)[0], 0, MUTED, 1.5)


def _line_backdrop(solution: Solution, plane: Line) -> Backdrop:
    """The boundary is the places at which the curve of g crosses the line of the points."""
    (across, up), (x, g) = axes(plane), _sampled_curve(solution, plane)
    drawn = _curve_backdrop(solution, *marks.thinned(x, g, _size(plane)), across, up, 1.0)
    evenly = _along(solution, plane, _samples(solution, plane.x, 240, 700))
    drawn = drawn._replace(traces=[*drawn.traces, _the_line(plane)], picture=class_colours(np.tile(evenly, (2, 1))))
    drawn = drawn._replace(gap=gaps.along(solution, plane, x, g))
    places = _crossings(solution, plane, x, g)
    if not len(places):
        return _without_boundary(solution, plane, g, drawn)
    boundary = marks.upright(places, up, INK, 1.2)
    over = (*drawn.over, *_place_names(places, plane))
    return drawn._replace(traces=[*drawn.traces, boundary], keys=[*drawn.keys, Key(boundary, "boundary")], over=over)


def _new_backdrop(solution: Solution, plane: Plane) -> Backdrop:
    if isinstance(plane, Line):
        return _line_backdrop(solution, plane)
    if solution.problem.X.shape[1] == 2:
        return _plane_backdrop(solution, plane)
    x, g = _sampled_curve(solution, plane)
    drawn = _curve_backdrop(solution, *marks.thinned(x, g, _size(plane)), *axes(plane), plane.y.scale)
    return drawn._replace(gap=gaps.along(solution, plane, x, g))


def backdrop(solution: Solution, plane: Plane, run: Callable[..., Backdrop] | None = None) -> Backdrop:
    """Made once, through `run` if that is given. For a large fit it can take as long as the fit did."""
    known = _backdrops.get(solution)
    if known and known[0] == plane:
        return known[1]
    made = run(_new_backdrop, solution, plane) if run else _new_backdrop(solution, plane)
    _backdrops[solution] = plane, made
    return made


def caveats_of(solution: Solution, plane: Plane, drawn: bool = True) -> list[str]:
    """The fit's caveats, with what its plot shows, if it is `drawn`."""
    if not drawn:
        return caveats.of_fit(solution, plane)
    shown = backdrop(solution, plane)
    return [*caveats.of_fit(solution, plane, shown.one_class), *filter(None, [shown.gap.caveat])]


def _sizes(solution: Solution, largest: float) -> Array:
    """A marker's area grows with |α|, less so where most are large and would hide the fit."""
    share = np.minimum(np.abs(solution.alpha) / largest, 1)
    largest_growth = min(MAX_GROWTH, MEAN_GROWTH / (share.mean() + 1e-9))
    return np.sqrt(SMALLEST_MARKER**2 + share * largest_growth)


def _places(solution: Solution, plane: Plane) -> Array:
    """Of the markers."""
    problem = solution.problem
    first = plane.x.own(problem.X[:, 0])
    if isinstance(plane, Line):
        return plane.drawn(Points(on_line(first), problem.y)).xy
    return np.column_stack([first, plane.y.own(problem.X[:, 1] if problem.X.shape[1] == 2 else problem.y)])


def _stems(solution: Solution, plane: Plane, x: Array) -> list[Trace]:
    """On a line, from each point to its own value of g."""
    if not isinstance(plane, Line) or len(x) > MOST_STEMS:
        return []
    g = solution.problem.g_at(solution.u).clip(plane.y.low, plane.y.high)
    return [
        marks.segments(x[members], 0, x[members], g[members], points.style_of(label)[0], 1.5, "dot")
        for label, members in points.classes(solution.problem.y, len(x))
    ]


def _is_square(plane: Plane, classify: bool) -> bool:
    return classify and not isinstance(plane, Line)


def fitted(
    solution: Solution, plane: Plane, largest: float, under: list[Trace] | None = None, size: float = 1
) -> Panel:
    """`largest` is the |α| that gets the largest marker, and `under` is drawn beneath the points."""
    problem = solution.problem
    drawn = backdrop(solution, plane)
    first, second = _places(solution, plane).T
    markers = points.by_state(solution, first, second, size * _sizes(solution, largest))
    traces = [*drawn.gap.traces, *drawn.traces, *_stems(solution, plane, first), *(under or []), *markers, *drawn.over]
    keys = [*(points.class_keys(plane) if problem.classify else []), *drawn.keys]
    title = "Decision surface" if problem.classify else "Fitted curve"
    if isinstance(plane, Line):
        title = "Decision function"
    return Panel(title, *axes(plane), traces, keys, drawn.picture, square=_is_square(plane, drawn.picture is not None))


def fitted_values(solution: Solution, plane: Plane, largest: float) -> Panel:
    """y against g, for inputs that have too many dimensions to draw."""
    problem = solution.problem
    g = problem.g_at(solution.u)
    x, y = Axis.around("g(x)", g, problem.y), Axis.around("y", problem.y, g)
    drawn = _curve_backdrop(solution, x.grid(2), x.grid(2), x, y, 1.0)
    markers = points.by_state(solution, g, problem.y, _sizes(solution, largest))
    keys = points.class_keys(plane) if problem.classify else []
    return Panel("Fitted values", x, y, [*drawn.traces, *markers, *drawn.over], keys + drawn.keys)


def unfitted(data: Points, plane: Plane, under: list[Trace] | None = None) -> Panel:
    classify = data.labels is not None
    keys = points.class_keys(plane) if classify else []
    line = [_the_line(plane)] if isinstance(plane, Line) else []
    traces = [*line, *(under or []), *points.plain(plane.drawn(data))]
    return Panel("Data", *axes(plane), traces, keys, square=_is_square(plane, classify))
