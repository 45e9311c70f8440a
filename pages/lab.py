"""The lab: one fit, and the theorem in four linked panels."""

from ..core import Linear
from ..core.data.datasets.undrawn import Undrawn
from ..core.explain.text import count
from ..core.figures import theorem
from ..core.solver.uniqueness import MAX_VERTICES
from ..ui.explore import base, controls, display, numbers, statement, truth
from ..ui.explore.fit import Fit
from ..ui.explore.numbers import NumbersState
from ..ui.explore.sliders import model_sliders
from ..ui.page import Context
from ..ui.protocol.blocks import Block
from ..ui.state.fields import Number
from ..ui.state.values import updated
from ..ui.view import blocks
from ..ui.view.screen import Cell, Screen

WELCOME = "**A lab for support vector machines: each point pulls on the {fit} with a strength α.**"
HULLS = (
    "**Why:** each shaded shape is a class's convex hull. A line with a whole class on one side has all of its hull "
    "on that side too. The marked place is in both hulls, so it would have to be on both sides at once."
)
TO_THE_COURSE = blocks.link("Start the course", "course", style="button primary course")
OPTIMUM = Number("optimum", 0, 0, MAX_VERTICES, whole=True)


def advice(fit: Fit) -> str:
    """One thing to try."""
    if isinstance(fit.plane, Undrawn):
        return (
            f"With {count(fit.plane.inputs.shape[1], 'input')} the points are not drawn in their own space. "
            "**Try:** move a slider, change the loss, or point at a marker."
        )
    loss = fit.experiment.loss
    if fit.pending:
        return "**A large fit can be slow.** Fewer points or a smaller C would be quicker, and you can change them now."
    if fit.solution is None:
        if loss.is_constraint and len(fit.experiment.points):
            return "**Try:** pick the Hinge loss, or move points until the classes come apart."
        return "**Try:** choose the Add tool, and click on the plot."
    if "zero" in fit.solution.state and loss.flat:
        where = "toward the other class" if loss.task == "classification" else "out of the tube"
        return f"**Try:** a hollow point has α = 0. Drag one {where}, and watch it start to pull."
    sparse = "Hinge" if loss.task == "classification" else "ε-insensitive"
    remedy = "raise C" if loss.flat else f"pick the {sparse} loss"
    if loss.is_constraint:
        remedy = "add a point outside the margin"
    return f"**Try:** {remedy}, and look for points that stop pulling."


def headline(fit: Fit) -> str:
    welcome = WELCOME.format(fit="boundary" if fit.experiment.loss.task == "classification" else "curve")
    return f"{welcome} {advice(fit)}"


def another_alpha(fit: Fit) -> list[Block]:
    """Where α is not unique, a button that steps through some other optimal α, and then back to the solver's own."""
    if not fit.certified or fit.certified.alpha_is_unique:
        return []
    shown, others = fit.certified.optimum or (0, MAX_VERTICES)
    following = (shown + 1) % (others + 1)
    is_stuck = following == fit.experiment.optimum  # it was asked for, and could not be certified
    about = "No other α could be certified" if is_stuck else "Show another α that is optimal. The fit g stays as it is"
    return [blocks.sets(OPTIMUM.key, "Another α", following, help=about, disabled=is_stuck)]


def panels(context: Context[NumbersState], fit: Fit) -> tuple[dict[str, Cell], list[str]]:
    """The cells, and how they are laid out."""
    state, solution = context.state, fit.solution
    if isinstance(fit.plane, Undrawn):
        state = updated(state, numbers="")
    if solution is None:
        surface = display.surface_cell(context, fit, 1)
        why = [fit.reason, HULLS] if display.shows_hulls(surface) else [fit.reason]
        told = (blocks.text(text, "empty about") for text in why)
        cells = {"surface": surface, "why": Cell([blocks.group(*told, style="stack why")])}
        return cells, ["surface why why", "surface why why"]
    scales = fit.scales()
    layers = [] if isinstance(fit.plane, Undrawn) else numbers.layers(state, fit)
    surface = display.surface_cell(context, fit, scales.largest_alpha, layers=layers)
    cells = {"surface": surface}
    if not state["numbers"] or state["zoom"] == "loss":
        cells["loss"] = Cell(theorem.loss_panel(solution, scales), tangents=theorem.tangents(solution))
    cells["subgradient"] = Cell(theorem.subgradient_panel(solution, scales), trail=True)
    cells["bounds"] = Cell(theorem.bounds_panel(solution, scales, short=bool(state["numbers"])))
    if not state["numbers"]:
        return cells, ["surface loss bounds", "surface subgradient bounds"]
    if surface.toolbar:
        surface.toolbar["tools"] = [*surface.toolbar["tools"], numbers.PROBE]
    cells["numbers"] = Cell(numbers.panel(state, fit))
    return cells, ["surface subgradient bounds", "surface numbers numbers"]


def draw(context: Context[NumbersState]) -> Screen:
    state, fit = context.state, Fit.current(context)
    cells, areas = panels(context, fit)
    lecture = state["lecture"]
    in_plane = not isinstance(fit.plane, Undrawn)  # the equation and the numbers are in terms of the plane's axes
    equation = numbers.linear_readout(fit) if in_plane and isinstance(fit.experiment.kernel, Linear) else []
    sliders = model_sliders(state, fit.experiment, [state["loss"]])
    editing = [controls.clear_button(state), controls.reset_button(state)] if in_plane else []
    return Screen(
        cells,
        areas,
        columns=(46, 35, 19) if lecture else (37, 39, 24),
        rows=(46, 54),
        headline=headline(fit),
        top=[*controls.strip(context, controls.loss_control(state), sliders), *equation],
        settings=controls.settings(context),
        statement=[statement.theorem(fit.experiment)],
        bottom=display.facts(
            fit,
            *display.another_start(fit),
            *another_alpha(fit),
            *([numbers.button(state)] if in_plane else []),
            least_error=truth.facts(state),
        ),
        buttons=[*([] if lecture or fit.pending else [TO_THE_COURSE]), *editing],
        hint=display.POINT_HINT if fit.solution else "",
        notes=display.notes(context, fit),
        points=fit.experiment.points,
    )


PAGE = base.page(
    "lab",
    draw,
    panels=["surface", "loss", "subgradient", "bounds"],
    fields=[*numbers.FIELDS, OPTIMUM],
    controls=["equation"],
).handling(setters=numbers.SETTERS)
