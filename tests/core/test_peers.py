"""Agreement with solvers that share no code with ours."""

import cvxpy as cp
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.svm import SVC, SVR, OneClassSVM

from representer import core
from representer.core import Gaussian, InputError, fit, fit_one_class

KERNELS = [
    (Gaussian(0.5), {"kernel": "rbf", "gamma": 2}),
    (core.Linear(), {"kernel": "linear"}),
    (core.Polynomial(3), {"kernel": "poly", "degree": 3, "gamma": 1, "coef0": 1}),
]


@pytest.mark.parametrize(("kernel", "options"), KERNELS)
def test_svc(data, kernel, options):
    X, y = data(n=80)
    ours, theirs = fit(X, y, core.Hinge(), kernel, C=3), SVC(C=3, tol=1e-9, **options).fit(X, y)
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-3)
    assert_array_equal(ours.support, np.sort(theirs.support_))
    assert_allclose((ours.alpha * y)[theirs.support_], theirs.dual_coef_[0], atol=1e-2)


@pytest.mark.parametrize(("kernel", "options"), KERNELS)
def test_svr(data, kernel, options):
    X, y = data("regression")
    ours, theirs = fit(X, y, core.EpsilonInsensitive(0.2), kernel, C=3), SVR(C=3, epsilon=0.2, tol=1e-9, **options)
    assert_allclose(ours.decision_function(X), theirs.fit(X, y).predict(X), atol=1e-3)


@pytest.mark.parametrize("nu", [0.01, 0.13, 0.52, 0.97])
def test_one_class_svm(data, nu):
    X, _ = data(n=60)
    ours, theirs = fit_one_class(X, Gaussian(0.5), nu), OneClassSVM(gamma=2, nu=nu, tol=1e-10).fit(X)
    assert_allclose(ours.decision_function(X) * nu * 60, theirs.decision_function(X), atol=1e-5)
    assert ours.alpha.sum() == pytest.approx(1) and ours.certificate.ok
    assert (ours.state == "bound").sum() <= nu * 60 <= (ours.state != "zero").sum()


def test_one_class_at_its_ends(data):
    X, _ = data(n=49)
    parzen = fit_one_class(X, Gaussian(0.5), nu=1)
    assert_allclose(parzen.alpha, 1 / 49)
    assert parzen.rho == pytest.approx(Gaussian(0.5)(X, X).mean(axis=1).max())
    centred = fit_one_class(X - X.mean(axis=0), core.Linear(), nu=0.5)
    assert_allclose([centred.rho, *centred.decision_function(X)], 0, atol=1e-9)
    for nu in (0, 1.1, np.nan):
        with pytest.raises(InputError, match="nu"):
            fit_one_class(X, nu=nu)


def test_the_square_loss_solves_its_linear_system(data):
    X, y = data()
    system = np.block([[Gaussian()(X, X) + np.eye(40) / (2 * 5), np.ones((40, 1))], [np.ones(40), 0]])
    solution = fit(X, y, core.Square(), C=5)
    assert_allclose([*solution.alpha * y, *solution.beta], np.linalg.solve(system, [*y, 0]), atol=1e-10)


@pytest.mark.parametrize(
    ("loss", "written"),
    [
        (core.Hinge(), lambda u: cp.pos(1 - u)),
        (core.SquaredHinge(), lambda u: cp.pos(1 - u) ** 2),
        (core.SmoothHinge(0.5), lambda u: cp.huber(cp.pos(1 - u), 0.5)),
        (core.Square(), lambda u: (1 - u) ** 2),
        (core.Absolute(), lambda u: cp.abs(1 - u)),
        (core.Logistic(), lambda u: cp.logistic(-u) / np.log(2)),
        (core.Exponential(), lambda u: cp.exp(-u)),
        (core.SquaredError(), lambda u: u**2),
        (core.AbsoluteError(), cp.abs),
        (core.EpsilonInsensitive(0.2), lambda u: cp.pos(cp.abs(u) - 0.2)),
        (core.Huber(0.3), lambda u: cp.huber(u, 0.3) / 2),
        (core.Pinball(0.8), lambda u: cp.maximum(0.8 * u, -0.2 * u)),
        (core.PiecewiseLoss([(1, -1), (1, 0.5)], 2), lambda u: cp.pos(1 - u) + cp.pos(1 - u) ** 2 + cp.pos(u - 1) / 2),
    ],
)
@pytest.mark.parametrize("decades", [None, (-1, 1), (-6, 2)])
def test_cvxpy(data, loss, written, decades):
    X, y = data(loss.task)
    weight = np.ones(len(y))
    if decades:
        weight = 10 ** np.random.default_rng(0).uniform(*decades, len(y))
        weight[::9] = 0
    counts = weight > 0
    values, vectors = np.linalg.eigh(core.Laplacian(1)(X, X))
    w, beta = cp.Variable(len(X)), cp.Variable(1 + X.shape[1])
    g = vectors * np.sqrt(values.clip(0)) @ w + beta[0] + X @ beta[1:]
    u = cp.multiply(y, g) if loss.task == "classification" else y - g
    objective = 2 * weight[counts] @ written(u[counts]) + cp.sum_squares(w) / 2
    best = cp.Problem(cp.Minimize(objective)).solve(cp.CLARABEL, tol_gap_abs=1e-10, tol_gap_rel=1e-10)
    solution = fit(X, y, loss, core.Laplacian(1), C=2, bias="linear", sample_weight=weight if decades else None)
    assert_allclose([solution.objective, solution.dual_objective], best, rtol=1e-6)
    assert_allclose(solution.decision_function(X), g.value, atol=1e-3)
