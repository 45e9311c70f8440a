import pytest

from tests.lessons.claims import check_claim, right_answers, step_names

# What must hold of each step's facts f, at any values v of its controls.
CLAIMS = {
    "tube": lambda f, v: (f["zeros"] == 40) == (f["range"] == 0) == (v.epsilon == 1.6),
    "robust": lambda f, v: (
        abs(f["Huber"]) <= 0.5 and abs(f["Absolute error"]) <= 1 and f["Squared error"] >= v.height - 1
    ),
    "absolute": lambda f, v: (f["zero"] == 0) == (v.epsilon == 0) and f["slope"] == 0,
    "quantile": lambda f, v: f["below"] <= 150 * v.quantile <= f["below"] + f["on"],
}


@pytest.mark.parametrize("step", step_names("regression"))
def test_claims(step):
    check_claim("regression", step, CLAIMS[step], stops="ends")


def test_answers():
    assert right_answers("regression") == {"tube": "level", "robust": "stays", "absolute": "no", "quantile": "above"}
