"""The files that an Explore page can hand to the browser."""

from collections.abc import Callable, Mapping

from ...core import InputError, exports
from ...core.data.datasets import Plane, Points
from ...core.data.datasets.undrawn import Undrawn
from ...core.evaluation.left_out import LeaveOneOut
from ...core.evaluation.probabilities import why_no_probabilities
from ...core.solver.solution import Solution
from ..page import Context, Export
from ..state.values import State
from . import experiment_file
from .experiment import Experiment, cold_fit
from .grid import GRID
from .keys import ExperimentState


def _drawn(state: ExperimentState) -> Experiment:
    experiment = Experiment.of(state)
    if isinstance(experiment.dataset.plane, Undrawn):
        raise InputError("That file holds only data that can be drawn. Use the widget's .solution, or what lab returns")
    return experiment


def _extras(context: Context[ExperimentState], experiment: Experiment) -> exports.Extras:
    """The errors go with the fit while the lab shows them, and always with a test set of the user's own."""
    state: State = context.state
    test, origin = experiment.dataset.test, experiment.dataset.origin
    if state.get("numbers") != "errors":
        return exports.Extras(test if origin and origin.test_name else None, grid=state.get("along") == GRID)
    finished: list[LeaveOneOut] = context.cache.get("leave-one-out", experiment, list)
    threshold = state["threshold"] if experiment.loss.task == "classification" else 0
    probabilities = state["probabilities"] and not why_no_probabilities(experiment.loss)
    return exports.Extras(test, threshold, probabilities, next(iter(finished), None))


def _of_fit(label: str, export: Callable[[Solution, Points, Plane, exports.Extras], str]) -> Export:
    def write(page: str, query: Mapping[str, str], context: Context[ExperimentState]) -> str:
        experiment = _drawn(context.state)
        solution = cold_fit(context, experiment).certified
        if solution is None:
            raise InputError("There is no certified fit to save")
        return export(solution, experiment.points, experiment.plane, _extras(context, experiment))

    return Export(label, write)


def _experiment(page: str, query: Mapping[str, str], context: Context[ExperimentState]) -> str:
    _drawn(context.state)
    return experiment_file.write(page, query, context.state)


EXPERIMENT = {"representer-experiment.json": Export("Experiment file, to open here again", _experiment, reopens=True)}
FIT = {
    "representer-points.csv": _of_fit("Each point's α, as CSV", exports.table),
    "representer_fit.py": _of_fit("Python script", exports.script),
    "representer-fit.html": _of_fit("Web page that works offline", exports.web_page),
}
