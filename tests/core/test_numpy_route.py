"""What runs where there is no scipy, Pillow or pandas, against those libraries."""

import base64
import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import scipy.optimize
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from scipy.integrate import simpson
from scipy.spatial.distance import cdist
from scipy.special import eval_hermitenorm, expit, logit

from representer import core
from representer.core import Gaussian, Linear, Polynomial, fit, linalg_numpy, linalg_scipy
from representer.core.figures import marks
from representer.core.model.losses import LOSSES
from representer.core.nnls import nnls
from representer.core.solver.fitting import fit_quietly
from representer.core.theory import operators, sparse
from representer.core.theory.functions import Bumps

ROOT = Path(__file__).parents[2]
WITHOUT_LIBRARIES = """
import importlib, pkgutil, sys
sys.modules.update(scipy=None, PIL=None, pandas=None, plotly=None)
from representer import core
for module in pkgutil.walk_packages(core.__path__, "representer.core."):
    if not module.name.startswith(("representer.core.data.tables.", "representer.core.estimators")):
        importlib.import_module(module.name)
data = core.data.datasets.load("moons", 500)
assert core.fit(*data.plane.arrays(data.train), core.Logistic(), core.Gaussian(2), bias="quadratic").certificate.ok
"""


def python(code):
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


def use_numpy(monkeypatch):
    """In every module that has scipy's routines, which then fail if anything still reaches them."""
    for module in list(sys.modules.values()):
        if getattr(module, "__dict__", {}).get("routines") is linalg_scipy:
            monkeypatch.setattr(module, "routines", linalg_numpy)
    for name in ("dtrsm", "dgemqrt", "dgeqrt", "dpotrf", "dpstrf", "dtrtrs"):
        monkeypatch.delattr(linalg_scipy, name)


@pytest.fixture(params=["scipy", "numpy"])
def route(request, monkeypatch):
    if request.param == "numpy":
        use_numpy(monkeypatch)


def test_core_runs_without_the_libraries():
    python(WITHOUT_LIBRARIES)


def test_importing_core_loads_only_the_linear_algebra_of_scipy():
    slow = {"scipy.optimize", "scipy.special", "scipy.spatial", "PIL"}
    python(f"import sys, representer.core; assert not {slow} & set(sys.modules)")


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize(
    ("n", "kernel", "C", "bias"),
    [(90, Gaussian(), 10, "none"), (500, Gaussian(2), 1e4, "constant"), (500, Polynomial(), 1, "quadratic")],
)
def test_both_routes_give_the_same_fit(data_for, monkeypatch, loss, n, kernel, C, bias):
    loss = LOSSES[loss]()
    X, y = data_for(loss, n)
    expected = fit(X, y, loss, kernel, C, bias)
    use_numpy(monkeypatch)
    assert fit(X, y, loss, kernel, C, bias).objective == pytest.approx(expected.objective, rel=1e-8)


@pytest.mark.parametrize("n", [40, 500])
def test_overflow_ends_uncertified(data, monkeypatch, n):
    use_numpy(monkeypatch)
    assert not fit_quietly(*data(n=n), core.Exponential(), Linear(), 1e300, "constant").certificate.ok


@pytest.mark.parametrize("routines", [linalg_numpy, linalg_scipy])
def test_the_routines(routines):
    rng = np.random.default_rng(0)
    A, B = rng.normal(size=(150, 70)), rng.normal(size=(70, 3))
    L = routines.cholesky(A.T @ A)
    assert_allclose(np.tril(L) @ np.tril(L).T, A.T @ A, atol=1e-11)
    assert np.isnan(routines.cholesky(-np.eye(3))).all()
    for order in "CF":
        assert_allclose(np.tril(L) @ routines.solve_lower(L, B.copy(order)), B, atol=1e-12)
        assert_allclose(np.tril(L).T @ routines.solve_lower_transposed(L, B.copy(order)), B, atol=1e-12)

    L, pivots = routines.pivoted_cholesky(A @ A.T, 1e-9)
    assert len(pivots) == 70
    assert_allclose(np.tril(L) @ np.tril(L).T, A[pivots] @ A[pivots].T, atol=1e-11)

    qr = routines.QR(A.copy())
    padded = np.vstack([qr.R, np.zeros((80, 70))])
    assert_allclose(qr.apply(padded), A, atol=1e-12)
    assert_allclose(qr.apply_transposed(A), padded, atol=1e-12)
    for columns in (1, 2, 70):
        far = A[:, :columns] + 1e9
        assert_allclose(routines.squared_distances(far, far[:9]), cdist(far, far[:9], "sqeuclidean"), rtol=1e-14)
    near = np.vstack([A[:3] + 1e-9, A[:9]])  # a few pairs in which expanding the square cancels
    assert_allclose(routines.squared_distances(A, near), cdist(A, near, "sqeuclidean"), rtol=1e-14)


@pytest.mark.parametrize("seed", range(40))
def test_non_negative_least_squares(route, seed):
    rng = np.random.default_rng(seed)
    A = rng.normal(size=rng.integers(1, 30, 2)).round(seed % 3)
    A, b = np.hstack([A, A[:, :2], -A[:, :1]]), rng.normal(size=len(A))
    x, residual = nnls(A, b)
    assert (x >= 0).all() and (residual @ A <= 1e-9).all()
    assert_allclose(residual, b - A @ x, atol=1e-9)
    assert np.linalg.norm(residual) <= np.linalg.norm(b - A @ scipy.optimize.nnls(A, b)[0]) + 1e-9


@pytest.mark.parametrize("seed", range(60))
def test_existence_agrees_with_a_linear_programme(route, seed):
    rng = np.random.default_rng(seed)
    X = rng.uniform(-2, 2, (rng.choice([4, 12, 60]), 2)).round(seed % 2)  # a lattice has ties on the boundary
    y = np.where(X.sum(axis=1) + rng.choice([0.01, 1]) * rng.normal(size=len(X)) > 0, 1, -1)
    signed = y[:, None] * np.column_stack([np.ones(len(X)), X])
    best = scipy.optimize.linprog(-signed.sum(axis=0), -signed, np.zeros(len(X)), bounds=(-1, 1))
    if -best.fun > 1e-7:
        with pytest.raises(core.NoMinimizerError):
            fit(X, y, core.Logistic(), bias="linear")
    else:
        assert fit(X, y, core.Logistic(), bias="linear").certificate.ok


@pytest.mark.parametrize("degree", [1, 3, 6])
@pytest.mark.parametrize("seed", range(6))
def test_the_narrowest_tube_agrees_with_a_linear_programme(degree, seed):
    rng = np.random.default_rng(seed)
    X, y = rng.uniform(-1, 1, (5 + 9 * seed, 1)).round(1 + seed % 2), rng.normal(size=5 + 9 * seed)
    V, ones, K = X ** np.arange(degree + 1), np.ones_like(X), Polynomial(degree)(X, X)
    cost = np.r_[np.zeros(degree + 1), 1]
    best = scipy.optimize.linprog(cost, np.block([[V, -ones], [-V, -ones]]), np.r_[y, -y], bounds=(None, None))
    width, c = sparse.narrowest_tube(K, y)
    assert_allclose([width, abs(K @ c - y).max()], best.fun, atol=1e-6)


def test_special_functions_and_quadrature():
    u, loss = np.r_[-np.inf, -700, np.linspace(-40, 40, 81), 700, np.inf], core.Logistic()
    assert_allclose(loss.slope(u) * np.log(2), -expit(-u), rtol=1e-14)
    assert_allclose(loss.curvature(u) * np.log(2), expit(u) * expit(-u), rtol=1e-14)
    p = np.array([0, 1e-300, 1e-9, 0.3, 0.5, 0.9])
    assert_allclose(loss.where_slope(-p / np.log(2))[0], -logit(p), rtol=1e-14, atol=1e-15)

    bump, x = Bumps.of([(0, 1)], 1), operators.X
    for order in range(5):
        assert_allclose(bump.derivative(x, order), (-1) ** order * eval_hermitenorm(order, x) * bump(x), atol=1e-13)
    assert operators.integrate(np.exp(x)) == pytest.approx(simpson(np.exp(x), x=x), rel=1e-13)


def test_an_image_is_a_png_that_pillow_reads():
    url = marks.image(np.array([[1, 0, np.nan], [-1, -5, 0.5]]), "#0000ff", "#ff8000")
    picture = Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))).convert("RGBA")
    top, bottom = np.asarray(picture)
    assert_array_equal(top, [[255, 128, 0, 127], [255, 128, 0, 127], [0, 0, 255, 63]])
    assert_array_equal(bottom, [[0, 0, 255, 127], [255, 128, 0, 0], [255, 128, 0, 0]])
