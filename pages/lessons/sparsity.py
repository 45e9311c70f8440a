"""Lesson 6: a flat part gives zeros, a kink pins points, a bounded slope gives a box."""

import numpy as np

from representer.core import Gaussian, Hinge, Linear
from representer.core.data.datasets import load
from representer.core.explain import narration, readout
from representer.core.explain.text import count, number
from representer.core.figures import marks, points, sketch, surface
from representer.core.figures.panel import Axis, Key
from representer.core.figures.style import INK, THEOREM
from representer.core.model.losses import LOSSES
from representer.core.solver.measures import counts
from representer.core.theory import samples
from representer.core.theory.samples import SQUARE
from representer.ui.lessons import controls
from representer.ui.lessons.lesson import Lesson
from representer.ui.lessons.step import Figure, Question, Step, Values, trend
from representer.ui.view.screen import Cell, Cursor

MOONS, KERNEL = load("moons").train, Gaussian(0.5)
C = controls.slider("C", 0.5, 0.03, 1000)


def flat_or_kink(v: Values) -> Figure:
    solution = samples.solve(MOONS, LOSSES[v.loss](), KERNEL, 10)
    found = counts(solution)
    summary = f"{narration.summary(solution)} Pinned at a kink: **{found['kink']}**."
    return Figure([sketch.loss(solution), sketch.bounds(solution)], summary, found, solution)


def box(v: Values) -> Figure:
    dataset = load("outlier")
    solution = samples.solve(dataset.train.moved(0, np.full(2, -v.depth)), LOSSES[v.loss](), Linear(), 1)
    alpha, ceiling = solution.alpha[0], solution.problem.box[1]
    limit = (
        f"The slope is bounded, so α can never pass **{number(ceiling)}**."
        if np.isfinite(ceiling)
        else "The slope has no bound, and **neither has α**."
    )
    summary = f"The outlier has u = {number(solution.u[0])} and **α = {number(alpha)}**, with C = 1. {limit}"
    return Figure(
        [sketch.fit(solution, dataset.plane), sketch.subgradient(solution)],
        summary,
        {"alpha": alpha, "ceiling": ceiling},
        solution,
    )


def never_zero(v: Values) -> Figure:
    solution = samples.solve(MOONS, LOSSES[v.loss](), KERNEL, v.C)
    least, most = solution.alpha.min(), solution.alpha.max()
    dots = points.by_state(solution, solution.u, np.log10(solution.alpha))
    panel = sketch.panel(
        "α on a log scale", Axis.around("margin u", solution.u), Axis.log("α", least / 3, most * 3), *dots
    )
    summary = (
        f"**{counts(solution)['zero']} of 80** coefficients are 0. The smallest is **{number(least)}**: "
        "small, but still there."
    )
    return Figure(
        [sketch.loss(solution), panel], summary, {"zeros": counts(solution)["zero"], "least": least}, solution
    )


def delete(v: Values) -> Figure:
    whole = samples.solve(MOONS, Hinge(), KERNEL, 10)
    gone = {"nothing": np.zeros(80, bool), "zeros": whole.state == "zero", "one": whole.u == whole.u.min()}[v.delete]
    rest = samples.solve(MOONS.take(~gone), Hinge(), KERNEL, 10)
    ghost, moved = surface.ghost(*surface.outline(whole, SQUARE)), samples.distance(whole, rest)
    after = sketch.fit(rest, SQUARE, f"Refitted on {rest.problem.n} points", [ghost])
    after.traces = [{k: value for k, value in trace.items() if k != "customdata"} for trace in after.traces]
    after.legend.append(Key(ghost, "before"))
    summary = f"With {count(gone.sum(), 'point')} deleted, g " + (
        "**does not move**." if moved < 1e-7 else f"moves by up to **{number(moved)}**."
    )
    return Figure(
        [sketch.fit(whole, SQUARE, "All 80 points"), after], summary, {"moved": moved, "b": whole.bias_interval}, whole
    )


def off_the_margin(v: Values) -> Figure:
    stops = C.stops(28)
    *path, now = (samples.solve(MOONS, Hinge(), KERNEL, c) for c in (*stops, v.C))
    lines = [
        Key(marks.line(np.log10(stops), [len(s.support) for s in path], THEOREM, 3), "all with α > 0"),
        Key(
            marks.line(np.log10(stops), [(s.settled_u < 1).sum() for s in path], INK, 2.5, "dot"),
            "short of the margin's edge",
        ),
    ]
    panel = sketch.panel("Support vectors", Axis.log("C", C.low, C.high), Axis("points", -2, 82), *lines)
    u = now.settled_u[now.support]
    summary = (
        f"**{len(u)} support vectors:** {(u == 1).sum()} on the margin's edge, {((u > 0) & (u < 1)).sum()} inside "
        f"it, and {(u <= 0).sum()} "
        f"misclassified. The largest α is {number(readout.largest(now))}."
    )
    return Figure(
        [sketch.fit(now, SQUARE), Cell(panel, cursor=Cursor.log("C", v.C, stops))],
        summary,
        {"support": len(u), "short": now.alpha[now.settled_u < 1]},
        now,
    )


LESSON = Lesson(
    "sparsity",
    [
        Step(
            "Zeros come from a flat part",
            "α is −C times a slope. Where the loss is **flat** the slope is 0, so α is exactly 0. "
            "A **kink** does something else: it "
            "pins points at one u, while their α range over an interval.\n\nThe hinge has both. "
            "The squared hinge is flat but smooth.",
            flat_or_kink,
            [controls.losses("hinge", "squared-hinge", "absolute")],
            Question(
                "The absolute loss |1 − u| keeps the hinge's kink, but not its flat part. Is it sparse?",
                {
                    "Yes": (
                        "In the lasso a kink does give zeros, but there it is a kink in α. "
                        "This one is in u, and pins u."
                    ),
                    "No": "Its kink pins points at u = 1, but nowhere is the slope forced to be 0.",
                },
                {"loss": "absolute"},
                lambda before, after: after["zero"] == 0,
            ),
        ),
        Step(
            "A box comes from a bounded slope",
            "If the loss is never steeper than some slope, no α can pass C times that slope. "
            "One bad point then has a limited pull.\n\n"
            "Push the lone blue point deeper into the other class, under each loss.",
            box,
            [controls.losses("squared-hinge", "logistic", "hinge"), controls.slider("depth", 2.4, 0, 2.9, 0.05)],
            Question(
                "The logistic loss curves everywhere, with no straight part. Has its α a ceiling?",
                {
                    "No": "It keeps getting steeper, but ever more slowly: its slope never passes −1/ln 2.",
                    "Yes": "Its slope approaches −1/ln 2 and never passes it, so α < 1.44 C.",
                },
                {"loss": "logistic"},
                lambda before, after: np.isfinite(after["ceiling"]),
            ),
        ),
        Step(
            "Nearly flat is not flat",
            "The logistic and exponential losses fall for ever, so their slope is never 0. "
            "On an ordinary plot many of their α "
            "look like zeros. A log scale tells the truth.",
            never_zero,
            [controls.losses("logistic", "exponential"), controls.slider("C", 10, 0.01, 10_000)],
            Question(
                "C goes to 10,000, and pushes most points far out. How many α become 0?",
                {
                    "Most of them": "They become tiny, and rounding them would give zeros. But the slope is never 0.",
                    "None": "α falls like exp(−u), a straight line on this scale, and never arrives.",
                },
                {"C": 10_000},
                lambda before, after: after["zeros"] == 0 and after["least"] > 0,
            ),
        ),
        Step(
            "What a zero is worth",
            "A point with α = 0 adds no term to f. The others are the **support vectors**.\n\nDelete points, keep "
            "C, and fit again from nothing.",
            delete,
            [
                controls.pick(
                    "delete", nothing="Delete nothing", zeros="Delete every α = 0", one="Delete one support vector"
                )
            ],
            Question(
                "We delete every point with α = 0, most of the data. What happens to the boundary?",
                {
                    "It shifts a little": (
                        "Less data usually means another fit. But the same α still meet every condition."
                    ),
                    "Nothing at all": (
                        "The same α still meet every condition. Now try deleting just one support vector."
                    ),
                },
                {"delete": "zeros"},
                lambda before, after: after["moved"] < 1e-7,
            ),
        ),
        Step(
            "Support vectors off the margin",
            "Only points at the kink lie on the margin's edge. Those inside it, or misclassified, are on the steep "
            "side, with α = C. "
            "They are support vectors too.",
            off_the_margin,
            [C],
            Question(
                "C grows from 0.5 to 100. What does the number of support vectors do here?",
                {
                    "It rises": "Each α may grow. But a harder push lifts more points out onto the flat part.",
                    "It stays": "The data are the same, but which points lie on the flat part depends on the fit.",
                    "It falls": "A harder push narrows the margin, and lifts more points onto the flat part.",
                },
                {"C": 100},
                lambda before, after: trend(before["support"], after["support"]),
                spoiler=True,
            ),
        ),
    ],
    learned=(
        "Flat part: zeros. Kink: pinned points. Bounded slope: a box. You can read all three off a loss before fitting."
    ),
    lab={"loss": "squared-hinge"},
    formal=r"""
All three follow from $\alpha_i\in-C\,\partial V(u_i)$ (the paper's Eq. 8, and section 4).

1. **Zeros.** Inside an interval where $V$ is constant, $\partial V=\{0\}$, so $\alpha_i=0$. Conversely $\alpha_i=0$
   needs $0\in\partial V(u_i)$, so $u_i$ minimises $V$. Logistic and exponential losses have no minimizer, so no zeros
   (Remark 8).
2. **Box.** If all slopes lie in $[m,M]$, then $\alpha_i\in[-CM,-Cm]$. That is $[0,C]$ for the hinge, and $[0,C/\ln2]$
   for the base-2 logistic loss.
3. **Sign.** $\alpha_i\ge0$ is certain only if $V$ never rises.

**Deleting zeros.** Removing a point with $\alpha_i=0$ changes neither $f$ nor $\sum_i\alpha_iy_i$, so the other
conditions still hold, and by the theorem $g$ is still optimal.

**Along $C$.** While no point changes state, the hinge's conditions are linear equations whose right side is affine in
$C$. So $\alpha$, $f$ and $b$ are piecewise affine in $C$, though not in $\log C$ or $\lambda$. Deleting a support
vector that is listed twice may change nothing, since its twin can take over.

**Moving the kink.** $\max(0,m-u)=m\max(0,1-u/m)$ for $m>0$, so that loss gives $m$ times the hinge's fit at $C/m$:
nothing new. For $m\le0$, $f=0$ already has no loss.

*Slips in the print.* The box needs only a bounded slope, not an asymptote. Deleting zeros leaves $g$ alone at fixed
$C$, not at fixed $\lambda$, and where $b$ is unique. The exponential loss is AdaBoost's loss, but this fit is not
AdaBoost.
""",
)
