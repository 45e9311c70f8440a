"""The control for the weight of the +1 class."""

from ..page import Context
from ..protocol.blocks import Block
from ..view import blocks
from .keys import FIELDS, E, ExperimentState, dataset_of, loss_named, task_of

HELP = "Each point of the +1 class has C times this weight, so its mistakes cost that much more"


def section(state: ExperimentState) -> list[Block]:
    """For the settings. A regression has none."""
    if task_of(state) != "classification":
        return []
    about = f"Each point of class {dataset_of(state).plane.name(1)} has C times this."
    if loss_named(state["loss"], state).is_constraint:
        about = "It has no effect on the hard margin."
    slider = blocks.slider(FIELDS["weight"], state, help=HELP)
    return [blocks.group(slider, blocks.plain(about, "small"), style="section", name="weight")]


def on_slide(context: Context[E]) -> list[Block]:
    """A slide has no settings, so a weight that is in use joins the sliders. It stays while it is dragged past 1."""
    state = context.state
    in_use = FIELDS["weight"].in_link(state) or context.gesture == "weight"
    return [blocks.slider(FIELDS["weight"], state, help=HELP)] if state["lecture"] and in_use else []
