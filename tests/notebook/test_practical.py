"""The practical class: what it says of its data, and that its checks tell a right answer from a wrong one."""

import contextlib
import io
import json
from pathlib import Path

import numpy as np
import pytest

from representer.core import Hinge, PiecewiseLoss

NOTEBOOK = json.loads((Path(__file__).parents[2] / "examples" / "practical.ipynb").read_text("utf-8"))
CODE = {cell["id"]: "".join(cell["source"]) for cell in NOTEBOOK["cells"] if cell["cell_type"] == "code"}
pytestmark = pytest.mark.xdist_group("practical")


def printed(source, names):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(source, names)
    return output.getvalue()


@pytest.fixture(scope="module")
def names():
    """What the cells define. The widget's contest is left to tests/browser/test_install.py, which runs them all."""
    made = {}
    for cell, source in CODE.items():
        if cell != "yours":
            printed(source, made)
    return made


def rbf_sum(power=2, bias=1):
    return lambda Z, vectors, c, b, gamma: (
        np.exp(-gamma * np.linalg.norm(Z[:, None] - vectors, axis=2) ** power) @ c + bias * b
    )


def paired(ddof):
    return lambda first, second: ((first - second).mean(), (first - second).std(ddof=ddof) / np.sqrt(len(first)))


FUNCTIONS = {1: "squared_hinge_alpha", 2: "g_by_hand", 3: "difference", 4: "my_loss"}
#: The exercise, an answer, and part of the last line that its check prints.
ANSWERS = [
    (1, lambda u, C: 2 * C * np.maximum(0, 1 - u), "✓"),
    (1, lambda u, C: [max(0, 2 * C * (1 - one)) for one in u], "✓"),
    (1, lambda u, C: 2 * C * (1 - u), "✗ Look at the points with u > 1"),
    (1, lambda u, C: C * np.maximum(0, 1 - u), "✗ At C = 1"),
    (1, lambda u, C: 2 * np.maximum(0, 1 - u), "✗ At C = 7"),
    (1, lambda u, C: None, "✗ Return one α"),
    (2, rbf_sum(), "✓"),
    (2, rbf_sum(bias=0), "✗ That is f"),
    (2, rbf_sum(power=1), "✗ Your g is off"),
    (2, lambda *_: 0, "✗ Return one g"),
    (3, paired(1), "✓"),
    (3, paired(0), "✗ The standard error"),
    (3, lambda first, second: paired(1)(second, first), "✗ The first number"),
    (3, lambda first, second: (first - second).mean(), "✗ Return two"),
    (4, lambda: PiecewiseLoss([(0, -2), (1, 0)]), "✓"),
    (4, lambda: PiecewiseLoss([(-3, -2), (0.5, -1), (1, 0)]), "✓"),
    (4, lambda: PiecewiseLoss([(1, -2), (1, 0)]), "✗ The slope jumps at u = 1"),
    (4, lambda: PiecewiseLoss([(0, -1), (1, 0)]), "✗ With C = 1, your loss lets α reach 1"),
    (4, lambda: PiecewiseLoss([(0, -2), (1, 0)], left_curvature=2), "✗ With C = 1, your loss lets α reach inf"),
    (4, lambda: PiecewiseLoss([(0, -2), (2, 0)]), "✗ α is 0 where"),
    (4, Hinge, "✗ Return a PiecewiseLoss"),
]


@pytest.mark.parametrize(("exercise", "answer", "told"), ANSWERS)
def test_a_check_tells_right_from_wrong(names, exercise, answer, told):
    lines = printed(CODE[f"check-{exercise}"], names | {FUNCTIONS[exercise]: answer}).splitlines()
    assert lines[-1].startswith(told)


@pytest.mark.parametrize("exercise", FUNCTIONS)
def test_no_exercise_comes_solved(names, exercise):
    assert printed(CODE[f"check-{exercise}"], dict(names)) == "○ Not written yet.\n"


def test_the_loss_matters_only_with_the_faulty_labels_and_then_on_every_split(names):
    clean, spoilt = names["clean"], names["spoilt"]
    assert len(spoilt) == 8 and np.ptp(clean.mean()) < 1
    assert (spoilt["ramp"] < spoilt["hinge"]).all()
    assert (spoilt["hinge"] < spoilt[["squared hinge", "logistic"]].min(axis=1)).all()
    assert spoilt["ramp"].mean() < spoilt["hinge"].mean() / 2
