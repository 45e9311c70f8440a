import pytest

from tests.lessons.claims import check_claim, check_number, facts, near, right_answers, step_names

# What must hold of each step's facts f, at any values of the controls that it names.
CLAIMS = {
    "short-sum": lambda f, terms: (f["gap"] == 0) == (terms == 7),
    "vectors": lambda f, w: near([f["prediction"], f["norm"]], [2 * w[0][0], w[0][0] ** 2 + w[0][1] ** 2]),
    "invisible": lambda f, s: near(f["loss"], 0.3515, 1e-4) and near(f["penalty"] - s**2 / 2, 1.383, 1e-3),
    "pythagoras": lambda f: near(f["whole"], f["parts"]) and near(f["inner"], 0, 1e-12),
    "any-loss": lambda f, penalty: f["best"] == 0 and not f["level"] if penalty else f["level"],
}


@pytest.mark.parametrize("step", step_names("projection"))
def test_claims(step):
    check_claim("projection", step, CLAIMS[step])


def test_choices():
    assert {step: right for step, right in right_answers("projection").items() if isinstance(right, str)} == {
        "any-loss": "every"
    }


@pytest.mark.parametrize(
    ("step", "right", "wrong"), [("vectors", 9, 25), ("invisible", 0.3515, 2.35), ("pythagoras", 6.765, 0.765)]
)
def test_numbers(step, right, wrong):
    check_number("projection", step, right, wrong)


def test_worked_examples():
    assert facts("projection", "vectors") == {"prediction": 6, "norm": 25}
    doubled = facts("projection", "pythagoras", s=2)
    assert near(doubled["whole"], doubled["base"] + 4)
