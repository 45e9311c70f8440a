import numpy as np
import pytest

from tests.lessons.claims import check_claim, near, right_answers, step_names

# What must hold of each step's facts f, at any values v of its controls.
CLAIMS = {
    "operator": lambda f, v: (
        len(f["image"]) == (13 if v.operator == "matrix" else 401) and np.abs(f["image"]).max() <= 6
    ),
    "linear": lambda f, v: f["gap"] < 1e-9 or v.operator == "square",
    "adjoint": lambda f, v: f["adjoint"] < 1e-9 and (f["transpose"] < 1e-9 or v.angle != 90),
    "derivative": lambda f, v: near(f["difference"], f["term"], 1e-5) and (f["term"] == 0) == (v.shift == 0),
    "mercer": lambda f, v: f["error"] < 0.02 or v.terms < 12,
}


@pytest.mark.parametrize("step", step_names("operators"))
def test_claims(step):
    check_claim("operators", step, CLAIMS[step], stops="ends")


def test_answers():
    assert right_answers("operators") == {"linear": "no", "adjoint": "no", "derivative": "no"}
