"""Figures: the theorem on residuals."""

from dataclasses import replace

import numpy as np

from ....core import AbsoluteError, EpsilonInsensitive, Gaussian, Huber, Pinball, SquaredError
from ....core.data.datasets import load
from ....core.explain.text import count, number
from ....core.figures import marks, sketch, theorem
from ....core.figures.meanings import points_meaning
from ....core.figures.panel import Axis, Key, Panel
from ....core.figures.style import INK, SERIES
from ....core.solver.solution import Solution
from ....core.theory import samples
from ....core.theory.samples import GRID
from ....ui.lessons import controls
from ....ui.lessons.drawing import Figure, figure
from ....ui.view.screen import Cell, Cursor

WAVE = samples.wave(40)
HEIGHT = controls.slider("height", 3, 0, 8, 0.1)
#: The fit on the left, and the loss above its consequence on the right.
AREAS = ["a c", "a b"]


def loss_of(solution: Solution) -> Panel:
    return replace(theorem.loss_panel(solution), title=f"The loss: {solution.problem.loss.label}", legend=[])


def slopes_of(solution: Solution) -> Panel:
    panel = points_meaning("alpha", theorem.subgradient_panel(solution))
    return replace(panel, title="Each α is C × a slope of the loss")


@figure(controls.slider("epsilon", 0.2, 0.01, 1.6, 0.01, "ε"))
def tube(epsilon: float) -> Figure:
    solution = samples.solve(WAVE, EpsilonInsensitive(epsilon), Gaussian(0.5), 1)
    zeros = solution.counts["zero"]
    left = f"That leaves {count(40 - zeros, 'support vector')} (α ≠ 0)." if zeros < 40 else "So g is a constant."
    summary = f"α is exactly 0 for **{zeros} of the 40** points, in the tube where the loss is flat. {left}"
    return Figure(
        [sketch.fit(solution, samples.STRIP), slopes_of(solution), loss_of(solution)],
        summary,
        {"zeros": zeros, "range": np.ptp(samples.along(solution)), "u": solution.u, "alpha": solution.alpha},
        solution,
        AREAS,
    )


@figure(HEIGHT)
def outlier(height: float) -> Figure:
    calm, stops = load("growing-noise", 10, 0.04).train, HEIGHT.stops(21)
    u = Axis("residual u = y − g(x)", -3.2, 3.2)
    curves, pulls, shapes, alphas, fitted = [], [], [], {}, {}
    names = {
        "Squared error": (1.75, 3.3, "top left"),
        "Absolute error": (-2.7, 2.8, "top right"),
        "Huber": (2.3, 0.9, "bottom right"),
    }
    for loss, (colour, dash) in zip((SquaredError(), AbsoluteError(), Huber(0.5)), SERIES, strict=False):
        *path, now = (
            samples.solve(calm.added(np.array([[0, y]]), 0), loss, Gaussian(1.2), 1) for y in (*stops, height)
        )
        curves.append(Key(marks.line(GRID, samples.along(now), colour, 3, dash), loss.label))
        pulls.append(marks.line(stops, [s.alpha[-1] for s in path], colour, 3, dash))
        x, y, side = names[loss.label]
        shapes.append(marks.line(*theorem.loss_curve(loss, u), colour, 3, dash))
        shapes.append(marks.label(x, y, loss.label.split()[0], colour, side, 15))
        alphas[loss.label], fitted[loss.label] = now.alpha[-1], samples.along(now)
    fits = sketch.panel(
        "One fit for each loss",
        Axis("x", -2.2, 2.2),
        Axis("y", -1.5, 8.5),
        *curves,
        sketch.dots(*calm.xy.T),
        marks.handles((0, height), "height:y", INK),
        marks.label(0.12, height, "outlier: drag it", INK, "middle right", 15),
    )
    panel = sketch.panel("The outlier's α", Axis("its height", -0.2, 8.2), Axis("α", -1, 15), *pulls)
    losses = sketch.panel("The three losses", u, Axis("V(u)", -0.2, 4.2, most_ticks=4), *shapes)
    squared, absolute, huber = map(number, alphas.values())
    summary = (
        f"The outlier's α is **{squared}** under the squared error, **{absolute}** under the absolute error, "
        f"and **{huber}** under the Huber loss."
    )
    cursor = Cursor.linear("height", height, HEIGHT.stops(81))
    return Figure([fits, Cell(panel, cursor=cursor), losses], summary, alphas | {"curves": fitted}, areas=AREAS)


@figure(controls.slider("epsilon", 0.2, 0, 0.5, 0.01, "ε"), controls.slider("C", 1, 0.1, 100))
def absolute(epsilon: float, C: float) -> Figure:
    solution = samples.solve(WAVE, EpsilonInsensitive(epsilon) if epsilon else AbsoluteError(), Gaussian(0.5), C)
    found = solution.counts
    summary = (
        f"α is exactly 0 for **{count(found['zero'], 'point')}**, at an end of the box (±C) for **{found['bound']}**, "
        f"and in between for **{found['kink']}** at a kink of the loss."
    )
    box = replace(theorem.bounds_panel(solution), title="Each point's α, in the box")
    panels = [sketch.fit(solution, samples.STRIP), box, loss_of(solution)]
    return Figure(panels, summary, found | {"alpha": solution.alpha}, solution, ["a b", "c b"])


@figure(controls.slider("quantile", 0.5, 0.05, 0.95, 0.01, "q"))
def quantile(quantile: float) -> Figure:
    dataset = load("growing-noise", 150)
    solution = samples.solve(dataset.train, Pinball(quantile), Gaussian(1), 3)
    below, on = int((solution.settled_u < 0).sum()), int((solution.settled_u == 0).sum())
    summary = (
        f"Of 150 points, the curve has **{below}** below it and {on} on it. "
        f"The share q of 150 is **{number(150 * quantile, 8)}**, which lies from {below} to {below + on}."
    )
    return Figure(
        [sketch.fit(solution, dataset.plane), slopes_of(solution), loss_of(solution)],
        summary,
        {"below": below, "on": on, "alpha": solution.alpha},
        solution,
        AREAS,
    )
