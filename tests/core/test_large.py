"""Fits with enough points for a thin factor of K, and the limits on size and rank."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from representer import core
from representer.core import Gaussian, Hinge, InputError, Laplacian, Linear, Polynomial, fit, fit_one_class
from representer.core.data.datasets import load
from representer.core.model.losses import LOSSES
from representer.core.model.problem import Problem
from representer.core.solver import gram
from representer.core.solver.search import line_search

THIN_KERNELS = [Linear(), Polynomial(3), Gaussian(2), core.Constant(0), Gaussian(3) + 2 * Linear()]


def held(X, kernel):
    return gram.gram_matrix(Problem(X, np.ones(len(X)), Hinge(), kernel, 1, "constant"))


@pytest.mark.parametrize("kernel", THIN_KERNELS, ids=repr)
def test_a_thin_factor_matches_each_entry_to_its_own_rounding(data, kernel):
    X = np.vstack([data(n=600)[0], [[0, 0], [1e-9, 0], [1e4, 1e4]]])
    K, L = kernel(X, X), held(X, kernel).L
    assert (abs(K - L @ L.T) <= 1e-13 * np.sqrt(np.outer(K.diagonal(), K.diagonal()))).all()


def test_a_kernel_of_high_rank_is_held_whole(data):
    X, _ = data(n=600)
    assert_array_equal(held(X, Laplacian()).K, Laplacian()(X, X))


@pytest.mark.parametrize("kernel", THIN_KERNELS, ids=repr)
@pytest.mark.parametrize("loss", LOSSES)
def test_a_thin_factor_certifies_every_loss(data_for, loss, kernel):
    loss = LOSSES[loss]()
    for C, bias in [(0.01, "none"), (10, "quadratic"), (10_000, "constant")]:
        if loss.is_constraint and kernel == core.Constant(0) and bias != "quadratic":
            continue  # a constant separates nothing
        assert fit(*data_for(loss, 500), loss, kernel, C, bias).certificate.ok


@pytest.mark.parametrize("loss", LOSSES)
def test_thin_and_whole_give_the_same_fit(data_for, loss, monkeypatch):
    loss = LOSSES[loss]()
    X, y = data_for(loss, 500)
    thin = fit(X, y, loss, Gaussian(2))
    monkeypatch.setattr(gram, "MIN_LOW_RANK", np.inf)
    assert_allclose(thin.u, fit(X, y, loss, Gaussian(2)).u, atol=1e-7)


def test_weights_that_span_hundreds_of_decades():
    X = np.linspace(-1.5, 1.5, 600)[:, None]
    y = np.sign(np.sin(2 * X[:, 0]) + X[:, 0] / 2 - np.cos(9 * X[:, 0]))
    assert fit(X, y, core.Logistic(), Gaussian(0.3), 10_000, "quadratic").certificate.ok


@pytest.mark.parametrize("nu", [0.01, 0.5, 1])
def test_one_class(data, nu):
    assert fit_one_class(data(n=1000)[0], Gaussian(1), nu).certificate.ok


def test_a_warm_start_across_added_points(data):
    X, y = data(n=600)
    start = fit(X[:550], y[:550], kernel=Gaussian(2))
    assert_allclose(fit(X, y, kernel=Gaussian(2), start=start).u, fit(X, y, kernel=Gaussian(2)).u, atol=1e-7)


def test_the_most_points():
    dataset = load("moons", 20_000, 0.3)
    X, y = dataset.plane.arrays(dataset.train)
    assert fit(X, y, core.SquaredHinge(), Linear()).certificate.ok
    with pytest.raises(InputError, match="at most 20,000"):
        fit(np.vstack([X, X[:1]]), [*y, 1], kernel=Linear())


def test_many_points_need_a_low_rank(data, monkeypatch):
    monkeypatch.setattr(gram, "MAX_DENSE", 500)
    assert fit(*data(n=501), kernel=Polynomial(3)).certificate.ok
    with pytest.raises(InputError, match="rank at most 125.*Laplacian"):
        fit(*data(n=501), kernel=Laplacian())


@pytest.mark.parametrize("bias", ["quadratic", lambda X: X])
def test_too_many_bias_functions(bias):
    with pytest.raises(InputError, match="at most 1,000"):
        fit(np.ones((2, 100_000)), [1, -1], bias=bias)


@pytest.mark.parametrize(
    "derivative",
    [
        lambda t: min(1e9 * t - 1, 0.02),  # a cliff and then a plateau, on which a plain secant crawls
        lambda t: max(-1, 1e9 * (t - 0.9)),
        lambda t: 1e20 * t - 1 if t < 1e-3 else np.nan,
        lambda t: t / 1000 - 1,
    ],
)
def test_the_line_search_finds_the_level(derivative):
    assert abs(derivative(line_search(derivative, derivative(0), derivative(1), may_lengthen=True))) <= 0.01


@pytest.mark.parametrize("loss", [Hinge(), core.HardMargin(), core.Logistic()], ids=repr)
def test_the_error_of_a_thin_factor_is_refined_away(loss):
    dataset = load("moons", 2000, 0.1, 0)
    assert fit(*dataset.plane.arrays(dataset.train), loss, Polynomial(6), 1e6).certificate.ok


def test_a_far_point_that_is_not_at_a_kink_does_not_hold_back_the_rest():
    X = np.random.default_rng(0).normal(size=(5000, 2))
    assert fit(X, np.sign(X[:, 0]), core.HardMargin(), Polynomial(6)).certificate.ok
