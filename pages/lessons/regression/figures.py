"""Figures: the theorem on residuals."""

import numpy as np

from representer.core import AbsoluteError, EpsilonInsensitive, Gaussian, Huber, Pinball, SquaredError
from representer.core.data.datasets import load
from representer.core.explain import narration
from representer.core.explain.text import number
from representer.core.figures import marks, sketch
from representer.core.figures.panel import Axis, Key
from representer.core.figures.style import INK, SERIES
from representer.core.solver.measures import counts
from representer.core.theory import samples
from representer.core.theory.samples import GRID
from representer.ui.lessons import controls
from representer.ui.lessons.drawing import Figure, Values, figure
from representer.ui.view.screen import Cell, Cursor

WAVE = samples.wave(40)
HEIGHT = controls.slider("height", 3, 0, 8, 0.1)


@figure(controls.slider("epsilon", 0.2, 0.01, 1.6, 0.01, "ε"))
def tube(v: Values) -> Figure:
    solution = samples.solve(WAVE, EpsilonInsensitive(v.epsilon), Gaussian(0.5), 1)
    zeros = counts(solution)["zero"]
    summary = narration.summary(solution) + (" No term is left, and g is a constant." if zeros == 40 else "")
    return Figure(
        [sketch.fit(solution, samples.strip()), sketch.subgradient(solution)],
        summary,
        {"zeros": zeros, "range": np.ptp(samples.along(solution))},
        solution,
    )


@figure(HEIGHT)
def outlier(v: Values) -> Figure:
    calm, stops = load("growing-noise", 10, 0.04).train, HEIGHT.stops(21)
    curves, pulls, alphas = [], [], {}
    for loss, (colour, dash) in zip((SquaredError(), AbsoluteError(), Huber(0.5)), SERIES, strict=False):
        *path, now = (
            samples.solve(calm.added(np.array([[0, y]]), 0), loss, Gaussian(1.2), 1) for y in (*stops, v.height)
        )
        curves.append(Key(marks.line(GRID, samples.along(now), colour, 3, dash), loss.label))
        pulls.append(marks.line(stops, [s.alpha[-1] for s in path], colour, 3, dash))
        alphas[loss.label] = now.alpha[-1]
    fits = sketch.panel(
        "Three fits",
        Axis("x", -2.2, 2.2),
        Axis("y", -1.5, 8.5),
        *curves,
        sketch.dots(*calm.xy.T),
        marks.handles((0, v.height), "height:y", INK),
    )
    panel = sketch.panel("The outlier's α", Axis("its height", -0.2, 8.2), Axis("α", -1, 15), *pulls)
    summary = "The outlier's pull: " + ", ".join(f"{name} **{number(alpha)}**" for name, alpha in alphas.items()) + "."
    return Figure([fits, Cell(panel, cursor=Cursor.linear("height", v.height, HEIGHT.stops(81)))], summary, alphas)


@figure(controls.slider("epsilon", 0.2, 0, 0.5, 0.01, "ε"), controls.slider("C", 1, 0.1, 100))
def absolute(v: Values) -> Figure:
    solution = samples.solve(WAVE, EpsilonInsensitive(v.epsilon) if v.epsilon else AbsoluteError(), Gaussian(0.5), v.C)
    found = counts(solution)
    summary = f"**{found['zero']}** zeros, **{found['kink']}** pinned at a kink, and **{found['bound']}** at ±C."
    return Figure([sketch.fit(solution, samples.strip()), sketch.bounds(solution)], summary, found, solution)


@figure(controls.slider("quantile", 0.5, 0.05, 0.95, 0.01, "q"))
def quantile(v: Values) -> Figure:
    dataset = load("growing-noise", 150)
    solution = samples.solve(dataset.train, Pinball(v.quantile), Gaussian(1), 3)
    below, on = int((solution.settled_u < 0).sum()), int((solution.settled_u == 0).sum())
    summary = (
        f"**{below}** of 150 points lie below the curve and {on} on it, so q n = **{number(150 * v.quantile)}** "
        f"falls between {below} and {below + on}."
    )
    return Figure(
        [sketch.fit(solution, dataset.plane), sketch.subgradient(solution)],
        summary,
        {"below": below, "on": on},
        solution,
    )
