import numpy as np
import pytest

from representer.core import Gaussian, Hinge, InputError, Logistic, PiecewiseLoss
from representer.core.data.datasets import load
from representer.core.evaluation.probabilities import probability
from representer.core.model.losses import LOSSES
from representer.core.theory import convex, population
from tests.lessons.claims import check_claim, check_number, check_task, facts, near, right_answers, step_names


def best_prediction(f, eta, loss):
    best = f["best"]
    if loss in ("logistic", "exponential"):
        half = 1 if loss == "logistic" else 0.5
        return best is None if eta in (0, 1) else near(best, half * np.log(eta / (1 - eta)))
    if loss == "square" or (loss == "squared-hinge" and 0 < eta < 1):
        return near(best, 2 * eta - 1)
    if loss == "hinge":
        return best == {0: (-np.inf, -1), 0.5: (-1, 1), 1: (1, np.inf)}.get(eta, (np.sign(2 * eta - 1),) * 2)
    return best is not None


def pulls(f, t, flip):
    return (
        near(f["limit"], flip * (1 + t))
        and near(f["share"], f["limit"], 0.03)
        and near(f["flipped"], t, 0.1 * t)
        and near(np.median(f["pulling"]), 1, 0.05)
        and 0 < f["pulling"].sum() - f["flipped"].sum() < 6
    )


def trade(f):
    """η can be read as far as the flipped data's 0.9 only if every point is a support vector.

    A link whose slope goes down is no loss, and has no facts.
    """
    return not f or f["reach"] < 0.4 or f["limit"] == 1


def platt(f, C):
    return (f["rises"] and f["error"] < 0.035) if C == 0.01 else 0.03 < f["error"] < (0.05 if C < 0.1 else 0.09)


# What must hold of each step's facts f, at any values of the controls that it names.
CLAIMS = {
    "aim": best_prediction,
    "fitted": lambda f, loss: f["error"] is None and f["share"] < 0.5 if loss == "hinge" else f["error"] < 0.06,
    "law": pulls,
    "price": trade,
    "platt": platt,
    "limits": lambda f: near([f[name][-1] for name in ("hinge", "squared-hinge", "square")], [0.25, 0.5, 1], 0.13),
    "leave-one-out": lambda f: f["leave-one-out errors"] <= f["support vectors"] and "zero" not in f["states"],
}


@pytest.mark.parametrize("step", step_names("probabilities"))
def test_claims(step):
    # The tails' curvatures are set by handles, and have no slider.
    check_claim("probabilities", step, CLAIMS[step], only_at_ends=("left", "right"))


@pytest.mark.parametrize("left", [0, 0.5, 1.37, 3, 4, 9])
def test_a_steeper_tail_buys_probabilities_with_support_vectors(left):
    f, t = facts("probabilities", "price", left=left), 1 + 2 * left
    assert trade(f) and near([f["limit"], f["reach"]], [min(1, 0.1 * (1 + t)), 0.5 - 1 / (1 + t)])


def test_choices():
    assert {step: right for step, right in right_answers("probabilities").items() if isinstance(right, str)} == {
        "platt": "rises",
        "leave-one-out": "no",
    }


@pytest.mark.parametrize(("step", "right", "wrong"), [("aim", 0.75, 0.5), ("law", 40, 30), ("limits", 37.5, 50)])
def test_numbers(step, right, wrong):
    check_number("probabilities", step, right, wrong)


@pytest.mark.parametrize(
    "wrong", [{"left": 1}, {"left": 2.5}, {"corners": "0_-1_1_0"}, {"corners": "0_-5_0_-1_1_-1_1_0"}]
)
def test_the_task(wrong):
    check_task("probabilities", "price", {"left": 1.5}, wrong)


def test_the_first_step_takes_the_loss_from_the_studio(visitor):
    assert "no drawn loss yet" in visitor("probabilities", "loss=drawn").summary
    user = visitor("studio").set("round", 1).go("probabilities").set("loss", "drawn").set("eta", 0.75)
    assert "the best g is 0.667" in user.summary and visitor("probabilities", user.query).summary == user.summary


def test_the_logistic_fit_needs_every_point():
    assert facts("probabilities", "fitted", loss="logistic")["share"] == 1


def test_the_worked_examples():
    assert near(convex.expected_loss(Hinge(), 0.6).value(np.array([1.0, 0])), [0.8, 1])
    assert near(probability(Logistic(), np.array([0.0, 2])), [0.5, 0.88], 0.005)
    eta = population.ramp(np.linspace(-2, 2, 4001))
    assert near([np.minimum(eta, 1 - eta).mean(), ((eta > 0) & (eta < 1)).mean()], [1 / 8, 1 / 2], 1e-3)


def test_steinwarts_limits_and_the_questions_follow_from_the_law():
    eta = population.ramp(np.linspace(-2, 2, 4001))
    for name, limit in population.SUPPORT_LIMITS.items():
        assert near(LOSSES[name]().support_share(eta).mean(), limit, 1e-3)
    assert near(PiecewiseLoss(Hinge.graph.points, left_curvature=1).support_share(eta).mean(), 0.375, 1e-3)


def test_the_hinge_is_much_the_sparsest():
    shares = {loss: facts("probabilities", "fitted", loss=loss)["share"] for loss in ("hinge", "squared-hinge")}
    assert shares["hinge"] < 0.7 * shares["squared-hinge"]


def test_a_larger_C_brings_the_hinge_nearer_to_its_step():
    low, high = (facts("probabilities", "platt", C=C) for C in (0.01, 1000))
    assert high["from_step"] < low["from_step"] and high["error"] > 2 * low["error"]
    g, _ = population.platt_scaled(1000, np.log([3, 19]) / 2)  # where η is 0.75 and 0.95
    assert 0.95 < g[1] <= g[0] < 1.25


def test_dragging_the_tail_trades_zeros_for_probabilities(visitor):
    user = visitor("probabilities", "step=price")
    assert "gives 20% support vectors" in user.summary and "cannot tell you η" in user.summary
    assert "A fit has" not in user.move(0, (0.1, -1), (0, -2), "tail", live=True).summary
    user.move(0, (0.1, -1), (0, -2.5), "tail")
    assert "gives 50% support vectors. A fit has 5" in user.summary and "from 0.2 to 0.8" in user.summary
    assert user.reload().set("guess", "done").query["guess"] == "done"
    user.waits = False
    assert "predicts that 50%" in user.press("Test this loss on larger samples").summary


def test_the_drawing_can_start_from_the_studios(visitor):
    assert all(b["disabled"] for b in visitor("probabilities", "step=price").blocks("button") if "Use my" in b["label"])
    user = visitor("studio").set("round", 1).go("probabilities").set("step", "price")
    assert "gives 100%" in user.press("Use my loss from Draw a loss").summary
    assert "gives 100%" in user.set("step", "law").set("step", "price").summary


def test_a_refit_that_is_not_certified_is_refused_and_not_counted_as_an_error(monkeypatch):
    monkeypatch.setattr(population, "left_out_u", lambda solution, point: np.nan if point == 3 else 1.0)
    with pytest.raises(InputError, match="not certified"):
        population.left_out_errors(load("moons", 30, 0.25).train, Gaussian(0.6), 10)
