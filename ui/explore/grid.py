"""The map of C and the kernel's parameter, for an experiment."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ...core import InputError
from ...core.evaluation.grid import CS, TOO_FEW, Best, Grid, Split, into_folds, parameter_of, usual_kernels
from ...core.evaluation.paths import FEWEST, FOLDS
from ...core.explain.text import count, number, percent
from ...core.figures import grid as figures
from ...core.figures.panel import Panel
from ...core.inputs import Array
from ...core.model.problem import class_weights
from ...core.solver.fitting import fit_quietly
from ..host import Host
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
ON_THE_EDGE = "It is on the edge, so a better one may lie beyond."
WEIGHTED = "Each mistake counts once, whatever its class's weight."
NO_VALUE = "At a test point g has no value, so there is no validation RMSE."
STOPPED = "Fitting has stopped, so the map is not complete."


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


def _grid(experiment: Experiment, in_folds: bool, host: Host) -> Grid:
    """Fitted to each fold's other points; or else to all the points, and measured on the test points."""
    plane = experiment.plane
    X, y = plane.arrays(experiment.points)
    weights = class_weights(y, experiment.class_weight)
    splits = into_folds(X, y, weights) if in_folds else [Split(X, y, weights, *plane.arrays(experiment.dataset.test))]
    solve = partial(host_for(host, len(y)).run_long, fit_quietly)
    return Grid(splits, experiment.loss, usual_kernels(experiment.kernel), _Cs(experiment), experiment.bias, solve)


@lru_cache(maxsize=64)
def _latest(essence: Experiment, in_folds: bool) -> list[Grid]:
    """Holds the last grid that any visitor began. Once it is finished it serves all, since a class opens one map."""
    return []


def _kept(context: Context[Any], essence: Experiment, in_folds: bool) -> Grid:
    def make() -> Grid:
        grid = next((grid for grid in shared if grid.visited.all()), None) or _grid(essence, in_folds, context.host)
        shared[:] = [grid]
        return grid

    is_own = essence.dataset.origin or essence.points != essence.dataset.train
    shared = [] if is_own else _latest(essence, in_folds)
    return context.cache.get(("grid", in_folds), essence, make)


def _classifies(experiment: Experiment) -> bool:
    return experiment.loss.task == "classification"


def _unit(experiment: Experiment) -> float:
    """What turns an error of the fit into one in the target's own units."""
    return 1 if _classifies(experiment) else experiment.plane.y.scale


@lru_cache(maxsize=256)
def _least(experiment: Experiment, whole_map: bool) -> Best | None:
    if len(experiment.points) < FEWEST:
        return None
    grid = _grid(experiment, True, Host())
    found = (grid if whole_map else replace(grid, kernels=[experiment.kernel], Cs=[experiment.C])).finish().best()
    return found and found._replace(error=found.error * _unit(experiment))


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


@dataclass(frozen=True)
class Judge:
    """The grid whose errors choose the best square, and what is said of them."""

    grid: Grid
    experiment: Experiment
    in_folds: bool

    @property
    def name(self) -> str:
        return (
            f"{CROSS_VALIDATED if self.in_folds else VALIDATION} {'error' if _classifies(self.experiment) else 'RMSE'}"
        )

    @property
    def errors(self) -> Array:
        return self.grid.errors * _unit(self.experiment)

    def error_at(self, square: tuple[int, int]) -> str:
        return (percent if _classifies(self.experiment) else number)(self.errors[square])

    def _lone_point(self) -> str:
        labels = self.experiment.points.labels
        is_lone = labels is not None and min((labels > 0).sum(), (labels < 0).sum()) == 1
        return LONE_POINT if is_lone and self.in_folds else ""

    def _ties(self) -> list[str]:
        grid, ties, name = self.grid, self.grid.least(), parameter_of(self.experiment.kernel)
        rules = [] if grid.loss.is_constraint else ["least C"]
        rules += [] if name is None else ["largest σ" if name == "sigma" else f"least {name}"]
        remarks = [f"{len(ties)} squares tie, so it goes to the {', then the '.join(rules)}."] if len(ties) > 1 else []
        return [*remarks, ON_THE_EDGE] if all(_is_on_edge(grid, tie) for tie in ties) else remarks

    def _optimism(self) -> str:
        held_out = len(self.experiment.dataset.test)
        if not self.in_folds:
            return f"The {count(held_out, 'test point')} made this choice, so the test error is now optimistic."
        return "The least of many errors is optimistic." + (" The test points played no part." if held_out else "")

    def verdict(self) -> tuple[list[Block], str]:
        """A button to the best square, if there is one, and the hint."""
        grid, best, labels = self.grid, self.grid.best(), self.experiment.points.labels
        if labels is not None and not np.ptp(labels):
            return [], "All the points have the same label, so there is nothing to choose."
        if best is None and not self.in_folds and np.isfinite(grid.support_shares).any():
            return [], NO_VALUE
        if best is None:
            where = " in every fold" if self.in_folds else ""
            return [], f"No square has a certified fit{where}. {self._lone_point() or grid.failure}".strip()
        row, column = grid.least()[0]
        name, error = f"{FOLDS}-fold {self.name}" if self.in_folds else self.name, self.error_at((row, column))
        if grid.shape == (1, 1):
            return [], "**There is nothing to choose:** C has no effect, and this kernel has no parameter."
        settings = _settings(best, self.experiment)
        weighted = WEIGHTED if self.experiment.class_weight != 1 else ""
        told = f"**{settings} has the least {name}, {error}.**"
        hint = " ".join(filter(None, [told, *self._ties(), self._optimism(), weighted, self._lone_point()]))
        return [blocks.sets(SQUARE, "Go to the best", f"{column}_{row}", help=settings)], hint


def _is_on_edge(grid: Grid, square: tuple[int, int]) -> bool:
    return any(size > 1 and place in (0, size - 1) for place, size in zip(square, grid.shape, strict=True))


def _panel(shaded: Grid, judge: Judge | None) -> Panel:
    """A grid that is not the judge's own is shaded by its share of support vectors."""
    ties = judge.grid.least() if judge else []
    if judge is None or shaded is not judge.grid:
        return figures.grid_map(shaded, figures.share_shading(shaded.support_shares), ties, "least error")
    title = judge.name[0].upper() + judge.name[1:]
    shading = figures.error_shading(title, judge.errors, _classifies(judge.experiment))
    return figures.grid_map(shaded, shading, ties, f"best: {judge.error_at(ties[0])}" if ties else "")


def _steps(grids: Sequence[Grid]) -> Iterator[None]:
    return chain.from_iterable(grid.steps() for grid in grids)


def draw(context: Context[Any]) -> Map:
    """This visitor's map, taken a slice further. A change to anything but its two axes starts another."""
    experiment, colour = Experiment.of(context.state), context.state["colour"]
    if not len(experiment.points):
        return Map(Cell([blocks.text("The map needs some points.", "empty")]), [], [], "")
    kept = partial(_kept, context, _essence(experiment))
    in_folds = colour != VALIDATION
    judge = None if in_folds and len(experiment.points) < FEWEST else Judge(kept(in_folds), experiment, in_folds)
    shaded = judge.grid if judge and colour != SUPPORT else kept(False)
    grids = list(dict.fromkeys([shaded, judge.grid if judge else shaded]))
    job = context.jobs.run("grid", grids, partial(_steps, grids), sum(grid.total for grid in grids), "fits")
    progress = [(grid, grid.visited.sum()) for grid in grids]
    panel = context.cache.get("map", (progress, colour), partial(_panel, shaded, judge))

    column, row = at = figures.place_of(shaded, experiment.C, experiment.kernel)
    rows, columns = shaded.shape
    cell = Cell(figures.with_frame(panel, at), squares={"name": SQUARE, "columns": columns, "rows": rows, "at": at})
    if judge is None:
        return Map(cell, [], [], f"{TOO_FEW} The map shows the share of support vectors.")
    square = int(row), int(column)
    is_known = row in range(rows) and column in range(columns) and np.isfinite(judge.errors[square])
    facts = [blocks.fact(judge.name, judge.error_at(square))] if is_known else []
    if not job.finished:
        return Map(cell, [], facts, "Filling in the map…" if job.running else STOPPED)
    buttons, hint = judge.verdict()
    return Map(cell, buttons, facts, hint)
