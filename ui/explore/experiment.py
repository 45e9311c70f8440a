"""The data, loss and kernel that a state stands for, and their fit."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, cast

from ...core import InputError, NoMinimizerError
from ...core.data.datasets import Dataset, Plane, Points
from ...core.inputs import Array
from ...core.model.kernels import Kernel
from ...core.model.losses import Capped, Loss
from ...core.model.problem import class_weights
from ...core.solver.fitting import fit_from_other_start, fit_quietly
from ...core.solver.solution import Solution
from ..host import Host
from ..page import Context
from ..state.values import State
from .keys import ExperimentState, dataset_of, kernel_of, loss_to_fit

LARGE = 400  # points; a fit of more is long work
NO_POINTS = "There are no points to fit yet. Add some with the Add or Spray tool, or press Reset."
NONE_TYPED = "There are no points to fit yet. Type or paste some in the table, or click them in with the Add tool."


class Attempt(NamedTuple):
    """A solution, or else a sentence on why there is none."""

    solution: Solution | None
    reason: str = ""

    @property
    def certified(self) -> Solution | None:
        return self.solution if self.solution and self.solution.certificate.ok else None


def host_for(host: Host, size: int) -> Host:
    """Who works on this many points: sending a small job elsewhere would take longer than doing it in place."""
    return host if size > LARGE else Host()


def _from_start(start: int, weights: Array, *problem: Any) -> Solution:
    X, y, loss, kernel, C, bias = problem
    if start:
        return fit_from_other_start(start, X, y, loss, kernel, C, bias, weights)
    return fit_quietly(X, y, loss, kernel, C, bias, sample_weight=weights)


def _other_optimum(number: int, start: int, weights: Array, *problem: Any) -> Solution:
    """The fit with the optimal α of this number, or with the solver's own if there is no such α."""
    solution = _from_start(start, weights, *problem)
    others = solution.other_optima if solution.certificate.ok else ()
    return others[number - 1] if number <= len(others) else solution


@dataclass(frozen=True)
class Experiment:
    dataset: Dataset
    points: Points
    loss: Loss
    kernel: Kernel
    C: float
    bias: str
    #: Which of the fit's `other_optima` to show, from 1. Only the lab has this key.
    optimum: int = 0
    #: Which other start a capped loss descends from, from 1.
    start: int = 0
    #: Of the +1 class.
    weight: float = 1

    @classmethod
    def of(cls, state: ExperimentState) -> "Experiment":
        dataset = dataset_of(state)
        points = dataset.train if state["points"] is None else state["points"]
        model = loss_to_fit(state["loss"], state), kernel_of(state), state["C"], state["bias"]
        optimum, start = cast(State, state).get("optimum", 0), state["start"] if state["cap"] else 0
        return cls(dataset, points, *model, optimum, start, state["weight"] if points.task == "classification" else 1)

    @cached_property
    def plane(self) -> Plane:
        return self.dataset.plane.holding(self.points)

    @property
    def class_weight(self) -> float:
        """`weight`, or 1 where it has no effect: the hard margin charges for nothing that could be weighted."""
        return 1 if self.loss.is_constraint else self.weight

    def fit(self, host: Host, warm: Solution | None = None) -> Attempt:
        if not len(self.points):
            return Attempt(None, NONE_TYPED if self.dataset.typed else NO_POINTS)
        X, y = self.plane.arrays(self.points)
        problem, weights = (X, y, self.loss, self.kernel, self.C, self.bias), class_weights(y, self.class_weight)
        run = host_for(host, len(self.points)).run_long
        start = self.start if isinstance(self.loss, Capped) else 0
        try:
            if self.optimum and warm is None:  # a warm start stays near the α that it is given
                return Attempt(run(_other_optimum, self.optimum, start, weights, *problem))
            return Attempt(
                run(_from_start, start, weights, *problem) if start else run(fit_quietly, *problem, warm, weights)
            )
        except (InputError, NoMinimizerError) as error:
            return Attempt(None, str(error))


_shared_fit = lru_cache(maxsize=128)(Experiment.fit)


def cold_fit(context: Context[Any], experiment: Experiment) -> Attempt:
    """It depends on the experiment alone, so a link gives the same α even where α is not unique.

    All visitors share one bounded cache. An upload's fits stay in the visit's own, and go when it does.
    """
    if experiment.dataset.origin is None:
        return _shared_fit(experiment, context.host)
    own_fit = context.cache.get("upload's fits", experiment.dataset, lambda: lru_cache(maxsize=16)(Experiment.fit))
    return own_fit(experiment, context.host)
