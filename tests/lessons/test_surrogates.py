import numpy as np
import pytest

from representer.core import Exponential, Hinge, Logistic, PiecewiseLoss, SquaredHinge
from representer.core.theory import convex
from representer.pages.lessons.surrogates.figures import BIAS, errors_at, hinge_at
from tests.lessons.claims import (
    check_claim,
    check_number,
    check_task,
    every_stop,
    facts,
    near,
    right_answers,
    step_names,
)

FAMILY = ("hinge", "logistic", "squared-hinge", "exponential")


def aims_rightly(f, loss, eta):
    if loss == "perceptron":
        return f["low"] == f["high"] == 0
    return eta == 0.5 or np.sign(f["low"]) == np.sign(f["high"]) == np.sign(eta - 0.5)


def pull_is_bounded(f, kernel):
    return 0 < f["weight"] <= 1 + 1e-9 and (kernel == "linear" or f["test_error"] < 0.05)


def is_harmed_until_capped(f):
    return f["test_error"] > 0.03 or f["alpha"][0] == 0


# What must hold of each step's facts f, at any values of the controls that it names.
CLAIMS = {
    "count": lambda f: f["errors"] >= 3,
    "convex": lambda f: f["total"] >= max(f["errors"], f["least"] - 1e-9),
    "family": lambda f: f["total_loss"] >= f["training_error"] * f["n"],
    "calibration": aims_rightly,
    "kink": lambda f, slopes: (f["norm"] == 0 and f["training_error"] == 1) == (slopes[-1][0] == 0),
    "outlier": lambda f: f["test_error"] < 0.03,
    "lever": pull_is_bounded,
    "cap": is_harmed_until_capped,
    "local": lambda f: f["solved"],
}


@pytest.mark.parametrize("step", step_names("surrogates"))
def test_claims(step):
    check_claim("surrogates", step, CLAIMS[step], only_at_ends=("start",))


def test_answers():
    wanted = {"count": 4, "family": 8, "calibration": 0.4, "outlier": 36}
    assert right_answers("surrogates") == pytest.approx(wanted)
    check_number("surrogates", "calibration", "0.4", "0.8")


@pytest.mark.parametrize(
    ("step", "key", "right", "wrong"),
    [
        ("count", "guess-fewest", {"b": -0.3}, {"b": -1.8}),
        ("convex", "guess", {"b": -0.1}, {"b": 1}),
        ("calibration", "guess-fails", {"loss": "perceptron", "eta": 0.3}, {"loss": "logistic", "eta": 0.5}),
        ("kink", "guess", {"slopes": "0_-1_0.3_0"}, {"slopes": "-1_-1_-1_0"}),
        ("lever", "guess", {"distance": 30}, {"kernel": "gaussian", "distance": 30}),
        ("lever", "guess-bounded", {"kernel": "gaussian"}, {"kernel": "gaussian", "distance": 2}),
        ("cap", "guess", {"cap": 2}, {"cap": 8}),
        ("local", "guess", {"start": 2}, {"start": 1}),
    ],
)
def test_tasks(step, key, right, wrong):
    check_task("surrogates", step, right, wrong, key)


def test_the_count_must_climb_where_the_hinge_only_falls():
    way = np.array([b for b in every_stop(BIAS) if -0.2 <= b <= 2])[::-1]
    errors = errors_at(way)
    assert (errors[0], errors.max(), errors[-1]) == (4, 6, 3)
    totals = hinge_at(np.array(every_stop(BIAS)))
    assert (np.diff(totals, 2) > -1e-9).all()
    assert (errors_at(np.array(every_stop(BIAS)))[totals < totals.min() + 1e-9] == 3).all()


def test_each_surrogate_is_1_at_0_and_above_the_count():
    u = np.linspace(-6, 6, 241)
    for loss in (Hinge(), Logistic(), SquaredHinge(), Exponential()):
        assert near(loss.value(0), 1) and (loss.value(u) >= (u <= 0) - 1e-12).all()
    errors = [facts("surrogates", "family", loss=name)["test_error"] for name in FAMILY]
    assert np.ptp(errors) < 0.03


@pytest.mark.parametrize(
    ("slopes", "calibrated"),
    [([(0.1, -1), (0.1, 0)], True), ([(-1, -1), (1, 0)], True), ([(0, -1), (0, -0.5), (1, -0.5), (1, 0)], False)],
)
def test_calibration_is_a_downward_slope_at_0_with_no_kink(slopes, calibrated):
    assert (convex.expected_loss(PiecewiseLoss(slopes), 0.55).minimizers()[0] > 0) == calibrated


def test_the_outlier_does_real_harm(visitor):
    assert facts("surrogates", "outlier", loss="squared-hinge")["test_error"] > 0.1
    assert -5.5 < facts("surrogates", "cap", cap=2)["u"][0] < -4.5 and round(Exponential().value(-5)) == 148
    user = visitor("surrogates", "step=outlier")
    home = user.move(0, user.experiment.points.xy[0], (0.6, 0.6)).state["points"]
    for name in ("hinge", "squared-hinge"):
        assert facts("surrogates", "outlier", loss=name, points=home)["test_error"] < 0.03


def test_the_first_start_is_only_a_local_minimum(visitor):
    stuck = facts("surrogates", "local")
    assert 5 < SquaredHinge().value(stuck["u"][0]) < 6 and stuck["test_error"] > 0.1
    user = visitor("surrogates", "step=local").press("Another start").press("Another start")
    assert user.solution.objective < 10 < stuck["objective"] and user.solution.alpha[0] == 0
