"""How sparse: the share of support vectors that a loss's shape predicts, and fits that put it to the test."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ..core.data.datasets.truth import CurveTruth, LabelTruth, Truth
from ..core.explain import law as words
from ..core.explain.text import count, percent
from ..core.figures import law as figures
from ..core.model.losses import Loss, sparsity
from ..core.theory import law
from ..ui.explore import base, controls, handles, keys, saving, trials, truth
from ..ui.explore.experiment import LARGE, Experiment
from ..ui.explore.fit import DRAGS
from ..ui.explore.keys import ExperimentState
from ..ui.explore.sliders import model_sliders
from ..ui.jobs import Job
from ..ui.page import Context, WithNotice
from ..ui.protocol.blocks import Block
from ..ui.state.fields import Fault
from ..ui.state.values import updated
from ..ui.view import blocks
from ..ui.view.screen import Cell, Screen

#: How many samples are fitted at each n. Small ones are quick, and differ more.
SAMPLES = {30: 8, 60: 8, 125: 8, 250: 6, 500: 6, 1000: 5, 2000: 5}
#: What a link with no `data` opens on. Flipped labels on separate classes reach the limit quickly.
OPENING: dict[str, Any] = {"data": "blobs", "flip": 0.1, "C": 1.0}
HEADLINE = "**How sparse will the fit be? The shape of the loss tells you before you fit.**"


class Measured(NamedTuple):
    #: For each of `SAMPLES`, the share of support vectors in each certified fit so far.
    shares: list[list[float]]
    failures: int = 0
    finished: bool = False
    status: str = ""

    @property
    def largest(self) -> tuple[int, float] | None:
        """The largest n so far, and its mean share."""
        found = [(n, float(np.mean(shares))) for n, shares in zip(SAMPLES, self.shares, strict=True) if shares]
        return found[-1] if found else None


def reconcile(state: ExperimentState) -> tuple[ExperimentState, list[Fault]]:
    """A key of `OPENING` is None if the link has left it out."""
    usual = OPENING if state["data"] is None else keys.defaults(*OPENING)
    absent = {key: usual[key] for key, value in state.items() if key in usual and value is None}
    return keys.reconcile(updated(state, **absent))


def on_example(state: ExperimentState) -> ExperimentState | WithNotice[ExperimentState]:
    data = OPENING if keys.task_of(state) == "classification" else {"data": "wave"}
    return base.replacing_points(state, keys.with_data(state, **data, **keys.defaults("noise", "points")))


def measure(context: Context[ExperimentState]) -> Measured:
    """The fits, taken a slice further. The large ones wait for the end of a gesture, which they would hold up."""
    state = context.state
    plan = [(n, k) for n, samples in SAMPLES.items() if n <= LARGE or not context.gesture for k in range(samples)]

    def steps() -> Iterator[trials.Outcome | None]:
        return (trials.outcome(trials.resampled(updated(state, n=n), k), context.host) for n, k in plan)

    key = trials.essence(state), len(plan)
    job: Job[trials.Outcome | None] = context.jobs.run("growth", key, steps, len(plan), "fits")
    done = list(zip(plan, job.results, strict=False))
    shares = [[outcome.share for (size, _), outcome in done if size == n and outcome] for n in SAMPLES]
    failures = sum(outcome is None for _, outcome in done)
    return Measured(shares, failures, len(done) == sum(SAMPLES.values()), job.status)


def loss_cells(context: Context[ExperimentState], loss: Loss) -> dict[str, Cell]:
    held = context.before if context.gesture in DRAGS else context.state
    u, value, slope = figures.loss_axes(keys.loss_named(held["loss"], held), handles.own_graph(held))
    graph = handles.own_graph(context.state)
    editor = figures.slope_panel(loss, graph, u, slope)
    return {"loss": Cell(figures.loss_panel(loss, u, value)), "slope": Cell(editor, handles.TOOLBAR if graph else None)}


def _in_words(*parts: str | Block) -> Cell:
    told = (blocks.text(part, "empty about") if isinstance(part, str) else part for part in parts)
    return Cell([blocks.group(*told, style="stack why")])


def law_cells(loss: Loss, known: Truth | None, obstacle: str, weight: float) -> dict[str, Cell]:
    """What the law says of this loss. It draws nothing where the law does not hold."""
    if obstacle and (known or words.shape_obstacle(loss) or loss.task == "regression"):
        return {"share": _in_words(f"**No prediction:** {words.shape_obstacle(loss) or obstacle}.")}
    if isinstance(known, CurveTruth):
        return {"share": Cell(figures.noise_panel(loss, known)), "price": Cell(figures.balance_panel(loss, known))}
    return {"share": Cell(figures.share_panel(loss, known, weight)), "price": Cell(figures.price_panel(loss, weight))}


def result(limit: law.Interval | None, obstacle: str, measured: Measured) -> str:
    predicted = f"No share is predicted: {obstacle}."
    if limit:
        predicted = f"The shape predicts that **{words.share(limit)}** of the points end up as support vectors."
    if measured.largest:
        n, share = measured.largest
        found = f"Fits of {n:,} points have **{percent(share)}**{'' if measured.finished else ' so far'}."
    else:
        found = "" if measured.finished else measured.status
    missing = f"No certified fit was found for {count(measured.failures, 'sample')}." if measured.failures else ""
    return " ".join(filter(None, [predicted, found, missing]))


def figures_of(limit: law.Interval | None, measured: Measured) -> Block:
    shown = [blocks.text(f"predicted **{words.share(limit)}**", "predicted-share")] if limit else []
    if measured.largest:
        n, share = measured.largest
        shown.append(blocks.text(f"measured at n = {n:,} **{percent(share)}**", "measured-share"))
    return blocks.group(*shown, style="facts shares")


def advice(state: ExperimentState) -> str:
    loss = keys.loss_to_fit(state["loss"], state)
    if not handles.own_graph(state):
        return "**Try:** pick a loss with corners, such as the hinge, and drag its handles."
    if loss.task == "regression":
        return "**Try:** drag a square handle sideways, or change the noise."
    found = sparsity.pulls(loss)
    if found is None or not found.at_edge or loss.capped_parts:
        return "**Try:** drag a handle on the slope's graph, or compare with the Hinge loss."
    return "**Try:** drag the left diamond down, and watch the fits follow the prediction."


def draw(context: Context[ExperimentState]) -> Screen:
    state = context.state
    experiment, known = Experiment.of(state), truth.of(state)
    loss, weight = experiment.loss, experiment.class_weight
    obstacle = words.obstacle(loss, experiment.kernel, known)
    limit = law.limit(loss, known, weight) if known and not obstacle else None
    cells = loss_cells(context, loss)
    cells |= context.cache.get("law", (loss, known, obstacle, weight), lambda: law_cells(loss, known, obstacle, weight))
    if known:
        measured = measure(context)
        cells["growth"] = Cell(figures.growth_panel(list(SAMPLES), measured.shares, limit))
    else:
        measured = Measured([[] for _ in SAMPLES], finished=True)
        why = f"{truth.why_none(state)} So there is no share to predict, and no larger sample to test it on."
        cells["growth"] = _in_words(why, blocks.button("example", "Use generated data"))
    is_tested = known and limit and measured.finished and measured.shares[-1] and measured.largest
    slow = words.gap(loss, known, float(np.mean(measured.shares[-1])), weight) if known and is_tested else ""
    chance = "flip" if isinstance(known, LabelTruth) else "noise"
    sliders = model_sliders(state, experiment, [state["loss"]], for_any_n=True)
    if known:
        sliders.insert(0, controls.sampling_slider(chance, state, "of the labels" if chance == "flip" else ""))
    elsewhere = ("n", "test", "truth", chance)
    return Screen(
        cells,
        ["loss share growth", f"slope {'price' if 'price' in cells else 'share'} growth"],
        columns=(30, 31, 39),
        rows=(47, 53),
        headline=f"{HEADLINE} {advice(context.before if context.gesture else state)}",
        top=controls.strip(context, controls.loss_control(state), sliders, elsewhere),
        settings=controls.settings(context, without=elsewhere),
        statement=[blocks.text(f"{words.reason(loss, known, weight)} {words.price(loss, known, weight)}", "effect")]
        if known and limit
        else [],
        bottom=[blocks.summary(f"{result(limit, obstacle, measured)} {slow}".strip()), figures_of(limit, measured)],
    )


_PAGE = base.page("how-sparse", draw, panels=["loss", "slope", "share", "price", "growth"], reconcile=reconcile)
#: It has a store of its own, so that it opens where the law shows, whatever the visitor was doing.
PAGE = replace(
    _PAGE.handling(actions={"example": on_example}, editors=handles.EDITORS),
    fields={**_PAGE.fields, **{key: replace(_PAGE.fields[key], default=None) for key in OPENING}},
    store="",
    exports=saving.EXPERIMENT,
)
