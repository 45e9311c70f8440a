"""The app's pages, by their paths. Each is imported when it is first opened."""

from collections.abc import Mapping
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from ..ui.explore import EXPLORE_PAGES
from ..ui.lessons.course import Course
from ..ui.page import Page, Route
from .course_routes import COURSE_ROUTES


def _load(module: str, query: Mapping[str, str]) -> Page[Any]:
    """A module has one `PAGE`, or else a function `page` that gives the page for a link."""
    found = import_module(f"{__name__}.{module.replace('-', '_')}")
    page: Page[Any] = found.PAGE if hasattr(found, "PAGE") else found.page(query)
    return page


ROUTES = {name: Route("Explore", title, partial(_load, name)) for name, title in EXPLORE_PAGES.items()}
LESSONS = Path(__file__).with_name("lessons")
COURSE = Course(LESSONS, f"{__name__}.lessons", ROUTES, COURSE_ROUTES)
ROUTES["course"] = Route("Learn", "The course", partial(_load, "course"))
ROUTES |= COURSE.routes()
ROUTES["practice"] = Route("Learn", "Practice", partial(_load, "practice"))
_TEACH = {"teaching": "Lecture plan", "write": "Write a lesson", "shared": "Open a lesson"}
ROUTES |= {name: Route("Teach", title, partial(_load, name)) for name, title in _TEACH.items()}


def routes_with(lessons: Path) -> dict[str, Route]:
    """Every page, with a lecturer's folder of lessons. An `InputError` names a file that cannot be one."""
    from ..ui.lessons.folder import add_folder  # as late as the course's own

    return add_folder(lessons, ROUTES, COURSE.find)
