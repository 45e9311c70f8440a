import numpy as np
import pytest

from representer.ui.explore.keys import losses_for
from tests.lessons.claims import check_claim, near, right_answers, step_names


def best_prediction(f, v):
    eta, best = v.eta, f["best"]
    if v.loss in ("logistic", "exponential"):
        half = 1 if v.loss == "logistic" else 0.5
        return best is None if eta in (0, 1) else near(best, half * np.log(eta / (1 - eta)))
    if v.loss == "square" or (v.loss == "squared-hinge" and 0 < eta < 1):
        return near(best, 2 * eta - 1)
    if v.loss == "hinge":
        return best == {0: (-np.inf, -1), 0.5: (-1, 1), 1: (1, np.inf)}.get(eta, (np.sign(2 * eta - 1),) * 2)
    return best is not None


EVEN_ODDS = [{"eta": 0.5, "loss": loss} for loss in losses_for("classification")]
# What must hold of each step's facts f, at any values v of its controls.
CLAIMS = {
    "aim": best_prediction,
    "fitted": lambda f, v: f["error"] is None if v.loss == "hinge" else f["error"] < 0.06,
    "limits": lambda f, v: near([f[1600, name] for name in ("hinge", "squared-hinge", "square")], [0.25, 0.5, 1], 0.13),
    "leave-one-out": lambda f, v: f["left-out errors"] <= f["support vectors"] and "zero" not in f["states"],
}


@pytest.mark.parametrize("step", step_names("probabilities"))
def test_claims(step):
    check_claim("probabilities", step, CLAIMS[step], stops="ends", also=EVEN_ODDS if step == "aim" else ())


def test_answers():
    assert right_answers("probabilities") == {"aim": "stays", "leave-one-out": "no"}


def test_the_first_step_takes_the_loss_from_the_studio(visitor):
    assert "no drawn loss yet" in visitor("probabilities", "loss=drawn").summary
    user = visitor("studio").set("round", 1).go("probabilities").set("loss", "drawn").set("eta", 0.75)
    assert "the best g is 0.667" in user.summary and visitor("probabilities", user.query).summary == user.summary
