"""Figures: novelty detection, with one class and no labels."""

from dataclasses import replace

import numpy as np

from ....core.data.datasets import Points, load
from ....core.explain.text import count, number
from ....core.figures import marks, novelty, points, sketch, surface, theorem
from ....core.figures.panel import Axis, Key, Panel
from ....core.figures.style import FIRST, FLAT, INK, MUTED, POSITIVE, SECOND, THIRD, WRONG, tint
from ....core.solver.solution import Solution
from ....core.theory import samples
from ....core.theory.functions import embedding, gram
from ....core.theory.samples import SQUARE
from ....ui import editing
from ....ui.lessons import controls
from ....ui.lessons.controls import Spots
from ....ui.lessons.drawing import BESIDE_READOUT, Figure, figure, readout
from ....ui.lessons.rounding import rounded
from ....ui.view.screen import Cell

BLOBS = load("blobs", 50, 0.18).train.xy
POINTS = controls.Editable("points", Points(BLOBS), SQUARE)
NU, SIGMA = controls.slider("nu", 0.1, 0.02, 1, 0.02, "ν"), controls.slider("sigma", 0.6, 0.15, 3)


def region(solution: Solution) -> Panel:
    """With a legend in this lesson's words, which has drawn no loss and so no kink."""
    panel = novelty.region(solution, SQUARE)
    words = {"at a kink": "on the boundary", "at the bound": "α at its upper limit"}
    return replace(panel, legend=[Key(key.sample, words.get(key.text, key.text)) for key in panel.legend])


def tally(solution: Solution) -> dict[str, float]:
    return {
        "outside": int((solution.settled_u < 0).sum()),
        "ν n": 1 / solution.problem.C,
        "α > 0": len(solution.support),
    }


@figure(NU, SIGMA, POINTS)
def detect(nu: float, sigma: float, points: Points) -> Figure:
    tools = editing.toolbar("points", points, SQUARE)
    if not len(points):
        empty = Cell(surface.unfitted(points, SQUARE), tools)
        return Figure([empty], "There are no points. Choose Add and click on the plot, or start again.", {})
    solution = samples.solve_one_class(points.xy, sigma, nu)
    panel, found = region(solution), tally(solution)
    panel.traces = marks.draggable(panel.traces, "points")
    summary = (
        f"The region leaves **{found['outside']} of {count(len(points), 'point')}** outside. "
        f"Its shape comes from {count(len(solution.support), 'support vector')}."
    )
    return Figure([Cell(panel, tools)], summary, found, solution)


@figure(controls.slider("apart", 1.2, 0.1, 6, 0.05, "distance apart"))
def origin(apart: float) -> Figure:
    x, turn = np.array([-apart, apart]) / 2, np.linspace(0, np.pi / 2, 40)
    solution, vectors = samples.solve_one_class(x[:, None], 1, 0.5), embedding(x, 1)
    w, rho = solution.alpha @ vectors, -solution.beta[0]
    foot, along = rho * w / (w @ w), np.array([-w[1], w[0]]) / np.linalg.norm(w)
    xs, ys = np.array([foot - 2 * along, foot + 2 * along, foot + 2 * along + 3 * w, foot - 2 * along + 3 * w]).T
    side, distance = Axis("", -0.2, 1.3), rho / np.linalg.norm(w)
    space = sketch.panel(
        "Their bumps as arrows, in feature space",
        side,
        side,
        Key(marks.area(xs, ys, tint(FLAT, 0.15)), "usual"),
        marks.line(np.cos(turn), np.sin(turn), MUTED, 1.5),
        Key(marks.line(xs[:2], ys[:2], INK, 2.5), "boundary, f = ρ"),
        *(trace for tip in vectors for trace in sketch.arrow(tip, POSITIVE, size=0.06)),
        *(
            marks.label(1.09 * tip[0], 1.09 * tip[1], name, POSITIVE, "middle center", 16)
            for tip, name in zip(vectors, "AB", strict=True)
        ),
        marks.line([0, foot[0]], [0, foot[1]], FIRST, 3, "dash"),
        marks.label(foot[0] + 0.03, foot[1] + 0.03, f"distance {number(distance)}", FIRST, "top right", 15),
        marks.markers(0, 0, THIRD, 15, "square"),
        marks.label(-0.05, -0.06, "the origin: where a far-off point shows", THIRD, "bottom right"),
        square=True,
    )
    across = Axis("x", -5, 5)
    f = solution.decision_function(across.grid()[:, None]) + rho
    line = sketch.panel(
        "Two examples, A and B, on a line",
        across,
        Axis("", -0.08, 1.1),
        Key(marks.line(across.grid(), f, FIRST, 3), "the score f"),
        marks.across(across, rho, INK, 2, "dash"),
        marks.label(-4.9, rho + 0.01, "level ρ", INK, "top right", 15),
        marks.markers(x, 0, POSITIVE, 15),
        marks.label(x[0], 0.03, "A", POSITIVE, "top left", 16),
        marks.label(x[1], 0.03, "B", POSITIVE, "top right", 16),
    )
    cosine = vectors[0] @ vectors[1]
    summary = (
        f"K(A, B) ≈ {number(rounded(cosine, 3))}, so the arrows are {np.degrees(np.arccos(cosine)):.0f}° apart. "
        f"The boundary runs through their tips, **{number(distance)}** from the origin."
    )
    return Figure([line, space], summary, {"distance": distance, "scores": vectors @ w, "rho": rho, "cosine": cosine})


@figure(NU, SIGMA)
def counted(nu: float, sigma: float) -> Figure:
    solution = samples.solve_one_class(BLOBS, sigma, nu)
    found = tally(solution)
    counts = readout("The three counts", {name: number(value) for name, value in found.items()})
    summary = (
        f"The region leaves **{count(int(found['outside']), 'point')}** outside and has "
        f"**{count(len(solution.support), 'support vector')}**. Between the two lies νn = **{number(found['ν n'])}**."
    )
    return Figure(
        [region(solution), replace(theorem.bounds_panel(solution), title="Each α, from 0 to C"), counts],
        summary,
        found | {"support": len(solution.support)},
        solution,
        columns=(2.2, 1.8, 1),
    )


@figure(controls.slider("nu", 0.2, 0.05, 1, 0.05, "ν"))
def parzen(nu: float) -> Figure:
    x, across = BLOBS[:20, 0], Axis("x", -2.5, 2.5)
    solution = samples.solve_one_class(x[:, None], 0.3, nu)
    f = solution.decision_function(across.grid()[:, None]) - solution.beta[0]
    mean = gram(across.grid(), x, 0.3).mean(axis=1)
    lines = [
        Key(marks.line(across.grid(), mean, SECOND, 7), "the average of all 20 bumps"),
        Key(marks.line(across.grid(), f, INK, 2.5), "the score f"),
    ]
    level = Key(marks.across(across, -solution.beta[0], FIRST, 2, "dash"), "the level ρ")
    panel = sketch.panel(
        "f, and a density estimate",
        across,
        Axis("", -0.04, 0.55),
        *lines,
        level,
        *points.by_state(solution, x, 0 * x, 12),
    )
    gap = np.abs(f - mean).max()
    summary = (
        "Every α is 1/20, so f **is the average of the bumps**: the Parzen window estimate."
        if gap < 1e-9
        else f"f uses {len(solution.support)} of the 20 bumps. It is up to **{number(gap)}** from their average."
    )
    return Figure([panel], summary, {"gap": gap, "used": x[solution.support], "x": x}, solution)


@figure(controls.slider("sigma", 0.4, 0.15, 3), controls.spots("probe", (0.9, 0.75)))
def probe(sigma: float, probe: Spots) -> Figure:
    solution = samples.solve_one_class(BLOBS, sigma, 0.1)
    rho = -solution.beta[0]
    score = solution.decision_function(probe)[0] + rho
    panel = region(solution)
    panel.traces.append(marks.handles(probe, "probe:xy", FLAT if score >= rho else WRONG))
    panel.traces.append(marks.label(probe[0][0], probe[0][1] + 0.1, "new point", INK, "top center", 15))
    score_text, rho_text = number(score, apart_from=[rho]), number(rho, apart_from=[score])
    both = readout("Score and level", {"the new point's score f": score_text, "the level ρ": rho_text})
    verdict = "usual" if score >= rho else "novel"
    summary = f"The score is {score_text} and the level ρ is {rho_text}, so the new point is **{verdict}**."
    return Figure([panel, both], summary, {"usual": score >= rho}, solution, columns=BESIDE_READOUT)
