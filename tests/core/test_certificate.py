"""The certificate must refuse a spoiled solution, and name the condition that fails."""

import numpy as np
import pytest

from representer.core import Hinge, fit
from representer.core.model.losses import LOSSES
from representer.core.solver.certificate import certify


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


@pytest.mark.parametrize("dust", [1e-30, -1e-30])
def test_dust_where_a_zero_belongs(data, dust):
    solution = fit(*data(), Hinge())
    assert 1 in failed(judged(solution, np.where(solution.state == "zero", dust, solution.alpha)))


def test_a_fit_without_a_bias_does_not_balance(data):
    spoiled = judged(fit(*data()), fit(*data(), bias="none").alpha, np.zeros(1))
    assert 2 in failed(spoiled) and 1 not in failed(spoiled)
