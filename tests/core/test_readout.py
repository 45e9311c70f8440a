"""What is said about the bounds on α, for every way that a slope can be bounded."""

import pytest

from representer import core
from representer.core import PiecewiseLoss, fit
from representer.core.explain import narration, readout
from representer.core.studio.shaping import MORPHS

HINGE, TILTED = [(1, -1), (1, 0)], [(1, -1), (1, 0.5)]
TUBE = core.EpsilonInsensitive().graph.points
SHAPES = [
    (core.Hinge(), "box", "[−1, 0]", "α in [0, C]"),
    (core.Square(), "no box", "none", "none"),
    (core.SquaredHinge(), "no box", "slope ≤ 0", "α ≥ 0, with no ceiling"),
    (core.Exponential(), "no box", "slope ≤ 0", "α ≥ 0, with no ceiling"),
    (PiecewiseLoss(HINGE, 1, 0), "no box", "slope ≤ 0", "α ≥ 0, with no ceiling"),
    (PiecewiseLoss(HINGE, 0, 1), "one-sided bound", "slope ≥ −1", "α ≤ C, with no floor"),
    (PiecewiseLoss(TILTED, 1, 0), "one-sided bound", "slope ≤ 0.5", "α ≥ −0.5 C, with no ceiling"),
    (PiecewiseLoss(TUBE, 1, 0, "regression"), "one-sided bound", "slope ≤ 1", "α ≤ C, with no floor"),
    (PiecewiseLoss(TUBE, 0, 1, "regression"), "one-sided bound", "slope ≥ −1", "α ≥ −C, with no ceiling"),
    (PiecewiseLoss([(0, 0)], 1, 0, "regression"), "no box", "slope ≤ 0", "α ≤ 0, with no floor"),
]


@pytest.mark.parametrize(("loss", "kind", "slopes", "alphas"), SHAPES)
def test_each_bound_is_named(data, loss, kind, slopes, alphas):
    solution = fit(*data(loss.task), loss, C=1)
    _, predicted, shown = readout.predictions(solution)[1]
    assert predicted.startswith(alphas) and readout.slope_bound(loss) == slopes
    assert readout.box_kind(loss) == kind

    at_bound = solution.counts["bound"]
    assert shown.startswith("largest" if kind == "no box" else f"{at_bound} at the bound")
    sentences = narration.points(solution, range(solution.problem.n))
    assert any("box" in sentence for sentence in sentences) == (kind == "box")


def test_a_point_at_a_one_sided_bound_says_which(data):
    for loss, word in ((SHAPES[5][0], "ceiling"), (SHAPES[8][0], "floor")):
        solution = fit(*data(loss.task), loss, C=1)
        assert word in narration.points(solution, [list(solution.state).index("bound")])[0]


def test_bending_the_steep_side_leaves_the_floor(data):
    effect = readout.morph_effect("bend", fit(*data(), PiecewiseLoss(*MORPHS["bend"].at(1))))
    assert "no ceiling" in effect and "α ≥ 0" in effect
