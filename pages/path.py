"""The path: every fit along C, or along the kernel's width."""

from dataclasses import replace

from representer.core.explain.text import count, number
from representer.core.figures import path as figures
from representer.core.figures.panel import Panel
from representer.core.figures.theorem import Scales
from representer.core.model.kernels import KERNELS
from representer.core.solver.paths import FOLDS, Path, Sweep
from representer.ui import blocks, controls, explore, several, shell, turns
from representer.ui.experiment import FIELDS, Experiment, loss_named, solve
from representer.ui.fields import Choice, Flag, Number, State, always
from representer.ui.page import Block, Cell, Cursor, Moment, Screen

SYMBOLS = {"C": "C", "sigma": "σ"}
STOPS = {key: field.stops(size) for key, size in (("C", 71), ("sigma", 47)) if isinstance(field := FIELDS[key], Number)}


def settle(state: State) -> tuple[State, list[str]]:
    state, faults = several.settle(state)
    if state["along"] != "C" and state["along"] not in KERNELS[state["kernel"]].parameters():
        return state | {"along": "C"}, [*faults, f"along: the {state['kernel']} kernel has no width"]
    return state, faults


def sweep_of(moment: Moment) -> Sweep:
    """This visitor's sweep, taken a slice further. A change to anything but the cursor starts another."""
    state, along = moment.state, moment.state["along"]
    base = Experiment.of(state | {along: STOPS[along][0]})
    key = base, along, tuple(loss_named(name, state) for name in state["losses"])
    if moment.memo.get("swept") != key:
        path = Path(base.loss, base.kernel, base.C, base.bias, along, STOPS[along], solve)
        moment.memo.update(swept=key, sweep=Sweep(path, base.plane, base.points, base.dataset.test, key[2]))
    return moment.memo["sweep"].advance(turns.slice_seconds() / (5 if moment.gesture else 1))


def panels_of(sweep: Sweep, moment: Moment) -> dict[str, Panel]:
    """Kept while the sweep stands still, so that moving the cursor does not send them again."""
    key = sweep, sweep.done, moment.state["relative"]
    if moment.memo.get("drawn") != key:
        others = {"counts": figures.counts(sweep), "errors": figures.errors(sweep), "shares": figures.shares(sweep)}
        moment.memo.update(drawn=key, panels={"alphas": figures.alphas(sweep, key[2])} | others)
    return moment.memo["panels"]


def status(sweep: Sweep) -> tuple[list[Block], str]:
    along, symbol = sweep.path.along, SYMBOLS[sweep.path.along]
    if not sweep.finished:
        return [
            blocks.progress(f"{sweep.done} of {sweep.total} fits", sweep.done, sweep.total)
        ], "Fitting along the path…"
    missing = sweep.solutions.count(None)
    gaps = f" Gaps: no certified fit at {count(missing, 'value')}." if missing else ""
    if sweep.best is None:
        return [], f"There are too few points, or too few fits, to cross-validate.{gaps}"
    best = f"{symbol} = {number(sweep.best)}"
    told = f"**{best} has the best {FOLDS}-fold cross-validated error.** The test points played no part in choosing it."
    return [blocks.button(along, f"Go to {best}", sweep.best)], told + gaps


def draw(moment: Moment) -> Screen:
    state, along = moment.state, moment.state["along"]
    sweep, stops = sweep_of(moment), STOPS[along]
    experiment = Experiment.of(state)
    # While scrubbing, the surface is the path's own fit.
    known = dict(zip(stops, sweep.solutions, strict=False)).get(state[along]) if moment.gesture == along else None
    fit = explore.Fit(experiment, known, experiment, experiment.plane, False) if known else explore.current(moment)
    fit = replace(fit, earlier=fit.earlier if fit.held else experiment)
    largest = Scales.of(fit.solution).largest_alpha if fit.solution else 1
    surface = explore.surface_cell(fit, state, largest, tools=not fit.solution, size=0.8)
    title = f"The fit at {SYMBOLS[along]} = {number(state[along], 6)}"
    cursor = Cursor.log(along, state[along], stops)
    cells = {"surface": replace(surface, content=replace(explore.bare(surface), title=title))}
    cells |= {name: Cell(panel, cursor=cursor) for name, panel in panels_of(sweep, moment).items()}

    sliders = controls.sliders(state, experiment, [state["loss"], *state["losses"]])
    sliders = [block | {"play": True, "stops": stops} if block["name"] == along else block for block in sliders]
    ways = [
        blocks.option(key, f"Along {SYMBOLS[key]}") for key in STOPS if key in ("C", *experiment.kernel.parameters())
    ]
    progress, hint = status(sweep)
    side = controls.side(state, controls.loss_section(state))
    return Screen(
        cells,
        ["surface alphas alphas", "shares counts errors"],
        rows=(57, 43),
        headline=f"**The whole range of {SYMBOLS[along]}.** Drag the cursor, or point at a line to light its point.",
        side=side and [*side, several.section(state, "Share plot", "segments")],
        top=[*sliders, *controls.pickers(state)],
        bottom=explore.facts(fit),
        buttons=[
            *progress,
            blocks.choice("along", "Sweep", ways, along),
            blocks.button("relative", "α / C", int(not state["relative"]), pressed=state["relative"]),
        ],
        hint=hint,
        notes=explore.notes(fit, moment),
        unfinished=not sweep.finished,
        ahead=(along, stops),
    )


PAGE = explore.page(
    "path",
    draw,
    panels=["surface", "alphas", "counts", "errors", "shares"],
    fields=[
        Choice("along", "C", SYMBOLS, applies=always, view=True),
        Flag("relative", False, view=True),
        several.FIELD,
    ],
    handlers={"losses": several.choose},
    then=settle,
)

if __name__ == "__main__":
    shell.show(PAGE)
