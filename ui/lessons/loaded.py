"""A lesson in use: its figures and answers, each made when first needed, and its place in the app."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ...core import InputError
from ..page import Route
from ..protocol.blocks import Block
from ..state import links
from ..state.fields import always
from ..state.values import State
from ..view import blocks
from .drawing import Drawing
from .figure_links import open_figure
from .marking import Marker
from .model import Lesson, Question, Step, Text, words
from .questions import Named
from .step_figure import NO_FIGURE, StepFigure
from .students import seed_of

#: The key that names a route through the course, and the item in which the browser keeps it.
ROUTE = "route"


class Stop(NamedTuple):
    """A lesson's place among others."""

    headline: str
    #: The label and address of the page after it.
    following: tuple[str, str] | None


def split_address(address: str) -> tuple[str, str]:
    """The page and the query of a link into the app."""
    path, _, query = address.removeprefix("/").partition("?")
    return path or "lab", query


@dataclass(eq=False)
class LoadedLesson:
    lesson: Lesson
    #: The page that shows it.
    path: str
    routes: Mapping[str, Route]
    #: The lesson at another path, if that page is one.
    find: Callable[[str], "LoadedLesson | None"]
    drawings: Mapping[str, Drawing] = field(default_factory=dict)
    headline: str = ""
    #: The label and path of the page after it.
    following: tuple[str, str] | None = None
    #: For a lesson of the course, those two on each route that has it.
    stops: Mapping[str, Stop] = field(default_factory=dict)
    #: Whose variant of the data it has.
    student: str = ""
    #: What a link to another step must also say.
    link_keys: Mapping[str, str] = field(default_factory=dict)
    _figures: dict[Step, StepFigure] = field(default_factory=dict, init=False)
    _markers: dict[Question, Marker] = field(default_factory=dict, init=False)

    @property
    def is_reference(self) -> bool:
        return self.lesson.setting("layout") == "reference" and not self.lesson.homework

    @cached_property
    def uses_alpha(self) -> bool:
        """In its steps' own prose and prompts, and not only in what is folded away."""
        prose = [part for step in self.lesson.steps for part in step.parts if isinstance(part, Text)]
        texts = [*prose, *(question.prompt for _, question in self.lesson.questions())]
        return any("α" in text.text or "\\alpha" in text.text for text in texts)

    @property
    def step_field(self) -> Named:
        names, numbered = [step.name for step in self.lesson.steps], words(self.lesson.setting("numbered"))
        key = "part" if self.is_reference else "step"
        return Named(key, names[0], names, [n for n in numbered if n in names], applies=always, view=True)

    def step(self, text: str) -> Step:
        """By its name or number."""
        name = self.step_field.read(text)
        return next(step for step in self.lesson.steps if step.name == name)

    def stop(self, state: State) -> Stop:
        return self.stops[state[ROUTE]] if self.stops else Stop(self.headline, self.following)

    def store_of(self, step: Step) -> str:
        return f"{self.path} {step.name}"

    def link(self, label: str, step: str, style: str = "", **keys: str) -> Block:
        return blocks.link(label, self.path, {"step": step, **self.link_keys, **keys}, style, carry=True)

    def link_label(self, address: str) -> str:
        """The words for a link into the app that has none of its own."""
        if address.startswith("#"):
            return self._step_label(address[1:]) or address
        path, query = split_address(address)
        if path not in self.routes:
            return address
        title, step = self.routes[path].title, links.parse(query)[0].get("step")
        if step and (other := self.find(path)) and (label := other._step_label(step)):
            return f"{title}, {label}"
        return title

    def _step_label(self, name: str) -> str:
        """Empty if there is no such step."""
        if not self.lesson.steps:
            return ""
        try:
            return f"step {self.lesson.steps.index(self.step(name)) + 1}"
        except InputError:
            return ""

    def figure(self, step: Step) -> StepFigure:
        if step not in self._figures:
            figure = step.figure
            seed = seed_of(self.student) if step.varies and self.student else None
            self._figures[step] = open_figure(figure, self.routes, self.drawings, seed) if figure else NO_FIGURE
        return self._figures[step]

    def marker(self, step: Step, question: Question) -> Marker:
        if question not in self._markers:
            place = step.questions.index(question)
            # Homework shows no reveal, so each of its questions is about the figure as it opens.
            if place and not self.lesson.homework:
                self._markers[question] = self.marker(step, step.questions[place - 1]).followed_by(question)
            else:
                self._markers[question] = Marker(question, self.figure(step))
        return self._markers[question]
