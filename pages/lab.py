"""The lab: one fit, and the theorem in four linked panels."""

from collections.abc import Sequence

from ..core.data.datasets.undrawn import Undrawn
from ..core.explain.text import count
from ..core.figures import features, theorem
from ..core.model.kernels import Features, Linear
from ..core.solver.uniqueness import MAX_VERTICES
from ..ui.explore import base, controls, display, errors, numbers, statement, truth, verdict
from ..ui.explore.fit import DRAGS, Fit
from ..ui.explore.numbers import NumbersState
from ..ui.explore.sliders import model_sliders
from ..ui.explore.verdict import Verdict
from ..ui.page import Context
from ..ui.protocol.blocks import Block
from ..ui.state.fields import Number
from ..ui.view import blocks
from ..ui.view.screen import Cell, Screen

WELCOME = "**A lab for support vector machines: each point pulls on the {fit} with a strength α.**"
HULLS = (
    "**Why:** each shaded shape is a class's convex hull. A line with a whole class on one side has all of its hull "
    "on that side too. The marked place is in both hulls, so it would have to be on both sides at once."
)
WHOLE_MATRIX = "The whole Gram matrix, and its eigenvalues"
TO_THE_COURSE = blocks.link("Start the course", "course", style="button primary course")
OPTIMUM = Number("optimum", 0, 0, MAX_VERTICES, whole=True)


def advice(fit: Fit, judged: Verdict) -> str:
    """One thing to try."""
    if judged.fails:
        return "**Try:** change what is typed, or pick one of the examples."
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


def headline(fit: Fit, judged: Verdict) -> str:
    welcome = WELCOME.format(fit="boundary" if fit.experiment.loss.task == "classification" else "curve")
    return f"{welcome} {advice(fit, judged)}"


def another_alpha(fit: Fit) -> list[Block]:
    """Where α is not unique, a button that steps through some other optimal α, and then back to the solver's own."""
    if not fit.certified or fit.certified.alpha_is_unique:
        return []
    shown, others = fit.certified.optimum or (0, MAX_VERTICES)
    following = (shown + 1) % (others + 1)
    is_stuck = following == fit.experiment.optimum  # it was asked for, and could not be certified
    about = "No other α could be certified" if is_stuck else "Show another α that is optimal. The fit g stays as it is"
    return [blocks.sets(OPTIMUM.key, "Another α", following, help=about, disabled=is_stuck)]


def feature_space(context: Context[NumbersState], fit: Fit, judged: Verdict) -> dict[str, Cell]:
    """A cell, if there are exactly two typed features. Its axes hold still during a drag."""
    experiment, kernel = fit.experiment, fit.experiment.kernel
    if not isinstance(kernel, Features) or len(kernel.names()) != 2:
        return {}
    if judged.fails or fit.pending or not len(experiment.points):
        return {}
    held = fit.earlier if context.gesture in DRAGS and fit.scaled_by is not fit.solution else experiment
    space = features.space_of(kernel, held.points, fit.plane)
    if fit.solution is None:
        return {
            "features": Cell(
                features.unfitted(kernel, experiment.points, fit.plane, space, experiment.loss.is_constraint)
            )
        }
    largest = fit.scales().largest_alpha
    return {"features": Cell(features.fitted(fit.solution, experiment.points, fit.plane, space, largest))}


def without_fit(context: Context[NumbersState], fit: Fit, judged: Verdict) -> tuple[dict[str, Cell], list[str]]:
    """The points, and why they have no fit."""
    cells = {"surface": display.surface_cell(context, fit, 1), **feature_space(context, fit, judged)}
    if not judged.fails:
        has_hulls = any(map(display.shows_hulls, cells.values()))
        told = (blocks.text(text, "empty about") for text in ([fit.reason, HULLS] if has_hulls else [fit.reason]))
        cells["why"] = Cell([blocks.group(*told, style="stack why")])
        return cells, ["surface why why"] * 2
    lesson = verdict.lesson(judged, fit.experiment)
    if matrix := verdict.gram_matrix(judged, fit.experiment):
        lesson += matrix if context.state["numbers"] == "gram" else [blocks.foldout(WHOLE_MATRIX, *matrix)]
    cells["why"] = Cell([blocks.group(*lesson, style="kernel-verdict")])
    return cells, ["surface why why"] * 2


def panels(context: Context[NumbersState], fit: Fit, judged: Verdict) -> tuple[dict[str, Cell], list[str]]:
    """The cells, and how they are laid out."""
    state, solution = context.state, fit.solution
    if solution is None:
        return without_fit(context, fit, judged)
    scales = fit.scales()
    layers = [] if isinstance(fit.plane, Undrawn) else numbers.layers(state, fit)
    surface = display.surface_cell(context, fit, scales.largest_alpha, layers=layers)
    cells = {"surface": surface, **feature_space(context, fit, judged)}
    if not state["numbers"] or state["zoom"] == "loss":
        cells["loss"] = Cell(theorem.loss_panel(solution, scales), tangents=theorem.tangents(solution))
    cells["subgradient"] = Cell(theorem.subgradient_panel(solution, scales), trail=True)
    cells["bounds"] = Cell(theorem.bounds_panel(solution, scales, short=bool(state["numbers"])))
    if not state["numbers"]:
        return cells, ["surface loss bounds", "surface subgradient bounds"]
    if surface.toolbar:
        surface.toolbar["tools"] = [*surface.toolbar["tools"], numbers.PROBE]
    return numbers.opened(context, fit, cells)


def beside_features(
    state: NumbersState, cells: dict[str, Cell], areas: list[str]
) -> tuple[dict[str, Cell], list[str], Sequence[int]]:
    """The cells, their layout and its columns, with the feature space next to the surface."""
    if "why" in cells:
        return cells, ["surface features why"] * 2, (35, 35, 30)
    if state["lecture"] and not state["zoom"]:  # a slide has no room for five cells
        last, columns = ("numbers", (27, 27, 46)) if state["numbers"] else ("bounds", (40, 40, 20))
        names = "surface", "features", last
        return {name: cells[name] for name in names}, [" ".join(names)] * 2, columns
    return cells, [row.replace("surface", "surface features") for row in areas], (29, 29, 26, 16)


def draw(context: Context[NumbersState]) -> Screen:
    state, fit = context.state, Fit.current(context)
    judged = Verdict() if fit.pending else verdict.of(context, fit.experiment)
    cells, areas = panels(context, fit, judged)
    lecture = state["lecture"]
    columns: Sequence[int] = (46, 35, 19) if lecture else (37, 39, 24)
    if "features" in cells:
        cells, areas, columns = beside_features(state, cells, areas)
    in_plane = not isinstance(fit.plane, Undrawn)  # the equation is in terms of the plane's axes
    has_w = in_plane and isinstance(fit.experiment.kernel, Linear | Features)
    equation = numbers.linear_readout(fit) if has_w else []
    sliders = model_sliders(state, fit.experiment, [state["loss"]])
    strip = controls.strip(context, controls.loss_control(state), sliders, explained=judged.fails and not state["zoom"])
    editing = [controls.clear_button(state), controls.reset_button(state)] if in_plane else []
    return Screen(
        cells,
        areas,
        columns=columns,
        rows=(46, 54),
        headline=headline(fit, judged),
        top=[*strip, *equation],
        settings=controls.settings(context),
        statement=[statement.theorem(fit.experiment)],
        bottom=display.facts(
            fit,
            *display.another_start(fit),
            *another_alpha(fit),
            numbers.button(state),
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
    panels=["surface", "loss", "subgradient", "bounds", "features", *errors.PANELS],
    fields=[*numbers.FIELDS, OPTIMUM],
    controls=["equation"],
).handling(setters=numbers.SETTERS)
