"""The control for the weight of the +1 class."""

from ..protocol.blocks import Block
from ..view import blocks
from .keys import FIELDS, ExperimentState, dataset_of, loss_named, task_of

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
