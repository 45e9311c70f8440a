"""Figures: a flat part gives zeros, a kink pins points, a bounded slope gives a box."""

import numpy as np

from representer.core import Gaussian, Hinge, Linear
from representer.core.data.datasets import load
from representer.core.explain import narration, readout
from representer.core.explain.text import count, number
from representer.core.figures import marks, points, sketch, surface
from representer.core.figures.panel import Axis, Key
from representer.core.figures.style import INK, THEOREM
from representer.core.model.losses import LOSSES
from representer.core.solver.measures import counts
from representer.core.theory import samples
from representer.core.theory.samples import SQUARE
from representer.ui.lessons import controls
from representer.ui.lessons.drawing import Figure, Values, figure
from representer.ui.view.screen import Cell, Cursor

MOONS, KERNEL = load("moons").train, Gaussian(0.5)
C = controls.slider("C", 0.5, 0.03, 1000)


@figure(controls.losses("hinge", "squared-hinge", "absolute"))
def flat_or_kink(v: Values) -> Figure:
    solution = samples.solve(MOONS, LOSSES[v.loss](), KERNEL, 10)
    found = counts(solution)
    summary = f"{narration.summary(solution)} Pinned at a kink: **{found['kink']}**."
    return Figure([sketch.loss(solution), sketch.bounds(solution)], summary, found, solution)


@figure(controls.losses("squared-hinge", "logistic", "hinge"), controls.slider("depth", 2.4, 0, 2.9, 0.05))
def box(v: Values) -> Figure:
    dataset = load("outlier")
    solution = samples.solve(dataset.train.moved(0, np.full(2, -v.depth)), LOSSES[v.loss](), Linear(), 1)
    alpha, ceiling = solution.alpha[0], solution.problem.box[1]
    limit = (
        f"The slope is bounded, so α can never pass **{number(ceiling)}**."
        if np.isfinite(ceiling)
        else "The slope has no bound, and **neither has α**."
    )
    summary = f"The outlier has u = {number(solution.u[0])} and **α = {number(alpha)}**, with C = 1. {limit}"
    return Figure(
        [sketch.fit(solution, dataset.plane), sketch.subgradient(solution)],
        summary,
        {"alpha": alpha, "ceiling": ceiling},
        solution,
    )


@figure(controls.losses("logistic", "exponential"), controls.slider("C", 10, 0.01, 10_000))
def never_zero(v: Values) -> Figure:
    solution = samples.solve(MOONS, LOSSES[v.loss](), KERNEL, v.C)
    least, most = solution.alpha.min(), solution.alpha.max()
    dots = points.by_state(solution, solution.u, np.log10(solution.alpha))
    panel = sketch.panel(
        "α on a log scale", Axis.around("margin u", solution.u), Axis.log("α", least / 3, most * 3), *dots
    )
    summary = (
        f"**{counts(solution)['zero']} of 80** coefficients are 0. The smallest is **{number(least)}**: "
        "small, but still there."
    )
    return Figure(
        [sketch.loss(solution), panel], summary, {"zeros": counts(solution)["zero"], "least": least}, solution
    )


@figure(controls.pick("delete", nothing="Delete nothing", zeros="Delete every α = 0", one="Delete one support vector"))
def delete(v: Values) -> Figure:
    whole = samples.solve(MOONS, Hinge(), KERNEL, 10)
    gone = {"nothing": np.zeros(80, bool), "zeros": whole.state == "zero", "one": whole.u == whole.u.min()}[v.delete]
    rest = samples.solve(MOONS.take(~gone), Hinge(), KERNEL, 10)
    ghost, moved = surface.ghost(*surface.outline(whole, SQUARE)), samples.distance(whole, rest)
    after = sketch.fit(rest, SQUARE, f"Refitted on {rest.problem.n} points", [ghost])
    after.traces = [{k: value for k, value in trace.items() if k != "customdata"} for trace in after.traces]
    after.legend.append(Key(ghost, "before"))
    summary = f"With {count(gone.sum(), 'point')} deleted, g " + (
        "**does not move**." if moved < 1e-7 else f"moves by up to **{number(moved)}**."
    )
    return Figure(
        [sketch.fit(whole, SQUARE, "All 80 points"), after], summary, {"moved": moved, "b": whole.bias_interval}, whole
    )


@figure(C)
def off_the_margin(v: Values) -> Figure:
    stops = C.stops(28)
    *path, now = (samples.solve(MOONS, Hinge(), KERNEL, c) for c in (*stops, v.C))
    lines = [
        Key(marks.line(np.log10(stops), [len(s.support) for s in path], THEOREM, 3), "all with α > 0"),
        Key(
            marks.line(np.log10(stops), [(s.settled_u < 1).sum() for s in path], INK, 2.5, "dot"),
            "short of the margin's edge",
        ),
    ]
    panel = sketch.panel("Support vectors", Axis.log("C", C.low, C.high), Axis("points", -2, 82), *lines)
    u = now.settled_u[now.support]
    summary = (
        f"**{len(u)} support vectors:** {(u == 1).sum()} on the margin's edge, {((u > 0) & (u < 1)).sum()} inside "
        f"it, and {(u <= 0).sum()} "
        f"misclassified. The largest α is {number(readout.largest(now))}."
    )
    return Figure(
        [sketch.fit(now, SQUARE), Cell(panel, cursor=Cursor.log("C", v.C, stops))],
        summary,
        {"support": len(u), "short": now.alpha[now.settled_u < 1]},
        now,
    )
