"""`:sentence: errors`: an Explore figure that tells of its errors, for a lesson that has not yet met α."""

from dataclasses import replace
from typing import Any

from ...core.explain.quantities import STATE_NAMES
from ...core.explain.text import number
from ...core.figures.panel import Panel
from ...core.solver.capping import LocalMinimum
from ..explore import columns, display
from ..explore.experiment import Experiment
from ..explore.fit import Fit
from ..page import Context
from ..view import blocks
from ..view.screen import Cell, Screen

#: In place of the markers' notes, which speak of α.
HOLLOW = "A hollow point does not pull on the fit. The others are its support vectors."


def _kind(fit: Fit) -> str:
    return "error" if fit.experiment.loss.task == "classification" else "RMSE"


def _of_one(fit: Fit) -> str:
    if fit.certified is None:
        return "This fit is not certified, so its errors are not given." if fit.solution else fit.reason
    train, test = display.errors(fit.certified, fit.experiment)
    told = f"The training {_kind(fit)} is **{train}**"
    if held_out := len(fit.experiment.dataset.test):
        told += f", and the test {_kind(fit)}, on {held_out:,} new points, is **{test}**"
    if isinstance(fit.certified, LocalMinimum):
        told += f". The objective is **{number(fit.certified.objective, 4)}**"
    return f"{told}."


def _of_columns(screen: Screen, context: Context[Any]) -> tuple[dict[str, Cell], str]:
    """Compare's cells, with an error in each column's title, and those errors in a sentence."""
    cells, state, told, kind = dict(screen.cells), context.state, [], ""
    for k, value in enumerate(columns.shown(state), start=1):
        experiment, label = Experiment.of(columns.state_of(value, state)), columns.label(value, state)
        fit = Fit.of(context, experiment, experiment, slot=value)
        has_test = len(experiment.dataset.test) > 0
        kind = f"{'test' if has_test else 'training'} {_kind(fit)}"
        error = display.errors(fit.certified, experiment)[has_test] if fit.certified else "none"
        told.append(f"{label} **{error}**")
        cell = cells[f"surface{k}"]
        if fit.certified and isinstance(cell.content, Panel):
            cells[f"surface{k}"] = replace(cell, content=replace(cell.content, title=f"{label}: {error} {kind}"))
    return cells, f"Each fit’s {kind}: {', '.join(told)}."


def _without_alpha(cell: Cell) -> Cell:
    if not isinstance(cell.content, Panel):
        return cell
    keys = [key._replace(text="no pull") if key.text == STATE_NAMES["zero"] else key for key in cell.content.legend]
    return replace(cell, content=replace(cell.content, legend=keys))


def retold(screen: Screen, context: Context[Any]) -> Screen:
    if columns.VARY.key in context.state:
        cells, sentence = _of_columns(screen, context)
    else:
        cells, sentence = screen.cells, _of_one(Fit.current(context))
    cells = {name: _without_alpha(cell) for name, cell in cells.items()}
    hint = HOLLOW if screen.notes else ""
    return replace(screen, cells=cells, bottom=[blocks.summary(sentence)], notes=[], hint=hint)
