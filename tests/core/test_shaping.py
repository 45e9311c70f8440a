import contextlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from representer import core
from representer.core import InputError, PiecewiseLoss, fit
from representer.core.data.datasets import load
from representer.core.explain import readout
from representer.core.model.losses import LOSSES, TableLoss
from representer.core.studio import shaping
from representer.core.studio.challenges import CHALLENGES
from representer.core.studio.shaping import MORPHS

MOONS = load("moons").plane.arrays(load("moons").train)
HINGE, REACH = core.Hinge().graph, (0.08, 0.08)
place = st.tuples(st.floats(-200, 200) | st.floats(-3, 3), st.floats(-200, 200) | st.floats(-2, 2))
edits = st.tuples(st.sampled_from(["move", "add", "remove", "kink", "bend"]), st.integers(0, 20), place)


@given(
    st.sampled_from([kind().graph for kind in LOSSES.values() if issubclass(kind, TableLoss)]),
    st.lists(edits, max_size=25),
)
def test_no_gesture_makes_an_invalid_loss(graph, gestures):
    for tool, k, to in gestures:
        i = k % len(graph.points)
        with contextlib.suppress(InputError):  # the last handle, or one too many
            graph = {
                "move": lambda g=graph, i=i, to=to: shaping.move(g, i, to, REACH),
                "add": lambda g=graph, to=to: shaping.add(g, to, REACH),
                "remove": lambda g=graph, i=i: shaping.remove(g, i),
                "kink": lambda g=graph, i=i: shaping.toggle_kink(g, i),
                "bend": lambda g=graph, k=k, to=to: shaping.bend(g, k % 2, to, REACH),
            }[tool]()
        assert PiecewiseLoss(*graph).minimizers is not None


def test_handles_snap_to_a_flat_part_and_to_a_kink():
    assert shaping.move(MORPHS["tilt"].at(0.5), 1, (1.05, 0.07), REACH).points == ((1, -1), (1, 0))
    assert shaping.move(HINGE, 1, (1.5, -0.4), REACH).points == ((1, -1), (1.5, 0))  # the slope must reach 0
    assert shaping.bend(HINGE, 0, (0, -3), REACH).left_curvature == 2
    assert shaping.bend(MORPHS["bend"].at(2), 0, (0, -1.05), REACH).left_curvature == 0


@pytest.mark.parametrize("graph", [HINGE, core.AbsoluteError().graph, core.Square().graph, core.Huber().graph])
def test_the_kink_tool_makes_and_unmakes(graph):
    assert bool(PiecewiseLoss(*shaping.toggle_kink(graph, 0)).kinks) != bool(PiecewiseLoss(*graph).kinks)


def morphed(name, amount, C=1):
    assert MORPHS[name].amount(MORPHS[name].at(amount)) == amount
    return fit(*MOONS, PiecewiseLoss(*MORPHS[name].at(amount)), C=C)


def test_rounding_the_kink_pins_no_point_and_keeps_zeros():
    hinge, *rounded = (morphed("round", width).counts for width in (0, 0.02, 0.5, 1))
    assert hinge["kink"] > 0 and [found["kink"] for found in rounded] == [0, 0, 0]
    assert hinge["zero"] >= rounded[0]["zero"] > rounded[1]["zero"] > rounded[2]["zero"] > 0
    assert "this fit has none" in readout.morph_effect("round", morphed("round", 1, C=0.001))


@pytest.mark.parametrize("tilt", [0.02, 0.5, 1])
def test_tilting_the_flat_part_turns_the_zeros_negative(tilt):
    solution = morphed("tilt", tilt)
    assert solution.counts["zero"] == 0 and solution.alpha.min() == -tilt and solution.alpha.max() == 1


@pytest.mark.parametrize("bend", [0.02, 3])
def test_bending_the_steep_side_removes_the_box(bend):
    solution = morphed("bend", bend)
    inside = solution.settled_u < 1
    np.testing.assert_allclose(solution.alpha[inside], 1 + bend * (1 - solution.u[inside]))
    assert inside.any() and f"{inside.sum()} points with u < 1" in readout.morph_effect("bend", solution)
    assert "no point has u < 1" in readout.morph_effect("bend", morphed("bend", bend, C=10_000))


@pytest.mark.parametrize("name", CHALLENGES)
def test_each_challenge_can_be_won_and_failed(name):
    def won(loss):
        return all(met for _, met in CHALLENGES[name].judge(fit(*MOONS, loss)))

    assert won(PiecewiseLoss(*CHALLENGES[name].solution)) and not won(core.Hinge())
    for nothing in (PiecewiseLoss([(0, 0)]), PiecewiseLoss([(-1, 0)], 2), PiecewiseLoss([(0, -1), (0, 1)])):
        assert not won(nothing)
