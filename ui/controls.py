"""The controls of the shared experiment."""

from collections.abc import Iterable
from typing import Any

from core.bias import BIASES
from core.datasets import DATASETS, Measured, task_of
from core.kernels import KERNELS
from core.losses import LOSSES
from core.text import count, number

from . import blocks, thumbnails
from .experiment import FIELDS, Experiment, loss_named, losses_offered
from .fields import State
from .page import Block

BIAS_HELP = {
    "none": "g = f",
    "constant": "g = f + b",
    "linear": "h is any line or plane",
    "quadratic": "h is any quadratic",
}


def _datasets(task: str | None = None) -> list[dict[str, Any]]:
    return [
        blocks.option(name, source.label, source.description, thumbnails.of_dataset(name))
        for name, source in DATASETS.items()
        if task in (None, task_of(name))
    ]


def loss_options(state: State, names: Iterable[str] | None = None, pictures: bool = True) -> list[dict[str, Any]]:
    losses = {name: loss_named(name, state) for name in names or losses_offered(state)}
    return [
        blocks.option(name, loss.label, loss.label, thumbnails.of_loss(loss) if pictures else ())
        for name, loss in losses.items()
    ]


def _kernels() -> list[dict[str, Any]]:
    return [blocks.option(name, kernel.label) for name, kernel in KERNELS.items()]


def _biases() -> list[dict[str, Any]]:
    return [blocks.option(name, name.capitalize()) for name in BIASES]


def data_section(state: State) -> Block:
    source = DATASETS[state["data"]]
    if isinstance(source, Measured):
        sample = [blocks.plain(f"Standardised for the fit. {source.credit}", "small")]
    else:
        sample = [blocks.slider(FIELDS[key], state) for key in ("n", "noise")]
    reseed = blocks.button("seed", "Next seed", (state["seed"] + 1) % 2**32, "dice", style="icon")
    return blocks.group(
        blocks.choice("data", "Classification data", _datasets("classification"), state["data"], "tiles"),
        blocks.text("Regression", "small"),
        blocks.choice("data", "Regression data", _datasets("regression"), state["data"], "tiles"),
        *sample,
        blocks.group(blocks.entry(FIELDS["seed"], state), reseed, blocks.toggle("test", "Test points", state["test"])),
        style="section",
        name="data",
        title="Data",
        note=source.description + (", edited" if state["points"] is not None else ""),
    )


def loss_section(state: State) -> Block:
    tiles = blocks.choice("loss", "Loss", loss_options(state), state["loss"], "tiles wide")
    return blocks.group(
        tiles, style="section", name="loss", title="Loss", note=loss_named(state["loss"], state).formula
    )


def side(state: State, loss: Block | None) -> list[Block]:
    """The pickers, with the page's own section for the loss. Lecture mode has no side."""
    kernel = blocks.choice("kernel", "Kernel", _kernels(), state["kernel"])
    bias = blocks.choice("bias", "Bias", _biases(), state["bias"])
    sections = [
        data_section(state),
        *([loss] if loss else []),
        blocks.group(kernel, style="section", name="kernel", title="Kernel", note=KERNELS[state["kernel"]].formula),
        blocks.group(bias, style="section", name="bias", title="Bias", note=BIAS_HELP[state["bias"]]),
    ]
    return [] if state["lecture"] else sections


def pickers(state: State, loss: bool = True) -> list[Block]:
    """In lecture mode, small menus stand in for the side."""
    menus = [
        blocks.select("data", "Data", _datasets(), state["data"]),
        *([blocks.select("loss", "Loss", loss_options(state), state["loss"])] if loss else []),
        blocks.select("kernel", "Kernel", _kernels(), state["kernel"]),
        blocks.select("bias", "Bias", _biases(), state["bias"]),
    ]
    return menus if state["lecture"] else []


def sliders(state: State, experiment: Experiment, losses: Iterable[str]) -> list[Block]:
    """C, then the parameters of the kernel and of the named `losses`."""
    n = len(experiment.points)
    keys = [
        *experiment.kernel.parameters(),
        *(key for name in losses if name in LOSSES for key in LOSSES[name].parameters()),
    ]
    first = blocks.slider(FIELDS["C"], state, f"λ = {number(1 / (2 * state['C'] * n))}" if n else "")
    first["help"] = f"λ = 1/(2Cn), with {count(n, 'point')}"
    return [first, *(blocks.slider(FIELDS[key], state) for key in dict.fromkeys(keys))]
