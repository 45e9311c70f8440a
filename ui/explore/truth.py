"""The truth behind generated data, on request: its boundary or curve, its least error, and fits of fresh samples."""

from collections.abc import Iterator
from dataclasses import replace

from ...core.data.datasets import Plane
from ...core.data.datasets.truth import LabelTruth, Truth
from ...core.explain.text import number, percent
from ...core.figures import geometry
from ...core.figures import truth as figures
from ...core.inputs import Array
from ..host import Host
from ..page import Context
from ..protocol.blocks import Block
from ..view import blocks
from . import trials
from .experiment import Experiment, host_for
from .fit import Fit
from .keys import TYPED, UPLOAD, E, ExperimentState, dataset_of

FRESH_SAMPLES = 20
ABOUT = {
    "classification": "The Bayes boundary, which errs least of all, and the fits of {} fresh samples.",
    "regression": "The curve that the points were drawn from, and the fits of {} fresh samples.",
}


def of(state: ExperimentState) -> Truth | None:
    return dataset_of(state).truth if state["points"] is None else None


def why_none(state: ExperimentState) -> str:
    kind = {TYPED: "Typed", UPLOAD: "Uploaded"}.get(state["data"], "Measured" if state["points"] is None else "Edited")
    return f"{kind} data have no known truth: only generated points come from a known distribution."


def switch(state: ExperimentState) -> list[Block]:
    about = ABOUT[dataset_of(state).train.task].format(FRESH_SAMPLES) if of(state) else why_none(state)
    return [blocks.toggle("truth", "Show the truth", state["truth"]), blocks.text(about, "small")]


def facts(state: ExperimentState) -> list[Block]:
    """To stand beside the test error."""
    if not state["truth"]:
        return []
    truth = of(state)
    if truth is None:
        return [blocks.fact("known truth", "no", why_none(state))]
    about = "The least that any fit can have on average. The few held-out points can fall below it by chance"
    if isinstance(truth, LabelTruth):
        return [blocks.fact("Bayes error", percent(truth.least_error), about)]
    return [blocks.fact("least RMSE", number(truth.least_error), about)]


def _outline(experiment: Experiment, plane: Plane, host: Host) -> tuple[Array, Array] | None:
    solution = experiment.fit(host).certified
    if solution is None:
        return None
    return host_for(host, len(experiment.points)).run_long(figures.outline, solution, plane)


def _fresh_outlines(context: Context[E], fit: Fit) -> list[tuple[Array, Array]]:
    """Those fitted so far. A gesture has none, since a changing number would look like a changing spread."""
    if context.gesture or fit.pending:
        return []

    def steps() -> Iterator[tuple[Array, Array] | None]:
        for k in range(1, FRESH_SAMPLES + 1):
            fresh = dataset_of(trials.resampled(context.state, k))
            yield _outline(replace(fit.experiment, dataset=fresh, points=fresh.train), fit.plane, context.host)

    name = f"fresh samples under {fit.experiment.loss.label}, {fit.experiment.kernel!r} and C = {fit.experiment.C}"
    job = context.jobs.run(name, fit.experiment, steps, FRESH_SAMPLES, "fresh samples")
    return [outline for outline in job.results if outline]


def layer(context: Context[E], fit: Fit) -> geometry.Layer:
    truth = of(context.state) if context.state["truth"] else None
    if truth is None:
        return [], []
    return figures.layer(truth, fit.plane, _fresh_outlines(context, fit), fit.experiment.class_weight)
