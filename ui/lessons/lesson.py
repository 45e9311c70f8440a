"""A lesson, and the page that each of its steps becomes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from representer.core import InputError, NoMinimizerError
from representer.core.explain import narration

from ..page import Context, Page, view_fields
from ..protocol.blocks import Block
from ..state.fields import Choice, Number, always, by_key
from ..state.values import ViewState, updated
from ..view import blocks
from ..view.screen import Cell, Screen
from . import controls, course
from .step import Figure, Step

PLACES = "abc"
SKIPPED = "skipped"


class StepState(ViewState):
    """It also has a key for each of the step's controls."""

    step: int
    guess: str


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str
    steps: Sequence[Step]
    learned: str
    #: Markdown with LaTeX, folded out below the board.
    formal: str
    #: The query of a lab link that shows the same thing.
    lab: Mapping[str, Any] = field(default_factory=dict)

    def page(self, query: Mapping[str, str]) -> Page[StepState]:
        """The page of the step that the link asks for."""
        counter = Number("step", 1, 1, len(self.steps), 1, whole=True, applies=always, view=True)
        try:
            place = int(counter.read(query.get("step", "1")))
        except InputError:
            place = 1  # the link's own notice names the fault
        step = self.steps[place - 1]
        choices = [str(k + 1) for k in range(len(step.question.choices))] if step.question else []
        guesses = Choice("guess", "", ["", SKIPPED, *choices])

        def guess(state: StepState, text: str) -> StepState:
            reveal = {**step.opening, **step.question.reveal} if step.question else {}
            return updated(state, **reveal, guess=guesses.read(text))

        return Page(
            self.name,
            by_key(counter, *step.controls, guesses) | view_fields([*step.opening, "text"], PLACES),
            partial(self._draw, place),
            setters={"guess": guess},
            actions={"again": lambda state: updated(state, **step.opening, guess="")},
            editors={name: edit for control in step.controls for name, edit in controls.editors(control).items()},
            reconcile=lambda state: (updated(state, step=place), []),
            store=f"{self.name} {place}",
            borrows=step.borrows,
        )

    def _draw(self, place: int, context: Context[StepState]) -> Screen:
        step, state = self.steps[place - 1], context.state
        try:
            figure = step.show(state, context.jobs)
        except (InputError, NoMinimizerError) as error:
            figure = Figure([[blocks.plain("Undo, or start the step again.", "empty")]], str(error), {})
        parts = (part if isinstance(part, Cell) else Cell(part) for part in figure.parts)
        cells = dict(zip(PLACES, parts, strict=False))
        untouched = not state["guess"] and updated(state, **step.opening) == state
        if step.question and step.question.spoiler and untouched:
            waiting = blocks.text("Make your prediction, or skip it, to see this panel.", "empty")
            cells[list(cells)[-1]] = Cell([waiting])
        solution = figure.solution
        notes = narration.points(solution, range(solution.problem.n)) if solution else []
        shown = (control for control in step.controls if control.key in step.opening)
        proof = blocks.markdown(self.formal)
        return Screen(
            cells,
            [" ".join(cells)],
            headline=f"**Lesson {course.numbered(self.name)}**",
            side=[blocks.group(*self._prose(place, state), style="prose", name="text")],
            top=[block for control in shown for block in controls.block(control, state)],
            bottom=[blocks.summary(figure.summary)],
            buttons=[blocks.button("again", "Start again", icon="reset")],
            below=[blocks.popover("The formal statement and its proof", proof, icon="next", style="foldout")],
            hint="Point at a marker to see why its α is what it is." if notes else "",
            notes=[(f"Point {i}", note) for i, note in enumerate(notes, start=1)],
            layout="lesson",
        )

    def _prose(self, place: int, state: StepState) -> list[Block]:
        step, keep = self.steps[place - 1], {"lecture": 1} if state["lecture"] else {}

        def to(label: str, k: int, style: str) -> Block:
            return blocks.link(label, self.name, {"step": k} | keep, f"button {style}", carry=True)

        dots = [to(str(k), k, "dot current" if k == place else "dot") for k in range(1, len(self.steps) + 1)]
        parts = [blocks.group(blocks.text("Step", "small"), *dots), blocks.text(step.title, "title")]
        parts += [_words(paragraph) for paragraph in step.text.split("\n\n")]
        parts += _question(step, state["guess"])
        onward = [to("Back", place - 1, "")] if place > 1 else []
        if place < len(self.steps):
            return [*parts, blocks.group(*onward, to("Next step", place + 1, "primary"), style="row onward")]
        if not step.question or state["guess"]:
            parts.append(blocks.text(f"**What you learned.** {self.learned}", "learned"))
        if self.lab:
            onward.append(blocks.link("Open in the lab", "lab", {**self.lab, **keep}, "button"))
        following = course.after(self.name)
        label = "Next lesson" if following else "Reference"
        onward.append(blocks.link(label, following or "reference", style="button primary"))
        return [*parts, blocks.group(*onward, style="row onward")]


def _words(text: str, style: str = "") -> Block:
    """Prose in which a short formula is not broken across lines."""
    return blocks.text(
        re.sub(r" (?=[=∈≤≥<>+−] )|(?<= [=∈≤≥<>+−]) |(?<=[ᵢ·],) |(?<=\(x,) |(?<=Σ) ", "\u00a0", text), style
    )


def _question(step: Step, guess: str) -> list[Block]:
    if step.question is None:
        return []
    choices = list(step.question.choices.items())
    if not guess:
        buttons = [blocks.sets("guess", text, k + 1, style="answer") for k, (text, _) in enumerate(choices)]
        skip = blocks.sets("guess", "Skip, and show me", SKIPPED, style="quiet")
        return [blocks.group(_words(f"**Predict.** {step.question.prompt}"), *buttons, skip, style="question")]
    right, why = choices[step.answer]
    if guess == SKIPPED:
        told = f"**The answer is “{right}”.** {why}"
    elif int(guess) - 1 == step.answer:
        told = f"**Right: “{right}”.** {why}"
    else:
        told = f"**Tempting, but the answer is “{right}”.** {choices[int(guess) - 1][1]}"
    return [blocks.group(_words(step.question.prompt, "small"), _words(told, "verdict"), style="question")]
