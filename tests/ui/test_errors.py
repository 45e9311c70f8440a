"""The errors among the lab's numbers."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from representer.core.evaluation.left_out import leave_one_out
from representer.core.evaluation.probabilities import probability
from representer.core.figures.style import WRONG
from representer.ui.host import Host

SEVEN = "data=typed&rows=3,4,1;2,2,1;4,4,1;1,4,1;2,1,-1;4,3,-1;4,1,-1&kernel=linear&loss=hard-margin&numbers=errors"
OVERLAP = "data=overlap&n=24&C=1&numbers=errors"


def said(user, style):
    return " ".join(block["text"] for block in user.blocks("text") if block["style"] == style).replace("**", "")


def matrices(user):
    return {table["head"][0]: table["rows"] for table in user.blocks("table") if "Confusion" in table["label"]}


def facts(user):
    return [(fact["label"], fact["value"]) for fact in user.blocks("fact")]


def rings(user):
    marked = (trace for trace in user.figure("surface")["data"] if trace["mode"] == "markers")
    return [xy for t in marked if t["marker"]["line"]["color"] == WRONG for xy in zip(t["x"], t["y"], strict=True)]


def test_leave_one_out_is_counted_and_its_points_are_ringed(visitor):
    user = visitor("lab", SEVEN)
    assert "2 of 7" in said(user, "leave-one-out") and "4 refits" in said(user, "small")
    assert_allclose(sorted(rings(user)), [(2, 2), (4, 3)])
    assert list(matrices(user)) == ["Training"]


def test_the_threshold_moves_the_tables_and_its_own_line_and_nothing_else(visitor):
    user = visitor("lab", OVERLAP)
    assert facts(user).count(next(fact for fact in facts(user) if fact[0] == "test error")) == 2
    bottom, left_out, boundary = user.view["bottom"], said(user, "leave-one-out"), user.line("surface", "boundary")
    user.set("threshold", 0.5)
    assert user.query["threshold"] == "0.5" and "use the fit's boundary" in said(user, "small")
    assert (user.view["bottom"], said(user, "leave-one-out")) == (bottom, left_out)
    assert user.line("surface", "the fit's boundary")["x"] == boundary["x"]
    line = user.line("surface", "threshold 0.5")
    places = [(x, y) for x, y in zip(line["x"], line["y"], strict=True) if x is not None]
    assert_allclose(user.solution.decision_function(places), 0.5, atol=0.02)
    test = user.experiment.dataset.test
    called = user.solution.decision_function(test.xy) > 0.5
    counts = [[str((side & (test.labels == label)).sum()) for side in (called, ~called)] for label in (1, -1)]
    assert [row[1:3] for row in matrices(user)["Test"]] == counts
    assert "threshold 0.5" not in user.set("numbers", "points").words_in("surface")


def test_a_threshold_beyond_every_g_predicts_one_class(visitor):
    user = visitor("lab", f"{OVERLAP}&threshold=-500")
    assert [row[3] for row in matrices(user)["Training"]] == ["0%", "100%"]


def test_leave_one_out_waits_for_a_change_of_the_fit_but_not_of_the_threshold(visitor):
    user = visitor("lab", OVERLAP)
    assert " of 24" in said(user.set("threshold", 0.3, live=True), "leave-one-out")
    user.set("threshold", 0.3).set("C", 2, live=True)
    assert "let go" in said(user, "leave-one-out") and not rings(user)
    assert f"{len(leave_one_out(user.set('C', 2).solution).wrong)} of 24" in said(user, "leave-one-out")


def test_leave_one_out_can_be_stopped_and_resumed(visitor):
    class Hurried(Host):
        def slice_seconds(self):
            return 0

    user = visitor("lab", "data=overlap&n=24", Hurried())
    user.waits = False
    user.set("numbers", "errors").press("Stop")
    assert "Resume" in said(user, "leave-one-out") and matrices(user) and not user.frame["unfinished"]
    user.waits = True
    assert " of 24" in said(user.press("Resume"), "leave-one-out")


def test_probabilities_are_drawn_and_probed_with_the_weight_taken_out(visitor):
    user = visitor("lab", f"{OVERLAP}&loss=logistic&weight=4&probabilities=1&at=0_0")
    g = user.solution.decision_function([[0, 0]])[0]
    assert said(user, "probability") == f"P(y = +1) = {100 / (1 + 4 * np.exp(-g)):.1f}%"
    line = user.line("surface", "25%")
    places = [(x, y) for x, y in zip(line["x"], line["y"], strict=True) if x is not None]
    assert_allclose(probability(user.experiment.loss, user.solution.decision_function(places), 4), 0.25, atol=0.005)


@pytest.mark.parametrize("loss", ["hinge", "logistic&cap=2"])
def test_a_loss_that_cannot_give_probabilities_says_why(visitor, loss):
    user = visitor("lab", f"data=overlap&n=8&numbers=errors&probabilities=1&loss={loss}")
    assert "No probabilities are shown" in said(user, "small")
    assert not said(user, "probability") and "25%" not in user.words_in("surface")


def test_one_input_has_a_threshold_at_each_crossing(visitor):
    rows = "data=typed&task=classification&rows=1,-1;2,1;3,1;4,-1&kernel=polynomial&degree=2&loss=hard-margin"
    user = visitor("lab", f"{rows}&numbers=errors&threshold=1")
    assert_allclose(sorted({x for x in user.line("surface", "threshold 1")["x"] if x}), [2, 3], atol=0.01)
    assert "counted as wrong: 2 points" in said(user, "small") and rings(user) == [(1, 0), (4, 0)]


def test_a_regression_has_its_errors_in_the_target_s_units(visitor):
    user = visitor("lab", "data=typed&rows=0,0;1,0;2,30&kernel=linear&loss=absolute-error&C=1000&numbers=errors")
    (table,) = (table for table in user.blocks("table") if table["label"] == "Errors")
    assert table["rows"] == [["Training", "8.66", "5", "15"]]
    assert "RMSE 26" in said(user, "leave-one-out")  # the line through two points misses the third by 30, 15 and 30


def test_one_class_has_no_roc_curve(visitor):
    user = visitor("lab", "data=typed&rows=0,0,1;1,1,1&numbers=errors")
    assert ("training ROC area", "none") in facts(user) and user.words_in("roc") == ["It needs both classes"]


def test_the_errors_take_the_room_of_a_feature_space(visitor):
    user = visitor("lab", "data=xor&n=12&kernel=features&features=x1,x1*x2&numbers=errors")
    assert {cell["name"] for cell in user.view["cells"]} == {"surface", "scores", "roc", "numbers"}
    assert user.set("numbers", "points").figure("features")
