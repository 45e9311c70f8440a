"""The lessons' own solvers against independent ones, and the claims that only the proofs make."""

import cvxpy as cp
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Lasso, Ridge

from representer import core
from representer.core import NoMinimizerError, PiecewiseLoss, fit
from representer.core.theory import operators, samples, sparse
from representer.core.theory.functions import Bumps

x, y = samples.wave(15).xy.T
X = x[:, None]


@pytest.mark.parametrize("atoms", [8, 25])
@pytest.mark.parametrize("penalty", [0.003, 0.05, 0.4])
def test_basis_pursuit_is_the_lasso(atoms, penalty):
    A = sparse.cosines(x + 0.1 * np.sin(9 * x), atoms)
    ours, theirs = (
        sparse.basis_pursuit(A, y, penalty),
        Lasso(penalty, fit_intercept=False, tol=1e-13, max_iter=10**6).fit(A, y),
    )
    assert_allclose(ours, theirs.coef_, atol=1e-7)
    assert_array_equal(ours == 0, theirs.coef_ == 0)
    assert_allclose(sparse.ridge(A, y, penalty), Ridge(30 * penalty, fit_intercept=False).fit(A, y).coef_, atol=1e-10)
    last = sparse.vanishing_penalty(A, y)
    assert not sparse.basis_pursuit(A, y, last * (1 + 1e-12)).any() and sparse.basis_pursuit(A, y, last * 0.999).any()


@pytest.mark.parametrize(
    ("kernel", "penalty"), [(core.Gaussian(0.35), 0.05), (core.Gaussian(0.35), 0.5), (core.Polynomial(), 0.7)]
)
def test_girosi_agrees_with_cvxpy_and_its_check_rejects_a_spoiled_answer(kernel, penalty):
    K, alpha = kernel(X, X), cp.Variable(15)
    cp.Problem(cp.Minimize(cp.quad_form(alpha, cp.psd_wrap(K)) / 2 - y @ alpha + penalty * cp.norm1(alpha))).solve(
        cp.CLARABEL
    )
    ours, root = sparse.girosi(K, y, penalty), sparse._square_root(K)
    assert_allclose(ours, alpha.value, atol=1e-4)
    assert sparse.l1_residual(root, y, penalty, ours) < 1e-9 < 1e-3 < sparse.l1_residual(root, y, penalty, ours + 1e-9)


def test_girosi_is_unbounded_when_no_function_fits_the_tube():
    with pytest.raises(NoMinimizerError, match="tube"):
        sparse.girosi(core.Polynomial()(X, X), y, 0.3)


def test_moving_the_kink_gives_nothing_new(data):
    X, y = data()
    assert_allclose(fit(X, y, PiecewiseLoss([(3, -1), (3, 0)]), C=6).u, 3 * fit(X, y, C=2).u, atol=1e-8)
    assert not fit(X, y, PiecewiseLoss([(-1, -1), (-1, 0)])).alpha.any()


def test_the_hinge_path_is_piecewise_affine_in_C(data):
    low, middle, high = (fit(*data(), C=C) for C in (2, 2.001, 2.002))
    assert_array_equal(low.state, high.state)
    assert_allclose([*middle.alpha, *middle.beta], np.r_[low.alpha + high.alpha, low.beta + high.beta] / 2, atol=1e-10)


def test_the_bias_interval_lies_between_two_sorted_residuals(data):
    X, y = data()
    solution = fit(X, y, C=0.01)
    residuals, positives = np.sort(y - solution.decision_function(X) + solution.beta), (y > 0).sum()
    assert_allclose(solution.bias_interval, residuals[positives - 1 : positives + 1])


def test_derivatives_and_eigenvalues():
    f, grid = Bumps.of([(0.3, 1), (-1, -2)], 0.4), operators.X
    assert_allclose(f.derivative(grid, 2)[2:-2], np.gradient(np.gradient(f(grid), grid), grid)[2:-2], atol=0.01)
    assert_allclose(operators.mercer("min")[2][:8], operators.min_kernel_eigenvalues(np.arange(1, 9)), rtol=0.005)
    assert (operators.mercer("gaussian")[2][5:12] < operators.mercer("min")[2][5:12]).all()
