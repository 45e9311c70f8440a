"""Lesson 12: a sparse loss gives up the probabilities."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from representer.core import Gaussian, InputError, PiecewiseLoss
from representer.core.data.datasets import load
from representer.core.explain.text import interval, number, percent
from representer.core.figures import marks, sketch
from representer.core.figures.panel import Axis, Key
from representer.core.figures.style import FLAT, INK, MUTED, SERIES, TARGET, THEOREM, tint
from representer.core.model.losses import LOSSES
from representer.core.theory import convex, population
from representer.core.theory.population import SUPPORT_LIMITS
from representer.core.theory.samples import SQUARE
from representer.ui.explore.keys import DRAWN, FIELDS, losses_for
from representer.ui.lessons import controls
from representer.ui.lessons.lesson import Lesson
from representer.ui.lessons.step import Figure, Question, Step, Values
from representer.ui.view import blocks
from representer.ui.view.screen import Cell, Cursor

ETA, G = Axis("η = P(y = +1)", -0.03, 1.03), Axis("g", -3.2, 3.2)
CHANCE = controls.slider("eta", 0.6, 0, 1, 0.01, "η")
SIZES = (50, 100, 200, 400, 800, 1600)
#: The loss from the studio. It has no controls here.
DRAWING = [replace(FIELDS[key], applies=None) for key in ("slopes", "left_curvature", "right_curvature")]


def expected(v: Values) -> Figure:
    if v.loss == DRAWN and v.slopes is None:
        raise InputError("There is no drawn loss yet. Make one under Explore, Draw a loss, and come back.")
    loss = PiecewiseLoss(v.slopes, v.left_curvature, v.right_curvature) if v.loss == DRAWN else LOSSES[v.loss]()
    risk = convex.expected_loss(loss, v.eta)
    best, grid = risk.minimizers(), np.union1d(G.grid(), np.r_[loss.corners[:, 0], -loss.corners[:, 0]])
    where = np.clip(best or [], -9, 9)
    lowest = [marks.line(where, risk.value(where), FLAT, 7), marks.markers(where, risk.value(where), FLAT, 13)]
    left = sketch.panel(
        "η V(g) + (1 − η) V(−g)", G, Axis("expected loss", -0.2, 4), marks.line(grid, risk.value(grid), INK, 3), *lowest
    )
    eta, g = convex.minimizer_curve(loss, G.grid())
    curve = marks.line(np.where((eta >= 0) & (eta <= 1), eta, np.nan), g, THEOREM, 3.5)
    right = sketch.panel("The best g for each η", ETA, G, curve, marks.markers(v.eta + 0 * where, where, FLAT, 13))
    if best is None:
        summary = f"At η = {number(v.eta)} there is **no best g**: further out is always better."
    else:
        summary = f"At η = {number(v.eta)}, " + (
            f"the best g is **{number(best[0])}**." if best[0] == best[1] else f"all of **{interval(*best)}** is best."
        )
    return Figure([left, Cell(right, cursor=Cursor.linear("eta", v.eta, CHANCE.stops(101)))], summary, {"best": best})


def calibrated(v: Values) -> Figure:
    loss, x = LOSSES[v.loss](), np.linspace(-2, 2, 161)
    solution = population.fit_to_sample("smooth", 600, loss)
    g, truth = solution.decision_function(x[:, None]), population.smooth(x)
    lines = [
        Key(marks.line(*convex.minimizer_curve(loss, G.grid()), THEOREM, 3, "dash"), "with endless data"),
        Key(marks.line(truth, g, INK, 3), "this fit"),
    ]
    left, estimate = (
        sketch.panel("g against the true η", Axis(ETA.title, 0, 1), G, *lines),
        population.probability(loss, g),
    )
    kept = f"It keeps {percent(len(solution.support) / 600)} of the points."
    if estimate is None:
        why = [
            blocks.text(
                "The hinge aims at −1 or +1 whatever η is, so there is nothing to turn back into a probability.",
                "empty",
            )
        ]
        return Figure([left, why], f"The hinge gives **no probabilities**. {kept}", {"error": None})
    curves = [Key(marks.line(x, truth, FLAT, 7), "true"), Key(marks.line(x, estimate, INK, 2.5), "read from g")]
    error = np.abs(estimate - truth).mean()
    right = sketch.panel("Probabilities", Axis("x", -2, 2), Axis("P(y = +1)", -0.04, 1.04), *curves)
    return Figure(
        [left, right],
        f"The probabilities read from g are off by **{number(error, 2)}** on average. {kept}",
        {"error": error},
    )


def shares(v: Values) -> Figure:
    cases = [(n, name) for n in SIZES for name in SUPPORT_LIMITS]

    def fit_each() -> Iterator[float]:
        for n, name in cases:
            yield len(population.fit_to_sample("ramp", n, LOSSES[name](), v.seed).support) / n

    job = v.jobs.run("shares", v.seed, fit_each, len(cases), "fits")
    found = dict(zip(cases, job.results, strict=False))
    across = Axis.log("n", SIZES[0], SIZES[-1])
    items: list[sketch.Item] = []
    for (name, limit), (colour, _) in zip(SUPPORT_LIMITS.items(), SERIES, strict=False):
        at = np.log10(SIZES), [100 * found.get((n, name), np.nan) for n in SIZES]
        items += [
            marks.across(across, 100 * limit, tint(colour, 0.7), 1.5, "dash"),
            Key(marks.line(*at, colour, 3), LOSSES[name].label),
            marks.markers(*at, colour, 9),
        ]
    panel = sketch.panel("Support vectors, and their limits (dashed)", across, Axis("% of points", 0, 105), *items)
    x = np.linspace(-2, 2, 5)
    noisy = Key(marks.band([-1, 1], -0.04, 1.04, tint(MUTED, 0.18)), "noisy labels")
    truth = sketch.panel(
        "The truth", Axis("x", -2, 2), Axis("P(y = +1)", -0.04, 1.04), noisy, marks.line(x, population.ramp(x), INK, 3)
    )
    if not job.finished:
        return Figure([truth, panel], f"Fitting ever larger samples: {job.done} of {job.total} done…", found)
    told = ", ".join(
        f"{LOSSES[name].label} **{percent(found[SIZES[-1], name])}** (limit {percent(limit)})"
        for name, limit in SUPPORT_LIMITS.items()
    )
    return Figure([truth, panel], f"At n = {SIZES[-1]:,}: {told}.", found)


def leave_one_out(v: Values) -> Figure:
    data = load("moons", 30, 0.25).train
    solution, wrong = population.left_out_errors(data, Gaussian(v.sigma), 10)
    rings = marks.markers(data.xy[wrong, 0], data.xy[wrong, 1], tint(TARGET, 0.2), 30, outline=(TARGET, 2.5))
    surface = sketch.fit(solution, SQUARE, "Ringed: misjudged when left out", [rings])
    found = {"left-out errors": int(wrong.sum()), "support vectors": len(solution.support)}
    summary = f"**{wrong.sum()}** leave-one-out errors ≤ **{len(solution.support)}** support vectors, of 30 points."
    bars = sketch.named_bars("A ceiling on the error", found, [TARGET, THEOREM], Axis("points", 0, 33))
    return Figure([surface, bars], summary, found | {"states": solution.state[wrong]}, solution)


LESSON = Lesson(
    "probabilities",
    [
        Step(
            "What a loss aims at",
            "Suppose that at some x the label is +1 with probability η. "
            "With endless data, g(x) goes to whatever minimises the expected loss there.\n\n"
            "If each η has its own best g, we can read η back from g. Try each loss, or one that you drew.",
            expected,
            [
                controls.Pick(
                    "loss",
                    "hinge",
                    {name: LOSSES[name].label for name in losses_for("classification")} | {DRAWN: "Drawn"},
                ),
                CHANCE,
                *DRAWING,
            ],
            Question(
                "Under the hinge, η rises from 0.6 to 0.95. What does the best g do?",
                {
                    "It rises": (
                        "More certainty should mean a larger g, and for a smooth loss it does. The kink holds it at 1."
                    ),
                    "It stays at 1": "The kink holds it there, so g cannot tell 0.6 from 0.95.",
                },
                {"eta": 0.95},
                lambda before, after: before["best"] == after["best"],
                spoiler=True,
            ),
            borrows=[field.key for field in DRAWING],
        ),
        Step(
            "Fitted against true",
            "Here 600 labels were drawn with known probabilities, so we can check. "
            "For a smooth loss, we undo the curve of the last step to turn g "
            "into an estimate of η.\n\nThe logistic loss recovers η and keeps every point. "
            "The hinge drops many points, and η with them.",
            calibrated,
            [controls.losses("logistic", "exponential", "square", "squared-hinge", "hinge")],
        ),
        Step(
            "How sparse, in the long run?",
            "The number of support vectors grows in step with n. Steinwart found the share that it tends to: "
            "for the hinge, twice the least possible "
            "error rate; for the squared hinge, the share of points whose labels are noisy; for the square loss, "
            "all.\n\n"
            "The approach is slow, so read this as a trend.",
            shares,
            [controls.slider("seed", 0, 0, 9, 1, "sample")],
        ),
        Step(
            "What sparsity buys",
            "Leave out a point with α = 0, and the fit does not change, so that point is still judged rightly. "
            "Only support vectors can be leave-one-out errors.",
            leave_one_out,
            [controls.slider("sigma", 0.6, 0.1, 2)],
            Question(
                "At σ = 0.15 nearly every point is a support vector. Are nearly all then errors?",
                {
                    "Yes": "Many support vectors do remove the guarantee. But the count is only a ceiling.",
                    "No": "The count is only a ceiling. Few support vectors promise a low error; many promise nothing.",
                },
                {"sigma": 0.15},
                lambda before, after: after["left-out errors"] < after["support vectors"] / 2,
            ),
        ),
    ],
    learned="Where a loss is sparse it cannot see η. In return you get a short sum, and a ceiling on the error.",
    lab={"data": "overlap", "loss": "logistic", "test": 1},
    formal=r"""
These results go beyond the paper and the notes.

**The population minimizer.** $g$ minimises $\eta V(g)+(1-\eta)V(-g)$ exactly when $0\in\eta\,\partial
V(g)-(1-\eta)\,\partial V(-g)$. Solving gives $2\eta-1$ for the square and squared hinge losses,
$\ln\frac\eta{1-\eta}$ for the logistic loss, half that for the exponential, and $\operatorname{sign}(2\eta-1)$ for
the hinge. It can be a set (the hinge at $\eta=\frac12$ gives $[-1,1]$) or not exist (the logistic loss at $\eta=0$ or
1). For a smooth loss, $\eta=V'(-g)/(V'(g)+V'(-g))$.

**The trade** (Bartlett and Tewari). If $g$ lies where $V$ is flat, then $V'(g)=0$, and that formula can only say
$\eta=1$. So wherever a noisy $\eta$ can be read from $g$, both labels have a non-zero slope there, and every point is
a support vector.

**The limits** (Steinwart), quoted without proof. They assume a kernel rich enough to approach any continuous
function, and regularisation that fades slowly as $n$ grows. In step 3 the Bayes risk is $\frac18$ and half the points
are noisy.

**Leave-one-out.** Take the hinge with no bias, or with a unique one. If $\alpha_i=0$, the fit without point $i$ is
the same, and $u_i\ge1>0$. So errors $\le$ support vectors.
""",
)
