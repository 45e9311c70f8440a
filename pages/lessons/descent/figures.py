"""Figures: the perceptron and subgradient descent, a step at a time, beside the exact optimum.

Each run is made again from its start whenever a point moves, so `t` and the points are all of a figure's state.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from ....core.data.datasets import Points
from ....core.explain.text import count, number
from ....core.figures import marks, sketch
from ....core.figures.panel import Axis, Key, Panel, Trace
from ....core.figures.style import ALPHA, FIRST, FLAT, INK, MUTED, NEGATIVE, PAPER, POSITIVE, SECOND, WRONG, tint
from ....core.figures.surface import Contours
from ....core.inputs import Array
from ....core.theory import descent
from ....core.theory.descent import MOST_STEPS, MOST_UPDATES, Run
from ....core.theory.separation import Line, labels_of
from ....ui.lessons import controls
from ....ui.lessons.controls import Playable, Spots
from ....ui.lessons.drawing import BESIDE_READOUT, Facts, Figure, figure, readout
from ....ui.view.screen import Cell, Cursor
from ..margin import plane
from ..margin.plane import dots, factor, result, rings, short, vector
from . import runs
from .runs import MOONS, PRICES, TEN

REACH = 6
SHEET = plane.Sheet(-7, 7)
DRAG = plane.in_tenths(-REACH, REACH)
COLUMNS = (1.25, 1)
GRID = SHEET.x.grid(90)
#: Every step at first, and then round numbers, each about a tenth more than the last.
STOPS = sorted({*range(20), *(int(float(f"{t:.2g}")) for t in np.geomspace(20, MOST_STEPS, 49))})
STEPS = Playable("t", 0, 0, MOST_STEPS, 1, "step t", whole=True, through=lambda: STOPS)
SEED = controls.slider("seed", 1, 1, 9, 1, "random draw")
EXACT = "exact optimum"
NO_LINE = "No line through the origin separates these points, so the perceptron **never stops**."


def updates(stops: Callable[..., Sequence[int]], opening: int = 0) -> Playable:
    return Playable("t", opening, 0, MOST_UPDATES, 1, "updates", whole=True, through=stops)


def each_update(at: Spots) -> range:
    return range(runs.perceptron(Points(at, TEN.labels)).last + 1)


def points_panel(data: Points, *items: sketch.Item, image: str | None = None) -> Panel:
    return SHEET.panel("Drag any point", *items, *dots(data, "at:xy"), image=image)


def sides(g: Array) -> str:
    """A tint for the class that is predicted."""
    return marks.image(np.tanh(3 * g / (np.abs(g).max() or 1)), POSITIVE, NEGATIVE, 0.26)


def surface_of(data: Points, kernel: str, alpha: Array) -> Contours:
    places = np.stack(np.meshgrid(GRID, GRID), axis=-1).reshape(-1, 2)
    g = runs.KERNELS[kernel].matrix(places, data.xy) @ (alpha * labels_of(data))
    return Contours(GRID, GRID, g.reshape(len(GRID), -1), noise=1e-9)


def fit_panel(data: Points, kernel: str, alpha: Array, name: str, *items: sketch.Item) -> Panel:
    """The classifier that these α give, under `items`. With f = 0 it has no boundary."""
    surface = surface_of(data, kernel, alpha)
    boundary = marks.line(*surface.lines(0), INK, 3)
    named = [Key(boundary, name)] if len(boundary["x"]) else []
    return points_panel(data, *named, *items, image=sides(surface.values.round(9)))


@lru_cache(maxsize=8)
def exact_boundary(data: Points, kernel: str) -> list[Key]:
    x, y = surface_of(data, kernel, runs.optimum(data, kernel).alpha).lines(0)
    return [Key(marks.line(x, y, SECOND, 3, "dash"), EXACT)] if len(x) else []


def mistakes_in(data: Points, run: Run, t: int) -> list[Key]:
    wrong = run.u[t] <= 0
    return [Key(rings(data.xy[wrong], WRONG, 24), "mistake: u ≤ 0")] if t and wrong.any() else []


def has_stopped(run: Run) -> bool:
    return bool((run.u[-1] > 0).all())


def progress(run: Run, t: int) -> str:
    wrong = int((run.u[t] <= 0).sum())
    if not t:
        return "At the start every score is 0, so **every point** is a mistake."
    if not wrong:
        return f"After **{count(t, 'update')}** no mistake is left, and the perceptron stops."
    ended = " This figure goes no further." if t == MOST_UPDATES else ""
    return f"After {count(t, 'update')} there {'is' if wrong == 1 else 'are'} **{count(wrong, 'mistake')}**.{ended}"


def named_arrow(tail: Array, tip: Array, colour: str, name: str) -> list[sketch.Item]:
    shaft, head = sketch.arrow(tip, colour, tail=tail, size=0.45)
    return [Key(shaft, name), head] if (tip != tail).any() else []


def named_band(line: Line, name: str) -> list[sketch.Item]:
    if np.isinf(line.width):
        return []
    *band, middle = SHEET.band(line)
    return [*band, Key(middle, name)]


def worked_update(data: Points, run: Run, t: int) -> str:
    """The sum that gave this w, and the check that calls for the next."""
    w, y = runs.weights(data, run.alpha), labels_of(data)
    lines = ["### The start", f"$w = {result('(0, 0)')}$"]
    if t:
        (k,) = run.added(t)
        lines = [
            f"### Update {t}",
            f"$w = {vector(w[t - 1])} + {factor(y[k])} × {vector(data.xy[k])}$",
            f"$= {result(vector(w[t]))}$",
        ]
    if t < run.last:
        (k,) = run.added(t + 1)
        lines += [
            "### The next mistake",
            f"$x = {vector(data.xy[k])}$, with $y = {'+1' if y[k] > 0 else '−1'}$",
            f"$u = y\\,w · x = {result(short(run.u[t, k]))}$",
        ]
    return "\n\n".join(lines)


@figure(updates(each_update), plane.places_of(TEN, REACH), editors=DRAG)
def perceptron(t: int, at: Spots) -> Figure:
    data = Points(at, TEN.labels)
    run = runs.perceptron(data)
    t, w = min(t, run.last), runs.weights(data, run.alpha)
    items: list[sketch.Item] = [*mistakes_in(data, run, t)]
    if t > 1:
        items += [*named_arrow(np.zeros(2), w[t - 1], MUTED, "old w"), *named_arrow(w[t - 1], w[t], SECOND, "y x")]
    items += named_arrow(np.zeros(2), w[t], FIRST, "w")
    if t < run.last:
        items.append(SHEET.name(data.xy[run.added(t + 1)[0]], "next", WRONG, (0.6, -1)))
    parts: list[plane.Part] = [
        fit_panel(data, "linear", run.alpha[t], "g = 0", *items),
        plane.worked(plane.sums(worked_update(data, run, t))),
    ]
    summary = progress(run, t) if runs.widest(data) else f"{progress(run, t)} {NO_LINE}"
    return Figure(parts, summary, {"w": w[t], "mistakes": int((run.u[t] <= 0).sum())}, columns=(1.45, 1))


@figure(controls.slider("first", 1, 1, len(TEN), 1, "start at point"), plane.places_of(TEN, REACH), editors=DRAG)
def order(first: int, at: Spots) -> Figure:
    data = Points(at, TEN.labels)
    run, best = runs.perceptron(data, "linear", first - 1), runs.widest(data)
    line, width = runs.line_of(data, run.alpha[-1]), None
    items: list[sketch.Item] = [SHEET.name(data.xy[first - 1], "start", INK, (0.6, -1)), rings(data.xy[first - 1], INK)]
    if has_stopped(run):
        line = line.scaled(1 / run.u[-1].min())
        items, width = [*named_band(line, "perceptron"), *items], line.width
        summary = (
            f"From point {first}, it stops after {count(run.last, 'update')}, with a margin **{short(width, 2)}** wide."
        )
    else:
        summary = f"A line exists, but **{MOST_UPDATES} updates** have not found one." if best else NO_LINE
    if best:
        items.append(Key(SHEET.level(best, 0, SECOND, 3, "dash"), "widest margin"))
    widths = {"perceptron": width, "the widest": best.width if best else None}
    told = {name: "none" if value is None else short(value, 2) for name, value in widths.items()}
    parts: list[plane.Part] = [points_panel(data, *items), readout("Width of the margin", told)]
    return Figure(parts, summary, {"width": width, "widest": widths["the widest"]}, columns=BESIDE_READOUT)


@figure(updates(each_update, MOST_UPDATES), plane.places_of(TEN, REACH), editors=DRAG)
def bound(t: int, at: Spots) -> Figure:
    data = Points(at, TEN.labels)
    run, best = runs.perceptron(data), runs.widest(data)
    t, wrong, steps = min(t, run.last), (run.u <= 0).sum(axis=1), np.arange(run.last + 1)
    history = sketch.panel(
        "Mistakes left after each update",
        Axis.around("updates", 0, max(run.last, 5), pad=0.04),
        Axis("", -0.5, len(data) + 0.5),
        marks.line(steps, wrong, tint(WRONG, 0.25), 2),
        marks.line(steps[: t + 1], wrong[: t + 1], WRONG, 2),
        marks.markers(t, wrong[t], WRONG, 11),
    )
    needed, most, items = run.last if has_stopped(run) else None, None, mistakes_in(data, run, t)
    if best:
        most = descent.mistake_bound(runs.gram(data, "linear"), best.norm)
        took = count(needed, "update") if needed else f"more than the {MOST_UPDATES} updates shown"
        summary = (
            f"It needs **{took}**. With R = {number(np.linalg.norm(data.xy, axis=1).max())} and "
            f"d = {number(best.width / 2)}, it cannot need more than **{most:,}**."
        )
        items.append(Key(SHEET.level(best, 0, SECOND, 3, "dash"), "widest margin"))
    else:
        summary = NO_LINE
    parts: list[plane.Part] = [
        fit_panel(data, "linear", run.alpha[t], "perceptron", *items),
        Cell(history, cursor=Cursor.linear("t", t, steps.tolist())),
    ]
    facts: Facts = {"needed": needed, "most": most, "separable": best is not None, "mistakes": int(wrong[t])}
    return Figure(parts, summary, facts, columns=COLUMNS)


def each_kernel_update(at: Spots, kernel: str) -> range:
    return range(runs.perceptron(Points(at, MOONS.labels), kernel).last + 1)


def by_point(data: Points, places: Array, heights: Array) -> list[Trace]:
    return dots(Points(np.column_stack([places, heights]), data.labels), size=11)


@figure(
    controls.pick("kernel", linear="Linear", gaussian="Gaussian"),
    updates(each_kernel_update),
    plane.places_of(MOONS, REACH),
    editors=DRAG,
)
def kernel_form(kernel: str, t: int, at: Spots) -> Figure:
    data = Points(at, MOONS.labels)
    run = runs.perceptron(data, kernel)
    t, places = min(t, run.last), np.arange(1, len(data) + 1)
    alpha = run.alpha[t]
    counts = sketch.panel(
        "Updates made at each point",
        Axis("point", 0, len(data) + 1),
        Axis.around("α", 0, 5, run.alpha[-1]),
        sketch.bars(places, alpha, ALPHA, 0.35),
        *by_point(data, places, alpha),
    )
    panel = fit_panel(data, kernel, alpha, "boundary", *mistakes_in(data, run, t))
    used = f" So far **{np.count_nonzero(alpha)} of the {len(data)}** points have α > 0." if t else ""
    facts: Facts = {"alpha": alpha, "total": int(alpha.sum()), "mistakes": int((run.u[t] <= 0).sum())}
    return Figure([panel, counts], progress(run, t) + used, facts, columns=COLUMNS)


def landscape(data: Points, path: Array, t: int, least: float, best: Array) -> Panel:
    """The objective over the plane of w, and the path so far. The view closes in as the steps shrink."""
    early = t < 8
    seen = np.vstack([path[:8] if early else path[t // 2 : t + 1], best])
    centre = (seen.min(axis=0) + seen.max(axis=0)) / 2 if early else best
    reach = max(1.1 * np.abs(seen - centre).max(), 1e-3)
    half = 2 ** (np.ceil(2 * np.log2(reach)) / 2)  # in jumps, so that the view mostly holds still
    across, up = (Axis(name, at - half, at + half, most_ticks=4) for name, at in zip(("w₁", "w₂"), centre, strict=True))
    w = np.stack(np.meshgrid(across.grid(120), up.grid(120)), axis=-1)
    u = w @ data.xy.T * labels_of(data)
    values = (w**2).sum(axis=-1) / 2 + PRICES["linear"] * np.maximum(0, 1 - u).sum(axis=-1)
    levels = least + (values.max() - least) * np.linspace(0.1, 0.9, 7) ** 2.5
    shown = path[max(t - 20, 0) : t + 1]
    return sketch.panel(
        "The path of w, on contours of P",
        across,
        up,
        marks.line(*Contours(across.grid(120), up.grid(120), values).lines(*levels), tint(MUTED, 0.55), 1),
        marks.line(shown[:, 0], shown[:, 1], FIRST, 1.5),
        marks.markers(shown[:, 0], shown[:, 1], FIRST, 6),
        Key(marks.markers(best[0], best[1], PAPER, 13, "square", (SECOND, 3)), EXACT),
        Key(marks.markers(path[t, 0], path[t, 1], FIRST, 13), "w now"),
        square=True,
    )


def standing(data: Points, kernel: str, run: Run, t: int) -> dict[str, float]:
    """The objective, the least that it can be, and how far above that it is, as a share."""
    values, least = run.objective(PRICES[kernel]), runs.optimum(data, kernel).objective
    rises = int((np.diff(values[: t + 1]) > 1e-12).sum())
    return {"objective": values[t], "least": least, "excess": max(values[t] / least - 1, 0), "rises": rises}


def how_near(t: int, found: dict[str, float]) -> str:
    when = f"After {count(t, 'step')}" if t else "At the start"
    excess = "equal to" if found["excess"] < 1e-9 else f"**{number(100 * found['excess'], 2)}% above**"
    return f"{when}, P = {number(found['objective'], 4)}: {excess} the optimum’s {number(found['least'], 4)}."


def band_panel(data: Points, line: Line, *items: sketch.Item) -> Panel:
    return points_panel(data, *named_band(line, "descent"), *exact_boundary(data, "linear"), *items)


@figure(STEPS, plane.places_of(TEN, REACH), editors=DRAG)
def downhill(t: int, at: Spots) -> Figure:
    data = Points(at, TEN.labels)
    run, best = runs.downhill(data, "linear"), runs.weights(data, runs.optimum(data, "linear").alpha)
    path, found = runs.weights(data, run.alpha), standing(data, "linear", run, t)
    inside = run.u[t] < 1 - descent.TIE
    ringed = [Key(rings(data.xy[inside], ALPHA, 24), "u < 1")] if inside.any() else []
    parts = [band_panel(data, Line(path[t], 0), *ringed), landscape(data, path, t, found["least"], best)]
    summary = f"{how_near(t, found)} Now w = {vector(path[t])}, and u < 1 at {count(int(inside.sum()), 'point')}."
    return Figure(parts, summary, {**found, "w": path[t], "inside": int(inside.sum())})


def excess_panel(curves: dict[str, tuple[Array, str]], t: int) -> Cell:
    """Each curve is a run's excess at every step, with its colour."""
    ticks = tuple((float(k), f"{number(100 * 10.0**k)}%") for k in range(-4, 3))
    steps = np.arange(1, t + 1)
    items: list[sketch.Item] = []
    for name, (excess, colour) in curves.items():
        heights = np.log10(excess[steps].clip(1e-9))
        items += [Key(marks.line(np.log10(steps), heights, colour, 2), name)] if t > 1 else []
        items.append(marks.markers(np.log10(steps[-1:]), heights[-1:], colour, 10))
    panel = sketch.panel(
        "How far P is above the optimum", Axis.log("step t", 1, MOST_STEPS), Axis("", -4.3, 2.7, ticks), *items
    )
    return Cell(panel, cursor=Cursor.log("t", max(t, 1), STOPS[1:]))


@figure(STEPS, SEED, plane.places_of(TEN, REACH), editors=DRAG)
def pegasos(t: int, seed: int, at: Spots) -> Figure:
    data = Points(at, TEN.labels)
    run, full = runs.downhill(data, "linear", seed), runs.downhill(data, "linear")
    found, C = standing(data, "linear", run, t), PRICES["linear"]
    curves = {
        "all points a step": (full.objective(C) / found["least"] - 1, MUTED),
        "Pegasos": (run.objective(C) / found["least"] - 1, FIRST),
    }
    summary, drawn = how_near(t, found), descent.drawn_points(len(data), seed)[max(t - 1, 0)]
    ringed = Key(rings(data.xy[drawn], INK), "just drawn" if t else "drawn first")
    if t:
        effect = "so it was added" if len(run.added(t)) else "so w only shrank"
        summary += f" The point drawn had u = {number(run.u[t - 1, drawn], apart_from=[1])}, {effect}."
    parts: list[plane.Part] = [band_panel(data, runs.line_of(data, run.alpha[t]), ringed), excess_panel(curves, t)]
    return Figure(parts, summary, found)


def alpha_panel(data: Points, alpha: Array, exact: Array) -> Panel:
    """On a log scale, with a row of its own for 0. The points are in the order of their exact α."""
    zero_row, lowest = -4.4, -3.7
    ticks = ((zero_row, "0"), *((float(k), number(10.0**k)) for k in range(-3, 2)))
    across, up = Axis("the points, by their exact α", -1, len(data), ticks=()), Axis("α", -4.9, 1.7, ticks)
    places = np.argsort(np.argsort(exact.round(8), kind="stable"))
    ours, theirs = (np.where(each > 0, np.log10(each.clip(10**lowest)), zero_row) for each in (alpha, exact))
    return sketch.panel(
        "Each α, on a log scale",
        across,
        up,
        marks.band([across.low, across.high], up.low, zero_row + 0.45, tint(FLAT, 0.16)),
        marks.within(
            marks.label(across.high - 0.3, zero_row, "exactly 0", FLAT, "middle left"), -1, len(data), -4.9, -3.95
        ),
        marks.segments(places, theirs, places, ours, tint(MUTED, 0.5), 1),
        Key(marks.markers(places, theirs, PAPER, 11, "square", (SECOND, 2)), EXACT),
        *by_point(data, places, ours),
    )


def zeros_of(at: Spots, t: int, seed: int | None) -> Figure:
    data = Points(at, MOONS.labels)
    run, exact = runs.downhill(data, "gaussian", seed), runs.optimum(data, "gaussian")
    alpha, found = run.alpha[t], standing(data, "gaussian", run, t)
    zeros, exact_zeros = int((run.counts[t] == 0).sum()), len(data) - len(exact.support)
    parts = [
        fit_panel(data, "gaussian", alpha, "descent", *exact_boundary(data, "gaussian")),
        alpha_panel(data, alpha, exact.alpha),
    ]
    summary = f"{how_near(t, found)} Descent has **{count(zeros, 'zero')}**, and the optimum has **{exact_zeros}**."
    facts: Facts = {**found, "alpha": alpha, "zeros": zeros, "exact_zeros": exact_zeros, "smallest": alpha.min()}
    return Figure(parts, summary, facts)


@figure(STEPS, plane.places_of(MOONS, REACH), editors=DRAG)
def zeros(t: int, at: Spots) -> Figure:
    return zeros_of(at, t, None)


@figure(STEPS, SEED, plane.places_of(MOONS, REACH), editors=DRAG)
def luck(t: int, seed: int, at: Spots) -> Figure:
    return zeros_of(at, t, seed)
