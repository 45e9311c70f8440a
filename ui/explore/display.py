"""How the Explore pages show a fit: its editable surface, each point's note, and its facts."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from ...core import Linear
from ...core.data.datasets import Plane
from ...core.data.datasets.undrawn import Undrawn
from ...core.evaluation.errors import error, training_error
from ...core.explain import narration
from ...core.explain.text import number, percent
from ...core.figures import geometry, surface
from ...core.figures import points as point_marks
from ...core.figures.marks import corner_label, draggable
from ...core.figures.panel import Axis, Key, Panel, Trace
from ...core.solver.capping import LocalMinimum
from ...core.solver.fitting import shortfall
from ...core.solver.solution import Solution
from .. import editing
from ..page import Context
from ..protocol.blocks import Block
from ..view import blocks
from ..view.screen import Cell
from . import truth, verdict
from .experiment import Experiment, cold_fit, host_for
from .fit import POINTS, Fit
from .keys import LAST_START, E

Sentences = Callable[[Solution, list[int]], list[str]]
ON_TOP = ("markers", "text")
LOCAL_MINIMUM = (
    "These conditions hold, so no small change improves this fit. With a convex loss that would make it the best of "
    "all. A capped loss is not convex, so another start can end at another fit, with a lower or a higher objective."
)
POINT_HINT = "Point at a marker to see why its α is what it is."


def _backdrop(context: Context[E], solution: Solution, plane: Plane) -> surface.Backdrop:
    return surface.backdrop(solution, plane, host_for(context.host, solution.problem.n).run_long)


def _earlier_outline(context: Context[E], fit: Fit) -> Trace | None:
    now, before = fit.experiment.dataset, fit.earlier.dataset
    same_data = now is before or (now.typed and before.typed and now.plane.y.title == before.plane.y.title)
    same_fit = replace(fit.earlier, optimum=fit.experiment.optimum) == fit.experiment
    if not fit.solution or same_fit or not same_data:
        return None
    earlier = cold_fit(context, fit.earlier).certified
    if not earlier:
        return None
    return surface.earlier_outline(*_backdrop(context, earlier, fit.earlier.plane).outline)


def prepare(context: Context[E], fit: Fit) -> None:
    """Do the long work that `surface_cell` needs, which is then kept. A job can so do it ahead of the frame."""
    if fit.solution and not isinstance(fit.plane, Undrawn):
        _backdrop(context, fit.solution, fit.plane)
        _earlier_outline(context, fit)


def surface_cell(
    context: Context[E],
    fit: Fit,
    largest: float,
    tools: bool = True,
    editable: bool = True,
    size: float = 1,
    layers: Sequence[geometry.Layer] = (),
) -> Cell:
    """The fit over the points. With no tools, they can still be dragged. `size` scales the markers.

    The lines and fills of `layers` go between the fit and the points.
    """
    if isinstance(fit.plane, Undrawn):
        blank = Panel("No fit", Axis("g(x)", -1, 1), Axis("y", -1, 1), [])
        return Cell(surface.fitted_values(fit.solution, fit.plane, largest) if fit.solution else blank)
    experiment, before = fit.experiment, _earlier_outline(context, fit)
    under = (
        point_marks.held_out(fit.plane.drawn(experiment.dataset.test, held_out=True)) if context.state["test"] else []
    )
    if before:
        under.append(before)
    if not (fit.solution or fit.pending) and experiment.loss.is_constraint and isinstance(experiment.kernel, Linear):
        layers = [geometry.overlapping_hulls(experiment.points, fit.plane)]
    if not (fit.solution or fit.pending):
        layers = [*layers, verdict.layer(context, experiment)]
    layers = [*layers, truth.layer(context, fit)]
    under += [trace for traces, _ in layers for trace in traces if trace["mode"] not in ON_TOP]
    if fit.solution:
        _backdrop(context, fit.solution, fit.plane)  # or a large one would be made in place
        panel = surface.fitted(fit.solution, fit.plane, largest, under, size)
    else:
        panel = surface.unfitted(experiment.points, fit.plane, under)
    panel.traces += [trace for traces, _ in layers for trace in traces if trace["mode"] in ON_TOP]
    panel.legend += [key for _, keys in layers for key in keys]
    origin = experiment.dataset.origin
    if origin and origin.available > len(experiment.dataset.train):
        told = f"A sample of {len(experiment.dataset.train):,} from {origin.available:,} rows"
        panel.traces.append(corner_label(panel.x, panel.y, told))
    if before:
        panel.legend.append(Key(before, "before"))
    if editable:
        panel.traces = draggable(panel.traces, POINTS)
    return Cell(panel, editing.toolbar(POINTS, experiment.points, fit.plane) if tools else None)


def shows_hulls(cell: Cell) -> bool:
    return isinstance(cell.content, Panel) and any(key.text == geometry.HULL for key in cell.content.legend)


def retitled(cell: Cell, title: str, enlarged: bool, named: bool = True) -> Cell:
    """A surface under another title. Until it is enlarged, it has no room for its legend or its axes' titles.

    In a row of surfaces, only the first needs its lines `named`.
    """
    panel = cell.content
    assert isinstance(panel, Panel)
    if not enlarged:
        names = [key for key in panel.legend if named and panel.is_beside_its_line(key)]
        panel = replace(panel, x=replace(panel.x, title=""), y=replace(panel.y, title=""), legend=names)
    return replace(cell, content=replace(panel, title=title))


def notes(context: Context[E], fit: Fit, sentences: Sentences = narration.points) -> list[tuple[str, str] | None]:
    """A name and a sentence for each point that can be lit before the next frame."""
    if fit.pending:
        return []
    points = fit.experiment.points
    which = [i for i in range(len(points)) if not context.gesture or i == context.lit]
    told = sentences(fit.solution, which) if fit.solution else ["there is no fit, so it has no α."] * len(which)
    result: list[tuple[str, str] | None] = [None] * len(points)
    for i, sentence in zip(which, told, strict=True):
        result[i] = narration.point_name(points, fit.plane, i), sentence
    return result


def numbered_notes(solution: Solution) -> list[tuple[str, str]]:
    """As `notes`, for a fit that is of no experiment."""
    sentences = narration.points(solution, range(solution.problem.n))
    return [(f"Point {i}", sentence) for i, sentence in enumerate(sentences, start=1)]


def errors(solution: Solution, experiment: Experiment) -> tuple[str, str]:
    """The training and the test error, as shown."""
    show = percent if solution.problem.classify else number
    test = error(solution, experiment.plane, experiment.dataset.test)  # NaN with no points, or with no g at one
    return show(training_error(solution, experiment.plane)), "none" if math.isnan(test) else show(test)


def certificate(solution: Solution) -> Block:
    rows = [
        (c.name, number(c.residual, 2), number(c.tolerance, 2), "holds" if c.ok else "fails")
        for c in solution.certificate.conditions
    ]
    table = blocks.table(["Condition", "Off by", "Allowed", ""], rows)
    if not solution.certificate.ok:
        return blocks.popover("Not certified", blocks.text(shortfall(solution)), table, icon="warning", style="bad up")
    if isinstance(solution, LocalMinimum):
        return blocks.popover("Local minimum", blocks.text(LOCAL_MINIMUM), table, icon="warning", style="up")
    told = blocks.text("A fit is optimal exactly when these hold. They are checked apart from the solver.")
    return blocks.popover("Certified", told, table, icon="check", style="good up")


def caveats(fit: Fit) -> list[str]:
    """What must be said wherever this fit's result is."""
    return surface.caveats_of(fit.solution, fit.plane, not isinstance(fit.plane, Undrawn)) if fit.solution else []


def another_start(fit: Fit) -> list[Block]:
    """For a capped loss, a button that descends from somewhere else. It is there even if this start gave no fit."""
    if not fit.experiment.loss.capped_parts or fit.pending:
        return []
    about = "Descend from a fit to a few random points, and compare the objective. Undo goes back"
    return [blocks.sets("start", "Another start", (fit.experiment.start + 1) % (LAST_START + 1), help=about)]


def facts(fit: Fit, *buttons: Block, least_error: Sequence[Block] = ()) -> list[Block]:
    """The summary sentence, and the figures beside it."""
    solution, experiment = fit.solution, fit.experiment
    if solution is None:
        return [blocks.summary(fit.reason), *(another_start(fit) if fit.experiment.start else [])]
    train, test = errors(solution, experiment)
    kind = "error" if solution.problem.classify else "RMSE"
    origin = experiment.dataset.origin
    held_out = "points of your test set" if origin and origin.test_name else "held-out points"
    source = f"On the {len(experiment.dataset.test):,} {held_out}, which edits do not change"
    support = len(solution.support)
    shown = []
    if fit.certified:
        shown.append(blocks.fact("support vector" if support == 1 else "support vectors", str(support)))
    shown.append(blocks.fact(f"training {kind}", train))
    if len(experiment.dataset.test):
        shown.append(blocks.fact(f"test {kind}", test, source))
    shown += least_error
    if isinstance(solution, LocalMinimum):
        shown.append(blocks.fact("objective", number(solution.objective, 4), "What is minimised: lower is better"))
    else:
        shown.append(blocks.fact("at the bound", str(solution.counts["bound"])))
    figures = blocks.group(*buttons, *shown, certificate(solution), style="facts")
    return [blocks.summary(" ".join([narration.summary(solution), *caveats(fit)])), figures]
