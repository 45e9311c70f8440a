"""The settings of a fit, as the keys of the lab's state. What the keys cannot hold exactly is refused."""

from collections.abc import Callable
from typing import Any

from ...core import Capped, InputError, PiecewiseLoss, inputs
from ...core.model.bias import BIASES
from ...core.model.kernels import KERNELS, Multiple, Typed
from ...core.model.losses import LOSSES
from ...core.model.parameters import Parametrised
from ...ui.explore.keys import DRAWN

STILL_PICTURE = "figures.plot(solution) draws any fit, as a still picture."


def _named(key: str, part: Parametrised, kinds: dict[str, Any]) -> dict[str, Any]:
    name = next(name for name, kind in kinds.items() if type(part) is kind)
    return {key: name} | {parameter: getattr(part, parameter) for parameter in part.parameters()}


def _listed(kinds: dict[str, Any]) -> str:
    return ", ".join(f"{kind.__name__}()" for kind in kinds.values())


def _loss(loss: Any) -> dict[str, Any]:
    if type(loss) is Capped:
        return _convex_loss(loss.loss) | {"cap": loss.cap, "start": 0}
    return _convex_loss(loss) | {"cap": None}


def _convex_loss(loss: Any) -> dict[str, Any]:
    if type(loss) is PiecewiseLoss:
        return _named("loss", loss, {DRAWN: PiecewiseLoss}) | {"slopes": loss.points}
    if type(loss) not in LOSSES.values():
        raise InputError(f"loss must be a PiecewiseLoss or one of {_listed(LOSSES)}, not {loss!r}.")
    return _named("loss", loss, LOSSES)


def _kernel(kernel: Any) -> dict[str, Any]:
    if type(kernel) in KERNELS.values():
        keys = _named("kernel", kernel, KERNELS)
        return keys | {keys["kernel"]: kernel.text} if isinstance(kernel, Typed) else keys
    remedy = f"Write it as a Formula. Or {STILL_PICTURE}"
    if isinstance(kernel, Multiple) and type(kernel.kernel) in KERNELS.values():
        remedy = f"{kernel.kernel!r}, with C multiplied by {kernel.factor!r}, gives the same function."
    raise InputError(f"The lab has controls for the kernels {_listed(KERNELS)}, and not for {kernel!r}. {remedy}")


def _bias(bias: Any) -> dict[str, Any]:
    if not isinstance(bias, str) or bias not in BIASES:
        names = ", ".join(map(repr, BIASES))
        raise InputError(f"The lab has controls for the biases {names}, and not for {bias!r}. {STILL_PICTURE}")
    return {"bias": bias}


def _positive(key: str) -> Callable[[Any], dict[str, Any]]:
    return lambda value: {key: inputs.positive(key, value)}


READERS = {"loss": _loss, "kernel": _kernel, "C": _positive("C"), "bias": _bias, "weight": _positive("weight")}


def keys_of(settings: dict[str, Any]) -> dict[str, Any]:
    return {key: value for name, setting in settings.items() for key, value in READERS[name](setting).items()}
