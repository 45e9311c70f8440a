"""A loss drawn by the handles on the graph of its slope."""

from collections.abc import Callable
from functools import partial

from ...core import InputError
from ...core.model.losses import SlopeGraph, TableLoss
from ...core.studio import shaping
from ..page import WithNotice
from ..protocol.events import Edit
from ..protocol.frames import Tool, Toolbar
from ..state.values import State, updated
from . import keys
from .keys import DRAWN, E, ExperimentState, loss_named

TOOLS = [
    Tool(name="move", label="Move", gesture="drag", help="Drag a handle"),
    Tool(name="add", label="Add", gesture="place", help="Click to add a handle"),
    Tool(name="remove", label="Remove", gesture="pick", help="Click a handle to remove it"),
    Tool(name="kink", label="Kink", gesture="pick", help="Click a handle to make or unmake a kink"),
]
TOOLBAR: Toolbar = {"target": "handle", "tools": TOOLS, "variants": []}


def drawable(state: ExperimentState) -> list[str]:
    return [name for name in keys.losses_offered(state) if isinstance(loss_named(name, state), TableLoss)]


def as_shown(state: E) -> E:
    """With a stand-in for a loss that has no corners to drag. The other pages keep theirs until something is drawn."""
    offered = drawable(state)
    return state if state["loss"] in offered else updated(state, loss=DRAWN if DRAWN in offered else offered[0])


def graph_of(state: ExperimentState) -> SlopeGraph:
    loss = loss_named(as_shown(state)["loss"], state)
    assert isinstance(loss, TableLoss)
    return loss.graph._replace(points=tuple(dict.fromkeys(loss.graph.points)))


def own_graph(state: ExperimentState) -> SlopeGraph | None:
    """With no stand-in: None for a loss that has no corners to drag."""
    return graph_of(state) if state["loss"] in drawable(state) else None


def keys_of(graph: SlopeGraph) -> State:
    tails = {"left_curvature": graph.left_curvature, "right_curvature": graph.right_curvature}
    return {"loss": DRAWN, "slopes": tuple(graph.points), **tails}


def with_graph(state: E, graph: SlopeGraph) -> E:
    return updated(state, **keys_of(graph))


def drawn(state: E, graph: SlopeGraph, anew: bool = False) -> E | WithNotice[E]:
    """With a word if that replaces an earlier drawing, rather than carries it on."""
    if state["slopes"] is not None and (anew or as_shown(state)["loss"] != DRAWN):
        return WithNotice(
            with_graph(state, graph), "This has replaced the loss that you drew before. Undo brings it back."
        )
    return with_graph(state, graph)


def after_handle(graph: SlopeGraph, edit: Edit) -> SlopeGraph | None:
    """None if the edit does not apply."""
    if edit["type"] == "add":
        return shaping.add(graph, edit["to"], edit["reach"])
    if edit["type"] == "spray" or edit["type"] == "flip" or not 0 <= edit["id"] < len(graph.points):
        return None
    if edit["type"] == "move":
        return shaping.move(graph, edit["id"], edit["to"], edit["reach"])
    return (shaping.remove if edit["type"] == "remove" else shaping.toggle_kink)(graph, edit["id"])


def after_tail(graph: SlopeGraph, edit: Edit) -> SlopeGraph | None:
    if edit["type"] != "move":
        raise InputError("That handle sets how the tail bends. Drag it with the Move tool")
    return shaping.bend(graph, edit["id"], edit["to"], edit["reach"]) if edit["id"] in (0, 1) else None


def _edited(after: Callable[[SlopeGraph, Edit], SlopeGraph | None], state: E, edit: Edit) -> E | WithNotice[E]:
    graph = after(graph_of(state), edit)
    return drawn(state, graph) if graph else state


EDITORS = {"handle": partial(_edited, after_handle), "tail": partial(_edited, after_tail)}
