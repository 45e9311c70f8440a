"""What the first release stored still opens on today's lessons. It wrote the samples, so never edit them."""

import json
from urllib.parse import parse_qsl

import pytest

from representer.pages import COURSE
from representer.pages.course import done_of
from tests.authoring.grading import Lecturer
from tests.authoring.texts import ROOT, hand_in, student
from tests.lessons.claims import words_on

SAMPLES = ROOT / "tests/samples"
#: Every question of the course, answered.
PROGRESS = json.loads((SAMPLES / "progress-course-v1.json").read_text())
#: For examples/homework.md as it was released, with every answer right.
HAND_IN = (SAMPLES / "hand-in-homework-v1.json").read_bytes()
HOMEWORK = (ROOT / "examples/homework.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("path", sorted({store.split()[0] for store in PROGRESS} - {"last"}))
def test_each_stored_answer_opens_with_its_verdict(visitor, path):
    user = visitor("course", progress=PROGRESS).go(path)
    for store, snapshot in PROGRESS.items():
        if store.startswith(f"{path} "):
            answers = {key: value for key, value in parse_qsl(snapshot) if key.startswith("guess")}
            user.set("step", store.split()[1])
            assert answers and answers.items() <= user.query.items() and not user.notices
            assert [block["style"] for block in user.blocks("typeset")].count("verdict") == len(answers)
            asked = COURSE.open(path).step(store.split()[1]).questions
            changed = [q for q in asked if q.words("was") and answers.get(q.key, "skipped") != "skipped"]
            assert words_on(user).count("when it was multiple choice") == len(changed)


def test_stored_progress_counts_on_every_route_and_resumes_on_one_that_has_it(visitor):
    user = visitor("course", progress=PROGRESS)
    assert user.query["route"] == "sparsity" and user.progress == PROGRESS
    done = done_of("margin", PROGRESS)
    assert done.next is None and done.answered == done.questions
    for name in COURSE.course_routes:
        assert "finished 0 of" not in user.go("course", {"route": name}).summary


def test_an_old_choice_is_kept_until_its_question_is_answered_anew(visitor):
    user = visitor("margin", "step=score", progress=PROGRESS).set("w1", 0.5)
    assert "guess=score" in user.progress["margin score"]
    user.go("margin").set("step", "score").press("Start again").set("guess", "2.5")
    assert "guess=2.5" in user.progress["margin score"] and "Right." in words_on(user)


@pytest.mark.parametrize("options", [[], ["--as-set", str(SAMPLES / "homework-v1.md")]])
def test_a_hand_in_for_the_example_homework_gets_all_its_marks(tmp_path, monkeypatch, capsys, options):
    monkeypatch.chdir(tmp_path)
    (row,) = Lecturer(tmp_path, capsys).grade({"ada.json": HAND_IN}, HOMEWORK, *options)
    assert row["mark"] == "13"


def test_a_student_can_go_on_from_that_hand_in():
    user = student(HOMEWORK).open_file("hand-in", HAND_IN)
    assert json.loads(hand_in(user))["answers"].keys() == json.loads(HAND_IN)["answers"].keys()
