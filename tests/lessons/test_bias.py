import numpy as np
import pytest

from representer.core import Constant, Hinge, Linear, SquaredError, fit
from representer.core.data.datasets import load
from tests.lessons.claims import check_claim, check_number, facts, figure_of, near, right_answers, step_names


def best_b(f, case, C):
    if case == "logistic":
        return f["best"] is None and (np.diff(f["total"]) < 0).all()
    low, high = f["best"]
    inside = ((f["alpha"] > 1e-9) & (f["alpha"] < C - 1e-9)).any()
    return (
        near(f["lowest"], f["total"].min())
        and inside == (1 / 28 < C < 2 / 7 or C > 2)
        and (low == high) == (inside or C == 2)
        and (low < high or near(low, -1 if C < 1 else -3))
        and (C > 1 / 28 or near(f["alpha"], C))
        and (C < 2 / 7 or near(f["alpha"], np.array([0, 1, 1, 0]) * min(C, 2)))
    )


# What must hold of each step's facts f, at any values of the controls that it names.
CLAIMS = {
    "balance": lambda f, bias: (
        f["level"].tolist() == [k < {"none": 0, "constant": 1, "linear": 3, "quadratic": 6}[bias] for k in range(6)]
    ),
    "parts": lambda f, bias: abs(f["f"]) < 1e-3 and (abs(f["g"]) < 1e-3) == (bias == "none"),
    "in-kernel": lambda f, free, t: f["gap"] < 1e-7 if free else 1e-7 < f["gap"] < 1 / t,
    "interval": best_b,
    "split": lambda f, b, kernel: near(
        [f["total"], f["least"]], [3 + 2 * (b - 1) ** 2, 3] if kernel == "overlap" else [5, 5]
    ),
    "overlap": lambda f: near(f["left"] / f["right"], 1, 1e-8) and f["gap"] < 1e-6,
}


@pytest.mark.parametrize("step", step_names("bias"))
def test_claims(step):
    check_claim("bias", step, CLAIMS[step])


def test_choices():
    assert {step: right for step, right in right_answers("bias").items() if isinstance(right, str)} == {
        "parts": "trend",
        "in-kernel": "no",
    }


@pytest.mark.parametrize(("step", "right", "wrong"), [("balance", 1, 1.5), ("interval", -3, -4)])
def test_numbers(step, right, wrong):
    check_number("bias", step, right, wrong)


@pytest.mark.parametrize(
    ("C", "reason"),
    [(0.01, "every b in"), (0.1, "strictly between"), (1, "every b in"), (2, "0 or C, yet"), (5, "strictly between")],
)
def test_the_reason_given_for_b(visitor, C, reason):
    assert reason in visitor("bias", {"step": "interval", "C": C}).summary


def test_orange_has_more_points_and_most_are_zeros():
    labels = load("lopsided").train.labels
    assert [(labels > 0).sum(), (labels < 0).sum()] == [8, 72]
    assert facts("bias", "balance", bias="constant")["zeros"][labels < 0].mean() > 0.5


def test_a_constant_in_the_kernel_pays_its_square_over_2t():
    held = fit([[0.0]], [3.0], SquaredError(), Constant(100), 1e6, bias="none")
    assert near(held.norm**2 / 2, 0.045)


def test_the_gap_falls_as_t_grows():
    gaps = [facts("bias", "in-kernel", t=t)["gap"] for t in figure_of("bias", "in-kernel").page.fields["t"].stops(25)]
    assert (np.diff(gaps) < 0).all()


def test_the_formula_for_the_interval_of_b():
    x, y = np.array([0.0, 1, 2, 7]), np.array([-1, -1, 1, 1])
    solution = fit(x[:, None], y, Hinge(), Linear(), 1)
    assert near(np.sort(y - solution.w * x)[1:3], solution.bias_interval)


def test_the_cheapest_split():
    check_number("bias", "split", 3, 5, key="guess-norm")


def test_the_pinned_point_of_the_question():
    solution = fit([[0.0], [1], [2], [7]], [-1, -1, 1, 1], Hinge(), Linear(), 5)
    assert near([*solution.w, solution.alpha[2]], [2, 2])
