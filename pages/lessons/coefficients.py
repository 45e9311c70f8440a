"""Lesson 5: each coefficient is a slope of the loss."""

import numpy as np

from representer.core import Gaussian, Hinge, Linear, Square
from representer.core.data.datasets import Points, load
from representer.core.explain.text import count, number
from representer.core.figures import marks, points, sketch, theorem
from representer.core.figures.panel import Axis, Key
from representer.core.figures.style import FLAT, INK, MUTED, NEGATIVE, POSITIVE
from representer.core.model.losses import LOSSES
from representer.core.solver.fitting import fit
from representer.core.theory import convex, samples, semiparametric
from representer.core.theory.samples import SQUARE
from representer.ui.lessons import controls
from representer.ui.lessons.lesson import Lesson
from representer.ui.lessons.step import Figure, Question, Step, Values
from representer.ui.view.screen import Cell

MOONS, KERNEL = load("moons", 40, 0.25).train, Gaussian(0.5)
C = controls.slider("C", 2, 0.01, 100)


def one_point(v: Values) -> Figure:
    loss, u, up = LOSSES[v.loss](), Axis("margin u", -2.2, 3.2), Axis("α", -1.3, 2.3)
    (margin,), (alpha,) = convex.one_point(loss, np.array([v.given]), 1)
    crossing = theorem.bare_subgradient(loss, -1, u, up)
    line = marks.line(v.given + up.grid(2), up.grid(2), INK, 2.5)
    crossing.traces += [line, marks.markers(margin, alpha, POSITIVE, 17), marks.handles((v.given, 0), "given:x", INK)]
    crossing.title, crossing.legend = (
        "Where the line meets the slope graph",
        [*crossing.legend, Key(line, "u = u₀ + α")],
    )
    given = np.linspace(-2, 3, 101)
    curve = marks.line(given, convex.one_point(loss, given, 1)[1], FLAT, 3)
    result = sketch.panel(
        "So α depends on u₀ like this", Axis("u₀", -2.2, 3.2), up, curve, marks.markers(v.given, alpha, POSITIVE, 17)
    )
    where = (
        "at the kink"
        if round(margin, 9) in loss.kinks
        else "on the flat part"
        if loss.flat and alpha == 0
        else "on a slope"
    )
    summary = (
        f"The others give u₀ = {number(v.given)}. The line meets the graph **{where}**, at u = "
        f"{number(round(margin, 9))} with **α = {number(round(alpha, 9))}**."
    )
    return Figure([crossing, result], summary, {"alpha": alpha, "u": margin})


def many_points(v: Values) -> Figure:
    solution = samples.solve(v.points, Hinge(), KERNEL, v.C, "none")
    u, alpha, surface = solution.settled_u, solution.alpha, sketch.fit(solution, SQUARE)
    still = theorem.Scales(Axis("margin u", -2.5, 3.5), Axis("", 0, 1), Axis("α", -0.12 * v.C, 1.12 * v.C))
    surface.traces = marks.draggable(surface.traces, "points")
    summary = (
        f"**{(u > 1).sum()}** points have u > 1 and α = 0; **{(u == 1).sum()}** have u = 1 and 0 ≤ α ≤ C; "
        f"**{(u < 1).sum()}** have u < 1 and α = C."
    )
    return Figure(
        [surface, Cell(theorem.subgradient_panel(solution, still), trail=True)],
        summary,
        {"u": u, "alpha": alpha, "C": v.C},
        solution,
    )


def linear_system(v: Values) -> Figure:
    solution = samples.solve(MOONS, Square(), KERNEL, v.C)
    direct, _ = semiparametric.square_loss_system(solution)
    both = Axis.around("", solution.alpha)
    scatter = points.by_state(solution, direct, solution.alpha)
    x, y = (Axis(title, both.low, both.high) for title in ("α from the linear system", "α from the general solver"))
    check = sketch.panel(
        "Two routes, one answer", x, y, marks.line(both.grid(2), both.grid(2), MUTED, 1.5), *scatter, square=True
    )
    gap, negative = np.abs(direct - solution.alpha).max(), int((solution.alpha < 0).sum())
    summary = (
        f"The two routes agree to **{number(gap, 1)}**. Beyond u = 1, and so with α < 0: "
        f"**{count(negative, 'point')}**."
    )
    return Figure(
        [sketch.subgradient(solution), check], summary, {"gap": gap, "beyond": solution.alpha[solution.u > 1]}, solution
    )


def rescaled(v: Values) -> Figure:
    twice = MOONS.take(np.tile(np.arange(len(MOONS)), 2))
    fits = {
        f"C = {number(v.C)}, kernel K": samples.solve(MOONS, Hinge(), KERNEL, v.C, "none"),
        f"C = 1, kernel {number(v.C)} K": samples.solve(MOONS, Hinge(), v.C * KERNEL, 1, "none"),
        f"Each point twice, C = {number(v.C / 2)}": samples.solve(twice, Hinge(), KERNEL, v.C / 2, "none"),
    }
    first, second, third = fits.values()
    gap = max(samples.distance(first, second), samples.distance(first, third))
    summary = (
        f"All three g agree to **{number(gap, 1)}**. The largest α are "
        f"{', '.join(number(s.alpha.max()) for s in fits.values())}. "
        f"The first and third share λ = **{number(1 / (2 * v.C * len(MOONS)))}**."
    )
    return Figure(
        [sketch.fit(s, SQUARE, title) for title, s in fits.items()],
        summary,
        {"gap": gap, "ratio": first.alpha.max() / second.alpha.max()},
    )


def not_unique(v: Values) -> Figure:
    x = np.array([-1.0, 1, 1])
    solution, alpha = fit(x[:, None], x, Hinge(), Linear(), C=1), np.array([1, v.share, 1 - v.share]) / 2
    slope, optimal, across = float(alpha @ (x * x)), semiparametric.is_optimal(solution, alpha), Axis("x", -2, 2)
    data = points.plain(Points(np.column_stack([x, x]), x), 16)
    line = sketch.panel(
        "f(x) = Σ αᵢ yᵢ xᵢ x",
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
        f"and f(x) = **{number(slope)} x**."
    )
    return Figure([line, bars], summary, {"optimal": optimal, "slope": slope})


LESSON = Lesson(
    "coefficients",
    [
        Step(
            "One point, three cases",
            "Apply “0 is a slope” to our objective, and out comes f = Σ αᵢ yᵢ K(·, xᵢ) with **αᵢ ∈ −C ∂V(uᵢ)**: "
            "the purple graph, here with C = 1.\n\n"
            "Say the other points give this one a margin u₀. Its own bump adds α, so u = u₀ + α: "
            "the straight line. Both must hold.",
            one_point,
            [controls.slider("given", 0.4, -2, 3, 0.02, "u₀"), controls.losses("hinge", "squared-hinge", "absolute")],
            Question(
                "The others put the point badly wrong, at u₀ = −1.5. Does its α lift it back to u = 1?",
                {
                    "Yes, with α = 2.5": (
                        "That is what it would take. But the hinge is never steeper than −1, so α stops at C."
                    ),
                    "No, α stops at C": "The hinge is never steeper than −1, so the point pays the loss instead.",
                },
                {"given": -1.5},
                lambda before, after: after["u"] < 1,
                spoiler=True,
            ),
        ),
        Step(
            "All points at once",
            "Every point solves that little problem, given all the others. "
            "So every (uᵢ, αᵢ) lies on the same graph.\n\n"
            "For the hinge, its three pieces are the **Kuhn-Tucker conditions** of the support vector machine, "
            "reached with no dual "
            "problem. Drag a hollow point toward the other class and follow it along the graph.",
            many_points,
            [C, controls.Editable("points", MOONS, SQUARE)],
        ),
        Step(
            "The square loss is a linear system",
            "For V = (1 − u)² the slope graph is a straight line: α = 2C(1 − u). And u is linear in the α. "
            "So the theorem is a set of linear equations, which we can solve directly.",
            linear_system,
            [controls.slider("C", 0.02, 0.01, 100)],
            Question(
                "At C = 10 some points get past u = 1, safely on the right side. What is their α?",
                {
                    "Zero": "Under the hinge it is. The square loss rises again past 1, so it pulls them back.",
                    "Negative": "The square loss rises again past 1, so it pulls them back.",
                    "Small and positive": (
                        "That is the logistic loss, which keeps falling. This one rises again past 1."
                    ),
                },
                {"C": 10},
                lambda before, after: 1 if after["beyond"].max() < 0 else 2 * after["beyond"].any(),
            ),
        ),
        Step(
            "C, λ and the size of the kernel",
            "Multiplying the kernel by C makes every norm cheaper by that factor, which is the same trade as "
            "multiplying the loss by C. "
            "So (C, K) and (1, C K) give one g; only the α are in other units.\n\n"
            "Many books weigh the **mean** loss against λ‖f‖², where **λ = 1/(2Cn)**. "
            "Twice the data at the same λ means half the C.",
            rescaled,
            [C],
        ),
        Step(
            "f is unique; α need not be",
            "The penalty is a strict bowl, so there is one best f. "
            "Here Q and R are the same point, listed twice, with a linear kernel.",
            not_unique,
            [controls.slider("share", 0.5, 0, 1, 0.02, "Q's share")],
            Question(
                "Q takes over all of R's coefficient. Is that still optimal?",
                {
                    "No": (
                        "Symmetry suggests equal shares. But both sit at the kink, where any α from 0 to C is allowed."
                    ),
                    "Yes": "Both sit at the kink, where α is free, and f sees only their sum.",
                },
                {"share": 1},
                lambda before, after: after["optimal"],
            ),
        ),
    ],
    learned="Each α is −C times a slope of the loss at its own point. That condition is all there is to being optimal.",
    lab={"bias": "none"},
    formal=r"""
**Theorem** (the paper's Theorem 4, Eqs. 7 and 8). $J(f)=C\sum_iV(u_i)+\frac12\lVert f\rVert^2$ has exactly one
minimizer, and $f$ is that minimizer if and only if $f=\sum_i\alpha_iy_iK(\cdot,x_i)$ with $\alpha_i\in-C\,\partial
V(u_i)$. For regression, $f=\sum_i\alpha_iK(\cdot,x_i)$ with $\alpha_i\in C\,\partial V(u_i)$.

**Proof.** $J$ is strictly convex and grows without bound, so it has one minimizer. By the reproducing property
$u_i=\langle f,y_iK(\cdot,x_i)\rangle$ (Eq. 9), so the chain and sum rules give
$\partial J(f)=f+C\sum_i\partial V(u_i)\,y_iK(\cdot,x_i)$. This set holds 0 exactly when there are slopes
$a_i\in\partial V(u_i)$ (Eq. 10) with $f=-C\sum_ia_iy_iK(\cdot,x_i)$. Put $\alpha_i=-Ca_i$.

**Hinge** (Eqs. 24 and 25). $\alpha_i=C$ if $u_i<1$, $0\le\alpha_i\le C$ if $u_i=1$, and $\alpha_i=0$ if $u_i>1$.

**Square loss** (Eqs. 22 and 23). With $c_i=\alpha_iy_i$: $(K+I/2C)\,c+b\mathbf 1=y$ and $\sum_ic_i=0$.

**Rescaling** (the end of section 4.2). The kernel $CK$ has the same functions with squared norm $\lVert f\rVert^2/C$,
so its objective at $C=1$ is $J/C$.

*Slips in the print.* The square loss has $\alpha_i=0$ only for an exact fit, $g(x_i)=y_i$, not for a correct label. And
it is $f$ that is unique: $\alpha$ is too when the Gram matrix is invertible or $V$ is differentiable, but not always.
""",
)
