import numpy as np
import pytest

from tests.lessons.claims import check_claim, check_number, check_task, facts, near, right_answers, step_names

# What must hold of each step's facts f, at any values of the controls that it names.
CLAIMS = {
    "sparse": lambda f: f["zeros"] > 40 and f["zeros"] + f["support"] == 80,
    "flat": lambda f, loss: (f["zero"] > 40, f["kink"] > 0) == (loss != "absolute", loss != "squared-hinge"),
    "range": lambda f, C, loss: (
        (f["low"], f["high"]) == {"hinge": (0, C), "squared-hinge": (0, np.inf), "absolute": (-C, C)}[loss]
    ),
    "box": lambda f, loss: (
        near(f["ceiling"], {"hinge": 1, "logistic": 1.4427, "squared-hinge": np.inf}[loss], 1e-5)
        and (f["alpha"] <= 1 if loss == "hinge" else f["alpha"] < f["ceiling"])
    ),
    "nearly-flat": lambda f: f["zeros"] == 0 and f["least"] > 0,
    "delete": lambda f, delete: (
        f["b"][0] == f["b"][1]
        and (f["moved"] > 0.1 if delete == "one" else f["moved"] < 1e-9)
        and (f["gone"] > 40) == (delete == "zeros")
    ),
    "off-margin": lambda f, C: (
        (f["short"] == C).all() and (f["support"] < 20 or C < 100) and (f["support"] > 20 or C > 0.5)
    ),
}


@pytest.mark.parametrize("step", step_names("sparsity"))
def test_claims(step):
    check_claim("sparsity", step, CLAIMS[step])


def test_answers():
    assert right_answers("sparsity") == {
        "flat": "no",
        "range": -3,
        "box": "yes",
        "nearly-flat": "none",
        "delete": "nothing",
    }


def test_each_number_and_task_with_a_right_and_a_wrong_answer():
    check_number("sparsity", "range", "-3", "0")
    check_task("sparsity", "off-margin", {"C": 1000}, {"C": 0.05})


def test_with_no_ceiling_a_deeper_outlier_pulls_harder():
    pulls = [facts("sparsity", "box", depth=depth)["alpha"] for depth in (0, 1, 2, 2.9)]
    assert pulls == sorted(pulls) and pulls[-1] > 5
