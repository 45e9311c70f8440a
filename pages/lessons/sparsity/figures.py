"""Figures: a flat part gives zeros, a kink pins points, a bounded slope gives a box."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ....core import Gaussian, Hinge, Linear
from ....core.data.datasets import load
from ....core.explain import narration
from ....core.explain.text import count, interval, number
from ....core.figures import marks, points, sketch, surface, theorem
from ....core.figures.meanings import meaning
from ....core.figures.panel import Axis, Key, Panel
from ....core.figures.style import ALPHA, INK, MUTED, tint
from ....core.model.losses import LOSSES
from ....core.theory import samples
from ....core.theory.samples import SQUARE
from ....ui.lessons import controls
from ....ui.lessons.drawing import Facts, Figure, figure
from ....ui.protocol.events import Edit
from ....ui.state.values import State
from ....ui.view.screen import Cell, Cursor

MOONS, KERNEL = load("moons").train, Gaussian(0.5)
PRICE = controls.slider("C", 0.5, 0.03, 1000)
DEPTH = controls.slider("depth", 2.4, 0, 2.9, 0.05)
U = Axis("margin u = y g(x)", -2.5, 3.5)
#: By loss: its dash when it is not the chosen one, and the place and side of its name.
NAMES = {
    "hinge": ("dash", (-1.2, 2.1), "bottom left"),
    "squared-hinge": ("dot", (-0.75, 3.4), "middle right"),
    "absolute": ("dashdot", (2.8, 1.9), "top left"),
    "logistic": ("dashdot", (0.8, 0.6), "top right"),
}
STRAIGHT_OR_SQUARED, UNDER_AN_OUTLIER = ("hinge", "squared-hinge", "absolute"), ("squared-hinge", "logistic", "hinge")


def losses(names: Iterable[str], chosen: str) -> Panel:
    """The chosen loss, over the others that a question may ask about."""
    panel = theorem.bare_loss(LOSSES[chosen](), U, Axis("loss V(u)", -0.3, 4))
    for name in names:
        loss, (dash, place, side) = LOSSES[name](), NAMES[name]
        if name != chosen:
            panel.traces.insert(0, marks.line(*theorem.loss_curve(loss, U), MUTED, 2, dash))
        panel.traces.append(marks.label(*place, loss.label.lower(), INK if name == chosen else MUTED, side, 15))
    return replace(panel, title=f"The {LOSSES[chosen].label.lower()} loss, and two others")


@figure(controls.slider("C", 10, 1, 100))
def sparse(C: float) -> Figure:
    solution = samples.solve(MOONS, Hinge(), KERNEL, C)
    zeros, support = solution.counts["zero"], len(solution.support)
    rank = np.argsort(np.argsort(-solution.alpha, kind="stable")) + 1
    ranked = sketch.panel(
        "The 80 coefficients, largest first",
        Axis("points", -1, 82),
        Axis("α", -0.08 * C, 1.12 * C),
        marks.segments(rank, 0, rank, solution.alpha, tint(MUTED, 0.5), 1),
        *meaning("alpha", *points.by_state(solution, rank, solution.alpha, 8)),
        marks.label(1, 1.04 * C, count(support, "support vector"), INK, "top right", 15),
        marks.label(support + zeros / 2, 0.04 * C, f"{zeros} with α = 0", INK, "top center", 15),
    )
    summary = (
        f"**{zeros} of 80 coefficients are exactly 0.** Their points are drawn hollow, and the support vectors solid."
    )
    fit = sketch.fit(solution, SQUARE, "A fit with the hinge loss")
    return Figure([fit, ranked], summary, {"zeros": zeros, "support": support}, solution)


@figure(controls.losses(*STRAIGHT_OR_SQUARED))
def flat_or_kink(loss: str) -> Figure:
    solution = samples.solve(MOONS, LOSSES[loss](), KERNEL, 10)
    found, shape = solution.counts, losses(STRAIGHT_OR_SQUARED, loss)
    shape.traces += points.by_state(solution, solution.u, solution.problem.loss.value(solution.u))
    shape.legend = points.state_keys(solution)
    pinned = int((solution.settled_u == 1).sum()) if solution.problem.loss.kinks else 0
    kink = f"The kink pins **{count(pinned, 'point')}**." if pinned else "There is no kink to pin points."
    alphas = replace(theorem.bounds_panel(solution), title="Each point's α, with C = 10")
    return Figure([shape, alphas], f"{narration.summary(solution)} {kink}", found | {"kink": pinned}, solution)


@figure(controls.losses(*STRAIGHT_OR_SQUARED), controls.slider("C", 2, 0.5, 4, 0.1))
def slope_range(loss: str, C: float) -> Figure:
    V, up = LOSSES[loss](), Axis("α", -4.8, 4.8)
    steepest, greatest = V.slope_limits
    low, high = -C * greatest + 0.0, -C * steepest
    graph = replace(theorem.bare_subgradient(V, -C, U, up), title="−C times its slope")
    graph.traces.insert(0, marks.band([U.low, U.high], low, min(high, up.high), tint(ALPHA, 0.12)))
    graph.traces.append(marks.label(U.low + 0.1, low - 0.1, f"lowest α: {number(low)}", ALPHA, "bottom right", 15))
    if np.isfinite(high):
        graph.traces.append(marks.label(U.low + 0.1, high + 0.1, f"highest α: {number(high)}", ALPHA, "top right", 15))
    allowed = f"the box **{interval(low, high)}**" if np.isfinite(high) else "**α ≥ 0, with no upper limit**"
    summary = f"The slopes fill {interval(steepest, greatest)}. Multiplying by −C = −{number(C)} gives {allowed}."
    return Figure([losses(STRAIGHT_OR_SQUARED, loss), graph], summary, {"low": low, "high": high})


def push(edit: Edit) -> State:
    """The outlier slides along the diagonal, to the place nearest to the pointer."""
    return {"depth": DEPTH.nearest(-sum(edit["to"]) / 2)} if edit["type"] == "move" else {}


@figure(controls.losses(*UNDER_AN_OUTLIER), DEPTH, editors={"outlier": push})
def box(loss: str, depth: float) -> Figure:
    dataset = load("outlier")
    solution = samples.solve(dataset.train.moved(0, np.full(2, -depth)), LOSSES[loss](), Linear(), 1)
    alpha, ceiling = solution.alpha[0], solution.problem.box[1]
    fit = sketch.fit(solution, dataset.plane, "A straight boundary, with C = 1")
    handle = marks.markers(-depth, -depth, tint(MUTED, 0), 28, "square", (INK, 2)) | {"meta": {"event": "outlier"}}
    fit.traces += [handle, marks.label(0.28 - depth, -depth, "drag", INK, "middle right", 15)]
    graph = replace(theorem.subgradient_panel(solution), title="Each point's α")
    graph.traces.append(marks.label(solution.u[0], alpha, "  marked point", INK, "top right"))
    limit = (
        f"The loss's steepness has a limit, so α can never pass **{number(ceiling, 5, [alpha])}**."
        if np.isfinite(ceiling)
        else "This loss gets steeper without limit, so α has **no ceiling**."
    )
    summary = f"The marked point has u = {number(solution.u[0])} and **α = {number(alpha, 5, [ceiling])}**. {limit}"
    facts: Facts = {"alpha": alpha, "ceiling": ceiling}
    return Figure([fit, graph, losses(UNDER_AN_OUTLIER, loss)], summary, facts, solution, areas=["a c", "a b"])


@figure(controls.losses("logistic", "exponential"), controls.slider("C", 10, 0.01, 10_000))
def never_zero(loss: str, C: float) -> Figure:
    solution = samples.solve(MOONS, LOSSES[loss](), KERNEL, C)
    least, most = solution.alpha.min(), solution.alpha.max()
    dots = points.by_state(solution, solution.u, np.log10(solution.alpha))
    panel = sketch.panel(
        "Each point's α, on a log scale", Axis.around("margin u", solution.u), Axis.log("α", least / 3, most * 3), *dots
    )
    panel.traces.append(marks.label(solution.u.max(), np.log10(least), "the smallest   ", INK, "middle left", 15))
    zeros = solution.counts["zero"]
    summary = f"**{zeros} of 80** coefficients are exactly 0. The smallest is **{number(least)}**."
    shape = replace(theorem.loss_panel(solution), title=f"The {solution.problem.loss.label.lower()} loss")
    return Figure([shape, panel], summary, {"zeros": zeros, "least": least}, solution)


@figure(controls.pick("delete", nothing="Delete nothing", zeros="Delete every α = 0", one="Delete one support vector"))
def delete(delete: str) -> Figure:
    whole = samples.solve(MOONS, Hinge(), KERNEL, 10)
    gone = {"nothing": np.zeros(80, bool), "zeros": whole.state == "zero", "one": whole.u == whole.u.min()}[delete]
    rest = samples.solve(MOONS.take(~gone), Hinge(), KERNEL, 10)
    ghost, moved = surface.earlier_outline(*surface.backdrop(whole, SQUARE).outline), samples.distance(whole, rest)
    after = sketch.fit(rest, SQUARE, f"Refitted on {rest.problem.n} points", [ghost])
    after.traces = [marks.unlinked(trace) for trace in after.traces]
    after.legend.append(Key(ghost, "old boundary"))
    summary = f"With {count(gone.sum(), 'point')} deleted, the fitted function g " + (
        "**does not move**." if moved < 1e-7 else f"moves by up to **{number(moved)}**."
    )
    return Figure(
        [sketch.fit(whole, SQUARE, "All 80 points"), after],
        summary,
        {"moved": moved, "b": whole.bias_interval, "gone": gone.sum()},
        whole,
    )


@figure(PRICE)
def off_the_margin(C: float) -> Figure:
    stops = PRICE.stops(28)
    *path, now = (samples.solve(MOONS, Hinge(), KERNEL, c) for c in (*stops, C))
    lines = [
        Key(marks.line(np.log10(stops), [len(s.support) for s in path], ALPHA, 3), "all support vectors"),
        Key(
            marks.line(np.log10(stops), [(s.settled_u < 1).sum() for s in path], INK, 2.5, "dot"),
            "those with u < 1",
        ),
    ]
    panel = sketch.panel(
        "The number of support vectors, for every C",
        Axis.log("C", PRICE.low, PRICE.high),
        Axis("points", -2, 82),
        *lines,
    )
    u = now.settled_u[now.support]
    summary = (
        f"**{count(len(u), 'support vector')}:** {(u == 1).sum()} on the band's edge, {((u > 0) & (u < 1)).sum()} "
        f"inside the band on the correct side, and {(u <= 0).sum()} misclassified."
    )
    return Figure(
        [sketch.fit(now, SQUARE), Cell(panel, cursor=Cursor.log("C", C, stops))],
        summary,
        {"support": len(u), "short": now.alpha[now.settled_u < 1]},
        now,
    )
