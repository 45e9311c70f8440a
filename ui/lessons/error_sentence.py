"""`:sentence: errors`: an Explore figure that tells of its errors, for a lesson that has not yet met α."""

from dataclasses import replace
from typing import Any

from ...core.explain.text import number
from ...core.solver.capping import LocalMinimum
from ..explore import display
from ..explore.fit import Fit
from ..page import Context
from ..view import blocks
from ..view.screen import Screen


def _kind(fit: Fit) -> str:
    return "error" if fit.experiment.loss.task == "classification" else "RMSE"


def _of_one(fit: Fit) -> str:
    if fit.certified is None:
        return "This fit is not certified, so its errors are not given." if fit.solution else fit.reason
    train, test = display.errors(fit.certified, fit.experiment)
    told = f"The training {_kind(fit)} is **{train}**"
    if held_out := len(fit.experiment.dataset.test):
        told += f", and the test {_kind(fit)}, on {held_out:,} new points, is **{test}**"
    if isinstance(fit.certified, LocalMinimum):
        told += f". The objective is **{number(fit.certified.objective, 4)}**"
    return f"{told}."


def retold(screen: Screen, context: Context[Any]) -> Screen:
    return replace(screen, bottom=[blocks.summary(_of_one(Fit.current(context)))], notes=[], hint="")
