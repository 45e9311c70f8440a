"""Leave-one-out, against a cold fit without each point."""

import numpy as np
import pytest

from representer import core
from representer.core import Gaussian, Linear, NoMinimizerError
from representer.core.evaluation.left_out import in_doubt, leave_one_out
from representer.core.model.losses import LOSSES
from representer.core.model.problem import class_weights
from representer.core.solver.fitting import fit_from_other_start, fit_quietly

SEVEN = np.array([[3, 4], [2, 2], [4, 4], [1, 4], [2, 1], [4, 3], [4, 1]]), np.array([1, 1, 1, 1, -1, -1, -1])
STAIRS = core.PiecewiseLoss([(0, -2), (0, -1), (1, -1), (1, 0), (2, 0), (2, 0.5)])
ALL = [*(kind() for kind in LOSSES.values()), STAIRS, core.Capped(core.Hinge(), 1.2)]


def assert_as_by_brute_force(solution):
    problem, u = solution.problem, []
    for i in range(problem.n):
        kept = np.arange(problem.n) != i
        model = problem.loss, problem.kernel, problem.C, problem.bias
        try:
            refit = fit_quietly(problem.X[kept], problem.y[kept], *model, None, problem.sample_weight[kept])
            u.append(problem.u_at(refit.decision_function(problem.X))[i])
        except (NoMinimizerError, core.InputError):
            u.append(np.nan)
    found = leave_one_out(solution)
    if problem.classify:
        assert found.wrong.tolist() == np.flatnonzero(~(np.array(u) > 1e-8)).tolist()
    else:
        assert found.error == pytest.approx(np.sqrt(np.mean(np.square(u))), rel=1e-6)
    return found


@pytest.mark.parametrize("loss", ALL, ids=lambda loss: loss.label)
@pytest.mark.parametrize(
    ("bias", "kernel", "C", "weight"),
    [("none", Gaussian(0.7), 0.5, 3), ("constant", Linear(), 0.05, 1), ("linear", Gaussian(0.7), 2, 0.4)],
    ids=["none", "constant", "linear"],
)
def test_it_is_what_refitting_without_every_point_gives(data_for, loss, bias, kernel, C, weight):
    X, y = data_for(loss, 16)
    weights = class_weights(y, weight) if loss.task == "classification" else None
    assert_as_by_brute_force(core.fit(X, y, loss, kernel, C, bias, sample_weight=weights))


@pytest.mark.parametrize("seed", range(12))
def test_points_on_a_small_grid_have_ties_repeats_and_free_biases(seed):
    draws = np.random.default_rng(seed)
    X, y = draws.integers(-2, 3, (8, 1)), np.repeat([1, -1], 4)
    for loss in (core.Hinge(), core.Absolute(), core.SmoothHinge()):
        assert_as_by_brute_force(core.fit(X + y[:, None], y, loss, Linear(), draws.choice([0.05, 0.25, 1])))


def test_only_the_support_vectors_of_the_textbook_s_seven_points_are_refitted():
    solution = core.fit(*SEVEN, core.HardMargin(), Linear())
    assert len(assert_as_by_brute_force(solution).wrong) == 2
    assert set(in_doubt(solution)) == set(solution.support)


def test_a_point_with_no_pull_is_refitted_if_it_holds_an_end_of_the_bias():
    solution = core.fit([[0], [0.2], [1]], [0, 0.1, 0.05], core.EpsilonInsensitive(0.3), Linear())
    assert not len(solution.support) and len(in_doubt(solution))
    assert_as_by_brute_force(solution)


def test_a_point_that_is_already_wrong_needs_no_refit():
    data = core.dataset("overlap", 40)
    solution = core.fit(data.X, data.y, C=1)
    wrong = set(np.flatnonzero(solution.u < 0))
    assert wrong and set(in_doubt(solution)) <= set(solution.support) - wrong


@pytest.mark.parametrize("bias", ["none", "constant"])
def test_a_weak_pull_needs_no_refit_even_where_no_alpha_is_zero(bias):
    data = core.dataset("moons", 50, noise=0.25)
    solution = core.fit(data.X, data.y, core.Logistic(), Gaussian(0.5), 30, bias)
    found = assert_as_by_brute_force(solution)
    assert len(found.wrong) and found.refits < 0.8 * (solution.u > 0).sum()


def test_g_of_zero_is_wrong():
    assert leave_one_out(core.fit([[-1], [0], [1]], [-1, 1, 1], core.HardMargin(), Linear())).wrong.tolist() == [0, 1]


def test_a_point_that_leaves_no_minimizer_is_wrong_and_is_named():
    found = leave_one_out(core.fit([[0], [1], [2], [9]], [1, 1, 1, -1], core.Logistic(), Linear()))
    assert found.wrong.tolist() == found.unfitted.tolist() == [3]
    assert leave_one_out(core.fit([[0]], [1])).unfitted.tolist() == [0]


def test_another_start_is_kept_without_the_point():
    data = core.dataset("outlier", 14)
    solution = fit_from_other_start(2, data.X, data.y, core.Capped(core.Hinge(), 1.5), Linear(), 1, "constant")
    found = leave_one_out(solution)
    assert found.refits == 14 and set(np.flatnonzero(solution.is_capped)) <= set(found.wrong)
