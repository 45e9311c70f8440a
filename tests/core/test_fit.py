"""The theorem, and the API around it."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from representer import core
from representer.core import Gaussian, Hinge, InputError, Linear, NoMinimizerError, NotCertifiedWarning, fit
from representer.core.model.bias import BIASES
from representer.core.model.kernels import KERNELS
from representer.core.model.losses import LOSSES

# The hard margin needs classes that can be separated, and has tests of its own.
FINITE = [name for name, kind in LOSSES.items() if not kind().is_constraint]


def column(*values):
    return np.array(values, float)[:, None]


def basis(bias, X):
    ones, d = np.ones((len(X), 1)), X.shape[1]
    squares = np.column_stack([X[:, i] * X[:, j] for i in range(d) for j in range(i, d)])
    return np.hstack([X[:, :0], ones, X, squares][: BIASES[bias] + 2])


def assert_theorem(solution, X, y, loss, kernel, C, bias):
    """The three conditions, from the public attributes alone."""
    classify = loss.task == "classification"
    c, g = solution.alpha * (y if classify else 1), solution.decision_function(X)
    K, Phi = kernel(X, X), basis(bias, X)
    slack = 1e-7 * (1 + abs(g).max()) + 1e-14 * (abs(K) @ abs(c)).max()
    assert_allclose(g, K @ c + Phi @ solution.beta, atol=slack, rtol=0)
    assert_allclose(solution.u, y * g if classify else y - g, atol=slack, rtol=0)
    assert_allclose(c @ Phi, 0, atol=1e-8 * abs(c).sum() + 1e-10 * C)
    low, high = C * loss.subgradient(solution.u - slack)[0], C * loss.subgradient(solution.u + slack)[1]
    signed = -solution.alpha if classify else solution.alpha
    assert (low <= signed).all() and (signed <= high).all()
    assert (solution.alpha_bounds[0] <= solution.alpha).all() and (solution.alpha <= solution.alpha_bounds[1]).all()
    assert solution.certificate.ok


@pytest.mark.parametrize("bias", BIASES)
@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("loss", FINITE)
def test_every_loss_kernel_and_bias(data, loss, kernel, bias):
    loss, kernel = LOSSES[loss](), KERNELS[kernel]()
    X, y = data(loss.task)
    for C in (0.001, 3, 10_000, 1e6):
        assert_theorem(fit(X, y, loss, kernel, C, bias), X, y, loss, kernel, C, bias)


@given(
    st.lists(st.tuples(*[st.integers(-2, 2)] * 2, st.sampled_from([-1, 1])), min_size=1, max_size=14),
    st.sampled_from([LOSSES[name]() for name in FINITE if LOSSES[name]().minimizers]),
    st.sampled_from([kind() for kind in KERNELS.values()]),
    st.sampled_from([0.01, 1, 100]),
    st.sampled_from(list(BIASES)),
)
def test_ties_repeats_and_lines(rows, loss, kernel, C, bias):
    X, y = np.array(rows, float)[:, :2] / 2, np.array(rows, float)[:, 2]
    assert_theorem(fit(X, y, loss, kernel, C, bias), X, y, loss, kernel, C, bias)


def test_states_and_intervals():
    solution = fit(column(0, 0, 2, -2, 5), [1, -1, 1, -1, 1], Hinge(), Linear(), C=1)
    assert list(solution.state) == ["bound", "bound", "kink", "kink", "zero"]
    assert list(solution.support) == [0, 1, 2, 3]
    assert_array_equal(solution.alpha_bounds, [[1, 1, 0, 0, 0], [1, 1, 1, 1, 0]])
    assert solution.bias_interval[0] == solution.bias_interval[1] == solution.beta[0]


def test_a_point_on_the_margin_that_is_not_needed_has_an_exact_zero():
    solution = fit([[1, 0], [-1, 0], [1, 1]], [1, -1, 1], Hinge(), Linear(), C=10)
    assert solution.alpha[2] == 0 and solution.state[2] == "zero"
    assert solution.alpha_bounds[1][2] == 10


def test_an_underflow_is_not_a_zero_and_an_asymptote_is_not_a_bound():
    X, y = column(-5000, -1, 1, 5000), [-1, -1, 1, 1]
    solution = fit(X, y, core.Logistic(), Linear(), C=1)
    assert solution.alpha[0] == 0 and set(solution.state) == {"slope"}
    solution = fit(column(*[-1, 1] * 200, 60), [*[-1, 1] * 200, -1], core.Logistic(), Linear(), C=1, bias="none")
    assert solution.alpha[-1] == pytest.approx(1 / np.log(2), rel=1e-15) and solution.state[-1] == "slope"


def test_the_bias_can_be_an_interval():
    solution = fit(column(0, 1, 2, 7), [-1, -1, 1, 1], Hinge(), Linear(), C=0.01)
    assert_allclose([*solution.bias_interval, *solution.beta], [-1, 0.44, -0.28])
    alone = fit(column(0, 1), [1, 1])
    assert_allclose([*alone.bias_interval, *alone.beta], [1, np.inf, 1])
    assert fit(column(0, 1), [1, -1], bias="linear").bias_interval is None


def test_a_bias_function_of_ones_own(data):
    X, y = data("regression")
    own = fit(X, y, core.Huber(), bias=lambda X: np.column_stack([X, np.ones(len(X)), 2 * X]))
    named = fit(X, y, core.Huber(), bias="linear")
    assert_allclose(own.decision_function(X + 1), named.decision_function(X + 1), atol=1e-9)
    assert_allclose([own.beta[1], own.beta[0] + 2 * own.beta[2]], named.beta)


@pytest.mark.parametrize("bias", BIASES)
def test_inputs_far_from_the_origin(data, bias):
    X, y = data()
    X = np.round(X * 1024) / 1024  # so that the shift below is exact
    assert_allclose(fit(X + 2**30, y, bias=bias).u, fit(X, y, bias=bias).u, atol=1e-7)


@pytest.mark.parametrize("unit", [1e-9, 1e9])
def test_targets_in_any_unit(data, unit):
    X, y = data("regression")
    usual, scaled = (fit(X, y * k, core.EpsilonInsensitive(0.2 * k), C=10 * k) for k in (1, unit))
    assert_allclose(scaled.alpha / unit, usual.alpha, atol=1e-6)
    assert_array_equal(scaled.state, usual.state)


@pytest.mark.parametrize("loss", FINITE)
def test_a_warm_start_changes_nothing(data, loss):
    loss = LOSSES[loss]()
    X, y = data(loss.task)
    cold = fit(X, y, loss)
    others = [fit(X + 0.02, y, loss), fit(X, y, loss, C=1e4), fit(X[5:], y[5:], loss, Linear(), bias="quadratic")]
    for start in [cold, *others, fit(*data()), fit(*data("regression"), core.Huber())]:
        warm = fit(X, y, loss, start=start)
        assert_allclose(warm.objective, cold.objective, rtol=1e-9)
        assert_allclose(warm.u, cold.u, atol=1e-6)


@pytest.mark.parametrize("loss", [core.Logistic(), core.Exponential()])
def test_no_minimizer(loss):
    with pytest.raises(NoMinimizerError, match="same label"):
        fit(column(0, 1), [1, 1], loss)
    with pytest.raises(NoMinimizerError, match="wrong side"):
        fit(column(0, 1, 1, 2), [-1, -1, 1, 1], loss, bias="linear")
    assert fit(column(0, 1), [1, 1], loss, bias="none").certificate.ok


@pytest.mark.parametrize("loss", [Hinge(), core.Square(), core.Exponential()])
@pytest.mark.parametrize(("scale", "C"), [(1e9, 1), (1, 1e300)])
def test_a_fit_lost_in_rounding_ends_and_says_so(data, loss, scale, C):
    X, y = data()
    with pytest.warns(NotCertifiedWarning, match="not certified"):
        solution = fit(X * scale, y, loss, Linear(), C)
    assert not solution.certificate.ok and "NOT certified" in repr(solution)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"X": [0, 1, 2]}, "reshape"),
        ({"X": [[0], [1, 2], [3]]}, "rectangular"),
        ({"X": [["a"], ["b"], ["c"]]}, "real numbers"),
        ({"X": column(0, 1, 2) * 1j}, "real numbers"),
        ({"X": column(0, np.nan, 2)}, "NaN.*row 1"),
        ({"X": np.empty((0, 1)), "y": []}, "no points"),
        ({"X": np.zeros((100_000, 1))}, "at most"),
        ({"X": column(0, 1, 1e200), "kernel": core.Polynomial()}, "overflows"),
        ({"y": [1, -1]}, "each of the 3 points"),
        ({"y": [0, 1, 1]}, "−1 or \\+1"),
        ({"C": 0}, "greater than 0"),
        ({"C": np.nan}, "finite"),
        ({"C": "10"}, "must be a number"),
        ({"loss": Hinge}, "brackets"),
        ({"kernel": "rbf"}, "kernel must be"),
        ({"bias": "cubic"}, "bias must be"),
        ({"bias": lambda X: np.ones((2, 1))}, "one row a point"),
        ({"start": 3}, "start must be"),
    ],
)
def test_bad_input_is_named(change, cause):
    with pytest.raises(InputError, match=cause):
        fit(**{"X": column(0, 1, 2), "y": [1, -1, 1]} | change)


def test_a_solution_does_not_share_the_callers_arrays(data):
    X, y = (np.array(a) for a in data())
    solution, probe = fit(X, y, kernel=Gaussian(1)), X[:3].copy()
    before = solution.decision_function(probe)
    X += 1
    assert_array_equal(solution.decision_function(probe), before)
    with pytest.raises(InputError, match="columns"):
        solution.decision_function(column(0))


def test_hundreds_of_repeated_points_on_a_kink():
    """They share their α, and rounding the small shares to 0 must not move the fit."""
    for seed in range(150):
        x = np.round(np.random.default_rng(seed).uniform(-3, 3, 250)) / 2
        assert fit(x[:, None], np.sin(2 * x) + x / 2, core.Pinball(0.3), Gaussian(1), 1000, "linear").certificate.ok
