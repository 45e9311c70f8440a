import numpy as np
import pytest

from tests.lessons.claims import check_claim, near, right_answers, step_names

# What must hold of each step's facts f, at any values v of its controls.
CLAIMS = {
    "balance": lambda f, v: (
        f["level"].tolist() == [k < {"none": 0, "constant": 1, "linear": 3, "quadratic": 6}[v.bias] for k in range(6)]
    ),
    "parts": lambda f, v: abs(f["f"]) < 1e-3 and (abs(f["g"]) < 1e-3) == (v.bias == "none"),
    "in-kernel": lambda f, v: f["gap"] < 1e-7 if v.free else 1e-7 < f["gap"] < 1 / v.t,
    "interval": lambda f, v: (
        near(f["lowest"], f["total"].min())
        if v.case == "hinge"
        else f["best"] is None and (np.diff(f["total"]) < 0).all()
    ),
    "overlap": lambda f, v: near(f["left"] / f["right"], 1, 1e-8) and f["gap"] < 1e-6,
}


@pytest.mark.parametrize("step", step_names("bias"))
def test_claims(step):
    check_claim("bias", step, CLAIMS[step], stops="ends")


def test_answers():
    assert right_answers("bias") == {"balance": "neither", "parts": "trend", "in-kernel": "no", "interval": "none"}
