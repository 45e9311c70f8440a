import numpy as np
import pytest

from tests.lessons.claims import check_claim, near, right_answers, step_names

# What must hold of each step's facts f, at any values v of its controls.
CLAIMS = {
    "tilt": lambda f, v: f["fits"] == (f["over"] < 1e-9),
    "plane": lambda f, v: f["fits"] == (f["over"] < 1e-9),
    "rules": lambda f, v: near(f["ruled"], f["measured"]) and near(f["own"], [-v.a * v.w, 0]),
    "minimum": lambda f, v: (
        f["best"][0] == f["best"][1] if v.bowl else f["best"] == {"hinge": (1, np.inf), "absolute": (1, 1)}.get(v.loss)
    ),
}


@pytest.mark.parametrize("step", step_names("subgradients"))
def test_claims(step):
    check_claim("subgradients", step, CLAIMS[step], stops="ends")


def test_answers():
    assert right_answers("subgradients") == {"tilt": "interval", "rules": "double", "minimum": "none"}
