"""Cross-validation over a grid of C and the kernel's parameter."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.svm import SVC, SVR

from representer import core
from representer.core.evaluation.grid import Grid, Split, cross_validate, grid_search, into_folds, usual_kernels
from representer.core.evaluation.paths import folds
from representer.core.solver.fitting import fit_quietly

CS = (0.1, 10, 100, 1000)
KERNELS = core.Gaussian(0.3), core.Gaussian(1)


def grid_of(data, loss, kernels=KERNELS, Cs=CS, weight=1, in_folds=True, **more):
    points = data.X, data.y, np.where(data.y > 0, weight, 1.0)
    splits = into_folds(*points) if in_folds else [Split(*points, data.X_test, data.y_test)]
    return Grid(splits, loss, kernels, Cs, "constant", **more)


def finished(grid):
    assert len(list(grid.steps())) == grid.total and grid.visited.all()
    return grid


@pytest.mark.parametrize(("name", "weight"), [("moons", 1), ("lopsided", 9), ("wave", 1)])
def test_each_square_agrees_with_scikit_learn(name, weight):
    data, classify = core.dataset(name, n=40), name != "wave"
    loss = core.Hinge() if classify else core.EpsilonInsensitive(0.2)
    grid, whole = (finished(grid_of(data, loss, weight=weight, in_folds=in_folds)) for in_folds in (True, False))

    def error(guess, y):
        return np.mean(guess != y) if classify else np.sqrt(np.mean((guess - y) ** 2))

    for row, column in np.ndindex(grid.shape):
        settings = {"C": CS[column], "gamma": 0.5 / KERNELS[row].sigma ** 2, "tol": 1e-9}
        model = SVC(**settings, class_weight={1: weight}) if classify else SVR(**settings, epsilon=0.2)
        held_out = cross_val_predict(model, data.X, data.y, cv=PredefinedSplit(folds(data.y)))
        on_test = model.fit(data.X, data.y).predict(data.X_test)
        assert grid.errors[row, column] == pytest.approx(error(held_out, data.y), abs=1e-3)
        assert whole.errors[row, column] == pytest.approx(error(on_test, data.y_test), abs=1e-3)
        assert whole.support_shares[row, column] == len(model.support_) / 40


@pytest.mark.parametrize(
    ("loss", "saves"),
    [(core.Hinge(), True), (core.Absolute(), True), (core.Logistic(), False), (core.Capped(core.Hinge(), 1.5), False)],
)
def test_a_fit_that_stands_for_other_squares_is_their_fit_too(loss, saves):
    data, calls = core.dataset("moons", n=15), []
    grid = grid_of(data, loss, KERNELS[:1], solve=lambda *problem: calls.append(problem) or fit_quietly(*problem))
    finished(grid)
    assert (len(calls) < grid.total) == saves
    for column, C in enumerate(CS):
        alone = finished(grid_of(data, loss, KERNELS[:1], [C]))
        for table in ("errors", "support_shares"):
            assert getattr(grid, table)[0, column] == getattr(alone, table)[0, 0]


def test_it_fills_in_from_coarse_to_fine_and_has_no_best_until_the_end():
    grid = grid_of(core.dataset("moons", n=10), core.Logistic(), usual_kernels(core.Gaussian()), np.arange(1, 13))
    steps = grid.steps()
    for _ in range(9 * 5):
        next(steps)
    assert grid.visited.sum() == 9 and grid.visited[2::4, 2::4].all()
    assert grid.best() is None


def test_ties_go_to_the_least_c_and_then_to_the_smoothest_kernel():
    data = core.dataset("blobs", n=20, noise=0.05)
    assert grid_search(data.X, data.y, Cs=[10, 1], values=[2, 1]) == (1, core.Gaussian(2), 0)
    best = grid_search(data.X, data.y, kernel=core.Polynomial(offset=2), Cs=[10, 1], values=[3, 1])
    assert best == (1, core.Polynomial(1, 2), 0)


def test_the_best_square_has_the_least_cross_validated_error():
    data = core.dataset("moons", n=30)
    errors = {C: cross_validate(data.X, data.y, kernel=core.Linear(), C=C) for C in (0.01, 1, 100)}
    best = grid_search(data.X, data.y, kernel=core.Linear(), Cs=list(errors))
    assert best.error == errors[best.C] == min(errors.values()) < max(errors.values())


def test_a_square_with_an_uncertified_fold_is_a_gap_and_never_the_best():
    def solve(X, y, loss, kernel, C, *rest):
        solution = fit_quietly(X, y, loss, kernel, C, *rest)
        if C == 10 and len(y) < 20:
            failed = tuple(condition._replace(residual=np.inf) for condition in solution.certificate.conditions)
            solution.certificate = replace(solution.certificate, conditions=failed)
        return solution

    grid = finished(grid_of(core.dataset("moons", n=20), core.Logistic(), Cs=(0.1, 10), solve=solve))
    assert_allclose(np.isnan(grid.errors), [[False, True]] * 2)
    assert grid.best().C == 0.1


@pytest.mark.parametrize(
    ("n", "arguments", "words"),
    [
        (9, {}, "too few points"),
        (20, {"Cs": []}, "at least one"),
        (20, {"Cs": [0]}, "C must be"),
        (20, {"values": [-1]}, "sigma must be"),
        (20, {"kernel": core.Linear(), "values": [1]}, "has no parameter"),
        (20, {"kernel": core.Linear(), "loss": core.HardMargin()}, "cannot be separated"),
    ],
)
def test_a_search_that_cannot_be_made_says_why(n, arguments, words):
    data = core.dataset("xor", n=n)
    with pytest.raises(core.InputError, match=words):
        grid_search(data.X, data.y, **arguments)
