"""The lab's four panels as one plotly figure."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from .. import inputs
from ..data.datasets import Dimension, Line, Plane, Points, line_around, on_line, plane_around
from ..errors import InputError
from ..explain import narration
from ..inputs import Array
from ..model.problem import Problem
from ..solver.solution import Solution
from . import surface, theorem
from .panel import Axis, Key, Panel, escape
from .style import DARK_INK, DARK_PAPER, FONT, INK, PAPER

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

# Left, right, bottom and top of each panel, as shares of the figure.
PLACES = ((0, 0.36, 0, 1), (0.44, 0.72, 0.6, 1), (0.44, 0.72, 0, 0.42), (0.82, 1, 0, 1))
HALO = ", ".join([f"0 0 3px {PAPER}"] * 4)
CAVEAT_HEIGHT = 19  # pixels for each, in the subtitle
# Every colour is given, since a host's template would choose the others.
LAYOUT: dict[str, Any] = {
    "width": 1150,
    "height": 630,
    "margin": {"l": 70, "r": 20, "t": 110, "b": 110, "pad": 0},
    "font": {"family": FONT, "size": 14, "color": INK},
    "paper_bgcolor": PAPER,
    "plot_bgcolor": PAPER,
    "showlegend": True,
    "legend": {
        "orientation": "h",
        "traceorder": "normal",  # the marks have groups, and plotly would stack a grouped legend in one column
        "x": 0,
        "y": -0.15,
        "yanchor": "top",
        "itemclick": False,
        "itemdoubleclick": False,
        "font": {"color": INK},
    },
    # That button uploads the data. A Figure has no config of its own, but its layout goes wherever it is shown.
    "modebar": {"remove": ["sendChartToCloud"]},
}


def plot(
    solution: Solution,
    *,
    titles: Sequence[str] | None = None,
    units: ArrayLike | None = None,
    classes: Sequence[str] | None = None,
    rows: ArrayLike | None = None,
    dark: bool = False,
) -> "Figure":
    """The decision surface, the loss, the subgradient intervals and the α bounds of a solution from `fit`.

    `titles` and `units` describe the two axes of the data, where they can be drawn. A unit is a pair (centre, scale),
    and shows a value v as centre + scale · v. `classes` names +1 and −1. `rows` gives each point's row in a file.
    With `dark`, it is light on dark. For classes with one input the second axis is g, and keeps its title and unit.
    """
    from plotly.graph_objects import Figure  # slow to import, and not there in a browser

    if not isinstance(solution, Solution):
        raise InputError(f"plot takes a solution that fit returned, not {type(solution).__name__}.")
    problem = solution.problem
    one_input = problem.X.shape[1] == 1
    drawable = one_input or (problem.X.shape[1] == 2 and problem.classify)
    xy = np.column_stack([problem.X, problem.y])[:, :2]
    data = Points(xy, problem.y if problem.classify else None, _checked_rows(rows, problem))

    plane = _plane_for(solution, data)
    x_title, y_title = _two_names("titles", titles, (plane.x.title, plane.y.title))
    x_unit, y_unit = _checked_units(units)
    plane = replace(
        plane,
        x=_in_units(plane.x, x_title, *x_unit),
        y=plane.y if isinstance(plane, Line) else _in_units(plane.y, y_title, *y_unit),
        classes=_two_names("classes", classes, plane.classes),
    )

    names = [narration.point_name(data, plane, i) for i in range(problem.n)]
    figure = four_panels(solution, plane, names, drawable)
    if dark:
        figure = _on_dark(figure)
    return Figure(figure["data"], figure["layout"] | {"template": "none"})


def _plane_for(solution: Solution, data: Points) -> Plane:
    problem = solution.problem
    if problem.X.shape[1] > 1:
        return plane_around(data, ("x₁", "x₂"), False)
    if problem.classify:
        return line_around(Points(on_line(problem.X[:, 0])), "x", False)
    plane = plane_around(data, ("x", "y"), False)
    reach = Axis.around("y", problem.y, surface.curve(solution, plane)[1])  # the curve can swing beyond the points
    return replace(plane, y=replace(plane.y, low=reach.low, high=reach.high))


def _on_dark(part: Any, key: str = "") -> Any:
    if isinstance(part, dict):
        return {name: _on_dark(value, name) for name, value in part.items()}
    if isinstance(part, list) and part and isinstance(part[0], dict):
        return list(map(_on_dark, part))
    if isinstance(part, str) and key.endswith(("color", "shadow")):
        return part.replace(INK, DARK_INK).replace(PAPER, DARK_PAPER)
    return part


def _two_names(argument: str, names: Sequence[str] | None, default: tuple[str, str]) -> tuple[str, str]:
    if names is None:
        return default
    if np.array(names, object).shape != (2,):
        raise InputError(f"{argument} must be two names, such as {default!r}.")
    first, second = names
    return str(first), str(second)


def _checked_units(units: ArrayLike | None) -> list[list[float]]:
    pairs = inputs.array("units", [(0, 1), (0, 1)] if units is None else units)
    if pairs.shape != (2, 2) or (pairs[:, 1] <= 0).any():
        raise InputError("units must be a (centre, scale) pair for each of the two axes, with scales above 0.")
    return list(pairs.tolist())


def _checked_rows(rows: ArrayLike | None, problem: Problem) -> Array | None:
    if rows is None:
        return None
    numbers = inputs.array("rows", rows)
    if numbers.shape != (problem.n,) or (numbers % 1).any() or (numbers < 0).any():
        raise InputError(f"rows must hold a whole number, 0 or more, for each of the {problem.n} points.")
    return numbers


def _in_units(axis: Dimension, title: str, centre: float, scale: float) -> Dimension:
    return Dimension(title, centre + scale * axis.low, centre + scale * axis.high, centre, scale)


def _legend_entry(key: Key) -> dict[str, Any]:
    """A trace with no points, which shows only in the legend."""
    style = ("mode", "line", "marker", "fill", "fillcolor")
    entry: dict[str, Any] = {part: value for part, value in key.sample.items() if part in style}
    if key.sample.get("centre"):  # a legend draws one marker, so a thick outline stands for the disc around the dot
        entry["marker"] = {"color": INK, "size": 8, "line": {"color": entry["marker"]["color"], "width": 4}}
    empty = {"type": "scatter", "mode": "none", "x": [None], "y": [None], "hoverinfo": "skip"}
    return empty | entry | {"name": escape(key.text), "showlegend": True}


def _hover_texts(solution: Solution, names: Sequence[str]) -> list[str]:
    sentences = narration.points(solution, range(solution.problem.n))
    wrapped = (escape(sentence).replace("**", "").replace(", so ", ",<br>so ") for sentence in sentences)
    return [f"{escape(name)}: {sentence}" for name, sentence in zip(names, wrapped, strict=True)]


def _title(solution: Solution, caveats: Sequence[str]) -> dict[str, Any]:
    lines = [escape(line.replace("**", "")) for line in (*caveats, narration.model(solution.problem))]
    return {
        "text": escape(narration.summary(solution).replace("**", "")),
        "subtitle": {"text": "<br>".join(lines), "font": {"size": 14, "color": INK}},
        "font": {"size": 17, "color": INK},
        "yref": "container",
        "y": 0.95,
        "xref": "paper",
        "x": 0,
    }


def _panels(solution: Solution, plane: Plane, drawable: bool) -> list[Panel]:
    scales = theorem.Scales.of(solution).in_units_of(plane)
    first = (surface.fitted if drawable else surface.fitted_values)(solution, plane, scales.largest_alpha)
    others = (theorem.loss_panel, theorem.subgradient_panel, theorem.bounds_panel)
    return [first, *(make(solution, scales) for make in others)]


def four_panels(solution: Solution, plane: Plane, names: Sequence[str], drawable: bool = True) -> dict[str, Any]:
    """A figure as plain JSON data. If the inputs are not `drawable` on the plane, the first panel shows y against g."""
    plane = plane.showing(solution.problem.g_at(solution.u))
    panels = _panels(solution, plane, drawable)
    hover_texts = _hover_texts(solution, names)
    data: list[dict[str, Any]] = []
    layout: dict[str, Any] = {"annotations": [], "images": []}
    for k, panel, place in zip(("", "2", "3", "4"), panels, PLACES, strict=True):
        figure, x, y = panel.figure(), f"x{k}", f"y{k}"
        own = figure["layout"]
        layout[f"xaxis{k}"] = own["xaxis"] | {"domain": place[:2], "anchor": y, "fixedrange": False}
        layout[f"yaxis{k}"] = own["yaxis"] | {"domain": place[2:], "anchor": x, "fixedrange": False}
        if panel.right:
            layout["yaxis5"] = own["yaxis2"] | {"overlaying": y, "anchor": x}
        layout["images"] += [image | {"xref": x, "yref": y} for image in own.get("images", [])]
        corner = {"xref": "paper", "x": place[0], "xanchor": "left", "yref": "paper", "y": place[3]}
        heading = {"text": f"<b>{panel.title}</b>", "yanchor": "bottom", "showarrow": False}
        layout["annotations"].append(corner | heading)
        for trace in figure["data"]:
            hover = [hover_texts[i] for i in trace.get("customdata", [])]
            link = {"hovertext": hover, "hoverinfo": "text"} if hover else {"hoverinfo": "skip"}
            if "textfont" in trace:  # a label stays where it is put here, so it needs a halo to part it from lines
                trace["textfont"] = trace["textfont"] | {"shadow": HALO}
            data.append(trace | link | {"xaxis": x, "yaxis": "y5" if "yaxis" in trace else y, "showlegend": False})
    data += [_legend_entry(key) for panel in panels for key in panel.legend]
    layout["xaxis2"] |= {"matches": "x3", "title": {"text": ""}}
    for name in (name for name in layout if "axis" in name):
        layout[name]["title"] |= {"standoff": 6, "font": {"color": INK}}
        layout[name]["tickfont"] = {"color": INK}
    caveats = surface.caveats_of(solution, plane, drawable)
    caveats_height = CAVEAT_HEIGHT * len(caveats)
    layout |= LAYOUT | {"title": _title(solution, caveats), "height": LAYOUT["height"] + caveats_height}
    layout["margin"] = LAYOUT["margin"] | {"t": LAYOUT["margin"]["t"] + caveats_height}
    return {"data": data, "layout": layout}
