"""The path page's map of C and the kernel's parameter."""

from functools import cache

import numpy as np
import pytest

from representer import core
from representer.core.evaluation import grid as search
from representer.core.explain.text import number, percent
from representer.ui.explore import grid

MAP = "along=grid&n=20"


@pytest.fixture(autouse=True)
def few_squares(monkeypatch):
    monkeypatch.setattr(search, "SIGMAS", (0.1, 0.5, 2))
    for module in (search, grid):
        monkeypatch.setattr(module, "CS", (0.1, 1, 10))
    for shared in ("_latest", "_least"):
        monkeypatch.setattr(grid, shared, cache(getattr(grid, shared).__wrapped__))


def cell(tab):
    return next(cell for cell in tab.view["cells"] if cell["name"] == "map")


def legend(tab):
    return [key["text"] for key in cell(tab)["legend"]]


def facts(tab):
    return {block["label"]: block["value"] for block in tab.blocks("fact")}


def shade_of(tab, column, row):
    """The legend's name for the shade that is drawn over this square."""
    fills = [trace for trace in tab.figure("map")["data"] if "fillcolor" in trace]
    corners = [list(zip(trace["x"][::6], trace["y"][::6], strict=True)) for trace in fills]
    (fill,) = (trace for trace, own in zip(fills, corners, strict=True) if (column - 0.5, row - 0.5) in own)
    return next(key["text"] for key in cell(tab)["legend"] if key.get("fillcolor") == fill["fillcolor"])


def is_within(value, name):
    ends = [float(end) for end in name.strip("≤> %").split("–")]
    return value <= ends[0] if "≤" in name else value > ends[0] if ">" in name else ends[0] < value <= ends[1]


@pytest.mark.parametrize(
    ("colour", "fact", "scale"),
    [
        ("cross-validated", "cross-validated error", 1),
        ("validation", "test error", 1),
        ("support", "support vectors", 5),
    ],
)
def test_each_squares_shade_is_that_of_its_fit(visitor, colour, fact, scale):
    tab = visitor("path", f"{MAP}&colour={colour}")
    for column, row in np.ndindex(3, 3):
        tab.set("square", f"{column}_{row}")
        assert cell(tab)["squares"]["at"] == [column, row]
        assert is_within(scale * float(facts(tab)[fact].rstrip("%")), shade_of(tab, column, row))


@pytest.mark.parametrize(("name", "weight"), [("moons", 1), ("lopsided", 9)])
def test_the_best_square_is_the_librarys_and_is_called_optimistic(visitor, name, weight):
    tab = visitor("path", f"{MAP}&data={name}&weight={weight}").press("Go to the best")
    data = core.dataset(name, n=20)
    best = search.grid_search(data.X, data.y, sample_weight=np.where(data.y > 0, weight, 1))
    assert (tab.state["C"], tab.state["sigma"]) == (best.C, best.kernel.sigma)
    assert f"best: {percent(best.error)}" in legend(tab) and facts(tab)["cross-validated error"] == percent(best.error)
    assert "optimistic. The test points played no part" in tab.view["hint"]
    assert grid.cross_validated(tab.experiment) == best.error


def test_the_weight_reaches_the_path_and_its_folds(visitor):
    tab = visitor("path", "data=lopsided&n=20&kernel=linear&C=0.1&weight=9&losses=hinge,square")
    data = core.dataset("lopsided", n=20)
    plain, weighted = (
        search.cross_validate(data.X, data.y, kernel=core.Linear(), C=0.001, sample_weight=np.where(data.y > 0, w, 1))
        for w in (1, 20)
    )
    assert plain != weighted
    assert tab.set("weight", 20).line("errors", "cross-validated")["y"][0] == pytest.approx(100 * weighted)


def test_pointing_shows_a_fit_and_changes_nothing(visitor):
    tab = visitor("path", MAP)
    link, shades, tab.waits = tab.query, tab.figure("map")["data"][:-1], False
    tab.set("square", "0_2", live=True)
    assert tab.view["cells"][0]["title"] == "The fit at C = 0.1, σ = 2" and not tab.frame["unfinished"]
    assert tab.figure("map")["data"][:-1] == shades
    assert tab.send({"type": "cancel"}).query == link and cell(tab)["squares"]["at"] == [2, 1]
    assert "not a square" in tab.set("square", "3_0").notices


def test_a_finished_map_of_the_apps_own_data_is_shared(visitor, monkeypatch):
    first = visitor("path", MAP)
    monkeypatch.setattr(search.Grid, "_fit", None)
    assert visitor("path", MAP).figure("map") == first.figure("map")


def test_a_fit_between_or_beyond_the_squares_has_no_number_from_the_map(visitor):
    tab = visitor("path", f"{MAP}&C=3")
    assert 1 < cell(tab)["squares"]["at"][0] < 2 and "cross-validated error" not in facts(tab)
    assert "The fit shown is off the map" in legend(tab.set("C", 1e5)) and "cross-validated error" not in facts(tab)


def test_regression_is_in_the_targets_own_units(visitor):
    tab = visitor("path", "along=grid&data=penguin-mass&kernel=linear&colour=validation").press("Go to the best")
    assert facts(tab)["validation RMSE"] == facts(tab)["test RMSE"] and float(facts(tab)["test RMSE"]) > 100
    assert "made this choice, so the test error is now optimistic" in tab.view["hint"]


def test_an_upload_is_mapped(visitor):
    rows = "\n".join(f"{40 + i},{i * 7 % 11}.5,{'ab'[i % 3 == 0]}" for i in range(24))
    tab = visitor("path", MAP).offer(f"length,depth,kind\n{rows}".encode()).send({"type": "use-data"})
    X, y = tab.experiment.plane.arrays(tab.experiment.points)
    assert tab.query["data"] == "upload" and f"best: {percent(search.grid_search(X, y).error)}" in legend(tab)


@pytest.mark.parametrize(
    ("query", "shape", "words"),
    [
        ("kernel=linear", (3, 1), "has the least"),
        ("kernel=polynomial", (3, 3), ", degree = "),
        ("loss=hard-margin", (1, 3), "**σ = "),
        ("loss=hard-margin&kernel=linear&data=blobs", (1, 1), "nothing to choose"),
        ("loss=hard-margin&kernel=linear&data=xor", (1, 1), "No square has a certified fit"),
        ("cap=1.5", (3, 3), "has the least"),
        ("n=9", (3, 3), "too few points"),
        ("n=10&data=lopsided&loss=logistic", (3, 3), "One class has a single point"),
        ("data=typed&rows=" + ";".join(f"{k},0,1" for k in range(10)), (3, 3), "the same label"),
    ],
)
def test_every_kind_of_experiment_has_a_map_or_a_reason(visitor, query, shape, words):
    tab = visitor("path", f"along=grid&{query}" + ("" if "n=" in query[:2] or "rows" in query else "&n=20"))
    squares = cell(tab)["squares"]
    assert (squares["columns"], squares["rows"]) == shape and words in tab.view["hint"] and not tab.notices


def test_a_whole_parameter_has_only_whole_values(visitor):
    tab = visitor("path", f"{MAP}&kernel=polynomial").set("square", "0_2")
    assert tab.query["degree"] == "6" and tab.figure("map")["layout"]["yaxis"]["ticktext"] == ["1", "4", "6"]


def test_no_points_and_no_test_points_are_explained(visitor):
    tab = visitor("path", "along=grid&data=typed&colour=validation")
    assert "no test points" in tab.notices and any("needs some points" in b["text"] for b in tab.blocks("text"))


def twins(tab):
    return {block["twin"]["label"]: block["twin"] for block in tab.blocks("slider") if "twin" in block}


@pytest.mark.parametrize(
    ("query", "name", "symbol", "typed", "key", "value"),
    [
        ("n=20", "lambda", "λ", 0.01, "C", 2.5),
        ("n=20", "lambda", "λ", 0.003, "C", 25 / 3),
        ("n=20", "gamma", "γ", 50, "sigma", 0.1),
        ("n=20", "gamma", "γ", 500_000, "sigma", 0.001),
        ("n=20&kernel=laplacian", "gamma", "γ", 3, "sigma", 1 / 3),
    ],
)
def test_lambda_and_gamma_can_be_typed(visitor, query, name, symbol, typed, key, value):
    tab = visitor("lab", query).set(name, typed).reload()
    assert tab.state[key] == pytest.approx(value, rel=1e-9) and not tab.notices
    assert twins(tab)[symbol]["value"] == pytest.approx(typed, rel=2e-9)
    assert twins(tab)[symbol]["text"] == number(typed).replace(",", "")


@pytest.mark.parametrize(
    ("query", "name", "typed", "words"),
    [
        ("n=20", "lambda", "0", "outside the range 2.5e−8 to 25"),
        ("n=20", "gamma", "-1", "outside the range 0.005 to 500,000"),
        ("n=20", "gamma", "wide", "not a number"),
        ("n=20", "sigma", "0.0009", "outside the range 0.001 to 10"),
        ("n=20&kernel=linear", "gamma", "1", "has no γ"),
        ("data=typed", "lambda", "1", "at least one point"),
    ],
)
def test_a_lambda_or_gamma_that_cannot_be_used_is_refused(visitor, query, name, typed, words):
    tab = visitor("lab", query)
    link = tab.query
    assert words in tab.set(name, typed).notices and tab.query == link


def test_a_test_point_with_no_g_counts_on_the_map_as_it_does_in_the_result(visitor):
    partly = "along=grid&n=6&colour=validation&kernel=features&features=log(x1%2B1.6)"
    tab = visitor("path", partly)
    assert np.isnan(tab.solution.decision_function(core.dataset("moons", n=6).X_test)).any()
    facts = {block["label"]: block["value"] for block in tab.blocks("fact")}
    assert facts["validation error"] == facts["test error"]
    assert "g has no value" in visitor("path", f"{partly}&data=wave&n=2&features=log(x%2B1.5)").view["hint"]
