"""Figures: a point becomes a bump, and bumps have lengths and angles."""

from itertools import combinations

import numpy as np

from ....core import Gaussian, SquaredError
from ....core.explain.text import number
from ....core.figures import marks, sketch
from ....core.figures.panel import Axis, Key, Panel
from ....core.figures.style import FIRST, INK, MUTED, SECOND, THIRD, tint
from ....core.theory import samples
from ....core.theory.functions import Bumps, angle, embedding, gram
from ....core.theory.samples import GRID
from ....ui.lessons import controls
from ....ui.lessons.controls import Spots
from ....ui.lessons.drawing import Facts, Figure, figure
from ....ui.lessons.rounding import rounded

X = Axis("input", -2.2, 2.2)
COLOURS, NAMES = (FIRST, SECOND, THIRD), ("A", "B", "C")
SIGMA = controls.slider("sigma", 0.6, 0.1, 3)
#: Two inputs whose similarity is 0.5 at σ = 0.6.
HALF_ALIKE = 0.3 * np.sqrt(np.log(4)) * np.array([-1, 1])
TURN = np.linspace(0, 2 * np.pi, 73)


def similarity_text(value: float) -> str:
    return f"= **{number(value)}**" if value >= 0.001 else "is **below 0.001**"


@figure(controls.slider("sigma", 1, 0.1, 3), controls.slider("s", 1, -2, 2, 0.05))
def similarity(sigma: float, s: float) -> Figure:
    value = gram(0, s, sigma).item()
    panel = sketch.panel(
        "How alike is s to x = 0?",
        Axis("the other input, s", -2.2, 2.2),
        Axis("similarity K(x, s)", -0.08, 1.12),
        marks.line(GRID, gram(GRID, 0, sigma)[:, 0], FIRST, 3),
        marks.label(0, 1.03, "the bump at x = 0", FIRST, "top center", 16),
        marks.segments(s, 0, s, value, MUTED, 2, "dot"),
        marks.markers(s, value, FIRST, 14),
        marks.label(s, -0.025, "drag s", INK, "bottom center"),
        marks.handles((s, 0), "s:x", INK),
    )
    summary = f"x and s are {number(abs(s))} apart. With σ = {number(sigma)}, K(x, s) {similarity_text(value)}."
    return Figure([panel], summary, {"similarity": value})


def bumps_of(at: Spots, sigma: float) -> tuple[Panel, np.ndarray]:
    x, items = np.array(at)[:, 0], []
    for centre, colour, name in zip(x, COLOURS, NAMES, strict=False):
        items += [
            marks.line(GRID, gram(GRID, centre, sigma)[:, 0], colour, 3),
            marks.label(centre, 1.02, name, colour, "top center", 16),
        ]
    handles = marks.handles(np.column_stack([x, 0 * x]), "at:x", INK)
    panel = sketch.panel("Each point, and its bump", X, Axis("similarity", -0.08, 1.12), *items, handles)
    return panel, embedding(x, sigma)


@figure(SIGMA, controls.spots("at", (-0.3, 0), (0.3, 0)))
def two_points(sigma: float, at: Spots) -> Figure:
    line, vectors = bumps_of(at, sigma)
    arrows = [
        t for tip, colour, name in zip(vectors, COLOURS, NAMES, strict=False) for t in sketch.arrow(tip, colour, name)
    ]
    side = Axis("", -1.25, 1.25)
    circle = sketch.panel(
        "The two bumps as arrows", side, side, marks.line(np.cos(TURN), np.sin(TURN), MUTED, 1.5), *arrows, square=True
    )
    degrees, cosine = angle(*vectors), gram(at[0][0], at[1][0], sigma).item()
    circle.traces.append(marks.label(0, -0.15, f"{degrees:.1f}° apart", INK, "bottom center", 16))
    summary = (
        f"Both arrows have length 1. Their inner product K(A, B) {similarity_text(cosine)}, so their angle is "
        f"**{degrees:.1f}°**."
    )
    return Figure(
        [line, circle], summary, {"angle": degrees, "cosine": cosine, "lengths": np.linalg.norm(vectors, axis=1)}
    )


@figure(SIGMA, controls.slider("turn", 25, -180, 180, 1), controls.spots("at", (-0.7, 0), (0, 0), (0.8, 0)))
def three_points(sigma: float, turn: int, at: Spots) -> Figure:
    line, vectors = bumps_of(at, sigma)
    ring, items = np.column_stack([np.cos(TURN), np.sin(TURN), 0 * TURN]), []
    for order in ([0, 1, 2], [0, 2, 1], [2, 0, 1]):
        items.append(marks.line(*sketch.view(ring[:, order], turn), tint(MUTED, 0.6), 1))
    items += [
        marks.line(np.cos(TURN), np.sin(TURN), MUTED, 2),
        marks.area(*sketch.view(vectors, turn), tint(FIRST, 0.15)),
    ]
    for tip, colour, name in zip(np.column_stack(sketch.view(vectors, turn)), COLOURS, NAMES, strict=True):
        items += sketch.arrow(tip, colour, name)
    sphere = sketch.panel(
        "The three bumps as arrows, in a sphere of radius 1",
        sketch.blank(-1.25, 1.25),
        sketch.blank(-1.25, 1.25),
        *items,
        square=True,
    )
    angles = {NAMES[i] + NAMES[j]: angle(vectors[i], vectors[j]) for i, j in combinations(range(3), 2)}
    told = ", ".join(f"**{degrees:.0f}°** between {pair[0]} and {pair[1]}" for pair, degrees in angles.items())
    facts: Facts = {"angles": list(angles.values()), "dimensions": np.linalg.matrix_rank(vectors, 1e-6)}
    return Figure([line, sphere], f"The angles are {told}. None can pass 90°, since K is never negative.", facts)


@figure(controls.slider("c1", 2, -2, 2, 0.1, "c₁"), controls.slider("c2", 1, -2, 2, 0.1, "c₂"))
def two_bumps(c1: float, c2: float) -> Figure:
    f = Bumps(HALF_ALIKE, np.array([c1, c2], float), 0.6)
    first, second = f.weights[:, None] * embedding(f.centres, f.sigma)
    left, right = f.terms(GRID).T
    curves = sketch.panel(
        "Two weighted bumps, and their sum f",
        X,
        Axis("", -3.6, 3.6),
        Key(marks.line(GRID, left, FIRST, 2, "dash"), "c₁ K(·, A)"),
        Key(marks.line(GRID, right, SECOND, 2, "dot"), "c₂ K(·, B)"),
        Key(marks.line(GRID, f(GRID), INK, 3.5), "f"),
        marks.markers(f.centres, 0, INK, 8),
        *(marks.label(x, -0.1, name, INK, "bottom center", 16) for x, name in zip(f.centres, NAMES, strict=False)),
    )
    side = Axis("", -3.6, 3.6)
    arrows = sketch.panel(
        "The same sum, as arrows",
        side,
        side,
        *sketch.arrow(first, FIRST, size=0.25),
        *sketch.arrow(first + second, SECOND, tail=first, size=0.25),
        *sketch.arrow(first + second, INK, "f", size=0.25),
        marks.label(first[0] / 2, -0.15 if c2 >= 0 else 0.6, "c₁ K(·, A)", FIRST, "bottom center"),
        square=True,
    )
    arrows.legend.append(Key(marks.line(0, 0, SECOND, 3.5), "c₂ K(·, B), from the tip of the first"))
    norm, overlap = round(f.squared_norm, 9), c1 * c2
    summary = (
        f"‖f‖² = {number(c1**2)} + {number(c2**2)} {'−' if overlap < 0 else '+'} {number(abs(overlap))} = "
        f"**{number(norm, 4)}**, so the arrow of f has length **{number(np.sqrt(norm))}**."
    )
    return Figure([curves, arrows], summary, {"norm": norm, "length": np.linalg.norm(first + second)})


@figure(controls.slider("probe", 0.5, -2, 2, 0.02, "x"), controls.spots("bumps", (-1.2, 1.5), (0.0, 0.3), (1.2, -1.5)))
def build(probe: float, bumps: Spots) -> Figure:
    f, bump = Bumps.of(bumps, 0.7), Bumps.of([probe, 1], 0.7)
    value, inner = f(probe).item(), float(f.coordinates() @ bump.coordinates())
    terms = [marks.line(GRID, term, MUTED, 1.5, "dot") for term in f.terms(GRID).T]
    function = sketch.panel(
        "f, a weighted sum of bumps",
        X,
        Axis("", -3, 3),
        *terms,
        Key(marks.line(GRID, bump(GRID), SECOND, 2, "dash"), "the bump at x"),
        Key(marks.line(GRID, f(GRID), FIRST, 3.5), "f"),
        marks.markers(probe, value, SECOND, 14),
        marks.label(probe + 0.08, value - 0.05, "f(x)", INK, "bottom right", 16),
        marks.handles(bumps, "bumps:xy", INK),
    )
    k = np.arange(16)
    columns = [
        Key(sketch.bars(k - 0.2, f.coordinates(16), FIRST, 0.4), "f"),
        Key(sketch.bars(k + 0.2, bump.coordinates(16), SECOND, 0.4), "the bump at x"),
    ]
    coordinates = sketch.panel(
        "Both functions, as vectors of coordinates",
        Axis("the first 16 of infinitely many coordinates", -0.8, 15.8),
        Axis.around("", -1, 1, f.coordinates(16)),
        *columns,
    )
    summary = (
        f"From the bars, ⟨f, K(·, x)⟩ = **{number(rounded(inner, 6))}**. From the curve, "
        f"f(x) = **{number(rounded(value, 6))}**. The squared norm is ‖f‖² = **{number(rounded(f.squared_norm, 6))}**."
    )
    facts: Facts = {
        "value": value,
        "inner": inner,
        "norm": f.squared_norm,
        "sum": (f.coordinates() ** 2).sum(),
        "largest": np.abs(f.weights).max(),
    }
    return Figure([function, coordinates], summary, facts)


@figure(controls.slider("sigma", 0.5, 0.02, 3))
def gram_matrix(sigma: float) -> Figure:
    points = samples.wave(20, 0.3)
    x, y = points.xy.T
    K, solution = gram(x, x, sigma), samples.solve(points, SquaredError(), Gaussian(sigma), 20, "none")
    fine = np.linspace(-2.2, 2.2, 881)
    fit = sketch.panel(
        "The fit with this σ", X, Axis("y", -2, 2), marks.line(fine, samples.along(solution, fine)), sketch.dots(x, y)
    )
    shared = (
        "each point is fitted mostly by its own bump"
        if K[0, 1] < 0.1
        else "their bumps overlap, and blend into a curve"
    )
    summary = f"For two neighbouring points, K {similarity_text(K[0, 1])}, so {shared}."
    matrix = sketch.matrix("The Gram matrix: the stronger the colour, the nearer to 1", K, "point", 0.5, 20.5)
    return Figure([matrix, fit], summary, {"neighbours": K[0, 1]})
