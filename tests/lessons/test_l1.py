import pytest

from tests.lessons.claims import check_claim, right_answers, step_names

# What must hold of each step's facts f, at any values v of its controls.
CLAIMS = {
    "penalty": lambda f, v: f["l2"] == 0 and (f["l1"] == 20) == (v.penalty == 1),
    "paths": lambda f, v: (f["alive"] == 0) == (v.penalty >= f["last"]),
    "girosi": lambda f, v: f["gap"] < 1e-7 and f["largest"] < 1000,
    "parting": lambda f, v: (f["gap"] < 1e-7) == (not v.bias and f["largest"] <= v.C),
    "no-fit": lambda f, v: f["solved"] == (v.penalty >= f["least"]),
}


@pytest.mark.parametrize("step", step_names("l1"))
def test_claims(step):
    check_claim("l1", step, CLAIMS[step], stops="ends")


def test_answers():
    assert right_answers("l1") == {"penalty": "l1", "girosi": "yes", "parting": "nothing"}
