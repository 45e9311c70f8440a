"""Figures: a point becomes a bump, and bumps have lengths and angles."""

from itertools import combinations

import numpy as np

from representer.core import Gaussian, SquaredError
from representer.core.explain.text import number
from representer.core.figures import marks, sketch
from representer.core.figures.panel import Axis, Key, Panel
from representer.core.figures.style import FLAT, INK, MUTED, TARGET, THEOREM, tint
from representer.core.theory import samples
from representer.core.theory.functions import Bumps, angle, embedding, gram
from representer.core.theory.samples import GRID
from representer.ui.lessons import controls
from representer.ui.lessons.drawing import Figure, Values, figure

X = Axis("x", -2.2, 2.2)
COLOURS, NAMES = (THEOREM, FLAT, TARGET), ("A", "B", "C")
SIGMA = controls.slider("sigma", 0.6, 0.1, 3)
TURN = np.linspace(0, 2 * np.pi, 73)


def bumps_of(v: Values) -> tuple[Panel, np.ndarray]:
    x, items = np.array(v.at)[:, 0], []
    for centre, colour, name in zip(x, COLOURS, NAMES, strict=False):
        items += [
            marks.line(GRID, gram(GRID, centre, v.sigma)[:, 0], colour, 3),
            marks.label(centre, 1.02, name, colour, "top center", 16),
        ]
    handles = marks.handles(np.column_stack([x, 0 * x]), "at:x", INK)
    return sketch.panel("Each point, and its bump", X, Axis("K(·, x)", -0.08, 1.12), *items, handles), embedding(
        x, v.sigma
    )


@figure(SIGMA, controls.spots("at", (-0.3, 0), (0.3, 0)))
def two_points(v: Values) -> Figure:
    line, vectors = bumps_of(v)
    arrows = [
        t for tip, colour, name in zip(vectors, COLOURS, NAMES, strict=False) for t in sketch.arrow(tip, colour, name)
    ]
    side = Axis("", -1.25, 1.25)
    circle = sketch.panel(
        "The two bumps as arrows", side, side, marks.line(np.cos(TURN), np.sin(TURN), MUTED, 1.5), *arrows, square=True
    )
    degrees, cosine = angle(*vectors), gram(v.at[0][0], v.at[1][0], v.sigma).item()
    summary = (
        f"Both have length 1. Their inner product is K(A, B) = **{number(cosine)}**, so the angle is "
        f"**{degrees:.1f}°**."
    )
    return Figure(
        [line, circle], summary, {"angle": degrees, "cosine": cosine, "lengths": np.linalg.norm(vectors, axis=1)}
    )


@figure(SIGMA, controls.slider("turn", 25, -180, 180, 1), controls.spots("at", (-0.7, 0), (0, 0), (0.8, 0)))
def three_points(v: Values) -> Figure:
    line, vectors = bumps_of(v)
    ring, items = np.column_stack([np.cos(TURN), np.sin(TURN), 0 * TURN]), []
    for order in ([0, 1, 2], [0, 2, 1], [2, 0, 1]):
        items.append(marks.line(*sketch.view(ring[:, order], v.turn), tint(MUTED, 0.6), 1))
    items += [
        marks.line(np.cos(TURN), np.sin(TURN), MUTED, 2),
        marks.area(*sketch.view(vectors, v.turn), tint(THEOREM, 0.15)),
    ]
    for tip, colour, name in zip(np.column_stack(sketch.view(vectors, v.turn)), COLOURS, NAMES, strict=True):
        items += sketch.arrow(tip, colour, name)
    sphere = sketch.panel(
        "Three bumps on the unit sphere", sketch.blank(-1.25, 1.25), sketch.blank(-1.25, 1.25), *items, square=True
    )
    angles = {NAMES[i] + NAMES[j]: angle(vectors[i], vectors[j]) for i, j in combinations(range(3), 2)}
    told = ", ".join(f"{pair} **{degrees:.0f}°**" for pair, degrees in angles.items())
    return Figure([line, sphere], f"The angles are {told}. None can pass 90°, since K is never negative.", angles)


@figure(controls.slider("probe", 0.5, -2, 2, 0.02, "x"), controls.spots("bumps", (-1.2, 1.5), (0.0, 0.3), (1.2, -1.5)))
def build(v: Values) -> Figure:
    f, probe = Bumps.of(v.bumps, 0.7), Bumps.of([v.probe, 1], 0.7)
    value, inner = f(v.probe).item(), float(f.coordinates() @ probe.coordinates())
    terms = [marks.line(GRID, term, MUTED, 1.5, "dot") for term in f.terms(GRID).T]
    function = sketch.panel(
        "f, a weighted sum of bumps",
        X,
        Axis("", -3, 3),
        *terms,
        Key(marks.line(GRID, probe(GRID), FLAT, 2, "dash"), "the bump at x"),
        Key(marks.line(GRID, f(GRID), THEOREM, 3.5), "f"),
        marks.markers(v.probe, value, FLAT, 14),
        marks.handles(v.bumps, "bumps:xy", INK),
    )
    k = np.arange(16)
    columns = [
        Key(sketch.bars(k - 0.2, f.coordinates(16), THEOREM, 0.4), "f"),
        Key(sketch.bars(k + 0.2, probe.coordinates(16), FLAT, 0.4), "the bump at x"),
    ]
    coordinates = sketch.panel(
        "Their coordinates",
        Axis("the first 16 of infinitely many", -0.8, 15.8),
        Axis.around("", -1, 1, f.coordinates(16)),
        *columns,
    )
    summary = (
        f"Multiplying coordinates and adding gives ⟨f, K(·, x)⟩ = **{number(round(inner, 9))}**, and the height "
        "f(x) is "
        f"**{number(round(value, 9))}**. The squared norm ‖f‖² is **{number(f.squared_norm)}**."
    )
    return Figure(
        [function, coordinates],
        summary,
        {"value": value, "inner": inner, "norm": f.squared_norm, "sum": (f.coordinates() ** 2).sum()},
    )


@figure(controls.slider("sigma", 0.5, 0.02, 3))
def gram_matrix(v: Values) -> Figure:
    points = samples.wave(20, 0.3)
    x, y = points.xy.T
    K, solution = gram(x, x, v.sigma), samples.solve(points, SquaredError(), Gaussian(v.sigma), 20, "none")
    fine = np.linspace(-2.2, 2.2, 881)
    fit = sketch.panel(
        "The fit with this σ", X, Axis("y", -2, 2), marks.line(fine, samples.along(solution, fine)), sketch.dots(x, y)
    )
    shared = "each point must be fitted by its own spike" if K[0, 1] < 0.1 else "neighbours share the work of fitting"
    summary = f"Between neighbouring points K = **{number(K[0, 1])}**, so {shared}."
    return Figure(
        [sketch.matrix("K(xᵢ, xⱼ), from 0 (clear) to 1", K, "point", 0.5, 20.5), fit], summary, {"neighbours": K[0, 1]}
    )
