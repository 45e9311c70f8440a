"""A student's answers to one homework, as the browser keeps them.

Each answer is an item of its own, so two tabs never overwrite each other's. They are filed under the student's name,
which only the tab knows: the next person at the computer is asked for theirs.
"""

import json
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property

from ...core import InputError
from ...core.explain.text import count
from ..page import Stored
from ..protocol.checking import matches, parsed
from ..state.fields import encodable, quoted
from ..storage import Changes, Storage, under
from . import handin, students
from .matching import Answer, Match, Questions, fingerprint
from .model import Lesson, Question
from .packing import digest

STUDENT = "student"


def student_in(storage: Storage) -> str:
    try:
        return students.read_name(storage.tab.get(STUDENT, ""))
    except InputError:
        return ""


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def _folder(student: str) -> str:
    return digest(students.identity(student))


@dataclass(frozen=True)
class Work:
    #: The students' copy, and the text that it was made from, which may be that copy itself.
    lesson: Lesson
    source: Lesson
    #: "" until a name is given.
    student: str
    storage: Storage
    #: Whether answers outlast the tab. Those of an author's preview do not.
    lasting: bool = True

    @cached_property
    def questions(self) -> Questions:
        return Questions(self.lesson)

    @cached_property
    def answers(self) -> dict[Question, Match]:
        """Of the questions that are answered."""
        return self._answers_of(self.student)

    @property
    def figures(self) -> str:
        """What the names of the stores of this student's figures start with."""
        return f"figure/{_folder(self.student)}/"

    def _items(self, student: str) -> dict[str, Answer]:
        prefix = f"answer/{_folder(student)}/"
        items = under(prefix, self.storage.browser if self.lasting else self.storage.tab)
        found = {prefix + name: parsed(encodable(text)) for name, text in items.items()}
        return {name: answer for name, answer in found.items() if matches(answer, Answer)}

    def _answers_of(self, student: str) -> dict[Question, Match]:
        matched = self.questions.match(self._items(student).values())
        return {question: match for question, match in matched.items() if match.value}

    def _item(self, student: str, question: Question, answer: Answer) -> dict[str, str]:
        now = self.questions.answer(question, "", student, "")
        name = digest(f"{now['lesson']} {now['question']['step']} {fingerprint(now['question'])} {now['place']}")
        return {f"answer/{_folder(student)}/{name}": json.dumps(answer, ensure_ascii=False)}

    def _stored(self, items: Changes, student: str | None, notice: str = "") -> Stored:
        if self.lasting:
            return Stored(items, {STUDENT: student}, notice=notice)
        return Stored(tab=items, notice=notice)

    def needs_another_look(self, question: Question) -> bool:
        """Whether the question, or the data that it is about, has changed since it was answered."""
        match = self.answers[question]
        varies = any(step.varies for step, asked in self.lesson.questions() if asked is question)
        return match.changed or (varies and students.seed_of(match.answer["student"]) != students.seed_of(self.student))

    def give(self, question: Question, value: str) -> Stored:
        answer = self.questions.answer(question, value, self.student, _now())
        return self._stored(self._item(self.student, question, answer), self.student)

    def begin(self, name: str) -> Stored:
        """Two spellings of one name can give different data, so the one that was answered under stays."""
        student = students.read_name(name)
        earlier = max((match.answer for match in self._answers_of(student).values()), key=_saved, default=None)
        if earlier and students.seed_of(earlier["student"]) != students.seed_of(student):
            student = earlier["student"]
        return self._stored({}, student)

    def rename(self, name: str) -> Stored:
        """The answers are copied, so a slip of the hand loses none. They never replace that name's own."""
        student = students.read_name(name)
        if _folder(student) != _folder(self.student) and self._answers_of(student):
            return self._stored({}, student, "This browser already has answers under that name, and now shows those.")
        items: dict[str, str] = {}
        for question, match in self.answers.items():
            items |= self._item(student, question, match.answer)
        other_data = items and self.lesson.varies and students.seed_of(student) != students.seed_of(self.student)
        notice = "Another name gets another sample of the data, so look at your answers again."
        return self._stored(items, student, notice if other_data else "")

    def leave(self) -> Stored:
        return self._stored({}, None)

    def remove(self) -> Stored:
        """Answers to other homework stay."""
        items = self._items(self.student)
        given = self.questions.of_this_lesson(items.values())
        ours = [name for name, answer in items.items() if answer in given]
        return self._stored(dict.fromkeys(ours), None, "Your answers to this homework are no longer in this browser.")

    def hand_in(self) -> str:
        values = {question: match.value for question, match in self.answers.items()}
        return handin.write(self.lesson, values, self.student, _now())

    def open_hand_in(self, content: bytes) -> Stored:
        """Go on as its student. An answer that this browser has had since is kept."""
        try:
            given = handin.read(content)
        except InputError as error:
            raise InputError(f"That file was not opened: {error}") from None
        student, found = given["student"], self._in_hand_in(given)
        if not found and given["lesson"] != self.lesson.title:
            raise InputError(f"That file was not opened: it is a hand-in for {quoted(given['lesson'])}")
        later = {q for q, match in self._answers_of(student).items() if _saved(match.answer) > given["saved"]}
        items: dict[str, str] = {}
        for question in found.keys() - later:
            items |= self._item(student, question, found[question])
        told = [f"The hand-in of {quoted(student)} is open, with {count(len(found), 'answer')}."]
        if lost := sum(map(bool, given["answers"].values())) - len(found):
            told.append(f"It has {lost} more, which no question of this version could be matched with.")
        if later:
            told.append(f"This browser had {count(len(later), 'later answer')}, and has kept that work.")
        return self._stored(items, student, " ".join(told))

    def _in_hand_in(self, given: handin.HandIn) -> dict[Question, Answer]:
        if given["version"] == 2:
            matched = self.questions.match(handin.answers_in(given).values())
            return {question: match.answer for question, match in matched.items() if match.value}
        return self._in_version_1(given) if given["lesson"] == self.lesson.title else {}

    def _in_version_1(self, given: handin.HandIn1) -> dict[Question, Answer]:
        """It names questions by their places, so each is marked as changed, for the student to look at again."""
        found = {}
        for (step, question), (_, original) in zip(self.lesson.questions(), self.source.questions(), strict=False):
            value = given["answers"].get(step.id_of(question), "")
            if question.kind == "question":
                names = {old.name: new.name for old, new in zip(original.items, question.items, strict=True)}
                value = names.get(value, "")
            if value:
                answer = self.questions.answer(question, value, given["student"], given["saved"])
                answer["question"] = {**answer["question"], "figure": "unknown"}
                found[question] = answer | {"asked": []}
        return found


def _saved(answer: Answer) -> str:
    return answer["saved"]
