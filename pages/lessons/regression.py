"""Lesson 8: the theorem on residuals."""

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
from representer.ui.lessons.lesson import Lesson
from representer.ui.lessons.step import Figure, Question, Step, Values, trend
from representer.ui.view.screen import Cell, Cursor

WAVE = samples.wave(40)
HEIGHT = controls.slider("height", 3, 0, 8, 0.1)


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


def absolute(v: Values) -> Figure:
    solution = samples.solve(WAVE, EpsilonInsensitive(v.epsilon) if v.epsilon else AbsoluteError(), Gaussian(0.5), v.C)
    found = counts(solution)
    summary = f"**{found['zero']}** zeros, **{found['kink']}** pinned at a kink, and **{found['bound']}** at ±C."
    return Figure([sketch.fit(solution, samples.strip()), sketch.bounds(solution)], summary, found, solution)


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


LESSON = Lesson(
    "regression",
    [
        Step(
            "A tube of zeros",
            "In regression u is the residual, and the rule is **α ∈ C ∂V(u)**: "
            "a point above the curve pulls it up, one below pulls it down.\n\n"
            "The ε-insensitive loss is flat for |u| ≤ ε. That draws a tube around the curve, inside which α = 0.",
            tube,
            [controls.slider("epsilon", 0.2, 0.01, 1.6, 0.01, "ε")],
            Question(
                "The tube grows until it can hold every point. What does the curve become?",
                {
                    "The wave, exactly": (
                        "A wide tube forgives the noise, but it forgives the wave too. The norm then flattens f."
                    ),
                    "A level line": "With no loss to pay, the norm decides alone: every α is 0, and so is f.",
                },
                {"epsilon": 1.6},
                lambda before, after: after["range"] == 0,
            ),
        ),
        Step(
            "A bounded slope is robustness",
            "A point moves the fit only through its α. Under the squared error, α grows with the miss. "
            "The absolute and Huber losses have "
            "a steepest slope.\n\nDrag the square upward. The kernel is wide, so the fit cannot simply spike up to it.",
            outlier,
            [HEIGHT],
            Question(
                "The outlier rises from 3 to 8. What does its α do under the Huber loss?",
                {
                    "It rises": "Its loss rises. But α is the loss's slope, which is already at its steepest.",
                    "It stays": "It is already at the steepest slope, so the Huber fit does not move at all.",
                    "It falls": "Ignoring far points would need a loss that levels off, and that is not convex.",
                },
                {"height": 8},
                lambda before, after: trend(before["Huber"], after["Huber"]),
                spoiler=True,
            ),
        ),
        Step(
            "A box with no zeros",
            "At ε = 0 the tube closes, and the loss is the absolute error |u|. "
            "It keeps the bounded slope and the kink.",
            absolute,
            [controls.slider("epsilon", 0.2, 0, 0.5, 0.01, "ε"), controls.slider("C", 1, 0.1, 100)],
            Question(
                "ε goes to 0. Are there still zeros?",
                {
                    "Yes, the points on the curve": (
                        "They have no loss, but they sit at the kink, where α is anything in [−C, C]."
                    ),
                    "No": "The flat part is gone. Points on the curve are pinned, with α anywhere in [−C, C].",
                },
                {"epsilon": 0},
                lambda before, after: after["zero"] == 0,
            ),
        ),
        Step(
            "Unequal slopes fit a quantile",
            "The pinball loss has slope q above the curve and q − 1 below. "
            "So points above pull up with α = qC, those below pull down "
            "with (1 − q)C, and the bias makes the pulls balance.",
            quantile,
            [controls.slider("quantile", 0.5, 0.05, 0.95, 0.01, "q")],
            Question(
                "With q = 0.9, where does the curve go?",
                {
                    "Above most points": "One point above pulls as hard as nine below, so a tenth stay above.",
                    "Below most points": (
                        "A miss from above does cost more, and that is why the curve rises to leave few of them."
                    ),
                },
                {"quantile": 0.9},
                lambda before, after: after["below"] < 75,
            ),
        ),
    ],
    learned=(
        "The same rule on residuals: a tube gives zeros, a bounded slope caps an outlier, and unequal slopes fit a "
        "quantile."
    ),
    lab={"data": "wave-outliers", "loss": "huber", "sigma": 1},
    formal=r"""
**Theorem** (the regression lines of the paper's Eqs. 7, 8, 16 and 18). With $u_i=y_i-g(x_i)$, the fit is optimal if
and only if $f=\sum_i\alpha_iK(\cdot,x_i)$, $\alpha_i\in C\,\partial V(u_i)$ and, with a constant bias,
$\sum_i\alpha_i=0$.

**Proof.** As for classification, but the chain rule now brings out $-K(\cdot,x_i)$ in place of $y_iK(\cdot,x_i)$, which
turns the sign.

**The losses of section 3.1.** The $\varepsilon$-insensitive loss has $\alpha=0$ inside the tube, $\pm C$ outside, and
anything between on its edge. The absolute error has the box $[-C,C]$ and in general no zeros. The squared error has
neither.

**Quantiles.** Say $B$ points lie below the curve, $Z$ on it and $A$ above. Each $\alpha_i/C$ is at most $q$, and it
is $q-1$ below, so $0=\sum_i\alpha_i/C\le qn-B$. Each is at least $q-1$, and it is $q$ above, so $0\ge qn-B-Z$. Hence
$B\le qn\le B+Z$.

*A slip in the print.* Eq. 19 has a factor $y_i$ that belongs to classification only.
""",
)
