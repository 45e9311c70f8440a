"""The experiment that the Explore pages share: its keys, and the data, loss and kernel that they stand for."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any, TypeVar

from representer.core import InputError, NoMinimizerError, PiecewiseLoss
from representer.core.data.datasets import DATASETS, Dataset, Generated, Plane, Points, load
from representer.core.data.datasets.own import MAX_POINTS
from representer.core.inputs import Array
from representer.core.model.bias import BIASES
from representer.core.model.kernels import KERNELS, Kernel
from representer.core.model.losses import LOSSES, Loss, Task
from representer.core.model.parameters import Parametrised
from representer.core.solver.fitting import fit_quietly
from representer.core.solver.solution import Solution

from . import turns
from .fields import Choice, Field, Number, Pairs, Private, State, always, by_key
from .packing import PackedPoints

DRAWN, UPLOAD = "drawn", "upload"
LARGE = 400  # points
Result = TypeVar("Result")
#: Changing one of these draws new points, and so drops the edited ones.
SAMPLE_KEYS = ("data", "n", "noise", "seed")


def dataset_of(state: State) -> Dataset:
    return (
        state["upload"] if state["data"] == UPLOAD else load(state["data"], state["n"], state["noise"], state["seed"])
    )


def task_of(state: State) -> Task:
    return dataset_of(state).train.task


def losses_for(task: Task) -> list[str]:
    return [name for name, loss in LOSSES.items() if loss().task == task]


def losses_offered(state: State) -> list[str]:
    return losses_for(task_of(state)) + [DRAWN] * (state["slopes"] is not None)


def _is_generated(state: State) -> bool:
    return isinstance(DATASETS.get(state["data"]), Generated)


def _uses(key: str, state: State) -> bool:
    """A drawn loss stays in the link while another is chosen, so that a reload does not lose it."""
    kinds: list[type[Parametrised]] = [KERNELS[state["kernel"]], *[PiecewiseLoss] * (state["slopes"] is not None)]
    kinds += [LOSSES[name] for name in (state["loss"], *state.get("losses", ())) if name in LOSSES]
    return any(key in kind.parameters() for kind in kinds)


def _parameters(*kinds: type[Parametrised]) -> list[Field]:
    return [
        Number(key, p.default, p.low, p.high, p.step, p.symbol, isinstance(p.default, int), applies=partial(_uses, key))
        for kind in kinds
        for key, p in kind.parameters().items()
    ]


FIELDS = by_key(
    Choice("data", "moons", [*DATASETS, UPLOAD], applies=always),
    Number("n", 80, 1, MAX_POINTS, symbol="n", whole=True, applies=_is_generated),
    Number("noise", 0.2, 0, 1, 0.01, "noise", applies=_is_generated),
    Number("seed", 0, 0, 2**32 - 1, 1, "seed", whole=True, applies=lambda state: state["data"] != UPLOAD),
    Choice("loss", None, [*LOSSES, DRAWN], applies=always),
    Pairs("slopes", None, reach=100),
    *_parameters(*LOSSES.values(), PiecewiseLoss),
    Choice("kernel", "gaussian", KERNELS, applies=always),
    *_parameters(*KERNELS.values()),
    Number("C", 10, 0.001, 10_000, symbol="C", applies=always),
    Choice("bias", "constant", BIASES, applies=always),
    # Edits of an upload are made of its points, so they stay out of links too.
    PackedPoints("points", None, applies=lambda state: state["points"] is not None and state["data"] != UPLOAD),
    Private("upload", None),
)


def settle(state: State) -> tuple[State, list[str]]:
    """Make keys that are each valid agree with one another, and say what had to go."""
    state, faults = dict(state), []
    if state["data"] == UPLOAD and state["upload"] is None:
        faults.append(
            "data: this link was made from an uploaded file and needs that file, so open it with “Your own data”"
        )
        state["data"] = "wave" if state["loss"] in losses_for("regression") else "moons"
    task = task_of(state)
    if state["slopes"] is not None:
        try:
            loss_named(DRAWN, state)
        except InputError as error:
            faults.append(f"slopes: {str(error).rstrip('.')}")
            state["slopes"] = None
    if state["loss"] not in losses_offered(state):
        if state["loss"]:
            faults.append(
                f"loss: {state['loss']} {'needs valid slopes' if state['loss'] == DRAWN else f'is not for {task}'}"
            )
        state["loss"] = losses_for(task)[0]
    if state["points"] is not None and state["points"].task != task:
        faults.append(f"points: they are for {state['points'].task}, and {state['data']} is for {task}")
        state["points"] = None
    return state, faults


def resample(key: str, state: State, text: str) -> State:
    """Set one of `SAMPLE_KEYS`. A change of task brings that task's usual loss."""
    changed: State = state | {key: FIELDS[key].read(text), "points": None}
    return changed if task_of(settle(changed)[0]) == task_of(state) else changed | {"loss": None}


def _arguments(kind: type[Parametrised], state: State) -> dict[str, Any]:
    return {key: state[key] for key in kind.parameters()}


def loss_named(name: str, state: State) -> Loss:
    if name == DRAWN:
        return PiecewiseLoss(state["slopes"], task=task_of(state), **_arguments(PiecewiseLoss, state))
    return LOSSES[name](**_arguments(LOSSES[name], state))


def solve(X: Array, *arguments: Any) -> Solution:
    """`fit_quietly`, in another process if it would keep other visitors waiting."""
    return turns.elsewhere(fit_quietly, X, *arguments) if len(X) > LARGE else fit_quietly(X, *arguments)


@dataclass(frozen=True)
class Experiment:
    dataset: Dataset
    points: Points
    loss: Loss
    kernel: Kernel
    C: float
    bias: str

    @classmethod
    def of(cls, state: State) -> "Experiment":
        dataset = dataset_of(state)
        points = dataset.train if state["points"] is None else state["points"]
        kernel = KERNELS[state["kernel"]]
        loss = loss_named(state["loss"], state)
        return cls(dataset, points, loss, kernel(**_arguments(kernel, state)), state["C"], state["bias"])

    @property
    def plane(self) -> Plane:
        return self.dataset.plane.holding(self.points)

    def but(self, **changes: Any) -> "Experiment":
        return replace(self, **changes)

    def fit(self, start: Solution | None = None) -> Solution | str:
        """The solution, or a sentence that says why there is none. With no `start` it depends on nothing else."""
        return _cold_fit(self) if start is None else self._fit(start)

    def _fit(self, start: Solution | None) -> Solution | str:
        if not len(self.points):
            return "There are no points to fit yet. Add some with the Add or Spray tool, or press Reset."
        try:
            return solve(*self.plane.arrays(self.points), self.loss, self.kernel, self.C, self.bias, start)
        except (InputError, NoMinimizerError) as error:
            return str(error)


def remembered(function: Callable[[Experiment], Result]) -> Callable[[Experiment], Result]:
    """A bounded cache that all visitors share. An upload has one of its own, which goes when the visit does."""
    shared = lru_cache(maxsize=128)(function)

    def cached(experiment: Experiment) -> Result:
        if experiment.dataset.origin is None:
            return shared(experiment)
        return experiment.dataset.caches.setdefault(function, lru_cache(maxsize=16)(function))(experiment)

    return cached


@remembered
def _cold_fit(experiment: Experiment) -> Solution | str:
    return experiment._fit(None)
