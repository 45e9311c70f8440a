"""What is said beside a result: another optimal α, one class everywhere, and units."""

import csv
import io
import re
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from representer import core
from representer.core import exports
from representer.core.data.datasets import load
from representer.core.explain import caveats, quantities
from representer.core.explain.equation import equation
from representer.core.explain.text import number, percent

SEVEN = "data=typed&rows=3,4,1;2,2,1;4,4,1;1,4,1;2,1,-1;4,3,-1;4,1,-1&kernel=linear&loss=hard-margin"
LOPSIDED = "data=lopsided&kernel=linear&C=0.1"


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def column(user, name):
    (table,) = user.blocks("linked-table")
    return [row[table["head"].index(name)] for row in table["rows"]]


def test_a_plain_fit_has_no_caveat(visitor):
    user = visitor()
    assert user.summary.endswith("is flat.") and user.words_in("surface") == [
        "margin's edge",
        "boundary",
    ]
    assert "Another α" not in [button["label"] for button in user.blocks("button")]


@pytest.mark.parametrize("page", ["lab", "studio", "path"])
def test_alpha_is_said_not_to_be_unique(visitor, page):
    summary = visitor(page, SEVEN.replace("hard-margin", "hinge")).summary
    assert re.search("α is not unique.*zeros", summary)


def test_another_alpha_reaches_every_panel_file_and_link(visitor):
    user = visitor("lab", f"{SEVEN}&numbers=points")
    first, seen = column(user, "α"), []
    assert column(user, "α optimal")[:2] == ["only 0", "[1, 4]"]
    while column(user.press("Another α"), "α") != first:
        shown = list(map(float, column(user, "α")))
        seen.append(shown)
        assert user.summary.startswith("4 of 7") and "α is not unique" in user.summary
        assert "before" not in user.words_in("surface")
        marks = [trace for trace in user.figure("subgradient")["data"] if "customdata" in trace]
        drawn = {i: alpha for trace in marks for i, alpha in zip(trace["customdata"], trace["y"], strict=True)}
        assert_allclose([drawn[i] for i in range(7)], shown, atol=1e-3)
        assert column(visitor("lab", user.query), "α") == column(user, "α")
        saved = rows_of(user.save("representer-points.csv"))
        assert_allclose([float(row["alpha"]) for row in saved], shown)
        assert "α is not unique" in saved[0]["notes"] and "α is not unique" in user.save("representer-fit.html")
        exec(user.save("representer_fit.py"), made := {"__name__": "saved"})
        assert_allclose(made["solution"].alpha, shown)
    assert sorted(seen) == [[0, 1, 3, 0, 0, 4, 0], [0, 4, 0, 0, 3, 1, 0]] and "optimum" not in user.query


def test_a_number_past_the_last_optimum_shows_the_first(visitor):
    assert visitor("lab", f"{SEVEN}&optimum=6").summary == visitor("lab", SEVEN).summary


def test_a_margins_edge_does_not_pass_for_the_boundary(visitor):
    user = visitor("lab", LOPSIDED)
    assert "predicts one class everywhere on the plot" in user.summary
    assert user.words_in("surface") == ["margin's edge", "No boundary: all is −1"]
    for name in ("representer-points.csv", "representer_fit.py", "representer-fit.html"):
        assert "predicts one class everywhere on the plot" in user.save(name)


@pytest.mark.parametrize(
    ("query", "claim"),
    [
        ("data=lopsided&kernel=constant", "predicts one class everywhere."),
        ("data=lopsided&kernel=linear&C=0.001&loss=logistic", "predicts one class everywhere on the plot."),
        ("data=typed&rows=0,0,1;1,1,1;0,1,-1;1,0,-1&kernel=linear&loss=square", "g = 0 everywhere"),
        ("data=penguins&seed=218&kernel=linear&C=6300&bias=quadratic", "h is not unique"),
    ],
)
def test_the_claim_is_as_wide_as_is_true(visitor, query, claim):
    assert claim in visitor("lab", query).summary


def test_a_boundary_in_sight_limits_the_claim_to_the_points():
    solution = core.fit([[0], [1], [2], [3], [4]], [1, 1, 1, -1, 1], core.Square(), core.Linear())
    assert solution.decision_function([[9]]) < 0
    assert caveats.one_class(solution) == "**It predicts one class for every training point.**"


@pytest.mark.parametrize("name", ["penguins", "penguin-mass"])
@pytest.mark.parametrize("kernel", [core.Linear(), core.Polynomial(2), core.Gaussian()], ids=repr)
def test_the_sentence_has_the_equations_b(name, kernel):
    data = load(name)
    points = data.train.take(slice(20))
    if points.labels is not None:
        points = data.train.take(
            np.r_[np.flatnonzero(data.train.labels > 0)[:9], np.flatnonzero(data.train.labels < 0)[:9]]
        )
    loss = core.AbsoluteError() if points.labels is None else core.Hinge()
    solution = core.fit(*data.plane.arrays(points), loss, kernel, C=0.001)
    told = re.search(r"all of \[(.*), (.*)\] is optimal, and (.*) is shown", caveats.bias(solution, data.plane))
    low, high, b = (float(text.replace("−", "-").replace(",", "")) for text in told.groups())
    constant = float("".join(equation(solution, data.plane).split()[-2:]).replace("−", "-"))
    assert b == pytest.approx(constant, rel=5e-3) and low < b < high
    width = np.ptp(solution.bias_interval) * (data.plane.y.scale if points.labels is None else 1)
    assert high - low == pytest.approx(width, rel=0.2)


def test_a_regressions_function_shows_the_tables_alpha(visitor):
    user = visitor("lab", "data=penguin-mass&numbers=points")
    alpha = next(text for text in column(user, "α") if text != "0")
    texts = [block["text"].replace("\u00a0", " ") for block in user.set("numbers", "function").blocks("text")]
    assert any(f" × ({alpha} K(x, " in text for text in texts)
    assert sum("Units:" in text for text in texts) == 1


@pytest.mark.parametrize("name", ["moons", "wave"])
@pytest.mark.parametrize("titles", [("y", "x"), ("Alpha ", "row"), ("a", "a"), ("g", "g (input 1)"), ("b", "notes")])
def test_no_two_columns_of_a_csv_have_one_name(name, titles):
    data = load(name, 10)
    plane = replace(data.plane, x=replace(data.plane.x, title=titles[0]), y=replace(data.plane.y, title=titles[1]))
    loss = core.Hinge() if name == "moons" else core.Huber()
    solution = core.fit(*plane.arrays(data.train), loss, core.Linear())
    head, first, *_ = csv.reader(io.StringIO(exports.table(solution, data.train, plane)))
    assert len({name.strip().lower() for name in head}) == len(head)
    assert all(map(str.startswith, head[1:3], titles)) and list(map(float, first[1:3])) == data.train.xy[0].tolist()
    assert float(first[head.index("alpha")]) == solution.alpha[0]
    assert quantities.units(solution, plane) in first[head.index("notes")]


def test_a_half_rounds_away_from_zero():
    assert [number(0.125, 2), number(2.675), number(-1.125), percent(1 / 16)] == ["0.13", "2.68", "−1.13", "6.3%"]


@pytest.mark.parametrize(
    ("query", "narrow", "no_class"),
    [("n=20&sigma=0.001", True, True), ("n=21&sigma=0.001", True, False), ("n=20&sigma=0.05", False, False)],
)
def test_a_kernel_too_narrow_to_draw_says_so(visitor, query, narrow, no_class):
    summary = visitor("lab", query).summary
    assert ("too small for the plot" in summary, "counts as wrong" in summary) == (narrow, no_class)
