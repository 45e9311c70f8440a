"""Compare's columns. Each is the experiment with another value of one key: `vary` names the key."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, TypeVar

from ...core import InputError
from ...core.explain.text import number
from ...core.model.kernels import KERNELS
from ..protocol.blocks import Block
from ..state.fields import Choice, Fault, Field
from ..state.values import updated
from ..view import blocks
from . import controls, keys, loss_list
from .loss_list import LEAST, MOST, LossListState


class Varied(NamedTuple):
    name: str
    plural: str
    usual: tuple[str, ...] = ()


VARIED = {
    "loss": Varied("Loss", "losses"),
    "kernel": Varied("Kernel", "kernels", ("linear", "polynomial", "gaussian")),
    "C": Varied("C", "values of C", ("0.1", "1", "100")),
    "sigma": Varied("σ", "values of σ", ("0.1", "0.5", "2")),
    "degree": Varied("Degree", "degrees", ("1", "2", "5")),
}


class ColumnsState(LossListState):
    vary: str
    #: The columns, as a link spells them, unless the loss varies. Other pages share that list, which is `losses`.
    values: tuple[str, ...]


S = TypeVar("S", bound=ColumnsState)


@dataclass(frozen=True)
class Words(Field):
    """Separated by commas or spaces. What they must be depends on another key."""

    def read(self, text: str) -> tuple[str, ...]:
        return tuple(re.findall(r"[^\s,;]+", text))

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


VARY, VALUES = Choice("vary", "loss", VARIED), Words("values", ())
FIELDS = [*loss_list.FIELDS, VARY, VALUES]


def shown(state: ColumnsState) -> tuple[str, ...]:
    return state["losses"] if state["vary"] == "loss" else state["values"]


def state_of(value: str, state: ColumnsState) -> ColumnsState:
    key = state["vary"]
    return updated(state, **{key: keys.FIELDS[key].read(value)})


def label(value: str, state: ColumnsState) -> str:
    key = state["vary"]
    if key == "loss":
        return keys.loss_to_fit(value, state).label
    return KERNELS[value].label if key == "kernel" else f"{VARIED[key].name} = {number(float(value), 12)}"


def _can_vary(key: str, state: ColumnsState) -> bool:
    return key in ("loss", "kernel", "C", *KERNELS[state["kernel"]].parameters())


def _checked(key: str, values: Iterable[str]) -> tuple[str, ...]:
    field = keys.FIELDS[key]
    distinct = tuple(dict.fromkeys(field.write(field.read(value)) for value in values))
    if not LEAST <= len(distinct) <= MOST:
        advice = "add one" if len(distinct) < LEAST else "drop one"
        raise InputError(f"{LEAST} to {MOST} different {VARIED[key].plural} can be shown, so {advice}")
    return distinct


def reconcile(state: S) -> tuple[S, list[Fault]]:
    """A loss that a link brings gets a column. If there is none free, the last gives way."""
    brought = state["use"]
    state, faults = loss_list.reconcile(state)
    if brought == state["loss"]:
        losses = state["losses"] if brought in state["losses"] else (*state["losses"][: MOST - 1], brought)
        state = updated(state, losses=losses, vary="loss")
    key = state["vary"]
    if not _can_vary(key, state):
        faults.append(Fault("vary", f"this kernel has no {key}"))
    elif key != "loss":
        try:
            return updated(state, values=_checked(key, state["values"] or VARIED[key].usual)), faults
        except InputError as error:
            return updated(state, values=VARIED[key].usual), [*faults, Fault("values", str(error))]
    elif state["values"]:
        faults.append(Fault("values", "they need a key to vary, such as vary=C"))
    return updated(state, vary="loss", values=()), faults


def _on_vary(state: S, text: str) -> S:
    key = VARY.read(text)
    return state if key == state["vary"] else updated(state, vary=key, values=())


def _on_values(state: S, text: str) -> S:
    return updated(state, values=_checked(state["vary"], VALUES.read(text)))


SETTERS = {"losses": loss_list.choose, "vary": _on_vary, "values": _on_values}


def _any_column_needs(field: Field, state: ColumnsState) -> bool:
    return field.in_link(state) or any(field.in_link(state_of(value, state)) for value in state["values"])


def for_every_column(fields: Mapping[str, Field]) -> dict[str, Field]:
    """A link spells out a key that any column uses, such as σ when only one of the kernels has a width."""
    return {
        key: replace(field, applies=partial(_any_column_needs, field)) if field.applies else field
        for key, field in fields.items()
    }


def vary_menu(state: ColumnsState) -> Block:
    options = [blocks.option(key, varied.plural) for key, varied in VARIED.items() if _can_vary(key, state)]
    return blocks.select("vary", "Compare", options, state["vary"])


def control(state: ColumnsState) -> Block:
    """For choosing the columns. It stands in for the varied key's own control."""
    key = state["vary"]
    if key == "loss":
        return (loss_list.menu if state["lecture"] else loss_list.tiles)(state, "Losses")
    title = VARIED[key].plural[0].upper() + VARIED[key].plural[1:]
    if key != "kernel":
        return blocks.group(blocks.form("values", title, ", ".join(state["values"]), "Show"), style="field values")
    options = [blocks.option(name, kernel.label) for name, kernel in KERNELS.items()]
    if not state["lecture"]:
        return controls.field(
            "values", title, blocks.choice("values", title, options, state["values"]), note="two to four"
        )
    kernels = blocks.choice("values", title, options, state["values"], "checks")
    menu = blocks.popover(title, kernels, blocks.text("Choose two to four.", "small"), icon="down", style="picker")
    return blocks.group(menu, name="values")
