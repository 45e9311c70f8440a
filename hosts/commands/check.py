"""`representer check FILE…`."""

import argparse
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from ... import pages
from ...core import InputError
from ...core.explain.text import count
from ...ui.lessons import checking, folder
from ...ui.lessons.loaded import LoadedLesson
from ...ui.lessons.model import Mistake
from ...ui.page import Route

STUDENTS_COPY = "this is the students' copy of a homework, which holds no answers"
Kinds = tuple[type[Mistake], ...]


def say(text: str, error: bool = False) -> None:
    """A stranger's text must not steer the terminal, nor stop one that lacks its letters."""
    stream = sys.stderr if error else sys.stdout
    printable = "".join(letter if letter.isprintable() else "?" for letter in text)
    encoding = stream.encoding or "utf-8"
    print(printable.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)


def passes(file: Path, mistakes: list[Mistake], tolerated: Kinds = checking.TOLERATED) -> bool:
    """Prints the mistakes, and tells whether all are only warnings."""
    for mistake in mistakes:
        warning = "warning: " if isinstance(mistake, tolerated) else ""
        say(f"{file}, line {mistake.line}: {warning}{mistake.reason}", error=True)
    return all(isinstance(mistake, tolerated) for mistake in mistakes)


def open_file(file: Path, text: str, routes: Mapping[str, Route] = pages.ROUTES) -> LoadedLesson:
    """One of the app's own lessons is opened with its figures."""
    if file.resolve().parent.parent == pages.LESSONS.resolve() and file.name == "lesson.md":
        return pages.COURSE.open(file.resolve().parent.name)
    return replace(pages.COURSE.open_text("shared", "", text), routes=routes)


def checked(file: Path, routes: Mapping[str, Route], tolerated: Kinds) -> LoadedLesson | None:
    """The lesson, or None once its mistakes have been printed."""
    try:
        loaded = open_file(file, folder.read_text(file), routes)
    except InputError as error:
        say(str(error), error=True)
        return None
    return loaded if passes(file, checking.mistakes(loaded), tolerated) else None


def checked_folder(lessons: Path, tolerated: Kinds = checking.TOLERATED) -> dict[Path, LoadedLesson | None]:
    """Its lessons may link to one another."""
    try:
        routes, files = pages.routes_with(lessons), folder.lesson_files(lessons)
        if not files:
            raise InputError(f"{lessons} holds no lesson: no file NAME.md, and no NAME/lesson.md")
    except InputError as error:
        say(str(error), error=True)
        return {lessons: None}
    return {file: checked(file, routes, tolerated) for file in files.values()}


def _say_answers(file: Path, loaded: LoadedLesson) -> None:
    asked = list(loaded.lesson.questions())
    say(f"{file}: no mistakes in {count(len(loaded.lesson.steps), 'step')} and {count(len(asked), 'question')}")
    if loaded.lesson.is_students_copy:
        say(f"  But {STUDENTS_COPY}. To check those, give the author's file")
        return
    for step, question in asked:
        note = " (with the link's own seed)" if step.varies else ""
        say(f"  {step.id_of(question)}: {loaded.marker(step, question).answer_text}{note}")


def main(arguments: list[str]) -> int:
    about = "Open every step of a lesson, compute every answer, and name the line of each mistake."
    parser = argparse.ArgumentParser("representer check", description=about)
    parser.add_argument("files", metavar="FILE", type=Path, nargs="+", help="a lesson, or a folder of them")
    results: dict[Path, LoadedLesson | None] = {}
    for path in parser.parse_args(arguments).files:
        results |= checked_folder(path, tolerated=()) if path.is_dir() else {path: checked(path, pages.ROUTES, ())}
    for file, loaded in results.items():
        if loaded:
            _say_answers(file, loaded)
    return 0 if all(results.values()) else 1
