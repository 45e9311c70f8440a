import pytest

from tests.lessons.claims import check_claim, near, right_answers, step_names

# What must hold of each step's facts f, at any values v of its controls.
CLAIMS = {
    "short-sum": lambda f, v: (f["gap"] == 0) == (v.terms == 7),
    "invisible": lambda f, v: near(f["loss"], 0.3515, 1e-4) and near(f["penalty"] - v.s**2 / 2, 1.383, 1e-3),
    "pythagoras": lambda f, v: near(f["whole"], f["parts"]) and near(f["inner"], 0, 1e-12),
    "any-loss": lambda f, v: f["best"] == 0 and not f["level"] if v.penalty else f["level"],
}


@pytest.mark.parametrize("step", step_names("projection"))
def test_claims(step):
    check_claim("projection", step, CLAIMS[step], stops="ends")


def test_answers():
    assert right_answers("projection") == {"invisible": "stays", "any-loss": "every"}
