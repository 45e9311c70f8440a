"""The panels of the law: two slopes of a loss, the share and the price that they give, and fits that test it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..data.datasets.truth import CurveTruth, LabelTruth
from ..explain import law as words
from ..explain.text import number, percent
from ..inputs import Array
from ..model.losses import Loss, SlopeGraph, sparsity
from ..studio.shaping import tail_handles
from ..theory import law
from . import marks, shapes, theorem
from .panel import Axis, Key, Panel, Trace
from .style import ALPHA, FIRST, FLAT, INK, MUTED, SECOND, tint

#: Panels in one column share their x axis, so they share their margins.
MARGIN = {"l": 58, "r": 14}
PERCENT_TICKS = tuple((k / 4, f"{25 * k}%") for k in range(5))
ETA = Axis("η, the chance of the label +1", -0.03, 1.03, tuple((k / 4, number(k / 4)) for k in range(5)))
ETA_BINS = 25
TANGENT_LENGTH = 0.2  # as a share of the u axis


def _label(x: float, y: float, text: str, colour: str = INK, position: str = "middle center", size: int = 15) -> Trace:
    return marks.label(x, y, text, colour, position, size)


def loss_axes(loss: Loss, graph: SlopeGraph | None) -> tuple[Axis, Axis, Axis]:
    """u, V and the slope, with room for the handles, for both slopes, and for a drag to make them steeper."""
    handles = [*graph.points, *tail_handles(graph, shapes.TAIL_RUN)] if graph else [(0.0, 0.0)]
    us, slopes = np.transpose(handles)
    if loss.task == "regression":
        u = Axis.around(theorem.u_title(loss), [-1, 1], us, pad=0.05)
        usual_values, usual_slopes = loss.value([-1, 1]), np.array([-1.5, 1.5])
    else:
        found = sparsity.pulls(loss)
        opposite = -found.edge if found else -1.0
        u = Axis.around(theorem.u_title(loss), [-2, 2.5], us, 1.5 * opposite, pad=0.03)
        usual_values = np.r_[3.5, 1.3 * loss.value(opposite)]
        usual_slopes = np.r_[-3, 0.75, loss.subgradient(opposite)]
    value = Axis.around("loss V(u)", 0, 1, usual_values, pad=0.08, most_ticks=4)
    return u, value, Axis.around("slope of V", usual_slopes, slopes, pad=0.08, most_ticks=5)


def _pulls(loss: Loss) -> sparsity.Pulls | None:
    return None if loss.task == "regression" or words.shape_obstacle(loss) else sparsity.pulls(loss)


def loss_panel(loss: Loss, u: Axis, value: Axis) -> Panel:
    """The loss, with a tangent at each of the two places that matter."""
    panel = replace(theorem.bare_loss(loss, replace(u, title=""), value), title="1. The loss", margin=MARGIN)
    if not (found := _pulls(loss)):
        return panel
    way, run = np.sign(found.edge), TANGENT_LENGTH * (u.high - u.low)
    edge, opposite, height = found.edge, -found.edge, float(loss.value(-found.edge))
    ahead = "right" if way > 0 else "left"
    least, most = found.opposite
    tangents = [
        marks.segments(edge - way * run, found.at_edge * run, edge, 0, tint(FIRST, 0.6), 9),
        marks.segments(opposite - way * run / 2, height + most * run / 2, opposite, height, tint(SECOND, 0.6), 9),
        marks.segments(opposite, height, opposite + way * run / 2, height - least * run / 2, tint(SECOND, 0.6), 9),
    ]
    names = [
        marks.markers(edge, 0, FIRST, 12),
        marks.markers(opposite, height, SECOND, 12),
        _label(edge, value.at(0.12), f"s = {number(found.at_edge)}", FIRST, f"top {ahead}", 17),
        _label(opposite + way * run / 8, height, f"t = {words.steepness(found.opposite)}", SECOND, f"top {ahead}", 17),
    ]
    return replace(panel, title="1. Two slopes of the loss", traces=[*tangents, *panel.traces, *names])


def slope_panel(loss: Loss, graph: SlopeGraph | None, u: Axis, slope: Axis) -> Panel:
    """The graph of the slope, on which s and t are depths. It has handles if `graph` is given."""
    if graph:
        panel = replace(shapes.slope_editor(None, loss, graph, u, slope), title="Its slope", legend=[], margin=MARGIN)
    else:
        at, slopes = theorem.slope_curve(loss, u)
        curve = marks.line(at, np.maximum(slopes, slope.at(-1)), ALPHA, 3.5)
        traces = [*theorem.flat_shade(loss, u, slope), marks.across(u, 0, MUTED, 1.5), curve]
        traces += theorem.flat_label(loss, u, slope)
        panel = Panel("Its slope", u, slope, traces, margin=MARGIN)
    if not (found := _pulls(loss)):
        return panel
    way, side = np.sign(found.edge), "right" if found.edge > 0 else "left"
    bars, names = [], []
    for name, at_u, depth, colour in (
        ("s", found.edge, found.at_edge, FIRST),
        ("t", -found.edge, found.opposite[1], SECOND),
    ):
        bars.append(marks.segments(at_u, 0, at_u, -way * depth, tint(colour, 0.6), 12))
        height = -way * max(depth / 2, (slope.high - slope.low) / 12)
        names.append(_label(at_u + way * (u.high - u.low) / 35, height, name, colour, f"middle {side}", 17))
    return replace(panel, traces=[*bars, *panel.traces, *names])


def _share_axis(title: str) -> Axis:
    return Axis(title, -0.06, 1.08, PERCENT_TICKS)


def _edges(loss: Loss, up: Axis, weight: float) -> Trace:
    """Where η begins and ceases to be lost. They run through both panels of the column."""
    inner = [end for stretch in law.lost_etas(loss, weight) for end in stretch if 0 < end < 1]
    return marks.upright(inner, up, MUTED, 1.5, "dot")


def _data_on_curve(loss: Loss, truth: LabelTruth, weight: float) -> Trace:
    """The data's values of η, gathered into dots whose areas are their shares of the points."""
    etas = truth.etas
    bins = np.rint(etas * (ETA_BINS - 1)).astype(int)
    mass = np.bincount(bins)
    used = mass > 0.002 * len(etas)
    x = np.bincount(bins, etas)[used] / mass[used]
    sizes = np.maximum(22 * np.sqrt(mass[used] / len(etas)), 5)
    return marks.markers(x, loss.support_share(x, weight), INK, sizes)


def share_panel(loss: Loss, truth: LabelTruth | None, weight: float = 1) -> Panel:
    """At each η, the points divide into support vectors, under the curve, and zeros above it."""
    found, up = sparsity.pulls(loss), _share_axis("share of points")
    turns = [end for m in (found.thresholds if found else ()) for end in (m, 1 - m)]
    eta = np.union1d([0, 1e-9, 1 - 1e-9, 1], sparsity.weighted_eta(np.array(turns), 1 / weight))
    least, most = loss.support_share_range(eta, weight)
    traces = [
        marks.band(eta, 0, least, tint(ALPHA, 0.22)),
        marks.band(eta, least, most, tint(MUTED, 0.25)),
        marks.band(eta, most, 1, tint(FLAT, 0.18)),
        _edges(loss, up, weight),
        marks.line(eta, most, ALPHA, 3),
        marks.line(eta, least, ALPHA, 3),
    ]
    if least.max() > 0:
        traces.append(_label(0.5, 0.4 if weight == 1 else 0.2, "support vectors", ALPHA))
    for x, beside in ((0.1, 0.12), (0.9, 0.88)):
        if loss.support_share_range(beside, weight)[1] < 0.6:
            traces.append(_label(x, 0.86, "α = 0", FLAT))
    keys = []
    if truth:
        traces.append(_data_on_curve(loss, truth, weight))
        mean = words.share(law.limit(loss, truth, weight))
        keys.append(Key(marks.markers(0, 0, INK, 10), f"these data, with a mean of {mean}"))
    title = "2. The share that they predict" if found else "2. The share that it predicts"
    return Panel(title, replace(ETA, title=""), up, traces, keys, margin=MARGIN)


def price_panel(loss: Loss, weight: float = 1) -> Panel:
    """The best g against η. Where it is level, many η give one g."""
    lost, readable = law.lost_etas(loss, weight), law.readable_etas(loss, weight)
    near_ends = np.add.outer([1 / (1 + weight), *np.ravel(lost)], [-1e-6, 1e-6]).ravel()
    eta = np.union1d(np.linspace(0, 1, 121), near_ends).clip(1e-4, 1 - 1e-4)
    g = law.best_g(loss, eta, weight)
    reach = 1.5 * float(np.abs(g[(eta > 0.04) & (eta < 0.96)]).max()) or 1.0
    up = Axis("best g", -reach, reach, most_ticks=4)
    traces = [marks.band(stretch, up.low, up.high, tint(MUTED, 0.16)) for stretch in lost]
    traces += [_edges(loss, up, weight), marks.line(eta, g, INK, 3)]
    for stretches, text in ((lost, "η is lost"), (readable, "η can be read")):
        for low, high in stretches:
            if high - low >= 0.018 * len(text):
                middle = (low + high) / 2
                # The curve runs from one corner to the other, so the far side of the axis is free.
                is_low = np.interp(middle, eta, g) > 0 or stretches is readable
                traces.append(
                    marks.within(_label(middle, up.at(0.09 if is_low else 0.9), text), low, high, up.low, up.high)
                )
    return Panel("The price: what g says about η", ETA, up, traces, margin=MARGIN)


def _noise_axis(title: str, loss: Loss, values: Array) -> Axis:
    edges = np.array(loss.flat or 0.0)
    return Axis.around(title, [-0.1, 0.1], np.quantile(values, [0.001, 0.999]), 1.3 * edges, pad=0.03)


def noise_panel(loss: Loss, truth: CurveTruth) -> Panel:
    """The spread of the residuals. Those beyond the flat part are the support vectors."""
    residuals = np.sort(law.residuals(loss, truth))
    u = _noise_axis(theorem.RESIDUAL, loss, residuals)
    low, high = np.clip(loss.flat or (u.low, u.low), u.low, u.high)
    at, step = np.union1d(u.grid(160), [low, high]), (u.high - u.low) / 60
    below = np.interp([at - step, at + step], residuals, np.linspace(0, 1, len(residuals)))
    density = (below[1] - below[0]) / (below[1] - below[0]).max()
    up = Axis("how common", -0.05, 1.3, ticks=())
    parts = (at <= low, ALPHA), ((low <= at) & (at <= high), FLAT), (at >= high, ALPHA)
    traces = [marks.band(at[part], 0, density[part], tint(colour, 0.3)) for part, colour in parts]
    traces.append(marks.line(at, density, INK, 2))
    outside = law.limit(loss, truth)[0]
    keys = [Key(traces[0], f"support vectors: {percent(outside)}"), Key(traces[1], "α = 0")]
    if loss.flat:
        traces += [marks.upright([low, high], up, FLAT, 1.5, "dot"), _label((low + high) / 2, 1.17, "flat", FLAT)]
    return Panel("2. The share that the noise predicts", u, up, traces, keys if loss.flat else keys[:1], margin=MARGIN)


def balance_panel(loss: Loss, truth: CurveTruth) -> Panel:
    """The points' mean pull on g as it moves off the true curve. It settles where that is 0."""
    noise, shifts = truth.noise_values, law.shifts(loss, truth)
    x = _noise_axis("height of g above the true curve", loss, np.r_[noise.ravel(), shifts.repeat(50)])
    at = np.union1d(x.grid(60), shifts)
    shown = sorted({0, len(noise) - 1})  # where the noise varies, its least and its most
    pulls = [loss.subgradient(noise[k, 2::5] - at[:, None])[0].mean(axis=1) for k in shown]
    up = Axis.around("mean pull on g", 0, *pulls, most_ticks=4)
    traces = [marks.across(x, 0, MUTED, 1.5), *(marks.line(at, pull, ALPHA, 3) for pull in pulls)]
    keys = [Key(traces[-1], "at the least and the most noise")] if len(shown) > 1 else []
    if not (loss.flat and np.isinf(loss.flat).any()):  # such a loss pulls one way only, so g never settles
        traces.append(marks.markers(shifts[shown], 0, INK, 12))
        traces.append(_label(shifts[shown].max(), 0, "balance", INK, "top right"))
    return Panel("Where g settles", x, up, traces, keys, margin=MARGIN)


def growth_panel(sizes: Sequence[int], shares: Sequence[Sequence[float]], limit: law.Interval | None) -> Panel:
    """`shares` has, for each of `sizes`, those of the samples that have been fitted so far."""
    across = Axis.log("n, the number of training points", sizes[0] / 1.15, sizes[-1] * 1.15)
    up = _share_axis("share of support vectors")
    traces: list[Trace] = []
    keys = []
    if limit:
        traces += [marks.band([across.low, across.high], *limit, tint(MUTED, 0.25))]
        traces += [marks.across(across, sorted(set(limit)), INK, 2.5, "dash")]
    if found := [(np.log10(n), values) for n, values in zip(sizes, shares, strict=True) if values]:
        x = np.array([at for at, _ in found])
        least, mean, most = (np.array([pick(values) for _, values in found]) for pick in (np.min, np.mean, np.max))
        each = np.concatenate([values for _, values in found])
        samples = marks.markers(x.repeat([len(values) for _, values in found]), each, tint(ALPHA, 0.55), 6)
        line, means = marks.line(x, mean, ALPHA, 3.5), marks.markers(x, mean, ALPHA, 11)
        traces += [marks.band(x, least, most, tint(ALPHA, 0.16)), samples, line, means]
        keys += [Key(samples, "one sample"), Key(means, "their mean")]
        is_under = mean[-1] > 0.9 or (limit is not None and 0.1 < mean[-1] < limit[0])
        y, side = (least[-1] - 0.025, "bottom") if is_under else (most[-1] + 0.035, "top")
        side += " left" if x[-1] > across.at(0.4) else " right"
        traces.append(_label(x[-1], y, f"measured {percent(mean[-1])}", ALPHA, side, 18))
    if limit:
        is_over = limit[0] < 0.06 or limit[1] > 0.9
        y, side = (limit[1] + 0.012, "top") if is_over else (limit[0] - 0.012, "bottom")
        traces.append(_label(across.at(0.02), y, f"predicted {words.share(limit)}", INK, f"{side} right", 18))
    return Panel("3. Real fits, as n grows", across, up, traces, keys)
