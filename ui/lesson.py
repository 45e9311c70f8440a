"""The one mechanism behind every lesson. A lesson file gives steps; each step becomes a page of its own."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import SimpleNamespace
from typing import Any

from representer.core import InputError, NoMinimizerError
from representer.core.explain import narration
from representer.core.figures.panel import Panel
from representer.core.solver.solution import Solution

from . import blocks, course, knobs
from .fields import Choice, Field, Number, State, always, by_key
from .page import Block, Cell, Moment, Page, Screen, view_fields

#: A step's controls as attributes, with `memo`, a dict that lasts between frames.
Values = SimpleNamespace
Facts = Mapping[Any, Any]
PLACES = "abc"
SKIPPED = "skipped"


@dataclass
class Shown:
    """A step's figure: up to three parts side by side, and the sentence under them."""

    parts: Sequence[Panel | Cell | list[Block]]
    says: str
    #: The numbers behind the picture. Predictions are judged on them, and tests check the step's claims with them.
    facts: Facts
    #: The fit whose points explain themselves under the pointer.
    solution: Solution | None = None
    unfinished: bool = False


@dataclass(frozen=True)
class Question:
    prompt: str
    #: Each choice, with why it is tempting or why it is so.
    choices: Mapping[str, str]
    #: The change of controls that shows the answer.
    reveal: State
    #: The place of the right choice, from the facts before and after that change.
    judge: Callable[[Facts, Facts], int]
    #: Whether the last panel would give the answer away, and so waits for a guess or for any control to move.
    spoiler: bool = False


@dataclass(frozen=True, eq=False)
class Step:
    title: str
    text: str
    figure: Callable[[Values], Shown]
    controls: Sequence[Field] = ()
    question: Question | None = None
    #: Keys that, if the link does not give them, are taken from the visitor's experiment.
    borrows: Sequence[str] = ()

    @property
    def opening(self) -> State:
        return {control.key: control.default for control in self.controls if control.key not in self.borrows}

    def show(self, state: State, memo: dict[Any, Any] | None = None) -> Shown:
        defaults = {control.key: control.default for control in self.controls}
        return self.figure(Values(**defaults | state, memo={} if memo is None else memo))

    @cached_property
    def answer(self) -> int:
        assert self.question
        return int(self.question.judge(self.show({}).facts, self.show(self.question.reveal).facts))


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str
    steps: Sequence[Step]
    learned: str
    #: Markdown with LaTeX, folded out below the board.
    formal: str
    #: The query of a lab link that shows the same thing.
    lab: Mapping[str, Any] = field(default_factory=dict)

    def page(self, query: Mapping[str, str]) -> Page:
        """The page of the step that the link asks for."""
        counter = Number("step", 1, 1, len(self.steps), 1, whole=True, applies=always, view=True)
        try:
            place = int(counter.read(query.get("step", "1")))
        except InputError:
            place = 1  # the link's own notice names the fault
        step = self.steps[place - 1]
        choices = [str(k + 1) for k in range(len(step.question.choices))] if step.question else []
        fields = by_key(counter, *step.controls, Choice("guess", "", ["", SKIPPED, *choices]))

        def guess(state: State, text: object) -> State:
            reveal = step.opening | step.question.reveal if step.question else {}
            return state | reveal | {"guess": fields["guess"].read(str(text))}

        handlers = {name: handler for control in step.controls for name, handler in knobs.handlers(control).items()}
        return Page(
            self.name,
            {**fields, **view_fields([*step.opening, "text"], PLACES)},
            lambda moment: self._draw(place, moment),
            handlers | {"guess": guess, "again": lambda state, _: state | step.opening | {"guess": ""}},
            store=f"{self.name} {place}",
            borrows=step.borrows,
        )

    def _draw(self, place: int, moment: Moment) -> Screen:
        step, state = self.steps[place - 1], moment.state
        try:
            shown = step.show(state, moment.memo)
        except (InputError, NoMinimizerError) as error:
            shown = Shown([[blocks.plain("Undo, or start the step again.", "empty")]], str(error), {})
        cells = {
            name: part if isinstance(part, Cell) else Cell(part)
            for name, part in zip(PLACES, shown.parts, strict=False)
        }
        if step.question and step.question.spoiler and not state["guess"] and state | step.opening == state:
            cells[list(cells)[-1]] = Cell(
                [blocks.text("Make your prediction, or skip it, to see this panel.", "empty")]
            )
        points = range(shown.solution.problem.n) if shown.solution else ()
        notes = narration.points(shown.solution, points) if shown.solution else []
        return Screen(
            cells,
            [" ".join(cells)],
            headline=f"**Lesson {course.numbered(self.name)}**",
            side=[blocks.group(*self._prose(place, state), style="prose", name="text")],
            top=[
                block
                for control in step.controls
                if control.key in step.opening
                for block in knobs.block(control, state)
            ],
            bottom=[blocks.summary(shown.says)],
            buttons=[blocks.button("again", "Start again", None, "reset")],
            hint="Point at a marker to see why its α is what it is." * bool(notes),
            notes=[(f"Point {i + 1}", note) for i, note in zip(points, notes, strict=True)],
            unfinished=shown.unfinished,
            layout="lesson",
        )

    def _prose(self, place: int, state: State) -> list[Block]:
        step, keep = self.steps[place - 1], {"lecture": 1} if state["lecture"] else {}

        def to(label: str, k: int, style: str) -> Block:
            return blocks.link(label, self.name, {"step": k} | keep, f"button {style}")

        dots = [to(str(k), k, "dot current" if k == place else "dot") for k in range(1, len(self.steps) + 1)]
        parts = [blocks.group(blocks.text("Step", "small"), *dots), blocks.text(step.title, "title")]
        parts += [_words(paragraph) for paragraph in step.text.split("\n\n")]
        parts += _question(step, state["guess"])
        onward = [to("Back", place - 1, "")] * (place > 1)
        if place < len(self.steps):
            return [*parts, blocks.group(*onward, to("Next step", place + 1, "primary"), style="row onward")]
        if not step.question or state["guess"]:
            parts.append(blocks.text(f"**What you learned.** {self.learned}", "learned"))
        onward += [blocks.link("Open in the lab", "lab", {**self.lab, **keep}, "button")] * bool(self.lab)
        following = course.after(self.name)
        onward.append(
            blocks.link("Next lesson" if following else "Reference", following or "reference", {}, "button primary")
        )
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
        buttons = [blocks.button("guess", text, k + 1, style="answer") for k, (text, _) in enumerate(choices)]
        skip = blocks.button("guess", "Skip, and show me", SKIPPED, style="quiet")
        return [blocks.group(_words(f"**Predict.** {step.question.prompt}"), *buttons, skip, style="question")]
    right, why = choices[step.answer]
    if guess == SKIPPED:
        told = f"**The answer is “{right}”.** {why}"
    elif int(guess) - 1 == step.answer:
        told = f"**Right: “{right}”.** {why}"
    else:
        told = f"**Tempting, but the answer is “{right}”.** {choices[int(guess) - 1][1]}"
    return [blocks.group(_words(step.question.prompt, "small"), _words(told, "verdict"), style="question")]


def trend(before: float, after: float) -> int:
    """0 if it rose, 1 if it stayed, 2 if it fell: for a question with its choices in that order."""
    return 1 if abs(after - before) <= 1e-6 * max(1.0, abs(before)) else 0 if after > before else 2
