"""Compare's columns along any key, and its plot of the losses."""

import numpy as np
import pytest

from representer import core
from representer.core.figures import losses
from tests.ui.conftest import walk

DATA = core.dataset("moons", n=20)


def rows_of(user):
    (table,) = user.view["cells"][-1]["blocks"]
    return {row[0]: dict(zip(table["head"], row, strict=True)) for row in table["rows"]}


def controls_of(user):
    return [block.get("name") for block in walk(user.view["top"])]


@pytest.mark.parametrize(
    ("link", "models"),
    [
        ("vary=C&values=0.1,30", {"C = 0.1": {"C": 0.1}, "C = 30": {"C": 30}}),
        ("vary=sigma&values=2,.1", {"σ = 2": {"kernel": core.Gaussian(2)}, "σ = 0.1": {"kernel": core.Gaussian(0.1)}}),
        (
            "vary=kernel&values=linear,polynomial&degree=2",
            {"Linear": {"kernel": core.Linear()}, "Polynomial": {"kernel": core.Polynomial(2)}},
        ),
    ],
)
def test_each_column_is_the_fit_with_its_own_value(visitor, link, models):
    user = visitor("compare", f"n=20&loss=squared-hinge&{link}")
    rows = rows_of(user)
    assert not user.notices and list(rows) == list(models)
    for label, model in models.items():
        solution = core.fit(DATA.X, DATA.y, core.SquaredHinge(), **{"kernel": core.Gaussian(0.5), "C": 10} | model)
        assert f"{len(solution.support)} ({label})" in user.summary
        assert float(rows[label]["Largest |α|"]) == pytest.approx(solution.alpha.max(), rel=0.01)
    assert user.state["vary"] not in controls_of(user) and {"values", "loss"} <= set(controls_of(user))
    assert visitor("compare", user.query).screen == user.screen


def test_a_link_and_the_sliders_hold_the_parameters_of_every_kernel_shown(visitor):
    user = visitor("compare", "n=20&kernel=linear").set("vary", "kernel").set("sigma", 2).set("degree", 5)
    assert {"sigma", "degree", "offset"} <= set(controls_of(user))
    assert {"values": "linear,polynomial,gaussian", "sigma": "2", "degree": "5"}.items() <= user.query.items()
    assert {"vary", "values", "sigma"}.isdisjoint(user.set("vary", "loss").query)


@pytest.mark.parametrize(
    ("text", "told"), [("1", "add one"), ("1, 1.0", "add one"), ("1 2 3 4 5", "drop one"), ("1,x", "not a number")]
)
def test_values_that_cannot_be_columns_are_refused(visitor, text, told):
    user = visitor("compare", "n=8&vary=C&values=2,3").set("values", text)
    assert told in user.notices and user.state["values"] == ("2", "3")
    assert told in visitor("compare", {"n": 8, "vary": "C", "values": text}).notices


def test_a_width_can_vary_only_while_the_kernel_has_one(visitor):
    assert "this kernel has no sigma" in visitor("compare", "n=8&vary=sigma&kernel=linear").notices
    assert visitor("compare", "n=8&vary=sigma").set("kernel", "linear").state["vary"] == "loss"


def test_a_typed_kernel_has_its_box_and_a_column_that_fails_says_why(visitor):
    user = visitor("compare", "n=8&vary=kernel&values=linear,formula,features").set("formula", "max(x1, s1)")
    assert [box["name"] for box in user.blocks("form")] == ["formula", "features"]
    assert rows_of(user)["Formula"]["Zeros"] == "no fit" and "not a kernel" in str(user.view["cells"])
    assert visitor("compare", user.query).screen == user.screen


def test_the_columns_come_first_in_the_table(visitor):
    assert list(rows_of(visitor("compare", "n=8&losses=logistic,square")))[:3] == ["Logistic", "Square", "Hinge"]


def test_the_losses_share_a_plot_with_the_zero_one_loss(visitor):
    user = visitor("compare", "n=8&losses=hinge,logistic,hard-margin&overlay=1")
    assert user.words_in("losses") == ["0–1 loss", "Hinge", "Logistic", "Hard margin"]
    line = user.line("losses", "Logistic")
    np.testing.assert_allclose(line["y"], core.Logistic().value(line["x"]), atol=5e-3)
    assert "No loss here is ever below it" in user.view["hint"]
    assert "Smooth hinge can charge only 0.75" in user.set("losses", "hinge,smooth-hinge").view["hint"]
    assert "0–1 loss" not in user.set("data", "wave").words_in("losses")


@pytest.mark.parametrize(
    "loss",
    [
        *(kind() for kind in core.LOSSES.values() if kind().task == "classification"),
        core.Capped(core.Hinge(), 0.4),
        core.PiecewiseLoss([(0, -1), (0, 0)]),
        core.PiecewiseLoss([(-1, -3), (-1, 3)]),
    ],
    ids=repr,
)
def test_the_least_charge_for_a_mistake(loss):
    assert losses.least_for_a_mistake(loss) == pytest.approx(loss.value(np.linspace(-5, 0, 501)).min())
