"""The studio: draw a loss by the graph of its slope, and watch the coefficients follow."""

from dataclasses import replace
from functools import partial

from representer.core import InputError
from representer.core.explain import readout
from representer.core.figures import points, shapes, theorem
from representer.core.model.losses import SlopeGraph, TableLoss
from representer.core.solver.solution import Solution
from representer.core.studio import shaping
from representer.core.studio.challenges import CHALLENGES
from representer.core.studio.shaping import MORPHS
from representer.ui import blocks, controls, editing, explore, shell
from representer.ui.experiment import DRAWN, FIELDS, SAMPLE_KEYS, Experiment, loss_named, losses_offered, task_of
from representer.ui.fields import Choice, Number, State
from representer.ui.page import Block, Cell, Moment, Screen

#: Every challenge is played on the lab's opening experiment.
FIXED = {key: FIELDS[key].default for key in (*SAMPLE_KEYS, "points", "kernel", "sigma", "C", "bias")}
AMOUNTS = {name: Number(name, 0, 0, morph.most, 0.02, morph.label) for name, morph in MORPHS.items()}
CHALLENGE = Choice("challenge", "", ["", *CHALLENGES])
TOOLS = [
    editing.tool("move", "drag", "Drag a handle"),
    editing.tool("add", "place", "Click to add a handle", "Add"),
    editing.tool("remove", "pick", "Click a handle to remove it"),
    editing.tool("kink", "pick", "Click a handle to make or unmake a kink"),
]


def drawable(state: State) -> list[str]:
    return [name for name in losses_offered(state) if isinstance(loss_named(name, state), TableLoss)]


def graph_of(state: State) -> SlopeGraph:
    loss = loss_named(state["loss"], state)
    assert isinstance(loss, TableLoss)
    return loss.graph._replace(points=tuple(dict.fromkeys(loss.graph.points)))


def drawn(state: State, graph: SlopeGraph) -> State:
    tails = {"left_curvature": graph.left_curvature, "right_curvature": graph.right_curvature}
    return state | tails | {"loss": DRAWN, "slopes": tuple(graph.points)}


def on_handle(state: State, gesture: editing.Gesture) -> State:
    graph, tool = graph_of(state), gesture["tool"]
    if tool == "add":
        return drawn(state, shaping.add(graph, gesture["to"], gesture["reach"]))
    i = min(gesture["id"], len(graph.points) - 1)
    if tool == "move":
        return drawn(state, shaping.move(graph, i, gesture["to"], gesture["reach"]))
    return drawn(state, shaping.remove(graph, i) if tool == "remove" else shaping.toggle_kink(graph, i))


def on_tail(state: State, gesture: editing.Gesture) -> State:
    if gesture["tool"] != "move":
        raise InputError("That handle sets how the tail bends. Drag it with the Move tool")
    return drawn(state, shaping.bend(graph_of(state), gesture["id"], gesture["to"], gesture["reach"]))


def on_morph(name: str, state: State, text: object) -> State:
    return drawn(state, MORPHS[name].at(AMOUNTS[name].read(str(text))))


def on_challenge(state: State, name: str) -> State:
    return state | {"challenge": CHALLENGE.read(name)} | (FIXED | {"loss": "hinge"} if name else {})


def settle(state: State) -> tuple[State, list[str]]:
    faults, shapes_offered = [], drawable(state)
    if state["loss"] not in shapes_offered:
        faults.append(f"loss: {state['loss']} is not piecewise linear-quadratic, so it cannot be drawn")
        state = state | {"loss": DRAWN if DRAWN in shapes_offered else shapes_offered[0]}
    if state["challenge"] and any(state[key] != value for key, value in FIXED.items()):
        faults.append("challenge: it needs its own data, kernel, bias and C")
        state = state | {"challenge": ""}
    return state, faults


def side(state: State, graph: SlopeGraph) -> list[Block]:
    starts = blocks.choice("loss", "Start from", controls.loss_options(state, drawable(state)), state["loss"], "tiles")
    code = repr(loss_named(DRAWN, drawn(state, graph)))
    uses = [blocks.link(page.capitalize(), page) for page in ("lab", "compare", "path")]
    section = blocks.group(
        starts,
        blocks.copy("code", "Copy as code", code, help=code),
        blocks.group(blocks.text("Use this loss in"), *uses),
        style="section",
        name="loss",
        title="Start from",
    )
    return [section] if state["challenge"] and not state["lecture"] else controls.side(state, section)


def verdict(name: str, solution: Solution) -> Block:
    goals = CHALLENGES[name].judge(solution)
    won = all(met for _, met in goals)
    lines = [blocks.text(f"{'✓' if met else '✗'} {goal}", "met" if met else "unmet") for goal, met in goals]
    return blocks.group(
        blocks.text("**Solved!**" if won else "**Needed:**", "met" if won else ""), *lines, style="row goals"
    )


def hint(amounts: State, solution: Solution | None) -> str:
    morph = next((name for name, amount in amounts.items() if amount), None)
    if morph and solution and solution.certificate.ok:
        return readout.morph_effect(morph, solution)
    return (
        "**Try:** drag a handle on the slope graph. A stretch at slope 0 is a flat part; an upright stretch is a kink."
    )


def draw(moment: Moment) -> Screen:
    state, fit = moment.state, explore.current(moment)
    loss, graph, solution, challenge = fit.experiment.loss, graph_of(state), fit.solution, state["challenge"]
    held = moment.before if fit.held else state
    u, value, slope = shapes.studio_axes(Experiment.of(held).loss, graph_of(held))
    shape = replace(theorem.bare_loss(loss, replace(u, title=""), value), title="Your loss", margin={"l": 56})
    editor = shapes.slope_editor(solution, loss, graph, u, slope)
    cells = {"loss": Cell(shape), "slope": Cell(editor, {"event": "handle", "tools": TOOLS, "variants": []})}
    if solution:
        scales = fit.scales()
        shape.traces += points.by_state(solution, solution.u, loss.value(solution.u), 8)
        cells["loss"].tangents = theorem.tangents(solution)
        rows = readout.predictions(solution) if solution.certificate.ok else []
        cells["surface"] = explore.surface_cell(fit, state, scales.largest_alpha, tools=False, editable=not challenge)
        cells["bounds"] = Cell(theorem.bounds_panel(solution, scales))
        cells["readout"] = Cell([blocks.table(["", "The shape predicts", "This fit shows"], rows, label="Readout")])
    else:
        cells["surface"] = explore.surface_cell(fit, state, 1)

    classify = task_of(state) == "classification"
    amounts = {name: morph.amount(graph) for name, morph in MORPHS.items() if classify and not challenge}
    options = [blocks.option("", "None"), *(blocks.option(name, c.title) for name, c in CHALLENGES.items())]
    top = [blocks.select("challenge", "Challenge", options, challenge)]
    if challenge and solution:
        top += [blocks.text("Two moons, C = 10.", "small"), verdict(challenge, solution)]
    else:
        top = [*controls.sliders(state, fit.experiment, []), *top, *controls.pickers(state, loss=False)]
        top.append(
            blocks.group(*(blocks.slider(AMOUNTS[name], amounts) for name in amounts), style="sliders", name="morphs")
        )
    return Screen(
        cells,
        ["loss surface bounds", "slope surface bounds", "slope readout readout"],
        columns=(39, 38, 23),
        rows=(52, 44, "auto"),
        headline="**Draw a loss.** It is convex as long as its slope never goes down.",
        side=side(state, graph),
        top=top,
        bottom=explore.facts(fit),
        hint=hint(amounts, solution),
        notes=explore.notes(fit, moment),
    )


PAGE = explore.page(
    "studio",
    draw,
    panels=["loss", "slope", "surface", "bounds"],
    fields=[CHALLENGE],
    handlers={
        "handle": on_handle,
        "tail": on_tail,
        "challenge": on_challenge,
        **{name: partial(on_morph, name) for name in MORPHS},
    },
    then=settle,
    controls=["morphs"],
)

if __name__ == "__main__":
    shell.show(PAGE)
