import numpy as np
import pytest

from representer.core import EpsilonInsensitive, Gaussian, fit
from representer.core.theory import sparse
from tests.lessons.claims import check_claim, check_number, check_task, facts, near, right_answers, step_names

LAST = facts("l1", "paths")["last"]
# What must hold of each step's facts f, at any values of the controls that it names.
CLAIMS = {
    "penalty": lambda f, penalty: f["l2"] == 0 and (f["l1"] == 20) == (penalty >= LAST),
    "paths": lambda f, penalty: (f["alive"] == 0) == (penalty >= f["last"]),
    "girosi": lambda f: f["gap"] < 1e-7 and f["largest"] < 1000,
    "parting": lambda f, bias, C: (f["gap"] < 1e-7) == (not bias and f["largest"] <= C),
    "no-fit": lambda f, penalty: f["solved"] == (penalty >= f["least"]),
}


@pytest.mark.parametrize("step", step_names("l1"))
def test_claims(step):
    check_claim("l1", step, CLAIMS[step])


def test_choices():
    assert {step: right for step, right in right_answers("l1").items() if isinstance(right, str)} == {"penalty": "l1"}


@pytest.mark.parametrize(("step", "right", "wrong"), [("paths", 0.2, 0.25), ("girosi", 1.4, 2)])
def test_numbers(step, right, wrong):
    check_number("l1", step, right, wrong)


@pytest.mark.parametrize("wrong", [{"C": 2}, {"C": 3}, {"C": 2.2, "bias": 1}])
def test_the_task(wrong):
    check_task("l1", "parting", {"C": 2.2}, wrong)


def test_the_example_with_one_coefficient():
    A, y = np.ones((1, 1)), np.array([0.3])
    assert near([sparse.basis_pursuit(A, y, 0.1), sparse.ridge(A, y, 0.5)], [[0.2], [0.15]])
    assert sparse.basis_pursuit(A, y, 0.5) == 0


@pytest.mark.parametrize(("y", "width", "alpha"), [(2, 0.6, 1.4), (0.2, 0.25, 0)])
def test_the_examples_with_one_point(y, width, alpha):
    assert near(sparse.girosi(np.ones((1, 1)), np.array([y]), width), alpha)
    assert near(fit([[0.0]], [y], EpsilonInsensitive(width), Gaussian(1), 1000, bias="none").alpha, alpha)


def test_the_zeros_wait_for_the_prediction(visitor):
    user = visitor("l1")
    assert "exactly 0" not in user.summary + str(user.view["cells"])
    assert "L1" not in str(user.blocks("choice", "select", "button", "link")).replace("Only L1", "")
    assert "exactly 0" in user.set("guess", "l1").summary
