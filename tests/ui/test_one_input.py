"""Classes with one input: typed, linked or from a file, and drawn as g over the line of the points."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from representer.core import Gaussian, figures, fit

LINE = "data=typed&task=classification&rows=1,-1;2,1;3,1;4,-1"
#: The worked example of many courses: g = ⅔ x² − 16/3 x + 9.
FIVE = "data=typed&task=classification&rows=1,1;2,1;4,-1;5,-1;6,1&kernel=polynomial&degree=2&offset=1&C=100"
APART = "data=typed&task=classification&rows=0,-1;1,-1;4,1;6,1&kernel=linear&loss=hard-margin"
HOURS = b"hours,passed\n0.5,no\n1,no\n1.75,no\n1.75,yes\n3,no\n4,yes\n5.5,yes\n"


def typed(rows):
    return rows.replace(",", "\t").replace(";", "\n")


def sheet(user):
    block = user.blocks("sheet")[0]
    return " ".join(block["head"]), ";".join(",".join(cells) for cells in block["rows"])


def remarks(user):
    return " ".join(block["text"] for block in user.blocks("text") if block["style"] == "small")


def markers(user):
    traces = (trace for trace in user.figure("surface")["data"] if "customdata" in trace)
    return [
        place for _, *place in sorted(row for t in traces for row in zip(t["customdata"], t["x"], t["y"], strict=True))
    ]


def test_g_is_drawn_over_the_points_and_each_boundary_has_its_place(visitor):
    user = visitor("lab", FIVE)
    curve = user.line("surface", "the fit g")
    x, g = np.array(curve["x"]), np.array(curve["y"])
    assert_allclose(g, 2 / 3 * x**2 - 16 / 3 * x + 9, atol=0.02)
    assert markers(user) == [[1, 0], [2, 0], [4, 0], [5, 0], [6, 0]] and not user.notices
    assert {"x = 2.419", "x = 5.581", "boundary", "margin's edge"} <= set(user.words_in("surface"))


def test_the_axis_of_g_has_room_for_every_point_and_holds_still_in_a_drag(visitor):
    user = visitor("lab", FIVE)
    assert user.figure("surface")["layout"]["yaxis"]["range"] == [-5.5, 5.5]  # g(1) = 13/3
    assert list(figures.plot(user.solution).layout.yaxis.range) == [-5.5, 5.5]
    assert user.move(0, [1, 0], [1.9, 0], live=True).figure("surface")["layout"]["yaxis"]["range"] == [-5.5, 5.5]
    assert user.move(0, [1, 0], [1.9, 0]).figure("surface")["layout"]["yaxis"]["range"] == [-3.2, 3.2]


def test_a_threshold_is_a_level_of_g_and_the_boundary_moves_to_where_the_curve_meets_it(visitor):
    user = visitor("lab", f"{APART}&numbers=errors&threshold=0.5")  # g = (2x − 5)/3
    assert any(trace["y"][:2] == [0.5, 0.5] for trace in user.figure("surface")["data"])
    assert user.line("surface", "threshold 0.5")["x"][:2] == pytest.approx([3.25, 3.25], abs=0.01)
    assert "x = 2.5" not in user.words_in("surface")


def test_a_link_may_give_a_place_as_one_number(visitor):
    user = visitor("lab", f"{APART}&numbers=points&at=1.75")
    assert "g(1.75) = −0.5" in user.words_in("surface") and not user.notices


def test_a_straight_fit_has_its_margin_measured_along_the_line(visitor):
    assert_allclose(visitor("lab", APART).line("surface", "width 3")["x"], [1, 4], atol=1e-3)


def test_the_probe_sits_on_the_curve_and_slack_runs_from_it_to_the_label(visitor):
    assert "g(1.75) = -0.5".replace("-", "−") in visitor("lab", f"{APART}&numbers=points&at=1.75_0").words_in("surface")
    user = visitor("lab", f"{APART}&loss=hinge&C=0.1&numbers=points")
    slack = np.array(user.line("surface", "slack")["y"], float).reshape(-1, 3)
    assert_allclose(np.abs(slack[:, 1] - slack[:, 0]), 1 - user.solution.u[user.solution.u < 0.999], atol=1e-3)


@pytest.mark.parametrize(
    ("query", "words"),
    [(f"{LINE}&kernel=linear&loss=hard-margin", "in both hulls"), (f"{LINE}&rows=1,1;2,1", "No boundary: all is +1")],
)
def test_the_plot_says_why_it_has_no_boundary(visitor, query, words):
    assert words in visitor("lab", query).words_in("surface")


def test_every_edit_keeps_the_points_on_the_line(visitor):
    user = visitor("lab", f"{LINE}&snap=0.5").move(0, [1, 0], [1.4, 2]).add([3.6, -1], -1)
    user.pick("flip", 1, [2, 0]).pick("remove", 2, [3, 0])
    assert user.query["rows"] == "1.5,-1;2,-1;4,-1;3.5,-1" and user.query["task"] == "classification"
    assert user.send({"type": "undo"}).query["rows"] == "1.5,-1;2,-1;3,1;4,-1;3.5,-1"


@pytest.mark.parametrize("model", ["", "&kernel=polynomial&degree=6"], ids=["short axis", "long axis"])
def test_two_classes_at_one_place_can_each_be_seen_and_picked(visitor, model):
    user = visitor("lab", f"{LINE}&rows=1,-1;2,1;2,-1;4,1{model}")
    first, above, below, _ = markers(user)
    assert first[1] == 0 and above[1] > 0 > below[1]
    assert user.pick("remove", 2, below).query["rows"] == "1,-1;2,1;4,1"


@pytest.mark.parametrize(
    ("query", "rows", "task", "said"),
    [
        ("rows=1,-1;2,1", "1,-1;2,1", "regression", ""),
        ("rows=1,0;2,1&task=classification", "1,-1;2,1", "classification", ""),
        ("rows=1,2;2,1;3,7&task=classification", "1,-1;2,1", "classification", "row 3 was left out"),
        ("rows=1,2.5;2,1;3,7&task=classification", "1,2.5;2,1;3,7", "regression", "these points are for regression"),
    ],
)
def test_a_link_is_a_regression_unless_it_says_otherwise(visitor, query, rows, task, said):
    user = visitor("lab", f"data=typed&{query}")
    assert (user.query["rows"], user.experiment.loss.task) == (rows, task)
    assert said in user.notices and bool(said) == bool(user.notices)


def test_pasted_labels_are_classes_and_a_regression_on_them_says_so(visitor):
    user = visitor("lab", "data=typed").set("rows", typed("1,0;2,1;3,1"))
    assert sheet(user) == ("x label", "1,0;2,1;3,1") and user.query["rows"] == "1,-1;2,1;3,1"
    assert sheet(user.set("task", "regression")) == ("x y", "1,0;2,1;3,1") and "looks like labels" in remarks(user)
    assert "task" not in user.query and user.set("task", "line").query["rows"] == "1,-1;2,1;3,1"
    assert sheet(visitor("lab", "data=typed").set("rows", typed("1,0;2,1;3,4")))[0] == "x y"


def test_a_hidden_column_comes_back(visitor):
    user = visitor("lab", "data=typed&snap=1&rows=0,5,1;1,6,-1;3,7,1").set("task", "line")
    assert sheet(user.add([2, 1], -1)) == ("x label", "0,1;1,-1;3,1;2,-1")
    assert sheet(user.set("task", "regression")) == ("x y", "0,5;1,6;3,7;2,0")
    assert user.reload().set("task", "classification").query["rows"] == "0,5,1;1,6,-1;3,7,1;2,0,-1"


@pytest.mark.parametrize(("query", "head"), [(LINE, "x label"), ("data=typed&rows=1,-1;2,1", "x y")])
def test_the_table_keeps_its_kind(visitor, query, head):
    user = visitor("lab", query)
    for other in ("moons", "wave"):
        assert sheet(user.set("data", other).reload().set("data", "typed"))[0] == head
    for shown in (visitor("lab", user.query), user.press("Clear"), visitor("lab", user.query), user.add([1, 1])):
        assert sheet(shown)[0] == head and not shown.notices


@pytest.mark.parametrize("page", ["lab", "studio", "compare", "path", "how-sparse"])
def test_every_explore_page_shows_it(visitor, page):
    user = visitor(page, LINE)
    assert user.solution.problem.X.shape == (4, 1) and not user.notices


def test_a_file_with_one_input_survives_edits_a_reload_and_the_experiment_file(visitor):
    user = visitor().offer(HOURS).press("Use this data").move(0, [0.5, 0], [0.75, 1]).reload()
    opened = visitor().offer(user.save("representer-experiment.json").encode()).press("Open this experiment")
    for shown in (user, opened):
        assert shown.solution.problem.X.ravel().tolist() == [0.75, 1, 1.75, 1.75, 3, 4, 5.5]
        assert shown.figure("surface")["layout"]["xaxis"]["title"]["text"] == "hours"


def test_the_second_input_of_a_file_can_be_left_out(visitor):
    user = visitor().offer(b"a,b,k\n1,5,x\n2,3,x\n4,4,y\n").choose("Second input", "None: one input only")
    assert user.press("Use this data").solution.problem.X.tolist() == [[1], [2], [4]]


def test_plot_draws_the_same_picture():
    figure = figures.plot(fit([[1], [2], [3], [4]], [-1, 1, 1, -1], kernel=Gaussian(1), C=10), units=[(10, 2), (0, 1)])
    drawn = [trace for trace in figure.data if trace.xaxis == "x" and trace.customdata is not None]
    assert sorted(x for trace in drawn for x in trace.x) == [12, 14, 16, 18]
    assert {y for trace in drawn for y in trace.y} == {0} and figure.layout.yaxis.title.text == "g(x)"
    assert figure.layout.legend.traceorder == "normal"  # in rows, which leaves the panels their height
