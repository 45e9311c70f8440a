import numpy as np
import pytest

from tests.lessons.claims import check_claim, check_number, check_task, facts, near, right_answers, step_names

# What must hold of each step's facts f, at any values of the controls that it names.
CLAIMS = {
    "convex": lambda f, ends: f["square"] == ("on" if ends[0][0] == ends[1][0] else "above") and f["hinge"] != "below",
    "tilt": lambda f: f["fits"] == (f["over"] < 1e-9),
    "plane": lambda f: f["fits"] == (f["over"] < 1e-9),
    "rules": lambda f, a, w: near(f["ruled"], f["measured"]) and near(f["own"], [-a * w, 0]),
    "zero-slope": lambda f, loss, bowl: loss != "hinge" or near(f["best"][0], 1 / max(bowl, 1)),
    "minimum": lambda f, bowl, loss: (
        f["best"][0] == f["best"][1] if bowl else f["best"] == {"hinge": (1, np.inf), "absolute": (1, 1)}.get(loss)
    ),
}


@pytest.mark.parametrize("step", step_names("subgradients"))
def test_claims(step):
    check_claim("subgradients", step, CLAIMS[step])


def test_answers():
    assert right_answers("subgradients") == {"rules": -2, "minimum": "none"}


def test_each_number_and_task_with_a_right_and_a_wrong_answer():
    check_number("subgradients", "rules", "−2", "-0.5")
    check_task("subgradients", "convex", {"ends": "-2_0_0_0"}, {"ends": "0_0_2_0"}, "guess-strict")
    check_task("subgradients", "tilt", {"at": 0, "slope": -0.96}, {"at": 0, "slope": -1.02})
    check_task("subgradients", "tilt", {"at": 0, "slope": -1}, {"at": 0, "slope": -0.9})


def test_a_chord_can_show_that_the_capped_square_is_not_convex():
    for ends in ((0, 2), (0.5, 1.01)):
        assert facts("subgradients", "convex", ends=tuple((end, 0) for end in ends))["capped"] == "below"


def test_worked_examples():
    assert facts("subgradients", "tilt", slope=1.1)["fits"]
    at_the_kink = [facts("subgradients", "tilt", at=0, slope=slope)["fits"] for slope in (-1.02, -1, 0.5, 0.52)]
    assert at_the_kink == [False, True, True, False]
    assert [facts("subgradients", "plane", w=(w,))["fits"] for w in ((0.5, 0.5), (2, 0))] == [True, False]
    assert near(facts("subgradients", "rules")["ruled"], [0, 1])
