"""Lessons on disk: a lecturer's file, or a folder of them."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from ...core import InputError
from ..page import Page, Route, from_storage
from . import packing, parsing, students_copy
from .course import place_of
from .loaded import LoadedLesson
from .reader import Reader

SECTION = "Your lessons"
#: Paths that a host uses.
RESERVED = ("assets", "socket", "static", "index", "media", "component")


def read_text(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            return packing.text_in(stream.read(packing.MAX_BYTES + 1))
    except OSError as error:
        raise InputError(f"{file}: it cannot be read: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


def published_text(file: Path) -> str:
    """What a site may hold of a lesson, since any visitor can read it."""
    return students_copy.of(read_text(file))


def lesson_files(folder: Path) -> dict[str, Path]:
    """By the path of its page: each NAME.md and NAME/lesson.md."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder")
    found: dict[str, Path] = {}
    named = [(file.stem, file) for file in folder.glob("*.md") if file.stem.lower() != "readme"]
    for name, file in sorted([*named, *((file.parent.name, file) for file in folder.glob("*/lesson.md"))]):
        if name.startswith("."):
            continue
        path = "-".join(re.findall(r"[a-z0-9_]+", name.lower()))
        if not path or path in found:
            raise InputError(f"{file} needs a name of its own, in the letters a to z and digits")
        found[path] = file
    return found


def add_folder(
    folder: Path, app: Mapping[str, Route], find_in_app: Callable[[str], LoadedLesson | None]
) -> dict[str, Route]:
    """The app's routes, and one for each lesson. No figures.py is looked at."""
    routes, texts = dict(app), {}
    for path, file in lesson_files(folder).items():
        if path in app or path in RESERVED:
            raise InputError(f"{file} would be the page /{path}, which the app already has, so rename it")
        texts[path] = read_text(file)
    lessons = {path: parsing.parse(text) for path, text in texts.items()}
    order = sorted(lessons, key=lambda path: place_of(lessons[path]))

    def find(path: str) -> LoadedLesson | None:
        return open_lesson(path, texts[path], "") if path in lessons else find_in_app(path)

    @lru_cache(maxsize=256)
    def open_lesson(path: str, text: str, student: str) -> LoadedLesson:
        lesson, later = parsing.parse(text), order[order.index(path) + 1 :]
        following = ("Next lesson", later[0]) if later else None
        return LoadedLesson(lesson, path, routes, find, headline=lesson.headline, following=following, student=student)

    def page(path: str, query: Mapping[str, str]) -> Page[Any]:
        return from_storage(partial(Reader(partial(open_lesson, path)).page, texts[path], query))

    routes |= {path: Route(SECTION, lessons[path].title, partial(page, path)) for path in order}
    return routes
