"""The sliders that are always in view, and λ and γ, which are other ways to give C and σ."""

from collections.abc import Collection

from ...core import Gaussian, InputError
from ...core.explain.quantities import gamma
from ...core.explain.text import count, number
from ...core.model.losses import LOSSES
from ..protocol.blocks import Block
from ..state.fields import Number, quoted, read_number
from ..state.values import updated
from ..view import blocks
from .experiment import Experiment
from .keys import FIELDS, E, ExperimentState, kernel_of, loss_named

DIGITS = 10  # of a C or σ that is worked out from λ or γ: enough to give that back, and no rounding noise in the link


def _set_through(state: E, key: str, text: str, product: float, power: int = 1) -> E:
    """Sets `key`, given the number whose product with `key` to this `power` is `product`."""
    field, typed = FIELDS[key], read_number(text)
    assert isinstance(field, Number)
    low, high = field.limits
    value = float(f"{(product / typed) ** (1 / power):.{DIGITS}g}") if typed > 0 else 0.0
    if not low <= value <= high:
        least, most = (number(product / end**power, apart_from=[typed]) for end in (high, low))
        raise InputError(f"{quoted(text)} is outside the range {least} to {most}")
    return updated(state, **{key: value})


def set_lambda(state: E, text: str) -> E:
    n = len(Experiment.of(state).points)
    if not n:
        raise InputError("λ = 1/(2Cn) needs at least one point")
    return _set_through(state, "C", text, 1 / (2 * n))


def set_gamma(state: E, text: str) -> E:
    kernel = kernel_of(state)
    if gamma(kernel) is None:
        raise InputError("this kernel has no γ")
    product, power = (0.5, 2) if isinstance(kernel, Gaussian) else (1, 1)
    return _set_through(state, "sigma", text, product, power)


SETTERS = {"lambda": set_lambda, "gamma": set_gamma}


def _with_twin(key: str, state: ExperimentState, name: str, symbol: str, value: float, help: str) -> Block:
    """A slider whose note is the same setting in other terms. Except on a slide, that can be typed too."""
    slider = blocks.slider(FIELDS[key], state, f"{symbol} = {number(value)}", help)
    if slider["kind"] == "slider" and not state["lecture"]:
        slider["twin"] = {"name": name, "label": symbol, "value": value, "text": number(value).replace(",", "")}
    return slider


def model_sliders(
    state: ExperimentState, experiment: Experiment, losses: Collection[str], for_any_n: bool = False
) -> list[Block]:
    """C, then the parameters of the kernel and of the named `losses`, and the cap."""
    n = 0 if for_any_n else len(experiment.points)
    keys = [
        "C",
        *experiment.kernel.parameters(),
        *(key for name in losses if name in LOSSES for key in LOSSES[name].parameters()),
        *([] if state["cap"] is None else ["cap"]),
    ]
    noted = {}
    if losses and all(loss_named(name, state).is_constraint for name in losses):
        about = "The hard margin allows no slack for C to charge"
        noted["C"] = blocks.slider(FIELDS["C"], state, "has no effect", about)
        noted["cap"] = blocks.slider(FIELDS["cap"], state, "has no effect")
    elif n:
        about = f"λ = 1/(2Cn), with {count(n, 'point')}"
        noted["C"] = _with_twin("C", state, "lambda", "λ", 1 / (2 * state["C"] * n), about)
    if rate := gamma(experiment.kernel):
        noted["sigma"] = _with_twin("sigma", state, "gamma", "γ", rate, "")
    return [noted.get(key) or blocks.slider(FIELDS[key], state) for key in dict.fromkeys(keys)]
