"""Figures: the widest band between two classes, and the slack that lets points into it."""

from functools import cache

import numpy as np

from ....core import Hinge, Linear
from ....core.data.datasets import Points
from ....core.explain.text import count, number
from ....core.figures import marks, sketch
from ....core.figures.panel import Axis, Key, Panel
from ....core.figures.style import FIRST, FLAT, INK, MUTED, SECOND, WRONG, tint
from ....core.theory import samples, separation
from ....core.theory.separation import Line, labels_of
from ....ui.lessons import controls
from ....ui.lessons.controls import Spots
from ....ui.lessons.drawing import BESIDE_READOUT, Facts, Figure, figure, readout
from ....ui.protocol.events import Edit
from ....ui.state.values import State
from ....ui.view import blocks
from ....ui.view.screen import Cell, Cursor
from . import plane
from .plane import dots, factor, result, rings, short, vector

SHEET = plane.Sheet(-0.4, 10.4)
DRAG = plane.in_tenths(0, 10)
LEFT = (-1, 0)
COLUMNS = (1.45, 1)
DATA = Points([(8, 8), (7, 6), (5, 9), (9, 6), (7, 9), (2, 1), (3, 4), (7, 1), (1, 4), (4, 1)], [1] * 5 + [-1] * 5)
NAMED = {"P": 0, "Q": 5}
#: The maximum-margin line of DATA, whose points were chosen to make these numbers short.
BEST = Line(np.array([0.3, 0.4]), -3.5)
STRAY = controls.slider("stray", 7, 2, 8, 0.1, "S’s position")
PRICE = controls.slider("C", 0.5, 0.01, 1)
U = Axis("u = y g(x)", -3, 4, most_ticks=8)


def with_stray(x1: float, x2: float) -> Points:
    return DATA.added(np.array([[x1, x2]]), 1)


MIXED = with_stray(3, 3)


def slide(ends: Spots, edit: Edit) -> State:
    """The middle handle carries both ends, as far as they stay in view."""
    if edit["type"] != "move":
        return {}
    xy = np.array(ends)
    shift = np.clip(edit["to"] - xy.mean(axis=0), -xy.min(axis=0), 10 - xy.max(axis=0))
    return {"ends": tuple(map(tuple, (xy + shift).clip(0, 10).round(2).tolist()))}


@figure(
    controls.spots("ends", (3, 7.5), (7, 2), reach=10),
    controls.Switch("best", False, "Show the best line"),
    editors={"slide": slide},
)
def by_hand(ends: Spots, best: bool) -> Figure:
    line, width = separation.through(ends, DATA), 0.0
    items: list[sketch.Item] = []
    if line is None:
        summary = plane.SAME_PLACE
    elif (wrong := line.mistakes(DATA)).any():
        items = [SHEET.level(line), Key(rings(DATA.xy[wrong], WRONG), "not on its own side")]
        summary = f"This line fails on **{count(int(wrong.sum()), 'point')}**, so it has no margin."
    else:
        distances = line.u(DATA)
        nearest, width = DATA.xy[distances.argmin()], 2 * float(distances.min())
        ruler = np.array([nearest, line.foot(nearest)])
        items = [*SHEET.band(line.scaled(2 / width)), marks.line(ruler[:, 0], ruler[:, 1], MUTED, 3)]
        items += [
            Key(rings(nearest, MUTED), "the nearest point, and its distance"),
            SHEET.name(nearest, short(width / 2, 2), MUTED, ruler[0] - ruler[1]),
        ]
        summary = f"Your margin is **{short(width, 2)}** wide: twice the distance from the line to the nearest point."
    if best:
        items += [Key(SHEET.level(BEST, 0, SECOND), "the best line")]
        items += [SHEET.level(BEST, edge, SECOND, 1.5, "dash") for edge in (-1, 1)]
    handles = [marks.handles(ends, "ends:xy", INK), marks.handles(np.mean(ends, axis=0), "slide", INK, "circle")]
    widths = {"yours": short(width, 2), "the best": short(BEST.width, 2)}
    panel = SHEET.panel("Squares turn the line, and the circle slides it", *items, *dots(DATA), *handles)
    facts = {"width": width, "widest": BEST.width}
    return Figure([panel, readout("Width of the margin", widths)], summary, facts, columns=BESIDE_READOUT)


@figure(
    controls.slider("w1", 0.3, -1, 1, 0.1, "w₁"),
    controls.slider("w2", 0.4, -1, 1, 0.1, "w₂"),
    controls.slider("b", -3.5, -8, 8, 0.1),
    controls.pick("point", P="Score P", Q="Score Q"),
    plane.places_of(DATA, 10),
    editors=DRAG,
)
def score(w1: float, w2: float, b: float, point: str, at: Spots) -> Figure:
    data, line, k = Points(at, DATA.labels), Line(np.array([w1, w2]), b), NAMED[point]
    x, y, g, u = data.xy[k], labels_of(data)[k], line.g(data.xy)[k], line.u(data)[k]
    items: list[sketch.Item] = [SHEET.name(data.xy[row], name) for name, row in NAMED.items()]
    wrong = int(line.mistakes(data).sum())
    summary = f"**{len(data) - wrong} of {len(data)}** points have u > 0, and so are on their own side."
    if line.norm:
        tail = line.foot(SHEET.centre)
        items += [Key(SHEET.level(line), "g = 0"), *sketch.arrow(tail + 3 * line.w, FIRST, "w", tail, 0.35)]
        summary += " The arrow shows the direction of w, in which g rises."
    else:
        summary += " With w = 0 every point has the same score, and there is no line."
    sums = (
        f"### ${point} = {vector(x)}$, with $y = {'+1' if y > 0 else '−1'}$\n\n"
        f"$g = w₁x₁ + w₂x₂ + b$\n\n$= {factor(w1)} × {factor(x[0])} + {factor(w2)} × {factor(x[1])} + {factor(b)}$"
        f"\n\n$= {result(short(g))}$\n\n$u = y g = {factor(y)} × {factor(g)} = {result(short(u))}$\n\n"
        f"So ${point}$ is {'on its own side' if round(u, 6) > 0 else 'not on its own side'}."
    )
    panel = SHEET.panel("Move the sliders, or drag a point", *items, rings(x, INK), *dots(data, "at:xy"))
    return Figure([panel, plane.worked(plane.sums(sums))], summary, {"g": g, "u": u, "wrong": wrong}, columns=COLUMNS)


@figure(controls.slider("scale", 1, 0.5, 3, 0.05, "multiply w and b by"))
def band_width(scale: float) -> Figure:
    line = BEST.scaled(scale)
    half, inside = line.width / 2, line.slack(DATA) > 0
    ruler = line.foot([SHEET.centre, SHEET.centre], [-1, 1])
    measured = [marks.line(ruler[:, 0], ruler[:, 1], MUTED, 4)]
    measured.append(SHEET.name(ruler[1], f"width {short(line.width, 2)}", MUTED, line.w))
    broken = [Key(rings(DATA.xy[inside], WRONG), "u < 1")] if inside.any() else []
    across, distance = Axis("distance from the line", -6, 6), line.g(DATA.xy) / line.norm
    climb = sketch.panel(
        "g along the direction of w",
        across,
        Axis("g", -4, 4, most_ticks=8),
        marks.band([-half, half], -4, 4, tint(MUTED, 0.18)),
        marks.across(across, [-1, 1], INK, 1, "dash"),
        Key(marks.line(across.grid(2), line.norm * across.grid(2)), f"slope ‖w‖ = {short(line.norm)}"),
        marks.line([-half, half, half], [-1, -1, 1], MUTED, 4),
        marks.label(0, -1.15, f"2/‖w‖ = {short(line.width, 2)}", MUTED, "bottom center", 16),
        marks.label(half + 0.2, 0, "2", MUTED, "middle right", 16),
        *dots(Points(np.column_stack([distance, line.g(DATA.xy)]), DATA.labels), linked=False),
    )
    verdict = f"{count(int(inside.sum()), 'point')} inside it" if inside.any() else "no point inside it"
    summary = (
        f"w = {vector(line.w)} and b = {short(line.b)}. The band is **{short(line.width, 2)}** wide, with {verdict}."
    )
    panel = SHEET.panel("The band from g = −1 to g = 1", *SHEET.band(line, (-1, 0, 1)), *measured, *broken, *dots(DATA))
    facts: Facts = {"width": line.width, "norm": line.norm, "inside": int(inside.sum()), "w": line.w, "ruler": ruler}
    return Figure([panel, climb], summary, facts, columns=COLUMNS)


def in_rows(data: Points, u: np.ndarray, support: np.ndarray) -> Panel:
    """Each point's u, in a row of its own."""
    across, up = Axis.around(U.title, 0, 3, u), sketch.blank(-1, len(data))
    placed = Points(np.column_stack([u, np.arange(len(data))[::-1]]), data.labels)
    forbidden = [
        marks.band([across.low, 1], up.low, up.high, tint(MUTED, 0.18)),
        marks.upright(1, up, MUTED, 1.5, "dash"),
    ]
    edge = marks.label(1, up.high - 0.1, " u = 1", INK, "bottom right", 15)
    ringed = Key(rings(placed.xy[support]), "support vector")
    return sketch.panel("Every point’s u", across, up, *forbidden, edge, ringed, *dots(placed))


@figure(plane.places_of(DATA, 10), controls.Switch("only", False, "Keep only the support vectors"), editors=DRAG)
def support(at: Spots, only: bool) -> Figure:
    data = Points(at, DATA.labels)
    solution = separation.hard_margin(data)
    if solution is None:
        advice = [blocks.plain("Drag the point back, or undo. The next step is about this.", "empty")]
        panel = SHEET.panel("Drag any point", *dots(data, "at:xy"))
        return Figure([panel, advice], "**No line** separates these points.", {"held": 0}, columns=COLUMNS)
    kept = solution.support if only else np.arange(len(data))
    line = Line.of(separation.hard_margin(data.take(kept)) or solution)
    ringed = Key(rings(data.xy[solution.support]), "support vector")
    shown = dots(data, "at:xy")
    if only:
        shown = [trace | {"marker": trace["marker"] | {"color": tint(MUTED, 0.25)}} for trace in shown]
        shown += dots(data.take(kept), linked=False)
    summary = (
        f"Fitted to {len(kept)} points: w = {vector(line.w)}, b = {short(line.b)}, and the margin is "
        f"{short(line.width, 2)} wide. **{len(solution.support)} support vectors** hold it."
    )
    panels = [
        SHEET.panel("Drag any point", *SHEET.band(line), ringed, *shown),
        in_rows(data, line.u(data), solution.support),
    ]
    facts: Facts = {
        "held": len(solution.support),
        "width": line.width,
        "line": line,
        "u": line.u(data)[solution.support],
    }
    return Figure(panels, summary, facts, columns=COLUMNS)


@cache
def widest_with_stray(position: float) -> Line | None:
    solution = separation.hard_margin(with_stray(position, position))
    return Line.of(solution) if solution else None


@figure(STRAY)
def stray(stray: float) -> Figure:
    data, line, stops = with_stray(stray, stray), widest_with_stray(stray), STRAY.stops(61)
    widths = np.array([each.width if each else np.nan for each in map(widest_with_stray, stops)])
    last = max(stop for stop, each in zip(stops, widths, strict=True) if np.isnan(each))
    up = Axis("width", -0.2, 4.6)
    curve = sketch.panel(
        "The widest margin, as S moves",
        Axis("S’s position", 1.8, 8.2),
        up,
        marks.band([1.8, last + 0.05], up.low, up.high, tint(WRONG, 0.14)),
        marks.label(2.7, 4.3, "no line", WRONG, "middle center", 16),
        marks.line(stops, widths, MUTED, 3),
    )
    grip = plane.grip(data.xy[-1], "stray:x")
    items = [*SHEET.band(line), *plane.hulls(data), *dots(data), grip, SHEET.name(data.xy[-1], "S", toward=LEFT)]
    summary = (
        f"The hulls are **{short(line.width, 2)}** apart, and that is the width of the widest margin."
        if line
        else "The hulls overlap, so **no line** separates the classes. The hard margin has no solution."
    )
    panels: list[plane.Part] = [
        SHEET.panel("Each class’s hull. Drag S", *items),
        Cell(curve, cursor=Cursor.linear("stray", stray, stops)),
    ]
    return Figure(panels, summary, {"width": line.width if line else None}, columns=COLUMNS)


def slacks(line: Line, data: Points) -> list[sketch.Item]:
    """From each point that has slack, back to its own edge of the band."""
    owing = data.take(line.slack(data) > 0)
    if np.isinf(line.width) or not len(owing):
        return []
    feet = line.foot(owing.xy, labels_of(owing))
    return [Key(marks.segments(owing.xy[:, 0], owing.xy[:, 1], feet[:, 0], feet[:, 1], WRONG, 3), "slack")]


def place_in_words(xi: float) -> str:
    if xi == 0:
        return "It keeps the rule, and needs no slack."
    if xi == 1:
        return "It is on the line itself."
    return "It is inside the band, but on its own side of the line." if xi < 1 else "It is on the wrong side."


@figure(controls.spots("at", (3, 3), reach=10), editors=DRAG)
def slack(at: Spots) -> Figure:
    data = with_stray(*at[0])
    x, u, xi = data.xy[-1], BEST.u(data)[-1], round(float(BEST.slack(data)[-1]), 6)
    grip = plane.grip(x, "at:xy")
    items = [*SHEET.band(BEST, (-1, 0, 1)), *slacks(BEST, data), *dots(data), grip, SHEET.name(x, "S", toward=LEFT)]
    sums = (
        f"### $S = {vector(x)}$, with $y = +1$\n\n"
        f"$u = 0.3 × {factor(x[0])} + 0.4 × {factor(x[1])} − 3.5 = {result(short(u))}$\n\n"
        f"$ξ = max(0, 1 − {factor(u)}) = {result(short(xi))}$\n\n"
        f"The way back to the blue edge is\n\n$ξ/‖w‖ = {short(xi)}/0.5 = {result(short(xi / BEST.norm))}$ long."
    )
    return Figure(
        [SHEET.panel("The line is held still. Drag S", *items), plane.worked(plane.sums(sums))],
        f"S has slack **ξ = {short(xi)}**. {place_in_words(xi)}",
        {"u": u, "xi": xi},
        columns=COLUMNS,
    )


def soft_margin(data: Points, C: float) -> Line:
    return Line.of(samples.solve(data, Hinge(), Linear(), C))


@figure(PRICE)
def price(C: float) -> Figure:
    line, stops = soft_margin(MIXED, C), PRICE.stops(25)
    path, total = [soft_margin(MIXED, stop) for stop in stops], float(line.slack(MIXED).sum())
    curves = sketch.panel(
        "What C trades",
        Axis.log("C", PRICE.low, PRICE.high),
        Axis("", 0, 10),
        Key(marks.line(np.log10(stops), [each.width for each in path], MUTED, 3), "width 2/‖w‖"),
        Key(marks.line(np.log10(stops), [each.slack(MIXED).sum() for each in path], WRONG, 3, "dash"), "total slack"),
    )
    items = [*SHEET.band(line), *slacks(line, MIXED), *dots(MIXED), SHEET.name(MIXED.xy[-1], "S", toward=LEFT)]
    owing, penalty = int((line.slack(MIXED) > 0).sum()), line.norm**2 / 2
    summary = (
        f"The band is **{short(line.width, 2)}** wide, with slack at **{count(owing, 'point')}**. "
        f"½‖w‖² + C Σ ξ = {number(penalty)} + {number(C)} × {number(total)} = {number(penalty + C * total)}."
    )
    panels: list[plane.Part] = [
        SHEET.panel("The best line at this price", *items),
        Cell(curves, cursor=Cursor.log("C", C, stops)),
    ]
    return Figure(panels, summary, {"width": line.width, "total": total, "owing": owing}, columns=COLUMNS)


@figure(PRICE, plane.places_of(MIXED, 10), editors=DRAG)
def hinge(C: float, at: Spots) -> Figure:
    data = Points(at, MIXED.labels)
    line = soft_margin(data, C)
    u, xi = line.u(data), line.slack(data)
    across = Axis.around(U.title, -2, 3.5, u)
    up = Axis("V(u)", -0.5, 1.2 - across.low)
    placed = Points(np.column_stack([u, xi]), data.labels)
    loss = sketch.panel(
        "The hinge loss",
        across,
        up,
        marks.segments(u, 0, u, xi, WRONG, 3),
        marks.line([across.low, 1], [1 - across.low, 0], INK, 3),
        marks.line([1, across.high], [0, 0], FLAT, 4),
        marks.label(across.at(0.1), 1.1 - across.at(0.1), "V = 1 − u", INK, "top right", 16),
        marks.label((1 + across.high) / 2, -0.15, "flat: V = 0", FLAT, "bottom center", 16),
        *dots(placed),
        *(marks.label(u[k], xi[k] + up.high / 30, name, INK, "top center", 16) for name, k in (("P", 0), ("S", -1))),
    )
    names = [SHEET.name(data.xy[0], "P"), SHEET.name(data.xy[-1], "S", toward=LEFT)]
    panel = SHEET.panel("Drag any point", *SHEET.band(line), *slacks(line, data), *dots(data, "at:xy"), *names)
    total = float(Hinge().value(u).sum())
    cost, moved = line.norm**2 / 2 + C * total, np.linalg.norm(data.xy[0] - MIXED.xy[0])
    summary = (
        f"The slacks add up to **{short(xi.sum())}**, and so do the hinge losses. "
        f"The loss is 0 at {int((xi == 0).sum())} of {len(data)} points, and the objective is **{number(cost)}**."
    )
    facts: Facts = {"slack": float(xi.sum()), "loss": total, "u": u, "line": line, "cost": cost, "moved": moved}
    return Figure([panel, loss], summary, facts, columns=COLUMNS)
