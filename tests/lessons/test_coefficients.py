import numpy as np
import pytest

from tests.lessons.claims import check_claim, near, right_answers, step_names

# What must hold of each step's facts f, at any values v of its controls.
CLAIMS = {
    "one-point": lambda f, v: near(
        f["alpha"],
        {
            "hinge": np.clip(1 - v.given, 0, 1),
            "absolute": np.clip(1 - v.given, -1, 1),
            "squared-hinge": max(0, 2 * (1 - v.given) / 3),
        }[v.loss],
    ),
    "all-points": lambda f, v: (f["alpha"][f["u"] > 1] == 0).all() and (f["alpha"][f["u"] < 1] == v.C).all(),
    "square-loss": lambda f, v: f["gap"] < 1e-8 and (f["beyond"] < 0).all(),
    "rescaling": lambda f, v: f["gap"] < 1e-8 and near(f["ratio"], v.C),
    "uniqueness": lambda f, v: f["optimal"] and f["slope"] == 1,
}


@pytest.mark.parametrize("step", step_names("coefficients"))
def test_claims(step):
    check_claim("coefficients", step, CLAIMS[step], stops="ends")


def test_answers():
    assert right_answers("coefficients") == {"one-point": "no", "square-loss": "negative", "uniqueness": "yes"}
