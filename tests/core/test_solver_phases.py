"""The phases that only save time: the ADMM start, the active set, the crossover, and giving up on a thin factor."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from representer import core
from representer.core import Gaussian, Hinge, Laplacian, Linear, fit
from representer.core.data.datasets import load
from representer.core.model.problem import Problem
from representer.core.solver import active_set, admm, gram, lagrangian
from representer.core.solver.newton import Subproblem

KINKED = [Hinge(), core.Absolute(), core.EpsilonInsensitive(), core.Pinball()]


@pytest.fixture
def steps(monkeypatch):
    """Gains an entry with each Newton step."""
    taken, direction = [], Subproblem._direction

    def counted(self, *arguments):
        taken.append(self.tau)
        return direction(self, *arguments)

    monkeypatch.setattr(Subproblem, "_direction", counted)
    return taken


@pytest.mark.parametrize("n", [150, 600])
@pytest.mark.parametrize("loss", KINKED, ids=repr)
def test_admm_saves_newton_steps_and_changes_no_fit(data_for, steps, monkeypatch, loss, n):
    X, y = data_for(loss, n)
    quick, with_admm = fit(X, y, loss), len(steps)
    steps.clear()
    monkeypatch.setattr(admm, "estimates", lambda *_: ())
    assert_allclose(quick.u, fit(X, y, loss).u, atol=1e-8)
    assert with_admm < len(steps)


@pytest.mark.parametrize("bias", ["none", "constant", "linear"])
def test_the_active_set_needs_no_round_and_changes_no_alpha(steps, monkeypatch, bias):
    X = np.random.default_rng(0).normal(size=(120, 8))
    problem = X, np.sign(X[:, 0] * X[:, 1]), Hinge(), Gaussian(2), 1, bias
    quick = fit(*problem)
    assert quick.certificate.ok and not steps
    monkeypatch.setattr(active_set, "attempt", lambda *_: None)
    assert_allclose(quick.alpha, fit(*problem).alpha, atol=1e-8)


def test_the_crossover_saves_steps_in_a_drag_and_changes_no_fit(data, steps, monkeypatch):
    X, y = data(n=80)
    start, moved = fit(X, y), X.copy()
    moved[start.support[0]] += 1e-3
    steps.clear()
    quick, with_crossover = fit(moved, y, start=start), len(steps)
    steps.clear()
    monkeypatch.setattr(lagrangian, "_crossover", lambda *_: None)
    assert_allclose(quick.alpha, fit(moved, y, start=start).alpha, atol=1e-8)
    assert with_crossover < len(steps)


def test_copies_of_a_point_share_its_alpha_equally(data):
    X, y = data(n=40)
    first, second = fit(np.vstack([X, X]), [*y, *y]).alpha.reshape(2, -1)
    assert_allclose(first, second, atol=1e-6)


def test_no_point_gets_an_alpha_where_the_bias_alone_fits():
    X = np.linspace(-1, 1, 41)[:, None]
    assert not fit(X, 2 * X[:, 0] + 1, core.AbsoluteError(), Gaussian(), bias="linear").alpha.any()


def search(X, kernel, may_give_up):
    L, is_complete = gram.thin_factor(Problem(X, np.ones(len(X)), Hinge(), kernel, 1, "constant"), 400, may_give_up)
    return L.shape[1], is_complete


def test_only_a_kernel_that_interpolates_gives_up_on_a_thin_factor():
    X = np.random.default_rng(0).normal(size=(800, 380))
    _, is_complete = search(X, Linear(), may_give_up=True)
    assert is_complete
    assert search(X[:, :2], Laplacian(), may_give_up=True) < search(X[:, :2], Laplacian(), may_give_up=False)


@pytest.mark.parametrize(("name", "n", "seed", "C"), [("penguins", 80, 218, 6300), ("lopsided", 30, 10, 420_000)])
def test_a_bias_that_separates_the_classes_stays_modest(name, n, seed, C):
    data = load(name, n, seed=seed)
    solution = core.fit(*data.plane.arrays(data.train), kernel=core.Linear(), C=C, bias="quadratic")
    assert solution.certificate.ok and solution.objective == 0 and abs(solution.beta).max() < 1000


def test_points_that_barely_curve_are_not_factored(monkeypatch):
    sizes, cholesky = [], gram._cholesky
    monkeypatch.setattr(gram, "_cholesky", lambda block: sizes.append(len(block)) or cholesky(block))
    data = load("spirals", 600, 0.5)
    solution = core.fit(*data.plane.arrays(data.train), core.Exponential(), core.Gaussian(0.2), 1e6, "quadratic")
    assert solution.certificate.ok and len(sizes) < 35 and sizes[-1] == (solution.alpha > 1e-8).sum() < 450
