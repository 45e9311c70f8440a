"""Sample weights, and the numbers that a solution reports beside its objective."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from representer import core
from representer.core import Gaussian, Hinge, InputError, Linear, NoMinimizerError, fit
from representer.core.model.losses import LOSSES

each_loss = pytest.mark.parametrize("loss", [kind() for kind in LOSSES.values()], ids=list(LOSSES))


@each_loss
@pytest.mark.parametrize("bias", ["none", "constant", "quadratic"])
def test_a_whole_weight_is_that_many_copies(data, loss, bias):
    X, y = data(loss.task)
    times = np.arange(len(y)) % 4
    weighted = fit(X, y, loss, C=0.3, bias=bias, sample_weight=times)
    repeated = fit(X.repeat(times, 0), y.repeat(times), loss, C=0.3, bias=bias)
    for name in ("objective", "dual_objective", "norm"):
        assert getattr(weighted, name) == pytest.approx(getattr(repeated, name), rel=1e-8, abs=1e-12)
    assert_allclose(weighted.u.repeat(times), repeated.u, atol=1e-7)
    if bias == "constant":
        assert_allclose(weighted.bias_interval, repeated.bias_interval, atol=1e-7)


@each_loss
@pytest.mark.parametrize("decades", [(-1, 1), (-6, 6), (-100, 0)])
def test_each_alpha_lies_in_its_own_interval_and_a_start_changes_nothing(data, loss, decades):
    X, y = data(loss.task)
    weight = 10 ** np.random.default_rng(0).uniform(*decades, len(y))
    weight[::7] = 0
    cold = fit(X, y, loss, sample_weight=weight)
    assert (cold.alpha_bounds[0] <= cold.alpha).all() and (cold.alpha <= cold.alpha_bounds[1]).all()
    assert cold.problem.in_box(cold.alpha).all()
    assert not cold.alpha[::7].any() and set(cold.state[::7]) == {"zero"}
    g = cold.decision_function(X)
    assert_allclose(cold.u, y * g if loss.task == "classification" else y - g, atol=1e-6)
    for start in (cold, fit(X, y, loss), fit(X, y, loss, sample_weight=weight[::-1])):
        assert fit(X, y, loss, start=start, sample_weight=weight).objective == pytest.approx(cold.objective, rel=1e-6)


def test_each_point_has_its_own_box():
    X, y, weight = [[0], [0], [2], [-2], [5], [-9]], [1, -1, 1, -1, 1, 1], [0.25, 0.25, 3, 2, 7, 0]
    solution = fit(X, y, Hinge(), Linear(), C=2, sample_weight=weight)
    assert list(solution.state) == ["bound", "bound", "kink", "kink", "zero", "zero"]
    assert_array_equal(solution.alpha_bounds, [[0.5, 0.5, 0, 0, 0, 0], [0.5, 0.5, 6, 4, 0, 0]])
    assert_array_equal(solution.problem.boxes[1], [0.5, 0.5, 6, 4, 14, 0])


def test_a_wild_point_of_weight_zero_changes_nothing(data):
    X, y = data("regression")
    options = {"loss": core.AbsoluteError(), "kernel": Linear(), "bias": "quadratic"}
    weighted = fit(np.vstack([X, [1e12]]), [*y, 1e15], sample_weight=[1] * len(y) + [0], **options)
    assert_array_equal(weighted.alpha[:-1], fit(X, y, **options).alpha)


def test_a_class_with_no_weight_is_absent():
    X, y, weight = [[0], [1], [2]], [1, -1, 1], [1, 0, 2]
    assert fit(X, y, sample_weight=weight).bias_interval == pytest.approx((1, np.inf))
    with pytest.raises(NoMinimizerError, match="same label"):
        fit(X, y, core.Logistic(), sample_weight=weight)


@pytest.mark.parametrize(
    ("weight", "cause"),
    [
        ([0, 0, 0], "zero for every point"),
        ([1, -2, 1], "is -2 in row 1"),
        ([1, np.nan, 1], "NaN"),
        ([1, 1], "each of the 3 points"),
        (2, "each of the 3 points"),
        ([1, 1, 1e308], "too large"),
        (pd.Series([1, 2, 3], index=[2, 1, 0]), "sample_weight's index"),
    ],
)
def test_bad_weights_are_named(weight, cause):
    with pytest.raises(InputError, match=cause):
        fit(pd.DataFrame({"x": [0, 1, 2]}), [1, -1, 1], sample_weight=weight)


def test_w_the_norm_and_the_dual(data):
    X, y = data()
    linear, gaussian = fit(X, y, Hinge(), Linear()), fit(X, y, Hinge(), Gaussian())
    assert_allclose(X @ linear.w + linear.beta, linear.decision_function(X), atol=1e-12)
    assert linear.norm == pytest.approx(np.linalg.norm(linear.w)) and gaussian.w is None
    c = gaussian.alpha * y
    assert gaussian.norm**2 == pytest.approx(c @ Gaussian()(X, X) @ c)
    assert gaussian.dual_objective == pytest.approx(gaussian.alpha.sum() - gaussian.norm**2 / 2, rel=1e-12)
