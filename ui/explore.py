"""What the Explore pages have in common: the shared experiment, its editable surface, and the facts of its fit."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from representer.core.data.datasets import Plane
from representer.core.explain import narration
from representer.core.explain.text import number, percent
from representer.core.figures import points as point_marks
from representer.core.figures import surface
from representer.core.figures.marks import draggable, label
from representer.core.figures.panel import Key, Panel, Trace
from representer.core.figures.theorem import Scales
from representer.core.solver import measures
from representer.core.solver.fitting import shortfall
from representer.core.solver.solution import Solution

from . import blocks, editing, saving
from .experiment import FIELDS, SAMPLE_KEYS, Experiment, remembered, resample, settle
from .fields import Field, Flag, Number, State, by_key
from .page import EXPERIMENT, Block, Cell, Handler, Moment, Page, Screen, view_fields

Sentences = Callable[[Solution, list[int]], list[str]]

EDIT = "edit"
#: Gestures during which every axis holds still.
DRAGS = (EDIT, "handle", "tail")


def _edit(state: State, gesture: editing.Gesture) -> State:
    experiment = Experiment.of(state)
    points = editing.apply(experiment.points, experiment.plane, gesture)
    return state | {"points": None if points == experiment.dataset.train else points}


HANDLERS: dict[str, Handler] = {
    **{key: partial(resample, key) for key in SAMPLE_KEYS},
    EDIT: _edit,
    "clear": lambda state, _: state | {"points": Experiment.of(state).points.take(slice(0))},
    "reset": lambda state, _: state | {"points": None},
}


def page(
    name: str,
    draw: Callable[[Moment], Screen],
    panels: Sequence[str],
    fields: Sequence[Field] = (),
    handlers: Mapping[str, Handler] | None = None,
    then: Callable[[State], tuple[State, list[str]]] | None = None,
    controls: Sequence[str] = (),
    one_fit: bool = True,
) -> Page:
    """`then` settles the page's own keys, after the experiment's. `controls` are further names that can be hidden."""

    def settle_all(state: State) -> tuple[State, list[str]]:
        state, faults = settle(state)
        state, more = then(state) if then else (state, [])
        return state, faults + more

    own = by_key(*fields, Flag("test", False, view=True))
    numbers = (key for key, field in FIELDS.items() if isinstance(field, Number))
    hideable = ["data", "loss", "kernel", "bias", *numbers, *own, *controls]
    everything = {**FIELDS, **own, **view_fields(hideable, panels)}
    downloads = saving.EXPERIMENT | (saving.FIT if one_fit else {})
    return Page(name, everything, draw, HANDLERS | dict(handlers or {}), settle_all, EXPERIMENT, downloads=downloads)


@dataclass(frozen=True)
class Fit:
    """An experiment on screen, with what went before it."""

    experiment: Experiment
    #: The solution, or a sentence on why there is none.
    result: Solution | str
    earlier: Experiment
    plane: Plane
    held: bool

    @classmethod
    def of(cls, moment: Moment, experiment: Experiment, earlier: Experiment, slot: str = "") -> "Fit":
        """Warm during a gesture, but cold at rest, so that a link gives the same α even where α is not unique."""
        start = moment.memo.get(("start", slot)) if moment.gesture else None
        result = experiment.fit(start)
        if isinstance(result, Solution):
            moment.memo["start", slot] = result
        held = moment.gesture in DRAGS
        return cls(experiment, result, earlier, (earlier if held else experiment).plane, held)

    @property
    def solution(self) -> Solution | None:
        return self.result if isinstance(self.result, Solution) else None

    @property
    def scaled_by(self) -> Solution | None:
        """The solution that sets the axes."""
        before = self.earlier.fit() if self.held else None
        return before if isinstance(before, Solution) else self.solution

    def scales(self) -> Scales:
        assert self.scaled_by
        return Scales.of(self.scaled_by)


def current(moment: Moment) -> Fit:
    return Fit.of(moment, Experiment.of(moment.state), Experiment.of(moment.before))


@remembered
def _ghost(earlier: Experiment) -> Trace | None:
    solution = earlier.fit()
    if isinstance(solution, Solution) and solution.certificate.ok:
        return surface.ghost(*surface.outline(solution, earlier.plane))
    return None


def surface_cell(
    fit: Fit, state: State, largest: float, tools: bool = True, editable: bool = True, size: float = 1
) -> Cell:
    """The fit over the points. With no tools, they can still be dragged. `size` scales the markers."""
    experiment = fit.experiment
    comparable = fit.earlier != experiment and fit.earlier.dataset is experiment.dataset
    ghost = _ghost(fit.earlier) if comparable and fit.solution else None
    under = [*(point_marks.held_out(experiment.dataset.test) if state["test"] else []), *([ghost] if ghost else [])]
    if fit.solution:
        panel = surface.fitted(fit.solution, fit.plane, largest, under, size)
    else:
        panel = surface.unfitted(experiment.points, fit.plane, under)
    origin = experiment.dataset.origin
    if origin and origin.available > len(experiment.dataset.train):
        told = f"A sample of {len(experiment.dataset.train):,} from {origin.available:,} rows"
        panel.traces.append(label(panel.x.at(0.02), panel.y.at(0.99), told, position="bottom right"))
    panel.legend += [Key(ghost, "before")] if ghost else []
    panel.traces = draggable(panel.traces, EDIT) if editable else panel.traces
    return Cell(panel, editing.toolbar(EDIT, experiment.points, fit.plane) if tools else None)


def bare(cell: Cell) -> Panel:
    """A cell's surface with no titles or legend, for a small place."""
    panel = cell.content
    assert isinstance(panel, Panel)
    return replace(panel, x=replace(panel.x, title=""), y=replace(panel.y, title=""), legend=[])


def edit_buttons(state: State) -> list[Block]:
    edited = state["points"] is not None
    return [
        blocks.button(
            "clear", "Clear", None, "clear", edited and not len(state["points"]), help="Start from an empty plane"
        ),
        blocks.button("reset", "Reset", None, "reset", not edited, help="Bring back the dataset's own points"),
    ]


def notes(fit: Fit, moment: Moment, sentences: Sentences = narration.points) -> list[tuple[str, str] | None]:
    """A name and a sentence for each point that can be lit before the next frame."""
    n, labels, rows = len(fit.experiment.points), fit.experiment.points.labels, fit.experiment.points.rows
    which = [i for i in range(n) if not moment.gesture or i == moment.lit]
    told = sentences(fit.solution, which) if fit.solution else ["there is no fit, so it has no α."] * len(which)
    result: list[tuple[str, str] | None] = [None] * n
    for i, sentence in zip(which, told, strict=True):
        name = f"Point {i + 1}" if rows is None else f"Row {rows[i]}" if rows[i] else "An added point"
        result[i] = name + ("" if labels is None else f", class {fit.plane.name(labels[i])}"), sentence
    return result


def errors(solution: Solution, experiment: Experiment) -> tuple[str, str]:
    """The training and the test error, as shown."""
    show = percent if solution.problem.classify else number
    train, test = (measures.error(solution, experiment.plane, p) for p in (experiment.points, experiment.dataset.test))
    return show(train), show(test) if len(experiment.dataset.test) else "none"


def certificate(solution: Solution) -> Block:
    rows = [
        (c.name, number(c.residual, 2), number(c.tolerance, 2), "holds" if c.ok else "fails")
        for c in solution.certificate.conditions
    ]
    ok = solution.certificate.ok
    return blocks.popover(
        "Certified" if ok else "Not certified",
        blocks.text(
            "A fit is optimal exactly when these hold. They are checked apart from the solver."
            if ok
            else shortfall(solution)
        ),
        blocks.table(["Condition", "Off by", "Allowed", ""], rows),
        icon="check" if ok else "warning",
        style="good up" if ok else "bad up",
    )


def facts(fit: Fit) -> list[Block]:
    """The summary sentence, and the figures beside it."""
    solution, experiment = fit.solution, fit.experiment
    if solution is None:
        return [blocks.summary(str(fit.result))]
    train, test = errors(solution, experiment)
    kind = "error" if solution.problem.classify else "RMSE"
    source = f"On the dataset's {len(experiment.dataset.test)} held-out points, which edits do not change"
    figures = blocks.group(
        blocks.fact(f"training {kind}", train),
        blocks.fact(f"test {kind}", test, source),
        blocks.fact("at the bound", str(measures.counts(solution)["bound"])),
        certificate(solution),
        style="facts",
    )
    sentence = f"{narration.summary(solution)} {narration.bias_note(solution) if solution.certificate.ok else ''}"
    return [blocks.summary(sentence.strip()), figures]
