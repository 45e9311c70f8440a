"""A control beside the sentence that mentions it."""

import pytest

from representer.pages import COURSE
from representer.ui.lessons import checking, students_copy
from representer.ui.view import blocks
from tests.authoring.texts import student

FIGURE = "---\ntitle: T\n---\n## A\n```{lab} n=12\n:controls: C sigma\n```\n"
PLACED = "Lower C.\n```{controls} C\n```\n"
QUESTION = "```{number} Two?\n:answer: 2\n```\n"


def sliders(user):
    """Those in the text, and those above the figure."""
    return [[b["name"] for b in blocks.walk(user.view[part]) if b["kind"] == "slider"] for part in ("side", "top")]


def test_it_leaves_the_strip_and_still_moves_the_figure():
    user = student(FIGURE + PLACED)
    assert sliders(user) == [["C"], ["sigma"]]
    before = user.summary
    assert user.set("C", "0.01").summary != before


def test_it_stays_above_the_figure_while_its_place_is_not_shown():
    user = student(FIGURE + QUESTION + PLACED)
    assert sliders(user) == [[], ["C", "sigma"]]
    assert sliders(user.set("guess", "2")) == [["C"], ["sigma"]]
    assert sliders(student(FIGURE + PLACED, hide="text")) == [[], ["C", "sigma"]]
    assert sliders(student(FIGURE + PLACED, hide="C")) == [[], ["sigma"]]


def test_homework_keeps_its_place():
    text = FIGURE.replace("T\n", "T\nhomework: true\n") + PLACED + QUESTION
    assert sliders(student(students_copy.of(text)).set("student", "Ada")) == [["C"], ["sigma"]]


@pytest.mark.parametrize(
    ("body", "line", "told"),
    [
        ("```{controls} sigam\n```", 8, "nearest is “sigma”"),
        ("```{controls} noise\n```", 8, "not listed in this step's :controls:"),
        ("```{controls}\nC\n```", 8, "name the controls on this line"),
        ("```{controls} C\n```\n```{controls} C\n```", 10, "already has a place"),
        ("## No figure\n```{controls} C\n```", 9, "not a control of this step's figure"),
    ],
)
def test_a_mistake_is_named_at_its_line(body, line, told):
    (mistake,) = checking.mistakes(COURSE.open_text("shared", "", FIGURE + body))
    assert mistake.line == line and told in mistake.reason


def test_every_kind_of_control_of_the_lab_can_be_offered_and_placed():
    names = ["data", "n", "noise", "seed", "test", "loss", "width", "kernel", "degree", "offset", "C", "bias"]
    names += ["flip", "truth", "weight"]
    figure = f"```{{lab}} n=12&loss=smooth-hinge&kernel=polynomial\n:controls: {' '.join(names)}\n```\n"
    view = student(f"---\ntitle: T\n---\n## A\n{figure}```{{controls}} {' '.join(names)}\n```\n").view
    (placed,) = (block for block in blocks.walk(view["side"]) if block.get("style") == "in-text")
    assert [block["name"] for block in placed["children"]] == names
    assert not view["top"] and not view["settings"]
