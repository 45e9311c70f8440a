import pytest

from representer.core.data.datasets import Points
from representer.ui.state.packing import pack
from tests.lessons.claims import check_claim, near, right_answers, step_names

# What must hold of each step's facts f, at any values v of its controls.
CLAIMS = {
    "usual": lambda f, v: f["outside"] <= v.nu * 50 <= f["α > 0"],
    "origin": lambda f, v: 0.5**0.5 - 1e-9 <= f["distance"] < 1 and near(f["scores"], f["rho"]) and f["rho"] >= 0.5,
    "counts": lambda f, v: f["outside"] <= v.nu * 50 <= f["α > 0"] and near(f["ν n"], v.nu * 50),
    "density": lambda f, v: (f["gap"] < 1e-9) == (v.nu == 1),
    "probe": lambda f, v: f["usual"] == (v.probe == ((0.9, 0.75),)) or v.sigma == 0.15,
}


@pytest.mark.parametrize("step", step_names("one_class"))
def test_claims(step):
    check_claim("one_class", step, CLAIMS[step], stops="ends")


def test_answers():
    assert right_answers("one_class") == {"origin": "falls", "counts": "no", "density": "equal", "probe": "novel"}


def test_a_lesson_with_its_points_removed_says_so_and_recovers(visitor):
    user = visitor("one_class", "points=" + pack(Points([])))
    assert "no points" in user.summary and "of 50" in user.press("Start again").summary
