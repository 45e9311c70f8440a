"""Lesson 4: slopes where there is no derivative."""

import numpy as np

from representer.core import AbsoluteError, Hinge, PiecewiseLoss, SquaredError
from representer.core.explain.text import interval, number
from representer.core.figures import marks, sketch, theorem
from representer.core.figures.panel import Axis, Key
from representer.core.figures.style import FLAT, INK, MUTED, TARGET, THEOREM, tint
from representer.core.model.kernels import grid_points
from representer.core.model.losses import LOSSES
from representer.core.theory import convex
from representer.core.theory.convex import Combination
from representer.ui.lessons import controls
from representer.ui.lessons.lesson import Lesson
from representer.ui.lessons.step import Figure, Question, Step, Values

V = Axis("v", -2.1, 2.1)
BOWL = PiecewiseLoss([(0, -1), (0, 0.5)], 0.6, 0.6)
PLACES = {"tip": (0, 0), "edge": (0.5, 0), "face": (0.5, 0.5)}


def slopes(low: float, high: float) -> str:
    return number(low) if low == high else interval(low, high)


def tilt(v: Values) -> Figure:
    grid, (left, right) = np.union1d(V.grid(400), [0, v.at]), np.round(BOWL.subgradient(v.at), 9)
    graph, line = BOWL.value(grid), BOWL.value(v.at) + v.slope * (grid - v.at)
    fits = bool(left <= v.slope <= right)
    colour = FLAT if fits else TARGET
    above = marks.band(grid, graph, np.maximum(graph, line), tint(TARGET, 0.45))
    handle = marks.handles((v.at, float(BOWL.value(v.at))), "at:x", INK)
    function = sketch.panel(
        "A line through the graph",
        V,
        Axis("F(v)", -1.5, 3.5),
        above,
        marks.line(grid, graph, INK, 3),
        marks.line(grid, line, colour, 3),
        handle,
    )
    curve = Key(marks.line(*theorem.slope_curve(BOWL, V), THEOREM, 3.5), "∂F(v)")
    allowed = sketch.panel(
        "The slopes that fit",
        V,
        Axis("slope", -2.5, 2.5),
        curve,
        Key(marks.markers(v.at, v.slope, colour, 15), "your line"),
    )
    summary = (
        f"The line of slope {number(v.slope)} **{'stays under' if fits else 'cuts through'}** the graph. "
        f"At v = {number(v.at)}, ∂F = **{slopes(left, right)}**."
    )
    return Figure([function, allowed], summary, {"fits": fits, "over": (line - graph).max(), "width": right - left})


def plane(v: Values) -> Figure:
    at, w, axis = np.array(PLACES[v.place], float), np.array(v.w[0]), np.linspace(-1, 1, 9)
    low, high = convex.pyramid_subgradients(at)
    fits = bool(((low <= w) & (w <= high)).all())

    def seen(xy: np.ndarray, height: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return sketch.view(np.column_stack([xy, 0.6 * height]), v.turn)

    rows = [grid_points(axis, np.array([t]))[:, ::order] for t in axis for order in (1, -1)]
    mesh = np.column_stack(marks.joined(rows))
    corners, fine = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]), grid_points(*[np.linspace(-1, 1, 33)] * 2)
    over = convex.plane_through(at, w, fine) - convex.pyramid(fine)
    sheet, cut = seen(corners, convex.plane_through(at, w, corners)), fine[over > 1e-9]
    solid = sketch.panel(
        "F = |x| + |y|, and a plane through it",
        sketch.blank(-1.7, 1.7),
        sketch.blank(-1.5, 1.9),
        marks.area(*sheet, tint(FLAT, 0.25)),
        marks.line(*sheet, FLAT, 2),
        marks.line(*seen(mesh, convex.pyramid(mesh)), INK, 1.2),
        Key(
            marks.markers(*seen(cut, convex.plane_through(at, w, cut)), TARGET, 5, outline=(TARGET, 0)),
            "the plane is above F",
        ),
        marks.markers(*seen(at[None], convex.pyramid(at[None])), THEOREM, 14),
        square=True,
    )
    xs, ys = np.array([low, (high[0], low[1]), high, (low[0], high[1]), low]).T
    shapes: list[sketch.Item] = [
        marks.area(xs, ys, tint(THEOREM, 0.25)),
        Key(marks.line(xs, ys, THEOREM, 4), "∂F"),
        marks.markers(xs, ys, THEOREM, 8),
    ]
    space = sketch.panel(
        "The plane's two slopes",
        Axis("along x", -2, 2),
        Axis("along y", -2, 2),
        *shapes,
        marks.handles(w, "w:xy", INK),
        square=True,
    )
    shape = ("a single point", "a segment", "a square")[int((high > low).sum())]
    summary = (
        f"The plane with slopes ({number(w[0])}, {number(w[1])}) **{'stays under' if fits else 'cuts through'}** "
        f"the graph. Here ∂F is {shape}."
    )
    return Figure([solid, space], summary, {"fits": fits, "over": over.max()})


def rules(v: Values) -> Figure:
    terms = (v.a, Hinge(), v.w), (1.0, AbsoluteError(), 1.0)
    whole, kink = Combination(terms), 1 / v.w
    parts = {
        "a hinge(w v)": (Combination(terms[:1]), FLAT, "dash"),
        "|v|": (Combination(terms[1:]), MUTED, "dot"),
        "their sum F": (whole, THEOREM, "solid"),
    }
    grid = np.union1d(V.grid(), [0, kink])
    values = [
        Key(marks.line(grid, part.value(grid), colour, 3, dash), name) for name, (part, colour, dash) in parts.items()
    ]
    graphs = [marks.line(*part.slope_curve(grid), colour, 3, dash) for part, colour, dash in parts.values()]
    own, ruled, measured = (
        Combination(terms[:1]).subgradient(kink),
        whole.subgradient(kink),
        whole.measured_slopes(kink),
    )
    summary = (
        f"At v = {number(kink)} the rules give {slopes(*own)} + 1 = **{slopes(*ruled)}**. "
        f"Measured on the graph, the slopes are **{slopes(*measured)}**."
    )
    panels = [
        sketch.panel("Two convex functions, added", V, Axis("", -0.3, 6), *values),
        sketch.panel("Their slopes add too", V, Axis("slope", -5.4, 1.6), *graphs),
    ]
    return Figure(panels, summary, {"own": own, "ruled": ruled, "measured": measured})


def minimum(v: Values) -> Figure:
    F, wide = Combination(((1, LOSSES[v.loss](), 1), (v.bowl / 2, SquaredError(), 1))), Axis("v", -2, 6)
    best, grid = F.minimizers(), np.union1d(wide.grid(), [1])
    where = np.clip(best or [], wide.low, wide.high)
    lowest = [marks.line(where, F.value(where), FLAT, 7), marks.markers(where[:1], F.value(where[:1]), FLAT, 15)]
    function = sketch.panel(
        "F(v) = V(v) + ½ k v²", wide, Axis("F(v)", -0.3, 4), marks.line(grid, F.value(grid), INK, 3), *lowest
    )
    zero = [
        marks.across(wide, 0, MUTED, 1.5),
        marks.line(*F.slope_curve(grid), THEOREM, 3.5),
        marks.markers(where[:1], 0, FLAT, 15),
    ]
    if best is None:
        summary = "The slope never reaches 0, so there is **no minimizer**: F falls for ever."
    elif best[0] < best[1]:
        summary = f"0 is a slope all along {interval(*best)}, so there are **many minimizers**."
    else:
        summary = f"0 ∈ ∂F at v = {number(best[0])} alone, so there is **exactly one minimizer**."
    return Figure([function, sketch.panel("∂F", wide, Axis("slope", -2.5, 2.5), *zero)], summary, {"best": best})


LESSON = Lesson(
    "subgradients",
    [
        Step(
            "Slopes that stay underneath",
            "A convex graph lies above each of its tangents. Turn that into a definition: "
            "a **subgradient** at v is the slope of "
            "any line that touches there and never cuts through. "
            "∂F(v) is the set of them.\n\nTilt the line, and drag the square.",
            tilt,
            [controls.slider("slope", 0.2, -2.4, 2.4, 0.02), controls.slider("at", 1, -2, 2, 0.1, "v")],
            Question(
                "At the kink, v = 0, how many slopes fit?",
                {
                    "None": (
                        "There is no derivative there. But staying underneath asks for less than being a derivative."
                    ),
                    "Exactly one": "That is so wherever the graph is smooth. On a corner the line can rock.",
                    "A whole interval": "The line can rock on the corner, from the left slope to the right slope.",
                },
                {"at": 0},
                lambda before, after: 2 if after["width"] > 0 else 1,
                spoiler=True,
            ),
        ),
        Step(
            "The same with a plane",
            "With two variables, the line becomes a plane and its slope a pair of numbers. The test is the same: "
            "touch, and stay under.\n\n"
            "Drag the square on the right to tilt the plane. The sharper the place, the more planes fit.",
            plane,
            [
                controls.pick("place", tip="At the tip", edge="On an edge", face="On a face"),
                controls.slider("turn", 25, -90, 90, 1),
                controls.spots("w", (-0.3, 0.3)),
            ],
        ),
        Step(
            "The rules of calculus survive",
            "**Sum rule:** subgradients of a sum are sums of subgradients, and a factor a ≥ 0 multiplies them.\n\n"
            "**Chain rule:** for V(w v), take the slopes of V at w v and multiply by w.",
            rules,
            [controls.slider("a", 1, 0, 2, 0.1), controls.slider("w", 1, 0.5, 2, 0.1)],
            Question(
                "At its kink the hinge has the slopes [−1, 0]. What are those of hinge(2v) at its kink?",
                {
                    "[−2, 0]": "The graph is squeezed to half the width, so it is twice as steep.",
                    "[−1, 0]": "It is the same hinge, but squeezed sideways, and that makes it steeper.",
                    "[−0.5, 0]": "It is the kink's place that halves. The slopes double.",
                },
                {"w": 2},
                lambda before, after: [-2, -1, -0.5].index(after["own"][0]),
            ),
        ),
        Step(
            "At a minimum, 0 is a slope",
            "A level line fits under the graph exactly at its lowest points. "
            "So **v minimises F exactly when 0 ∈ ∂F(v)**.\n\n"
            "Adding a bowl ½ k v², as our penalty does, makes sure of one such point and no more.",
            minimum,
            [controls.losses("hinge", "exponential", "absolute"), controls.slider("bowl", 0.3, 0, 2, 0.02, "k")],
            Question(
                "Take the exponential loss, with no bowl. How many minimizers has it?",
                {
                    "None": "It gets ever closer to 0 and never arrives.",
                    "One": "It is strictly convex, which rules out two. That does not promise one.",
                    "Many": "It looks level on the right, but it is still falling there.",
                },
                {"loss": "exponential", "bowl": 0},
                lambda before, after: 0 if after["best"] is None else 1 + (after["best"][0] < after["best"][1]),
            ),
        ),
    ],
    learned=(
        "At a kink the slope is an interval. Such slopes add and chain as usual, and a minimum is where 0 is among "
        "them."
    ),
    formal=r"""
**Definition** (the paper's Eq. 4). $w\in\partial F(v_0)$ if $F(v)\ge F(v_0)+\langle w,v-v_0\rangle$ for all $v$. On
the real line $\partial F=[F'_-,F'_+]$ (Remark 1): difference quotients of a convex function increase, so a slope fits
exactly when it is at least every quotient from the left and at most every one from the right.

**Rules** (Proposition 2), for continuous convex functions and $a,b\ge0$:

1. $\partial(aF+bG)=a\,\partial F+b\,\partial G$. Adding the two inequalities gives $\supseteq$. On the line, one-sided
   derivatives add, which gives equality; in a Hilbert space it takes a separating hyperplane.
2. $v_0$ minimises $F$ if and only if $0\in\partial F(v_0)$. Put $w=0$ in the definition.
3. $v\mapsto F(\langle v,w\rangle)$ has the subgradients $[F'_-,F'_+]\,w$. It is constant across $w$, so a subgradient
   points along $w$, and along $w$ this is the case of the line.

**Existence and uniqueness** (Remark 3). If $F(v)\to\infty$ as $\lVert v\rVert\to\infty$, a minimizer exists. If $F$ is
strictly convex there is at most one, since the midpoint of two would be lower than both.
""",
)
