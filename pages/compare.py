"""Compare: the same data under two to four losses, kernels or values of a slider, a column each."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..core.data.datasets.undrawn import Undrawn
from ..core.explain import narration, readout
from ..core.explain.text import count, number
from ..core.figures import losses as loss_figures
from ..core.figures import shapes
from ..core.figures.theorem import Scales
from ..core.model.losses import Loss
from ..ui.explore import base, columns, controls, display, keys, loss_list, saving, truth, typed_kernel
from ..ui.explore.columns import VARIED
from ..ui.explore.experiment import LARGE, Experiment
from ..ui.explore.fit import Fit
from ..ui.explore.keys import loss_to_fit
from ..ui.explore.sliders import model_sliders
from ..ui.lessons import adding
from ..ui.page import Context, WithNotice
from ..ui.protocol.blocks import Block
from ..ui.state.fields import Flag
from ..ui.state.values import updated
from ..ui.view import blocks
from ..ui.view.screen import Cell, Screen

OUTLIER = keys.defaults(*keys.SAMPLE_KEYS, "points", "bias", "cap") | {
    "data": "outlier",
    "kernel": "linear",
    "C": 1.0,
    "loss": "hinge",
    "vary": "loss",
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
SHAPE_HEAD = ["Flat part", "Kink", "Slope bound"]
FIT_HEAD = ["Zeros", "At the bound", "Largest |α|"]
#: A difference in test error on one sample can be chance.
OVER_MANY_SAMPLES = blocks.link("Compare over many samples", "path", {"along": "C", "samples": 1}, carry=True)


class CompareState(columns.ColumnsState):
    table: bool
    #: Whether the losses are also drawn on one plot.
    overlay: bool


def varies_loss(state: CompareState) -> bool:
    return state["vary"] == "loss"


def tabulated(state: CompareState) -> list[str]:
    """The columns, and then every other loss of the task, except in a lecture."""
    others = keys.losses_offered(state) if varies_loss(state) and state["table"] and not state["lecture"] else []
    return list(dict.fromkeys([*columns.shown(state), *others]))


def experiment_of(name: str, state: CompareState) -> Experiment:
    return Experiment.of(columns.state_of(name, state))


def earlier_of(name: str, context: Context[CompareState]) -> Experiment:
    """This column's experiment before the last change. A loss is taken as it is now, since it may be new."""
    if varies_loss(context.state):
        return replace(Experiment.of(context.before), loss=loss_to_fit(name, context.state))
    return experiment_of(name, updated(context.before, vary=context.state["vary"]))


def fit_of(name: str, context: Context[CompareState]) -> Fit:
    fit = Fit.of(context, experiment_of(name, context.state), earlier_of(name, context), slot=name)
    if name in columns.shown(context.state):
        display.prepare(context, fit)  # so that the job does all of the waiting
    return fit


def fits_so_far(context: Context[CompareState]) -> tuple[dict[str, Fit], str]:
    """By the varied key's value, the columns' first, and what to say in place of the rest."""
    state, experiment = context.state, Experiment.of(context.state)
    columns_only = context.gesture and len(experiment.points) > LIVE_TABLE
    names = columns.shown(state) if columns_only else tabulated(state)
    experiments = [experiment_of(name, state) for name in names]

    def steps() -> Iterator[Fit]:
        return (fit_of(name, context) for name in names)

    key = experiments, earlier_of(names[0], context), context.gesture
    job = context.jobs.get("fits", key, steps, len(names), "fits")
    progress_first = job.frames == 1 and len(experiment.points) > SLOW and not context.gesture
    if len(experiment.points) <= LARGE:
        job.advance(math.inf)
    elif not progress_first:
        context.jobs.advance(job, GESTURE_PATIENCE if context.gesture else PATIENCE)
    return dict(zip(names, job.results, strict=False)), job.status


def row(name: str, state: CompareState, fit: Fit | None) -> list[str]:
    shape = [columns.label(name, state)]
    if varies_loss(state):
        loss = loss_to_fit(name, state)
        shape += [narration.flat_part(loss), readout.kinks(loss), readout.slope_bound(loss)]
    if fit is None or fit.certified is None:
        return [*shape, "…" if fit is None else "not certified" if fit.solution else "no fit", "", "", "", ""]
    found = fit.certified.counts
    sizes = str(found["zero"]), str(found["bound"]), number(readout.largest(fit.certified))
    return [*shape, *sizes, *display.errors(fit.certified, fit.experiment)]


def table(state: CompareState, fits: dict[str, Fit]) -> Block:
    rows = [row(name, state, fits.get(name)) for name in tabulated(state)]
    kind = "error" if keys.task_of(state) == "classification" else "RMSE"
    head = [*(SHAPE_HEAD if varies_loss(state) else []), *FIT_HEAD, f"Training {kind}", f"Test {kind}"]
    about = "Every loss on this data" if varies_loss(state) else "Each column's fit"
    return blocks.table([VARIED[state["vary"]].name, *head], rows, range(len(columns.shown(state))), about)


def headline(label: str, fit: Fit) -> str:
    if fit.pending:
        return label
    if fit.certified is None:
        return f"{label}: {'not certified' if fit.solution else 'no fit'}"
    return f"{label}: {count(fit.certified.counts['zero'], 'zero')}"


def summary(state: CompareState, fits: dict[str, Fit]) -> str:
    good = {label: fit.certified for label, fit in fits.items() if fit.certified}
    if not good:
        first = next(iter(fits.values()))
        return narration.summary(first.solution) if first.solution else first.reason
    objectives = [number(s.objective, 4) for s in good.values() if s.problem.loss.capped_parts]
    local = f" Each capped fit is a **local minimum**, with objective {', '.join(objectives)}." if objectives else ""
    if not varies_loss(state):
        return f"Support vectors: {', '.join(f'**{len(s.support)}** ({label})' for label, s in good.items())}.{local}"
    parts = (
        f"{label} **{number(readout.largest(s))}** ({readout.box_kind(s.problem.loss)})" for label, s in good.items()
    )
    return f"Largest |α|: {', '.join(parts)}.{local}"


def column_cells(context: Context[CompareState], fits: dict[str, Fit]) -> dict[str, Cell]:
    """Losses share their axes. Another kernel or C can change u and α a hundredfold, so it has its own."""
    solved = [fit.scaled_by for fit in fits.values() if fit.scaled_by]
    shared = Scales.of(*solved) if solved and varies_loss(context.state) else None
    cells = {}
    for k, (label, fit) in enumerate(fits.items(), start=1):
        scales = shared or (Scales.of(fit.scaled_by) if fit.scaled_by else None)
        largest = scales.largest_alpha if scales else 1
        needs_tools = k == 1 and not solved and not fit.pending
        cell = display.surface_cell(context, fit, largest, tools=needs_tools, size=0.7)
        enlarged = context.state["zoom"] == f"surface{k}"
        cells[f"surface{k}"] = display.retitled(cell, headline(label, fit), enlarged, named=k == 1)
        if fit.solution and scales:
            panel = shapes.loss_and_alpha(fit.solution, scales)
            if context.state["zoom"] == f"alpha{k}":
                panel.title = f"{label}: {panel.title}"
            cells[f"alpha{k}"] = Cell(panel, trail=True)
        else:
            cells[f"alpha{k}"] = Cell([blocks.plain(fit.reason, "small")])
    return cells


def about_the_overlay(losses: Sequence[Loss]) -> str:
    """Which losses bound the 0–1 loss: those that are at least 1 for every u ≤ 0."""
    if losses[0].task == "regression":
        return "Regression has no 0–1 loss. Far from 0, the steeper a loss is, the harder an outlier pulls."
    least = {loss.label: loss_figures.least_for_a_mistake(loss) for loss in losses}
    below = [f"{label} can charge only {number(cost, apart_from=[1])}" for label, cost in least.items() if cost < 1]
    told = "The 0–1 loss charges 1 for a mistake, where u ≤ 0."
    if below:
        return f"{told} {', and '.join(below)}. Such a loss's average can be below the training error."
    return f"{told} No loss here is ever below it, so a loss's average is at least the training error."


def hint_for(state: CompareState, in_plane: bool) -> str:
    if not in_plane:
        return "**Try:** point at a marker to light it in every column."
    if varies_loss(state) and state["data"] == "outlier" and state["kernel"] == "linear":
        return "**Try:** drag a point deep into the other class. Which losses cap its α?"
    return "**Try:** point at a marker to light it in every column, and drag it to refit them all."


def typed_boxes(context: Context[CompareState]) -> Iterator[Block]:
    """For each column whose kernel is typed. A column with no fit says why itself."""
    for name in context.state["values"] if context.state["vary"] == "kernel" else ():
        for box in typed_kernel.row(context, name, explained=True):
            assert box["kind"] == "group"
            yield blocks.group(*box["children"], style=box["style"], name=name)


def strip(context: Context[CompareState], experiments: Sequence[Experiment]) -> list[Block]:
    """The sliders of every column, and the choice of columns in place of the varied key's own control."""
    state, chooser = context.state, columns.control(context.state)
    losses = state["losses"] if varies_loss(state) else [state["loss"]]
    by_kernel = {type(experiment.kernel): experiment for experiment in experiments}
    offered = (block for one in by_kernel.values() for block in model_sliders(state, one, losses))
    stack = list({block.get("name"): block for block in offered}.values())
    if varies_loss(state):
        return controls.strip(context, chooser, stack)
    loss = blocks.select("loss", "Loss", controls.loss_options(state), state["loss"])
    if not state["lecture"]:
        formula = blocks.text(loss_to_fit(state["loss"], state).formula, "small")
        loss = blocks.group(
            loss, formula, style="field kernel", name="loss", title="Loss"
        )  # it looks like the kernel's
    data, *rest = blocks.without(controls.strip(context, loss, stack), [state["vary"]])
    return [data, chooser, *rest, *typed_boxes(context)]


def draw(context: Context[CompareState]) -> Screen:
    state = context.state
    by_name, status = fits_so_far(context)
    labelled = {
        columns.label(name, state): by_name.get(name) or Fit.awaited(experiment_of(name, state), status)
        for name in columns.shown(state)
    }
    fits, cells = list(labelled.values()), column_cells(context, labelled)
    areas = [[f"{part}{k + 1}" for k in range(len(fits))] for part in ("surface", "alpha")]
    widths = [1.0] * len(fits)
    in_plane = not isinstance(fits[0].plane, Undrawn)
    hint = hint_for(state, in_plane)
    if state["overlay"] or state["zoom"] == "losses":
        losses = list(dict.fromkeys(fit.experiment.loss for fit in fits))
        cells["losses"], hint = Cell(loss_figures.together(losses)), about_the_overlay(losses)
        areas, widths = [[*row, "losses"] for row in areas], [*widths, 1.5]
    if state["table"]:
        cells["table"] = Cell([table(state, by_name)])
        areas.append(["table"] * len(widths))

    def sentence(i: int) -> str:
        solved = ((label, fit.solution) for label, fit in labelled.items() if fit.solution)
        joint = " " if state["vary"] in ("loss", "kernel") else " gives "
        return "; ".join(f"{label}{joint}**α = {number(s.alpha[i])}** at u = {number(s.u[i])}" for label, s in solved)

    told_by = next((fit for fit in fits if fit.solution), fits[0])
    notes = display.notes(context, told_by, lambda _, which: [f"{sentence(i)}." for i in which])
    if told_by.solution is None and any(fit.pending for fit in fits):
        # Whether a point has an α is not yet known, and a point with no note cannot be lit.
        notes, hint = [], "Each column is drawn when its fit is ready."
    restart = next(filter(None, map(display.another_start, fits)), [])
    varied = VARIED[state["vary"]]
    return Screen(
        cells,
        [" ".join(row) for row in areas],
        columns=widths,
        rows=(67, 33, "auto")[: len(areas)],
        headline=f"**Same data, different {varied.plural}.** Each has its own fit, and a plot of its α.",
        top=strip(context, [fit.experiment for fit in fits]),
        settings=controls.settings(context),
        bottom=[
            blocks.summary(summary(state, labelled)),
            *truth.facts(state),
            *restart,
            *([OVER_MANY_SAMPLES] if varies_loss(state) and not state["lecture"] else []),
            blocks.group(
                blocks.toggle(
                    "overlay", "Plot the losses" if varies_loss(state) else "Plot the loss", state["overlay"]
                ),
                blocks.toggle("table", "Table", state["table"]),
            ),
        ],
        buttons=[
            columns.vary_menu(state),
            blocks.button("outlier", "Outlier preset"),
            *([controls.reset_button(state)] if in_plane else []),
        ],
        hint=hint,
        notes=notes,
        points=told_by.experiment.points,
    )


def on_outlier(state: CompareState) -> CompareState | WithNotice[CompareState]:
    # The data go first, so that a regression's losses are remembered.
    classifying = columns.reconcile(keys.with_data(state, data=OUTLIER["data"]))[0]
    return base.replacing_points(state, updated(classifying, **OUTLIER))


_PAGE = base.page(
    "compare",
    draw,
    panels=[*(f"{part}{k + 1}" for part in ("surface", "alpha") for k in range(loss_list.MOST)), "losses"],
    fields=[*columns.FIELDS, Flag("table", True, view=True), Flag("overlay", False, view=True)],
    reconcile=columns.reconcile,
    other_losses=lambda state: tabulated(state) if varies_loss(state) else state["losses"],
).handling(setters=columns.SETTERS, actions={"outlier": on_outlier})
PAGE = adding.addable(replace(_PAGE, fields=columns.for_every_column(_PAGE.fields), exports=saving.EXPERIMENT))
