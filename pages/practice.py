"""Practice: predict α from the shape of a loss that the student has never seen, then see the fit."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from ..core import Gaussian
from ..core.data.datasets import Dataset, load
from ..core.explain.predictions import Prediction, predictions, rule
from ..core.explain.text import number
from ..core.figures import marks, sketch, theorem
from ..core.figures.panel import Axis, Panel
from ..core.figures.style import ALPHA, INK, MUTED
from ..core.model.losses import Loss, Task, sparsity
from ..core.model.losses.base import TASKS
from ..core.solver.fitting import fit_quietly
from ..core.solver.solution import Solution
from ..core.studio.random_losses import random_loss
from ..ui.explore.display import POINT_HINT, numbered_notes
from ..ui.lessons import typesetting
from ..ui.lessons.model import SKIPPED
from ..ui.lessons.questions import choice_button, choice_verdict, skip_button
from ..ui.page import Context, Page, view_fields
from ..ui.protocol.blocks import Block
from ..ui.state.fields import Choice, Fault, Number, TextField, always, by_key, quoted
from ..ui.state.values import State, ViewState, updated
from ..ui.view import blocks
from ..ui.view.screen import Cell, Screen

SEED = Number("seed", 0, 0, 2**32 - 1, 1, whole=True, applies=always)
TASK = Choice("task", "classification", TASKS, applies=always)
#: Each prediction's key, and its name in the table of results.
NAMES = {
    "zeros": "Zeros",
    "pinned": "Pinned",
    "share": "Support vectors",
    "sign": "Sign of $α$",
    "least": "Least $α$",
    "greatest": "Greatest $α$",
}
UNANSWERED = dict.fromkeys(NAMES, "")


class PracticeState(ViewState):
    """It also has a key for the answer to each prediction."""

    seed: int
    task: Task


def loss_of(state: PracticeState) -> Loss:
    return random_loss(state["seed"], state["task"])


def asked_in(state: PracticeState) -> dict[str, Prediction]:
    """A link that answers all but the share is a finished round that did not ask for it."""
    answers: State = state
    asked = predictions(loss_of(state))
    if [key for key in asked if not answers[key]] == ["share"]:
        del asked["share"]
    return asked


def data_for(task: Task) -> Dataset:
    return load("moons", 60, 0.35) if task == "classification" else load("wave-outliers", 60, 0.45)


@lru_cache(maxsize=64)
def telling_fit(loss: Loss) -> Solution:
    """Of a few values of C, the one at which the fit shows most of what the loss allows."""
    dataset = data_for(loss.task)
    # If a regression loss is flat for ever on one side, a free bias could move every point there.
    bias = "none" if loss.task == "regression" and 0 in loss.slope_limits else "constant"
    fits = (
        fit_quietly(*dataset.plane.arrays(dataset.train), loss, Gaussian(0.5), C, bias)
        for C in (1, 2, 0.5, 3, 5, 0.3, 10)
    )

    def shown(solution: Solution) -> tuple[bool, int]:
        ends = np.isin(solution.problem.box, solution.alpha).sum()
        return solution.certificate.ok, sum(map(bool, solution.counts.values())) + int(ends)

    return max(fits, key=shown)


def shape_panels(loss: Loss) -> tuple[Panel, Panel]:
    """V and its slope, with ticks at the corners and where a flipped point sits, so that they can be read exactly."""
    corners, slopes = loss.corners.T
    low, high = corners.min() - 1, corners.max() + 1
    if loss.task == "classification" and (pulls := sparsity.pulls(loss)):
        corners, slopes = np.r_[corners, -pulls.edge], np.r_[slopes, -pulls.opposite[0]]
        low = min(low, -pulls.edge - 0.25)

    def ticks(values: np.ndarray) -> tuple[tuple[float, str], ...]:
        return tuple((value, number(value)) for value in np.unique(np.r_[0.0, values]).tolist())

    u = Axis(theorem.u_title(loss), min(low, -0.3), high, ticks(corners))
    (at, values), graph = theorem.loss_curve(loss, u), theorem.slope_curve(loss, u)
    value = Axis.around("V(u)", 0, values, most_ticks=4)
    slope = replace(Axis.around("slope of V", -0.5, 0.5, graph[1]), ticks=ticks(slopes))
    panels = (
        sketch.panel("The loss", replace(u, title=""), value, marks.line(at, values, INK, 3.5)),
        sketch.panel("Its slope", u, slope, marks.across(u, 0, MUTED, 1.5), marks.line(*graph, ALPHA, 3.5)),
    )
    for panel in panels:
        panel.margin = {"l": 62}
    return panels


def question(key: str, prediction: Prediction, answer: str, place: int, total: int) -> Block:
    if answer:
        verdict = "\n\n".join(choice_verdict(prediction.choices, prediction.answer, answer))
        parts = [blocks.markdown(prediction.prompt, "small"), blocks.markdown(verdict, "verdict")]
    else:
        choices = [choice_button(key, choice.label, name) for name, choice in prediction.choices.items()]
        prompt = blocks.markdown(f"**{place} of {total}.** {prediction.prompt}")
        parts = [prompt, blocks.group(*choices), skip_button(key)]
    return blocks.group(*parts, style="question", name=key)


def column(state: PracticeState, answers: State, asked: dict[str, Prediction]) -> Block:
    """The last verdict, and then the next question. Once all are answered, every verdict."""
    waiting = [key for key in asked if not answers[key]]
    shown = list(asked)
    if waiting:
        place = shown.index(waiting[0])
        shown = shown[max(place - 1, 0) : place + 1]
    parts = [question(key, asked[key], answers[key], list(asked).index(key) + 1, len(asked)) for key in shown]
    if not any(answers[key] for key in asked):
        introduction = (
            "Here is a loss $V$ that you have not seen. Each training point gets a coefficient $α$, and at the optimum "
            f"$${rule(loss_of(state))},$$ with the slope of $V$ taken at that point's $u$. "
            "$C$ is the weight of the loss."
            "\n\nFrom the two graphs alone, predict what the $α$ can be. Then a fit will test you."
        )
        parts.insert(0, blocks.markdown(introduction))
    elif not waiting:
        parts.reverse()  # the newest verdict stays in view
    following = {"seed": (state["seed"] + 1) % 2**32, "task": state["task"]}
    if state["lecture"]:
        following["lecture"] = 1
    onward = blocks.link("Next loss", "practice", following, "button" if waiting else "button primary")
    # Named by its loss, so that each loss's questions start at their top.
    words = blocks.group(*parts, style="words", name=f"questions {state['task']} {state['seed']}")
    return blocks.group(words, blocks.group(onward, style="row onward"), style="prose", name="text")


def results(answers: State, asked: dict[str, Prediction], solution: Solution) -> Block:
    rows = []
    for key, prediction in asked.items():
        mark = {SKIPPED: "skipped", prediction.answer: "✓ right"}.get(answers[key], "✗ wrong")
        rows.append((NAMES[key], mark, prediction.choices[prediction.answer].label, prediction.evidence(solution)))
    head = ["", "You", "The shape says", f"This fit shows, at $C = {number(solution.problem.C)}$"]
    return blocks.typeset_table(head, rows, "Your predictions")


def draw(context: Context[PracticeState]) -> Screen:
    state, loss = context.state, loss_of(context.state)
    answers: State = state
    asked, (shape, slope) = asked_in(state), shape_panels(loss)
    right = sum(answers[key] == prediction.answer for key, prediction in asked.items())
    tasks = [blocks.option(task, task.capitalize()) for task in TASKS]
    screen = Screen(
        {"loss": Cell(shape), "slope": Cell(slope)},
        ["loss", "slope"],
        headline="**Practice.** What will this loss do to the coefficients α?",
        side=[column(state, answers, asked)],
        top=[blocks.choice("task", "Task", tasks, state["task"]), blocks.entry(SEED, state)],
        bottom=[blocks.summary(f"The fit is hidden until you have made all {len(asked)} predictions.")],
        buttons=[blocks.button("again", "Start again", icon="reset")],
        layout="practice",
    )
    if not all(answers[key] for key in asked):
        return screen
    solution = telling_fit(loss)
    cells = {
        "surface": Cell(sketch.fit(solution, data_for(loss.task).plane)),
        "subgradient": Cell(replace(theorem.subgradient_panel(solution), title="Each α lies on the slope's graph")),
        "results": Cell([results(answers, asked, solution)]),
    }
    return replace(
        screen,
        cells=cells,
        areas=["surface subgradient", "results results"],
        rows=(1, "auto"),
        bottom=[blocks.summary(f"**You got {right} of {len(asked)} right.** The table sets each beside the fit.")],
        hint=POINT_HINT,
        notes=typesetting.notes(numbered_notes(solution)),
        points=solution,
    )


def reconcile(state: PracticeState) -> tuple[PracticeState, list[Fault]]:
    answers: State = state
    asked = predictions(loss_of(state))
    allowed = {key: (SKIPPED, *prediction.choices) for key, prediction in asked.items()}
    wrong = [key for key in NAMES if answers[key] and answers[key] not in allowed.get(key, ())]
    faults = [Fault(key, f"{quoted(answers[key])} is not a choice for this loss") for key in wrong]
    return updated(state, **dict.fromkeys(wrong, "")), faults


def another_loss(field: Number | Choice, state: PracticeState, text: str) -> PracticeState:
    changed = updated(state, **{field.key: field.read(text)})
    return state if changed == state else updated(changed, **UNANSWERED)


PAGE = Page(
    "practice",
    by_key(SEED, TASK, *(TextField(key, "") for key in UNANSWERED))
    | view_fields(["task", "seed", "text"], ["loss", "slope", "surface", "subgradient"]),
    draw,
    setters={field.key: partial(another_loss, field) for field in (SEED, TASK)},
    actions={"again": lambda state: updated(state, **UNANSWERED)},
    reconcile=reconcile,
    lasting=True,
)
