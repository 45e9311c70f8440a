"""The studio's Kink tool."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from representer import core
from representer.core import InputError, PiecewiseLoss
from representer.core.model.losses import LOSSES, SlopeGraph, TableLoss
from representer.core.studio.shaping import REACH, toggle_kink

NAMED = [kind().graph for kind in LOSSES.values() if issubclass(kind, TableLoss)]


@st.composite
def drawn(draw):
    """On a coarse grid, so that kinks, flat parts and ramps like the tool's own are common."""
    size = draw(st.integers(1, 7))
    quarters = st.lists(st.integers(-4, 4).map(lambda k: k / 4), min_size=size, max_size=size).map(sorted)
    points = tuple(dict.fromkeys(zip(draw(quarters), draw(quarters), strict=True)))
    left = 1 if points[0][1] > 0 else draw(st.sampled_from([0, 2]))
    right = 1 if points[-1][1] < 0 else draw(st.sampled_from([0, 2]))
    return SlopeGraph(points, left, right)


def check_the_minimum_stays(graph):
    low, high = PiecewiseLoss(*graph).minimizers
    for i, (u, _) in enumerate(graph.points):
        after = PiecewiseLoss(*toggle_kink(graph, i))
        if low < u < high:  # a kink inside the flat part has to cut it
            assert after.flat in ((low, u), (u, high))
            assert after.flat[1] - after.flat[0] == max(u - low, high - u)
        else:
            assert after.minimizers == pytest.approx((low, high))


def check_a_kink_comes_back(graph):
    before = PiecewiseLoss(*graph)
    for i, (u, _) in enumerate(graph.points):
        once = toggle_kink(graph, i)
        kinks = PiecewiseLoss(*once).kinks
        if u not in before.kinks:
            assert kinks and once != graph
            continue
        assert u not in kinks and len(kinks) == len(before.kinks) - 1
        (stayed,) = (k for k, (v, _) in enumerate(once.points) if v == u)
        twice = PiecewiseLoss(*toggle_kink(once, stayed))
        assert u in twice.kinks
        # With the same ramp on both sides of the minimum, nothing says which of them was the kink.
        if before.minimizers != (u, u) or 0 not in before.subgradient(u):
            assert twice.value([-3, -1, -0.3, 0.1, 0.6, 3]) == pytest.approx(before.value([-3, -1, -0.3, 0.1, 0.6, 3]))


@pytest.mark.parametrize("check", [check_the_minimum_stays, check_a_kink_comes_back])
class TestEveryHandle:
    @pytest.mark.parametrize("graph", NAMED)
    def test_of_a_named_loss(self, check, graph):
        check(graph)

    @staticmethod
    @given(graph=drawn())
    def test_of_a_drawn_loss(check, graph):
        check(graph)


@pytest.mark.parametrize("graph", [graph for graph in NAMED if PiecewiseLoss(*graph).kinks])
def test_either_handle_of_a_named_kink_toggles_back(graph):
    for i in range(len(graph.points)):
        twice = toggle_kink(toggle_kink(graph, i), i)
        assert list(twice.points) == [pytest.approx(point) for point in graph.points]


def test_the_edge_of_the_tube_keeps_its_place():
    graph = core.EpsilonInsensitive().graph
    once = toggle_kink(graph, graph.points.index((0.2, 0)))
    assert once.points == ((-0.2, -1), (-0.2, 0), (0.2, 0), (0.7, 1))
    assert list(toggle_kink(once, once.points.index((0.2, 0))).points) == graph.points


def test_a_kink_with_no_room_to_lean_says_so():
    with pytest.raises(InputError, match="edge"):
        toggle_kink(SlopeGraph(((-REACH, -1), (-REACH, 0))), 0)
