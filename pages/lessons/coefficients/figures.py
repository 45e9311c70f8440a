"""Figures: each coefficient is a slope of the loss."""

import numpy as np

from representer.core import Gaussian, Hinge, Linear, Square
from representer.core.data.datasets import Points, load
from representer.core.explain.text import count, number
from representer.core.figures import marks, points, sketch, theorem
from representer.core.figures.panel import Axis, Key
from representer.core.figures.style import FLAT, INK, MUTED, NEGATIVE, POSITIVE
from representer.core.model.losses import LOSSES
from representer.core.solver.fitting import fit
from representer.core.theory import convex, samples, semiparametric
from representer.core.theory.samples import SQUARE
from representer.ui.lessons import controls
from representer.ui.lessons.drawing import Figure, Values, figure
from representer.ui.view.screen import Cell

MOONS, KERNEL = load("moons", 40, 0.25).train, Gaussian(0.5)
C = controls.slider("C", 2, 0.01, 100)


@figure(controls.slider("given", 0.4, -2, 3, 0.02, "u₀"), controls.losses("hinge", "squared-hinge", "absolute"))
def one_point(v: Values) -> Figure:
    loss, u, up = LOSSES[v.loss](), Axis("margin u", -2.2, 3.2), Axis("α", -1.3, 2.3)
    (margin,), (alpha,) = convex.one_point(loss, np.array([v.given]), 1)
    crossing = theorem.bare_subgradient(loss, -1, u, up)
    line = marks.line(v.given + up.grid(2), up.grid(2), INK, 2.5)
    crossing.traces += [line, marks.markers(margin, alpha, POSITIVE, 17), marks.handles((v.given, 0), "given:x", INK)]
    crossing.title, crossing.legend = (
        "Where the line meets the slope graph",
        [*crossing.legend, Key(line, "u = u₀ + α")],
    )
    given = np.linspace(-2, 3, 101)
    curve = marks.line(given, convex.one_point(loss, given, 1)[1], FLAT, 3)
    result = sketch.panel(
        "So α depends on u₀ like this", Axis("u₀", -2.2, 3.2), up, curve, marks.markers(v.given, alpha, POSITIVE, 17)
    )
    where = (
        "at the kink"
        if round(margin, 9) in loss.kinks
        else "on the flat part"
        if loss.flat and alpha == 0
        else "on a slope"
    )
    summary = (
        f"The others give u₀ = {number(v.given)}. The line meets the graph **{where}**, at u = "
        f"{number(round(margin, 9))} with **α = {number(round(alpha, 9))}**."
    )
    return Figure([crossing, result], summary, {"alpha": alpha, "u": margin})


@figure(C, controls.Editable("points", MOONS, SQUARE))
def many_points(v: Values) -> Figure:
    solution = samples.solve(v.points, Hinge(), KERNEL, v.C, "none")
    u, alpha, surface = solution.settled_u, solution.alpha, sketch.fit(solution, SQUARE)
    still = theorem.Scales(Axis("margin u", -2.5, 3.5), Axis("", 0, 1), Axis("α", -0.12 * v.C, 1.12 * v.C))
    surface.traces = marks.draggable(surface.traces, "points")
    summary = (
        f"**{(u > 1).sum()}** points have u > 1 and α = 0; **{(u == 1).sum()}** have u = 1 and 0 ≤ α ≤ C; "
        f"**{(u < 1).sum()}** have u < 1 and α = C."
    )
    return Figure(
        [surface, Cell(theorem.subgradient_panel(solution, still), trail=True)],
        summary,
        {"u": u, "alpha": alpha, "C": v.C},
        solution,
    )


@figure(controls.slider("C", 0.02, 0.01, 100))
def linear_system(v: Values) -> Figure:
    solution = samples.solve(MOONS, Square(), KERNEL, v.C)
    direct, _ = semiparametric.square_loss_system(solution)
    both = Axis.around("", solution.alpha)
    scatter = points.by_state(solution, direct, solution.alpha)
    x, y = (Axis(title, both.low, both.high) for title in ("α from the linear system", "α from the general solver"))
    check = sketch.panel(
        "Two routes, one answer", x, y, marks.line(both.grid(2), both.grid(2), MUTED, 1.5), *scatter, square=True
    )
    gap, negative = np.abs(direct - solution.alpha).max(), int((solution.alpha < 0).sum())
    summary = (
        f"The two routes agree to **{number(gap, 1)}**. Beyond u = 1, and so with α < 0: "
        f"**{count(negative, 'point')}**."
    )
    return Figure(
        [sketch.subgradient(solution), check], summary, {"gap": gap, "beyond": solution.alpha[solution.u > 1]}, solution
    )


@figure(C)
def rescaled(v: Values) -> Figure:
    twice = MOONS.take(np.tile(np.arange(len(MOONS)), 2))
    fits = {
        f"C = {number(v.C)}, kernel K": samples.solve(MOONS, Hinge(), KERNEL, v.C, "none"),
        f"C = 1, kernel {number(v.C)} K": samples.solve(MOONS, Hinge(), v.C * KERNEL, 1, "none"),
        f"Each point twice, C = {number(v.C / 2)}": samples.solve(twice, Hinge(), KERNEL, v.C / 2, "none"),
    }
    first, second, third = fits.values()
    gap = max(samples.distance(first, second), samples.distance(first, third))
    summary = (
        f"All three g agree to **{number(gap, 1)}**. The largest α are "
        f"{', '.join(number(s.alpha.max()) for s in fits.values())}. "
        f"The first and third share λ = **{number(1 / (2 * v.C * len(MOONS)))}**."
    )
    return Figure(
        [sketch.fit(s, SQUARE, title) for title, s in fits.items()],
        summary,
        {"gap": gap, "ratio": first.alpha.max() / second.alpha.max()},
    )


@figure(controls.slider("share", 0.5, 0, 1, 0.02, "Q's share"))
def not_unique(v: Values) -> Figure:
    x = np.array([-1.0, 1, 1])
    solution, alpha = fit(x[:, None], x, Hinge(), Linear(), C=1), np.array([1, v.share, 1 - v.share]) / 2
    slope, optimal, across = float(alpha @ (x * x)), semiparametric.is_optimal(solution, alpha), Axis("x", -2, 2)
    data = points.plain(Points(np.column_stack([x, x]), x), 16)
    line = sketch.panel(
        "f(x) = Σ αᵢ yᵢ xᵢ x",
        across,
        Axis("f", -2, 2),
        marks.line(across.grid(2), slope * across.grid(2)),
        *data,
        marks.label(1.1, 0.9, "Q and R", INK, "bottom right"),
        marks.label(-1.1, -0.9, "P", INK, "top left"),
    )
    bars = sketch.named_bars(
        "The coefficients", dict(zip("PQR", alpha, strict=True)), [NEGATIVE, POSITIVE, POSITIVE], Axis("α", 0, 0.6)
    )
    summary = (
        f"α = ({', '.join(map(number, alpha))}) **{'passes' if optimal else 'fails'}** the theorem's conditions, "
        f"and f(x) = **{number(slope)} x**."
    )
    return Figure([line, bars], summary, {"optimal": optimal, "slope": slope})
