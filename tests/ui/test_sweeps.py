"""The path page along any slider, over several samples."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from representer import core
from representer.ui.explore import sampled

FEW = "n=20&losses=hinge,logistic"


@pytest.fixture(autouse=True)
def few_fits(monkeypatch):
    monkeypatch.setattr(sampled, "SAMPLES", 2)
    monkeypatch.setitem(sampled.OWN_STOPS, "n", (10, 40))


def traces(tab, name, mode):
    return [trace for trace in tab.figure(name)["data"] if trace["mode"] == mode]


def offered(tab):
    """The sliders in the menu, which also has the map."""
    menu = next(block for block in tab.blocks("select") if block["name"] == "along")
    return [option["value"] for option in menu["options"] if option["value"] != "grid"]


def test_the_lines_and_bands_are_those_of_real_fits(visitor):
    tab = visitor("path", f"{FEW}&data=blobs&along=flip")
    samples = [core.dataset("blobs", n=20, seed=seed, flip=0.25) for seed in (0, 1)]
    fits = [core.fit(data.X, data.y) for data in samples]
    shares = [5 * len(fit.support) for fit in fits]
    errors = [
        100 * np.mean(fit.decision_function(d.X_test) * d.y_test <= 0) for fit, d in zip(fits, samples, strict=True)
    ]
    for name, values in (("shares", shares), ("errors", errors)):
        line, band = traces(tab, name, "lines")[0], traces(tab, name, "none")[0]
        assert_allclose(line["y"][line["x"].index(0.25)], np.mean(values), atol=0.01)
        assert_allclose([y for x, y in zip(band["x"], band["y"], strict=True) if x == 0.25], sorted(values), atol=0.01)
    bayes = traces(tab, "errors", "lines")[-1]
    assert_allclose(bayes["y"], 100 * np.array(bayes["x"]))


@pytest.mark.parametrize("query", [FEW, "data=wave&n=20&kernel=polynomial&losses=huber,pinball"])
def test_every_slider_on_offer_can_be_swept(visitor, query):
    tab = visitor("path", f"{query}&samples=1")
    assert {"C", "n", "noise", "cap"} < set(offered(tab)) and {"epsilon", "width"} & set(offered(tab))
    for key in offered(tab):
        tab.set("along", key)
        assert tab.query["along"] == key and key in [block["name"] for block in tab.blocks("slider")]
        assert any(y is not None for y in traces(tab, "shares", "lines")[0]["y"]) and not tab.notices


def test_a_sweep_along_the_weight_is_of_weighted_fits(visitor):
    tab = visitor("path", f"{FEW}&along=weight")
    samples = [core.dataset("moons", n=20, seed=seed) for seed in (0, 1)]
    fits = [core.fit(data.X, data.y, sample_weight=np.where(data.y > 0, 0.05, 1)) for data in samples]
    assert traces(tab, "shares", "lines")[0]["y"][0] == pytest.approx(np.mean([5 * len(f.support) for f in fits]))


def test_moving_the_cursor_fits_nothing_again(visitor):
    tab = visitor("path", f"{FEW}&along=noise")
    before, tab.waits = tab.figure("errors"), False
    assert tab.set("noise", 0.5).figure("errors") == before and not tab.frame["unfinished"]


def test_along_c_the_losses_are_compared_by_sparsity_and_error(visitor):
    tab = visitor("path", f"{FEW}&samples=1")
    logistic = [trace for trace in traces(tab, "trade", "lines") if len(trace["x"]) > 3][1]
    assert set(logistic["x"]) == {100} and logistic["y"] == pytest.approx(
        traces(tab, "errors", "lines")[1]["y"], abs=0.01
    )
    assert "Logistic" in tab.view["hint"] and "100% support vectors" in tab.view["hint"]
    samples = [core.dataset("moons", n=20, seed=seed) for seed in (0, 1)]
    whole = [np.mean(core.fit(d.X, d.y, core.Logistic()).decision_function(d.X_test) * d.y_test <= 0) for d in samples]
    pruned = traces(tab, "pruning", "lines")[1]
    assert pruned["y"][-1] == pytest.approx(100 * np.mean(whole), abs=0.01) and pruned["y"][0] > pruned["y"][-1]


def test_points_that_cannot_be_drawn_again_have_one_sample(visitor):
    tab = visitor("path", f"{FEW}&along=cap").add([0, 0])
    assert (
        "one sample and no band" in tab.view["hint"] and not traces(tab, "shares", "none") and "n" not in offered(tab)
    )
    typed = visitor("path", "data=typed&rows=0,0,1;1,1,-1&samples=1")
    assert any("no held-out points" in block["text"] for block in typed.blocks("text"))


def test_a_link_to_a_slider_that_is_not_there_says_so(visitor):
    tab = visitor("path", "data=wave&n=10&along=flip&samples=1")
    assert "along: these data, losses and kernel have no such slider" in tab.notices and tab.query["along"] == "C"


def test_compare_leads_to_its_own_losses_over_many_samples(visitor):
    user = visitor("compare", "n=12&losses=hinge,square").press("Compare over many samples")
    assert (user.state["n"], user.state["losses"]) == (12, ("hinge", "square")) and user.figure("trade")["data"]
