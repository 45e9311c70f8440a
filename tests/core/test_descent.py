"""The perceptron and subgradient descent, against the same rules written for w."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from representer.core import Gaussian, HardMargin, Hinge, fit
from representer.core.theory import descent


@pytest.fixture
def points():
    X = np.random.default_rng(0).normal(size=(12, 2))
    return X, np.sign(X @ [1, 2])


@pytest.mark.parametrize("first", [0, 5, 11])
def test_the_perceptron_makes_the_textbooks_updates(points, first):
    X, y = points
    path = [np.zeros(2)]
    for k in np.arange(first, first + 2000) % len(y):
        if y[k] * X[k] @ path[-1] <= 0:
            path.append(path[-1] + y[k] * X[k])
    run = descent.perceptron(X @ X.T, y, first)
    assert_allclose(run.alpha * y @ X, path, atol=1e-12)
    assert (run.u[-1] > 0).all()


def test_the_kernel_perceptron_keeps_to_novikoffs_bound(points):
    X, y = points[0], np.resize([1.0, -1.0], 12)
    K, widest = Gaussian(0.5).matrix(X, X), fit(X, y, HardMargin(), Gaussian(0.5), bias="none")
    run = descent.perceptron(K, y)
    assert (run.u[-1] > 0).all() and run.last <= descent.mistake_bound(K, widest.norm)


def test_the_perceptron_gives_up_where_nothing_separates():
    run = descent.perceptron(np.ones((2, 2)), np.array([1.0, -1.0]))
    assert run.last == descent.MOST_UPDATES and (run.u <= 0).any(axis=1).all()


def test_a_point_on_the_line_is_a_mistake_whatever_rounding_says():
    X = np.array([[0.1, 0.7], [-2.1, 0.3]])  # at right angles
    assert X[0] @ X[1] > 0 or X[0] @ X[1] < 0
    for label in (1, -1):
        assert descent.perceptron(X @ X.T, np.array([1.0, label])).u[1, 1] == 0


@pytest.mark.parametrize("seed", [None, 3])
def test_descent_takes_the_subgradient_steps(points, seed):
    (X, y), C, w = points, 0.7, np.zeros(2)
    drawn = None if seed is None else descent.drawn_points(len(y), seed)
    run = descent.subgradient_descent(X @ X.T, y, C, drawn)
    objective = run.objective(C)
    for t in range(1, 301):
        seen = np.arange(len(y)) if drawn is None else drawn[t - 1 : t]
        inside = seen[y[seen] * (X[seen] @ w) < 1]
        w = w - (w - C * len(y) / len(seen) * y[inside] @ X[inside]) / t
        assert_allclose(run.alpha[t] * y @ X, w, atol=1e-10)
        assert_allclose(objective[t], w @ w / 2 + C * Hinge().value(y * (X @ w)).sum())
        assert run.added(t).tolist() == inside.tolist()


def test_descent_nears_the_optimum_and_its_alpha_but_has_no_zero(data):
    X, y = data(n=30)
    exact = fit(X, y, Hinge(), Gaussian(0.7), 2, bias="none")
    run = descent.subgradient_descent(Gaussian(0.7).matrix(X, X), y, 2)
    assert exact.objective <= run.objective(2).min() <= run.objective(2)[-1] < 1.002 * exact.objective
    assert_allclose(run.alpha[-1], exact.alpha, atol=0.15)
    assert (exact.alpha == 0).any() and (run.alpha[1:] > 0).all()
