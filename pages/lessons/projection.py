"""Lesson 3: why the best function is a sum of bumps on the data."""

import numpy as np

from representer.core import Gaussian, SquaredError
from representer.core.explain.text import number
from representer.core.figures import marks, sketch
from representer.core.figures.panel import Axis, Key, Panel
from representer.core.figures.style import FLAT, INK, MUTED, TARGET, THEOREM
from representer.core.theory import samples
from representer.core.theory.functions import Bumps, capped_square, vanishing_on
from representer.core.theory.samples import GRID
from representer.ui.lessons import controls
from representer.ui.lessons.lesson import Lesson
from representer.ui.lessons.step import Figure, Question, Step, Values, trend
from representer.ui.view.screen import Cell, Cursor

X, Y = Axis("x", -2.2, 2.2), Axis("y", -2.6, 2.6)
POINTS, SIGMA, C = samples.wave(7, 0.3), 0.35, 2
DATA, TARGETS = POINTS.xy.T
F = Bumps(DATA, samples.solve(POINTS, SquaredError(), Gaussian(SIGMA), C, "none").c, SIGMA)
EXTRA = vanishing_on(DATA, Bumps.of([(-1.0, 1), (0.33, -1), (1.67, 0.6)], SIGMA))
AMOUNT = controls.slider("s", 0, -3, 3, 0.05)


def terms(v: Values) -> Figure:
    so_far = Bumps(F.centres[: v.terms], F.weights[: v.terms], SIGMA)
    each = [marks.line(GRID, term, THEOREM, 1.5) for term in so_far.terms(GRID).T]
    keys = [
        Key(marks.line(GRID, F(GRID), MUTED, 3, "dot"), "the best f"),
        Key(marks.line(GRID, so_far(GRID), INK, 3.5), "the sum so far"),
    ]
    panel = sketch.panel(
        "The fit, a term at a time",
        X,
        Axis("y", -2, 2),
        Key(each[0], "cᵢ K(·, xᵢ)"),
        *each[1:],
        *keys,
        sketch.dots(DATA, TARGETS, 13),
    )
    gap = np.abs(so_far(GRID) - F(GRID)).max()
    summary = f"With {v.terms} of the 7 terms, the sum is " + (
        f"up to **{number(gap)}** from the best f." if gap else "**exactly** the best f."
    )
    return Figure([panel], summary, {"gap": gap})


def with_extra(s: float) -> Panel:
    lines = [
        Key(marks.line(GRID, F(GRID), MUTED, 3, "dot"), "f"),
        Key(marks.line(GRID, s * EXTRA(GRID), FLAT, 2, "dash"), "s f⊥"),
        Key(marks.line(GRID, F.plus(EXTRA, s)(GRID), INK, 3), "f + s f⊥"),
    ]
    misses = marks.segments(DATA, TARGETS, DATA, F.plus(EXTRA, s)(DATA), TARGET, 2)
    return sketch.panel("Adding a part that is 0 on the data", X, Y, *lines, misses, sketch.dots(DATA, TARGETS, 12))


def costs(s: float, convex: bool = True) -> tuple[float, float]:
    g = F.plus(EXTRA, s)
    loss = SquaredError().value if convex else capped_square
    return C * float(loss(TARGETS - g(DATA)).sum()), g.squared_norm / 2


def invisible(v: Values) -> Figure:
    loss, penalty = costs(v.s)
    bars = sketch.named_bars("The two costs", {"C × loss": loss, "½ norm²": penalty}, [TARGET, THEOREM], Axis("", 0, 8))
    summary = (
        f"At s = {number(v.s)} the loss term is **{number(loss, 4)}** and the penalty is **{number(penalty, 4)}**."
    )
    return Figure([with_extra(v.s), bars], summary, {"loss": loss, "penalty": penalty})


def pythagoras(v: Values) -> Figure:
    base, whole = np.sqrt(F.squared_norm), F.plus(EXTRA, v.s).squared_norm
    across = Axis("along the bumps on the data", -1.6, 5.2, ticks=())
    triangle = sketch.panel(
        "The same three functions as arrows",
        across,
        Axis("at right angles to them all", -3.4, 3.4, ticks=()),
        marks.across(across, 0, MUTED, 1),
        *sketch.arrow((base, 0), MUTED, size=0.2),
        *sketch.arrow((base, v.s), FLAT, tail=(base, 0), size=0.2),
        *sketch.arrow((base, v.s), INK, size=0.2),
        marks.label(base / 2, -0.3 * np.sign(v.s or 1), "f", MUTED, "middle center", 17),
        marks.label(base + 0.15, v.s / 2, "s f⊥", FLAT, "middle right", 17),
        square=True,
    )
    summary = (
        f"‖f + s f⊥‖² = **{number(whole, 4)}**, and ‖f‖² + s² ‖f⊥‖² = {number(base**2, 4)} + {number(v.s**2, 4)} = "
        f"**{number(base**2 + v.s**2, 4)}**."
    )
    return Figure(
        [with_extra(v.s), triangle], summary, {"whole": whole, "parts": base**2 + v.s**2, "inner": F.inner(EXTRA)}
    )


def any_loss(v: Values) -> Figure:
    u, stops = Axis("residual u", -1.2, 1.2), AMOUNT.stops(61)
    shape = sketch.panel(
        "A loss that is not convex", u, Axis("V(u)", -0.05, 0.6), marks.line(u.grid(), capped_square(u.grid()))
    )
    totals = np.array([costs(s, convex=False) for s in stops]) @ [1, v.penalty]
    objective = sketch.panel(
        "The objective along s", Axis("s", -3.1, 3.1), Axis("", 0, 8), marks.line(stops, totals, THEOREM, 3)
    )
    level = np.ptp(totals) < 1e-9
    summary = (
        "With no penalty, **every s is as good**."
        if level
        else f"With the penalty, **s = {number(stops[totals.argmin()])} is best**, convex loss or not."
    )
    return Figure(
        [shape, with_extra(v.s), Cell(objective, cursor=Cursor.linear("s", v.s, stops))],
        summary,
        {"level": level, "best": stops[totals.argmin()]},
    )


LESSON = Lesson(
    "projection",
    [
        Step(
            "The answer is a short sum",
            "We searched among infinitely many functions. Yet the winner is always a sum of just n bumps, "
            "**one on each data point**: f = Σ cᵢ K(·, xᵢ).\n\nAdd the terms one by one. "
            "The next steps show why no other bump can help.",
            terms,
            [controls.slider("terms", 3, 1, 7, 1)],
        ),
        Step(
            "A part that the data cannot see",
            "Take some bumps that are not on the data. Subtract bumps on the data until the result, f⊥, is 0 at "
            "every xᵢ.\n\n"
            "Now add s times f⊥ to the fit.",
            invisible,
            [AMOUNT],
            Question(
                "s goes from 0 to 2, and the curve changes a lot. What does the loss do?",
                {
                    "It rises": "The curve does look worse. But the loss looks only at the data, where nothing moved.",
                    "It stays": "The loss looks only at the data, where f⊥ is 0. Only the penalty grows.",
                    "It falls": "More freedom often fits better, but f⊥ is 0 at every point that counts.",
                },
                {"s": 2},
                lambda before, after: trend(before["loss"], after["loss"]),
            ),
        ),
        Step(
            "Pythagoras does the rest",
            "By the reproducing property, being 0 at xᵢ means being **perpendicular** to the bump at xᵢ. "
            "So f⊥ is perpendicular to f.\n\n"
            "The squared norms then add, and any s but 0 costs more for nothing. "
            "Every function splits into two such parts, "
            "so the best one has no f⊥.",
            pythagoras,
            [controls.slider("s", 1.5, -3, 3, 0.05)],
        ),
        Step(
            "What the argument needs",
            "We never used the shape of the loss, only that it looks at the data alone. "
            "So it holds even for this loss, which "
            "gives up on large misses and is not convex.",
            any_loss,
            [controls.slider("s", 1, -3, 3, 0.1), controls.Switch("penalty", True, "Penalty ½‖f‖²")],
            Question(
                "The penalty is switched off. Which s is best now?",
                {
                    "Still only s = 0": (
                        "s = 0 is still as good as any. But nothing charges for f⊥ now, so it is not the only one."
                    ),
                    "Every s is as good": "Nothing charges for f⊥, so the minimizer is no longer singled out.",
                },
                {"penalty": False},
                lambda before, after: after["level"],
            ),
        ),
    ],
    learned=(
        "What is perpendicular to the data's bumps leaves the loss alone and raises the norm. "
        "So the best f has none of it."
    ),
    formal=r"""
**Theorem** (the notes, section 2; the paper's Eq. 2). Let $L$ depend on $f$ only through $f(x_1),\dots,f(x_n)$, and let
$\Omega$ be strictly increasing. Then every minimizer of $L(f)+\Omega(\lVert f\rVert)$ is $\sum_i c_iK(\cdot,x_i)$.

**Proof.** The span of the $K(\cdot,x_i)$ is finite-dimensional, so closed. Split $f=f_\parallel+f_\perp$ along it.
Then $f_\perp(x_i)=\langle f_\perp,K(\cdot,x_i)\rangle=0$, so $L(f)=L(f_\parallel)$, while $\lVert f\rVert^2=\lVert
f_\parallel\rVert^2+\lVert f_\perp\rVert^2$. If $f_\perp\ne0$, then $f_\parallel$ is strictly better.

**The $f_\perp$ on screen.** For extra centres $z_j$ with weights $a$, solve $K_{xx}t=K_{xz}a$ and take
$\sum_j a_jK(\cdot,z_j)-\sum_i t_iK(\cdot,x_i)$, scaled to norm 1.

*A slip in the print.* The notes ask only that $\Omega$ be increasing. For *every* minimizer to be a finite sum it must
increase strictly: with $\Omega=0$, any $f_\perp$ may be added.
""",
)
