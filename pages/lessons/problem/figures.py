"""Figures: why fitting the data is not enough, and what is minimised instead."""

import numpy as np

from representer.core import EpsilonInsensitive, Gaussian, Hinge, SquaredError
from representer.core.explain.text import number
from representer.core.figures import marks, sketch, theorem
from representer.core.figures.panel import Axis, Key
from representer.core.figures.style import FLAT, INK, MUTED, NEGATIVE, POSITIVE, SERIES, THEOREM
from representer.core.model.losses import Loss
from representer.core.theory import samples
from representer.core.theory.functions import Bumps, polynomial_through, vanishing_on
from representer.core.theory.samples import GRID
from representer.ui.lessons import controls
from representer.ui.lessons.drawing import Figure, Values, figure
from representer.ui.view.screen import Cell, Cursor

X, Y = Axis("x", -2.2, 2.2), Axis("y", -3, 3)
C = controls.slider("C", 0.1, 0.01, 1000)


@figure(controls.slider("freedom", 0.5, 0, 1, 0.01))
def many_curves(v: Values) -> Figure:
    points = samples.wave(6)
    x, y = points.xy.T
    base, centres = Bumps.through(points, 0.35), (x[1:] + x[:-1]) / 2
    swings = [vanishing_on(x, Bumps(centres, np.cos(1.3 * k * np.arange(1, 6) + k), 0.35)) for k in range(5)]
    curves = [base.plus(swing, 4 * v.freedom) for swing in swings]
    miss = max(np.abs(curve(x) - y).max() for curve in curves)
    spread = np.ptp([curve(GRID) for curve in curves], axis=0).max()
    lines = [
        marks.line(GRID, curve(GRID), colour, 2.5, dash) for curve, (colour, dash) in zip(curves, SERIES, strict=False)
    ]
    panel = sketch.panel("Five curves through six points", X, Y, *lines, sketch.dots(x, y, 14))
    summary = (
        f"Every curve passes through every point, yet between them the curves differ by up to **{number(spread)}**."
    )
    return Figure([panel], summary, {"miss": miss, "spread": spread})


@figure(controls.slider("nudge", 0, -0.2, 0.2, 0.005))
def nudge(v: Values) -> Figure:
    before = samples.wave(13, 0).moved(6, np.zeros(2))
    after, inside = before.moved(6, np.array([0, v.nudge])), np.linspace(-2, 2, 241)
    ways = {
        "Through every point": [polynomial_through(points, inside) for points in (before, after)],
        "Near the points, and smooth": [
            samples.along(samples.solve(points, SquaredError(), Gaussian(0.6), 10), inside)
            for points in (before, after)
        ],
    }
    handle = marks.handles((0, v.nudge), "nudge:y")
    panels = [
        sketch.panel(
            title,
            X,
            Y,
            Key(marks.line(inside, old, MUTED, 3, "dot"), "before"),
            marks.line(inside, new),
            sketch.dots(*after.xy.T),
            handle,
        )
        for title, (old, new) in ways.items()
    ]
    exact, smooth = (np.abs(new - old).max() for old, new in ways.values())
    summary = (
        f"One point moved by {number(abs(v.nudge))}. The exact curve moved by **{number(exact)}**, the smooth one "
        f"by **{number(smooth)}**."
    )
    return Figure(panels, summary, {"exact": exact, "smooth": smooth})


@figure(
    controls.pick("task", classification="Classification", regression="Regression"), controls.spots("point", (1.6, 0.5))
)
def one_number(v: Values) -> Figure:
    (x, y), handle, side = v.point[0], marks.handles(v.point, "point:xy", INK), Axis("x₁", -2, 2)
    loss: Loss
    if v.task == "classification":
        loss, u = Hinge(), x
        picture = marks.image(np.tanh(np.tile(side.grid(60), (2, 1)) / 1.6), POSITIVE, NEGATIVE, 0.38)
        lines = [Key(marks.upright(0, side), "g = 0"), Key(marks.upright([-1, 1], side, INK, 1, "dash"), "g = ±1")]
        data = sketch.panel(
            "A point of class +1, and g(x) = x₁", side, Axis("x₂", -2, 2), *lines, handle, square=True, image=picture
        )
        told = f"The margin is u = y g(x) = **{number(u)}**: {'the right' if u > 0 else 'not the right'} side"
    else:
        loss, u = EpsilonInsensitive(0.3), y - x / 2
        lines = [Key(marks.line(GRID, GRID / 2), "g"), Key(marks.segments(x, x / 2, x, y, THEOREM, 4), "u")]
        data = sketch.panel(
            "A point, and g(x) = x / 2", Axis("x", -2, 2), Axis("y", -2, 2), *lines, handle, square=True
        )
        told = f"The residual is u = y − g(x) = **{number(u)}**"
    cost = float(loss.value(u))
    score = theorem.bare_loss(loss, Axis(theorem.u_title(loss), -3.1, 3.1), Axis("V(u)", -0.25, 3.25))
    score.title, score.margin = f"The {loss.label.lower()} loss", {}
    score.traces += [marks.segments(u, 0, u, cost, THEOREM, 2, "dot"), marks.markers(u, cost, THEOREM, 16)]
    return Figure([data, score], f"{told}. Its loss is V(u) = **{number(cost)}**.", {"u": u, "loss": cost})


@figure(C)
def trade(v: Values) -> Figure:
    points, stops = samples.wave(30, 0.35), C.stops(26)
    *path, now = (samples.solve(points, SquaredError(), Gaussian(0.2), c) for c in (*stops, v.C))
    loss, norm = samples.total_loss(now), samples.squared_norm(now)
    fit = sketch.panel("The fit", X, Axis("y", -2, 2), marks.line(GRID, samples.along(now)), sketch.dots(*points.xy.T))
    both = np.log10([[samples.total_loss(s), samples.squared_norm(s)] for s in path])
    curves = [
        Key(marks.line(np.log10(stops), both[:, 0], THEOREM), "total loss Σ V(uᵢ)"),
        Key(marks.line(np.log10(stops), both[:, 1], FLAT, 2.5, "dash"), "squared norm ‖f‖²"),
    ]
    balance = sketch.panel(
        "The two costs", Axis.log("C", C.low, C.high), Axis.log("", *10 ** np.array([both.min(), both.max()])), *curves
    )
    summary = f"At C = {number(v.C)} the total loss is **{number(loss)}** and the squared norm is **{number(norm)}**."
    return Figure([fit, Cell(balance, cursor=Cursor.log("C", v.C, stops))], summary, {"loss": loss, "norm": norm})
