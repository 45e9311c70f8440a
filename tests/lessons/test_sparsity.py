import pytest

from tests.lessons.claims import check_claim, right_answers, step_names, words_on

# What must hold of each step's facts f, at any values v of its controls.
CLAIMS = {
    "flat": lambda f, v: (f["zero"] > 40, f["kink"] > 0) == (v.loss != "absolute", v.loss != "squared-hinge"),
    "box": lambda f, v: f["alpha"] <= f["ceiling"] and (f["alpha"] > 5) == (v.loss == "squared-hinge" and v.depth > 2),
    "nearly-flat": lambda f, v: f["zeros"] == 0 and f["least"] > 0,
    "delete": lambda f, v: f["b"][0] == f["b"][1] and (f["moved"] > 0.1 if v.delete == "one" else f["moved"] < 1e-9),
    "off-margin": lambda f, v: (f["short"] == v.C).all() and (f["support"] < 20) == (v.C >= 100),
}


@pytest.mark.parametrize("step", step_names("sparsity"))
def test_claims(step):
    check_claim("sparsity", step, CLAIMS[step], stops="ends")


def test_answers():
    assert right_answers("sparsity") == {
        "flat": "no",
        "box": "yes",
        "nearly-flat": "none",
        "delete": "nothing",
        "off-margin": "falls",
    }


def test_a_wrong_guess_is_told_why_it_fails_and_shows_the_change(visitor):
    user = visitor("sparsity", "step=5")
    assert "blocks" in user.view["cells"][1]  # the curve along C would give it away
    assert "You chose “It rises”." in words_on(user.set("guess", 1)) and user.query["C"] == "100" and user.figure("b")
    assert user.press("Back").press("Next step").query["guess"] == "rises"
    assert user.press("Start again").query == {"v": "1", "step": "off-margin"}
