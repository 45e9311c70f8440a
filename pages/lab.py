"""The lab: one fit, and the theorem in four linked panels."""

from representer.core.explain import narration
from representer.core.figures import theorem
from representer.ui import blocks, controls, explore, shell
from representer.ui.page import Cell, Moment, Screen


def hint(fit: explore.Fit) -> str:
    if fit.solution is None:
        return ""
    loss = fit.experiment.loss
    sparse, dense = ("Hinge", "Logistic") if loss.task == "classification" else ("ε-insensitive", "Huber")
    if "zero" in fit.solution.state and loss.flat:
        where = "toward the other class" if loss.task == "classification" else "out of the tube"
        return f"**Try:** drag a hollow point {where} and watch its α, or pick the {dense} loss and watch the zeros go."
    remedy = "raise C" if loss.flat else f"pick the {sparse} loss"
    return f"**Try:** point at any marker to see why its α is what it is, or {remedy} and look for zeros."


def draw(moment: Moment) -> Screen:
    state, fit = moment.state, explore.current(moment)
    if solution := fit.solution:
        scales = fit.scales()
        cells = {
            "surface": explore.surface_cell(fit, state, scales.largest_alpha),
            "loss": Cell(theorem.loss_panel(solution, scales), tangents=theorem.tangents(solution)),
            "subgradient": Cell(theorem.subgradient_panel(solution, scales), trail=True),
            "bounds": Cell(theorem.bounds_panel(solution, scales)),
        }
        areas = ["surface loss bounds", "surface subgradient bounds"]
    else:
        cells = {"surface": explore.surface_cell(fit, state, 1), "why": Cell([blocks.plain(str(fit.result), "empty")])}
        areas = ["surface why why", "surface why why"]
    side = controls.side(state, controls.loss_section(state))
    return Screen(
        cells,
        areas,
        columns=(44, 35, 21),
        rows=(44, 56),
        headline=narration.problem(fit.experiment.loss, state["bias"]),
        side=side and [*side, blocks.link("New here? Start at lesson 1", "problem")],
        top=[*controls.sliders(state, fit.experiment, [state["loss"]]), *controls.pickers(state)],
        bottom=explore.facts(fit),
        buttons=explore.edit_buttons(state),
        hint=hint(fit),
        notes=explore.notes(fit, moment),
    )


PAGE = explore.page("lab", draw, panels=["surface", "loss", "subgradient", "bounds"])

if __name__ == "__main__":
    shell.show(PAGE)
