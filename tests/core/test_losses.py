import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from representer import core
from representer.core import InputError, PiecewiseLoss
from representer.core.model.losses import LOSSES

U = np.linspace(-4, 4, 161)
INF = np.inf
each_loss = pytest.mark.parametrize("loss", [kind() for kind in LOSSES.values()], ids=list(LOSSES))


@pytest.mark.parametrize(
    ("loss", "value"),
    [
        (core.Hinge(), np.maximum(0, 1 - U)),
        (core.SquaredHinge(), np.maximum(0, 1 - U) ** 2),
        (core.SmoothHinge(0.5), np.where(U < 0.5, 0.75 - U, np.maximum(0, 1 - U) ** 2)),
        (core.SmoothHinge(0), np.maximum(0, 1 - U)),
        (core.HardMargin(), np.where(U < 1, INF, 0)),
        (core.Square(), (1 - U) ** 2),
        (core.Absolute(), abs(1 - U)),
        (core.Logistic(), np.log2(1 + np.exp(-U))),
        (core.Exponential(), np.exp(-U)),
        (core.SquaredError(), U**2),
        (core.AbsoluteError(), abs(U)),
        (core.EpsilonInsensitive(0.3), np.maximum(0, abs(U) - 0.3)),
        (core.EpsilonInsensitive(0), abs(U)),
        (core.Huber(0.7), np.where(abs(U) < 0.7, U**2 / 2, 0.7 * (abs(U) - 0.35))),
        (core.Pinball(0.2), np.maximum(0.2 * U, -0.8 * U)),
        (PiecewiseLoss([(0, -2)], right_curvature=1), np.where(U < 0, 2 - 2 * U, (U - 2) ** 2 / 2)),
        (PiecewiseLoss([(0, 2)], left_curvature=1), np.where(U > 0, 2 + 2 * U, (U + 2) ** 2 / 2)),
    ],
    ids=lambda x: repr(x)[:30] if callable(getattr(x, "value", None)) else "",
)
def test_values_follow_the_formula(loss, value):
    assert_allclose(loss.value(U), value, atol=1e-14)


@pytest.mark.parametrize(
    ("loss", "flat", "kinks", "limits"),
    [
        (core.Hinge(), (1, INF), (1,), (-1, 0)),
        (core.HardMargin(), (1, INF), (1,), (-INF, 0)),
        (core.SquaredHinge(), (1, INF), (), (-INF, 0)),
        (core.Absolute(), None, (1,), (-1, 1)),
        (core.Square(), None, (), (-INF, INF)),
        (core.Logistic(), None, (), (-1 / np.log(2), 0)),
        (core.Exponential(), None, (), (-INF, 0)),
        (core.EpsilonInsensitive(0.5), (-0.5, 0.5), (-0.5, 0.5), (-1, 1)),
        (PiecewiseLoss([(0, 0)]), (-INF, INF), (), (0, 0)),
    ],
)
def test_shape_is_derived_from_the_slope(loss, flat, kinks, limits):
    assert (loss.flat, loss.kinks, loss.slope_limits) == (flat, kinks, limits)


def assert_consistent(loss):
    u = np.union1d(U, loss.corners[:, 0])
    inside = u[np.isfinite(loss.value(u))]
    left, right = loss.subgradient(inside)
    for slope in (
        np.where(np.isinf(left), -1e3, left),
        right,
    ):  # each is the slope of a line that stays under the graph
        assert (loss.value(inside)[:, None] + slope[:, None] * (u - inside[:, None]) <= loss.value(u) + 1e-9).all()
        low, high = loss.where_slope(slope)
        assert (low - 1e-9 <= inside).all() and (inside <= high + 1e-9).all()
        assert_allclose(loss.value(inside) + loss.conjugate(slope), slope * inside, atol=1e-9)
    assert set(inside[left < right]) == set(loss.kinks)
    tau = 0.7 * bool(len(loss.corners))
    a, _ = loss.proximal(u, tau)
    assert (loss.subgradient(u - tau * a - 1e-9)[0] <= a + 1e-12).all()
    assert (loss.subgradient(u - tau * a + 1e-9)[1] >= a - 1e-12).all()


@each_loss
def test_value_slope_inverse_conjugate_and_proximal_map_agree(loss):
    assert_consistent(loss)


grid = st.integers(-8, 8).map(lambda k: k / 4)


@given(st.lists(st.tuples(grid, grid), min_size=1, max_size=6), st.sampled_from([0, 1.5]), st.sampled_from([0, 2]))
def test_any_table_is_a_loss_with_minimum_zero_or_is_refused(pairs, left, right):
    points = np.sort(pairs, axis=0)
    if (points[0, 1] > 0 and not left) or (points[-1, 1] < 0 and not right):
        with pytest.raises(InputError, match="unbounded below"):
            PiecewiseLoss(points, left, right)
        return
    loss = PiecewiseLoss(points, left, right)
    assert_consistent(loss)
    assert loss.value(np.clip(0, *loss.minimizers)) == 0
    assert eval(repr(loss), vars(core)) == loss


@each_loss
def test_repr_is_code_and_scalars_work(loss):
    assert eval(f"core.{loss!r}") == loss
    assert float(loss.value(0.3)) == loss.value([0.3])[0]
    assert [float(side) for side in loss.subgradient(0.3)] == [side[0] for side in loss.subgradient([0.3])]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: PiecewiseLoss([(0, 0), (1, -1)]), "not convex"),
        (lambda: PiecewiseLoss([(1, -1), (0, 0)]), "order of u"),
        (lambda: PiecewiseLoss([]), "pairs"),
        (lambda: PiecewiseLoss([(0, np.nan)]), "NaN"),
        (lambda: PiecewiseLoss([(0, 0)], left_curvature=-1), "left_curvature"),
        (lambda: PiecewiseLoss([(0, 0)], task="ranking"), "task"),
        (lambda: core.Huber(0), "delta"),
        (lambda: core.Pinball(1), "between 0 and 1"),
        (lambda: core.EpsilonInsensitive("wide"), "must be a number"),
        (lambda: core.SmoothHinge(np.inf), "finite"),
    ],
)
def test_a_bad_loss_is_refused_with_the_cause(make, cause):
    with pytest.raises(InputError, match=cause):
        make()
