"""The studio: draw a loss by the graph of its slope, and watch the coefficients follow."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from ..core.explain import law, narration, readout
from ..core.figures import points, shapes, theorem
from ..core.model.losses import SlopeGraph
from ..core.solver.solution import Solution
from ..core.studio.challenges import CHALLENGES
from ..core.studio.shaping import MORPHS
from ..ui.explore import EXPLORE_PAGES, base, controls, display, keys, saving, truth
from ..ui.explore.experiment import Experiment
from ..ui.explore.fit import DRAGS, Fit
from ..ui.explore.handles import EDITORS, TOOLBAR, as_shown, drawable, drawn, graph_of, with_graph
from ..ui.explore.keys import DRAWN, loss_named
from ..ui.explore.sliders import model_sliders
from ..ui.page import Context, Export, Navigation, Page, WithNotice
from ..ui.protocol.blocks import Block
from ..ui.state.fields import Choice, Fault, Number, require_distinct
from ..ui.state.values import State, updated
from ..ui.view import blocks
from ..ui.view.screen import Cell, Screen

#: Every challenge is played on the lab's opening experiment.
FIXED = keys.defaults(*keys.SAMPLE_KEYS, "points", "kernel", "sigma", "C", "weight", "bias", "cap")
AMOUNTS = {name: Number(name, 0, 0, morph.most, 0.02, morph.label) for name, morph in MORPHS.items()}
require_distinct(*keys.FIELDS, *AMOUNTS)
CHALLENGE = Choice("challenge", "", ["", *CHALLENGES])
CONVEX = "It is convex as long as its slope never goes down."
CAPPED = "With the cap, its slope drops back to 0, so it is no longer convex."
HINT = "**Try:** drag a handle on the slope graph. A stretch at slope 0 is a flat part; an upright stretch is a kink."


class StudioState(keys.ExperimentState):
    challenge: str


def on_morph(name: str, state: StudioState, text: str) -> StudioState | WithNotice[StudioState]:
    """A morph starts from the hinge, whatever is on screen."""
    morph, graph = MORPHS[name], graph_of(state)
    changed, in_family = morph.at(AMOUNTS[name].read(text)), morph.at(morph.amount(graph)) == graph
    if in_family and as_shown(state)["loss"] == DRAWN:
        return with_graph(state, changed)
    if in_family or state["slopes"] is not None:
        return drawn(state, changed, anew=True)
    was = narration.name(loss_named(state["loss"], state))
    return WithNotice(
        with_graph(state, changed), f"This slider changes the hinge, so it has replaced {was}. Undo brings it back."
    )


def on_challenge(state: StudioState, name: str) -> Navigation:
    return Navigation("studio", {"challenge": CHALLENGE.read(name)}, carry=True)


def on_solve(state: StudioState) -> StudioState | WithNotice[StudioState]:
    return drawn(state, CHALLENGES[state["challenge"]].solution, anew=True) if state["challenge"] else state


def reconcile(state: StudioState) -> tuple[StudioState, list[Fault]]:
    if not state["challenge"] or updated(state, **FIXED) == state:
        return keys.reconcile(state)
    state, faults = keys.reconcile(updated(state, **FIXED))
    return state, [Fault("challenge", "it needs its own data, kernel, bias and C"), *faults]


def uses(state: StudioState) -> list[Block]:
    """Links that take the loss on screen, and nothing else, to the visitor's experiment on the other pages."""
    name = state["loss"]
    carried = {
        *(["slopes"] if name == DRAWN else []),
        *(["cap"] if state["cap"] else []),
        *loss_named(name, state).parameters(),
    }
    query = {"use": name} | {key: keys.FIELDS[key].write(value) for key, value in state.items() if key in carried}
    return [blocks.link(title, page, query, carry=True) for page, title in EXPLORE_PAGES.items() if page != "studio"]


def taking_away(state: StudioState, graph: SlopeGraph) -> Block:
    code = blocks.copy("code", "Copy as code", repr(keys.loss_to_fit(DRAWN, with_graph(state, graph))))
    return blocks.popover("Use this loss", *uses(state), code, icon="next", style="menu")


def verdict(name: str, solution: Solution) -> Block:
    goals = CHALLENGES[name].judge(solution)
    won = all(met for _, met in goals)
    lines = [blocks.text(f"{'✓' if met else '✗'} {goal}", "met" if met else "unmet") for goal, met in goals]
    heading = blocks.text("**Solved!**", "met") if won else blocks.text("**Needed:**")
    offer = [] if won else [blocks.button("solve", "Show a solution")]
    return blocks.group(heading, *lines, *offer, style="row goals")


def challenge_menu(state: StudioState) -> Block:
    options = [blocks.option("", "None"), *(blocks.option(name, c.title) for name, c in CHALLENGES.items())]
    return blocks.select("challenge", "Challenge", options, state["challenge"])


def top(context: Context[StudioState], fit: Fit, amounts: State) -> list[Block]:
    state = context.state
    start = controls.loss_control(state, "Start from", drawable(state))
    if state["challenge"] and fit.solution:
        setting = blocks.text("On two moons, with C = 10. None returns to your own experiment.", "small")
        goals = blocks.group(verdict(state["challenge"], fit.solution), setting, style="stack challenge")
        return [*([] if state["lecture"] else [start]), challenge_menu(state), goals]
    morphs = blocks.group(*(blocks.slider(AMOUNTS[name], amounts) for name in amounts), style="morphs", name="morphs")
    return [*controls.strip(context, start, model_sliders(state, fit.experiment, [])), challenge_menu(state), morphs]


def morph_effect(amounts: State, solution: Solution | None) -> str:
    morph = next((name for name, amount in amounts.items() if amount), None)
    return readout.morph_effect(morph, solution) if morph and solution else ""


def stand_in_warning(chosen: StudioState, shown: StudioState) -> str:
    if chosen["loss"] == shown["loss"]:
        return ""
    theirs, ours = (narration.name(loss_named(state["loss"], state)) for state in (chosen, shown))
    if loss_named(chosen["loss"], chosen).is_constraint:
        why = "has an infinite slope, which cannot be drawn"
    else:
        why = "curves everywhere, so it has no corners to drag"
    return f"{theirs.capitalize()} {why}, and {ours} is shown here. The other pages keep your choice until you draw."


def draw(context: Context[StudioState]) -> Screen:
    chosen = context.before if context.gesture else context.state  # a warning must not come or go under the pointer
    context = replace(context, state=as_shown(context.state), before=as_shown(context.before))
    state, fit = context.state, Fit.current(context)
    loss, graph, solution = fit.experiment.loss, graph_of(state), fit.solution
    held = context.before if context.gesture in DRAGS else state
    u, value, slope = shapes.studio_axes(Experiment.of(held).loss, graph_of(held))
    shape = replace(theorem.bare_loss(loss, replace(u, title=""), value), title="Your loss", margin={"l": 56})
    editor = shapes.slope_editor(solution, loss, graph, u, slope)
    cells = {"loss": Cell(shape), "slope": Cell(editor, TOOLBAR)}
    if solution:
        scales, editable = fit.scales(), not state["challenge"]
        shape.traces += points.by_state(solution, solution.u, loss.value(solution.u), 8)
        cells["loss"].tangents = theorem.tangents(solution)
        rows = [*readout.predictions(solution), law.row(solution, truth.of(state))] if fit.certified else []
        cells["surface"] = display.surface_cell(context, fit, scales.largest_alpha, tools=False, editable=editable)
        cells["bounds"] = Cell(theorem.bounds_panel(solution, scales))
        cells["readout"] = Cell([blocks.table(["", "The shape predicts", "This fit shows"], rows, label="Readout")])
    else:
        cells["surface"] = display.surface_cell(context, fit, 1)
    amounts = {name: morph.amount(graph) for name, morph in MORPHS.items()}
    if loss.task != "classification" or state["challenge"]:
        amounts = {}
    effect = "" if loss.capped_parts else morph_effect(amounts, fit.certified)
    return Screen(
        cells,
        ["loss surface bounds", "slope surface bounds", "slope readout readout"],
        columns=(39, 38, 23),
        rows=(52, 44, "auto"),
        headline=f"**Draw a loss.** {CAPPED if loss.capped_parts else CONVEX}",
        top=top(context, fit, amounts),
        settings=[] if state["challenge"] else controls.settings(context),
        statement=[blocks.text(effect, "effect")] if state["lecture"] and effect else [],
        bottom=display.facts(fit, *display.another_start(fit), least_error=truth.facts(state)),
        buttons=[taking_away(state, graph), controls.reset_button(state)],
        hint=effect or HINT,
        notes=display.notes(context, fit),
        points=fit.experiment.points,
        warning=stand_in_warning(chosen, as_shown(chosen)),
    )


def of_shown(export: Export) -> Export:
    """A saved fit is the one on screen."""
    return export._replace(write=lambda page, query, c: export.write(page, query, replace(c, state=as_shown(c.state))))


STUDIO = replace(
    base.page(
        "studio",
        draw,
        panels=["loss", "slope", "surface", "bounds"],
        fields=[CHALLENGE],
        reconcile=reconcile,
        controls=["morphs"],
    ).handling(
        setters={"challenge": on_challenge, **{name: partial(on_morph, name) for name in MORPHS}},
        actions={"solve": on_solve},
        editors=EDITORS,
    ),
    exports=saving.EXPERIMENT | {name: of_shown(export) for name, export in saving.FIT.items()},
)


def page(query: Mapping[str, str]) -> Page[StudioState]:
    """Each challenge has a store of its own, so playing one leaves the visitor's experiment alone."""
    challenge = query.get("challenge", "")
    return replace(STUDIO, store=f"challenge {challenge}") if challenge in CHALLENGES else STUDIO
