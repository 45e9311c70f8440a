"""Homework's pages: the welcome, a step that takes answers and says nothing of whether they are right, and Hand in."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ...core import InputError
from ...core.explain.text import count
from ..page import Context, Export, Navigation, Outcome, Page, Stored, view_fields
from ..protocol.blocks import Block
from ..state.fields import Field, TextField, by_key, never, quoted
from ..state.snapshots import read_changes
from ..state.values import State
from ..view import blocks
from ..view.buttons import file_button
from ..view.screen import Screen
from . import handin, questions
from .loaded import LoadedLesson
from .matching import step_digest
from .model import SKIPPED, Question
from .prose import Writer, label, led
from .step_figure import DrawnFigure
from .step_page import StepPage, prose_block, step_asked_for, text_screen
from .work import Work

#: In place of a step's name, which has no capitals.
HAND_IN = "Hand-in"
OPEN_HAND_IN = file_button("hand-in", "Open a saved hand-in", ".json", handin.MAX_BYTES)
LOOK_AGAIN = "The question or its data has changed since, so look at it again."


def page(loaded: LoadedLesson, work: Work, query: Mapping[str, str]) -> Page[Any]:
    if not work.student:
        found = _text_page(loaded, _welcome(loaded), "welcome").handling(
            setters={"student": lambda state, name: work.begin(name)}
        )
    elif query.get("step") == HAND_IN:
        found = _hand_in_page(loaded, work)
    else:
        found = HomeworkStep(loaded, step_asked_for(loaded, query), work).page()
    return replace(
        found.handling(actions={"leave": lambda state: work.leave()}),
        readers={"hand-in": lambda state, content: work.open_hand_in(content)},
        exports={"hand-in": Export("", lambda *_: work.hand_in(), lambda state: handin.file_name(work.student))},
        place=["step"],
        private=True,
        needs_storage=work.lasting,
    )


@dataclass(frozen=True)
class HomeworkStep(StepPage):
    work: Work
    until = "in homework"

    def page(self) -> Page[Any]:
        page, asked = super().page(), self.step.questions
        return replace(
            page.handling(
                setters={questions.typed_key(question): partial(self.typed, question) for question in asked},
                actions={f"show-{question.key}": partial(self.show_answer, question) for question in asked},
            ),
            # A task's figure is an answer, so no link holds it.
            fields={key: field if field.view else replace(field, applies=never) for key, field in page.fields.items()},
            store=self.work.figures + step_digest(self.step),
            lasting=self.work.lasting,
        )

    def fields_of(self, question: Question) -> list[Field]:
        return []

    def answer(self, question: Question, state: State, text: str) -> Outcome[Any]:
        """The student is left looking at the figure that is marked, unless a task needs it as it is."""
        saved = self._save(question, state, text)
        has_task = any(other.kind == "task" for other in self.step.questions)
        if has_task or not isinstance(saved, Stored) or not self.loaded.marker(self.step, question).changes_in(state):
            return saved
        back = replace(self.go(state, self.step.name), values=self.figure.resettable)
        return replace(saved, then=back, notice="Saved. The question is about this figure, so check your answer.")

    def _save(self, question: Question, state: State, text: str) -> Outcome[Any]:
        if question.kind == "task":
            return self.work.give(question, self.figure.written(state))
        try:
            value = questions.field_of(question).read(text)
        except InputError as error:
            raise InputError(f"{error}, so it was not saved") from None
        if value == SKIPPED:
            return state
        return self.work.give(question, text.strip() if question.kind == "number" else value)

    def typed(self, question: Question, state: State, text: str) -> Outcome[Any]:
        """Half a number is no mistake yet. The box itself says that it is not saved."""
        try:
            return self._save(question, state, text) if text.strip() else state
        except InputError:
            return state

    def show_answer(self, question: Question, state: State) -> State:
        match = self.work.answers.get(question)
        changes = read_changes(self.figure.page.fields, match.value)[0] if match else {}
        return {**state, **self.figure.resettable, **changes}

    def waiting(self, state: State) -> list[Question]:
        return self.step.questions

    def draw(self, context: Context[Any]) -> Screen:
        screen = super().draw(context)
        return replace(screen, buttons=[*_whose(self.work), *screen.buttons])

    def body(self, state: State, shown: DrawnFigure, writer: Writer) -> list[Block]:
        return [
            self._asked(part, state, shown, writer) if isinstance(part, Question) else prose_block(part, shown, writer)
            for part in self.step.parts
        ]

    def _asked(self, question: Question, state: State, shown: DrawnFigure, writer: Writer) -> Block:
        marker = self.loaded.marker(self.step, question)
        opening = replace(writer, numbers=marker.before, withheld=())
        place = list(self.work.questions.wordings).index(question) + 1
        parts = [blocks.markdown(led(f"**Question {place}.**", opening.fill(question.prompt)))]
        if question.kind != "task" and marker.changes_in(state):
            parts.append(blocks.text("You have changed the figure. Answer for it as it was at first.", "small"))
            parts.append(blocks.button("again", "Put the figure back", style="quiet"))
        match = self.work.answers.get(question)
        value = match.value if match else ""
        status = "Not answered yet."
        if match:
            status = f"Saved. {LOOK_AGAIN if self.work.needs_another_look(question) else 'You can still change it.'}"
        if question.kind == "number":
            parts.append(_number_form(question, value, status))
        elif question.kind == "question":
            parts += [*questions.choices(question, opening, value), blocks.text(status, "small")]
        else:
            parts.append(blocks.markdown("\n".join(f"- {opening.fill(goal)}" for goal, _ in marker.goals(shown))))
            parts.append(blocks.sets(question.key, "Use this figure as my answer", questions.DONE, style="primary"))
            if value in ("", self.figure.written(state)):
                parts.append(blocks.text(status, "small"))
            else:
                parts.append(blocks.text("**This figure is not your answer.** You chose another one earlier.", "small"))
                parts.append(blocks.button(f"show-{question.key}", "Show the figure that I chose", style="quiet"))
        return blocks.group(*parts, style="question", name=question.key)

    def exits(self, state: State) -> list[Block]:
        return [self.loaded.link("Hand in", HAND_IN, "button primary")]


def _number_form(question: Question, value: str, status: str) -> Block:
    form = blocks.form(question.key, "Your answer", value, "Save", questions.typed_key(question), numeric=True)
    assert form["kind"] == "form"
    still = f"Your answer is still {quoted(value)}." if value else "Type a number, such as 0.25 or 1/4."
    return {**form, "status": (status, f"This is not your answer yet. {still}")}


def _whose(work: Work) -> list[Block]:
    if not work.lasting:
        return []
    help = "Put these answers away, so that somebody else can use this tab. Your name brings them back"
    return [blocks.button("leave", f"Not {quoted(work.student)}?", help=help, style="quiet")]


def _text_page(loaded: LoadedLesson, screen: Screen, store: str) -> Page[Any]:
    return Page(
        loaded.path,
        by_key(TextField("step", "", view=True)) | view_fields([], []),
        lambda context: screen,
        setters={"step": lambda state, step: Navigation(loaded.path, {"step": step}, carry=True)},
        store=f"homework/{store}",
    )


def _name_form(student: str, submit: str, draft: str = "") -> Block:
    return blocks.form("student", "Your name or student number", student, submit, draft)


def _welcome(loaded: LoadedLesson) -> Screen:
    lesson = loaded.lesson
    told = (
        f"This homework has {count(len(list(lesson.questions())), 'question')}. This browser keeps your answers under "
        "your name, so you can close the tab and come back. At the end you save them as a file for your lecturer."
    )
    same = "Give it in the same way each time. If someone in your class has the same name, add your student number."
    if lesson.varies:
        same = f"Your name also chooses your own sample of the data. {same}"
    elsewhere = blocks.group(blocks.text("Did you start on another computer?"), OPEN_HAND_IN)
    parts = blocks.text(told), _name_form("", "Start"), blocks.text(same, "small"), elsewhere
    return text_screen(loaded.headline, blocks.plain(lesson.title, "title"), *parts)


def _status(work: Work, question: Question) -> str:
    if question not in work.answers:
        return "**not answered**"
    return "answered, but **changed since: look again**" if work.needs_another_look(question) else "answered"


def _hand_in_page(loaded: LoadedLesson, work: Work) -> Page[Any]:
    lesson, rows = loaded.lesson, []
    for place, (step, question) in enumerate(lesson.questions(), start=1):
        link = loaded.link(f"Question {place}: {label(step.title.text)}", step.name)
        rows.append(blocks.group(link, blocks.text(_status(work, question)), style="spread"))
    name = _name_form(work.student, "Change name", "student")
    assert name["kind"] == "form"
    name["status"] = "The file will carry this name.", f"The file will still carry the name {quoted(work.student)}."
    save = blocks.sends("hand-in", "Save the hand-in file", {"type": "save", "name": "hand-in"}, style="primary")
    remove = blocks.popover(
        "On a shared computer",
        blocks.text("Once you have saved the hand-in file, you can take your answers off this computer."),
        blocks.button("remove", "Remove my answers from this browser"),
        icon="next",
        style="foldout",
    )
    screen = text_screen(
        loaded.headline,
        blocks.text("Hand in", "title"),
        blocks.summary(f"You have answered **{len(work.answers)} of {count(len(rows), 'question')}**."),
        *rows,
        name,
        blocks.text("Nothing is sent from here. Save the file, and give it to your lecturer in the way that they ask."),
        blocks.group(loaded.link("Back", lesson.steps[-1].name, "button"), save, OPEN_HAND_IN),
        remove,
    )
    return _text_page(loaded, replace(screen, buttons=_whose(work)), "hand-in").handling(
        setters={"student": lambda state, name: work.rename(name)}, actions={"remove": lambda state: work.remove()}
    )
