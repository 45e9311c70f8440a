"""The panels of a sweep."""

import numpy as np

from ..evaluation.paths import Sweep
from ..explain.text import number
from ..inputs import Array
from . import marks, points
from .panel import Axis, Key, Panel, Trace
from .style import FIRST, FLAT, SECOND, SERIES, THIRD, tint

FLOOR = 1e-4  # below this, the log scale of α turns linear, so that 0 has a place on it


def _axis(sweep: Sweep) -> tuple[Axis, Array]:
    values = sweep.path.values
    return Axis.log({"sigma": "σ"}.get(sweep.path.along, sweep.path.along), values[0], values[-1]), np.log10(values)


def _signed_log(values: Array) -> Array:
    return np.arcsinh(values / (2 * FLOOR)) / np.log(10)


def _point_lines(x: Array, rows: Array, ids: Array, colour: str, height: float) -> Trace:
    """A linked line for each row, less the vertices at which it does not turn: most α sit still most of the way."""
    keep = np.ones((len(rows), len(x) + 1), bool)
    rates = np.diff(rows) / np.diff(x)
    keep[:, 1:-2] = ~(np.abs(np.diff(rates)) * np.ptp(x) < height / 15_000)
    xs, ys = np.broadcast_to(np.r_[x, np.nan], keep.shape), np.column_stack([rows, np.full(len(rows), np.nan)])
    keep[:, 1:] &= ~(np.isnan(ys[:, 1:]) & np.isnan(ys[:, :-1]))  # one break does for all that is not yet fitted
    xs, ys, ids = xs[keep], ys[keep], np.broadcast_to(ids[:, None], keep.shape)[keep]
    needed = marks.needed_vertices(xs, ys, (np.ptp(x), height))
    return marks.line(xs[needed], ys[needed], colour, 1.3) | {"customdata": ids[needed].tolist()}


def alphas(sweep: Sweep, relative: bool) -> Panel:
    axis, x = _axis(sweep)
    n, labels = len(sweep.train), sweep.train.labels
    rows = np.full((n, len(x)), np.nan)
    for k, solution in enumerate(sweep.solutions):
        if solution:
            rows[:, k] = solution.alpha / solution.problem.C if relative else _signed_log(solution.alpha)
    up = Axis.around("α / C" if relative else "α", 0, rows, pad=0.04)
    if not relative:
        decades = up.high - up.low
        stride = 1 if decades < 7 else 2 if decades < 13 else 3
        levels = [0.0, *(sign * 10.0**p for sign in (-1, 1) for p in range(-2, 10, stride))]
        ticks = tuple(
            (at, number(v)) for v, at in zip(levels, _signed_log(np.array(levels)), strict=True) if up.holds(at)
        )
        up = Axis("α, on a log scale", up.low, up.high, ticks)
    opacity = float(np.clip(6 / max(n, 1) ** 0.5, 0.2, 0.9))
    traces = [
        _point_lines(x, rows[on], np.flatnonzero(on), tint(points.style_of(label)[0], opacity), up.high - up.low)
        for label, on in points.classes(labels, n)
    ]
    return Panel(f"Every α against {axis.title}", axis, up, traces)


def _curves(title: str, sweep: Sweep, up: Axis, curves: dict[str, tuple[Array, str, str]]) -> Panel:
    axis, x = _axis(sweep)
    traces = [marks.line(x, values, colour, 2.5, dash) for values, colour, dash in curves.values()]
    return Panel(title, axis, up, traces, [Key(trace, name) for trace, name in zip(traces, curves, strict=True)])


def counts(sweep: Sweep) -> Panel:
    found = np.full((3, len(sweep.path.values)), np.nan)
    for k, solution in enumerate(sweep.solutions):
        if solution:
            tally = solution.counts
            found[:, k] = tally["zero"], tally["slope"] + tally["kink"], tally["bound"]
    curves = {"zero": (found[0], FLAT, "solid"), "free": (found[1], FIRST, "dash"), "bound": (found[2], SECOND, "dot")}
    return _curves("Points by state", sweep, Axis.around("points", 0, len(sweep.train), pad=0.04), curves)


def errors(sweep: Sweep) -> Panel:
    classify = sweep.train.labels is not None
    values = {name: error * (100 if classify else 1) for name, error in sweep.errors.items()}
    styles = [(THIRD, "dot"), (SECOND, "dash"), (FIRST, "solid")]
    curves = {
        name: (v, *style) for (name, v), style in zip(values.items(), styles, strict=True) if np.isfinite(v).any()
    }
    up = Axis.around("% wrong" if classify else "RMSE", 0, *values.values(), pad=0.06)
    panel = _curves("Error", sweep, up, curves)
    if sweep.best is not None:
        at = np.log10(sweep.best), values["cross-validated"][sweep.path.values.index(sweep.best)]
        best = marks.markers(*at, FIRST, 11, "square")
        panel.traces += [best, marks.label(*at, "best", FIRST, "bottom center")]
    return panel


def shares(sweep: Sweep) -> Panel:
    curves = {
        loss.label: (100 * share, *style) for (loss, share), style in zip(sweep.shares.items(), SERIES, strict=False)
    }
    return _curves("Share of non-zero α", sweep, Axis("% of points", -4, 104), curves)
