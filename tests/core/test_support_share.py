"""The share of support vectors that a loss's slopes predict, by hand and against fits."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import norm

from representer import core
from representer.core import PiecewiseLoss
from representer.core.studio.random_losses import random_loss

ETA = np.array([0, 0.02, 0.1, 0.3, 0.5, 0.8, 1])
HINGES = [0, 0.04, 0.2, 0.6, 1, 0.4, 0]


@pytest.mark.parametrize(
    ("loss", "shares"),
    [
        (core.Hinge(), HINGES),
        (PiecewiseLoss([(2, -5), (2, 0), (3, 0), (3, 1)]), HINGES),  # only the ratio of the two slopes matters
        (PiecewiseLoss([(-1, 0), (-1, 1)]), HINGES),  # flat on the negative side
        (PiecewiseLoss([(1, -1), (1, 0)], left_curvature=1), [0, 0.08, 0.4, 1, 1, 0.8, 0]),
        (core.SquaredHinge(), [0, 1, 1, 1, 1, 1, 0]),
        (core.Logistic(), 1),
        (core.Absolute(), 1),
        (PiecewiseLoss([(0, -1), (0, 0)]), 0),
        (core.HardMargin(), [0, *[np.nan] * 5, 0]),
    ],
)
def test_shares_worked_out_by_hand(loss, shares):
    assert_allclose(loss.support_share(ETA), shares)
    assert_allclose(loss.support_share_range(ETA)[1], shares)
    assert isinstance(loss.support_share(0.1), float)


def test_a_kink_opposite_the_edge_makes_a_range():
    loss = PiecewiseLoss([(-1, -3), (-1, -1), (1, -1), (1, 0)])
    assert_allclose(loss.support_share_range(0.1), [0.2, 0.4])
    data = core.dataset("blobs", n=1200, flip=0.1)
    assert 0.23 < len(core.fit(data.X, data.y, loss, C=1).support) / 1200 < 0.4


@pytest.mark.parametrize("epsilon", [0, 0.1, 0.2, 0.4])
def test_a_tube_leaves_out_the_tails_of_the_noise(epsilon):
    noise = core.dataset("wave").truth.noise_values[0]
    for offset in (0, 7):  # g takes up any offset
        share = core.EpsilonInsensitive(epsilon).support_share_of_noise(noise + offset)
        assert_allclose(share, 2 * norm.sf(epsilon / 0.2), atol=5e-4)


def test_each_outlier_needs_one_clean_point_to_pull_back():
    noise = core.dataset("wave-outliers", noise=0).truth.noise_values
    assert_allclose(core.EpsilonInsensitive().support_share_of_noise(noise), 2 / 12, atol=1e-3)


def test_noise_that_fits_in_the_flat_part_needs_no_support():
    assert core.EpsilonInsensitive(1).support_share_of_noise([-0.1, 0, 0.3]) == 0
    assert PiecewiseLoss([(0, 0), (0, 1)], task="regression").support_share_of_noise([-5, 0, 9]) == 0


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: core.Hinge().support_share(1.2), "from 0 to 1"),
        (lambda: core.Hinge().support_share([0.1, np.nan]), "NaN"),
        (lambda: core.Huber().support_share(0.1), "Use support_share_of_noise"),
        (lambda: core.Hinge().support_share_of_noise([0, 1]), "Use support_share"),
        (lambda: core.Huber().support_share_of_noise(0.2), "not its size"),
    ],
)
def test_a_bad_argument_is_named(call, reason):
    with pytest.raises(core.InputError, match=reason):
        call()


def measured(data, loss):
    solution = core.fit(data.X, data.y, loss, core.Gaussian(0.7), C=1)
    return len(solution.support) / len(data.y)


@pytest.mark.parametrize("seed", range(15))
def test_fits_of_a_random_classification_loss_come_near_its_share(seed):
    loss, n = random_loss(seed, "classification"), 1500
    data = core.dataset("blobs", n=n, seed=seed, flip=0.12)
    flipped = np.mean(data.y != core.dataset("blobs", n=n, seed=seed).y)
    least, most = loss.support_share_range(flipped)
    assert least - 0.02 <= measured(data, loss) <= most + 0.035


@pytest.mark.parametrize(("weight", "curvature"), [(3, 0), (12, 0), (0.25, 0.5)])
def test_fits_under_a_class_weight_come_near_its_share(weight, curvature):
    loss, data = PiecewiseLoss([(1, -1), (1, 0)], curvature), core.dataset("blobs", n=1500, flip=0.1)
    clean = core.dataset("blobs", n=1500).y
    limit = np.mean([loss.support_share(np.mean(data.y[clean == side] > 0), weight) for side in (1, -1)])
    weights = np.where(data.y > 0, weight, 1)
    solution = core.fit(data.X, data.y, loss, core.Gaussian(0.7), weight**-0.5, sample_weight=weights)
    assert limit - 0.02 <= len(solution.support) / 1500 <= limit + 0.035
    assert limit > loss.support_share(0.1) + 0.05


@pytest.mark.parametrize("seed", range(15))
def test_fits_of_a_random_regression_loss_come_near_its_share(seed):
    loss, data = random_loss(seed, "regression"), core.dataset("wave", n=1500, seed=seed)
    assert_allclose(measured(data, loss), loss.support_share_of_noise(data.truth.noise_values[0]), atol=0.03)
