"""The path: every fit along C or the kernel's width, a map of both, or several samples along any slider."""

from dataclasses import replace
from functools import partial

from ..core.evaluation.paths import FOLDS, Path, Sweep
from ..core.explain.text import count, number
from ..core.figures import path as figures
from ..core.figures.panel import Panel
from ..core.figures.theorem import Scales
from ..core.model.kernels import KERNELS
from ..core.model.losses import LOSSES
from ..core.model.parameters import parameters_of
from ..core.solver.fitting import fit_quietly
from ..ui.explore import base, controls, display, grid, keys, loss_list, sampled, truth
from ..ui.explore.experiment import Experiment, host_for
from ..ui.explore.fit import DRAGS, Fit
from ..ui.explore.grid import GRID
from ..ui.explore.sliders import model_sliders
from ..ui.jobs import Job
from ..ui.page import Context
from ..ui.protocol.blocks import Block
from ..ui.state.fields import Choice, Fault, Flag, Number, always
from ..ui.state.values import State, updated
from ..ui.view import blocks
from ..ui.view.screen import Cell, Cursor, Screen

SWEPT_KEYS = ("C", "n", "noise", "flip", "cap", "weight", *parameters_of(*KERNELS.values(), *LOSSES.values()))
SYMBOLS = {key: sampled.slider_of(key).symbol for key in SWEPT_KEYS}
#: In the menu, where a symbol alone would say too little.
NAMES = {
    "flip": "flipped labels",
    "width": "w, the kink's rounding",
    "cap": "the cap on the loss",
    "weight": "the class weight",
}
ALONG = Choice("along", "C", [*SYMBOLS, GRID], applies=always, view=True)
NO_SLIDER = "these data, losses and kernel have no such slider"
STAGES = 3
CURVES = {"counts": figures.counts, "errors": figures.errors, "shares": figures.shares}
SIZES = {"C": 71, "sigma": 47}
STOPS = {key: field.stops(size) for key, size in SIZES.items() if isinstance(field := keys.FIELDS[key], Number)}


class PathState(loss_list.LossListState):
    along: str
    colour: str
    relative: bool
    samples: bool


def reconcile(state: PathState) -> tuple[PathState, list[Fault]]:
    """A capped loss always descends from the uncapped fit here, so that the fit at the cursor is on the path."""
    state, faults = loss_list.reconcile(updated(state, start=0))
    if state["colour"] not in grid.colours_offered(Experiment.of(state)):
        faults = [*faults, Fault("colour", "these data have no test points to use as a validation set")]
        state = updated(state, colour=grid.COLOUR.default)
    if state["along"] in (GRID, *sampled.sweepable(state)):
        return state, faults
    reason = f"the {state['kernel']} kernel has no width" if state["along"] == "sigma" else NO_SLIDER
    return updated(state, along="C"), [*faults, Fault("along", reason)]


def on_along(state: PathState, text: str) -> PathState:
    """The fit on screen becomes one that has this slider."""
    along = ALONG.read(text)
    if along == "cap":
        state = base.switch_cap(state, "1")
    return updated(state, along=along, loss=next(iter(sampled.owners(along, state)), state["loss"]))


def is_sampled(state: PathState) -> bool:
    """Only along C and σ do the points stay and the α have paths worth following."""
    return state["along"] != GRID and (state["samples"] or state["along"] not in STOPS)


def losses_shown(state: PathState) -> list[str]:
    return [] if state["along"] == GRID else [*state["losses"], *sampled.owners(state["along"], state)]


def cursor_value(state: State) -> float:
    return float(state[state["along"]])


def sweep_of(context: Context[PathState]) -> tuple[Sweep, Job[None]]:
    """This visitor's sweep, taken a slice further. A change to anything but the cursor starts another."""
    state, along = context.state, context.state["along"]
    first = Experiment.of(updated(state, **{along: STOPS[along][0]}))
    others = tuple(keys.loss_to_fit(name, state) for name in state["losses"])

    def make() -> Sweep:
        solve = partial(host_for(context.host, len(first.points)).run_long, fit_quietly)
        path = Path(first.loss, first.kernel, first.C, first.bias, along, STOPS[along], solve, first.class_weight)
        return Sweep(path, first.plane, first.points, first.dataset.test, others)

    sweep = context.cache.get("sweep", (first, along, others), make)
    return sweep, context.jobs.run("sweep", sweep, sweep.steps, sweep.total, "fits")


def sweep_panels(context: Context[PathState], sweep: Sweep, job: Job[None]) -> dict[str, Panel]:
    relative = context.state["relative"]
    # The α's are nearly all that a frame holds, so while they come in they are drawn only now and then.
    stage = len(sweep.solutions) * STAGES // len(sweep.path.values) if job.running else len(sweep.solutions)
    return {
        "alphas": context.cache.get(
            "alphas", (job, job.running, stage, relative), partial(figures.alphas, sweep, relative)
        ),
        **context.cache.get("curves", (job, job.done), lambda: {name: draw(sweep) for name, draw in CURVES.items()}),
    }


def current_fit(context: Context[PathState]) -> Fit:
    """Only a drag leaves the earlier outline behind."""
    fit = Fit.current(context)
    return fit if context.gesture in DRAGS else replace(fit, earlier=fit.experiment)


def fit_at_cursor(context: Context[PathState], sweep: Sweep) -> Fit:
    """While scrubbing it is the path's own fit."""
    experiment, along = Experiment.of(context.state), context.state["along"]
    known = dict(zip(STOPS[along], sweep.solutions, strict=False)).get(cursor_value(context.state))
    if known and context.gesture == along:
        return Fit(experiment, known, "", experiment, experiment.plane, known)
    return current_fit(context)


def status(sweep: Sweep, job: Job[None]) -> tuple[list[Block], str]:
    """A button to the best value, if there is one, and the hint."""
    along, symbol = sweep.path.along, SYMBOLS[sweep.path.along]
    if not job.finished:
        return [], "Fitting along the path…" if job.running else "Fitting has stopped, so the path is not complete."
    if along == "C" and sweep.path.loss.is_constraint:
        return [], "**C has no effect on the hard margin,** so its curves are level. Pick the Hinge loss to see a path."
    missing = sweep.solutions.count(None)
    gaps = f" Gaps: no certified fit at {count(missing, 'value')}." if missing else ""
    if sweep.best is None:
        return [], f"There are too few points, or too few fits, to cross-validate.{gaps}"
    best = f"{symbol} = {number(sweep.best)}"
    told = f"**{best} has the best {FOLDS}-fold cross-validated error.** The test points played no part in choosing it."
    return [blocks.sets(along, f"Go to {best}", sweep.best)], told + gaps


def surface_cell(context: Context[PathState], fit: Fit) -> Cell:
    state: State = context.state
    along = state["along"]
    shown = grid.keys_varied(fit.experiment) if along == GRID else [along]
    largest = Scales.of(fit.solution).largest_alpha if fit.solution else 1
    surface = display.surface_cell(context, fit, largest, tools=not fit.solution, size=0.8)
    whose = fit.experiment.loss.label if is_sampled(context.state) else "The fit"
    values = [f"{SYMBOLS[key]} = {number(state[key], 6)}" for key in shown if state[key] is not None]
    where = f"at {', '.join(values)}" if values else "with no cap"
    return display.retitled(surface, f"{whose} {where}", state["zoom"] == "surface" or along == GRID)


def mapped(state: PathState) -> str:
    return " and ".join(SYMBOLS[key] for key in grid.keys_varied(Experiment.of(state)))


def sweeping(state: PathState) -> Block:
    """What is swept, and how it is shown."""
    along, relative, samples = state["along"], state["relative"], state["samples"]
    ways = [blocks.option(key, f"Along {NAMES.get(key, SYMBOLS[key])}") for key in sampled.sweepable(state)]
    ways.insert(0, blocks.option(GRID, f"Map of {mapped(state)}"))
    parts = [blocks.select("along", "Sweep", ways, along)]
    if along == GRID:
        return blocks.group(*parts, grid.colour_menu(state), style="row sweeping")
    if along in STOPS:
        about = "Compare the losses over several samples, with the spread between them"
        parts.append(blocks.sets("samples", "Many samples", int(not samples), pressed=samples, help=about))
    if not is_sampled(state):
        about = "Plot each α as a share of C"
        parts.append(blocks.sets("relative", "α / C", int(not relative), pressed=relative, help=about))
    if not sampled.owners(along, state):
        parts.append(loss_list.menu(state, "Losses"))
    return blocks.group(*parts, style="row sweeping")


def draw(context: Context[PathState]) -> Screen:
    state, along = context.state, context.state["along"]
    to_best: list[Block] = []
    facts: list[Block] = []
    whole_range = f"**The whole range of {NAMES.get(along) or SYMBOLS.get(along)}.**"
    if along == GRID:
        fit, (cell, to_best, facts, hint) = current_fit(context), grid.draw(context)
        cells, areas = {"map": cell}, ["surface map"]
        headline = f"**A map of {mapped(state)}.** Point at a square to see its fit, and click to take it."
    elif is_sampled(state):
        cells, areas, hint = sampled.sweep(context, along)
        fit, headline = current_fit(context), f"{whole_range} Drag the cursor to see the fit there."
    else:
        sweep, job = sweep_of(context)
        fit, (to_best, hint) = fit_at_cursor(context, sweep), status(sweep, job)
        cursor = Cursor.log(along, cursor_value(state), STOPS[along])
        cells = {name: Cell(panel, cursor=cursor) for name, panel in sweep_panels(context, sweep, job).items()}
        areas = ["surface alphas alphas", "shares counts errors"]
        headline = f"{whole_range} Drag the cursor, or point at a line to light its point."

    sliders = model_sliders(state, fit.experiment, [state["loss"], *losses_shown(state)])
    for block in sliders:
        if block["kind"] == "slider" and block["name"] == along and not is_sampled(state):
            block["stops"] = list(STOPS[along])
    lecture = state["lecture"]
    return Screen(
        {"surface": surface_cell(context, fit), **cells},
        areas,
        rows=() if along == GRID else (50, 50) if is_sampled(state) else (57, 43),
        headline=headline,
        top=[*controls.strip(context, controls.loss_control(state), sliders), *([sweeping(state)] if lecture else [])],
        settings=controls.settings(context),
        bottom=display.facts(fit, least_error=[*truth.facts(state), *facts]),
        buttons=[*to_best, *([] if lecture else [sweeping(state)]), controls.reset_button(state)],
        hint=hint,
        notes=display.notes(context, fit),
        points=fit.experiment.points,
    )


PAGE = base.page(
    "path",
    draw,
    panels=["surface", "alphas", "counts", "errors", "shares", "trade", "pruning", "map"],
    fields=[
        ALONG,
        grid.COLOUR,
        Flag("relative", False, view=True),
        Flag("samples", False, view=True),
        *loss_list.FIELDS,
    ],
    reconcile=reconcile,
    other_losses=losses_shown,
    controls=[grid.SQUARE],
).handling(setters={"losses": loss_list.choose, "along": on_along, grid.SQUARE: grid.on_square})
