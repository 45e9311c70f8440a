"""Figures: each coefficient is a slope of the loss."""

from dataclasses import replace

import numpy as np

from ....core import Gaussian, Hinge, Linear, Square, SquaredError
from ....core.data.datasets import Points, load
from ....core.explain.text import count, number
from ....core.figures import marks, points, sketch, theorem
from ....core.figures.meanings import meaning, points_meaning
from ....core.figures.panel import Axis, Key
from ....core.figures.style import ALPHA, FIRST, INK, MUTED, NEGATIVE, POSITIVE
from ....core.model.losses import LOSSES
from ....core.solver.fitting import fit
from ....core.theory import convex, samples, semiparametric
from ....core.theory.convex import Combination
from ....core.theory.samples import SQUARE
from ....ui.lessons import controls
from ....ui.lessons.drawing import Facts, Figure, figure
from ....ui.view.screen import Cell

MOONS, KERNEL = load("moons", 40, 0.25).train, Gaussian(0.5)
PRICE = controls.slider("C", 2, 0.01, 100)
THREE = np.array([1.0, 3, 4]), np.array([-1.0, 1, 1])  # inputs and labels that can be checked by hand


def times_x(w: float) -> str:
    return "x" if w == 1 else f"{number(w)} x"


def agreement(gap: float, name: str) -> str:
    return f"give **the same {name}**, to 7 decimal places" if gap < 5e-8 else f"differ in {name} by **{number(gap)}**"


@figure(controls.slider("C", 0.2, 0.1, 2, 0.05))
def alone(C: float) -> Figure:
    objective = Combination(((C, Hinge(), 1), (0.5, SquaredError(), 1)))
    across = Axis("α, which here equals u", -0.5, 2)
    alpha, grid = float(convex.one_point(Hinge(), np.zeros(1), C)[1][0]), np.union1d(across.grid(), [1])
    lowest = float(objective.value(alpha))
    costs = sketch.panel(
        "The objective, with the hinge V(u) = max(0, 1 − u)",
        across,
        Axis("", -0.15, 2.6),
        Key(marks.line(grid, C * Hinge().value(grid), INK, 2, "dash"), "C V(u)"),
        Key(marks.line(grid, grid**2 / 2, FIRST, 2, "dot"), "½α²"),
        Key(marks.line(grid, objective.value(grid), INK, 3), "their sum"),
        marks.markers(alpha, lowest, POSITIVE, 15),
        marks.label(alpha, lowest + 0.08, "lowest", INK, "top center", 15),
    )
    slopes = sketch.panel(
        "Its slopes, C ∂V(u) + α",
        across,
        Axis("slope", -2.6, 2.1),
        marks.across(across, 0, MUTED, 1.5),
        *meaning("slope", marks.line(*objective.slope_curve(grid), ALPHA, 3.5)),
        *meaning("alpha", marks.markers(alpha, 0, POSITIVE, 15)),
        marks.label(alpha - 0.04, 0.08, "slope 0", INK, "top left", 15),
    )
    where = (
        "left of the kink, where the hinge's slope is" if C < 1 else "at the kink, where one of the hinge's slopes is"
    )
    slope = number(-alpha / C)
    summary = f"The minimum is {where} {slope}. So α = −{number(C)} × ({slope}) = **{number(alpha)}**."
    return Figure([costs, slopes], summary, {"alpha": alpha, "best": objective.minimizers()})


@figure(
    controls.slider("alpha1", 0.5, 0, 1, 0.05, "α₁"),
    controls.slider("alpha2", 0.5, 0, 1, 0.05, "α₂"),
    controls.slider("alpha3", 0, 0, 1, 0.05, "α₃"),
    controls.slider("b", -2, -4, 0, 0.1),
)
def conditions(alpha1: float, alpha2: float, alpha3: float, b: float) -> Figure:
    (x, y), alpha = THREE, np.array([alpha1, alpha2, alpha3], float)
    w, balance = round(float(alpha @ (y * x)), 9), round(float(alpha @ y), 9)
    u = np.round(y * (w * x + b), 9)
    left, right = Hinge().subgradient(u)
    off_graph = int(((alpha < -right) | (alpha > -left)).sum())
    across, margins = Axis("input x", 0, 5), Axis.around("margin u = y g(x)", -1, 3, u)
    line = sketch.panel(
        f"g(x) = {times_x(w)} − {number(-b)}, built from the α",
        across,
        Axis("g(x), and the labels y", -3, 3),
        marks.line(across.grid(2), w * across.grid(2) + b),
        *points.plain(Points(np.column_stack([x, y]), y), 16),
        *(marks.label(x[i] + 0.08, y[i] - 0.1, f"point {i + 1}", INK, "bottom right") for i in range(3)),
    )
    graph = replace(
        theorem.bare_subgradient(Hinge(), -1, margins, Axis("α", -0.2, 1.2)), title="Each point must be on this graph"
    )
    graph.traces += meaning("alpha", *points.plain(Points(np.column_stack([u, alpha]), y), 16))
    for i, (shift, side) in enumerate([(-1, "middle left"), (1, "middle right"), (1, "top right")]):
        graph.traces.append(
            marks.label(u[i] + shift * (margins.high - margins.low) / 25, alpha[i], f"point {i + 1}", INK, side)
        )
    slopes = f"**fail** at {count(off_graph, 'point')}" if off_graph else "**hold**"
    balanced = f"**fails**, with Σ αᵢ yᵢ = {number(balance)}" if balance else "**holds**"
    optimal, objective = not off_graph and not balance, float(Hinge().value(u).sum()) + w**2 / 2
    summary = f"The sum **holds**, since f is built from it. The slopes {slopes}. The balance {balanced}."
    summary += " So this g is optimal." if optimal else ""
    return Figure([line, graph], summary, {"optimal": optimal, "objective": objective, "u": u, "w": w})


@figure(controls.slider("given", 0.4, -2, 3, 0.02, "u₀"), controls.losses("hinge", "squared-hinge", "absolute"))
def one_point(given: float, loss: str) -> Figure:
    V, u, up = LOSSES[loss](), Axis("margin u", -2.2, 3.2), Axis("α", -1.3, 2.3)
    (margin,), (alpha,) = convex.one_point(V, np.array([given]), 1)
    crossing = theorem.bare_subgradient(V, -1, u, up)
    line = marks.line(given + up.grid(2), up.grid(2), INK, 2.5)
    point = meaning("alpha", marks.markers(margin, alpha, POSITIVE, 17))
    crossing.traces += [line, *point, marks.handles((given, 0), "given:x", INK)]
    crossing.title = "Where the line meets the rule"
    crossing.legend.append(Key(line, "u = u₀ + α"))
    crossing.traces.append(marks.label(given + 0.1, -0.08, "u₀", INK, "bottom right", 16))
    every_given = np.linspace(-2, 3, 101)
    curve = marks.line(every_given, convex.one_point(V, every_given, 1)[1], INK, 3)
    result = sketch.panel(
        "The resulting α, for every u₀", Axis("u₀", -2.2, 3.2), up, curve, marks.markers(given, alpha, POSITIVE, 17)
    )
    if round(margin, 9) in V.kinks:
        where = "at the loss's kink"
    elif V.flat and alpha == 0:
        where = "where the loss is flat"
    else:
        where = "where the loss is sloping"
    summary = (
        f"The others give u₀ = {number(given)}. The line meets the graph **{where}**, at u = "
        f"{number(round(margin, 9))} with **α = {number(round(alpha, 9))}**."
    )
    shape = replace(theorem.bare_loss(V, u, Axis("V(u)", -0.3, 3.3)), title=f"The {V.label.lower()} loss")
    shape.traces.append(marks.markers(margin, V.value(margin), POSITIVE, 14))
    facts: Facts = {"alpha": alpha, "u": margin}
    return Figure([crossing, result, shape], summary, facts, areas=["a c", "a b"], columns=[3, 2])


@figure(PRICE, controls.Editable("points", MOONS, SQUARE))
def many_points(C: float, points: Points) -> Figure:
    solution = samples.solve(points, Hinge(), KERNEL, C, "none")
    u, alpha, surface = solution.settled_u, solution.alpha, sketch.fit(solution, SQUARE)
    still = theorem.Scales(Axis("margin u", -2.5, 3.5), Axis("", 0, 1), Axis("α", -0.12 * C, 1.12 * C))
    surface.traces = marks.draggable(surface.traces, "points")
    graph = points_meaning("alpha", theorem.subgradient_panel(solution, still))
    graph.title = "Each point's α, against its margin"
    graph.traces += [
        marks.label(-1, 1.03 * C, "u < 1: α = C", ALPHA, "top center", 15),
        marks.label(0.8, 0.5 * C, "u = 1: in between", ALPHA, "middle left", 15),
        marks.label(2.3, -0.03 * C, "u > 1: α = 0", ALPHA, "bottom center", 15),
    ]
    beyond, on, short = (count(int(members.sum()), "point") for members in (u > 1, u == 1, u < 1))
    summary = f"**{beyond}** with u > 1 and α = 0; **{on}** with u = 1 and 0 ≤ α ≤ C; **{short}** with u < 1 and α = C."
    return Figure(
        [surface, Cell(graph, trail=True)],
        summary,
        {"u": u, "alpha": alpha, "C": C},
        solution,
    )


@figure(controls.slider("C", 0.02, 0.01, 100))
def linear_system(C: float) -> Figure:
    solution = samples.solve(MOONS, Square(), KERNEL, C)
    direct = semiparametric.square_loss_system(solution)
    both = Axis.around("", solution.alpha)
    scatter = points.by_state(solution, direct, solution.alpha)
    x, y = (Axis(title, both.low, both.high) for title in ("α from the linear system", "α from the general solver"))
    check = sketch.panel(
        "Two ways, one answer", x, y, marks.line(both.grid(2), both.grid(2), MUTED, 1.5), *scatter, square=True
    )
    gap, past = np.abs(direct - solution.alpha).max(), int((solution.u > 1).sum())
    summary = (
        f"The linear system and the general solver {agreement(gap, 'α')}. "
        f"**{count(past, 'point')}** {'has' if past == 1 else 'have'} u > 1."
    )
    graph = replace(theorem.subgradient_panel(solution), title="α = 2C(1 − u)")
    shape = replace(theorem.loss_panel(solution), title="The square loss, (1 − u)²")
    facts: Facts = {"gap": gap, "beyond": solution.alpha[solution.u > 1], "alpha": solution.alpha, "u": solution.u}
    return Figure([graph, check, shape], summary, facts, solution, areas=["c b", "a b"])


@figure(PRICE)
def rescaled(C: float) -> Figure:
    twice = MOONS.take(np.tile(np.arange(len(MOONS)), 2))
    fits = {
        f"C = {number(C)}, kernel K": samples.solve(MOONS, Hinge(), KERNEL, C, "none"),
        f"C = 1, kernel {number(C)} K": samples.solve(MOONS, Hinge(), C * KERNEL, 1, "none"),
        f"Each point twice, C = {number(C / 2)}": samples.solve(twice, Hinge(), KERNEL, C / 2, "none"),
    }
    first, second, third = fits.values()
    gap = max(samples.distance(first, second), samples.distance(first, third))
    summary = (
        f"The three problems {agreement(gap, 'g')}. In order, the largest α is "
        f"{', then '.join(number(s.alpha.max()) for s in fits.values())}. "
        f"The first and third share λ = **{number(1 / (2 * C * len(MOONS)))}**."
    )
    return Figure(
        [sketch.fit(s, SQUARE, title) for title, s in fits.items()],
        summary,
        {"gap": gap, "ratio": first.alpha.max() / second.alpha.max()},
    )


@figure(controls.slider("share", 0.5, 0, 1, 0.02, "Q's share"))
def not_unique(share: float) -> Figure:
    x = np.array([-1.0, 1, 1])
    solution, alpha = fit(x[:, None], x, Hinge(), Linear(), C=1), np.array([1, share, 1 - share]) / 2
    slope, optimal, across = float(alpha @ (x * x)), semiparametric.is_optimal(solution, alpha), Axis("x", -2, 2)
    data = points.plain(Points(np.column_stack([x, x]), x), 16)
    line = sketch.panel(
        "The fit: hinge loss, C = 1, K(x, s) = x s",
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
        f"and gives **f(x) = {times_x(slope)}**."
    )
    return Figure([line, bars], summary, {"optimal": optimal, "slope": slope})
