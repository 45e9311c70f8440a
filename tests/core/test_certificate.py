"""The certificate must refuse a spoiled solution, and name the condition that fails."""

import numpy as np
import pytest

from representer import core
from representer.core import Hinge, fit
from representer.core.model.losses import LOSSES
from representer.core.solver.certificate import certify
from representer.core.solver.fitting import fit_quietly


def judged(solution, alpha=None, weights=None, shift=0):
    """The certificate of other coefficients, with g following them unless it is shifted."""
    problem = solution.problem
    alpha, weights = solution.alpha if alpha is None else alpha, solution.weights if weights is None else weights
    g = problem.gram() @ (problem.sign * alpha) + problem.space.on_data @ weights
    return certify(problem, alpha, weights, g + shift)


def failed(certificate):
    assert not certificate.ok
    return [i for i, condition in enumerate(certificate.conditions) if not condition.ok]


@pytest.mark.parametrize("loss", LOSSES)
def test_small_errors_are_caught_for_every_loss(data, loss):
    X, y = data(LOSSES[loss]().task)
    solution = fit(X, y, LOSSES[loss]())
    assert judged(solution).ok and solution.certificate.gap < 1e-9
    assert 0 in failed(judged(solution, shift=1e-6))
    assert 1 in failed(judged(solution, weights=solution.weights + 1e-6))
    assert 1 in failed(judged(solution, solution.alpha * (1 - 1e-5)))
    assert 3 in failed(judged(solution, solution.alpha * 0.9))
    assert failed(judged(solution, solution.alpha * np.nan))


@pytest.mark.parametrize("tiny", [1e-30, -1e-30])
def test_a_tiny_alpha_where_a_zero_belongs(data, tiny):
    solution = fit(*data(), Hinge())
    assert 1 in failed(judged(solution, np.where(solution.state == "zero", tiny, solution.alpha)))


def test_a_fit_without_a_bias_does_not_balance(data):
    spoiled = judged(fit(*data()), fit(*data(), bias="none").alpha, np.zeros(1))
    assert 2 in failed(spoiled) and 1 not in failed(spoiled)


# Problems whose optimum is known for every C: X, y, the loss, the bias, and the optimum as a function of C.
SEPARABLE = [[0, 0], [1, 0], [0, 1], [2, 2], [3, 3]], [-1, -1, -1, 1, 1]
PAIR = [[-0.7], [0.7]], [-1, 1]
LINE = [[0.1], [0.4], [0.7], [1.3]], [0.4, 1.3, 2.2, 4.0]
KNOWN = {
    "hinge": (*SEPARABLE, Hinge(), "constant", lambda C: 4 / 9 if C >= 1 else None),
    "absolute": (*PAIR, core.Absolute(), "constant", lambda C: 1 / 0.98 if C > 1.1 else 2 * C - 0.98 * C * C),
    "squared hinge": (*PAIR, core.SquaredHinge(), "constant", lambda C: 2 * C / (1 + 1.96 * C)),
    "absolute error": (*LINE, core.AbsoluteError(), "constant", lambda C: 4.5 if C > 10 else None),
    "tube": (*LINE, core.EpsilonInsensitive(0.6), "constant", lambda C: 2 if C > 10 else None),
    "squared error": (*LINE, core.SquaredError(), "constant", lambda C: 7.0875 * C / (1 + 1.575 * C)),
    "the bias alone fits": (*LINE, core.Pinball(), "linear", lambda C: 0),
}


@pytest.mark.parametrize("name", KNOWN)
@pytest.mark.parametrize("scale", [1, 1e5])
def test_a_certified_objective_is_right_at_any_C(name, scale):
    X, y, loss, bias, optimum = KNOWN[name]
    for power in [-100, *range(-20, 31, 2), 100]:
        C = 10.0**power
        # Stretching X by s is the same problem at C s², with its objective divided by s².
        solution = fit_quietly(np.multiply(X, scale), y, loss, core.Linear(), C / scale**2, bias)
        assert solution.certificate.ok or not -20 <= power <= 6
        if solution.certificate.ok:
            assert solution.certificate.gap <= 1e-6
            if optimum(C) is not None:
                assert solution.objective * scale**2 == pytest.approx(optimum(C), rel=1e-6, abs=1e-20)


@pytest.mark.parametrize("C", [1e4, 1e10, 1e16])
def test_targets_that_differ_by_little_more_than_rounding(C):
    y = [1, 1 + 2**-43, 3]
    solution = fit_quietly([[0], [0], [1]], y, core.AbsoluteError(), core.Linear(), C, "constant")
    assert not solution.certificate.ok or solution.objective == pytest.approx(2 + C * 2**-43, rel=1e-6)


def test_a_certified_objective_is_right_when_the_sum_for_f_cancels(data):
    """The same ridge regression in the kernel's six features has no such sum."""
    X, y = data("regression", 12)
    features = X ** np.arange(6) * np.sqrt([1, 5, 10, 10, 5, 1])
    for C in np.logspace(3, 9, 25):
        system = np.vstack([np.sqrt(C) * features, np.sqrt(0.5) * np.eye(6)])
        optimum = np.linalg.lstsq(system, np.r_[np.sqrt(C) * y, np.zeros(6)])[1][0]
        solution = fit_quietly(X, y, core.SquaredError(), core.Polynomial(5), C, "none")
        assert solution.certificate.ok or C > 1e4
        assert not solution.certificate.ok or solution.objective == pytest.approx(optimum, rel=1e-6)


def test_the_gap_is_relative_however_small_the_objective(data):
    solution = fit(*data(), core.Square(), C=1e-12)
    assert 3 in failed(judged(solution, solution.alpha * 0.9))


def test_an_error_within_the_tolerance_of_u_is_refused_if_C_magnifies_it():
    solution = fit(*SEPARABLE, Hinge(), core.Linear(), C=1e6)
    assert failed(judged(solution, weights=solution.weights + 1e-9)) == [3]


@pytest.mark.parametrize("scale", [1e-8, 1, 1e8])
@pytest.mark.parametrize(("points", "nearest"), [([1, 2, 3, 7], 1.5), ([-1, -0.3, 0.4, 0.9], 0)])
def test_the_one_class_objective(points, nearest, scale):
    """It is −½‖f‖², where f is the point nearest the origin among the means with no weight above C = ½."""
    solution = core.fit_one_class(scale * np.array(points)[:, None], core.Linear(), nu=0.5)
    assert solution.objective / scale**2 == pytest.approx(-(nearest**2) / 2, rel=1e-6, abs=1e-14)
