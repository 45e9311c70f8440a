"""The controls of the shared experiment."""

from collections.abc import Iterable
from typing import Any

from representer.core.data.datasets import DATASETS, Measured, load
from representer.core.explain.text import count, number
from representer.core.model.bias import BIASES
from representer.core.model.kernels import KERNELS
from representer.core.model.losses import LOSSES

from . import blocks, thumbnails
from .experiment import FIELDS, UPLOAD, Experiment, loss_named, losses_offered
from .fields import State
from .page import Block

BIAS_HELP = {
    "none": "g = f",
    "constant": "g = f + b",
    "linear": "h is any line or plane",
    "quadratic": "h is any quadratic",
}


def _datasets(state: State, task: str | None = None) -> list[dict[str, Any]]:
    options = [
        (load(name), blocks.option(name, source.label, source.description, thumbnails.of_dataset(name)))
        for name, source in DATASETS.items()
    ]
    if own := state["upload"]:
        options.append((own, blocks.option(UPLOAD, "Yours", "Your upload", thumbnails.of_points(own.train, True))))
    return [option for dataset, option in options if task in (None, dataset.train.task)]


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


def _sampling(state: State) -> tuple[str, list[Block]]:
    """The dataset's name, and the controls or facts of how its points were drawn."""
    test = blocks.toggle("test", "Test points", state["test"])
    if state["data"] == UPLOAD:
        own = state["upload"]
        gaps = f" {count(len(own.origin.gaps), 'row')} with a gap left out." if own.origin.gaps else ""
        told = (
            f"{'Standardised' if own.standardised else 'Not standardised'} for the fit.{gaps} A link does not hold "
            "this data."
        )
        return own.origin.name, [blocks.plain(told, "small"), *[test] * bool(len(own.test))]
    source = DATASETS[state["data"]]
    reseed = blocks.button("seed", "Next seed", (state["seed"] + 1) % 2**32, "dice", style="icon")
    seed = blocks.group(blocks.entry(FIELDS["seed"], state), reseed, test)
    if isinstance(source, Measured):
        return source.description, [blocks.plain(f"Standardised for the fit. {source.credit}", "small"), seed]
    return source.description, [*(blocks.slider(FIELDS[key], state) for key in ("n", "noise")), seed]


def data_section(state: State) -> Block:
    name, sampling = _sampling(state)
    return blocks.group(
        blocks.choice("data", "Classification data", _datasets(state, "classification"), state["data"], "tiles"),
        blocks.group(
            blocks.text("Regression", "small"),
            blocks.button("upload", "Your own data", None, "upload"),
            style="row spread",
        ),
        blocks.choice("data", "Regression data", _datasets(state, "regression"), state["data"], "tiles"),
        *sampling,
        style="section",
        name="data",
        title="Data",
        note=name + (", edited" if state["points"] is not None else ""),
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
        blocks.select("data", "Data", _datasets(state), state["data"]),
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
