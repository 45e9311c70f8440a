import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import pairwise

from representer import core
from representer.core import Constant, Gaussian, InputError, Laplacian, Linear, Polynomial
from representer.core.model.kernels import KERNELS, grid_points

A, B = np.random.default_rng(0).normal(size=(2, 12, 2))
COMPOUND = [Gaussian() + Linear(), np.float64(2) * (Linear() + Constant(3)), Linear() + (Linear() + 2 * (Linear() * 3))]


@pytest.mark.parametrize(
    ("kernel", "expected"),
    [
        (Linear(), A @ B.T),
        (Polynomial(3, offset=0.5), (A @ B.T + 0.5) ** 3),
        (Polynomial(2), (A @ B.T + 1) ** 2),
        (Gaussian(0.7), pairwise.rbf_kernel(A, B, gamma=1 / (2 * 0.7**2))),
        (Laplacian(0.7), np.exp(-pairwise.euclidean_distances(A, B) / 0.7)),
        (2 * (Linear() + Constant(3)), 2 * A @ B.T + 6),
    ],
)
def test_values(kernel, expected):
    assert_allclose(kernel(A, B), expected, rtol=1e-11)


@pytest.mark.parametrize("kernel", [kind() for kind in KERNELS.values()] + COMPOUND, ids=repr)
def test_every_kernel_is_positive_semidefinite_pastes_back_and_agrees_on_a_grid(kernel):
    assert np.linalg.eigvalsh(kernel(A, A)).min() > -1e-10
    assert eval(repr(kernel), {k.__name__: getattr(core, k.__name__) for k in KERNELS.values()}) == kernel
    xs, ys = np.linspace(-1, 1, 4), np.linspace(0, 2, 3)
    assert_allclose(kernel.expand_on_grid(A, B[:, 0], xs, ys).ravel(), kernel(grid_points(xs, ys), A) @ B[:, 0])


def test_differences_are_taken_before_squaring():
    assert_allclose(Gaussian(1)([[1.7e9]], [[1.7e9 + 1]]), np.exp(-0.5))


@pytest.mark.parametrize(
    "make",
    [
        lambda: Gaussian(0),
        lambda: Polynomial(2.5),
        lambda: Polynomial(2, offset=-1),
        lambda: Constant(-1),
        lambda: -1 * Linear(),
        lambda: Linear() + 1,
        lambda: Linear()(A, B[:, :1]),
    ],
)
def test_what_is_not_a_kernel_is_refused(make):
    with pytest.raises(InputError):
        make()
