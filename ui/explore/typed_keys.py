"""The keys that hold a typed kernel's text. They keep it even if it cannot be read, so that it can be mended."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

from ...core import InputError
from ...core.inputs import Array
from ...core.model.kernels import KERNELS, Kernel, Typed
from ..state.fields import TextField
from ..state.values import State

#: By the kernel's name, which is also the key of its text.
TYPED_KERNELS = {name: kind for name, kind in KERNELS.items() if issubclass(kind, Typed)}


@dataclass(frozen=True)
class Unreadable(Kernel):
    """Stands for a text that cannot be read. Every fit fails, and gives the `reason`."""

    label, formula = "Unreadable", "a text that cannot be read"
    reason: str

    def require_valid_on(self, X: Array) -> None:
        raise InputError(self.reason)

    def matrix(self, A: Array, B: Array) -> Array:
        raise InputError(self.reason)


def _is_chosen(name: str, state: State) -> bool:
    return bool(state["kernel"] == name)


def _usual_text(kind: Callable[..., Typed]) -> str:
    return kind().text


FIELDS = [TextField(name, _usual_text(kind), applies=partial(_is_chosen, name)) for name, kind in TYPED_KERNELS.items()]


@lru_cache(maxsize=64)
def _made(name: str, text: str) -> Kernel:
    try:
        return TYPED_KERNELS[name](text)
    except InputError as error:
        return Unreadable(str(error))


def kernel_of(state: State) -> Kernel | None:
    """None if the chosen kernel is not a typed one."""
    name = state["kernel"]
    return _made(name, state[name]) if name in TYPED_KERNELS else None
