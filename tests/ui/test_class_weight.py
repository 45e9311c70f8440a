"""What the pages show under a weight for the +1 class."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from representer.core.figures.style import ALPHA, NEGATIVE, POSITIVE

LOPSIDED = "data=lopsided&n=40&kernel=linear&C=0.1&weight=9"


def legend(user, name):
    return [key["text"] for cell in user.view["cells"] if cell["name"] == name for key in cell["legend"]]


def lines(user, panel, colour):
    return [trace for trace in user.figure(panel)["data"] if trace.get("line", {}).get("color") == colour]


def marks(user, panel):
    traces = (trace for trace in user.figure(panel)["data"] if "customdata" in trace)
    return np.array(sorted(row for t in traces for row in zip(t["customdata"], t["x"], t["y"], strict=True)))[:, 1:]


def test_each_class_has_its_own_box_and_graph(visitor):
    user = visitor("lab", LOPSIDED)
    assert legend(user, "bounds") == ["+1: box [0, 9 C]", "−1: box [0, C]"]
    for colour, end in ((POSITIVE, 0.9), (NEGATIVE, 0.1)):
        assert set(lines(user, "bounds", colour)[0]["x"]) == {end, None}
    assert sorted(max(graph["y"]) for graph in lines(user, "subgradient", ALPHA)) == [0.1, 0.9]
    assert "yaxis2" not in user.figure("subgradient")["layout"]
    assert_allclose(marks(user, "bounds")[:, 0], user.solution.alpha, atol=1e-4)
    assert_allclose(marks(user, "subgradient")[:, 1], user.solution.alpha, atol=1e-4)
    assert "in class +1" in str(user.view["statement"])


def test_a_loss_with_no_box_has_one_floor(visitor):
    assert legend(visitor("lab", f"{LOPSIDED}&loss=squared-hinge"), "bounds") == []


def test_the_hard_margin_is_as_it_was(visitor):
    plain, weighted = (visitor("lab", f"data=blobs&n=20&loss=hard-margin&weight={weight}") for weight in (1, 9))
    assert all(plain.view[part] == weighted.view[part] for part in ("cells", "statement", "bottom", "notes"))
    assert any("no effect on the hard margin" in block["text"] for block in weighted.blocks("text"))


def test_the_studio_puts_both_classes_on_one_slope_and_names_both_boxes(visitor):
    user = visitor("studio", LOPSIDED)
    assert_allclose(marks(user, "slope")[user.solution.u < 0.99, 1], -1)
    assert "[0, 9 C] for class +1 and [0, C] for class −1" in str(user.blocks("table"))
    assert user.go("studio", "challenge=kink-dense&weight=9").state["weight"] == 1


@pytest.mark.parametrize("flip", [0, 0.05])
def test_the_truth_gains_the_best_boundary_for_the_weight(visitor, flip):
    user = visitor("lab", f"data=overlap&n=6&weight=4&truth=1&flip={flip}")
    for name, eta in (("best for this weight", 0.2), ("Bayes boundary", 0.5)):
        line = user.line("surface", name)
        places = [(x, y) for x, y in zip(line["x"], line["y"], strict=True) if x is not None]
        assert_allclose(user.experiment.dataset.truth(places), eta, atol=0.005)


def test_flips_can_leave_a_weight_no_boundary(visitor):
    user = visitor("lab", "data=overlap&n=6&weight=4&truth=1&flip=0.3")
    assert "best for this weight: all is +1" in legend(user, "surface")


def test_the_predicted_share_follows_the_weight(visitor):
    """A tenth flipped: 0.1 × (1 + 3) on the −1 side, and 0.1 × (1 + 1/3) on the other."""
    user = visitor("lab", "n=10")
    user.waits = False
    user.go("how-sparse", "data=blobs&flip=0.1&C=1&weight=3")
    assert "26.7%" in user.summary
    price = next(trace for trace in user.figure("price")["data"] if trace.get("line", {}).get("width") == 3)
    assert np.interp([0.24, 0.26], price["x"], price["y"]).tolist() == [-1, 1]


def test_a_slide_shows_a_weight_that_is_in_use(visitor):
    def sliders(user):
        return [block["name"] for block in user.blocks("slider")]

    user = visitor("lab", f"{LOPSIDED}&lecture=1")
    assert sliders(user) == sliders(user.set("weight", 1, live=True)) == ["C", "weight"]
    assert sliders(visitor("lab", "n=10&kernel=linear&lecture=1")) == ["C"]


def test_the_margin_is_not_measured_where_probabilities_take_its_place(visitor):
    user = visitor("lab", f"{LOPSIDED}&loss=logistic&numbers=errors")
    assert any("width" in words for words in user.words_in("surface"))
    assert not any("width" in words for words in user.set("probabilities", 1).words_in("surface"))
