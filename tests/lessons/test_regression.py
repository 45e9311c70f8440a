import numpy as np
import pytest

from representer.core import AbsoluteError, Huber, SquaredError
from tests.lessons.claims import check_claim, check_number, check_task, facts, near, right_answers, step_names


def tube(f, epsilon):
    inside, outside = np.abs(f["u"]) < epsilon - 1e-6, np.abs(f["u"]) > epsilon + 1e-6
    return (
        (f["zeros"] == 40) == (f["range"] == 0) == (epsilon > 1.1275)  # half the range of the targets
        and near(f["alpha"][inside], 0)
        and near(f["alpha"][outside], np.sign(f["u"][outside]))
    )


def quantile(f, quantile):
    ends = 3 * (quantile - 1), 3 * quantile
    return (
        f["below"] <= round(150 * quantile, 9) <= f["below"] + f["on"]
        and near([f["alpha"].min(), f["alpha"].max()], ends)
        and near(f["alpha"].sum(), 0)
    )


# What must hold of each step's facts f, at any values of the controls that it names.
CLAIMS = {
    "tube": tube,
    "robust": lambda f, height: (
        abs(f["Huber"]) <= 0.5 and abs(f["Absolute error"]) <= 1 and f["Squared error"] >= height - 1
    ),
    "absolute": lambda f, epsilon, C: (
        (f["zero"] == 0) == (epsilon == 0) and f["slope"] == 0 and np.abs(f["alpha"]).max() <= C
    ),
    "quantile": quantile,
}


@pytest.mark.parametrize("step", step_names("regression"))
def test_claims(step):
    check_claim("regression", step, CLAIMS[step])


def test_choices():
    assert {step: right for step, right in right_answers("regression").items() if isinstance(right, str)} == {
        "absolute": "no"
    }


@pytest.mark.parametrize(("step", "right", "wrong"), [("robust", 0.5, 8), ("quantile", 15, 135), ("quantile", 12, 10)])
def test_numbers(step, right, wrong):
    check_number("regression", step, right, wrong)


@pytest.mark.parametrize("wrong", [{"epsilon": 0.3}, {"epsilon": 0.7}])
def test_the_task(wrong):
    check_task("regression", "tube", {"epsilon": 0.45}, wrong)


def test_the_huber_fit_ignores_how_far_the_outlier_is():
    low, high = (facts("regression", "robust", height=height) for height in (3, 8))
    assert near(low["curves"]["Huber"], high["curves"]["Huber"]) and near(high["Huber"], 0.5)


def test_the_slopes_of_the_worked_example():
    assert near([loss.subgradient(3.0)[0] for loss in (SquaredError(), AbsoluteError(), Huber(0.5))], [6, 1, 0.5])


def test_the_share_of_the_points_is_not_rounded(visitor):
    assert "is 142.5," in visitor("regression", "step=quantile&quantile=0.95&guess=skipped").summary


def test_the_huber_loss_is_as_described():
    assert near(Huber(0.5).value([0.2, 0.5, 1.5]), [0.02, 0.125, 0.625])
