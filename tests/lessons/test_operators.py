import numpy as np
import pytest

from representer.core.theory import operators
from tests.lessons.claims import check_claim, check_number, facts, near, right_answers, step_names

# What must hold of each step's facts f, at any values of the controls that it names.
CLAIMS = {
    "operator": lambda f, operator: (
        len(f["image"]) == (13 if operator == "matrix" else 401) and np.abs(f["image"]).max() <= 6
    ),
    "linear": lambda f, operator: f["gap"] < 1e-9 or operator == "square",
    "adjoint": lambda f, angle: f["adjoint"] < 1e-9 and (f["transpose"] < 1e-9 or angle != 90),
    "derivative": lambda f, shift: near(f["difference"], f["term"], 1e-5) and (f["term"] == 0) == (abs(shift) < 0.87),
    "mercer": lambda f, terms: (f["gaussian_error"] < f["min_error"]) == (terms >= 5),
}


@pytest.mark.parametrize("step", step_names("operators"))
def test_claims(step):
    check_claim("operators", step, CLAIMS[step])


def test_choices():
    assert {step: right for step, right in right_answers("operators").items() if isinstance(right, str)} == {
        "adjoint": "no",
        "mercer": "gaussian",
    }


@pytest.mark.parametrize(("step", "right", "wrong"), [("linear", 4, 0), ("derivative", 4, 0)])
def test_numbers(step, right, wrong):
    check_number("operators", step, right, wrong)


def test_the_example_of_the_matrix():
    assert near((operators.BLUR @ (4 * np.eye(13)[6]))[5:8], [1, 2, 1])


def test_the_example_of_the_adjoint():
    A, (first, second) = np.array([[1, 2], [0, 1]]), np.eye(2)
    G = operators.basis(60).T @ operators.basis(60)
    assert (A @ second) @ first == second @ A.T @ first == 2
    assert near([(A @ second) @ G @ second, second @ G @ A.T @ second], [2, 1])


def test_the_bumps_have_a_boundary_term_only_at_the_end():
    assert facts("operators", "derivative")["term"] == 0 and facts("operators", "derivative", shift=2)["term"] > 0.5
