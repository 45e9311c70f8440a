import numpy as np
import pytest

from representer.core import Gaussian, Hinge, fit
from representer.core.theory import smo
from representer.pages.lessons.dual.figures import DATA, LAST, K, Y
from tests.lessons.claims import check_claim, check_number, check_task, facts, near, right_answers, step_names, words_on

BEST = np.array([0.5, 0, 0.3, 0.2])


def weak_duality(f):
    feasible = f["line"] is None or near(f["line"].u(DATA).min(), 1)
    return feasible and f["dual"] - 1e-9 <= 0.5 <= f["primal"] + 1e-9


def complementary(f):
    return not f or (near(f["u"][f["alpha"] != 0], 1) and near(f["gap"], 0) and (f["alpha"] >= 0).all())


def same_alpha(f, loss):
    allowed = (f["low"] - 1e-6 <= f["alpha"]).all() and (f["alpha"] <= f["high"] + 1e-6).all()
    special = near(f["alpha"], f["smo"]) if loss == "hinge" else f["zeros"] == 0
    return allowed and special and near(f["alpha"], f["certified"])


# What must hold of each step's facts f, at any values of the controls that it names.
CLAIMS = {
    "primal": lambda f: f["broken"] or f["primal"] >= 0.5,
    "lagrangian": lambda f, alpha: near(f["dual"], f["lowest"]) and (f["dual"] < 0.5 or (alpha, f["dual"]) == (1, 0.5)),
    "dual": lambda f, a1, a2, a3, a4: near(f["L"], f["dual"]) if near(a1, a2 + a3 + a4) else f["dual"] == -np.inf,
    "gap": weak_duality,
    "smo": lambda f, moves: (
        (np.diff(f["duals"]) > 0).all()
        and f["gap"] >= 0
        and near(f["alpha"] @ Y, 0)
        and (f["alpha"][1] > 0) == (moves == 1)
    ),
    "conditions": complementary,
    "box": lambda f, C: (
        near(f["alpha"], BEST * min(2 * C, 1))
        and near(f["gap"], 0)
        and (f["xi"] > 0).tolist() == [C < 0.5, False, False, False]
    ),
    "slopes": same_alpha,
}


@pytest.mark.parametrize("step", step_names("dual"))
def test_claims(step):
    check_claim("dual", step, CLAIMS[step])


def test_answers():
    assert right_answers("dual") == {
        "dual": "falls",
        "box": pytest.approx(0.3),
        "slopes": pytest.approx(0.4 * np.exp(-1.91), rel=0.005),
    }


def test_each_number_and_task_with_a_right_and_a_wrong_answer():
    check_number("dual", "box", "0.3", "0.15")
    check_number("dual", "slopes", "0.06", "0.148")
    check_task("dual", "primal", {"w1": 1, "b": -2}, {"w1": 1})
    check_task("dual", "lagrangian", {"alpha": 1}, {"alpha": 2})
    check_task("dual", "gap", {"a2": 0, "a3": 0.3, "a4": 0.2}, {"a2": 0.2})
    check_task("dual", "conditions", {"at": "3_2_1.8_1.8_1_3_1_0.5"}, {"at": "3_2_1.2_1.5_1_3_1_0.5"})


def test_the_numbers_in_the_text():
    assert facts("dual", "primal", w1=1, w2=0, b=-2) == {"primal": 0.5, "broken": 0}
    met = facts("dual", "gap", a2=0, a3=0.3, a4=0.2)
    assert near([met["dual"], met["primal"]], 0.5)
    assert all(near(smo.dual_value(K, Y, np.array([t, t, 0, 0])), 2 * t - 5 * t**2) for t in (0.1, 0.2, 1))
    assert near(facts("dual", "smo", moves=1)["alpha"], [0.2, 0.2, 0, 0])
    assert near(facts("dual", "conditions")["alpha"], BEST)
    assert near(facts("dual", "slopes")["alpha"], [0.4, 0, 0.24, 0.16])
    assert near(facts("dual", "conditions", at=((3, 2), (2, 2), (1, 3), (1, 0.5)))["alpha"], [2, 2, 0, 0])


def test_the_conditions_hold_wherever_the_points_are_dragged():
    for at in np.random.default_rng(0).uniform(0, 4, (40, 4, 2)).round(1):
        assert complementary(facts("dual", "conditions", at=tuple(map(tuple, at.tolist()))))


def test_smo_can_be_stepped_until_the_values_meet(visitor):
    user = visitor("dual", "step=smo")
    for _ in range(LAST):
        user.press("Make one move")
    assert "α = (0.5, 0, 0.3, 0.2). D = 0.5000 and the lowest P is 0.5000. They have met." in user.summary
    assert "Solved" in words_on(user.press("Check"))


def test_smo_agrees_with_the_solver_on_other_data(data):
    X, y = data(n=12)
    gram, solution = Gaussian(0.5).matrix(X, X), fit(X, y, Hinge(), Gaussian(0.5), 1)
    alpha = smo.moves(gram, y, 1)[-1].alpha
    assert near(alpha, solution.alpha) and near(smo.dual_value(gram, y, alpha), solution.objective)
