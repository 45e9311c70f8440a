"""The files that an Explore page can hand to the browser."""

from collections.abc import Callable, Mapping
from functools import partial

from representer.core import InputError
from representer.core.exports import files as exports
from representer.core.figures.notebook import web_page
from representer.core.solver.solution import Solution

from . import experiment_file
from .experiment import Experiment
from .fields import State
from .page import Download


def _of_fit(write: Callable[[Solution, Experiment], str], page: str, query: Mapping[str, str], state: State) -> str:
    experiment = Experiment.of(state)
    solution = experiment.fit()
    if isinstance(solution, str) or not solution.certificate.ok:
        raise InputError("There is no certified fit to save")
    return write(solution, experiment)


EXPERIMENT = {"representer-experiment.json": Download("Experiment file, to open here again", experiment_file.write)}
FIT = {
    "representer-points.csv": Download(
        "Each point's α, as CSV", partial(_of_fit, lambda s, e: exports.table(s, e.points, e.plane))
    ),
    "representer_fit.py": Download(
        "Python script", partial(_of_fit, lambda s, e: exports.script(s, e.points, e.plane))
    ),
    "representer-fit.html": Download(
        "Web page that works offline", partial(_of_fit, lambda s, e: web_page(s, e.plane))
    ),
}
