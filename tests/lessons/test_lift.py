from math import comb, factorial

import numpy as np
import pytest

from representer.core import Polynomial
from representer.core.theory import lifting, separation
from representer.pages.lessons.lift.figures import CONE_UP, RINGS
from tests.lessons.claims import check_claim, check_number, check_task, facts, near, right_answers, step_names, words_on


def is_cut(f, height, slope):
    x1, x2, z = f["edge"].T
    outside = np.hypot(*(RINGS.xy - (f["centre"], 0)).T) - f["radius"]
    on_both = near(z, height + slope * x1) and near(z, x1**2 + x2**2)
    return on_both and f["wrong"] == (RINGS.labels * outside > -1e-7).sum()


def is_cone_cut(f):
    boundary = f["boundary"][~np.isnan(f["boundary"][:, 0])]
    return len(boundary) and all(near(f["plane"].g(lifting.phi(side * boundary)), 0, 0.01) for side in (1, -1))


# What must hold of each step's facts f, at any values of the controls that it names.
CLAIMS = {
    "rings": lambda f, ends, feature: (f["wrong"] > 0 or ends[0] == ends[1]) and f["apart"] == (feature == "squares"),
    "rise": lambda f, rise: near(f["height"], 2.25 * rise) and (f["top"] < f["bottom"]) == (rise > 0),
    "cut": is_cut,
    "map": is_cone_cut,
    "trick": lambda f, at: near(f["lifted"], f["kernel"]) and near(f["kernel"], np.dot(*at) ** 2),
    "no-lift": lambda f: near(f["direct"], f["lifted"]) and f["terms"] == 4,
    "polynomial": lambda f, degree: f["features"] == comb(degree + 2, 2),
    "rbf": lambda f: round(f["at_sigma"], 2) == 0.61,
}


@pytest.mark.parametrize("step", step_names("lift"))
def test_claims(step):
    check_claim("lift", step, CLAIMS[step], only_at_ends=("turn", "tilt"))  # which only turn the view


def test_answers():
    assert right_answers("lift") == {
        "rings": "squares",
        "rise": pytest.approx(2.25),
        "cut/2": "circle",
        "trick": 9,
        "no-lift": "support",
        "polynomial": 6,
        "rbf": "rises",
    }


def test_each_number_and_task_with_a_right_and_a_wrong_answer():
    check_number("lift", "rise", "2.25", "1.5")
    check_number("lift", "trick", "9", "-3")
    check_number("lift", "polynomial", "6", "3")
    check_task("lift", "cut", {"height": 1.5}, {"height": 3})
    check_task("lift", "map", {"at": "-1.2_-0.9"}, {"at": "-1.2_0.9"})


def test_p_can_be_dragged_to_the_place_with_the_same_image(visitor):
    user = visitor("lift", "step=map").move(0, (1.2, 0.9), (-1.23, -0.87), "at:xy")
    assert "(1.44, 1.53, 0.81)" in user.summary and "Solved" in words_on(user.press("Check"))


def test_the_numbers_in_the_text():
    assert separation.hard_margin(RINGS) is None and len(RINGS) == 20
    assert near(lifting.bowl(RINGS.xy[0]), [0.6, 0.2, 0.4]) and comb(103, 3) == 176_851
    sloped = facts("lift", "cut", height=1.5, slope=0.5)
    assert near([sloped["centre"], sloped["radius"], sloped["wrong"]], [0.25, 1.25, 0])
    assert facts("lift", "cut")["wrong"] > 0 == facts("lift", "cut", height=1)["wrong"]
    assert facts("lift", "rbf", sigma=0.05)["seen"] == 0
    assert near(CONE_UP @ CONE_UP.T, np.eye(3))


@pytest.mark.parametrize("degree", range(1, 6))
def test_the_listed_features_make_the_polynomial_kernel(degree):
    x, s = np.random.default_rng(degree).normal(size=(2, 2))
    shares = {
        (i, j): comb(degree, i + j) * factorial(i + j) / factorial(i) / factorial(j) for i, j in lifting.powers(degree)
    }
    total = sum(share * np.prod((x * s) ** powers) for powers, share in shares.items())
    assert near(total, Polynomial(degree, 1).matrix(x[None], s[None]))


def test_the_two_ways_agree_as_points_are_dragged(visitor):
    user = visitor("lift", "step=trick")
    for k, to in enumerate(np.random.default_rng(0).uniform(-3.5, 3.5, (20, 2)).tolist()):
        x, s = user.move(k % 2, (0, 0), to, "at:xy").state["at"]
        value = f"{np.dot(x, s) ** 2:.4f}".rstrip("0").rstrip(".")
        assert user.summary == f"φ(x)·φ(s) = {value} and K(x, s) = {value}."


@pytest.mark.parametrize("step", ["rise", "cut", "map"])
def test_a_drag_turns_the_view_from_where_it_began(visitor, step):
    user = visitor("lift", {"step": step, "turn": -170, "tilt": 10})
    before = user.figure("b")
    user.move(0, (0, 0), (0.5, 0), "orbit", live=True).move(0, (0, 0), (1, -1), "orbit")
    assert (user.query["turn"], user.query["tilt"]) == ("160", "40") and user.figure("b") != before
    assert user.move(0, (0, 3), (0, -3), "orbit").query["tilt"] == "90"


def test_a_sloping_cuts_shape_waits_for_the_prediction(visitor):
    user = visitor("lift", "step=cut&slope=0.5&height=1.5")
    assert "circle" not in user.summary
    assert "radius 1.25 around (0.25, 0)" in words_on(user.set("guess", "skipped").set("guess-2", "circle"))
