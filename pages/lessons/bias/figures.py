"""Figures: what an unpenalised bias adds to the theorem."""

import numpy as np

from representer.core import (
    Constant,
    Gaussian,
    Hinge,
    Linear,
    Logistic,
    NoMinimizerError,
    Polynomial,
    SquaredError,
    fit,
)
from representer.core.data.datasets import Points, load
from representer.core.explain import narration
from representer.core.explain.text import number
from representer.core.figures import marks, points, sketch
from representer.core.figures.panel import Axis, Key
from representer.core.figures.style import FLAT, INK, MUTED, NEGATIVE, POSITIVE, THEOREM, tint
from representer.core.theory import samples, semiparametric
from representer.core.theory.samples import GRID
from representer.core.theory.semiparametric import BASIS_NAMES
from representer.ui.lessons import controls
from representer.ui.lessons.drawing import Figure, Values, figure
from representer.ui.view.screen import Cell, Cursor

SPACES = {"none": "No bias", "constant": "Constant", "linear": "Linear", "quadratic": "Quadratic"}
WIDE = np.linspace(-4, 4, 321)
T = controls.slider("t", 0.01, 0.01, 10_000)


@figure(controls.pick("bias", **SPACES))
def balance(v: Values) -> Figure:
    dataset = load("lopsided")
    solution = samples.solve(dataset.train, Hinge(), Gaussian(0.5), 1, v.bias)
    pans, items = semiparametric.pans(solution), []
    level = np.abs(pans[:, 0] - pans[:, 1]) < 1e-7
    for k, ((plus, minus), name) in enumerate(zip(pans, BASIS_NAMES, strict=True)):
        x, y, dip = k % 2, -(k // 2), 0.2 * np.tanh(plus - minus)
        ends, heights = [x - 0.3, x + 0.3], [y - dip, y + dip]
        items += [
            marks.area([x, x - 0.05, x + 0.05], [y, y - 0.2, y - 0.2], MUTED),
            marks.line(ends, heights, FLAT if level[k] else INK, 4),
        ]
        items += [
            marks.markers(ends[0], heights[0], POSITIVE, 16),
            marks.markers(ends[1], heights[1], NEGATIVE, 15, "diamond"),
        ]
        items += [
            marks.label(end, height + 0.09, number(weight), INK, "top center", 15)
            for end, height, weight in zip(ends, heights, (plus, minus), strict=True)
        ]
        items.append(marks.label(x, y - 0.24, f"φ = {name}", INK, "bottom center", 15))
    scales = sketch.panel("Σ α φ(x) in each class", sketch.blank(-0.5, 1.5), sketch.blank(-2.5, 0.5), *items)
    names = ", ".join(name for name, even in zip(BASIS_NAMES, level, strict=True) if even)
    summary = (
        f"The two classes balance on **{names}**: each function of the bias space."
        if names
        else "With no bias, **nothing has to balance**."
    )
    return Figure([sketch.fit(solution, dataset.plane), scales], summary, {"level": level}, solution)


@figure(controls.pick("bias", **SPACES))
def apart(v: Values) -> Figure:
    data = samples.lifted(samples.wave(30), 1, 0.8)
    solution = samples.solve(data, SquaredError(), Gaussian(0.4), 5, v.bias)
    (f, h), x, y = semiparametric.parts(solution, WIDE), Axis("x", -4, 4), Axis("y", -3.5, 5.5)
    whole = sketch.panel("g = f + h", x, y, marks.line(WIDE, f + h, INK, 3), sketch.dots(*data.xy.T))
    pieces = [
        Key(marks.line(WIDE, f, THEOREM, 3), "f, penalised"),
        Key(marks.line(WIDE, h, FLAT, 3, "dash"), "h, free"),
    ]
    norm = samples.squared_norm(solution)
    summary = (
        f"‖f‖² = **{number(norm)}**. At x = 4, far from the data, f = {number(round(f[-1], 3))} and g = "
        f"**{number(round(f[-1] + h[-1], 3))}**."
    )
    return Figure(
        [whole, sketch.panel("Its two parts", x, y, *pieces)], summary, {"f": f[-1], "g": f[-1] + h[-1], "norm": norm}
    )


@figure(T, controls.Switch("free", False, "Free bias as well"))
def constant_in_kernel(v: Values) -> Figure:
    data, kernel, stops = samples.lifted(samples.wave(12), 3), Gaussian(0.3), T.stops(25)
    free = samples.solve(data, SquaredError(), kernel, 1)
    *path, now = (
        samples.solve(data, SquaredError(), kernel + Constant(t), 1, "constant" if v.free else "none")
        for t in (*stops, v.t)
    )
    curves = [
        Key(marks.line(WIDE, samples.along(free, WIDE), FLAT, 6), "K, free bias"),
        Key(marks.line(WIDE, samples.along(now, WIDE)), f"K + t, {'free' if v.free else 'no'} bias"),
    ]
    fits = sketch.panel("The two fits", Axis("x", -4, 4), Axis("y", -0.5, 5), *curves, sketch.dots(*data.xy.T))
    gaps = marks.line(np.log10(stops), [samples.distance(free, s) for s in path], THEOREM, 3)
    panel, gap = (
        sketch.panel("How far apart they are", Axis.log("t", T.low, T.high), Axis("", -0.1, 1.6), gaps),
        samples.distance(free, now),
    )
    summary = (
        "With a free bias, K and K + t give **the same g**."
        if gap < 1e-7
        else f"Over the data's range, the two differ by up to **{number(gap)}**."
    )
    return Figure([fits, Cell(panel, cursor=Cursor.log("t", v.t, stops))], summary, {"gap": gap})


@figure(
    controls.pick("case", hinge="Hinge, two classes", logistic="Logistic, one class"),
    controls.slider("C", 0.01, 0.005, 5),
)
def along_b(v: Values) -> Figure:
    x, b, across = np.array([0.0, 1, 2, 7]), Axis("b", -4, 4), Axis("x", -0.5, 7.5)
    loss, y = (Hinge(), np.array([-1.0, -1, 1, 1])) if v.case == "hinge" else (Logistic(), np.ones(4))
    lines: list[sketch.Item]
    data = points.plain(Points(np.column_stack([x, y]), y), 14)
    try:
        solution = fit(x[:, None], y, loss, Linear(), v.C)
    except NoMinimizerError:
        f, best, lines = np.zeros(4), None, []
        summary = "The loss falls for ever as b grows, at no cost, so there is **no minimizer**."
    else:
        f, best = semiparametric.parts(solution, x)[0], solution.bias_interval
        assert best
        ends = semiparametric.parts(solution, across.grid(2))[0]
        lines = [
            Key(marks.band(across.grid(2), ends + best[0], ends + best[1], tint(FLAT, 0.3)), "every optimal g"),
            marks.line(across.grid(2), ends + solution.beta[0]),
        ]
        summary = (
            narration.bias_note(solution)
            or f"An α strictly inside its box pins the bias: **b = {number(best[0])}** alone is optimal."
        )
    grid = np.union1d(b.grid(400), best or [])
    total = semiparametric.loss_along_bias(loss, y, f, grid)
    lowest = np.isin(grid, best or [])
    curve = [
        marks.line(grid, total, INK, 3),
        marks.line(grid[lowest], total[lowest], FLAT, 7),
        marks.markers(grid[lowest], total[lowest], FLAT, 12),
    ]
    panels = [
        sketch.panel("Four points on a line", across, Axis("g, and y", -3, 3), *lines, *data),
        sketch.panel("The total loss along b, with f held", b, Axis("Σ V", -0.4, 10), *curve),
    ]
    return Figure(panels, summary, {"best": best, "total": total, "lowest": total[lowest]})


@figure(controls.Pick("bias", "linear", SPACES), controls.slider("C", 0.3, 0.001, 100))
def seminorm(v: Values) -> Figure:
    data, k = samples.lifted(samples.wave(15), 1, 0.5), np.arange(6)
    solution = samples.solve(data, SquaredError(), Polynomial(5), v.C, v.bias)
    (f, h), (a, minimum) = semiparametric.monomials_of(solution, 5), semiparametric.seminorm_fit(data, 5, v.bias, v.C)
    curves = [
        Key(marks.line(GRID, np.polyval(a[::-1], GRID), FLAT, 7), "one g, penalty ‖Qg‖²"),
        Key(marks.line(GRID, samples.along(solution)), "f + h, penalty ‖f‖²"),
    ]
    columns = [Key(sketch.bars(k - 0.2, f + h, MUTED, 0.4), "f + h"), Key(sketch.bars(k + 0.2, a, FLAT, 0.4), "g")]
    powers = Axis("", -0.7, 5.7, tuple(enumerate(("1", "x", "x²", "x³", "x⁴", "x⁵"))))
    panels = [
        sketch.panel("Solved separately", Axis("x", -2.2, 2.2), Axis("y", -2, 4), *curves, sketch.dots(*data.xy.T)),
        sketch.panel("Their coefficients", powers, Axis("", -2.2, 3.2), *columns),
    ]
    summary = f"The minimum is **{number(solution.objective, 7)}** one way, and **{number(minimum, 7)}** the other."
    return Figure(panels, summary, {"left": solution.objective, "right": minimum, "gap": np.abs(f + h - a).max()})
