"""Figures: novelty detection, with one class and no labels."""

import numpy as np

from representer.core.data.datasets import Points, load
from representer.core.explain.text import number
from representer.core.figures import marks, novelty, points, sketch
from representer.core.figures.panel import Axis, Key
from representer.core.figures.style import FLAT, INK, MUTED, POSITIVE, TARGET, THEOREM, tint
from representer.core.solver.solution import Solution
from representer.core.theory import samples
from representer.core.theory.functions import embedding, gram
from representer.core.theory.samples import SQUARE
from representer.ui import editing
from representer.ui.lessons import controls
from representer.ui.lessons.drawing import Figure, Values, figure
from representer.ui.view.screen import Cell

BLOBS = load("blobs", 50, 0.18).train.xy
POINTS = controls.Editable("points", Points(BLOBS), SQUARE)
NU, SIGMA = controls.slider("nu", 0.1, 0.02, 1, 0.02, "ν"), controls.slider("sigma", 0.6, 0.15, 3)


def tally(solution: Solution) -> dict[str, float]:
    return {
        "outside": int((solution.settled_u < 0).sum()),
        "ν n": 1 / solution.problem.C,
        "α > 0": len(solution.support),
    }


@figure(NU, SIGMA, POINTS)
def detect(v: Values) -> Figure:
    solution = samples.solve_one_class(v.points.xy, v.sigma, v.nu)
    panel, found = novelty.region(solution, SQUARE), tally(solution)
    panel.traces = marks.draggable(panel.traces, "points")
    summary = (
        f"The region leaves **{found['outside']} of {len(v.points)}** points outside, and rests on {found['α > 0']} "
        "support vectors."
    )
    return Figure([Cell(panel, editing.toolbar("points", v.points, SQUARE))], summary, found, solution)


@figure(controls.slider("apart", 1.2, 0.1, 6, 0.05))
def origin(v: Values) -> Figure:
    x, turn = np.array([-v.apart, v.apart]) / 2, np.linspace(0, np.pi / 2, 40)
    solution, vectors = samples.solve_one_class(x[:, None], 1, 0.5), embedding(x, 1)
    w, rho = solution.alpha @ vectors, -solution.beta[0]
    foot, along = rho * w / (w @ w), np.array([-w[1], w[0]]) / np.linalg.norm(w)
    xs, ys = np.array([foot - 2 * along, foot + 2 * along, foot + 2 * along + 3 * w, foot - 2 * along + 3 * w]).T
    side = Axis("", -0.2, 1.3)
    space = sketch.panel(
        "Feature space",
        side,
        side,
        Key(marks.area(xs, ys, tint(FLAT, 0.15)), "usual"),
        marks.line(np.cos(turn), np.sin(turn), MUTED, 1.5),
        marks.line(xs[:2], ys[:2], INK, 2.5),
        *sketch.arrow(w, THEOREM, size=0.06),
        marks.label(w[0] / 2, w[1] / 2, "f", THEOREM, "top left", 17),
        marks.markers(vectors[:, 0], vectors[:, 1], POSITIVE, 15),
        Key(marks.markers(0, 0, TARGET, 15, "square"), "where a far point lands"),
        square=True,
    )
    across = Axis("x", -5, 5)
    f = solution.decision_function(across.grid()[:, None]) + rho
    lines = [Key(marks.line(across.grid(), f, THEOREM, 3), "f"), Key(marks.across(across, rho, INK, 2, "dash"), "ρ")]
    line = sketch.panel("Two points on a line", across, Axis("", -0.08, 1.1), *lines, marks.markers(x, 0, POSITIVE, 15))
    summary = (
        f"The wall stands **{number(rho / np.linalg.norm(w))}** from the origin. "
        "A point like neither of the two has K ≈ 0 with both, so it lands at the origin."
    )
    return Figure([line, space], summary, {"distance": rho / np.linalg.norm(w), "scores": vectors @ w, "rho": rho})


@figure(NU, SIGMA)
def counted(v: Values) -> Figure:
    solution = samples.solve_one_class(BLOBS, v.sigma, v.nu)
    found = tally(solution)
    bars = sketch.named_bars("The three counts", found, [TARGET, MUTED, THEOREM], Axis("points", 0, 55))
    summary = (
        f"**{found['outside']}** outside ≤ ν n = **{number(found['ν n'])}** ≤ **{found['α > 0']}** support vectors. "
        f"The α sum to {number(solution.alpha.sum())}."
    )
    return Figure(
        [novelty.region(solution, SQUARE), sketch.bounds(solution), bars],
        summary,
        found | {"support": len(solution.support)},
        solution,
    )


@figure(controls.slider("nu", 0.2, 0.05, 1, 0.05, "ν"))
def parzen(v: Values) -> Figure:
    x, across = BLOBS[:20, 0], Axis("x", -2.5, 2.5)
    solution = samples.solve_one_class(x[:, None], 0.3, v.nu)
    f, mean = (
        solution.decision_function(across.grid()[:, None]) - solution.beta[0],
        gram(across.grid(), x, 0.3).mean(axis=1),
    )
    lines = [
        Key(marks.line(across.grid(), mean, FLAT, 7), "the mean of all 20 bumps"),
        Key(marks.line(across.grid(), f, INK, 2.5), "f"),
    ]
    level = Key(marks.across(across, -solution.beta[0], THEOREM, 2, "dash"), "ρ")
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
        "Every α is 1/n, so f **is** the mean of the bumps: a Parzen window."
        if gap < 1e-9
        else f"f uses {len(solution.support)} of the 20 bumps, and differs from their mean by up to **{number(gap)}**."
    )
    return Figure([panel], summary, {"gap": gap}, solution)


@figure(controls.slider("sigma", 0.4, 0.15, 3), controls.spots("probe", (0.9, 0.75)))
def probe(v: Values) -> Figure:
    solution = samples.solve_one_class(BLOBS, v.sigma, 0.1)
    rho = -solution.beta[0]
    score = solution.decision_function(v.probe)[0] + rho
    panel = novelty.region(solution, SQUARE)
    panel.traces.append(marks.handles(v.probe, "probe:xy", FLAT if score >= rho else TARGET))
    bars = sketch.named_bars(
        "The probe's score",
        {"f(probe)": score, "ρ": rho},
        [THEOREM, MUTED],
        Axis.around("", 0, 1.3 * rho, score, pad=0.1),
    )
    summary = (
        f"f(probe) = {number(score, apart_from=[rho])} against ρ = {number(rho, apart_from=[score])}, so the probe "
        f"is **{'usual' if score >= rho else 'novel'}**."
    )
    return Figure([panel, bars], summary, {"usual": score >= rho}, solution)
