"""The pages of a lesson that is not of the course: one from a link, a file, a lecturer's folder or a draft.

Each step is a page of its own, as in the course, and is made from the text whenever it is opened.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ..page import Context, Page, view_fields
from ..state.fields import Fault, Field, TextField, by_key, never
from ..state.snapshots import read_changes
from ..state.values import State
from ..storage import Storage
from ..view import blocks
from ..view.screen import Screen
from . import homework, step_page, students_copy
from .loaded import LoadedLesson
from .matching import step_digest
from .model import Mistake
from .work import Work, student_in

MAX_LISTED = 20
PREVIEW_STUDENT = "A student"


@dataclass(frozen=True)
class Reader:
    #: Opens a text for a student, who may be "".
    open_text: Callable[[str, str], LoadedLesson]
    #: An author's preview asks for no name, keeps nothing beyond the tab, and shows what it can despite mistakes.
    preview: bool = False

    def page(self, text: str, query: Mapping[str, str], storage: Storage) -> Page[Any]:
        loaded = self.open_text(text, "")
        lesson = loaded.lesson
        try:
            if not lesson.steps or (lesson.mistakes and not self.preview):
                page = _refusal_page(loaded, lesson.mistakes)
            elif lesson.homework:
                page = self._homework(text, query, storage)
            else:
                page = self._step(loaded, query)
        except Mistake as mistake:
            page = _refusal_page(loaded, [mistake])
        # A link may have these keys, whichever kind of page it turns out to open.
        unused = by_key(TextField("step", "", applies=never), TextField("state", "", applies=never))
        return replace(page, fields=unused | {**page.fields}, draw=partial(_draw, loaded, page.draw))

    def _step(self, loaded: LoadedLesson, query: Mapping[str, str]) -> Page[Any]:
        key = loaded.step_field.key
        step = step_page.step_asked_for(loaded, {key: query["step"], **query} if "step" in query else query)
        page = step_page.of_step(loaded, step)
        page = replace(page, reconcile=partial(_with_state_key, page), place=[key])
        if self.preview:
            return replace(page, store=f"preview/{loaded.lesson.steps.index(step)}")
        answers = [question.key for question in step.questions]
        return replace(page, store=f"lesson/{step_digest(step)}", lasting=True, answers=answers)

    def _homework(self, text: str, query: Mapping[str, str], storage: Storage) -> Page[Any]:
        """Only the students' copy is ever drawn, so the screen holds nothing that the copy does not."""
        student = PREVIEW_STUDENT if self.preview else student_in(storage)
        loaded = self.open_text(students_copy.of(text), student)
        work = Work(loaded.lesson, self.open_text(text, "").lesson, student, storage, lasting=not self.preview)
        return homework.page(loaded, work, query)


def with_place(page: Page[Any], **keys: str) -> Page[Any]:
    """The page, with the keys that say which lesson it is of."""
    fixed = by_key(*(_Fixed(key, value) for key, value in keys.items()))
    return replace(page, fields=fixed | {**page.fields}, place=[*keys, *page.place])


@dataclass(frozen=True)
class _Fixed(Field):
    """A key that has chosen its page. It is in every link, and in no snapshot."""

    def read(self, text: str) -> str:
        value: str = self.default
        return value

    def in_link(self, state: State) -> bool:
        return True


def _with_state_key(page: Page[Any], state: State) -> tuple[Any, list[Fault]]:
    """A link may give the step's keys as one escaped query, under `state`."""
    changes, faults = read_changes(page.fields, state["state"])
    state, conflicts = page.reconcile({**state, **changes, "state": ""})
    return state, faults + conflicts


def _draw(loaded: LoadedLesson, draw: Callable[[Context[Any]], Screen], context: Context[Any]) -> Screen:
    try:
        return draw(context)
    except Mistake as mistake:
        return _refusal(loaded, [mistake])


def _refusal_page(loaded: LoadedLesson, mistakes: list[Mistake]) -> Page[Any]:
    fields = by_key(TextField("step", "")) | view_fields([], [])
    return Page(loaded.path, fields, lambda context: _refusal(loaded, mistakes))


def _refusal(loaded: LoadedLesson, mistakes: list[Mistake]) -> Screen:
    listed = (blocks.plain(f"{mistake}.") for mistake in mistakes[:MAX_LISTED])
    title = blocks.text("This cannot be shown, because of a mistake in it", "title")
    return step_page.text_screen(loaded.headline, title, *listed)
