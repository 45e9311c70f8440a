"""Figures: slopes where there is no derivative."""

from collections.abc import Callable

import numpy as np

from ....core import AbsoluteError, Hinge, PiecewiseLoss, SquaredError
from ....core.explain.text import interval, number
from ....core.figures import marks, sketch, theorem
from ....core.figures.panel import Axis, Key, Panel
from ....core.figures.style import ALPHA, FIRST, INK, MUTED, SECOND, THIRD, WRONG, tint
from ....core.inputs import Array
from ....core.model.kernels import grid_points
from ....core.model.losses import LOSSES
from ....core.theory import convex
from ....core.theory.convex import Combination
from ....ui.lessons import controls
from ....ui.lessons.controls import Spots
from ....ui.lessons.drawing import Figure, figure

V = Axis("v", -2.1, 2.1)
BOWL = PiecewiseLoss([(0, -1), (0, 0.5)], 0.6, 0.6)
PLACES = {"tip": (0, 0), "edge": (0.5, 0), "face": (0.5, 0.5)}
SHAPES: dict[str, tuple[str, Callable[[Array], Array]]] = {
    "square": ("v²", np.square),
    "hinge": ("Hinge: max(0, 1 − v)", Hinge().value),
    "capped": ("min(v², 1)", lambda v: np.minimum(v**2, 1)),
}
CHORDS = {"above": "lies above", "on": "lies on", "below": "dips below"}
#: By loss: its dash, and its label's text and place.
NAMED = {
    "hinge": ("solid", "hinge", (1, -0.27)),
    "exponential": ("dash", "exp(−v)", (-1.15, 3.5)),
    "absolute": ("dot", "|1 − v|", (3.2, 1.8)),
}


def slopes(low: float, high: float) -> str:
    low, high = round(low, 9), round(high, 9)
    return number(low) if low == high else interval(low, high)


def chord(title: str, function: Callable[[Array], Array], ends: Array) -> tuple[Panel, str]:
    """A graph with one chord, and where the chord lies: a key of CHORDS."""
    low, high = np.sort(ends)
    # A chord can dip below a graph on a very short stretch beside a kink.
    between = np.union1d(np.linspace(low, high, 41), np.clip([-1, 1], low, high))
    heights = np.interp(between, [low, high], function(np.array([low, high])))
    gap = heights - function(between)
    place = "below" if gap.min() < -1e-12 else "above" if gap.max() > 1e-12 else "on"
    across = Axis("v", -2.3, 2.3)  # Room for a whole handle at ±2.
    colour, grid = WRONG if place == "below" else FIRST, np.union1d(V.grid(), [-1, 1])
    panel = sketch.panel(
        title,
        across,
        Axis("", -0.3, 5.4),
        marks.band(between, heights, np.minimum(heights, function(between)), tint(FIRST, 0.2)),
        marks.band(between, heights, np.maximum(heights, function(between)), tint(WRONG, 0.6)),
        marks.line(grid, function(grid), INK, 3),
        marks.line(ends, function(ends), colour, 3),
        marks.label(0, 5, f"chord {CHORDS[place]} graph", colour, "middle center", 15),
        marks.handles(np.column_stack([ends, function(ends)]), "ends:x", INK),
    )
    return panel, place


@figure(controls.spots("ends", (-1, 0), (2, 0)))
def chords(ends: Spots) -> Figure:
    at = np.array(ends, float)[:, 0]
    drawn = {name: chord(title, function, at) for name, (title, function) in SHAPES.items()}
    places = {name: place for name, (_, place) in drawn.items()}
    square, hinge, capped = (CHORDS[place] for place in places.values())
    summary = (
        f"From v = {number(at.min())} to {number(at.max())}, the chord **{square}** the first graph, **{hinge}** "
        f"the second, and **{capped}** the third."
        if np.ptp(at)
        else "The two ends are at the same place. Drag them apart to make a chord."
    )
    return Figure([panel for panel, _ in drawn.values()], summary, places)


@figure(controls.slider("slope", 0.2, -2.4, 2.4, 0.02), controls.slider("at", 1, -2, 2, 0.1, "v"))
def tilt(slope: float, at: float) -> Figure:
    grid, (left, right) = np.union1d(V.grid(400), [0, at]), np.round(BOWL.subgradient(at), 9)
    graph, line = BOWL.value(grid), BOWL.value(at) + slope * (grid - at)
    fits = bool(left <= slope <= right)
    colour = FIRST if fits else WRONG
    above = marks.band(grid, graph, np.maximum(graph, line), tint(WRONG, 0.45))
    handle = marks.handles((at, float(BOWL.value(at))), "at:x", INK)
    function = sketch.panel(
        "A line through one point of the graph",
        V,
        Axis("F(v)", -1.5, 3.5),
        above,
        marks.line(grid, graph, INK, 3),
        marks.line(grid, line, colour, 3),
        marks.label(-1.7, 2.7, "F", INK, "top right", 17),
        marks.label(0, -0.15, "kink", INK, "bottom center", 15),
        marks.label(0, 3.2, "the line stays underneath" if fits else "the line cuts through", colour, "top center", 15),
        handle,
    )
    curve = Key(marks.line(*theorem.slope_curve(BOWL, V), ALPHA, 3.5), "∂F(v)")
    allowed = sketch.panel(
        "The slopes that fit, at every v",
        V,
        Axis("slope", -2.5, 2.5),
        curve,
        Key(marks.markers(at, slope, colour, 15), "your line"),
    )
    summary = (
        f"The line of slope {number(slope)} **{'stays under' if fits else 'cuts through'}** the graph. "
        f"At v = {number(at)}, {'the only subgradient is' if left == right else 'the subgradients are'} "
        f"**{slopes(left, right)}**."
    )
    return Figure([function, allowed], summary, {"fits": fits, "over": (line - graph).max(), "least": left})


@figure(
    controls.pick("place", tip="At the tip", edge="On an edge", face="On a face"),
    controls.slider("turn", 25, -90, 90, 1),
    controls.spots("w", (-0.3, 0.3)),
)
def plane(place: str, turn: int, w: Spots) -> Figure:
    at, gradient, axis = np.array(PLACES[place], float), np.array(w[0]), np.linspace(-1, 1, 9)
    low, high = convex.pyramid_subgradients(at)
    fits = bool(((low <= gradient) & (gradient <= high)).all())

    def seen(xy: np.ndarray, height: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return sketch.view(np.column_stack([xy, 0.6 * height]), turn)

    rows = [grid_points(axis, np.array([t]))[:, ::order] for t in axis for order in (1, -1)]
    mesh = np.column_stack(marks.joined(rows))
    corners, fine = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]), grid_points(*[np.linspace(-1, 1, 33)] * 2)
    over = convex.plane_through(at, gradient, fine) - convex.pyramid(fine)
    sheet, cut = seen(corners, convex.plane_through(at, gradient, corners)), fine[over > 1e-9]
    solid = sketch.panel(
        "F = |x| + |y|, and a plane through it",
        sketch.blank(-1.7, 1.7),
        sketch.blank(-1.5, 1.9),
        marks.area(*sheet, tint(FIRST, 0.25)),
        marks.line(*sheet, FIRST, 2),
        marks.line(*seen(mesh, convex.pyramid(mesh)), INK, 1.2),
        Key(
            marks.markers(*seen(cut, convex.plane_through(at, gradient, cut)), WRONG, 5, outline=(WRONG, 0)),
            "the plane is above F",
        ),
        marks.markers(*seen(at[None], convex.pyramid(at[None])), INK, 14),
        square=True,
    )
    xs, ys = np.array([low, (high[0], low[1]), high, (low[0], high[1]), low]).T
    shapes: list[sketch.Item] = [
        marks.area(xs, ys, tint(ALPHA, 0.25)),
        Key(marks.line(xs, ys, ALPHA, 4), "∂F: the pairs that fit"),
        marks.markers(xs, ys, ALPHA, 8),
    ]
    space = sketch.panel(
        "The plane's two slopes",
        Axis("slope along x", -2, 2),
        Axis("slope along y", -2, 2),
        *shapes,
        marks.label(gradient[0], gradient[1] - 0.1, "your plane", INK, "bottom center"),
        marks.handles(gradient, "w:xy", INK),
        square=True,
    )
    shape = ("a single point", "a segment", "a square")[int((high > low).sum())]
    summary = (
        f"The plane with slopes ({number(gradient[0])}, {number(gradient[1])}) "
        f"**{'stays under' if fits else 'cuts through'}** "
        f"the graph. Here the subgradients form {shape}."
    )
    return Figure([solid, space], summary, {"fits": fits, "over": over.max()})


@figure(controls.slider("a", 1, 0, 2, 0.1), controls.slider("w", 1, 0.5, 2, 0.1))
def rules(a: float, w: float) -> Figure:
    terms = (a, Hinge(), w), (1.0, AbsoluteError(), 1.0)
    whole, kink = Combination(terms), 1 / w
    parts = {
        "a × hinge(w v)": (Combination(terms[:1]), SECOND, "dash"),
        "|v|": (Combination(terms[1:]), THIRD, "dot"),
        "their sum F": (whole, FIRST, "solid"),
    }
    grid = np.union1d(V.grid(), [0, kink])
    values = [
        Key(marks.line(grid, part.value(grid), colour, 3, dash), name) for name, (part, colour, dash) in parts.items()
    ]
    graphs = [marks.line(*part.slope_curve(grid), colour, 3, dash) for part, colour, dash in parts.values()]
    own = Combination(terms[:1]).subgradient(kink)
    ruled, measured = whole.subgradient(kink), whole.measured_slopes(kink)
    summary = (
        f"At v = {number(kink)}, where hinge(w v) has its kink, the rules give {slopes(*own)} + 1 = "
        f"**{slopes(*ruled)}**. Measuring the graph of F gives **{slopes(*measured)}**."
    )
    at_kink = marks.label(kink - 0.05, ruled[1] + 0.1, f"∂F = {slopes(*ruled)}", FIRST, "top left", 15)
    panels = [
        sketch.panel("Two convex functions, added", V, Axis("", -0.3, 6), *values),
        sketch.panel("Their slopes add too", V, Axis("slope", -5.4, 1.6), *graphs, at_kink),
    ]
    return Figure(panels, summary, {"own": own, "ruled": ruled, "measured": measured})


def three_losses(across: Axis) -> Panel:
    items = []
    for name, (dash, text, place) in NAMED.items():
        items += [marks.line(*theorem.loss_curve(LOSSES[name](), across), INK, 2, dash), marks.label(*place, text)]
    return sketch.panel("The three losses V", across, Axis("V(v)", -0.3, 4), *items)


@figure(controls.losses(*NAMED), controls.slider("bowl", 0.3, 0, 2, 0.02, "k"))
def minimum(loss: str, bowl: float) -> Figure:
    F, wide = Combination(((1, LOSSES[loss](), 1), (bowl / 2, SquaredError(), 1))), Axis("v", -2, 6)
    best, grid = F.minimizers(), np.union1d(wide.grid(), [1])
    where = np.clip(best or [], wide.low, wide.high)
    lowest = [marks.line(where, F.value(where), SECOND, 7), marks.markers(where[:1], F.value(where[:1]), SECOND, 15)]
    if best:
        lowest.append(marks.label(where[0], float(F.value(where[0])) - 0.07, "lowest", SECOND, "bottom center", 15))
    function = sketch.panel(
        "F(v) = V(v) + ½ k v²", wide, Axis("F(v)", -0.3, 4), marks.line(grid, F.value(grid), INK, 3), *lowest
    )
    zero = [
        marks.across(wide, 0, MUTED, 1.5),
        marks.line(*F.slope_curve(grid), ALPHA, 3.5),
        marks.markers(where[:1], 0, SECOND, 15),
        marks.label(wide.high, 0.08, "slope 0", MUTED, "top left", 15),
    ]
    if best is None:
        summary = "The slope never reaches 0, so there is **no minimizer**: F falls for ever."
    elif best[0] < best[1]:
        summary = f"0 is a subgradient all along {interval(*best)}, so there are **many minimizers**."
    else:
        summary = f"0 is a subgradient only at v = {number(best[0])}, so there is **exactly one minimizer**."
    slope = sketch.panel("Its subgradients, ∂F(v)", wide, Axis("slope", -2.5, 2.5), *zero)
    return Figure([function, slope, three_losses(wide)], summary, {"best": best}, areas=["c a b"])
