"""A sweep of any slider, for several losses, each over several samples."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from ...core.evaluation.pruning import KEPT, pruned_errors
from ...core.explain.text import count, number, percent
from ...core.figures import sampled as figures
from ...core.figures.panel import Axis, Panel
from ...core.inputs import Array
from ...core.model.kernels import KERNELS
from ...core.model.losses import LOSSES
from ..host import Host
from ..jobs import Job
from ..page import Context
from ..state.fields import Number
from ..state.values import State, updated
from ..view import blocks
from ..view.screen import Cell, Cursor
from . import controls, keys, trials, truth
from .experiment import Experiment
from .loss_list import L, LossListState

SAMPLES = 5
#: Where the slider's own range would waste most of the fits.
OWN_STOPS: dict[str, tuple[float, ...]] = {
    "n": (10, 20, 40, 80, 160, 320, 640, 1280, 2000),
    "cap": (0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 5),
    "weight": (0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20),
    "epsilon": (0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.6, 0.8, 1, 1.5, 2),
}
NO_TEST_POINTS = "These data have no held-out points, so there is no test error."


class Swept(NamedTuple):
    cells: dict[str, Cell]
    areas: list[str]
    hint: str


def slider_of(key: str) -> Number:
    field = keys.FIELDS[key]
    assert isinstance(field, Number)
    return field


def owners(key: str, state: LossListState) -> list[str]:
    """The losses of this task that have the parameter `key`."""
    return [name for name in keys.losses_for(keys.task_of(state)) if key in LOSSES[name].parameters()]


def sweepable(state: LossListState) -> list[str]:
    """The keys of the sliders that these data and this kernel have. Edited points cannot be drawn again."""
    of_losses = [key for name in keys.losses_for(keys.task_of(state)) for key in LOSSES[name].parameters()]
    of_data = controls.sampling_keys(state) if trials.can_resample(state) else []
    of_classes = ["weight"] if keys.task_of(state) == "classification" else []
    return ["C", *KERNELS[state["kernel"]].parameters(), *of_data, *dict.fromkeys(of_losses), "cap", *of_classes]


def losses_swept(along: str, state: LossListState) -> list[str]:
    return owners(along, state) or list(dict.fromkeys([state["loss"], *state["losses"]]))


def _stops(key: str) -> tuple[float, ...]:
    field = slider_of(key)
    return OWN_STOPS.get(key) or field.stops(11 if field.step else 15)


def _by_loss(values: Sequence[Any], names: Sequence[str], shape: tuple[int, int]) -> dict[str, Array]:
    """From values in order of x, then loss, then sample. What is missing or still to come is NaN."""
    table = np.full(shape[0] * len(names) * shape[1], np.nan)
    table[: len(values)] = np.array(values, float)
    return dict(zip(names, table.reshape(shape[0], len(names), shape[1]).swapaxes(0, 1), strict=True))


def _pruned(state: LossListState, host: Host) -> Array:
    experiment = Experiment.of(state)
    solution = experiment.fit(host).certified
    if solution is None:
        return np.full(len(KEPT), np.nan)
    return pruned_errors(solution, experiment.plane, experiment.dataset.test)


def _job(context: Context[L], name: str, work: Callable[[L, Host], Any], states: Sequence[L], size: int) -> Job[Any]:
    """`work` on `size` samples of each state, taken a slice further."""

    def steps() -> Iterator[Any]:
        return (work(trials.resampled(state, k), context.host) for state in states for k in range(size))

    return context.jobs.run(name, [trials.essence(state) for state in states], steps, len(states) * size, "fits")


def _pruning_panel(context: Context[L], names: Sequence[str], labels: Sequence[str], size: int) -> Panel:
    job = _job(context, "pruning", _pruned, [updated(context.state, loss=name) for name in names], size)
    values = np.full((len(names) * size, len(KEPT)), np.nan)
    values[: len(job.results)] = np.reshape(job.results[:], (-1, len(KEPT)))
    runs = _by_loss(values.T.ravel().tolist(), labels, (len(KEPT), size))
    return figures.pruned(runs, keys.task_of(context.state) == "classification")


def _least_errors(state: LossListState, along: str) -> Array | None:
    found = [
        truth.of(updated(state, **{along: stop}) if along in ("noise", "flip") else state) for stop in _stops(along)
    ]
    return np.array([known.least_error for known in found if known]) if all(found) else None


def _best(shares: figures.Runs, errors: figures.Runs, classify: bool) -> str:
    show = percent if classify else number
    parts = []
    for name, values in errors.items():
        if np.isfinite(means := values.mean(axis=1)).any():
            k = np.nanargmin(means)
            parts.append(f"{name} **{show(means[k])}** with {shares[name][k].mean():.0%} support vectors")
    return f"Least mean test error: {'; '.join(parts)}." if parts else ""


def _hint(job: Job[Any], size: int, best: str) -> str:
    if not job.finished:
        return job.status
    missing = job.results.count(None)
    gaps = f" Gaps: {count(missing, 'fit')} failed or could not be certified." if missing else ""
    if size == 1:
        return f"These points cannot be drawn again, so there is one sample and no band.{gaps}"
    return (best or f"Each line is the mean of {size} samples, and its band runs from the least to the most.") + gaps


def _axis(along: str, values: State) -> tuple[Axis, Array, Cursor | None]:
    field, stops, now = slider_of(along), _stops(along), values[along]
    if field.step or (field.whole and along != "n"):
        cursor = None if now is None else Cursor.linear(along, now, stops)
        return Axis.around(field.symbol, stops, pad=0.03), np.array(stops), cursor
    return Axis.log(field.symbol, stops[0], stops[-1]), np.log10(stops), Cursor.log(along, now, stops)


def sweep(context: Context[L], along: str) -> Swept:
    """The cells to put beside one called "surface"."""
    state, stops = context.state, _stops(along)
    names, size = losses_swept(along, state), SAMPLES if trials.can_resample(state) else 1
    states = [updated(state, **{along: stop}, loss=name) for stop, name in product(stops, names)]
    labels = [keys.loss_to_fit(name, states[0]).label for name in names]
    job = _job(context, "sampled", trials.outcome, states, size)
    outcomes, shape = job.results[:], (len(stops), size)
    shares = _by_loss([outcome and outcome.share for outcome in outcomes], labels, shape)
    errors = _by_loss([outcome and outcome.test_error for outcome in outcomes], labels, shape)

    classify, (across, x, cursor) = keys.task_of(state) == "classification", _axis(along, state)
    cells = {"shares": Cell(figures.shares(across, x, shares), cursor=cursor)}
    areas, best = ["surface shares shares", "surface errors errors"], ""
    if not len(keys.dataset_of(state).test):
        cells["errors"] = Cell([blocks.text(NO_TEST_POINTS, "empty")])
        return Swept(cells, areas, _hint(job, size, best))
    least = context.cache.get("least errors", job, partial(_least_errors, state, along))
    cells["errors"] = Cell(figures.errors(across, x, errors, classify, least), cursor=cursor)
    if along == "C":
        cells["trade"] = Cell(figures.trade(shares, errors, classify))
        cells["pruning"] = Cell(_pruning_panel(context, names, labels, size))
        areas, best = ["surface shares trade", "surface errors pruning"], _best(shares, errors, classify)
    return Swept(cells, areas, _hint(job, size, best))
