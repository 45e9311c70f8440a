"""The errors among the lab's numbers: each class's under a threshold, the ROC curve, and leave-one-out."""

from dataclasses import replace
from typing import TypeVar

import numpy as np

from ...core.data.datasets import Line, Plane
from ...core.data.datasets.from_table import LARGEST
from ...core.data.datasets.undrawn import Undrawn
from ...core.evaluation.errors import regression_errors
from ...core.evaluation.probabilities import why_no_probabilities
from ...core.evaluation.scores import Confusion, Scores, scores_by_set
from ...core.explain.text import count, number, percent
from ...core.figures import marks
from ...core.figures import scores as figures
from ...core.figures.panel import Axis, Panel, round_step
from ...core.figures.surface import class_colours, contours_of
from ...core.inputs import Array
from ...core.solver.solution import Solution
from ..page import Context
from ..protocol.blocks import Block
from ..state.fields import Flag, Number
from ..view import blocks
from ..view.screen import Cell, Cursor
from . import left_out
from .fit import Fit
from .keys import ExperimentState

THRESHOLD = Number("threshold", 0, -LARGEST, LARGEST, symbol="threshold", view=True)
FIELDS = [THRESHOLD, Flag("probabilities", False, view=True)]
PANELS = ["scores", "roc"]
SETS = ("training", "test")
THRESHOLD_STOPS = 200  # at most
THRESHOLD_HELP = "Class +1 is predicted where g is above this. The fit itself does not change"
AREA_HELP = "The area under the ROC curve: the chance that a +1 point has a larger g than a −1 point"


class ErrorsState(ExperimentState):
    threshold: float
    #: Whether the surface and the probe show η, where the loss can give it.
    probabilities: bool


S = TypeVar("S", bound=ErrorsState)


def shows_probabilities(state: ErrorsState, solution: Solution) -> bool:
    return state["probabilities"] and not why_no_probabilities(solution.problem.loss)


def _threshold_slider(across: Axis) -> Number:
    """The key's own range is far wider. The slider runs across the values that g takes."""
    step = round_step((across.high - across.low) / THRESHOLD_STOPS)
    low, high = (round(float(end) * step, 10) for end in (np.ceil(across.low / step), np.floor(across.high / step)))
    return replace(THRESHOLD, low=low, high=high, step=step)


def _on_surface(context: Context[S], panel: Panel, solution: Solution, plane: Plane) -> Panel:
    threshold, probabilities = context.state["threshold"], shows_probabilities(context.state, solution)
    if not (threshold or probabilities):
        return panel
    contours = None
    if not isinstance(plane, Undrawn):
        contours = context.cache.get("levels of g", (solution, plane), lambda: contours_of(solution, plane))
        picture = figures.probability_picture(contours.values, solution) if probabilities else None
        panel = replace(panel, image=picture or class_colours(contours.values - threshold))

    def level(g: float) -> tuple[Array, Array]:
        if contours:
            return contours.lines(g)
        line = marks.upright(g, panel.y)  # undrawn points stand at their own g
        return line["x"], line["y"]

    if probabilities:
        panel = figures.with_probabilities(panel, level, solution)
    return figures.with_threshold(panel, level, threshold, isinstance(plane, Line)) if threshold else panel


def _matrix(name: str, found: Confusion, plane: Plane) -> Block:
    def row(label: int, as_positive: int, as_negative: int, error: float) -> list[str]:
        wrong = "none" if np.isnan(error) else percent(error)
        return [
            f"class {plane.name(label)}" if plane.classes == Plane.classes else plane.name(label),
            f"{as_positive:,}",
            f"{as_negative:,}",
            wrong,
        ]

    head = [name.capitalize(), "predicted +1", "predicted −1", "error"]
    rows = [
        row(1, found.true_positives, found.false_negatives, found.positive_error),
        row(-1, found.false_positives, found.true_negatives, found.negative_error),
    ]
    return blocks.table(head, rows, label=f"Confusion matrix of the {name} points")


def _facts(sets: list[Scores], threshold: float, on_slide: bool) -> list[Block]:
    """A slide has room only for the areas."""
    where = f" at threshold {number(threshold)}" if threshold else ""
    named = list(zip(SETS, sets, strict=False))
    shown = [blocks.fact(f"{name} error{where}", percent(each.confusion(threshold).error)) for name, each in named]
    shown = [] if on_slide else shown
    for name, each in named:
        roc = each.roc()
        shown.append(blocks.fact(f"{name} ROC area", number(roc.area, apart_from=[1]) if roc else "none", AREA_HELP))
    return shown


def _remarks(state: ErrorsState, solution: Solution, found: list[Confusion]) -> str:
    remarks = []
    if state["threshold"]:
        remarks.append("Leave-one-out and the errors below use the fit's boundary, not the threshold.")
    if ties := sum(each.ties for each in found):
        remarks.append(f"Exactly on the threshold, and so counted as wrong: {count(ties, 'point')}.")
    if solution.problem.class_weight != 1:
        remarks.append("Each point counts once, whatever its weight.")
    if shows_probabilities(state, solution):
        undone = ", with the weight's effect taken out" if solution.problem.class_weight != 1 else ""
        remarks.append(f"The probabilities are estimates from g{undone}.")
    elif state["probabilities"]:
        reason = why_no_probabilities(solution.problem.loss)
        remarks.append(f"**No probabilities are shown:** {reason}. The logistic loss, with no cap, gives them.")
    return " ".join(remarks)


def _classification(
    state: ErrorsState, solution: Solution, sets: list[Scores], slider: Number, plane: Plane
) -> list[Block]:
    found = [each.confusion(state["threshold"]) for each in sets]
    controls = (
        blocks.slider(slider, state, help=THRESHOLD_HELP),
        blocks.toggle("probabilities", "Probabilities", state["probabilities"]),
    )
    matrices = [_matrix(name, each, plane) for name, each in zip(SETS, found, strict=False)]
    if state["lecture"]:  # a slide has room for one
        matrices = matrices[-1:]
    return [blocks.group(*controls, style="row threshold"), blocks.group(*matrices, style="row matrices")]


def _size(error: float) -> str:
    """A typed kernel can have no value at a test point."""
    return "none" if np.isnan(error) else number(error)


def _regression(solution: Solution, fit: Fit) -> tuple[list[Block], Block]:
    """The facts, and a table."""
    sets = zip(SETS, (fit.experiment.points, fit.experiment.dataset.test), strict=True)
    found = {name: regression_errors(solution, fit.plane, points) for name, points in sets if len(points)}
    head = ["", "root mean square error (RMSE)", "mean absolute error", "largest error"]
    rows = [[name.capitalize(), *map(_size, each)] for name, each in found.items()]
    facts = [blocks.fact(f"{name} RMSE", _size(each.root_mean_square)) for name, each in found.items()]
    return facts, blocks.group(blocks.table(head, rows, label="Errors"), style="row matrices")


def cells(context: Context[S], fit: Fit, shown: Cell, tabs: list[Block]) -> dict[str, Cell]:
    """The surface that is `shown`, with what the errors add to it, and their own cells. The fit must be certified."""
    state, solution, panel = context.state, fit.certified, shown.content
    assert solution and fit.scaled_by and isinstance(panel, Panel)
    wrong, told = left_out.report(context, fit)
    if not solution.problem.classify:
        facts, table = _regression(solution, fit)
        return {"numbers": Cell([blocks.group(*facts, style="row quantities"), *tabs, table, *told])}
    test, threshold = fit.experiment.dataset.test, state["threshold"]
    sets = list(scores_by_set(solution, fit.plane, test).values())
    scaled_by = sets if fit.scaled_by is solution else scores_by_set(fit.scaled_by, fit.plane, test).values()
    across = figures.g_axis(*scaled_by)
    slider = _threshold_slider(across)
    stops = np.arange(slider.low, across.high, slider.step).round(10) + 0.0
    cursor = Cursor.linear(THRESHOLD.key, float(np.clip(threshold, across.low, across.high)), stops.tolist())
    remarks = _remarks(state, solution, [each.confusion(threshold) for each in sets])
    numbers = [
        blocks.group(*_facts(sets, threshold, state["lecture"]), style="row quantities"),
        *tabs,
        *_classification(state, solution, sets, slider, fit.plane),
        *told,
        *([blocks.text(remarks, "small")] if remarks else []),
    ]
    panel = figures.ringed(_on_surface(context, panel, solution, fit.plane), wrong, "wrong when left out")
    return {
        "surface": replace(shown, content=panel),
        "scores": Cell(figures.strip_panel(solution, sets, across, threshold), cursor=cursor),
        "roc": Cell(figures.roc_panel(sets, threshold)),
        "numbers": Cell(numbers),
    }
