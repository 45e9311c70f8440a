"""Marks hand-ins against answers that are computed afresh."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, partial
from typing import NamedTuple

from ...core import InputError
from ..state.fields import quoted
from ..state.snapshots import read_changes
from . import handin, lining_up, matching, packing, parsing, questions
from .handin import HandIn, HandIn1, HandIn2
from .loaded import LoadedLesson
from .marking import Marker
from .model import SKIPPED, Mistake

BLANK = "(no answer)"
TITLE_LINE = re.compile(r"^[ \t]*title[ \t]*:.*", re.MULTILINE)


class Mark(NamedTuple):
    answer: str | float
    #: None if the question is left out of this student's total.
    right: bool | None
    expected: str | float
    #: Why the answer could not be judged.
    fault: str = ""


@dataclass
class Result:
    """A hand-in, marked."""

    #: By each question's id.
    marks: dict[str, Mark]
    notes: list[str] = field(default_factory=list)
    #: Whether it has questions whose answers only the lesson as it was set could place.
    needs_text: bool = False

    @property
    def total(self) -> int:
        return sum(mark.right is True for mark in self.marks.values())

    @property
    def out_of(self) -> int:
        return sum(mark.right is not None for mark in self.marks.values())


def _rounded(value: float, digits: int) -> float:
    value = float(f"{value:.{digits}g}")
    return int(value) if value.is_integer() and abs(value) < 1e15 else value


def _expected(marker: Marker) -> str | float:
    if marker.question.kind == "number":
        return _rounded(marker.number, 6)
    return marker.choice.name if marker.question.kind == "question" else "solved"


def _judged(marker: Marker, answer: str) -> tuple[str | float, bool]:
    """The answer for the lecturer to read, and whether it is right."""
    question = marker.question
    if question.kind == "question":
        if answer not in [item.name for item in question.items]:
            raise InputError(f"{quoted(answer)} is not one of its choices")
        return answer, answer == marker.choice.name
    if question.kind == "number":
        value = float(questions.field_of(question).read(answer))
        return _rounded(value, 12), marker.is_near(value)
    changes, faults = read_changes(marker.figure.page.fields, answer)
    if faults:
        raise InputError(str(faults[0]))
    missed = [goal.text for goal, met in marker.goals(marker.figure.measured(changes)) if not met]
    return f"missed: {'; '.join(missed)}" if missed else "solved", not missed


def _given(answers: Mapping[str, str]) -> dict[str, str]:
    return {name: answer.strip() for name, answer in answers.items() if answer.strip() not in ("", SKIPPED)}


def _plain(title: str) -> list[str]:
    return unicodedata.normalize("NFKC", title).casefold().split()


def is_text_of(text: str, given: HandIn) -> bool:
    """Whether its digest shows that this is the text that was answered, but perhaps for its title."""
    if given["version"] != 1:
        return False
    title = given["lesson"]
    lines = (f"title: {title}", f'title: "{title}"', f"title: '{title}'", f"title:{title}")
    retitled = (line.join(TITLE_LINE.split(text, maxsplit=1)) for line in lines)
    return packing.digest(text) == given["digest"] or given["digest"] in map(packing.digest, retitled)


class Grader:
    def __init__(self, loaded: LoadedLesson, text: str, as_set: Sequence[str] = (), unmoved: bool = False) -> None:
        """`as_set` are earlier texts of the lesson. `unmoved` is the lecturer's word that no id has shifted since."""
        self._loaded, self._text, self._unmoved = loaded, text, unmoved
        self._as_set = {earlier: parsing.parse(earlier) for earlier in as_set}
        self._questions = matching.Questions(loaded.lesson)
        self.asked = {step.id_of(question): (step, question) for step, question in loaded.lesson.questions()}
        self._variant = lru_cache(maxsize=1)(lambda student: replace(loaded, student=student))
        self._mark = cache(self._fresh_mark)

    def is_for_lesson(self, given: HandIn) -> bool:
        if given["version"] == 2:
            answers = handin.answers_in(given).values()
            return self._questions.is_same_lesson(given["lesson"], handin.asked_in(given), answers)
        same_title = _plain(given["lesson"]) == _plain(self._loaded.lesson.title)
        return same_title or any(is_text_of(text, given) for text in (self._text, *self._as_set))

    def results(self, handins: Sequence[HandIn], progress: Callable[[], None]) -> list[Result]:
        """`progress` is called once for each."""
        results: dict[int, Result] = {}
        by_digest: dict[str, dict[int, HandIn1]] = defaultdict(dict)
        for place, given in enumerate(map(self._with_wordings, handins)):
            if given["version"] == 2:
                results[place] = self._by_wording(given)
            elif self._unmoved or is_text_of(self._text, given):
                results[place] = self._result(given["student"], _given(given["answers"]), {})
            else:
                by_digest[given["digest"]][place] = given
                continue
            progress()
        for cohort in by_digest.values():
            results |= zip(cohort, self._by_lining_up(list(cohort.values()), progress), strict=True)
        return [results[place] for place in range(len(handins))]

    def _with_wordings(self, given: HandIn) -> HandIn:
        """A version 1 hand-in as version 2, if the earlier text that it answers is at hand."""
        if given["version"] == 2 or is_text_of(self._text, given):
            return given
        lesson = next((lesson for text, lesson in self._as_set.items() if is_text_of(text, given)), None)
        if lesson is None:
            return given
        answers = _given(given["answers"])
        values = {question: answers.get(step.id_of(question), "") for step, question in lesson.questions()}
        retitled = replace(lesson, settings=self._loaded.lesson.settings)
        return json.loads(handin.write(retitled, values, given["student"], given["saved"]))

    def _by_wording(self, given: HandIn2) -> Result:
        offered = handin.answers_in(given).values()
        found = self._questions.match(offered)
        matches = {name: found[question] for name, (_, question) in self.asked.items() if question in found}
        unmatched = [name for name in self.asked if name not in matches]
        doubts = dict.fromkeys(unmatched, "it is new, or has changed too much to tell which answer is its own")
        result = self._result(given["student"], _given({name: m.value for name, m in matches.items()}), doubts)
        for name, match in matches.items():
            if match.changed:
                result.notes.append(f"{name} has changed since it was set as “{match.answer['question']['prompt']}”")
        for answer in offered:
            if answer["value"] and not any(answer is match.answer for match in matches.values()):
                prompt = answer["question"]["prompt"]
                result.notes.append(f"the answer {quoted(answer['value'])} to “{prompt}” fits no question now")
        return result

    def _by_lining_up(self, handins: list[HandIn1], progress: Callable[[], None]) -> list[Result]:
        cohort = lining_up.Cohort(self._loaded.lesson, (name for given in handins for name in given["answers"]))
        placed = [cohort.placed(_given(given["answers"])) for given in handins]
        own_doubts, suspects = [], []
        for given, answers in zip(handins, placed, strict=True):
            judge = partial(self._verdict, given["student"])
            shifts = cohort.shifts(answers, judge)
            own_doubts.append(cohort.mismatches(answers, judge) | shifts)
            # One student's swap between steps is too often chance, so it counts only if most share it.
            suspects.append(shifts.keys() | cohort.swaps(answers, judge))
            for name in self.asked:  # while this student's variant is at hand
                self._mark(given["student"], name, answers.get(name, ""))
            progress()
        shared, results = lining_up.shared_doubts(suspects), []
        for given, answers, own in zip(handins, placed, own_doubts, strict=True):
            doubts = shared | own if answers else {}
            result = self._result(given["student"], answers, {n: f"cannot tell, as {r}" for n, r in doubts.items()})
            result.notes.insert(0, "it answers another version of this lesson")
            results.append(replace(result, needs_text=bool(doubts)))
        return results

    def _result(self, student: str, answers: Mapping[str, str], doubts: Mapping[str, str]) -> Result:
        """`doubts` has the reason for each question that is not to be counted."""
        result = Result({})
        for name in self.asked:
            mark = self._mark(student, name, answers.get(name, ""))
            if name in doubts:
                mark = Mark("", None, mark.expected, doubts[name])
            if mark.fault:
                result.notes.append(f"{name} {'is not counted' if mark.right is None else 'gets 0'}: {mark.fault}")
            result.marks[name] = mark
        if gone := [quoted(name) for name in answers if name not in self.asked]:
            result.notes.append(f"it answers {', '.join(gone)}, and this lesson has no such question")
        return result

    def _verdict(self, student: str, name: str, answer: str) -> lining_up.Verdict:
        mark = self._mark(student, name, answer)
        if mark.right is False and mark.fault:
            return "unfit"
        return "right" if mark.right else "wrong"

    def _fresh_mark(self, student: str, name: str, answer: str) -> Mark:
        step, question = self.asked[name]
        expected: str | float = ""
        try:
            marker = (self._variant(student) if step.varies else self._loaded).marker(step, question)
            expected = _expected(marker)
            shown, right = _judged(marker, answer) if answer else (BLANK, False)
        except Mistake as mistake:
            return Mark(answer or BLANK, None, "", f"it has no answer on this student's data ({mistake.reason})")
        except InputError as error:
            return Mark(answer, False, expected, str(error))
        return Mark(shown, right, expected)
