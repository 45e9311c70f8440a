import pytest

from tests.lessons.claims import check_claim, near, right_answers, step_names

# What must hold of each step's facts f, at any values v of its controls.
CLAIMS = {
    "many-curves": lambda f, v: f["miss"] < 1e-9 and (f["spread"] > 1 or v.freedom < 0.5),
    "fragile": lambda f, v: f["smooth"] <= abs(v.nudge) + 1e-9 <= f["exact"] / 10 + 1e-8,
    "loss": lambda f, v: near(f["loss"], max(0, 1 - f["u"] if v.task[0] == "c" else abs(f["u"]) - 0.3)),
    "trade": lambda f, v: (f["loss"] < 1 < f["norm"]) == (v.C == 1000),
}


@pytest.mark.parametrize("step", step_names("problem"))
def test_claims(step):
    check_claim("problem", step, CLAIMS[step], stops="ends")


def test_answers():
    assert right_answers("problem") == {"fragile": "much", "loss": "pays", "trade": "rises"}
