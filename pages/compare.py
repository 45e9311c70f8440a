"""Compare: the same data under two to four losses, a column each."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..core.data.datasets.undrawn import Undrawn
from ..core.explain import narration, readout
from ..core.explain.text import count, number
from ..core.figures import shapes
from ..core.figures.theorem import Scales
from ..core.solver import measures
from ..ui.explore import base, controls, display, keys, loss_list, saving, truth
from ..ui.explore.experiment import LARGE, Experiment
from ..ui.explore.fit import Fit
from ..ui.explore.keys import loss_to_fit
from ..ui.explore.sliders import model_sliders
from ..ui.page import Context, WithNotice
from ..ui.protocol.blocks import Block
from ..ui.state.fields import Fault, Flag
from ..ui.state.values import updated
from ..ui.view import blocks
from ..ui.view.screen import Cell, Screen

OUTLIER = keys.defaults(*keys.SAMPLE_KEYS, "points", "bias", "cap") | {
    "data": "outlier",
    "kernel": "linear",
    "C": 1.0,
    "loss": "hinge",
    "losses": ("hinge", "logistic", "squared-hinge", "exponential"),
}
#: With more points than this, losses that have no column wait for the end of a gesture.
LIVE_TABLE = 120
#: With more points than this, one fit can take seconds.
SLOW = 1000
#: Seconds of fitting after which a frame shows what it has. Under that, progress would only be a flicker.
PATIENCE = 0.4
#: Longer, since a column that came and went under the pointer would be worse than a slow drag.
GESTURE_PATIENCE = 1.0
HEAD = ["Loss", "Flat part", "Kink", "Slope bound", "Zeros", "At the bound", "Largest |α|"]
#: A difference in test error on one sample can be chance.
OVER_MANY_SAMPLES = blocks.link("Compare over many samples", "path", {"along": "C", "samples": 1}, carry=True)


class CompareState(loss_list.LossListState):
    table: bool


def losses_shown(state: CompareState) -> Sequence[str]:
    """The table has a row for every loss of the task, except in a lecture."""
    return keys.losses_offered(state) if state["table"] and not state["lecture"] else state["losses"]


def experiment_of(name: str, state: CompareState) -> Experiment:
    return replace(Experiment.of(state), loss=loss_to_fit(name, state))


def fit_of(name: str, context: Context[CompareState]) -> Fit:
    now = experiment_of(name, context.state)
    before = replace(Experiment.of(context.before), loss=now.loss)
    fit = Fit.of(context, now, before, slot=name)
    if name in context.state["losses"]:
        display.prepare(context, fit)  # so that the job does all of the waiting
    return fit


def fits_so_far(context: Context[CompareState]) -> tuple[dict[str, Fit], str]:
    """By loss, the columns' first, and what to say in place of the rest."""
    state, experiment = context.state, Experiment.of(context.state)
    columns_only = context.gesture and len(experiment.points) > LIVE_TABLE
    names = list(dict.fromkeys([*state["losses"], *([] if columns_only else losses_shown(state))]))
    losses = [loss_to_fit(name, state) for name in names]

    def steps() -> Iterator[Fit]:
        return (fit_of(name, context) for name in names)

    key = experiment, Experiment.of(context.before), losses, context.gesture
    job = context.jobs.get("fits", key, steps, len(names), "fits")
    progress_first = job.frames == 1 and len(experiment.points) > SLOW and not context.gesture
    if len(experiment.points) <= LARGE:
        job.advance(math.inf)
    elif not progress_first:
        context.jobs.advance(job, GESTURE_PATIENCE if context.gesture else PATIENCE)
    return dict(zip(names, job.results, strict=False)), job.status


def row(name: str, state: CompareState, fit: Fit | None) -> list[str]:
    loss = loss_to_fit(name, state)
    shape = [loss.label, narration.flat_part(loss), readout.kinks(loss), readout.slope_bound(loss)]
    if fit is None or fit.certified is None:
        return [*shape, "…" if fit is None else "not certified" if fit.solution else "no fit", "", "", "", ""]
    found = measures.counts(fit.certified)
    sizes = str(found["zero"]), str(found["bound"]), number(readout.largest(fit.certified))
    return [*shape, *sizes, *display.errors(fit.certified, fit.experiment)]


def table(state: CompareState, fits: dict[str, Fit]) -> Block:
    names = losses_shown(state)
    rows = [row(name, state, fits.get(name)) for name in names]
    kind = "error" if loss_to_fit(state["loss"], state).task == "classification" else "RMSE"
    head = [*HEAD, f"Training {kind}", f"Test {kind}"]
    return blocks.table(
        head, rows, [k for k, name in enumerate(names) if name in state["losses"]], "Every loss on this data"
    )


def headline(fit: Fit) -> str:
    label = fit.experiment.loss.label
    if fit.pending:
        return label
    if fit.certified is None:
        return f"{label}: {'not certified' if fit.solution else 'no fit'}"
    return f"{label}: {count(measures.counts(fit.certified)['zero'], 'zero')}"


def summary(fits: list[Fit]) -> str:
    good = [fit.certified for fit in fits if fit.certified]
    if not good:
        return narration.summary(fits[0].solution) if fits[0].solution else fits[0].reason
    parts = (
        f"{s.problem.loss.label} **{number(readout.largest(s))}** ({readout.box_kind(s.problem.loss)})" for s in good
    )
    objectives = [number(s.objective, 4) for s in good if s.problem.loss.capped_parts]
    local = f" Each capped fit is a **local minimum**, with objective {', '.join(objectives)}." if objectives else ""
    return f"Largest |α|: {', '.join(parts)}.{local}"


def columns(context: Context[CompareState], fits: list[Fit]) -> dict[str, Cell]:
    solved = any(fit.solution for fit in fits)
    scales = Scales.of(*(fit.scaled_by for fit in fits if fit.scaled_by)) if solved else None
    needs_tools = not solved and not fits[0].pending
    cells = {}
    for k, fit in enumerate(fits, start=1):
        largest = scales.largest_alpha if scales else 1
        cell = display.surface_cell(context, fit, largest, tools=needs_tools and k == 1, size=0.7)
        enlarged = context.state["zoom"] == f"surface{k}"
        cells[f"surface{k}"] = display.retitled(cell, headline(fit), enlarged, named=k == 1)
        if fit.solution and scales:
            panel = shapes.loss_and_alpha(fit.solution, scales)
            if context.state["zoom"] == f"alpha{k}":
                panel.title = f"{fit.experiment.loss.label}: {panel.title}"
            cells[f"alpha{k}"] = Cell(panel, trail=True)
        else:
            cells[f"alpha{k}"] = Cell([blocks.plain(fit.reason, "small")])
    return cells


def draw(context: Context[CompareState]) -> Screen:
    state = context.state
    by_name, status = fits_so_far(context)
    fits = [by_name.get(name) or Fit.awaited(experiment_of(name, state), status) for name in state["losses"]]
    cells = columns(context, fits)
    areas = [" ".join(f"{part}{k + 1}" for k in range(len(fits))) for part in ("surface", "alpha")]
    if state["table"]:
        cells["table"] = Cell([table(state, by_name)])
        areas.append(" ".join(["table"] * len(fits)))

    def sentence(i: int) -> str:
        solved = (fit.solution for fit in fits if fit.solution)
        return "; ".join(f"{s.problem.loss.label} **α = {number(s.alpha[i])}** at u = {number(s.u[i])}" for s in solved)

    in_plane = not isinstance(fits[0].plane, Undrawn)
    if not in_plane:
        hint = "**Try:** point at a marker to light it in every column."
    elif state["data"] == "outlier" and state["kernel"] == "linear":
        hint = "**Try:** drag a point deep into the other class. Which losses cap its α?"
    else:
        hint = "**Try:** point at a marker to light it in every column, and drag it to refit them all."
    told_by = next((fit for fit in fits if fit.solution), fits[0])
    notes = display.notes(context, told_by, lambda _, which: [f"{sentence(i)}." for i in which])
    if told_by.solution is None and any(fit.pending for fit in fits):
        # Whether a point has an α is not yet known, and a point with no note cannot be lit.
        notes, hint = [], "Each column is drawn when its fit is ready."
    losses = (loss_list.menu if state["lecture"] else loss_list.tiles)(state, "Losses")
    restart = next(filter(None, map(display.another_start, fits)), [])
    return Screen(
        cells,
        areas,
        rows=(62, 38, "auto")[: len(areas)],
        headline="**Same data, different losses.** Each column is one loss, with its fit above and its α below.",
        top=controls.strip(context, losses, model_sliders(state, fits[0].experiment, state["losses"])),
        settings=controls.settings(context),
        bottom=[
            blocks.summary(summary(fits)),
            *truth.facts(state),
            *restart,
            *([] if state["lecture"] else [OVER_MANY_SAMPLES]),
            blocks.toggle("table", "Table", state["table"]),
        ],
        buttons=[blocks.button("outlier", "Outlier preset"), *([controls.reset_button(state)] if in_plane else [])],
        hint=hint,
        notes=notes,
        points=told_by.experiment.points,
    )


def reconcile(state: CompareState) -> tuple[CompareState, list[Fault]]:
    """A loss that a link brings gets a column. If there is none free, the last gives way."""
    brought = state["use"]
    state, faults = loss_list.reconcile(state)
    if brought == state["loss"] and brought not in state["losses"]:
        state = updated(state, losses=(*state["losses"][: loss_list.MOST - 1], brought))
    return state, faults


def on_outlier(state: CompareState) -> CompareState | WithNotice[CompareState]:
    # The data go first, so that a regression's losses are remembered.
    classifying = reconcile(keys.with_data(state, data=OUTLIER["data"]))[0]
    return base.replacing_points(state, updated(classifying, **OUTLIER))


PAGE = replace(
    base.page(
        "compare",
        draw,
        panels=[f"{part}{k + 1}" for part in ("surface", "alpha") for k in range(loss_list.MOST)],
        fields=[*loss_list.FIELDS, Flag("table", True, view=True)],
        reconcile=reconcile,
        other_losses=losses_shown,
    ).handling(setters={"losses": loss_list.choose}, actions={"outlier": on_outlier}),
    exports=saving.EXPERIMENT,
)
