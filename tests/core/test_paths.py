from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.svm import SVC, SVR

from representer import core
from representer.core.data.datasets import load
from representer.core.evaluation.paths import Path, Sweep, folds
from representer.core.model.losses import LOSSES

PATH = Path(core.Hinge(), core.Gaussian(0.5), 10, "constant", "C", (0.1, 1, 10, 100))


@pytest.mark.parametrize(
    ("along", "values"), [("C", np.geomspace(1e-3, 1e4, 15)), ("sigma", np.geomspace(0.05, 10, 8))]
)
@pytest.mark.parametrize("loss", LOSSES)
def test_warm_and_cold_fits_give_the_same_f_and_objective(data_for, loss, along, values):
    loss = LOSSES[loss]()
    X, y = data_for(loss)
    for warm in replace(PATH, loss=loss, along=along, values=tuple(values)).fits(X, y):
        cold = core.fit(X, y, loss, warm.problem.kernel, warm.problem.C)
        assert warm.certificate.ok and warm.objective == pytest.approx(cold.objective, rel=1e-7)
        assert_allclose(warm.decision_function(X) - warm.beta, cold.decision_function(X) - cold.beta, atol=1e-5)


@pytest.mark.parametrize("name", ["moons", "wave"])
def test_cross_validation_agrees_with_scikit_learn_and_ignores_the_test_points(name):
    dataset, classify = load(name), name == "moons"
    X, y = dataset.plane.arrays(dataset.train)
    path = PATH if classify else replace(PATH, loss=core.EpsilonInsensitive(0.2))
    sweep, other = (Sweep(path, dataset.plane, dataset.train, test) for test in (dataset.test, dataset.train))
    assert len(list(sweep.steps())) == len(list(other.steps())) == sweep.total
    for C, error in zip(path.values, sweep.errors["cross-validated"], strict=True):
        model = SVC(C=C, gamma=2, tol=1e-8) if classify else SVR(C=C, gamma=2, epsilon=0.2, tol=1e-8)
        guess = cross_val_predict(model, X, y, cv=PredefinedSplit(folds(y)))
        assert error == pytest.approx(np.mean(guess != y) if classify else np.sqrt(np.mean((guess - y) ** 2)), abs=1e-3)
    assert sweep.best == other.best == path.values[sweep.errors["cross-validated"].argmin()]


def test_a_sweep_works_in_slices_and_leaves_gaps_where_there_is_no_fit():
    dataset = load("blobs")
    sweep = Sweep(replace(PATH, loss=core.Logistic(), bias="linear"), dataset.plane, dataset.train, dataset.test)
    next(sweep.steps())
    assert sweep.done == 1 and not sweep.finished
    list(sweep.steps())
    assert sweep.finished and sweep.solutions == [None] * 4 and sweep.best is None
