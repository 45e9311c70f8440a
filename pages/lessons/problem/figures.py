"""Figures: why fitting the data is not enough, and what is minimised instead."""

import numpy as np

from ....core import EpsilonInsensitive, Gaussian, SquaredError
from ....core.explain.text import number
from ....core.figures import marks, sketch, theorem
from ....core.figures.panel import Axis, Key, Panel
from ....core.figures.style import FIRST, FLAT, INK, MUTED, NEGATIVE, POSITIVE, SERIES, TARGET, WRONG, tint
from ....core.model.losses import LOSSES, Loss
from ....core.theory import samples
from ....core.theory.functions import Bumps, polynomial_through, vanishing_on
from ....core.theory.samples import GRID
from ....ui.lessons import controls
from ....ui.lessons.controls import Spots
from ....ui.lessons.drawing import BESIDE_READOUT, Figure, figure, readout
from ....ui.view.screen import Cell, Cursor

X, Y = Axis("input x", -2.2, 2.2), Axis("output y", -3, 3)
PRICE = controls.slider("C", 0.1, 0.01, 1000)
EPSILON = 0.3


@figure(controls.slider("freedom", 0.5, 0, 1, 0.01))
def many_curves(freedom: float) -> Figure:
    points = samples.wave(6)
    x, y = points.xy.T
    base, centres = Bumps.through(points, 0.35), (x[1:] + x[:-1]) / 2
    swings = [vanishing_on(x, Bumps(centres, np.cos(1.3 * k * np.arange(1, 6) + k), 0.35)) for k in range(5)]
    curves = [base.plus(swing, 4 * freedom) for swing in swings]
    miss = max(np.abs(curve(x) - y).max() for curve in curves)
    heights = np.array([curve(GRID) for curve in curves])
    widest = np.ptp(heights, axis=0).argmax()
    low, high = heights[:, widest].min(), heights[:, widest].max()
    spread = high - low
    lines = [
        marks.line(GRID, curve(GRID), colour, 2.5, dash) for curve, (colour, dash) in zip(curves, SERIES, strict=False)
    ]
    labels = [
        marks.segments(x[2], y[2], x[2], -2.3, TARGET, 1),
        marks.label(x[2], -2.35, "an example", TARGET, "bottom center", 15),
    ]
    summary = "With no freedom, the five curves are **the same curve**. Raise it to part them."
    if freedom:
        inward = "right" if GRID[widest] < 0 else "left"
        labels += [
            marks.segments(GRID[widest], low, GRID[widest], high, MUTED, 5),
            marks.label(GRID[widest], max(low - 0.2, -2.6), "widest disagreement", INK, f"bottom {inward}", 15),
        ]
        summary = (
            f"All five curves pass through every example, yet their predictions differ by up to **{number(spread)}**."
        )
    panel = sketch.panel("Five curves through six examples", X, Y, *lines, sketch.dots(x, y, 14), *labels)
    return Figure([panel], summary, {"miss": miss, "spread": spread})


@figure(controls.slider("nudge", 0, -0.2, 0.2, 0.005))
def nudge(nudge: float) -> Figure:
    before = samples.wave(13, 0).moved(6, np.zeros(2))
    after, inside = before.moved(6, np.array([0, nudge])), np.linspace(-2, 2, 241)
    ways = {
        "Through every point": [polynomial_through(points, inside) for points in (before, after)],
        "Near the points, and smooth": [
            samples.along(samples.solve(points, SquaredError(), Gaussian(0.6), 10), inside)
            for points in (before, after)
        ],
    }
    handle = marks.handles((0, nudge), "nudge:y")
    panels = [
        sketch.panel(
            title,
            X,
            Y,
            Key(marks.line(inside, old, MUTED, 3, "dot"), "before the change"),
            Key(marks.line(inside, new), "after it"),
            sketch.dots(*after.xy.T),
            handle,
            marks.label(0.12, nudge - 0.1, "drag", INK, "bottom right"),
        )
        for title, (old, new) in ways.items()
    ]
    exact, smooth = (np.abs(new - old).max() for old, new in ways.values())
    summary = (
        f"One point moved by {number(abs(nudge))}. The polynomial moved by up to **{number(exact)}**, and the smooth "
        f"one by up to **{number(smooth)}**."
        if nudge
        else "No point has moved yet. Drag the square, or move the slider."
    )
    return Figure(panels, summary, {"exact": exact, "smooth": smooth})


def margin_of(x: float, y: float) -> Panel:
    side = Axis("x₁", -2.2, 2.2)
    return sketch.panel(
        "A point with y = +1, and g(x) = x₁",
        side,
        Axis("x₂", -2.2, 2.2),
        Key(marks.upright(0, side), "the boundary, g = 0"),
        Key(marks.upright([-1, 1], side, MUTED, 1.5, "dash"), "g = ±1"),
        marks.label(-1.6, 1.8, "predict −1", INK, "middle center", 15),
        marks.label(1.6, 1.8, "predict +1", INK, "middle center", 15),
        marks.segments(0, y, x, y, FIRST, 4),
        marks.label(x / 2, y - 0.08, "u", FIRST, "bottom center", 17),
        square=True,
        image=marks.image(np.tanh(np.tile(side.grid(60), (2, 1)) / 1.6), POSITIVE, NEGATIVE, 0.38),
    )


def residual_of(x: float, y: float) -> Panel:
    return sketch.panel(
        "A point, and g(x) = x / 2",
        Axis("x", -2.2, 2.2),
        Axis("y", -2.2, 2.2),
        Key(marks.band(GRID, GRID / 2 - EPSILON, GRID / 2 + EPSILON, tint(FLAT, 0.18)), f"within ε = {EPSILON} of g"),
        marks.line(GRID, GRID / 2),
        marks.label(-1.9, -0.6, "g", INK, "top center", 17),
        marks.segments(x, x / 2, x, y, FIRST, 4),
        marks.label(x - 0.12, (y + x / 2) / 2, "u", FIRST, "middle left", 17),
        square=True,
    )


@figure(
    controls.pick("task", classification="Classification", regression="Regression"),
    controls.losses("hinge", "squared-hinge", "square", "logistic", "exponential"),
    controls.spots("point", (1.6, 0.5)),
)
def one_number(task: str, loss: str, point: Spots) -> Figure:
    x, y = point[0]
    V: Loss
    if task == "classification":
        V, u, data = LOSSES[loss](), x, margin_of(x, y)
        side = "on the correct side" if u > 0 else "on the wrong side" if u < 0 else "on the boundary"
        told = f"The margin is u = y g(x) = **{number(u)}**, {side}. The {V.label.lower()} loss is V(u)"
    else:
        V, u, data = EpsilonInsensitive(EPSILON), round(y - x / 2, 9), residual_of(x, y)
        told = f"The residual is u = y − g(x) = **{number(u, 4)}**. The loss is max(0, |u| − {EPSILON})"
    data.traces.append(marks.handles(point, "point:xy", INK))
    cost = round(float(V.value(u)), 9)
    graph = theorem.bare_loss(V, Axis(theorem.u_title(V), -3.1, 3.1), Axis("loss V(u)", -0.25, max(3.25, 1.1 * cost)))
    graph.title = f"The {V.label.lower()} loss"
    graph.traces += [marks.segments(u, 0, u, cost, FIRST, 2, "dot"), marks.markers(u, cost, FIRST, 16)]
    return Figure([data, graph], f"{told} = **{number(cost, 4)}**.", {"u": u, "cost": cost})


@figure(controls.slider("w", 1, 0, 2.5, 0.05))
def score(w: float) -> Figure:
    x, y, across = np.array([1, 2]), np.array([2, 3]), Axis("input x", 0, 2.8)
    residuals = np.round(y - w * x, 9)
    loss, penalty = float(residuals @ residuals), w**2 / 2
    labels = [
        marks.label(at - 0.07, height + 0.05, f"u = {number(u)}", TARGET, "top left", 15)
        for at, height, u in zip(x, y, residuals, strict=True)
    ]
    line = sketch.panel(
        "Two examples, and the line f(x) = w x",
        across,
        Axis("output y", -0.2, 5.2),
        marks.line(across.grid(2), w * across.grid(2)),
        marks.segments(x, y, x, w * x, WRONG, 2, "dot"),
        sketch.dots(x, y, 14),
        *labels,
    )
    costs = {"loss": loss, "penalty": penalty, "objective": loss + penalty}
    bill = readout("What it pays, with C = 1", {name: number(cost, 7) for name, cost in costs.items()})
    summary = (
        f"At w = {number(w)}, the loss {number(loss, 6)} and the penalty {number(penalty, 6)} add up to "
        f"**{number(loss + penalty, 7)}**."
    )
    return Figure([line, bill], summary, costs, columns=BESIDE_READOUT)


@figure(PRICE)
def trade(C: float) -> Figure:
    points, stops = samples.wave(30, 0.35), PRICE.stops(26)
    *path, now = (samples.solve(points, SquaredError(), Gaussian(0.2), c) for c in (*stops, C))
    loss, norm = samples.total_loss(now), now.norm**2
    fit = sketch.panel(
        "The fit g", X, Axis("output y", -2, 2), marks.line(GRID, samples.along(now)), sketch.dots(*points.xy.T)
    )
    both = np.log10([[samples.total_loss(s), s.norm**2] for s in path])
    curves = [
        marks.line(np.log10(stops), both[:, 0], INK),
        marks.line(np.log10(stops), both[:, 1], FIRST, 2.5, "dash"),
        marks.label(np.log10(PRICE.high), both[-4, 0] + 0.5, "total loss Σ V(uᵢ)", INK, "top left", 15),
        marks.label(np.log10(PRICE.low) + 0.3, both[0, 1], "squared norm ‖f‖²", FIRST, "top right", 15),
    ]
    balance = sketch.panel(
        "Loss and norm, for every C",
        Axis.log("C", PRICE.low, PRICE.high),
        Axis.log("", *10 ** np.array([both.min(), both.max()])),
        *curves,
    )
    summary = f"At C = {number(C)} the total loss is **{number(loss)}** and the squared norm is **{number(norm)}**."
    return Figure([fit, Cell(balance, cursor=Cursor.log("C", C, stops))], summary, {"loss": loss, "norm": norm})
