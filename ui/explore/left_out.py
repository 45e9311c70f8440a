"""Leave-one-out on screen: a job of one refit a step, and its result in words."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...core.evaluation.left_out import LeaveOneOut, in_doubt, left_out_u, tally
from ...core.explain.text import count, number, percent
from ...core.inputs import Array
from ...core.solver.capping import LocalMinimum
from ...core.solver.solution import Solution
from ..page import Context
from ..protocol.blocks import Block
from ..view import blocks
from .experiment import Experiment, host_for
from .fit import Fit


def _result(context: Context[Any], fit: Fit, solution: Solution) -> LeaveOneOut | str:
    """Or else how far it has got. It waits for the end of a gesture that changes the fit."""
    if context.gesture and fit.experiment != Experiment.of(context.before):
        return "it is counted when you let go."
    finished: list[LeaveOneOut] = context.cache.get("leave-one-out", fit.experiment, list)
    if finished:
        return finished[0]
    doubtful, run = in_doubt(solution).tolist(), host_for(context.host, solution.problem.n).run_long

    def steps() -> Iterator[float]:
        return (run(left_out_u, solution, point) for point in doubtful)

    job = context.jobs.run("leave-one-out", fit.experiment, steps, len(doubtful), "refits")
    if not job.finished:
        return f"{count(job.total, 'point')} must each be left out in turn. {job.status}"
    finished.append(tally(solution, job.results))
    return finished[0]


def _sentence(found: LeaveOneOut, solution: Solution, scale: float) -> str:
    if solution.problem.classify:
        wrong = f"{len(found.wrong)} of {solution.problem.n}"
        verb = "is" if len(found.wrong) == 1 else "are"
        return (
            f"**Leave-one-out: {wrong}** points ({percent(found.error)}) {verb} misclassified by a fit to the others."
        )
    if len(found.unfitted):
        return "**Leave-one-out:** there is no RMSE."
    return f"**Leave-one-out: RMSE {number(found.error * scale)}**, with each point predicted by a fit to the others."


def _work(found: LeaveOneOut, solution: Solution) -> str:
    refits = count(found.refits, "refit")
    if isinstance(solution, LocalMinimum):
        told = f"That took {refits}: with a cap, any point can change the local minimum."
    elif found.refits < solution.problem.n:
        told = f"That took {refits}: the theorem settles the other points."
    else:
        told = f"That took {refits}."
    if not len(found.unfitted):
        return told
    counted = ", which counts as wrong" if solution.problem.classify else ""
    return f"{told} Leaving out {count(len(found.unfitted), 'point')} in turn gave no certified fit{counted}."


def report(context: Context[Any], fit: Fit) -> tuple[Array, list[Block]]:
    """The points that are wrong when left out, once that is known, and what to say. The fit must be certified."""
    solution = fit.certified
    assert solution
    found = _result(context, fit, solution)
    if isinstance(found, str):
        wrong, told = np.empty(0, int), [blocks.text(f"**Leave-one-out:** {found}", "leave-one-out")]
    else:
        sentence = blocks.text(_sentence(found, solution, fit.plane.y.scale), "leave-one-out")
        wrong, told = found.wrong, [sentence]
        if len(found.unfitted) or not context.state["lecture"]:
            told.append(blocks.text(_work(found, solution), "small"))
    return wrong, [blocks.group(*told, style="row left-out")]
