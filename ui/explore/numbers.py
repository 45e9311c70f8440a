"""The lab's numbers: the fitted function, a row for each point, the Gram matrix, the errors, and g at a place."""

import re
from collections.abc import Callable
from functools import partial

import numpy as np

from ...core.data.datasets.from_table import LARGEST, MAX_POINTS
from ...core.data.datasets.undrawn import Undrawn
from ...core.evaluation.probabilities import probability
from ...core.explain import quantities
from ...core.explain.equation import equation, input_names, is_polynomial
from ...core.explain.text import count, number, percent
from ...core.figures import geometry
from ...core.inputs import Array
from ...core.solver.solution import Solution
from ..page import Context
from ..protocol.blocks import Block
from ..protocol.frames import Tool
from ..state.fields import Choice, Number, Place
from ..state.values import updated
from ..view import blocks
from ..view.screen import Cell
from . import errors, gram
from .experiment import Experiment
from .fit import Fit
from .keys import dataset_of

PARTS = {"points": "Points", "function": "Function", "gram": "Gram matrix", "errors": "Errors"}
PAGE_ROWS = 100
AT = Place("at", None, reach=LARGEST, view=True)
COORDINATE = Number("at", 0, -LARGEST, LARGEST)
FIELDS = [
    Choice("numbers", "", ["", *PARTS], view=True),
    AT,
    Number("from", 1, 1, MAX_POINTS, whole=True, view=True),
    *errors.FIELDS,
]
PROBE = Tool(name="probe", label="g(x)", gesture="hover", help="Point at a place to read g there. Click to keep it")


class NumbersState(errors.ErrorsState):
    """It also has the key `from`: the first point in the table."""

    numbers: str
    at: tuple[tuple[float, float]] | None


def place(state: NumbersState) -> Array:
    """Where g is read: in the middle of the plot, until another place is chosen."""
    if state["at"]:
        return np.array(state["at"][0])
    plane = Experiment.of(state).plane
    return plane.snap([(axis.low + axis.high) / 2 for axis in (plane.x, plane.y)], coarser=1)[0]


def _on_coordinate(which: int, state: NumbersState, text: str) -> NumbersState:
    at = place(state)
    at[which] = COORDINATE.read(text)
    return updated(state, at=(tuple(at.tolist()),))


def _on_probe(state: NumbersState, text: str) -> NumbersState:
    at = Experiment.of(state).plane.snap(AT.read(text), coarser=1)[0]
    return updated(state, at=(tuple(at.tolist()),))


SETTERS: dict[str, Callable[[NumbersState, str], NumbersState]] = {
    "probe": _on_probe,
    **{name: partial(_on_coordinate, which) for name, which in (("x", 0), ("x₁", 0), ("x₂", 1))},
}


def button(state: NumbersState) -> Block:
    shown = bool(state["numbers"])
    first, about = "points", "A table of the points, the fitted function, the Gram matrix, and the errors"
    if isinstance(dataset_of(state).plane, Undrawn):
        first, about = "errors", "The errors, and leave-one-out"
    return blocks.sets(
        "numbers", "Numbers", "" if shown else first, icon="table", style="numbers", pressed=shown, help=about
    )


def layers(state: NumbersState, fit: Fit) -> list[geometry.Layer]:
    """What is drawn over the surface."""
    if not (solution := fit.certified):
        return []
    hides_margin = state["numbers"] == "errors" and errors.shows_probabilities(state, solution)
    drawn = [] if hides_margin else [geometry.normal_and_width(solution, fit.plane)]
    if state["numbers"] not in ("", "errors"):
        drawn.append(geometry.slack(solution, fit.experiment.points, fit.plane))
    if state["numbers"] and state["at"]:
        drawn.append(geometry.probe(solution, fit.plane, place(state)))
    return drawn


def linear_readout(fit: Fit) -> list[Block]:
    """For a linear kernel, the equation and the margin's width. Their room is kept while there is no fit."""
    parts = []
    if solution := fit.certified:
        parts.append(blocks.plain(equation(solution, fit.plane), "equation"))
        if solution.problem.classify and quantities.is_straight(solution):
            width = number(quantities.margin_width(solution))
            parts.append(blocks.text(f"margin width **{width}**{quantities.width_unit(solution, fit.plane)}", "width"))
    else:
        parts.append(blocks.text("There is no equation without a certified fit.", "small"))
    return [blocks.group(*parts, style="row readout", name="equation")]


def _reading(state: NumbersState, solution: Solution, fit: Fit) -> Block:
    at = place(state)
    boxes: list[Block] = [
        {"kind": "entry", "name": name, "label": name, "value": value}
        for name, value in zip(input_names(solution), at.tolist(), strict=False)
    ]
    with np.errstate(all="ignore"):  # a far place can overflow a polynomial
        g = quantities.value_at(solution, fit.plane, at[None])[0]
    if not np.isfinite(g):
        why = blocks.plain(quantities.no_value(solution, fit.plane, at), "reading")
        return blocks.group(blocks.text("At"), *boxes, why, style="row probe")
    told = [blocks.text(f"g = **{number(g, 4)}**", "reading")]
    if state["numbers"] == "errors" and errors.shows_probabilities(state, solution):
        chance = float(probability(solution.problem.loss, g, solution.problem.class_weight))
        told.append(blocks.text(f"P(y = +1) = **{percent(chance)}**", "probability"))
    return blocks.group(blocks.text("At"), *boxes, *told, style="row probe")


def _points(state: NumbersState, solution: Solution, fit: Fit) -> list[Block]:
    everyone = range(solution.problem.n)
    pages = [everyone[start : start + PAGE_ROWS] for start in everyone[::PAGE_ROWS]]
    shown = next((page for page in pages if dict(state)["from"] in range(page.start + 1, page.stop + 1)), pages[0])
    head, rows = quantities.point_table(solution, fit.experiment.points, fit.plane, shown)
    table = blocks.linked_table("Each point's numbers", head, rows, shown.start)
    if len(pages) == 1:
        return [table]
    options = [blocks.option(str(page.start + 1), f"{page.start + 1} to {page.stop}") for page in pages]
    return [table, blocks.select("from", "Points shown", options, str(shown.start + 1))]


def _function(state: NumbersState, solution: Solution, fit: Fit) -> list[Block]:
    kernel, text = solution.problem.kernel, equation(solution, fit.plane)
    if is_polynomial(solution):
        how = "The sum over the support vectors, multiplied out."
    else:
        terms = count(int(np.count_nonzero(solution.c)), "support vector")
        factor = "α y" if solution.problem.classify else "α"
        how = f"A term for each of the {terms}, with its {factor} in front, where K(x, s) = {kernel.written}."
        text = re.sub(r" (?![+−] )", "\u00a0", text)  # a line may break only between terms
    # With a linear kernel, the board's one equation is already above the panels.
    style = "equation" if solution.w is None else "formula"
    return [blocks.text(how, "small about"), blocks.plain(text, style)]


def _tabs(state: NumbersState, solution: Solution, fit: Fit) -> Block:
    tabs = blocks.choice(
        "numbers", "Numbers to show", [blocks.option(*part) for part in PARTS.items()], state["numbers"]
    )
    is_spared = state["lecture"] and not state["at"]  # a slide needs the line for its table
    return blocks.group(tabs, *([] if is_spared else [_reading(state, solution, fit)]), style="row spread")


def panel(state: NumbersState, fit: Fit) -> list[Block]:
    if not (solution := fit.certified):
        return [blocks.text("This fit is not certified, so its numbers are not shown.", "empty")]
    facts = [blocks.fact(found.label, found.text) for found in quantities.of_fit(solution, fit.plane)]
    parts = {"points": _points, "function": _function, "gram": gram.part}
    units = quantities.units(solution, fit.plane)
    return [
        blocks.group(*facts, style="row quantities"),
        _tabs(state, solution, fit),
        *parts[state["numbers"]](state, solution, fit),
        *([blocks.plain(units, "small")] if units else []),
    ]


def opened(context: Context[NumbersState], fit: Fit, cells: dict[str, Cell]) -> tuple[dict[str, Cell], list[str]]:
    """The lab's `cells` with the numbers among them, and their layout. Undrawn points have only the errors."""
    state, is_drawn, above = context.state, not isinstance(fit.plane, Undrawn), ["subgradient", "bounds"]
    if fit.certified and (state["numbers"] == "errors" or not is_drawn):
        tabs = [_tabs(state, fit.certified, fit)] if is_drawn else []
        cells = cells | errors.cells(context, fit, cells["surface"], tabs)
        if fit.certified.problem.classify:
            displaced = {*above, "features"} - {state["zoom"]}  # the tables need the feature space's room too
            cells = {name: cell for name, cell in cells.items() if name not in displaced}
            above = errors.PANELS
    else:
        cells = cells | {"numbers": Cell(panel(state, fit))}
    return cells, [" ".join(["surface", *above]), "surface numbers numbers"]
