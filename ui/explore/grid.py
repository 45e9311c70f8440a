"""The map of C and the kernel's parameter, for an experiment."""

from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from ...core import InputError
from ...core.evaluation.grid import CS, TOO_FEW, Best, Grid, parameter_of, usual_kernels
from ...core.evaluation.paths import FOLDS
from ...core.explain.text import count, number, percent
from ...core.figures import grid as figures
from ...core.figures.panel import Panel
from ...core.inputs import Array
from ...core.model.problem import class_weights
from ...core.solver.fitting import fit_quietly
from ..host import Host
from ..jobs import Job
from ..page import Context
from ..protocol.blocks import Block
from ..state.fields import Choice, quoted
from ..state.values import updated
from ..view import blocks
from ..view.screen import Cell
from .experiment import Experiment, host_for
from .keys import E

#: The value of `along` that shows the map.
GRID = "grid"
#: The control that takes a square.
SQUARE = "square"
CROSS_VALIDATED, SUPPORT, VALIDATION = "cross-validated", "support", "validation"
COLOURS = {CROSS_VALIDATED: "Cross-validated error", SUPPORT: "Support vectors", VALIDATION: "Validation error"}
COLOUR = Choice(
    "colour",
    CROSS_VALIDATED,
    COLOURS,
    view=True,
    applies=lambda state: state["along"] == GRID and state["colour"] != CROSS_VALIDATED,
)
LONE_POINT = "One class has a single point, so the fold that holds it out is fitted to the other class alone."


class Map(NamedTuple):
    cell: Cell
    buttons: list[Block]
    #: Of the fit on screen, if it is on a square.
    facts: list[Block]
    hint: str


def _Cs(experiment: Experiment) -> tuple[float, ...]:
    return (experiment.C,) if experiment.loss.is_constraint else CS


def _essence(experiment: Experiment) -> Experiment:
    """The same for every square of one map."""
    return replace(experiment, C=1, kernel=usual_kernels(experiment.kernel)[0], optimum=0, start=0)


def _grid(experiment: Experiment, host: Host) -> Grid:
    plane, test = experiment.plane, experiment.dataset.test
    X, y = plane.arrays(experiment.points)
    return Grid(
        X,
        y,
        experiment.loss,
        usual_kernels(experiment.kernel),
        _Cs(experiment),
        experiment.bias,
        class_weights(y, experiment.class_weight),
        plane.arrays(test) if len(test) else None,
        solve=partial(host_for(host, len(y)).run_long, fit_quietly),
    )


def _classifies(experiment: Experiment) -> bool:
    return experiment.loss.task == "classification"


def _in_own_units(errors: Array, experiment: Experiment) -> Array:
    return errors if _classifies(experiment) else errors * experiment.plane.y.scale


@lru_cache(maxsize=256)
def _least(experiment: Experiment, whole_map: bool) -> Best | None:
    grid = replace(_grid(experiment, Host()), fits_whole=False)
    if not whole_map:
        grid = replace(grid, kernels=[experiment.kernel], Cs=[experiment.C])
    for _ in grid.steps():
        pass
    return grid.best(_in_own_units(grid.cross_validated_error, experiment))


def cross_validated(experiment: Experiment) -> float | None:
    """Its cross-validated error, worked out in place. It is for lessons, whose points are few and are no upload."""
    only = _least(experiment, False)
    return only.error if only else None


def best(experiment: Experiment) -> Best | None:
    """As `cross_validated`, the best square of its map."""
    return _least(_essence(experiment), True)


def on_square(state: E, text: str) -> E:
    experiment = Experiment.of(state)
    Cs, kernels = _Cs(experiment), usual_kernels(experiment.kernel)
    squares = {f"{i}_{j}": (C, kernel) for i, C in enumerate(Cs) for j, kernel in enumerate(kernels)}
    if text not in squares:
        raise InputError(f"{quoted(text)} is not a square of this map")
    C, kernel = squares[text]
    name = parameter_of(kernel)
    return updated(state, C=C, **({name: getattr(kernel, name)} if name else {}))


def colours_offered(experiment: Experiment) -> list[str]:
    return [name for name in COLOURS if name != VALIDATION or len(experiment.dataset.test)]


def colour_menu(state: Any) -> Block:
    options = [blocks.option(name, COLOURS[name]) for name in colours_offered(Experiment.of(state))]
    return blocks.select("colour", "Colour", options, state["colour"])


def keys_varied(experiment: Experiment) -> list[str]:
    name = parameter_of(experiment.kernel)
    return ["C", name] if name else ["C"]


def _settings(best: Best, experiment: Experiment) -> str:
    name = parameter_of(best.kernel)
    values = {} if experiment.loss.is_constraint else {"C": best.C}
    values |= {best.kernel.parameters()[name].symbol: getattr(best.kernel, name)} if name else {}
    return ", ".join(f"{symbol} = {number(value)}" for symbol, value in values.items())


class Score(NamedTuple):
    """The error by which the best square is chosen."""

    name: str
    errors: Array
    classify: bool

    def shown(self, error: float) -> str:
        return percent(error) if self.classify else number(error)


def _score(grid: Grid, experiment: Experiment, colour: str) -> Score:
    classify = _classifies(experiment)
    errors = grid.validation_error if colour == VALIDATION else grid.cross_validated_error
    name = f"{VALIDATION if colour == VALIDATION else CROSS_VALIDATED} {'error' if classify else 'RMSE'}"
    return Score(name, _in_own_units(errors, experiment), classify)


def _panel(grid: Grid, score: Score, colour: str) -> Panel:
    if colour == SUPPORT or (colour == CROSS_VALIDATED and not grid.validates):
        shading = figures.share_shading(grid.support_share)
    else:
        shading = figures.error_shading(score.name[0].upper() + score.name[1:], score.errors, score.classify)
    ties = grid.least(score.errors)
    name = f"best: {score.shown(score.errors[ties[0]])}" if ties and colour != SUPPORT else "least error"
    return figures.grid_map(grid, shading, ties, name)


def _why_no_best(grid: Grid, colour: str) -> str:
    if colour != VALIDATION and not grid.validates:
        return f"{TOO_FEW} The map shows the share of support vectors."
    if np.isnan(grid.support_share).all():
        return "No square has a certified fit."
    cause = LONE_POINT if _has_lone_point(grid) else grid.failure
    return f"No square has a certified fit in every fold. {cause}".strip()


def _has_lone_point(grid: Grid) -> bool:
    return grid.loss.task == "classification" and min((grid.y > 0).sum(), (grid.y < 0).sum()) == 1


def _tie_rule(grid: Grid, ties: int) -> str:
    name = parameter_of(grid.kernels[0])
    rules = [] if grid.loss.is_constraint else ["least C"]
    rules += [] if name is None else ["largest σ" if name == "sigma" else f"least {name}"]
    return f"{ties} squares tie, so it goes to the {', then the '.join(rules)}." if ties > 1 else ""


def _is_on_edge(grid: Grid, square: tuple[int, int]) -> bool:
    return any(size > 1 and place in (0, size - 1) for place, size in zip(square, grid.shape, strict=True))


def _verdict(grid: Grid, experiment: Experiment, score: Score, best: Best, colour: str) -> str:
    error = f"{score.name}, {score.shown(best.error)}"
    if grid.shape == (1, 1):
        return f"**There is nothing to choose:** C has no effect, and this kernel has no parameter. The {error}."
    settings, held_out = _settings(best, experiment), len(experiment.dataset.test)
    if colour == VALIDATION:
        told = f"**{settings} has the least {error}.**"
        warning = f"The {count(held_out, 'test point')} made this choice, so the test error is now optimistic."
    else:
        told = f"**{settings} has the least {FOLDS}-fold {error}.**"
        warning = "The least of many errors is optimistic." + (" The test points played no part." if held_out else "")
    ties = grid.least(score.errors)
    remarks = [
        _tie_rule(grid, len(ties)),
        "It is on the edge, so a better one may lie beyond." if all(_is_on_edge(grid, tie) for tie in ties) else "",
        warning,
        "Each mistake counts once, whatever its class's weight." if experiment.class_weight != 1 else "",
        LONE_POINT if colour != VALIDATION and _has_lone_point(grid) else "",
    ]
    return " ".join([told, *filter(None, remarks)])


def _status(grid: Grid, job: Job[None], experiment: Experiment, score: Score, colour: str) -> tuple[list[Block], str]:
    """A button to the best square, if there is one, and the hint."""
    if not job.finished:
        return [], "Filling in the map…" if job.running else "Fitting has stopped, so the map is not complete."
    if score.classify and not np.ptp(grid.y):
        return [], "All the points have the same label, so there is nothing to choose."
    best = grid.best(score.errors)
    if best is None:
        return [], _why_no_best(grid, colour)
    row, column = grid.least(score.errors)[0]
    button = blocks.sets(SQUARE, "Go to the best", f"{column}_{row}", help=_settings(best, experiment))
    return [button] if grid.shape != (1, 1) else [], _verdict(grid, experiment, score, best, colour)


def draw(context: Context[Any]) -> Map:
    """This visitor's map, taken a slice further. A change to anything but its two axes starts another."""
    experiment, colour = Experiment.of(context.state), context.state["colour"]
    if not len(experiment.points):
        return Map(Cell([blocks.text("The map needs some points.", "empty")]), [], [], "")
    essence = _essence(experiment)
    grid = context.cache.get("grid", essence, partial(_grid, essence, context.host))
    job = context.jobs.run("grid", grid, grid.steps, grid.total, "fits")
    score = _score(grid, experiment, colour)
    panel = context.cache.get("map", (grid, grid.visited.sum(), colour), partial(_panel, grid, score, colour))

    column, row = at = figures.place_of(grid, experiment.C, experiment.kernel)
    rows, columns = grid.shape
    cell = Cell(figures.with_frame(panel, at), squares={"name": SQUARE, "columns": columns, "rows": rows, "at": at})
    error = score.errors[int(row), int(column)] if row in range(rows) and column in range(columns) else np.nan
    facts = [blocks.fact(score.name, score.shown(error))] if np.isfinite(error) else []
    buttons, hint = _status(grid, job, experiment, score, colour)
    return Map(cell, buttons, facts, hint)
