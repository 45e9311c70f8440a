"""Figures: the count of errors and a loss that stands in for it, what a loss aims at, and a far outlier."""

from functools import cache

import numpy as np

from ....core import Gaussian, Hinge, Linear, Logistic, PiecewiseLoss, Square
from ....core.data.datasets import Points, load
from ....core.evaluation.errors import error
from ....core.explain.text import count, number, percent
from ....core.figures import marks, sketch
from ....core.figures.panel import Axis, Key, Panel
from ....core.figures.style import FIRST, INK, MUTED, NEGATIVE, POSITIVE, WRONG, tint
from ....core.inputs import Array
from ....core.model.kernels import Kernel
from ....core.model.losses import Loss
from ....core.solver.solution import Solution
from ....core.theory import convex, samples
from ....core.theory.separation import Line, labels_of
from ....ui.lessons import controls
from ....ui.lessons.drawing import Facts, Figure, figure
from ....ui.view.screen import Cell, Cursor
from ..margin import plane
from ..margin.plane import dots, rings, short

SHEET = plane.Sheet(-2.7, 2.7)
#: Each point's x₁ + x₂, how far it lies along the line, and its label. The count of errors has three dips.
_ROWS = np.array(
    [
        (-3.25, 0.3, -1),
        (-2.85, -0.6, -1),
        (-2.45, 0.9, -1),
        (-1.65, -1.2, 1),
        (-1.25, 0.2, 1),
        (-0.85, 1.4, -1),
        (-0.45, -0.6, -1),
        (-0.05, 0.7, -1),
        (0.55, -1.5, 1),
        (0.95, 0.1, 1),
        (1.35, 1.3, -1),
        (2.15, -0.7, 1),
        (2.75, 0.4, 1),
    ]
)
MIXED = Points(_ROWS[:, :1] / 2 + _ROWS[:, 1:2] * [1, -1], _ROWS[:, 2])
BIAS = controls.slider("b", 2, -3.5, 3.5, 0.1)
ALONG_B = Axis("b", -3.6, 3.6)

LOSSES: dict[str, Loss] = {
    "hinge": Hinge(),
    "logistic": Logistic(),
    "perceptron": PiecewiseLoss([(0, -1), (0, 0)]),
    "square": Square(),
}
ETA = controls.slider("eta", 0.8, 0.05, 0.95, 0.05, "η")

_SAMPLE = load("outlier", 17)
#: All but the dataset's own outlier.
CLEAN = _SAMPLE.train.take(slice(1, None))
KERNELS: dict[str, Kernel] = {"linear": Linear(), "gaussian": Gaussian(1)}
DISTANCE = controls.slider("distance", 2, 1, 30, 0.5)


def u_at(b: Array | float) -> Array:
    """Each point's u under g = x₁ + x₂ + b. A row for each b, if there are several."""
    return np.round(np.add.outer(b, MIXED.xy.sum(axis=1)) * labels_of(MIXED), 9)


def errors_at(b: Array | float) -> Array:
    return (u_at(b) <= 0).sum(axis=-1)


def hinge_at(b: Array | float) -> Array:
    return Hinge().value(u_at(b)).sum(axis=-1)


def staircase(b: float) -> list[sketch.Item]:
    edges = np.r_[ALONG_B.low, np.sort(-MIXED.xy.sum(axis=1)), ALONG_B.high]
    heights = errors_at((edges[:-1] + edges[1:]) / 2)
    stairs = marks.line(np.repeat(edges, 2)[1:-1], np.repeat(heights, 2), WRONG, 3)
    return [Key(stairs, "errors"), marks.markers(b, errors_at(b), WRONG, 13)]


def sliding(b: float, has_band: bool, graph: Panel) -> list[plane.Part]:
    line, wrong = Line(np.ones(2), b), MIXED.xy[u_at(b) <= 0]
    g = np.add.outer(SHEET.y.grid(60), SHEET.x.grid(60)) + b
    items: list[sketch.Item] = [*(SHEET.band(line) if has_band else [SHEET.level(line)])]
    items += [Key(rings(wrong, WRONG), "error"), *dots(MIXED)]
    panel = SHEET.panel("The line x₁ + x₂ + b = 0", *items, image=marks.image(np.tanh(g), POSITIVE, NEGATIVE, 0.2))
    return [panel, Cell(graph, cursor=Cursor.linear("b", b, BIAS.stops(71)))]


@figure(BIAS)
def counting(b: float) -> Figure:
    graph = sketch.panel("The count, for each b", ALONG_B, Axis("", 0, 8), *staircase(b))
    errors = int(errors_at(b))
    summary = f"At b = {short(b)} the line makes **{count(errors, 'error')}**."
    return Figure(sliding(b, False, graph), summary, {"errors": errors})


@figure(BIAS)
def bowl(b: float) -> Figure:
    along = ALONG_B.grid(145)  # every twentieth, which takes in each corner
    totals, total, errors = hinge_at(along), float(hinge_at(b)), int(errors_at(b))
    curve: list[sketch.Item] = [Key(marks.line(along, totals, INK, 3), "hinge loss"), marks.markers(b, total, INK, 13)]
    graph = sketch.panel("Both totals, for each b", ALONG_B, Axis("", 0, 28), *staircase(b), *curve)
    summary = f"At b = {short(b)} the hinge losses add up to **{short(total)}**, with **{count(errors, 'error')}**."
    return Figure(sliding(b, True, graph), summary, {"errors": errors, "total": total, "least": totals.min()})


def verdict(eta: float, low: float, high: float) -> str:
    best = f"is **{short(low, 2)}**" if round(high - low, 6) == 0 else f"is anything from {short(low)} to {short(high)}"
    if eta == 0.5:
        return f"The best g {best}. Neither label is likelier, so either will do."
    likelier = "+1" if eta > 0.5 else "−1"
    outcome = "and its sign agrees" if low else "which **picks neither**"
    return f"The likelier label is {likelier}. The best g {best}, {outcome}."


@figure(controls.pick("loss", **{name: name.capitalize() for name in LOSSES}), ETA)
def aim(loss: str, eta: float) -> Figure:
    V, across, up = LOSSES[loss], Axis("g", -3.2, 3.2), Axis("", -0.25, 3)
    g, expected = across.grid(129), convex.expected_loss(V, eta)
    low, high = expected.minimizers() or (np.nan, np.nan)
    best = np.array([low, high])
    mean = sketch.panel(
        "The expected loss at one x",
        across,
        up,
        marks.upright(0, up, MUTED, 1),
        Key(marks.line(g, eta * V.value(g), POSITIVE, 2, "dash"), "η V(g)"),
        Key(marks.line(g, (1 - eta) * V.value(-g), NEGATIVE, 2, "dot"), "(1 − η) V(−g)"),
        Key(marks.line(g, expected.value(g), INK, 3), "their sum"),
        marks.line(best, expected.value(best), FIRST, 6),
        Key(marks.markers(best, expected.value(best), FIRST, 14, "square"), "best g"),
    )
    chance, score = Axis("η", 0, 1), Axis("best g", -3.2, 3.2)
    curve = sketch.panel(
        "The best g, for each η",
        chance,
        score,
        marks.band([0.5, 1], 0, score.high, tint(POSITIVE, 0.14)),
        marks.band([0, 0.5], score.low, 0, tint(NEGATIVE, 0.14)),
        marks.within(marks.label(0.52, 3.1, "rightly says +1", POSITIVE, "bottom right"), 0.5, 1, 0, score.high),
        marks.within(marks.label(0.48, -3.1, "rightly says −1", NEGATIVE, "top left"), 0, 0.5, score.low, 0),
        marks.line(*convex.minimizer_curve(V, g), FIRST, 3),
        marks.markers(eta, best, FIRST, 14, "square"),
    )
    facts: Facts = {"low": low, "high": high, "least": expected.value(low)}
    parts: list[plane.Part] = [mean, Cell(curve, cursor=Cursor.linear("eta", eta, ETA.stops(19)))]
    return Figure(parts, verdict(eta, low, high), facts)


def with_outlier(kernel: str, distance: float) -> Solution:
    """The outlier is of class +1, and comes last."""
    place = np.full((1, 2), -distance / np.sqrt(2))
    return samples.solve(CLEAN.added(place, 1), Hinge(), KERNELS[kernel], 1)


@cache
def errors_along(kernel: str) -> list[float]:
    return [error(with_outlier(kernel, stop), samples.SQUARE, _SAMPLE.test) for stop in DISTANCE.stops(59)]


@figure(controls.pick("kernel", linear="Linear", gaussian="Gaussian"), DISTANCE)
def lever(kernel: str, distance: float) -> Figure:
    solution, stops = with_outlier(kernel, distance), DISTANCE.stops(59)
    weight, test = float(solution.c[-1]), error(solution, samples.SQUARE, _SAMPLE.test)
    panel, outlier = sketch.fit(solution, samples.SQUARE, "The hinge’s fit"), solution.problem.X[-1]
    if panel.x.holds(1.03 * outlier[0]):
        panel.traces.append(marks.label(outlier[0] + 0.1, outlier[1], "outlier", INK, "middle right", 16))
    else:
        panel.traces += sketch.arrow((-1.95, -1.95), POSITIVE, tail=(-1.6, -1.6), size=0.16)
        panel.traces.append(marks.label(-1.55, -1.8, f"outlier, {short(distance)} away", INK, "middle right", 16))
    harm = sketch.panel(
        "Test error, as the outlier leaves",
        Axis("distance", 0, DISTANCE.high + 1),
        Axis("%", -3, 80),
        marks.line(stops, 100 * np.array(errors_along(kernel)), WRONG, 3),
        marks.markers(distance, 100 * test, WRONG, 13),
    )
    summary = f"The outlier’s weight is **c = {number(weight)}**, and the test error is **{percent(test)}**."
    parts: list[plane.Part] = [panel, Cell(harm, cursor=Cursor.linear("distance", distance, stops))]
    return Figure(parts, summary, {"weight": weight, "test_error": test}, columns=(1.25, 1))
