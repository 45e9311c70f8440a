"""Compare: the same data under two to four losses, a column each."""

from dataclasses import replace

from representer.core.explain import narration, readout
from representer.core.explain.text import number
from representer.core.figures import shapes
from representer.core.figures.theorem import Scales
from representer.core.solver import measures
from representer.ui import blocks, controls, explore, several, shell
from representer.ui.experiment import FIELDS, SAMPLE_KEYS, Experiment, loss_named, losses_offered
from representer.ui.fields import Flag, State
from representer.ui.page import Block, Cell, Moment, Screen

OUTLIER = {key: FIELDS[key].default for key in (*SAMPLE_KEYS, "points", "bias")} | {
    "data": "outlier",
    "kernel": "linear",
    "C": 1.0,
    "loss": "hinge",
    "losses": ("hinge", "logistic", "squared-hinge", "exponential"),
}
#: With more points than this, losses that have no column wait for the end of a gesture.
LIVE_TABLE = 120
HEAD = ["Loss", "Flat part", "Kink", "Slope bound", "Zeros", "At the bound", "Largest |α|", "Training", "Test"]


def fit_of(name: str, moment: Moment) -> explore.Fit:
    now, before = (Experiment.of(s).but(loss=loss_named(name, moment.state)) for s in (moment.state, moment.before))
    return explore.Fit.of(moment, now, before, slot=name)


def row(name: str, state: State, fit: explore.Fit | None) -> list[str]:
    loss = loss_named(name, state)
    shape = [loss.label, narration.flat_part(loss), readout.kinks(loss), readout.slope_bound(loss)]
    if fit is None or fit.solution is None or not fit.solution.certificate.ok:
        return [*shape, "…" if fit is None else "not certified" if fit.solution else "no fit", "", "", "", ""]
    found = measures.counts(fit.solution)
    sizes = str(found["zero"]), str(found["bound"]), number(readout.largest(fit.solution))
    return [*shape, *sizes, *explore.errors(fit.solution, fit.experiment)]


def table(moment: Moment, fits: dict[str, explore.Fit]) -> Block:
    state, some = moment.state, next(iter(fits.values())).experiment
    names = list(fits) if state["lecture"] else losses_offered(state)
    wait = moment.gesture and len(some.points) > LIVE_TABLE
    rows = [row(name, state, fits.get(name) or (None if wait else fit_of(name, moment))) for name in names]
    kind = "error" if some.loss.task == "classification" else "RMSE"
    head = [*HEAD[:-2], *(f"{title} {kind}" for title in HEAD[-2:])]
    return blocks.table(head, rows, [k for k, name in enumerate(names) if name in fits], "Every loss on this data")


def headline(fit: explore.Fit) -> str:
    label, solution = fit.experiment.loss.label, fit.solution
    if solution is None or not solution.certificate.ok:
        return f"{label}: {'not certified' if solution else 'no fit'}"
    return f"{label}: {measures.counts(solution)['zero']} zeros"


def summary(fits: list[explore.Fit]) -> str:
    good = [fit.solution for fit in fits if fit.solution and fit.solution.certificate.ok]
    if not good:
        return narration.summary(fits[0].solution) if fits[0].solution else str(fits[0].result)
    boxes = ("box" if readout.has_box(s.problem.loss) else "no box" for s in good)
    sizes = (f"{s.problem.loss.label} **{number(readout.largest(s))}**" for s in good)
    parts = (f"{size} ({box})" for size, box in zip(sizes, boxes, strict=True))
    return f"Largest |α|: {', '.join(parts)}."


def draw(moment: Moment) -> Screen:
    state = moment.state
    fits = {name: fit_of(name, moment) for name in state["losses"]}
    first = next(iter(fits.values()))
    solved = [fit.solution for fit in fits.values() if fit.solution]
    scales = Scales.of(*(fit.scaled_by for fit in fits.values() if fit.scaled_by)) if solved else None
    cells = {}
    for k, fit in enumerate(fits.values(), start=1):
        cell = explore.surface_cell(
            fit, state, scales.largest_alpha if scales else 1, tools=not solved and k == 1, size=0.7
        )
        cells[f"surface{k}"] = replace(cell, content=replace(explore.bare(cell), title=headline(fit)))
        if fit.solution and scales:
            cells[f"alpha{k}"] = Cell(shapes.loss_and_alpha(fit.solution, scales), trail=True)
        else:
            cells[f"alpha{k}"] = Cell([blocks.plain(str(fit.result), "small")])
    columns = range(1, len(fits) + 1)
    areas = [" ".join(f"{part}{k}" for k in columns) for part in ("surface", "alpha")]
    if state["table"]:
        cells["table"] = Cell([table(moment, fits)])
        areas.append(" ".join(["table"] * len(fits)))

    def sentences(_: object, which: list[int]) -> list[str]:
        told = (
            (f"{s.problem.loss.label} **α = {number(s.alpha[i])}** at u = {number(s.u[i])}" for s in solved)
            for i in which
        )
        return ["; ".join(parts) + "." for parts in told]

    preset = state["data"] == "outlier" and state["kernel"] == "linear"
    return Screen(
        cells,
        areas,
        rows=(58, 42, "auto")[: len(areas)],
        headline="**Same data, different losses,** on shared axes.",
        side=controls.side(state, several.section(state, "Losses", "tiles wide")),
        top=[*controls.sliders(state, first.experiment, fits), *controls.pickers(state, loss=False)],
        bottom=[blocks.summary(summary(list(fits.values()))), blocks.toggle("table", "Table", state["table"])],
        buttons=[blocks.button("outlier", "Outlier preset"), *explore.edit_buttons(state)[1:]],
        hint="**Try:** drag a point deep into the other class. Which losses cap its α?"
        if preset
        else "**Try:** point at a marker to light it in every column, and drag it to refit them all.",
        notes=explore.notes(next((fit for fit in fits.values() if fit.solution), first), moment, sentences),
    )


PAGE = explore.page(
    "compare",
    draw,
    panels=[f"{part}{k}" for part in ("surface", "alpha") for k in range(1, several.MOST + 1)],
    fields=[several.FIELD, Flag("table", True, view=True)],
    handlers={"losses": several.choose, "outlier": lambda state, _: state | OUTLIER},
    then=several.settle,
    one_fit=False,
)

if __name__ == "__main__":
    shell.show(PAGE)
