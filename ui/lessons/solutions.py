"""Figures to try as the solution of a task whose author gave none."""

from collections.abc import Iterator
from itertools import chain, islice

from ...core import InputError
from ...core.model.losses import TableLoss
from ...core.studio.challenges import CHALLENGES
from ..explore import keys
from ..explore.experiment import Experiment
from ..explore.handles import keys_of
from ..state.fields import Choice, Number
from ..state.values import State
from .step_figure import StepFigure

#: Each try is a fit, made while the student waits for the step.
MOST_TRIES, MOST_POINTS = 30, 200
SLIDER_STOPS = 5


def candidates(figure: StepFigure, start: State) -> Iterator[State]:
    """Changes that a student could make: to one control, or to the studio's drawing."""
    if not figure.is_explore:
        return
    state = figure.state_at(start)
    for change in islice(chain([{}], _drawings(figure, state), _settings(figure)), MOST_TRIES):
        changed, conflicts = figure.page.reconcile({**state, **change})
        try:
            if not conflicts and len(Experiment.of(changed).points) <= MOST_POINTS:
                yield change
        except InputError:
            continue


def _drawings(figure: StepFigure, state: keys.ExperimentState) -> list[State]:
    if "slope" not in (figure.panels or figure.panel_names):
        return []
    named = (keys.loss_named(name, state) for name in keys.losses_for(keys.task_of(state)))
    graphs = [loss.graph for loss in named if isinstance(loss, TableLoss)]
    return [keys_of(graph) for graph in (*graphs, *(challenge.solution for challenge in CHALLENGES.values()))]


def _settings(figure: StepFigure) -> Iterator[State]:
    for key in figure.controls or ():
        field = figure.page.fields.get(key)
        if isinstance(field, Choice):
            yield from ({key: option} for option in field.options if option not in ("", keys.TYPED, keys.UPLOAD))
        elif isinstance(field, Number):
            yield from ({key: stop} for stop in field.stops(SLIDER_STOPS))
