"""The confusion matrix, the ROC curve and probabilities."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics

from representer import core
from representer.core.evaluation.probabilities import probability, why_no_probabilities
from representer.core.evaluation.scores import Scores, scores
from representer.core.model.problem import class_weights
from representer.core.theory.law import best_g

DATA = core.dataset("overlap")
SMOOTH = [core.Logistic(), core.Exponential(), core.Square(), core.SquaredHinge(), core.SmoothHinge()]
DRAWN = [core.PiecewiseLoss([(-1, -3), (0, -1), (2, 0), (2, 1)]), core.PiecewiseLoss([(-1, 0)], 0, 1)]


@pytest.mark.parametrize("threshold", [0, 0.4, -9])
def test_the_counts_and_the_area_are_scikit_learn_s(threshold):
    found = scores(core.fit(DATA.X, DATA.y), DATA.X_test, DATA.y_test)
    matrix = metrics.confusion_matrix(found.y, np.sign(found.g - threshold), labels=[1, -1])
    assert found.confusion(threshold) == (*matrix.ravel(), 0)
    assert found.roc().area == pytest.approx(metrics.roc_auc_score(found.y, found.g))


def test_points_at_the_kink_are_tied_whatever_the_rounding():
    solution = core.fit(DATA.X, DATA.y)
    found = scores(solution)
    assert found.confusion(1).ties == ((solution.state == "kink") & (DATA.y > 0)).sum() > 1
    assert found.roc().area == pytest.approx(metrics.roc_auc_score(found.y, found.g.round(6)))


def test_a_fit_with_no_f_ranks_nothing():
    data = core.dataset("lopsided")
    solution = core.fit(data.X, np.where(np.arange(80) % 9 == 4, 1, -1), kernel=core.Linear())
    assert scores(solution).roc().area == scores(solution, data.X_test, data.y_test).roc().area == 0.5


def test_a_tie_is_wrong_for_either_class_and_one_class_has_no_curve():
    assert Scores(np.zeros(3), np.array([1, 1, -1])).confusion() == (0, 2, 1, 0, 3)
    alone = Scores(np.array([1.0, -1.0]), np.ones(2))
    assert alone.roc() is None and alone.confusion().positive_error == 0.5
    assert np.isnan(alone.confusion().negative_error)


def test_a_g_with_no_value_is_wrong_at_every_threshold():
    found = Scores(np.array([np.nan, 1, -1, np.nan]), np.array([1, 1, -1, -1]))
    assert found.confusion() == (1, 1, 1, 1, 0) and found.roc().area == 0.25


@pytest.mark.parametrize("loss", SMOOTH + DRAWN, ids=repr)
@pytest.mark.parametrize("weight", [1, 5])
def test_a_probability_is_the_one_whose_best_g_this_is(loss, weight):
    eta = np.linspace(0.02, 0.98, 25)
    assert_allclose(probability(loss, best_g(loss, eta, weight), weight), eta, atol=1e-6)
    assert_allclose(np.sort(probability(loss, [-1e9, 1e9], weight)), [0, 1], atol=1e-12)
    assert np.isnan(probability(loss, np.nan, weight))


def test_the_weight_is_taken_out_of_a_fit_s_probabilities():
    y = np.repeat([1, -1], [3, 7])
    for loss in SMOOTH:
        solution = core.fit(np.zeros((10, 1)), y, loss, sample_weight=class_weights(y, 6))
        assert probability(loss, solution.beta[0], 6) == pytest.approx(0.3)


@pytest.mark.parametrize(
    "loss",
    [
        *(core.Hinge(), core.Absolute(), core.HardMargin(), core.SmoothHinge(0), core.Huber()),
        *(core.Capped(core.Logistic(), 2), core.PiecewiseLoss([(-1, -1), (-0.5, 0)])),
    ],
    ids=repr,
)
def test_other_losses_give_none(loss):
    assert why_no_probabilities(loss)
    with pytest.raises(core.InputError, match="gives no probabilities"):
        probability(loss, 0.3)
