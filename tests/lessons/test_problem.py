import numpy as np
import pytest

from tests.lessons.claims import check_claim, check_number, facts, near, right_answers, step_names

WIDEST, OPENING = facts("problem", "many-curves", freedom=1)["spread"], facts("problem", "trade")


FORMULAS = {
    "hinge": lambda u: max(0, 1 - u),
    "squared-hinge": lambda u: max(0, 1 - u) ** 2,
    "square": lambda u: (1 - u) ** 2,
    "logistic": lambda u: np.log2(1 + np.exp(-u)),
    "exponential": lambda u: np.exp(-u),
}


def has_its_loss(f, task, loss):
    return near(f["cost"], FORMULAS[loss](f["u"]) if task == "classification" else max(0, abs(f["u"]) - 0.3))


# What must hold of each step's facts f, at any values of the controls that it names.
CLAIMS = {
    "many-curves": lambda f, freedom: f["miss"] < 1e-9 and near(f["spread"], freedom * WIDEST) and WIDEST > 2,
    "fragile": lambda f, nudge: f["smooth"] <= abs(nudge) + 1e-9 <= f["exact"] / 10 + 1e-8,
    "loss": has_its_loss,
    "residual": has_its_loss,
    "objective": lambda f, w: near(f["objective"], (2 - w) ** 2 + (3 - 2 * w) ** 2 + w**2 / 2),
    "trade": lambda f, C: (
        np.sign(f["norm"] - OPENING["norm"]) == np.sign(OPENING["loss"] - f["loss"]) == np.sign(C - 0.1)
    ),
}


@pytest.mark.parametrize("step", step_names("problem"))
def test_claims(step):
    check_claim("problem", step, CLAIMS[step])


def test_answers():
    assert right_answers("problem") == {"fragile": "much", "loss": 1, "objective": 3, "trade": "rises"}


def test_each_number_and_task_with_a_right_and_a_wrong_answer():
    check_number("problem", "loss", "1", "0")
    check_number("problem", "objective", "3", "5")


def test_worked_examples():
    assert facts("problem", "loss", point=((-0.5, 0),)) == {"u": -0.5, "cost": 1.5}
    assert all(facts("problem", "loss", loss=loss, point=((0, 0),))["cost"] == 1 for loss in FORMULAS)
    assert facts("problem", "residual") == {"u": 0.5, "cost": 0.2}
    assert facts("problem", "objective") == {"loss": 2, "penalty": 0.5, "objective": 2.5}


def test_a_point_on_the_edge_of_the_tube_costs_exactly_nothing(visitor):
    assert visitor("problem", "step=loss&task=regression").summary.endswith("= 0.")
