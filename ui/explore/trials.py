"""The same experiment on other samples, and the few numbers that are kept of each fit."""

from functools import lru_cache
from typing import Any, NamedTuple

from ...core.data.datasets import DATASETS
from ...core.evaluation.errors import error
from ..host import Host
from ..state.values import updated
from .experiment import Experiment
from .keys import FIELDS, E, ExperimentState


class Outcome(NamedTuple):
    #: Of the points that are support vectors.
    share: float
    test_error: float


def can_resample(state: ExperimentState) -> bool:
    """Another seed gives other points, or for measured data another split."""
    return state["data"] in DATASETS and state["points"] is None


def resampled(state: E, number: int) -> E:
    return updated(state, seed=(state["seed"] + number) % 2**32)


def _outcome(experiment: Experiment, host: Host) -> Outcome | None:
    solution = experiment.fit(host).certified
    if solution is None:
        return None
    share = len(solution.support) / len(experiment.points)
    return Outcome(share, error(solution, experiment.plane, experiment.dataset.test))


@lru_cache(maxsize=4096)
def _shared_outcome(values: tuple[Any, ...], host: Host) -> Outcome | None:
    state: Any = dict(zip(FIELDS, values, strict=True))
    return _outcome(Experiment.of(state), host)


def essence(state: ExperimentState) -> tuple[Any, ...]:
    """The values that the experiment depends on, in the order of `FIELDS`. A change of view leaves it the same."""
    values: Any = state
    named = can_resample(state)
    unused = ("upload", "rows", "table_text", "labelled_text") if named else ()
    return tuple(field.default if field.view or key in unused else values[key] for key, field in FIELDS.items())


def outcome(state: ExperimentState, host: Host) -> Outcome | None:
    """None if there is no certified fit. All visitors share those of the app's own data, and of no other."""
    return _shared_outcome(essence(state), host) if can_resample(state) else _outcome(Experiment.of(state), host)
