import numpy as np
import pytest

from tests.lessons.claims import check_claim, check_number, facts, near, right_answers, step_names

# What must hold of each step's facts f, at any values of the controls that it names.
CLAIMS = {
    "derive": lambda f, C: near([f["alpha"], *f["best"]], min(C, 1)),
    "theorem": lambda f, alpha1, alpha2, alpha3, b: (
        f["optimal"] == ((alpha1, alpha2, alpha3, b) == (0.5, 0.5, 0, -2)) and f["objective"] >= 0.5
    ),
    "one-point": lambda f, given, loss: near(
        f["alpha"],
        {
            "hinge": np.clip(1 - given, 0, 1),
            "absolute": np.clip(1 - given, -1, 1),
            "squared-hinge": max(0, 2 * (1 - given) / 3),
        }[loss],
    ),
    "all-points": lambda f, C: (f["alpha"][f["u"] > 1] == 0).all() and (f["alpha"][f["u"] < 1] == C).all(),
    "square-loss": lambda f, C: f["gap"] < 1e-8 and near(f["alpha"], 2 * C * (1 - f["u"])),
    "rescaling": lambda f, C: f["gap"] < 1e-8 and near(f["ratio"], C),
    "uniqueness": lambda f: f["optimal"] and f["slope"] == 1,
}


@pytest.mark.parametrize("step", step_names("coefficients"))
def test_claims(step):
    check_claim("coefficients", step, CLAIMS[step])


def test_answers():
    assert right_answers("coefficients") == {
        "derive": 0.5,
        "one-point": 1,
        "square-loss": "negative",
        "uniqueness": "yes",
    }


def test_each_number_and_task_with_a_right_and_a_wrong_answer():
    check_number("coefficients", "derive", "1/2", "-0.5")
    check_number("coefficients", "one-point", "1", "2.5")


def test_the_example_that_is_checked_by_hand():
    found = facts("coefficients", "theorem")
    assert found["w"] == 1 and list(found["u"]) == [1, 1, 2] and found["objective"] == 0.5


def test_the_summary_names_the_condition_that_fails(visitor):
    assert "slopes fail at 2 points. The balance holds" in visitor("coefficients", "step=theorem&b=-1").summary
    assert "The balance fails" in visitor("coefficients", "step=theorem&alpha1=1").summary
