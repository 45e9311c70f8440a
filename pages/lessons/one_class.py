"""Lesson 10: novelty detection, with one class and no labels."""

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
from representer.ui.lessons.lesson import Lesson
from representer.ui.lessons.step import Figure, Question, Step, Values, trend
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


def detect(v: Values) -> Figure:
    solution = samples.solve_one_class(v.points.xy, v.sigma, v.nu)
    panel, found = novelty.region(solution, SQUARE), tally(solution)
    panel.traces = marks.draggable(panel.traces, "points")
    summary = (
        f"The region leaves **{found['outside']} of {len(v.points)}** points outside, and rests on {found['α > 0']} "
        "support vectors."
    )
    return Figure([Cell(panel, editing.toolbar("points", v.points, SQUARE))], summary, found, solution)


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


def counted(v: Values) -> Figure:
    solution = samples.solve_one_class(BLOBS, v.sigma, v.nu)
    found = tally(solution)
    bars = sketch.named_bars("The three counts", found, [TARGET, MUTED, THEOREM], Axis("points", 0, 55))
    summary = (
        f"**{found['outside']}** outside ≤ ν n = **{number(found['ν n'])}** ≤ **{found['α > 0']}** support vectors. "
        f"The α sum to {number(solution.alpha.sum())}."
    )
    return Figure([novelty.region(solution, SQUARE), sketch.bounds(solution), bars], summary, found, solution)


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


LESSON = Lesson(
    "one_class",
    [
        Step(
            "Examples of the usual",
            "Sometimes there is only one class: normal days, healthy machines. "
            "We want a region that holds most of it, so that "
            "anything outside is **novel**.\n\nThe region is where a sum of bumps f reaches a level ρ. "
            "**ν** is the largest share of the "
            "points that may be left out. Edit the points, and try ν and σ.",
            detect,
            [NU, SIGMA, POINTS],
        ),
        Step(
            "Why separate from the origin?",
            "As arrows, the bumps of two points have length 1 and are at most 90° apart. "
            "A stranger's bump is perpendicular to both, so in "
            "their plane it shows as 0.\n\nThe origin thus stands in for everything unlike the data. "
            "We put a wall as far from it as the data allow.",
            origin,
            [controls.slider("apart", 1.2, 0.1, 6, 0.05)],
            Question(
                "The two points move far apart. What does the wall's distance from the origin do?",
                {
                    "It rises": (
                        "The points spread out, but their arrows keep length 1. The chord between them sinks inward."
                    ),
                    "It stays": (
                        "The arrows do keep their length, but the wall runs through both tips, and they open up."
                    ),
                    "It falls": "The arrows open to 90°, so it falls, but never below 1/√2. A wall always exists.",
                },
                {"apart": 6},
                lambda before, after: trend(before["distance"], after["distance"]),
            ),
        ),
        Step(
            "ν counts from both sides",
            "The loss is a hinge, so each α lies in a box, [0, C] with C = 1/(ν n). And the α must **sum to 1**.\n\n"
            "Each outside point takes a full C, so at most ν n can be outside. "
            "No point gives more than C, so at least ν n must give something.",
            counted,
            [NU, SIGMA],
            Question(
                "With ν = 0.5, can fewer than 25 of the 50 points be support vectors?",
                {
                    "Yes": "ν is a ceiling for the points outside, but a floor for the support vectors.",
                    "No": "Each α is at most 1/25, so it takes 25 or more to reach 1.",
                },
                {"nu": 0.5},
                lambda before, after: after["α > 0"] >= 25,
            ),
        ),
        Step(
            "At ν = 1, a density estimate",
            "A small ν keeps only the points at the edges, which trace the outline of the data. "
            "Raising ν lowers the box, and spreads the weight.",
            parzen,
            [controls.slider("nu", 0.2, 0.05, 1, 0.05, "ν")],
            Question(
                "At ν = 1 the box is [0, 1/n]. What are the α?",
                {
                    "Larger at the edges": "That is so for smaller ν. Now n numbers of at most 1/n must sum to 1.",
                    "All equal": "n numbers of at most 1/n can sum to 1 in only one way.",
                },
                {"nu": 1},
                lambda before, after: after["gap"] < 1e-9,
            ),
        ),
        Step(
            "Usual or novel?",
            "Drag the square probe. It takes no part in the fit: it is only scored.",
            probe,
            [controls.slider("sigma", 0.4, 0.15, 3), controls.spots("probe", (0.9, 0.75))],
            Question(
                "The probe moves to the centre of the data, between the two clusters. What is it called?",
                {
                    "Usual": "It is near the mean. But f measures closeness to actual points, and none is near.",
                    "Novel": "No example is near it. Widen σ, and the two clusters merge around it.",
                },
                {"probe": ((0.0, 0.0),)},
                lambda before, after: not after["usual"],
            ),
        ),
    ],
    learned=(
        "One class gives a box and a sum of 1, which make ν both a ceiling on outliers and a floor on support vectors."
    ),
    formal=r"""
**The problem** (the notes, section 1, describe it in words). With $C=1/(\nu n)$, minimise over $f$ and $\rho$
$$
\tfrac12\lVert f\rVert^2+C\sum_i\max(0,\rho-f(x_i))-\rho .
$$
It is not a case of the paper's Theorem 7, because of the term $-\rho$, but the same rules solve it.

**Conditions.** $0\in\partial$ in $f$ gives $f=\sum_i\alpha_iK(\cdot,x_i)$, with $\alpha_i=C$ outside ($f(x_i)<\rho$),
0 inside, and anything between on the boundary. In $\rho$ it gives $\sum_i\alpha_i=1$.

**Counts.** $C\cdot\#\text{outside}\le\sum_i\alpha_i=1\le C\cdot\#\text{support}$, so $\#\text{outside}\le\nu
n\le\#\text{support}$. A point on the boundary is not outside. At $\nu=1$ every $\alpha_i=1/n$; any $\rho$ from the
largest score upward is then optimal, and we take that end. scikit-learn's coefficients are $\nu n$ times ours.

The kernel matters: with a linear one on centred data, the origin lies among the points, and $f=\rho=0$.

*A slip in the print.* The notes say that the bumps lie in one orthant, which does not follow. What is needed does:
their mean $w$ has $\langle w,K(\cdot,x_i)\rangle=\frac1n\sum_jK(x_j,x_i)\ge\frac1n$, so a hyperplane separates them
all from the origin.
""",
)
