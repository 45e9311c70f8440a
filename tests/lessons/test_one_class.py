import numpy as np
import pytest

from representer.core.data.datasets import Points
from representer.ui.state.packing import pack
from tests.lessons.claims import check_claim, check_number, facts, near, right_answers, step_names


def counts(f, nu):
    return f["outside"] <= round(nu * 50, 9) <= f["α > 0"] and near(f["ν n"], nu * 50)


def origin(f, apart):
    return (
        near(f["cosine"], np.exp(-(apart**2) / 2))
        and near(f["distance"], np.sqrt((1 + f["cosine"]) / 2))
        and near(f["scores"], f["rho"])
    )


def density(f, nu):
    if nu > 0.2:
        return (f["gap"] < 1e-9) == (nu == 1)
    clusters = f["x"][f["x"] < 0], f["x"][f["x"] > 0]
    ends = {end for cluster in clusters for end in (cluster.min(), cluster.max())}
    return ends < set(f["used"]) and len(f["used"]) <= 6


# What must hold of each step's facts f, at any values of the controls that it names.
CLAIMS = {
    "usual": counts,
    "origin": origin,
    "counts": counts,
    "density": density,
    # Narrower bumps than the opening ones can leave a hole under the opening probe.
    "probe": lambda f, sigma, probe: (f["usual"] or sigma < 0.4) if probe == ((0.9, 0.75),) else not f["usual"],
}


@pytest.mark.parametrize("step", step_names("one_class"))
def test_claims(step):
    check_claim("one_class", step, CLAIMS[step])


def test_choices():
    assert {step: right for step, right in right_answers("one_class").items() if isinstance(right, str)} == {
        "probe": "novel"
    }


@pytest.mark.parametrize(("step", "right", "wrong"), [("origin", 0.71, 1), ("counts", 25, 24), ("density", "1/20", 0)])
def test_numbers(step, right, wrong):
    check_number("one_class", step, right, wrong)


def test_wide_bumps_make_the_middle_usual():
    assert facts("one_class", "probe", sigma=1, probe=((0, 0),))["usual"]


def test_points_can_be_added_after_the_last_is_removed(visitor):
    user = visitor("one_class", "points=" + pack(Points([[0, 0]])))
    assert "0 of 1 point outside" in user.summary and "1 support vector." in user.summary
    user.pick("remove", 0, (0, 0), "points")
    assert "no points" in user.summary and "'name': 'add'" in str(user.view["cells"])
    assert "of 1 point" in user.add([1, 1], target="points").summary
    assert "of 50" in user.press("Start again").summary
