"""The hard margin: a kink with no box, and no minimizer unless something separates the classes."""

import cvxpy as cp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog

from representer import core
from representer.core import Constant, Gaussian, HardMargin, Laplacian, Linear, NoMinimizerError, Polynomial, fit
from representer.core.model.bias import BIASES, BiasSpace
from representer.core.solver.certificate import certify

HARD = HardMargin()
SEVEN = np.array([[3, 4], [2, 2], [4, 4], [1, 4], [2, 1], [4, 3], [4, 1]]), np.array([1, 1, 1, 1, -1, -1, -1])
XOR = np.array([[1, 1], [-1, -1], [1, -1], [-1, 1]]), [-1, -1, 1, 1]
KERNELS = [Linear(), Polynomial(2), Polynomial(3, 0), Gaussian(), Laplacian(), 2 * Linear() + Constant()]


def either_side_of_a_line(X):
    X = X[abs(X @ [1, 2]) > 0.2]
    return X, np.sign(X @ [1, 2])


@pytest.mark.parametrize("C", [1e-300, 1, 1e300])
def test_seven_points_whatever_c_is(C):
    solution = fit(*SEVEN, HARD, Linear(), C)
    assert_allclose([*solution.w, *solution.beta, solution.norm], [-2, 2, 1, 8**0.5])
    assert_allclose([solution.objective, solution.dual_objective, solution.alpha.sum()], [4, 4, 8])
    assert_array_equal(solution.alpha_bounds[1], np.where(np.isclose(solution.u, 1), np.inf, 0))
    assert set(solution.state) == {"kink", "zero"}


@pytest.mark.parametrize("unit", [1e-8, 1e8])
def test_inputs_in_any_unit(unit):
    assert_allclose(fit(SEVEN[0] * unit, SEVEN[1], HARD, Linear()).w * unit, [-2, 2])


@pytest.mark.parametrize("bias", BIASES)
@pytest.mark.parametrize("kernel", KERNELS, ids=repr)
def test_cvxpy(data, kernel, bias):
    X, y = either_side_of_a_line(data()[0])
    y[0] *= -1 if kernel.interpolates else 1
    values, vectors = np.linalg.eigh(kernel(X, X))
    features = np.hstack([vectors * np.sqrt(values.clip(0)), BiasSpace(bias, X).on_data])
    w = cp.Variable(features.shape[1])
    best = cp.Problem(cp.Minimize(cp.sum_squares(w[: len(X)]) / 2), [cp.multiply(y, features @ w) >= 1])
    solution = fit(X, y, HARD, kernel, bias=bias)
    assert solution.objective == pytest.approx(best.solve(cp.CLARABEL), rel=1e-5, abs=1e-7)
    assert solution.u.min() > 1 - 1e-9 and solution.alpha.sum() == pytest.approx(solution.norm**2)


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(3), Gaussian(2)], ids=repr)
def test_it_is_the_hinge_at_a_large_c_on_a_thin_factor_too(data, kernel):
    X, y = either_side_of_a_line(data(n=600)[0])
    hard = fit(X, y, HARD, kernel)
    hinge = fit(X, y, core.Hinge(), kernel, C=2 * hard.alpha.max())
    assert_allclose(hard.u, hinge.u, atol=1e-7)
    assert_allclose(hard.u, fit(X, y, HARD, kernel, start=fit(X, y, C=1)).u, atol=1e-7)


@given(
    st.lists(st.tuples(*[st.integers(-2, 2)] * 2, st.sampled_from([-1, 1])), min_size=1, max_size=10),
    st.sampled_from([*KERNELS, Constant(), Constant(0)]),
    st.sampled_from(list(BIASES)),
)
def test_there_is_no_minimizer_exactly_when_a_linear_programme_finds_no_separator(rows, kernel, bias):
    X, y = np.array(rows, float)[:, :2], np.array(rows, float)[:, 2]
    signed = y[:, None] * np.hstack([kernel(X, X), BiasSpace(bias, X).on_data])
    if linprog(np.zeros(signed.shape[1]), -signed, -np.ones(len(y)), bounds=(None, None)).success:
        assert fit(X, y, HARD, kernel, bias=bias).u.min() > 1 - 1e-9
    else:
        with pytest.raises(NoMinimizerError, match="cannot be separated"):
            fit(X, y, HARD, kernel, bias=bias)


@pytest.mark.parametrize(
    ("X", "y", "kernel", "bias", "cause"),
    [
        (*XOR, Linear(), "constant", "no straight line has"),
        (*XOR, Polynomial(3, 0), "constant", "this kernel and bias"),
        ([[1], [2]], [1, -1], Linear(), "none", "no threshold through the origin"),
        ([[0, 1], [-0.0, 1]], [1, -1], Gaussian(), "constant", r"same place, \(0, 1\)"),
        ([[1000.1, 0.1], [1000.2, 0.2], [1000.3, 0.3]], [1, -1, 1], Linear(), "constant", "no straight line"),
    ],
)
def test_the_refusal_says_why(X, y, kernel, bias, cause):
    with pytest.raises(NoMinimizerError, match=cause):
        fit(X, y, HARD, kernel, bias=bias)


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(6)], ids=repr)
def test_many_points_are_refused_before_any_solving(data, kernel, monkeypatch):
    monkeypatch.delattr("representer.core.solver.fitting.solve")
    with pytest.raises(NoMinimizerError):
        fit(*data(n=2000), HARD, kernel)


def test_a_margin_too_thin_to_compute_is_not_called_inseparable(data):
    for X, y, kernel in [(*data(n=300), Gaussian(3)), ([[0], [1], [1 + 1e-10], [2]], [-1, -1, 1, 1], Linear())]:
        with pytest.warns(core.NotCertifiedWarning, match="separate the classes, but.*too large"):
            solution = fit(X, y, HARD, kernel)
        assert not solution.certificate.ok and np.isfinite([*solution.alpha, *solution.u]).all()


def test_a_hopeless_fit_stops_before_g_is_lost_in_rounding(data):
    with pytest.warns(core.NotCertifiedWarning):
        solution = fit(*data(n=300), HARD, Gaussian(3))
    assert solution.certificate.expansion < 1e-4


def test_one_class_needs_only_the_bias():
    solution = fit([[0], [1]], [1, 1], HARD)
    assert_allclose([solution.norm, *solution.bias_interval], [0, 1, np.inf])


def test_a_weight_matters_only_if_it_is_zero():
    assert_allclose(fit(*SEVEN, HARD, Linear(), sample_weight=10.0 ** np.arange(-9, 12, 3)).w, [-2, 2])
    solution = fit(*XOR, HARD, Linear(), sample_weight=[1, 0, 1, 1])
    assert_allclose([*solution.w, solution.u[1]], [-1, -1, -3])
    assert solution.state[1] == "zero" and solution.alpha_bounds[0][1] == solution.alpha_bounds[1][1] == 0


@pytest.mark.parametrize("factor", [0, 0.999, 1.001])
def test_the_certificate_refuses_a_scaled_fit(factor):
    right = fit(*SEVEN, HARD, Linear())
    assert not certify(right.problem, factor * right.alpha, factor * right.weights, factor * right.u * SEVEN[1]).ok
