"""Typed points, the hard margin and the numbers, as a visitor meets them."""

import csv
import io
import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from representer.core.data.datasets.typed import MAX_ROWS
from representer.core.explain import glossary
from representer.pages import ROUTES
from representer.ui.explore.keys import ROWS
from representer.ui.view.typeset.plain import plain_text
from tests.authoring.texts import lesson, student
from tests.lessons.claims import words_on

SEVEN = "3,4,1;2,2,1;4,4,1;1,4,1;2,1,-1;4,3,-1;4,1,-1"
#: Never edit this link: it stands for those that people have written by hand.
LINK = f"data=typed&rows={SEVEN}&kernel=linear&loss=hard-margin"
XOR = "data=typed&rows=1,1,-1;-1,-1,-1;1,-1,+1;-1,1,+1&loss=hard-margin"


def texts(user, style):
    return [block["text"].replace("**", "") for block in user.blocks("text") if block["style"] == style]


def theorem(user):
    return plain_text(next(block["nodes"] for block in user.blocks("typeset") if block["style"] == "theorem"))


def facts(user):
    return {block["label"]: block["value"] for block in user.blocks("fact")}


def test_the_seven_points_give_the_books_answers(visitor):
    user = visitor("lab", LINK)
    assert not user.notices and f"rows={SEVEN}" in user.entries[0]["query"] and "3 of 7" in user.summary
    assert texts(user, "equation") == ["g(x) = −2 x₁ + 2 x₂ + 1"] and texts(user, "width") == ["margin width 0.707"]
    assert user.words_in("surface") == ["margin's edge", "width 0.707", "boundary", "w"]
    assert not user.blocks("linked-table")
    user.press("Numbers")
    wanted = {"w₁": "−2", "w₂": "2", "b": "1", "‖f‖": "2.8284", "primal value": "4", "dual value": "4"}
    assert wanted.items() <= facts(user).items()
    (table,) = user.blocks("linked-table")
    assert table["rows"][0] == ["1", "3", "4", "+1", "3", "3", "0", "0", "only 0", "only 0", "α = 0"]
    assert table["rows"][1][-3:] == ["[0, ∞)", "[1, 4]", "at a kink"]
    assert user.set("numbers", "gram").blocks("linked-table")[0]["rows"][0][:3] == ["1", "25", "14"]
    assert texts(user.set("x₁", 10).set("x₂", -0.25), "reading") == ["g = −19.5"]
    assert "g(1, 2) = 3" in user.set("probe", "1.001_1.999", live=True).words_in("surface")


def test_xor_needs_a_curved_boundary(visitor):
    user = visitor("lab", f"{XOR}&kernel=linear")
    assert "cannot be separated" in user.summary and user.words_in("surface").count("convex hull") == 2
    witness = next(t for t in user.figure("surface")["data"] if t.get("marker", {}).get("symbol") == "square")
    assert (witness["x"], witness["y"]) == ([0], [0])
    user.set("kernel", "polynomial").set("degree", 2).set("numbers", "function")
    assert texts(user, "equation") == ["g(x) = −x₁x₂"]


def test_hulls_that_are_apart_are_not_blamed(visitor):
    user = visitor("lab", "data=typed&rows=1,1,1;2,2,-1&kernel=linear&loss=hard-margin&bias=none")
    assert "through the origin" in user.summary and "convex hull" not in user.words_in("surface")


@pytest.mark.parametrize("page", ["lab", "studio", "compare", "path"])
def test_typed_points_are_edited_and_kept_on_every_page(visitor, page):
    user = visitor(page, f"{LINK}&snap=0.5").move(0, [3, 4], [2.6, 3.4])
    moved = SEVEN.replace("3,4,1", "2.5,3.5,1", 1)
    assert user.query["rows"] == moved and "points" not in user.query and not user.notices
    assert user.reload().query["rows"] == moved and user.press("Undo").query["rows"] == SEVEN
    assert user.back().query["rows"] == moved
    saved = user.save("representer-experiment.json")
    assert visitor().offer(saved.encode()).press("Open this experiment").query == user.query
    assert user.set("data", "moons").set("data", "typed").query["rows"] == moved


@pytest.mark.parametrize(
    ("bad", "named"),
    [
        ("a,1,1", "“a” is not a number"),
        ("1,1,0", "a label is 1 or −1, not “0”"),
        ("1,1", "it has 2 values"),
        ("1,,1", "it has no x₂"),
        ("1e13,1,1", "“1e13” is beyond"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_is_kept(visitor, bad, named):
    rows = f"0,0,1;{bad};2,2,-1"
    typed_in = visitor("lab", "data=typed").set("rows", rows.replace(",", "\t").replace(";", "\n"))
    for user in (visitor("lab", f"data=typed&rows={rows}"), typed_in):
        assert f"ow 2 was left out: {named}" in user.notices and user.query["rows"] == "0,0,1;2,2,-1"


def test_two_columns_are_a_regression_and_an_empty_table_keeps_its_task(visitor):
    user = visitor("lab", "data=typed&rows=0,1;1,3;2,5&kernel=linear&loss=absolute-error")
    assert texts(user, "equation") == ["g(x) = 2 x + 1"]
    assert user.press("Clear").blocks("sheet")[0]["head"] == ["x", "y"] and "Type or paste" in user.summary
    assert user.press("Undo").set("task", "classification").query["rows"] == "0,1,1;1,3,1;2,5,1"


def test_rows_too_long_for_a_link_stay_in_the_tab_and_the_file(visitor):
    table = np.column_stack([np.random.default_rng(0).random((MAX_ROWS + 5, 2)), np.resize([1, -1], MAX_ROWS + 5)])
    user = visitor("lab", "data=typed").set("rows", "\n".join("\t".join(map(repr, row)) for row in table.tolist()))
    assert f"Rows from {MAX_ROWS + 1} on" in user.notices and user.frame["warning"] and "rows" not in user.query
    opened = visitor().offer(user.reload().save("representer-experiment.json").encode()).press("Open this experiment")
    assert np.array_equal(opened.state["rows"], table[:MAX_ROWS])


coordinates = st.sampled_from([0.0, 1.0, -2.5, 1e-9, 1e12, 2020.0]) | st.floats(-9, 9).map(lambda x: round(x, 7) + 0.0)


@settings(max_examples=60)
@given(
    st.lists(st.tuples(coordinates, coordinates, st.sampled_from([1.0, -1.0])), max_size=5),
    st.sampled_from([2, 3]),
    st.sampled_from(["kernel=linear", "kernel=linear&loss=hard-margin", "kernel=polynomial", "loss=hard-margin"]),
    st.sampled_from(["points", "function", "gram"]),
)
def test_any_typed_points_are_fitted_as_given_and_in_view(visitor, rows, width, model, part):
    rows = tuple(row[:width] for row in rows)
    user = visitor("lab", f"data=typed&rows={ROWS.write(rows)}&{model}&numbers={part}&at=1_1")
    points, plane = user.experiment.points, user.experiment.plane
    assert user.state["rows"] == rows and user.summary
    assert not plane.standardised and plane == user.experiment.dataset.plane
    assert points.xy.tolist() == [list(row[:2]) for row in rows]


def test_c_can_be_typed_beyond_its_slider(visitor):
    user = visitor("lab", LINK.replace("hard-margin", "hinge")).set("C", "1e6")
    assert user.state["C"] == 1e6 and user.blocks("slider")[0]["high"] == 1e4
    assert texts(user, "equation") == ["g(x) = −2 x₁ + 2 x₂ + 1"]
    assert "outside the range 0.001 to 1000000" in user.set("C", "2e6").notices
    assert "could mean 1500 or 1.500" in user.set("C", "1,500").notices
    assert "not a number" in visitor("lab", "C=0,5").notices


def test_the_hard_margin_on_the_other_pages(visitor):
    assert "C has no effect" in visitor("path", LINK).view["hint"]
    assert "infinite slope" in visitor("studio", LINK).frame["warning"]
    assert "Hard margin 2.5 (no box)" in visitor("compare", f"{LINK}&losses=hinge,hard-margin").summary


def test_slack_reaches_from_each_point_to_its_edge_of_the_margin(visitor):
    user = visitor("lab", "data=overlap&n=20&kernel=linear&numbers=points")
    solution = user.solution
    trace = user.line("surface", "slack")
    ends = np.column_stack([trace["x"][1::3], trace["y"][1::3]])
    short = solution.settled_u < 1
    assert short.any() and np.allclose(solution.decision_function(ends), solution.problem.y[short], atol=1e-3)


def test_a_long_table_comes_in_pages_and_a_drag_leaves_the_controls_alone(visitor):
    user = visitor("lab", "n=250&numbers=points").set("from", 201)
    assert [row[0] for row in user.blocks("linked-table")[0]["rows"]] == [str(k) for k in range(201, 251)]
    user = visitor("lab", LINK)
    move = {"type": "move", "target": "edit", "id": 0, "start": [3, 4], "to": [3, 3.5], "reach": [0, 0], "live": True}
    view = user.visit.receive({"seq": user.seq + 1, "events": [move], "lit": None})["view"]
    assert "cells" in view and not {"settings", "below"} & view.keys()


def test_the_saved_files_carry_the_numbers(visitor):
    user = visitor("lab", LINK)
    first = next(csv.DictReader(io.StringIO(user.save("representer-points.csv"))))
    found = [float(first[key]) for key in ("w1", "w2", "b", "margin_width", "primal", "dual", "slack")]
    assert np.allclose(found, [-2, 2, 1, 0.5**0.5, 4, 4, 0]) and first["function"] == "g(x) = −2 x₁ + 2 x₂ + 1"
    for name in ("representer_fit.py", "representer-fit.html"):
        assert first["function"] in user.save(name) and "argin width" in user.save(name)


def test_the_first_screen_names_the_model_and_leads_to_the_course(visitor):
    user = visitor()
    assert facts(user)["support vectors"] == "16" and user.blocks("slider")[1]["note"] == "γ = 2"
    assert theorem(user).startswith("Support vector machine")
    assert theorem(user.set("loss", "logistic")).startswith("Kernel logistic regression")
    assert ROUTES[user.press("Start the course").view["page"]].section == "Learn"


def test_the_glossary_gives_each_spelling_one_meaning(visitor):
    spellings = [word for term in visitor().blocks("glossary")[0]["terms"] for word in term["spellings"]]
    assert len(set(spellings)) == len(spellings) and {"α", "V", "∂V", "g", "λ", "σ", "kink", "box"} <= set(spellings)
    assert all(re.search(symbol, json.dumps(glossary.rows(), ensure_ascii=False)) for symbol in ("ρ", "f⊥", "⟨·,·⟩"))


def test_a_w_that_is_only_rounding_has_no_margin_to_measure(visitor):
    link = "data=typed&rows=0.1,0.2,1;1.1,1.3,1;0.1,1.3,-1;1.1,0.2,-1&kernel=linear&C=1"
    user = visitor("lab", f"{link}&numbers=points")
    assert (facts(user)["‖f‖"], facts(user)["margin width"]) == ("0", "∞")
    assert "w" not in user.words_in("surface")
    step = lesson(f"```{{lab}} {link}\n```\nNorm {{{{ norm }}}}, width {{{{ margin_width }}}}.")
    assert "Norm 0, width ∞." in words_on(student(step))
