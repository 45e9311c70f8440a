"""What a lesson's file says, with the line that says it. docs/authoring.md gives the format."""

import difflib
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ...core import InputError
from ..state.fields import quoted

FORMAT = "1"
SKIPPED = "skipped"
#: The answer to a task that is solved.
DONE = "done"
#: Stands for a line that held only a comment. It keeps the line numbers, and unlike a blank line it ends nothing.
COMMENTED = "\u200a"
Kind = Literal["question", "number", "task"]


class Mistake(InputError):
    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"Line {line}: {reason}")
        self.line, self.reason = line, reason


class DisplayMistake(Mistake):
    """Something is not shown as it was meant. It changes no answer, so the lesson still opens and can be marked."""


def tried(checks: list[Callable[[], object]]) -> list[Mistake]:
    found = []
    for check in checks:
        try:
            check()
        except Mistake as mistake:
            found.append(mistake)
    return found


def unknown(name: str, what: str, valid: Collection[str]) -> str:
    """Says that `name` is not `what`, and offers the nearest name that is."""
    lowered = {other.lower(): other for other in valid if other}
    nearest = difflib.get_close_matches(name[:60].lower(), lowered, n=1, cutoff=0)
    offer = f". The nearest is {quoted(lowered[nearest[0]])}" if nearest else ""
    choices = f", of: {', '.join(lowered.values())}" if 1 < len(lowered) <= 10 else ""
    return f"{quoted(name)} is not {what}{offer}{choices}"


class Text(NamedTuple):
    """A piece of the file, and the line on which it starts."""

    text: str
    line: int


NOTHING = Text("", 1)


@dataclass(frozen=True)
class Item:
    """A choice of a question, or a goal of a task."""

    name: str
    label: Text
    reason: Text
    when: Text | None


@dataclass(frozen=True, eq=False)
class Question:
    kind: Kind
    #: Its key in a link.
    key: str
    prompt: Text
    options: Mapping[str, Text]
    items: tuple[Item, ...]
    explanation: Text

    @property
    def line(self) -> int:
        return self.prompt.line

    def words(self, option: str) -> list[str]:
        return words(self.options.get(option, NOTHING).text)


@dataclass(frozen=True)
class FigureLink:
    #: An Explore page's path, or "figure" for a function of figures.py.
    page: str
    #: A query, after the function's name if there is one.
    link: Text
    options: Mapping[str, Text]


@dataclass(frozen=True)
class Controls:
    """A place in a step's prose for some of its figure's controls."""

    names: tuple[str, ...]
    line: int


@dataclass(eq=False)
class Step:
    name: str
    title: Text
    figure: FigureLink | None = None
    parts: list[Text | Controls | Question] = field(default_factory=list)
    #: Titles and texts, folded out below the board.
    foldouts: list[tuple[Text, Text]] = field(default_factory=list)

    @property
    def questions(self) -> list[Question]:
        return [part for part in self.parts if isinstance(part, Question)]

    @property
    def varies(self) -> bool:
        return bool(self.figure and "vary" in self.figure.options)

    def id_of(self, question: Question) -> str:
        """A question's name in the whole lesson."""
        return self.name + question.key.removeprefix("guess").replace("-", "/", 1)


@dataclass(eq=False)
class Lesson:
    #: The front matter.
    settings: Mapping[str, Text]
    steps: list[Step] = field(default_factory=list)
    learned: Text | None = None
    proof: tuple[Text, Text] | None = None
    #: Those of its form. A part with one is left out.
    mistakes: list[Mistake] = field(default_factory=list)
    #: Those that only the checker reports.
    display_mistakes: list[Mistake] = field(default_factory=list)

    def setting(self, name: str) -> str:
        return self.settings.get(name, NOTHING).text

    @property
    def title(self) -> str:
        return self.setting("title") or "A lesson"

    @property
    def homework(self) -> bool:
        return self.setting("homework") in ("true", "yes")

    @property
    def is_students_copy(self) -> bool:
        """Whether its questions have had their answers taken out."""
        return self.homework and self.setting("copy") == "students"

    @property
    def varies(self) -> bool:
        return any(step.varies for step in self.steps)

    @property
    def headline(self) -> str:
        title, author = literal(self.title), literal(self.setting("author"))
        return f"**{title}**, by {author}" if author else f"**{title}**"

    def questions(self) -> Iterator[tuple[Step, Question]]:
        return ((step, question) for step in self.steps for question in step.questions)


def literal(text: str) -> str:
    """For a headline or a sentence in which two stars make bold. The board drops the joiners that keep these apart."""
    return text.replace("*", "\u2060*\u2060")


def words(text: str) -> list[str]:
    return text.replace(",", " ").split()
