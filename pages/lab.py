"""The lab: one fit, and the theorem in four linked panels."""

from representer.core.explain import narration
from representer.core.figures import theorem
from representer.ui.explore import base, controls, display
from representer.ui.explore.fit import Fit
from representer.ui.explore.keys import ExperimentState
from representer.ui.lessons import adding
from representer.ui.page import Context
from representer.ui.view import blocks
from representer.ui.view.screen import Cell, Screen


def hint(fit: Fit) -> str:
    if fit.solution is None:
        return ""
    loss = fit.experiment.loss
    sparse, dense = ("Hinge", "Logistic") if loss.task == "classification" else ("ε-insensitive", "Huber")
    if "zero" in fit.solution.state and loss.flat:
        where = "toward the other class" if loss.task == "classification" else "out of the tube"
        return f"**Try:** drag a hollow point {where} and watch its α, or pick the {dense} loss and watch the zeros go."
    remedy = "raise C" if loss.flat else f"pick the {sparse} loss"
    return f"**Try:** point at any marker to see why its α is what it is, or {remedy} and look for zeros."


def draw(context: Context[ExperimentState]) -> Screen:
    state, fit = context.state, Fit.current(context)
    if solution := fit.solution:
        scales = fit.scales()
        cells = {
            "surface": display.surface_cell(context, fit, scales.largest_alpha),
            "loss": Cell(theorem.loss_panel(solution, scales), tangents=theorem.tangents(solution)),
            "subgradient": Cell(theorem.subgradient_panel(solution, scales), trail=True),
            "bounds": Cell(theorem.bounds_panel(solution, scales)),
        }
        areas = ["surface loss bounds", "surface subgradient bounds"]
    else:
        cells = {"surface": display.surface_cell(context, fit, 1), "why": Cell([blocks.plain(fit.reason, "empty")])}
        areas = ["surface why why", "surface why why"]
    side = controls.side(state, controls.loss_section(state))
    if side:
        side.append(blocks.link("New here? Start at lesson 1", "problem"))
    return Screen(
        cells,
        areas,
        columns=(44, 35, 21),
        rows=(44, 56),
        headline=narration.problem(fit.experiment.loss, state["bias"]),
        side=side,
        top=[
            *controls.sliders(state, fit.experiment, [state["loss"]]),
            *controls.menus(state, controls.loss_menu(state)),
        ],
        bottom=display.facts(fit),
        buttons=[controls.clear_button(state), controls.reset_button(state), adding.BUTTON],
        hint=hint(fit),
        notes=display.notes(context, fit),
    )


PAGE = base.page("lab", draw, panels=["surface", "loss", "subgradient", "bounds"])
PAGE = adding.addable(PAGE)
