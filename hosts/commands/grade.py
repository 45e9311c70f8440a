"""`representer grade LESSON HAND-INS`."""

import argparse
import itertools
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ...core import InputError
from ...core.explain.text import count
from ...ui.lessons import checking, folder
from ...ui.lessons.grading import Grader, is_text_of
from ...ui.lessons.loaded import LoadedLesson
from ...ui.lessons.prose_checks import BrokenLink
from . import submissions, unpacking
from .check import STUDENTS_COPY, open_file, passes, say
from .gradebook import Gradebook, merged
from .output import Output

MOST_SHOWN = 5


def _parser() -> argparse.ArgumentParser:
    about = "Mark a class's hand-ins, and write the marks as CSV and as an Excel workbook."
    parser = argparse.ArgumentParser("representer grade", description=about)
    add = parser.add_argument
    add("lesson", metavar="LESSON", type=Path, help="the homework's Markdown file")
    add("source", metavar="HAND-INS", type=Path, help="a folder or a zip, such as Moodle or Canvas gives")
    add("-o", "--output", metavar="FILE", type=Path, default=Path("marks.csv"), help="by default marks.csv")
    add("--replace", action="store_true", help="replace the output's files if they are there")
    older = parser.add_argument_group("for version 1 hand-ins, if the lesson has changed since it was set")
    add = older.add_mutually_exclusive_group().add_argument
    add("--as-set", metavar="FILE", type=Path, action="append", default=[], help="its file as it was; may be repeated")
    add("--unmoved", action="store_true", help="no question has been added, moved or withdrawn")
    return parser


def _require_answers(file: Path, loaded: LoadedLesson) -> None:
    if loaded.lesson.is_students_copy:
        raise InputError(f"{file}: {STUDENTS_COPY}. Marking needs the author's file")
    if not loaded.lesson.mistakes and not any(loaded.lesson.questions()):
        raise InputError(f"{file} has no question to mark")


def _progress(total: int, counter: Iterator[int]) -> None:
    done = next(counter)
    if done % 10 == 0 or done == total:
        say(f"Marked {done:,} of {count(total, 'hand-in')}", error=True)


def _report(book: Gradebook, strays: list[tuple[str, str]]) -> None:
    for question in book.questions:
        right, *wrong = book.tally(question)
        if marked := right.students + sum(line.students for line in wrong):
            say(f"{question}: {right.students} of {marked} right, with {right.answer}")
        for line in wrong[:MOST_SHOWN]:
            say(f"  {line.students:4} wrong, with {line.answer}")
    for file, remark in merged(remark for row in book.rows for remark in row.remarks) + strays:
        say(f"{file}: {remark}")


def _summary(book: Gradebook) -> None:
    totals = [row.result.out_of for row in book.rows]
    partly = sum(0 < total < len(book.questions) for total in totals)
    told = f"Marked {count(sum(map(bool, totals)), 'student')}"
    told += f", {partly:,} of them on only some of the questions" if partly else ""
    told += f", and could not mark {totals.count(0):,}" if 0 in totals else ""
    say(f"{told}. The column “note” says why." if partly or 0 in totals else f"{told}.")
    if any(row.result.needs_text for row in book.rows):
        say("To settle “cannot tell”, add --as-set FILE, with the lesson's file as it was set.")
        say("If no question has been added, moved or withdrawn since, add --unmoved instead.")


def _grade(options: argparse.Namespace, output: Output) -> int:
    text = folder.read_text(options.lesson)
    loaded = open_file(options.lesson, text)
    _require_answers(options.lesson, loaded)
    # Its links may lead to lessons that were served beside it.
    mistakes = [mistake for mistake in checking.mistakes(loaded) if not isinstance(mistake, BrokenLink)]
    if not passes(options.lesson, mistakes):
        return 1
    as_set = {file: folder.read_text(file) for file in options.as_set}
    grader = Grader(loaded, text, list(as_set.values()), options.unmoved)
    files = unpacking.files_in(options.source, skipped=[*output, options.lesson, *as_set])
    try:
        handed_in, strays = submissions.collect(files, grader.is_for_lesson)
    except InputError as error:
        raise InputError(f"{options.source}: {error}") from None
    papers = [paper for submission in handed_in for paper in submission.papers]
    book = Gradebook.of(grader, handed_in, partial(_progress, len(papers), itertools.count(1)))
    _report(book, strays)
    for file, earlier in as_set.items():
        if not any(is_text_of(earlier, paper.handin) for paper in papers):
            say(f"{file} is not the text that any version 1 hand-in answers, so it was not used")
    if not book.rows:
        raise InputError(f"{options.source} holds no hand-in for this lesson, so nothing was written")
    output.write(book, options.replace)
    _summary(book)
    say(f"The marks are in {output.marks} and {output.workbook}, and the tally in {output.tally}.")
    return 0 if any(row.result.out_of for row in book.rows) else 1


def main(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    try:
        output = Output.named(options.output)
        output.check(options.replace)
        return _grade(options, output)
    except InputError as error:
        say(str(error), error=True)
        return 1
