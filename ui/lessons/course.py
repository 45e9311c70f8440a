"""The app's own lessons: each folder that has a lesson.md, and the routes through them.

Every page needs their titles. What shows a lesson is imported only when one opens, which starts the static site sooner.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ..page import Page, Route
from . import parsing
from .model import Lesson

if TYPE_CHECKING:
    from .drawing import Drawing
    from .loaded import LoadedLesson, Stop


class Entry(NamedTuple):
    """What a lesson's front matter says of it."""

    path: str
    title: str
    group: str
    question: str
    minutes: int
    #: The name of the step whose figure stands for the lesson, or "".
    picture: str


class CourseRoute(NamedTuple):
    """Lessons in an order in which each needs only those before it."""

    title: str
    about: str
    lessons: tuple[str, ...]
    #: The label and address of what follows its last lesson.
    ending: tuple[str, str]


def place_of(lesson: Lesson) -> int:
    return int(lesson.setting("place") or 0)


class Course:
    def __init__(
        self, folder: Path, package: str, routes: Mapping[str, Route], course_routes: Mapping[str, CourseRoute]
    ) -> None:
        """`package` is the folder's name for imports, and `routes` will hold every page of the app."""
        self._package, self._routes = package, routes
        self._texts = {file.parent.name: file.read_text(encoding="utf-8") for file in folder.glob("*/lesson.md")}
        self._drawn = {file.parent.name for file in folder.glob("*/figures.py")}
        self._loaded: dict[str, LoadedLesson] = {}
        heads = {path: parsing.front_matter(parsing.lines_of(text))[0] for path, text in self._texts.items()}
        order = sorted(heads, key=lambda path: (place_of(heads[path]), path))
        #: The paths of all but the reference.
        self.lessons = [path for path in order if heads[path].setting("layout") != "reference"]
        self.course_routes = course_routes
        self.entries: dict[str, Entry] = {}
        for path in order:
            head = heads[path]
            self.entries[path] = Entry(
                path,
                head.title,
                group=head.setting("group"),
                question=head.setting("question"),
                minutes=int(head.setting("minutes") or 0),
                picture=head.setting("picture"),
            )

    def routes(self) -> dict[str, Route]:
        return {path: Route("Learn", entry.title, partial(self._page, path)) for path, entry in self.entries.items()}

    def open(self, path: str) -> "LoadedLesson":
        from .loaded import LoadedLesson

        if path not in self._loaded:
            self._loaded[path] = LoadedLesson(
                parsing.parse(self._texts[path]),
                path,
                self._routes,
                self.find,
                self.drawings(path),
                headline=f"**{self.entries[path].title}**",
                stops={name: self._stop(path, name) for name in self.routes_through(path)},
            )
        return self._loaded[path]

    def routes_through(self, path: str) -> list[str]:
        return [name for name, route in self.course_routes.items() if path in route.lessons]

    def _stop(self, path: str, name: str) -> "Stop":
        from .loaded import ROUTE, Stop

        route = self.course_routes[name]
        number, total = route.lessons.index(path) + 1, len(route.lessons)
        headline = f"**{self.entries[path].title}** · lesson {number} of {total} in “{route.title}”"
        if number == total:
            return Stop(headline, route.ending)
        return Stop(headline, ("Next lesson", f"{route.lessons[number]}?{ROUTE}={name}"))

    def open_text(self, path: str, lead: str, text: str, student: str = "") -> "LoadedLesson":
        """A lesson that is not of the course, as the page `path` shows it. `lead` goes before its title."""
        from .loaded import LoadedLesson

        lesson = parsing.parse(text)
        headline = lead + lesson.headline
        student = student if lesson.homework else ""
        return LoadedLesson(lesson, path, self._routes, self.find, headline=headline, student=student)

    def drawings(self, path: str) -> "dict[str, Drawing]":
        from .drawing import Drawing

        found = vars(import_module(f"{self._package}.{path}.figures")) if path in self._drawn else {}
        return {name: value for name, value in found.items() if isinstance(value, Drawing)}

    def find(self, path: str) -> "LoadedLesson | None":
        return self.open(path) if path in self.entries else None

    def _page(self, path: str, query: Mapping[str, str]) -> Page[Any]:
        from . import step_page

        loaded = self.open(path)
        step = step_page.step_asked_for(loaded, query)
        answers = [question.key for question in step.questions]
        return replace(step_page.of_step(loaded, step), lasting=path in self.lessons, answers=answers)
