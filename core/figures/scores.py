"""A classifier under a threshold: each point's g, the ROC curve, and levels of g and of η on the surface."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ..data.datasets import Points
from ..evaluation.probabilities import probability
from ..evaluation.scores import Scores
from ..explain.text import number, percent
from ..inputs import Array
from ..solver.solution import Solution
from ..theory.law import best_g
from . import marks, points
from .panel import Axis, Key, Panel, Trace
from .style import FIRST, INK, MUTED, NEGATIVE, POSITIVE, THIRD, WRONG, tint

#: From a value of g, the line along which a plot has it.
Level = Callable[[float], tuple[Array, Array]]
#: The probabilities that get a line, and its colour and dash.
LEVELS = {
    0.1: (NEGATIVE, "solid"),
    0.25: (NEGATIVE, "dot"),
    0.5: (MUTED, "solid"),
    0.75: (POSITIVE, "dot"),
    0.9: (POSITIVE, "solid"),
}
RATE_TICKS = ((0.0, "0"), (0.5, "50%"), (1.0, "100%"))
GOLDEN = (5**0.5 - 1) / 2  # its multiples spread evenly, and each point keeps its own height
LAST_TICK = 16  # pixels, for the half of “100%” that overhangs the plot


def g_axis(*sets: Scores) -> Axis:
    return Axis.around("g(x)", [-1, 1], *(each.g for each in sets), pad=0.05, most_ticks=8)


def _heights(labels: Array, top: float) -> Array:
    """A row for each class, in which the points are spread so as not to hide each other."""
    return top - (labels < 0) + 0.62 * (np.arange(len(labels)) * GOLDEN % 1 - 0.5)


def strip_panel(solution: Solution, sets: Sequence[Scores], across: Axis, threshold: float) -> Panel:
    """`sets` are the training points, and then any test points."""
    train, *tests = sets
    rows = ["+1", "−1", "test +1", "test −1"][: 2 * len(sets)]
    up = Axis("", 0.45 - len(rows), 1.25, tuple((-float(k), name) for k, name in enumerate(rows)))
    cut, traces = float(np.clip(threshold, across.low, across.high)), []
    for label, sign, low, high in ((-1, "−1", across.low, cut), (1, "+1", cut, across.high)):
        traces.append(marks.band([low, high], up.low, up.high, tint(points.style_of(label)[0], 0.1)))
        if high - low > (across.high - across.low) / 4:
            name = marks.label((low + high) / 2, 0.85, f"predicted {sign}", INK, "middle center")
            traces.append(marks.within(name, low, high, 0.45, up.high))
    traces.append(marks.upright(0, up, INK, 2.5))
    if threshold:
        traces.append(marks.upright(threshold, up, THIRD, 4, "longdash"))
    for test in tests:
        traces += points.held_out(Points(np.column_stack([test.g, _heights(test.y, -2)]), test.y))
    traces += points.by_state(solution, train.g, _heights(train.y, 0), 9)
    return Panel("Each point's g, by its true class", across, up, traces)


def roc_panel(sets: Sequence[Scores], threshold: float) -> Panel:
    """A marker stands where the threshold has got to on each curve."""
    across, up = (Axis(f"{kind} positive rate", -0.05, 1.05, RATE_TICKS) for kind in ("false", "true"))
    traces, keys, places = [marks.line([0, 1], [0, 1], MUTED, 1, "dot")], [], []
    for each, name, colour, dash in zip(sets, ("training", "test"), (INK, FIRST), ("solid", "dash"), strict=False):
        if roc := each.roc():
            traces.append(marks.line(*marks.thinned(*roc, (1, 1)), colour, 2.5, dash))
            keys.append(Key(marks.line(0, 0, colour, 2.5, dash), name))
            found = each.confusion(threshold)
            places.append((found.negative_error, 1 - found.positive_error))
    if not places:
        return Panel("ROC curve", across, up, [marks.label(0.5, 0.5, "It needs both classes", INK, "middle center")])
    x, y = np.transpose(places)
    traces.append(marks.markers(x, y, THIRD, 12, "square"))
    keys.append(Key(traces[-1], "threshold"))
    return Panel("ROC curve", across, up, traces, keys, margin={"r": LAST_TICK})


def ringed(panel: Panel, which: Array, name: str) -> Panel:
    """The same panel, with a ring around each of these linked points."""
    linked = [trace for trace in panel.traces if "customdata" in trace and trace["mode"] == "markers"]
    if not len(which) or not linked:
        return panel
    ids = np.concatenate([trace["customdata"] for trace in linked])
    x, y = np.concatenate([trace["x"] for trace in linked]), np.concatenate([trace["y"] for trace in linked])
    sizes = np.concatenate([np.broadcast_to(trace["marker"]["size"], len(trace["x"])) for trace in linked])
    chosen, crowding = np.isin(ids, which), points.crowding(len(ids))
    clear, sizes = tint(WRONG, 0), sizes[chosen] + 10 * crowding
    rings = marks.markers(x[chosen], y[chosen], clear, sizes, outline=(WRONG, 2.2 * crowding))
    key = Key(marks.markers(0, 0, clear, 12, outline=(WRONG, 2)), name)
    return replace(panel, traces=[*panel.traces, rings], legend=[*panel.legend, key])


def _with_lines(panel: Panel, keys: Sequence[Key]) -> Panel:
    """They go under the points. A line that is out of view is left out."""
    keys = [key for key in keys if (panel.x.holds(key.sample["x"]) & panel.y.holds(key.sample["y"])).any()]
    first = next((k for k, trace in enumerate(panel.traces) if "customdata" in trace), len(panel.traces))
    traces: list[Trace] = [*panel.traces[:first], *(key.sample for key in keys), *panel.traces[first:]]
    return replace(panel, traces=traces, legend=[*panel.legend, *keys])


def with_threshold(panel: Panel, level: Level, threshold: float, g_is_up: bool = False) -> Panel:
    """The fit's own boundary stays, under a name that tells the two apart.

    Where g is the upright axis, the threshold is a level too, and the boundary moves to where the curve meets that.
    """
    keys = [key._replace(text="the fit's boundary") if key.text == "boundary" else key for key in panel.legend]
    # These remarks are about that boundary too, and would be read as the threshold's.
    traces = [trace for trace in panel.traces if not trace.get("text", [""])[0].startswith(("No boundary", "x = "))]
    if g_is_up:
        traces.insert(0, marks.across(panel.x, threshold, THIRD, 1.5))
    line = marks.line(*level(threshold), THIRD, 2.5 if g_is_up else 4, "longdash")
    return _with_lines(replace(panel, traces=traces, legend=keys), [Key(line, f"threshold {number(threshold)}")])


def with_probabilities(panel: Panel, level: Level, solution: Solution) -> Panel:
    """Lines of equal η take the place of the margin's. At g = 0 the boundary is already there."""
    problem = solution.problem
    margin = [key.sample["x"] for key in panel.legend if key.sample.get("line", {}).get("color") == MUTED]
    traces = [trace for trace in panel.traces if not any(trace["x"] is x for x in margin)]
    keys = [key for key in panel.legend if not any(key.sample["x"] is x for x in margin)]
    values = best_g(problem.loss, np.array(list(LEVELS)), problem.class_weight).tolist()
    lines = [
        Key(marks.line(*level(g), colour, 2, dash), percent(eta))
        for g, (eta, (colour, dash)) in zip(values, LEVELS.items(), strict=True)
        if g
    ]
    title = "P(y = +1)" if panel.square else f"{panel.title} and P(y = +1)"
    return _with_lines(replace(panel, title=title, traces=traces, legend=keys), lines)


def probability_picture(g: Array, solution: Solution) -> str:
    """From g on a grid. It is clear where η = ½."""
    eta = probability(solution.problem.loss, g, solution.problem.class_weight)
    return marks.image(2 * eta - 1, POSITIVE, NEGATIVE, 0.3)
