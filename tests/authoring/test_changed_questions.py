"""A multiple-choice question that has become a number or a task, with `:was:`."""

import pytest

from representer.ui.lessons import packing, parsing
from tests.lessons.claims import words_on

HEAD = "---\ntitle: T\n---\n\n## A\n\n```{lab} n=20\n:controls: C\n```\n\n"
NUMBER = HEAD + "```{number} What is 1 + 1?\n:answer: 2\n:was: one three\n```\n"
TASK = HEAD + "```{task} Lower it.\n:was: one three\n- It is low\n  :when: C < 1\n```\n"


def opened(visitor, text, **keys):
    return visitor("shared", {"text": packing.pack(text)} | keys)


@pytest.mark.parametrize("text", [NUMBER, TASK])
@pytest.mark.parametrize("guess", ["three", "2"])
def test_an_earlier_choice_counts_as_answered_and_is_not_marked(visitor, text, guess):
    user = opened(visitor, text, guess=guess)
    assert user.query["guess"] == "three" and not user.notices
    assert "when it was multiple choice" in words_on(user) and "Right" not in words_on(user)
    assert ("The answer is 2." in words_on(user)) == (text == NUMBER)
    assert "multiple choice" not in words_on(user.press("Start again"))


def test_a_typed_number_is_never_taken_for_an_earlier_choice(visitor):
    user = opened(visitor, NUMBER).set("guess", "2")
    assert "Right. You answered 2." in words_on(user)
    assert "Right. You answered 2." in words_on(visitor("shared", user.query))
    assert "is not a number" in opened(visitor, NUMBER).set("guess", "three").notices


@pytest.mark.parametrize("names", ["2", "done", "skipped", "one one"])
def test_an_earlier_choice_needs_a_name_that_is_no_answer(names):
    assert parsing.parse(NUMBER.replace("one three", names)).mistakes
