"""The sliders that are always in view."""

from collections.abc import Collection

from ...core.explain.quantities import gamma
from ...core.explain.text import count, number
from ...core.model.losses import LOSSES
from ..protocol.blocks import Block
from ..view import blocks
from .experiment import Experiment
from .keys import FIELDS, ExperimentState, loss_named


def model_sliders(
    state: ExperimentState, experiment: Experiment, losses: Collection[str], for_any_n: bool = False
) -> list[Block]:
    """C, then the parameters of the kernel and of the named `losses`, and the cap."""
    n = 0 if for_any_n else len(experiment.points)
    keys = [
        *experiment.kernel.parameters(),
        *(key for name in losses if name in LOSSES for key in LOSSES[name].parameters()),
        *([] if state["cap"] is None else ["cap"]),
    ]
    penalty = f"λ = {number(1 / (2 * state['C'] * n))}" if n else ""
    first = blocks.slider(FIELDS["C"], state, penalty, f"λ = 1/(2Cn), with {count(n, 'point')}" if n else "")
    notes = {}
    if losses and all(loss_named(name, state).is_constraint for name in losses):
        first = blocks.slider(FIELDS["C"], state, "has no effect", "The hard margin allows no slack for C to charge")
        notes["cap"] = "has no effect"
    if rate := gamma(experiment.kernel):
        notes["sigma"] = f"γ = {number(rate)}"
    return [first, *(blocks.slider(FIELDS[key], state, notes.get(key, "")) for key in dict.fromkeys(keys))]
