"""The controls of a lesson's step. Each is a field, and gives its own block and its own gestures."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache, partial
from inspect import signature
from typing import Any, TypeVar

import numpy as np

from ...core import InputError
from ...core.data.datasets import Plane, Points
from ...core.model.losses import LOSSES
from .. import editing
from ..protocol.blocks import Block
from ..protocol.events import Edit
from ..state.fields import Choice, Field, Flag, Number, Pairs
from ..state.packing import PackedPoints
from ..state.values import State
from ..view import blocks

Editor = Callable[[Any, Edit], State]
#: The value of `spots`: the x and y of each handle.
Spots = tuple[tuple[float, float], ...]
T = TypeVar("T")


@cache
def arguments(function: Callable[..., object]) -> tuple[str, ...]:
    return tuple(signature(function).parameters)


def call(function: Callable[..., T], values: State) -> T:
    """A function of figures.py gets the values that its arguments name."""
    return function(**{name: values[name] for name in arguments(function)})


@dataclass(frozen=True)
class Pick(Choice):
    options: Mapping[str, str]  # labels by value


@dataclass(frozen=True)
class Switch(Flag):
    label: str


@dataclass(frozen=True)
class Hidden(Number):
    """A number with no slider, for a button or a handle to change."""


@dataclass(frozen=True)
class Playable(Number):
    """A count of steps. Its slider has Play, which goes through the stops, and Step, which adds 1."""

    _: KW_ONLY
    #: Gives the stops, and names the controls that it needs. A value beyond the last is shown as the last.
    through: Callable[..., Sequence[float]]


@dataclass(frozen=True)
class Button:
    key: str
    label: str
    #: The keys that a press changes. Both functions name the controls that they need, as a figure does.
    change: Callable[..., State]
    enabled: Callable[..., bool] = lambda: True


@dataclass(frozen=True)
class Editable(PackedPoints):
    plane: Plane
    most: int = 150

    def read(self, text: str) -> Points:
        points = super().read(text)
        if points.task != self.default.task or len(points) > self.most or self.plane.holding(points) != self.plane:
            raise InputError(f"this step takes up to {self.most} points of its own kind, within its axes")
        return points


def slider(key: str, default: float, low: float, high: float, step: float | None = None, label: str = "") -> Number:
    """With no step, a log scale. A handle whose target is "key:x" or "key:y" drags the same number."""
    return Number(key, default, low, high, step, label or {"sigma": "σ"}.get(key, key), whole=isinstance(step, int))


def pick(key: str, **options: str) -> Pick:
    """The first option is the default."""
    return Pick(key, next(iter(options)), options)


def losses(*names: str) -> Pick:
    return Pick("loss", names[0], {name: LOSSES[name].label for name in names})


def spots(key: str, *pairs: tuple[float, float], reach: float = 2) -> Pairs:
    """Handles. Their target is "key:xy", or "key:x" or "key:y" to move along one axis only."""
    return Pairs(key, pairs, reach, len(pairs), len(pairs))


def _player(field: Playable, state: State) -> Block:
    stops = call(field.through, state)
    value = min(state[field.key], stops[-1])
    step = blocks.button(field.key, "Step", disabled=value == stops[-1])
    return blocks.group(step, blocks.slider(field, {field.key: value}, stops=stops), style="row player", name=field.key)


def _step(field: Playable, state: State) -> State:
    return {**state, field.key: min(state[field.key] + 1, call(field.through, state)[-1])}


def _press(button: Button, state: State) -> State:
    return {**state, **call(button.change, state)}


def actions(control: Field | Button) -> dict[str, Callable[[State], State]]:
    if isinstance(control, Playable):
        return {control.key: partial(_step, control)}
    return {control.key: partial(_press, control)} if isinstance(control, Button) else {}


def block(field: Field | Button, state: State) -> list[Block]:
    if isinstance(field, Button):
        return [blocks.button(field.key, field.label, disabled=not call(field.enabled, state))]
    if isinstance(field, Hidden) or (field.applies and not field.applies(state)):
        return []
    if isinstance(field, Playable):
        return [_player(field, state)]
    if isinstance(field, Number):
        return [blocks.slider(field, state)]
    if isinstance(field, Pick):
        options = [blocks.option(value, label) for value, label in field.options.items()]
        return [blocks.choice(field.key, field.key.capitalize(), options, state[field.key])]
    return [blocks.toggle(field.key, field.label, state[field.key])] if isinstance(field, Switch) else []


def _drag(field: Field, axes: str, state: State, edit: Edit) -> State:
    if edit["type"] != "move":
        return state
    if isinstance(field, Number):
        return {**state, field.key: field.nearest(edit["to"]["xy".index(axes)])}
    assert isinstance(field, Pairs)
    pairs = np.array(state[field.key], float)
    if not 0 <= edit["id"] < len(pairs):
        return state
    for k in ("xy".index(axis) for axis in axes):
        pairs[edit["id"], k] = np.clip(round(edit["to"][k], 2), -field.reach, field.reach)
    return {**state, field.key: tuple(map(tuple, pairs.tolist()))}


def _edit(field: Editable, state: State, edit: Edit) -> State:
    return {**state, field.key: editing.apply(state[field.key], field.plane, edit, field.most)}


def editors(field: Field) -> dict[str, Editor]:
    if isinstance(field, Editable):
        return {field.key: partial(_edit, field)}
    ways = ("x", "y", "xy") if isinstance(field, Pairs) else ("x", "y") if isinstance(field, Number) else ()
    return {f"{field.key}:{axes}": partial(_drag, field, axes) for axes in ways}
