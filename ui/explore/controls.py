"""The controls of the shared experiment."""

from collections.abc import Collection, Iterable, Sequence

from ...core.data.datasets import DATASETS, Measured, load
from ...core.model.bias import BIASES
from ...core.model.kernels import KERNELS
from ..page import Context
from ..protocol.blocks import Block, Option
from ..view import blocks
from . import data_report, thumbnails, truth, typed_kernel, typing_table, weight
from .experiment import Experiment
from .fit import POINTS
from .keys import (
    FIELDS,
    TYPED,
    UPLOAD,
    E,
    ExperimentState,
    can_flip,
    dataset_of,
    loss_named,
    loss_to_fit,
    losses_offered,
)

#: Each says that it is a bias, since "constant" and "linear" are kernels too.
BIAS_LABELS = {"none": "No bias", "constant": "Constant bias", "linear": "Linear bias", "quadratic": "Quadratic bias"}
BIAS_HELP = {
    "none": "g = f",
    "constant": "g = f + b, for any number b",
    "linear": "g = f + h, for any line or plane h",
    "quadratic": "g = f + h, for any quadratic h",
}
#: The keys whose controls are under More. The settings open by themselves when one is not at its default.
SETTINGS = ("n", "noise", "flip", "seed", "test", "truth", "weight", "bias")
SAMPLING_HELP = {
    "n": "The number of training points",
    "noise": "How scattered the points are",
    "flip": "Each label's chance of being flipped to the other class",
}
CAP_HELP = "A point at the cap stops pulling. The loss is then not convex."
OWN_DATA: Block = {"kind": "data-button", "name": "upload", "label": "Your own data", "icon": "upload"}


def _datasets(state: ExperimentState, task: str | None = None) -> list[Option]:
    offered = [
        blocks.option(name, source.label, source.description, thumbnails.of_dataset(name))
        for name, source in DATASETS.items()
        if task in (None, load(name).train.task)
    ]
    if task != "regression":  # one tile serves both tasks
        offered.append(blocks.option(TYPED, "Typed", "Typed points", thumbnails.TABLE))
    if (upload := state["upload"]) and task in (None, upload.train.task):
        offered.append(blocks.option(UPLOAD, "Yours", "Your upload", thumbnails.of_points(upload.train, True)))
    return offered


def loss_options(state: ExperimentState, names: Iterable[str] | None = None) -> list[Option]:
    losses = {name: loss_named(name, state) for name in names or losses_offered(state)}
    return [
        blocks.option(name, loss.label, f"{loss.label}: {loss.formula}", thumbnails.of_loss(loss))
        for name, loss in losses.items()
    ]


def _kernel_menu(state: ExperimentState) -> Block:
    options = [blocks.option(name, kernel.label) for name, kernel in KERNELS.items()]
    return blocks.select("kernel", "Kernel", options, state["kernel"])


def _bias_menu(state: ExperimentState) -> Block:
    return blocks.select("bias", "Bias", [blocks.option(name, BIAS_LABELS[name]) for name in BIASES], state["bias"])


def sampling_keys(state: ExperimentState) -> list[str]:
    """The sliders that change how this dataset's points are drawn."""
    return [*(key for key in ("n", "noise") if FIELDS[key].in_link(state)), *(["flip"] if can_flip(state) else [])]


def sampling_slider(key: str, state: ExperimentState, note: str = "") -> Block:
    return blocks.slider(FIELDS[key], state, note, SAMPLING_HELP[key])


def _sampling(state: ExperimentState) -> tuple[str, list[Block]]:
    """The dataset's name, and the controls or facts of how its points were drawn."""
    test = blocks.toggle("test", "Test points", state["test"])
    if state["data"] == TYPED:
        return "Typed points, fitted as given", typing_table.section(state)
    if state["data"] == UPLOAD:
        upload = dataset_of(state)
        assert upload.origin
        told = blocks.plain(data_report.in_use(upload), "small")
        return upload.origin.name, [told, test] if len(upload.test) else [told]
    source = DATASETS[state["data"]]
    reseed = blocks.button("seed", "Next seed", icon="dice", style="icon")
    seed = blocks.group(blocks.entry(FIELDS["seed"], state), reseed, test)
    drawing = [sampling_slider(key, state) for key in sampling_keys(state)]
    credit = (
        [blocks.plain(f"Standardised for the fit. {source.credit}", "small")] if isinstance(source, Measured) else []
    )
    return source.description, [*credit, *drawing, seed]


def _data_picker(state: ExperimentState) -> Block:
    chosen = next(option for option in _datasets(state) if option["value"] == state["data"])
    sections = [
        blocks.group(
            blocks.choice("data", f"{title} data", _datasets(state, title.lower()), state["data"], "tiles"),
            style="stack",
            title=title,
        )
        for title in ("Classification", "Regression")
    ]
    return blocks.picker("Data", chosen, *sections)


def field(name: str, title: str, *controls: Block, note: str = "") -> Block:
    """A part of the strip, under its title."""
    return blocks.group(*controls, style=f"field {name}", name=name, title=title, note=note)


def loss_control(state: ExperimentState, label: str = "Loss", names: Iterable[str] | None = None) -> Block:
    """A row of tiles, or on a slide a small menu."""
    options = loss_options(state, names)
    if state["lecture"]:
        return blocks.select("loss", label, options, state["loss"])
    tiles = blocks.choice("loss", label, options, state["loss"], "tiles")
    return field("loss", label, tiles, note=loss_to_fit(state["loss"], state).formula)


def _at_rest(context: Context[E]) -> E:
    """Controls wait for the end of a point's drag, or each frame would have to carry them."""
    return context.before if context.gesture == POINTS else context.state


def _changed_settings(state: ExperimentState, without: Collection[str]) -> list[str]:
    values = dict(state)
    changed = [key for key in SETTINGS if FIELDS[key].in_link(state) and values[key] != FIELDS[key].default]
    if state["data"] in (TYPED, UPLOAD):
        changed.append(state["data"])
    if "data" in state["hide"]:
        changed = [key for key in changed if key in ("weight", "bias")]
    return [key for key in changed if key not in (*state["hide"], *without)]


def strip(
    context: Context[E], loss: Block, sliders: list[Block], without: Collection[str] = (), explained: bool = False
) -> list[Block]:
    """What is always in view: the dataset, the page's own control for the loss, the kernel and the sliders.

    `without` names the settings that this page does not keep under More. With `explained`, the page itself
    shows why a typed kernel fails.
    """
    state = _at_rest(context)
    stack = blocks.group(*sliders, *weight.on_slide(context), style="sliders")
    typed = typed_kernel.row(context, state["kernel"], explained)
    if state["lecture"]:
        data = blocks.select("data", "Data", _datasets(state), state["data"])
        return [data, loss, _kernel_menu(state), _bias_menu(state), stack, *typed]
    return [
        field("data", "Data", _data_picker(state), OWN_DATA),
        loss,
        field("kernel", "Kernel", _kernel_menu(state), blocks.text(KERNELS[state["kernel"]].formula, "small")),
        stack,
        {"kind": "settings-button", "label": "More", "changed": _changed_settings(state, without)},
        *typed,
    ]


def settings(context: Context[E], *own: Block, without: Sequence[str] = ()) -> list[Block]:
    """What opens on request, with the page's `own` sections last. A slide has none."""
    state = _at_rest(context)
    if state["lecture"]:
        return []
    name, sampling = _sampling(state)
    note = name + (", edited" if state["points"] is not None else "")
    bias = _bias_menu(state), blocks.text(BIAS_HELP[state["bias"]], "small")
    cap = blocks.toggle("capped", "Cap the loss", state["cap"] is not None), blocks.text(CAP_HELP, "small")
    sections = [
        blocks.group(*sampling, style="section", name="data", title="Data", note=note),
        blocks.group(*truth.switch(state), style="section", name="truth"),
        blocks.group(*cap, style="section", name="cap"),
        *weight.section(state),
        blocks.group(*bias, style="section", name="bias", title="Bias"),
        *own,
    ]
    return blocks.without(sections, without)


def clear_button(state: ExperimentState) -> Block:
    empty = not len(Experiment.of(state).points)
    about = "Clear: start from an empty plane"
    return blocks.button("clear", "Clear", icon="clear", style="icon", disabled=empty, help=about)


def reset_button(state: ExperimentState) -> Block:
    unedited = state["points"] is None
    about = "Bring back the dataset's own points"
    return blocks.button("reset", "Reset", icon="reset", style="when-needed", disabled=unedited, help=about)
