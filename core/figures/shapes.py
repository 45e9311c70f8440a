"""Panels about the shape of a loss: its slope with handles, and a compact view for comparing several."""

from dataclasses import replace

import numpy as np

from ..inputs import Array
from ..model.losses import Capped, Loss, SlopeGraph
from ..solver.solution import Solution
from ..studio.shaping import tail_handles
from . import marks, points, theorem
from .meanings import meaning
from .panel import Axis, Key, Panel
from .style import ALPHA, INK, MUTED

TAIL_RUN = 0.9


def studio_axes(loss: Loss, graph: SlopeGraph) -> tuple[Axis, Axis, Axis]:
    """u, V and the slope. They follow the handles and not the points, so that the drawing stays put under the hand."""
    us, slopes = np.transpose([*graph.points, *tail_handles(graph, TAIL_RUN)])
    classify = loss.task == "classification"
    u = Axis.around(theorem.u_title(loss), [-1.5, 3.5] if classify else [-2, 2], us, pad=0.05)
    value = Axis.around("V(u)", 0, 2, loss.value(us), pad=0.08, most_ticks=4)
    return u, value, Axis.around("slope ∂V", [-2, 1] if classify else [-1.5, 1.5], slopes, pad=0.08)


def _slopes(solution: Solution) -> Array:
    """The slope that each α stands for, whatever its point's weight."""
    problem = solution.problem
    return solution.alpha / (problem.signed_C * np.where(problem.has_weight, problem.sample_weight, 1))


def slope_editor(solution: Solution | None, loss: Loss, graph: SlopeGraph, u: Axis, slope: Axis) -> Panel:
    corners = marks.handles(graph.points, "handle", ALPHA)
    tails = marks.handles(tail_handles(graph, TAIL_RUN), "tail", ALPHA, "diamond")
    traces = [
        *theorem.flat_shade(loss, u, slope),
        *theorem.flat_label(loss, u, slope),
        marks.across(u, 0, MUTED, 1.5),
        *([marks.line(*theorem.slope_curve(loss.loss, u), ALPHA, 1.5, "dot")] if isinstance(loss, Capped) else []),
        marks.line(*theorem.slope_curve(loss, u), ALPHA, 3.5),
        *(points.by_state(solution, solution.u, _slopes(solution), 8) if solution else []),
        tails,
        corners,
    ]
    keys = [Key(corners, "drag a corner"), Key(tails, "bend a tail")]
    return Panel("Its slope: drag the handles", u, slope, traces, keys, margin={"l": 56})


def loss_and_alpha(solution: Solution, scales: theorem.Scales) -> Panel:
    """α against u, with the loss times C. One scale serves both, since α is that curve's slope, but for its sign."""
    problem, alpha = solution.problem, replace(scales.alpha, most_ticks=4)
    at, values = theorem.loss_curve(problem.loss, scales.u)
    curve = marks.line(at, problem.C * values, INK, 1.5)
    panel = theorem.graphs_of(problem, replace(scales, alpha=alpha))
    names = ["α"] if len(panel.legend) == 1 else ["α of class +1", "α of class −1"]
    traces = [*meaning("loss", curve), *panel.traces, *points.by_state(solution, solution.u, solution.alpha, 8)]
    keys = [*(Key(key.sample, name) for key, name in zip(panel.legend, names, strict=True)), Key(curve, "C × loss")]
    return Panel("α against u, and the loss", panel.x, replace(alpha, title=""), traces, keys)
