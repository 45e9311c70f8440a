"""Figures: sparsity from an L1 penalty, and how it meets sparsity from a flat loss."""

import numpy as np

from representer.core import EpsilonInsensitive, Gaussian, NoMinimizerError, Polynomial
from representer.core.data.datasets import Points
from representer.core.explain.text import number
from representer.core.figures import marks, sketch
from representer.core.figures.panel import Axis, Key, Panel
from representer.core.figures.style import FLAT, INK, MUTED, TARGET, THEOREM, tint
from representer.core.theory import samples, sparse
from representer.core.theory.samples import GRID
from representer.ui.lessons import controls
from representer.ui.lessons.drawing import Figure, Values, figure
from representer.ui.view.screen import Cell, Cursor

X, INSIDE, ATOMS = Axis("x", -2.2, 2.2), np.linspace(-2, 2, 201), 20
DATA, TARGETS = samples.wave(40, 0.3).xy.T
DICTIONARY = sparse.cosines(DATA, ATOMS)
FEW, KERNEL = samples.wave(15), Gaussian(0.35)
PENALTY = controls.slider("penalty", 0.002, 0.001, 1, label="λ")
WIDTH = controls.slider("penalty", 0.25, 0.02, 1.2, 0.01, "λ = ε")


@figure(PENALTY)
def pursuit(v: Values) -> Figure:
    l1, l2 = (solve(DICTIONARY, TARGETS, v.penalty) for solve in (sparse.basis_pursuit, sparse.ridge))
    waves, k = sparse.cosines(INSIDE, ATOMS), np.arange(ATOMS)
    curves = [
        Key(marks.line(INSIDE, waves @ l1, THEOREM, 3), "L1"),
        Key(marks.line(INSIDE, waves @ l2, INK, 2, "dash"), "L2"),
    ]
    columns = [Key(sketch.bars(k - 0.2, l1, THEOREM, 0.4), "L1"), Key(sketch.bars(k + 0.2, l2, MUTED, 0.4), "L2")]
    zeros = Key(marks.markers(k[l1 == 0] - 0.2, 0, FLAT, 8), "exactly 0")
    panels = [
        sketch.panel("Two fits", X, Axis("y", -2, 2), *curves, sketch.dots(DATA, TARGETS, 8)),
        sketch.panel("Their coefficients", Axis("cosine number", -1, ATOMS), Axis("a", -0.4, 1.1), *columns, zeros),
    ]
    found = {"l1": int((l1 == 0).sum()), "l2": int((l2 == 0).sum())}
    return Figure(
        panels,
        f"Of {ATOMS} coefficients, the L1 penalty sets **{found['l1']}** exactly to 0, and the L2 penalty "
        f"**{found['l2']}**.",
        found,
    )


@figure(controls.slider("penalty", 0.03, 0.001, 1, label="λ"))
def paths(v: Values) -> Figure:
    last = sparse.vanishing_penalty(DICTIONARY, TARGETS)
    stops, across, up = (
        sorted({*PENALTY.stops(46), last}),
        Axis.log("λ", PENALTY.low, PENALTY.high),
        Axis("a", -0.4, 1.1),
    )
    cells = []
    for title, solve, colour in (("L1", sparse.basis_pursuit, THEOREM), ("L2", sparse.ridge, MUTED)):
        path = np.array([solve(DICTIONARY, TARGETS, stop) for stop in stops])
        lines = marks.line(*marks.joined(np.column_stack([np.log10(stops), a]) for a in path.T), colour, 2)
        vanishing = Key(marks.upright(np.log10(last), up, FLAT, 2, "dash"), "the last one vanishes")
        end = [vanishing] if title == "L1" else []
        cells.append(
            Cell(
                sketch.panel(f"Each coefficient under {title}", across, up, lines, *end),
                cursor=Cursor.log("penalty", v.penalty, PENALTY.stops(46)),
            )
        )
    alive = int(np.count_nonzero(sparse.basis_pursuit(DICTIONARY, TARGETS, v.penalty)))
    summary = (
        f"At λ = {number(v.penalty)}, L1 keeps **{alive}** of {ATOMS}. "
        f"All are 0 from λ = **{number(last)}**, the largest mean product of y with a cosine."
    )
    return Figure(cells, summary, {"alive": alive, "last": last})


def both_routes(points: Points, width: float, C: float, bias: str) -> tuple[list[Panel], dict[str, float]]:
    (x, y), inputs = points.xy.T, points.xy[:, :1]
    alpha, solution = (
        sparse.girosi(KERNEL(inputs, inputs), y, width),
        samples.solve(points, EpsilonInsensitive(width), KERNEL, C, bias),
    )
    f = KERNEL(GRID[:, None], inputs) @ alpha
    curves = [
        Key(marks.line(GRID, f, THEOREM, 7), "Girosi's L1 problem"),
        Key(marks.line(GRID, samples.along(solution), INK, 2), "ε-insensitive fit"),
    ]
    fits = sketch.panel(
        "The two functions",
        X,
        Axis.around("y", -2, y, y + 0.8),
        marks.band(GRID, f - width, f + width, tint(FLAT, 0.18)),
        *curves,
        sketch.dots(x, y),
    )
    overlay = [
        Key(sketch.bars(x, alpha, THEOREM, 0.2), "Girosi's L1 problem"),
        Key(marks.markers(x, solution.alpha, INK, 10), "ε-insensitive fit"),
    ]
    coefficients = sketch.panel("The two sets of α", X, Axis.around("α", -1, 1, alpha, solution.alpha), *overlay)
    return [fits, coefficients], {
        "gap": np.abs(alpha - solution.alpha).max(),
        "largest": np.abs(alpha).max(),
        "zeros": (alpha == 0).sum(),
    }


@figure(WIDTH)
def girosi(v: Values) -> Figure:
    panels, facts = both_routes(FEW, v.penalty, 1000, "none")
    summary = (
        f"Two solvers, two problems, and the α differ by at most **{number(facts['gap'], 1)}**. "
        f"{facts['zeros']} of 15 are exactly 0."
    )
    return Figure(panels, summary, facts)


@figure(controls.slider("C", 20, 0.1, 100), controls.Switch("bias", False, "Give the regression a bias"))
def parting(v: Values) -> Figure:
    panels, facts = both_routes(samples.lifted(FEW, 1.5), 0.25, v.C, "constant" if v.bias else "none")
    causes = ["only one side has a bias"] if v.bias else []
    if facts["largest"] > v.C:
        causes.append(f"C is below the largest |α|, {number(facts['largest'])}")
    summary = (
        f"They differ by up to **{number(facts['gap'])}**: {', and '.join(causes)}."
        if causes
        else f"They **agree**: C is at least the largest |α|, {number(facts['largest'])}."
    )
    return Figure(panels, summary, facts)


@figure(controls.slider("penalty", 1.1, 0.1, 1.5, 0.01, "λ"))
def no_fit(v: Values) -> Figure:
    (x, y), inputs, kernel = FEW.xy.T, FEW.xy[:, :1], Polynomial(3)
    least, nearest = sparse.narrowest_tube(kernel(inputs, inputs), y)
    try:
        alpha, summary = (
            sparse.girosi(kernel(inputs, inputs), y, v.penalty),
            "A cubic **fits the tube**, and Girosi's problem finds the one of least norm.",
        )
    except NoMinimizerError as error:
        alpha, summary = nearest, f"**{error}**"
    solved = alpha is not nearest
    curve = Key(
        marks.line(
            GRID, kernel(GRID[:, None], inputs) @ alpha, THEOREM if solved else MUTED, 3, "solid" if solved else "dash"
        ),
        "the solution" if solved else "the nearest miss",
    )
    gates = Key(marks.segments(x, y - v.penalty, x, y + v.penalty, tint(FLAT, 0.5), 9), "y ± λ")
    panel = sketch.panel(
        "A cubic must pass every gate", X, Axis("y", -2.6, 2.6), gates, curve, marks.markers(x, y, TARGET, 10)
    )
    return Figure(
        [panel], f"{summary} The narrowest tube that works has λ = {number(least)}.", {"solved": solved, "least": least}
    )
