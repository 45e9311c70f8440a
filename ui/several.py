"""The key `losses`: the two to four losses that a page sets side by side."""

from representer.core import InputError
from representer.core.model.losses import LOSSES

from . import blocks, controls
from .experiment import DRAWN, losses_offered, task_of
from .fields import Names, State, always
from .page import Block

FIELD = Names("losses", (), [*LOSSES, DRAWN], applies=always)
LEAST, MOST = 2, 4
USUAL = {
    "classification": ("hinge", "squared-hinge", "logistic"),
    "regression": ("epsilon-insensitive", "huber", "squared-error"),
}


def settle(state: State) -> tuple[State, list[str]]:
    offered, asked = losses_offered(state), state["losses"]
    kept = tuple(name for name in asked if name in offered)[:MOST]
    faults = [f"losses: {LEAST} to {MOST} losses of this task are needed"] * bool(
        asked and (kept != asked or len(kept) < LEAST)
    )
    if len(kept) < LEAST:
        kept = tuple(dict.fromkeys([*kept, *USUAL[task_of(state)], *[DRAWN] * (DRAWN in offered)]))[:MOST]
    return state | {"losses": kept}, faults


def choose(state: State, text: str) -> State:
    names = FIELD.read(text)
    if not LEAST <= len(names) <= MOST:
        raise InputError(f"{LEAST} to {MOST} can be shown, so {'add one' if len(names) < LEAST else 'drop one'} first")
    return state | {"losses": names}


def section(state: State, title: str, style: str) -> Block:
    tiles = blocks.choice(
        "losses", title, controls.loss_options(state, pictures="tiles" in style), state["losses"], style
    )
    return blocks.group(tiles, style="section", name="losses", title=title, note="two to four")
