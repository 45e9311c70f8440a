import numpy as np
import pytest

from representer import core
from representer.core.data.datasets import load
from representer.core.evaluation.grid import CS, SIGMAS
from representer.ui.explore import grid
from tests.lessons.claims import check_claim, check_number, check_task, every_stop, figure_of, right_answers, words_on
from tests.ui.conftest import Visitor

MOONS = core.dataset("moons", noise=0.35)


def numbers(step, **changes):
    """With no drawing, which would take a map or twenty fresh samples."""
    return figure_of("choosing", step).measured(changes).facts


def stops(step, key):
    return every_stop(figure_of("choosing", step).page.fields[key])


def test_the_answers():
    assert right_answers("choosing") == {
        "folds": 18.75,
        "map/forecast": "low",
        "classes": 10,
        "penguins/report": "first",
    }
    check_number("choosing", "folds", "18.8", "15")
    check_number("choosing", "classes", "10", "90")


@pytest.mark.parametrize(
    ("step", "right", "wrong"),
    [
        ("underfitting", {"sigma": 0.7}, {"sigma": 0.1}),
        ("overfitting", {"C": 100, "sigma": 0.1}, {"C": 100}),
        ("map", {"square": "3_6"}, {"square": "4_6"}),
        ("weight", {"weight": 9}, {"weight": 20}),
        ("penguins", {"square": "7_8"}, {"square": "0_0"}),
    ],
)
def test_a_task_can_be_done_with_the_controls_on_screen(step, right, wrong):
    check_task("choosing", step, right, wrong)


def test_a_wide_kernel_underfits_and_none_reaches_the_bayes_error():
    bayes, opening = load("moons", noise=0.35).truth.least_error, numbers("underfitting")
    assert round(100 * bayes, 1) == 11.3 and min(opening["training_error"], opening["test_error"]) > 1.5 * bayes
    assert bayes < min(numbers("underfitting", sigma=sigma)["test_error"] for sigma in stops("underfitting", "sigma"))


def test_a_perfect_fit_has_a_high_test_error():
    tried = [(C, 0.15) for C in stops("overfitting", "C")] + [(1e4, sigma) for sigma in stops("overfitting", "sigma")]
    fits = [numbers("overfitting", C=C, sigma=sigma) for C, sigma in tried]
    assert min(fit["test_error"] for fit in fits if fit["training_error"] == 0) > 0.19


def test_the_folds_add_up_to_the_cross_validated_error():
    def claim(f, sigma):
        error = core.cross_validate(MOONS.X, MOONS.y, kernel=core.Gaussian(sigma))
        return f["total"] == sum(f["mistakes"]) == round(80 * error)

    check_claim("choosing", "folds", claim, only_at_ends=["sigma"])


def test_the_maps_corners_underfit_and_overfit_and_its_best_is_optimistic():
    stiff, loose = numbers("map", C=CS[0], sigma=SIGMAS[-1]), numbers("map", C=CS[-1], sigma=SIGMAS[0])
    best = numbers("map", C=0.3, sigma=0.7)
    assert len(CS) * len(SIGMAS) == 144 and "best: 13.8%" in str(Visitor("choosing", "step=map").view["cells"])
    assert stiff["training_error"] > 0.15 and loose["training_error"] == 0
    assert best["cv_error"] < best["test_error"] < min(stiff["test_error"], loose["test_error"])


def test_the_weight_trades_misses_for_false_alarms():
    data, opening = core.dataset("lopsided"), numbers("classes")
    assert (data.y_test > 0).sum() == 40 and len(data.y_test) == 400 and (data.y < 0).sum() == 9 * (data.y > 0).sum()
    assert (opening["test_missed"], opening["test_false_alarms"]) == (40, 0)
    fits = [numbers("weight", weight=weight) for weight in (1, 3, 5, 9, 20)]
    assert (np.diff([fit["test_missed"] for fit in fits]) <= 0).all()
    assert (np.diff([fit["test_false_alarms"] for fit in fits]) > 0).all()


def test_the_penguins_test_error_waits_for_the_choice():
    user, data = Visitor("choosing", "step=penguins"), core.dataset("penguins")
    assert (len(data.y), len(data.y_test)) == (146, 73)
    assert "hidden" in user.set(grid.SQUARE, "7_8").summary and "test birds wrong" not in words_on(user)
    assert "gets 1 of the 73 test birds wrong" in words_on(user.set("guess", "done"))
