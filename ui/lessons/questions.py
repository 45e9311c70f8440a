"""A question on screen, before and after it is answered."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from ...core import InputError
from ...core.explain.predictions import Choice
from ...core.explain.text import number
from ..protocol.blocks import Block, ButtonLook
from ..state.fields import Field, quoted, read_number, write_number
from ..state.values import State
from ..view import blocks
from ..view.typeset.markdown import inline
from ..view.typeset.plain import plain_text
from .marking import Marker, NotUnique, formulas, read_answer
from .model import DONE, SKIPPED, Mistake, Question
from .prose import Writer, led
from .rounding import to_figures
from .step_figure import DrawnFigure

EARLIER = "You answered this when it was multiple choice. To try it as it is now, press “Start again”."


@dataclass(frozen=True)
class Named(Field):
    """One of `names`, or a number from 1, which counts first through `numbered` and then through the others."""

    names: Sequence[str]
    numbered: Sequence[str] = ()
    also: Collection[str] = ()

    def read(self, text: str) -> str:
        if text in self.names or text in self.also:
            return text
        counted = list(dict.fromkeys([*self.numbered, *self.names]))
        try:
            place = read_number(text)
        except InputError:
            raise InputError(f"{quoted(text)} is not one of {', '.join(self.names)}") from None
        if not (place.is_integer() and 1 <= place <= len(counted)):
            raise InputError(f"{quoted(text)} is outside the range 1 to {len(counted)}")
        return counted[int(place) - 1]


@dataclass(frozen=True)
class Typed(Field):
    def read(self, text: str) -> str:
        if text.strip() in ("", SKIPPED):
            return text.strip()
        return write_number(read_answer(text))


def field_of(question: Question) -> Field:
    if question.kind == "number":
        return Typed(question.key, "")
    names = [item.name for item in question.items] if question.kind == "question" else [DONE]
    return Named(question.key, "", names, question.words("numbered"), ("", SKIPPED))


@dataclass(frozen=True)
class Changed(Field):
    """The answer to a question that was once multiple choice: one of those choices, or an answer of today's kind."""

    question: Question

    def read(self, text: str) -> str:
        choices = self.question.words("was")
        earlier = {str(place): name for place, name in enumerate(choices, start=1)} | {name: name for name in choices}
        return earlier.get(text) or as_kept(self.question, field_of(self.question).read(text))


def kept_field_of(question: Question) -> Field:
    """For an answer in a link or in stored progress, which may be older than the question."""
    return Changed(question.key, "", question) if question.words("was") else field_of(question)


def as_kept(question: Question, answer: str) -> str:
    """Where a link's 2 has meant the second choice, the number is kept as 2.0."""
    places = range(1, len(question.words("was")) + 1)
    return f"{answer}.0" if answer in map(str, places) else answer


def typed_key(question: Question) -> str:
    """It holds a number that is typed but not yet checked."""
    return f"{question.key}.typed"


def seen_key(question: Question) -> str:
    """It holds the figure that the answer was given on, if the student had changed it."""
    return f"{question.key}.figure"


def choice_button(key: str, label: str, name: str, answer: str = "") -> Block:
    nodes = inline(label)
    look = ButtonLook(style="answer", nodes=nodes)
    if answer:
        look["pressed"] = name == answer
    return blocks.sets(key, plain_text(nodes), name, **look)


def choices(question: Question, writer: Writer, answer: str = "") -> list[Block]:
    return [choice_button(question.key, writer.fill(item.label), item.name, answer) for item in question.items]


def _controls(marker: Marker, shown: DrawnFigure, writer: Writer, state: State) -> list[Block]:
    question = marker.question
    if question.kind == "number":
        draft = typed_key(question)
        return [blocks.form(question.key, "Your answer", state[draft], "Check", draft, numeric=True)]
    if question.kind == "task":
        return [*goals(marker, shown, writer), blocks.sets(question.key, "Check", DONE, style="primary")]
    return choices(question, writer)


def goals(marker: Marker, shown: DrawnFigure, writer: Writer) -> list[Block]:
    if shown.is_pending:
        return [blocks.text("The goals are checked once the fit is ready.", "small")]
    return [
        blocks.markdown(f"{'✓' if met else '○'} {writer.fill(goal)}", "met" if met else "unmet")
        for goal, met in marker.goals(shown)
    ]


def asked(marker: Marker, shown: DrawnFigure, writer: Writer, state: State) -> Block:
    """The prompt tells of the figure that it asks about, and the reasons of the figure that shows the answer."""
    question, answer = marker.question, state[marker.question.key]
    own = replace(writer, before=marker.before)
    revealed = own if question.kind == "task" else replace(own, numbers=lambda: marker.after)
    if marker.is_prediction or question.kind == "task":
        posing = replace(own, numbers=marker.before, withheld=())
    else:
        posing = replace(revealed if answer else own, withheld=())
    prompt = posing.fill(question.prompt)
    if answer:
        told = [*_verdict(marker, shown, posing, revealed, answer), revealed.fill(question.explanation)]
        parts = [blocks.markdown(prompt, "small"), blocks.markdown("\n\n".join(told), "verdict")]
        if (
            question.kind == "task"
            and answer == SKIPPED
            and marker.solution is not None
            and not marker.is_solved(shown)
        ):
            parts.append(blocks.sets(question.key, "Show a solution", SKIPPED, style="quiet"))
    else:
        lead = "Try it." if question.kind == "task" else "Predict." if marker.is_prediction else "Question."
        skip = skip_button(question.key, shows=question.kind != "task" or marker.solution is not None)
        parts = [blocks.markdown(led(f"**{lead}**", prompt)), *_reminder(marker, state)]
        parts += [*_controls(marker, shown, posing, state), skip]
    return blocks.group(*parts, style="question", name=question.key)


def _reminder(marker: Marker, state: State) -> list[Block]:
    """Which figure the question is about, once there are two that it could be."""
    if marker.question.kind == "task" or not formulas(marker.question) or not marker.changes_in(state):
        return []
    if marker.is_prediction:
        return [blocks.text("You have changed the figure. Predict for it as it was: answering puts it back.", "small")]
    return [blocks.text("You have changed the figure. Answer for it as it is now.", "small")]


def skip_button(key: str, shows: bool = True) -> Block:
    return blocks.sets(key, "Skip, and show me" if shows else "Skip", SKIPPED, style="quiet")


def choice_verdict(offered: Mapping[str, Choice], right: str, answer: str) -> list[str]:
    """Paragraphs: what the student chose and why it fails, then the right choice and why it holds."""
    label, reason = offered[right]
    if answer == right:
        return [led(f"**Right. You chose “{label}”.**", reason)]
    correction = led(f"**The answer is “{label}”.**", reason)
    if answer == SKIPPED:
        return [correction]
    return [led(f"**You chose “{offered[answer].label}”.**", offered[answer].reason), correction]


def _number_verdict(marker: Marker, answer: str) -> list[str]:
    # With enough figures that the answer shown would itself be marked right.
    roundings = (to_figures(marker.number, figures) for figures in range(4, 13))
    right = number(next(filter(marker.is_near, roundings), marker.number), 12)
    correction = f"**The answer is {right}.**"
    if answer == SKIPPED:
        return [correction]
    given = number(float(answer), 12)
    if marker.is_near(float(answer)):
        exactly = "" if given == right else f", and it is {right}"
        return [f"**Right.** You answered {given}{exactly}."]
    side = "high" if float(answer) > marker.number else "low"
    return [f"**You answered {given},** which is too {side}.", correction]


def _verdict(marker: Marker, shown: DrawnFigure, posing: Writer, revealed: Writer, answer: str) -> list[str]:
    question = marker.question
    if answer in question.words("was"):
        return [EARLIER] if question.kind == "task" else [EARLIER, *_verdict(marker, shown, posing, revealed, SKIPPED)]
    if question.kind == "task":
        if answer != SKIPPED:
            return ["**Solved.** You met every goal."]
        return ["**Skipped.** The figure now shows a solution." if marker.is_solved(shown) else "**Skipped.**"]
    try:
        if question.kind == "number":
            return _number_verdict(marker, answer)
        offered = {item.name: Choice(posing.fill(item.label), revealed.fill(item.reason)) for item in question.items}
        return choice_verdict(offered, marker.choice.name, answer)
    except NotUnique:
        return ["**This is not marked.** Its answer is not unique: several fits are equally good, and they disagree."]
    except Mistake:
        return ["**This is not marked,** since it has no single answer for this figure."]
