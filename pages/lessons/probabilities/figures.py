"""Figures: a sparse loss gives up the probabilities."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from ....core import Gaussian, Hinge, InputError, PiecewiseLoss
from ....core.data.datasets import load
from ....core.evaluation.probabilities import probability, why_no_probabilities
from ....core.explain import law as words
from ....core.explain.text import count, interval, number, percent
from ....core.figures import law as law_panels
from ....core.figures import marks, shapes, sketch, theorem
from ....core.figures.panel import Axis, Key, Panel
from ....core.figures.style import FIRST, FLAT, INK, MUTED, SECOND, SERIES, WRONG, tint
from ....core.inputs import Array
from ....core.model.losses import LOSSES, Loss, SlopeGraph, sparsity
from ....core.studio.shaping import tail_handles
from ....core.theory import convex, law, population
from ....core.theory.population import SUPPORT_LIMITS, TRIAL_SIZE
from ....core.theory.samples import SQUARE, certified
from ....ui.explore import handles
from ....ui.explore.keys import DRAWN, FIELDS
from ....ui.jobs import Jobs
from ....ui.lessons import controls
from ....ui.lessons.controls import Spots
from ....ui.lessons.drawing import BESIDE_READOUT, Facts, Figure, figure, readout
from ....ui.protocol.blocks import Block
from ....ui.protocol.events import Edit
from ....ui.state.values import State
from ....ui.view import blocks
from ....ui.view.screen import Cell, Cursor

ETA, G = Axis("η = P(y = +1)", -0.03, 1.03), Axis("g", -3.2, 3.2)
CHANCE = controls.slider("eta", 0.6, 0, 1, 0.01, "η")
OFFERED = ("hinge", "squared-hinge", "smooth-hinge", "square", "absolute", "logistic", "exponential")
SIZES = (50, 100, 200, 400, 800, 1600)
#: The loss from the studio. It has no controls here.
DRAWING = [replace(FIELDS[key], applies=None) for key in ("slopes", "left_curvature", "right_curvature")]
#: The loss that is drawn in the lesson itself. It starts as the hinge.
OWN = [
    replace(DRAWING[0], key="corners", default=tuple(Hinge.graph.points)),
    controls.Hidden("left", 0, 0, 20, 0.01),
    controls.Hidden("right", 0, 0, 20, 0.01),
]
#: The share of the labels that are flipped, for that loss.
FLIP = 0.1


@figure(
    controls.Pick(
        "loss",
        "hinge",
        {name: LOSSES[name].label for name in OFFERED} | {DRAWN: "Drawn"},
    ),
    CHANCE,
    *DRAWING,
    borrows=[field.key for field in DRAWING],
)
def expected(loss: str, eta: float, slopes: Spots | None, left_curvature: float, right_curvature: float) -> Figure:
    if loss == DRAWN and slopes is None:
        raise InputError("There is no drawn loss yet. Make one under Explore, Draw a loss, and come back.")
    V = PiecewiseLoss(slopes or (), left_curvature, right_curvature) if loss == DRAWN else LOSSES[loss]()
    risk = convex.expected_loss(V, eta)
    best, grid = risk.minimizers(), np.union1d(G.grid(), np.r_[V.corners[:, 0], -V.corners[:, 0]])
    where = np.clip(best or [], -9, 9)
    lowest = [marks.line(where, risk.value(where), SECOND, 7), marks.markers(where, risk.value(where), SECOND, 13)]
    left = sketch.panel(
        "Expected loss: η V(g) + (1 − η) V(−g)",
        G,
        Axis("loss", -0.2, 4),
        marks.line(grid, risk.value(grid), INK, 3),
        *lowest,
    )
    etas, g = convex.minimizer_curve(V, G.grid())
    curve = marks.line(np.where((etas >= 0) & (etas <= 1), etas, np.nan), g, FIRST, 3.5)
    right = sketch.panel(
        "The best g for each η", ETA, G, curve, marks.markers(np.full(len(where), eta), where, SECOND, 13)
    )
    shape = theorem.bare_loss(V, Axis("margin u = label × g", -3.2, 3.2), Axis("V(u)", -0.2, 4, most_ticks=4))
    if best is None:
        summary = (
            f"At η = {number(eta)} there is **no best g**: the expected loss keeps falling as g moves further from 0."
        )
    else:
        summary = f"At η = {number(eta)}, " + (
            f"the best g is **{number(best[0])}**."
            if best[0] == best[1]
            else f"every g in **{interval(*best)}** is equally good."
        )
    parts: list[Panel | Cell] = [
        left,
        Cell(right, cursor=Cursor.linear("eta", eta, CHANCE.stops(101))),
        replace(shape, title="The loss V"),
    ]
    return Figure(parts, summary, {"best": best}, areas=["c b", "a b"])


def against_best(title: str, V: Loss, truth: Array, g: Array, up: Axis = G) -> Panel:
    curves = [
        Key(marks.line(*convex.minimizer_curve(V, G.grid()), FIRST, 3, "dash"), "the best g"),
        Key(marks.line(truth, g, INK, 3), "this fit"),
    ]
    return sketch.panel(title, Axis(ETA.title, 0, 1), up, *curves)


def against_truth(x: Array, estimate: Array, name: str) -> Panel:
    curves = [
        Key(marks.line(x, population.smooth(x), SECOND, 7), "the true η"),
        Key(marks.line(x, estimate, INK, 2.5), name),
    ]
    return sketch.panel("The probability of label +1", Axis("x", -2, 2), Axis("P(y = +1)", -0.04, 1.04), *curves)


@figure(controls.losses("logistic", "exponential", "square", "squared-hinge", "hinge"))
def calibrated(loss: str) -> Figure:
    V, x = LOSSES[loss](), np.linspace(-2, 2, 161)
    solution = population.fit_to_sample("smooth", 600, V)
    g, truth = solution.decision_function(x[:, None]), population.smooth(x)
    left = against_best("The fit g, against the true η", V, truth, g)
    share = len(solution.support) / 600
    kept = f"**{percent(share)}** of the points are support vectors."
    if why_no_probabilities(V):
        why = [
            blocks.text(
                "Under the hinge loss, the best g is −1 for η below ½ and +1 above. So it gives no formula for η.",
                "empty",
            )
        ]
        return Figure(
            [left, why], f"The hinge gives **no probabilities** by itself. {kept}", {"error": None, "share": share}
        )
    estimate = probability(V, g)
    error = np.abs(estimate - truth).mean()
    return Figure(
        [left, against_truth(x, estimate, "η read from g")],
        f"The probabilities read from g are off by **{number(error, 2)}** on average. {kept}",
        {"error": error, "share": share},
    )


@figure(controls.slider("t", 1, 1, 4, 0.5), controls.slider("flip", 0.1, 0.05, 0.15, 0.01, "share flipped"))
def pulls(t: float, flip: float) -> Figure:
    V = PiecewiseLoss(Hinge.graph.points, left_curvature=(t - 1) / 2)
    solution = certified(population.trial_fit(V, flip))
    is_flipped = solution.problem.y * solution.problem.X[:, 0] < 0
    flipped, others = (np.sort(solution.alpha[part])[::-1] for part in (is_flipped, ~is_flipped))
    pulling = others[others > 0]
    # Each point is a strip, as high as its α. So a block's area is its total pull.
    edges = 100 * np.cumsum([0, len(flipped), len(pulling)]) / TRIAL_SIZE
    items: list[sketch.Item] = []
    for alpha, start, colour in ((flipped, edges[0], SECOND), (pulling, edges[1], FIRST)):
        sides = start + 100 * np.arange(len(alpha) + 1).repeat(2)[1:-1] / TRIAL_SIZE
        items += [
            marks.band(sides, 0, alpha.repeat(2), tint(colour, 0.45)),
            marks.line(sides, alpha.repeat(2), colour, 2),
        ]
    items += [
        marks.line([edges[2], 100], [0, 0], FLAT, 5),
        marks.label(0, flipped[0] + 0.5, "flipped: α near t", SECOND, "top right", 15),
        marks.label(edges[1] + 1, 1.1, "pulling back: α near s", FIRST, "top right", 15),
        marks.label(100, 0.08, "α = 0", FLAT, "top left", 15),
    ]
    across = Axis(f"% of the {TRIAL_SIZE} points, in order", -2, 102)
    alphas = sketch.panel("Each point's α, at C = 1", across, Axis("α", -0.2, 5.2), *items)
    shape = law_panels.loss_panel(V, Axis("", -2, 2.5), Axis("loss V(u)", -0.4, 8, most_ticks=4))
    shape = replace(shape, title="Two slopes of the loss", x=replace(shape.x, title=theorem.u_title(V)))
    share = len(solution.support) / TRIAL_SIZE
    summary = (
        f"The {len(flipped)} flipped points pull with {number(flipped.sum())} in all, and {len(pulling)} others pull "
        f"back with {number(pulling.sum())}. So **{percent(share)}** of the points are support vectors."
    )
    facts: Facts = {"share": share, "limit": float(V.support_share(flip)), "flipped": flipped, "pulling": pulling}
    return Figure([shape, alphas], summary, facts, columns=(2, 3))


def keys_of(points: Iterable[tuple[float, float]], left: float, right: float) -> State:
    return {"corners": tuple(points), "left": left, "right": right}


def editor(after: Callable[[SlopeGraph, Edit], SlopeGraph | None]) -> Callable[..., State]:
    def edited(corners: Spots, left: float, right: float, edit: Edit) -> State:
        graph = after(SlopeGraph(corners, left, right), edit)
        return keys_of(graph.points, graph.left_curvature, graph.right_curvature) if graph else {}

    return edited


@figure(
    *OWN,
    *DRAWING,
    controls.Button(
        "studio",
        "Use my loss from Draw a loss",
        lambda slopes, left_curvature, right_curvature: keys_of(
            slopes or Hinge.graph.points, left_curvature, right_curvature
        ),
        enabled=lambda slopes: slopes is not None,
    ),
    borrows=[field.key for field in DRAWING],
    editors={"handle": editor(handles.after_handle), "tail": editor(handles.after_tail)},
)
def own_loss(corners: Spots, left: float, right: float, gesture: str | None) -> Figure:
    V, graph = PiecewiseLoss(corners, left, right), SlopeGraph(corners, left, right)
    us, slopes = np.transpose([*corners, *tail_handles(graph, shapes.TAIL_RUN)])
    # With no padding, so that a drag to the edge does not stretch the axes under the hand.
    u = Axis.around(theorem.u_title(V), [-2.2, 2.7], us, pad=0)
    drawing = law_panels.slope_panel(V, graph, u, Axis.around("slope of V", [-6, 1.5], slopes, pad=0))
    least, most = map(float, V.support_share_range(FLIP))
    measured = None if gesture else population.measured_share(V, FLIP)
    share = replace(law_panels.share_panel(V, None), title="The share of support vectors at each η")
    summary = f"With {percent(FLIP)} flipped, the law gives **{words.share((least, most))}** support vectors."
    if found := sparsity.pulls(V):
        summary = f"Here s = {number(found.at_edge)} and t = {words.steepness(found.opposite)}. {summary}"
    if measured is not None:
        dots = marks.markers([FLIP, 1 - FLIP], measured, INK, 11)
        share = replace(share, traces=[*share.traces, dots], legend=[Key(dots, f"a fit to {TRIAL_SIZE} points")])
        summary += f" A fit has {percent(measured)}."
    readable = law.readable_etas(V)
    link = {"loss": DRAWN, "slopes": OWN[0].write(corners), "left_curvature": left, "right_curvature": right}
    facts: Facts = {
        "limit": most,
        # How far from ½ it is that η can be read, with no gap.
        "reach": next((high - 0.5 for low, high in readable if low < 0.5 < high), 0.0),
    }
    parts: list[Panel | Cell | list[Block]] = [
        Cell(replace(drawing, title="Your loss's slope: drag the handles"), handles.TOOLBAR),
        share,
        law_panels.price_panel(V),
        [blocks.link("Test this loss on larger samples", "how-sparse", link)],
    ]
    return Figure(parts, f"{summary} {words.price(V, None)}", facts, areas=["a b", "a c", "d c"], rows=(1, 1, "auto"))


@figure(controls.slider("seed", 0, 0, 9, 1, "sample"))
def shares(seed: int, jobs: Jobs) -> Figure:
    cases = [(n, name) for n in SIZES for name in SUPPORT_LIMITS]

    def fit_each() -> Iterator[float]:
        for n, name in cases:
            yield len(population.fit_to_sample("ramp", n, LOSSES[name](), seed).support) / n

    job = jobs.run("shares", seed, fit_each, len(cases), "fits")
    found = dict(zip(cases, job.results, strict=False))
    facts: Facts = {name: [found[n, name] for n in SIZES if (n, name) in found] for name in SUPPORT_LIMITS}
    across = Axis.log("n, the number of points", SIZES[0], SIZES[-1])
    items: list[sketch.Item] = []
    for (name, limit), (colour, _) in zip(SUPPORT_LIMITS.items(), SERIES, strict=False):
        at = np.log10(SIZES), [100 * found.get((n, name), np.nan) for n in SIZES]
        items += [
            marks.across(across, 100 * limit, tint(colour, 0.7), 1.5, "dash"),
            Key(marks.line(*at, colour, 3), LOSSES[name].label),
            marks.markers(*at, colour, 9),
            marks.label(
                at[0][0], 100 * limit - 2, f"{LOSSES[name].label}: limit {percent(limit)}", colour, "bottom right"
            ),
        ]
    panel = sketch.panel("The share of support vectors", across, Axis("% of points", 0, 105), *items)
    x = np.linspace(-2, 2, 5)
    noisy = [
        marks.band([-1, 1], -0.04, 1.04, tint(MUTED, 0.18)),
        marks.label(-0.95, 0.95, "noisy labels", INK, "middle right", 15),
    ]
    truth = sketch.panel(
        "The true probability of label +1",
        Axis("x", -2, 2),
        Axis("P(y = +1)", -0.04, 1.04),
        *noisy,
        marks.line(x, population.ramp(x), INK, 3),
    )
    if not job.finished:
        return Figure([truth, panel], f"Fitting ever larger samples: {job.done} of {job.total} done…", facts)
    told = ", ".join(
        f"{LOSSES[name].label} **{percent(found[SIZES[-1], name])}** (limit {percent(limit)})"
        for name, limit in SUPPORT_LIMITS.items()
    )
    return Figure([truth, panel], f"Support vectors among {SIZES[-1]:,} points: {told}.", facts)


@figure(controls.slider("C", 0.01, 0.01, 1000))
def platt(C: float) -> Figure:
    x = np.linspace(-2, 2, 161)
    (g, estimate), truth = population.platt_scaled(C, x), population.smooth(x)
    left = against_best("The hinge's g, against the true η", Hinge(), truth, g, Axis("g", -2.4, 2.4))
    error = np.abs(estimate - truth).mean()
    summary = f"At C = {number(C)}, Platt's probabilities are off by **{number(error, 2)}** on average."
    facts: Facts = {
        "error": error,
        "rises": (np.diff(g[abs(truth - 0.5) < 0.45]) > 0).all(),
        "from_step": np.abs(g - np.sign(x)).mean(),
    }
    return Figure([left, against_truth(x, estimate, "Platt's η")], summary, facts)


@figure(controls.slider("sigma", 0.6, 0.1, 2))
def leave_one_out(sigma: float) -> Figure:
    data = load("moons", 30, 0.25).train
    solution, wrong = population.left_out_errors(data, Gaussian(sigma), 10)
    rings = marks.markers(data.xy[wrong, 0], data.xy[wrong, 1], tint(WRONG, 0.2), 30, outline=(WRONG, 2.5))
    surface = sketch.fit(solution, SQUARE, "Ringed: misclassified when left out", [rings])
    found = {"leave-one-out errors": int(wrong.sum()), "support vectors": len(solution.support)}
    summary = (
        f"Among 30 points, the fit has **{count(len(solution.support), 'support vector')}** "
        f"and makes **{count(int(wrong.sum()), 'leave-one-out error')}**."
    )
    both = readout("Among the 30 points", {name: str(total) for name, total in found.items()})
    return Figure(
        [surface, both],
        summary,
        found | {"errors": wrong.sum(), "support": len(solution.support), "states": solution.state[wrong]},
        solution,
        columns=BESIDE_READOUT,
    )
