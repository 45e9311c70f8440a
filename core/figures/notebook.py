"""The lab's four panels as one plotly figure."""

from typing import TYPE_CHECKING, Any

import numpy as np

from ..data.datasets import Plane, Points, plane_around
from ..errors import InputError
from ..explain import narration
from ..solver.solution import Solution
from . import surface, theorem
from .panel import Axis, Panel
from .style import FONT, INK, PAPER

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

# Left, right, bottom and top of each panel, as shares of the figure.
PLACES = ((0, 0.36, 0, 1), (0.44, 0.72, 0.6, 1), (0.44, 0.72, 0, 0.42), (0.82, 1, 0, 1))


def _data_panel(solution: Solution, largest: float, plane: Plane | None) -> Panel:
    if plane:
        return surface.fitted(solution, plane, largest)
    problem = solution.problem
    dimension = problem.X.shape[1]
    if dimension == 2 and problem.classify:
        plane = plane_around(Points(problem.X, problem.y), ("x₁", "x₂"), standardise=False)
        return surface.fitted(solution, plane, largest)
    if dimension > 1:
        return surface.fitted_values(solution, largest)
    plane = plane_around(Points(np.column_stack([problem.X, problem.y])), ("x", "y"), standardise=False)
    panel = surface.fitted(solution, plane, largest)
    panel.y = Axis.around("y", problem.y, surface.curve(solution, plane)[1])
    return panel


def plot(solution: Solution) -> "Figure":
    """The decision surface, the loss, the subgradient intervals and the α bounds of a solution from `fit`."""
    if not isinstance(solution, Solution):
        raise InputError(f"plot takes a solution that fit returned, not {type(solution).__name__}.")
    return four_panels(solution, None)


def four_panels(solution: Solution, plane: Plane | None) -> "Figure":
    from plotly.graph_objects import Figure  # slow to import, and the app seldom needs it

    scales = theorem.Scales.of(solution)
    others = (theorem.loss_panel, theorem.subgradient_panel, theorem.bounds_panel)
    panels = [_data_panel(solution, scales.largest_alpha, plane), *(make(solution, scales) for make in others)]
    notes = [
        sentence.replace("**", "").replace(", so ", ",<br>so ")
        for sentence in narration.points(solution, range(solution.problem.n))
    ]

    data: list[dict[str, Any]] = []
    layout: dict[str, Any] = {"annotations": [], "images": []}
    for k, (panel, place) in enumerate(zip(panels, PLACES, strict=True), start=1):
        figure, (x, y) = panel.figure(), (f"x{k}", f"y{k}") if k > 1 else ("x", "y")
        own = figure["layout"]
        layout[f"xaxis{k}"] = own["xaxis"] | {"domain": place[:2], "anchor": y, "fixedrange": False}
        layout[f"yaxis{k}"] = own["yaxis"] | {"domain": place[2:], "anchor": x, "fixedrange": False}
        if panel.right:
            layout["yaxis5"] = own["yaxis2"] | {"overlaying": y, "anchor": x}
        layout["images"] += [image | {"xref": x, "yref": y} for image in own.get("images", [])]
        corner = {
            "xref": "paper",
            "yref": "paper",
            "x": place[0],
            "y": place[3],
            "xanchor": "left",
            "yanchor": "bottom",
        }
        layout["annotations"].append(corner | {"text": f"<b>{panel.title}</b>", "showarrow": False})
        for trace in figure["data"]:
            hover = [f"Point {i}: {notes[i]}" for i in trace.get("customdata", [])]
            link = {"hovertext": hover, "hoverinfo": "text"} if hover else {"hoverinfo": "skip"}
            data.append(trace | link | {"xaxis": x, "yaxis": "y5" if "yaxis" in trace else y})
    layout["xaxis2"] |= {"matches": "x3", "title": {"text": ""}}
    for name in (name for name in layout if "axis" in name):
        layout[name]["title"]["standoff"] = 6
    page = {"width": 1150, "height": 540, "margin": {"l": 60, "r": 20, "t": 80, "b": 50}, "showlegend": False}
    look = {"template": "none", "font": {"family": FONT, "size": 14, "color": INK}, "paper_bgcolor": PAPER}
    return Figure(data, layout | page | look | {"title": narration.summary(solution).replace("**", "")})


def web_page(solution: Solution, plane: Plane) -> str:
    """HTML with plotly.js inside it."""
    return str(four_panels(solution, plane).to_html(include_plotlyjs=True, config={"displaylogo": False}))
