"""The numbers that a lesson takes from a fit's errors, from many fits, and from g at a place."""

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, roc_auc_score
from sklearn.svm import SVC

from representer import core
from representer.pages import COURSE
from representer.ui.explore import grid
from representer.ui.lessons import expressions, hiding
from representer.ui.lessons.model import Text
from tests.authoring.texts import lesson, mistakes
from tests.ui.conftest import Visitor

SEVEN = "data=typed&rows=3,4,1;2,2,1;4,4,1;1,4,1;2,1,-1;4,3,-1;4,1,-1&kernel=linear&loss=hard-margin"
XOR = "data=typed&rows=1,1,-1;-1,-1,-1;1,-1,1;-1,1,1&loss=hard-margin&kernel=features&features=x1,x1*x2"
LINE = "data=typed&task=classification&rows=1,-1;2,1;3,1;4,-1&loss=hard-margin&kernel=formula&formula=min(x,s)"
#: Both α are at the bound, so every b from −0.9 to 0.9 is optimal.
LOOSE = "data=typed&rows=1,0,1;-1,0,-1&kernel=linear&C=0.05"


def step(link, more=""):
    return lesson(f"```{{lab}} {link}\n```\n{more}")


def asking(link, answer):
    return step(link, f"```{{number}} What is it?\n:answer: {answer}\n```\n")


def numbers_of(link):
    loaded = COURSE.open_text("shared", "", step(link))
    return loaded.figure(loaded.lesson.steps[0]).measured({}).numbers


@pytest.mark.parametrize(
    ("link", "formula", "expected"),
    [
        (SEVEN, "leave_one_out", 2),
        (SEVEN, "leave_one_out_error", 2 / 7),
        (SEVEN, "g(2, 2)", 1),
        (XOR, "g(0.5, 1 + 0.5)", -0.75),
        (XOR, "w", [0, -1]),
        (LINE, "g(1.75)", 0.5),
        (LINE, "g(1.5)", 0),
        ("data=lopsided&n=20&C=0.1&weight=9", "box_high", 0.9),
        ("data=wave&n=20", "missed", None),
        (SEVEN, "test_missed", None),
        ("n=151", "best_C", None),
    ],
)
def test_known_answers(link, formula, expected):
    numbers = numbers_of(link)
    found = expressions.evaluate(Text(formula, 1), numbers, lambda: numbers)
    assert found is None if expected is None else found == pytest.approx(expected, rel=1e-6, abs=0)


def test_each_classs_errors_are_those_of_scikit_learn():
    numbers, data = numbers_of("data=lopsided&kernel=linear&C=0.1&weight=9"), core.dataset("lopsided")
    model = SVC(kernel="linear", C=0.1, class_weight={1: 9}, tol=1e-8).fit(data.X, data.y)
    for prefix, X, y in (("", data.X, data.y), ("test_", data.X_test, data.y_test)):
        (_, false_alarms), (missed, _) = confusion_matrix(y, model.predict(X))
        assert (numbers[f"{prefix}missed"], numbers[f"{prefix}false_alarms"]) == (missed, false_alarms)
    assert numbers["positive_test_error"] == pytest.approx(missed / (y > 0).sum())
    assert numbers["negative_test_error"] == pytest.approx(false_alarms / (y < 0).sum())
    assert numbers["roc_area"] == pytest.approx(roc_auc_score(y, model.decision_function(X)), abs=1e-3)


def test_the_best_C_is_that_of_the_grid_search():
    numbers, data = numbers_of("n=20&kernel=linear&C=3"), core.dataset("moons", n=20)
    best = core.grid_search(data.X, data.y, kernel=core.Linear())
    assert [numbers[f"best_{name}"] for name in ("C", "parameter", "cv_error")] == [best.C, None, best.error]
    assert numbers["cv_error"] == core.cross_validate(data.X, data.y, kernel=core.Linear(), C=3)


def test_g_is_in_the_datas_own_units():
    user = Visitor("lab", "data=penguin-mass")
    plane = user.experiment.plane
    expected = plane.y.own(user.solution.decision_function(plane.x.standard(np.array([[200.0]]))))
    assert numbers_of("data=penguin-mass")["g"](200) == pytest.approx(expected[0])


@pytest.mark.parametrize(
    ("link", "answer", "told"),
    [(LOOSE, "g(1, 1)", "more than one b"), (SEVEN, "g", "g needs a place"), (SEVEN, "g(1)", "has no value")],
)
def test_a_question_about_g_must_have_one_answer(link, answer, told):
    (found,) = mistakes(asking(link, answer))
    assert told in found


def test_g_is_withheld_while_it_is_asked_for():
    (question,) = COURSE.open_text("shared", "", asking(SEVEN, "g(1, 1)")).lesson.steps[0].questions
    assert hiding.withheld(question) == {"g"} and "labels" in hiding.hidden(question)


def test_the_editor_lists_the_numbers_without_searching_a_grid(monkeypatch):
    monkeypatch.delattr(grid, "best")
    assert "best_C" in str(Visitor("write").view)
