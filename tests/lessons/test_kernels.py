import numpy as np
import pytest

from tests.lessons.claims import check_claim, near, right_answers, step_names

# What must hold of each step's facts f, at any values v of its controls.
CLAIMS = {
    "bump": lambda f, v: near(f["lengths"], 1) and near(np.cos(np.radians(f["angle"])), f["cosine"]),
    "directions": lambda f, v: all(0 <= angle <= 90 + 1e-6 for angle in f.values()),
    "functions": lambda f, v: near(f["value"], f["inner"], 1e-10) and near(f["norm"], f["sum"], 1e-10),
    "gram": lambda f, v: near(f["neighbours"], np.exp(-((4 / 19) ** 2) / 2 / v.sigma**2), 0.01),
}


@pytest.mark.parametrize("step", step_names("kernels"))
def test_claims(step):
    check_claim("kernels", step, CLAIMS[step], stops="ends")


def test_answers():
    assert right_answers("kernels") == {"bump": "right-angles", "functions": "falls", "gram": "diagonal"}
