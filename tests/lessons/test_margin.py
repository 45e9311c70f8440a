import numpy as np
import pytest
from scipy.optimize import minimize

from representer.core.theory import separation
from representer.core.theory.separation import Line
from representer.pages.lessons.margin.figures import BEST, DATA, MIXED, PRICE, with_stray
from tests.lessons.claims import (
    check_claim,
    check_number,
    check_task,
    every_stop,
    facts,
    near,
    right_answers,
    step_names,
    words_on,
)


def hull_distance(data):
    """The shortest difference between two weighted means, one of each class."""
    signed, blue = data.labels[:, None] * data.xy, data.labels > 0
    wholes = {"type": "eq", "fun": lambda t: [t[blue].sum() - 1, t[~blue].sum() - 1]}
    start, bounds = np.full(len(data), 0.2), [(0, 1)] * len(data)
    return minimize(lambda t: ((t @ signed) ** 2).sum(), start, bounds=bounds, constraints=wholes, tol=1e-13).fun ** 0.5


def scored(f, point, w1, at, w2, b):
    k = {"P": 0, "Q": 5}[point]
    g = w1 * at[k][0] + w2 * at[k][1] + b
    return near(f["g"], g) and near(f["u"], g if point == "P" else -g)


# What must hold of each step's facts f, at any values of the controls that it names.
CLAIMS = {
    "line": lambda f: 0 <= f["width"] <= f["widest"] == 4,
    "score": scored,
    "width": lambda f, scale: (
        near(np.linalg.norm(f["ruler"][1] - f["ruler"][0]), f["width"])
        and near(f["width"], 4 / scale)
        and (f["inside"] > 0) == (scale < 1)
    ),
    "support": lambda f: not f["held"] or near(f["u"], 1),
    "impossible": lambda f, stray: near(f["width"] or 0, hull_distance(with_stray(stray, stray)), 1e-4),
    "slack": lambda f, at: near(f["xi"], max(0, 4.5 - 0.3 * at[0][0] - 0.4 * at[0][1])),
    "price": lambda f: f["owing"] >= 1 and f["total"] > 1,
    "hinge": lambda f: near(f["slack"], f["loss"]),
}


@pytest.mark.parametrize("step", step_names("margin"))
def test_claims(step):
    check_claim("margin", step, CLAIMS[step])


def test_answers():
    assert right_answers("margin") == {
        "score": pytest.approx(2.5),
        "width": "falls",
        "support": "stays",
        "impossible": "nothing",
        "price": "rises",
    }


OTHERS = "7_6_5_9_9_6_7_9_2_1_3_4_7_1_1_4_4_1_3_3"


def test_each_number_and_task_with_a_right_and_a_wrong_answer():
    check_number("margin", "score", "2.5", "-2.5")
    check_task("margin", "line", {"ends": "1_8_9_2"}, {"ends": "1_7_9_2"})
    check_task("margin", "slack", {"at": "5_5.5"}, {"at": "5_5"})
    check_task("margin", "hinge", {"at": f"10_7_{OTHERS}"}, {"at": f"5_5_{OTHERS}"})
    assert near(facts("margin", "slack", at=((6, 5),))["xi"], 0.7)


def test_a_wrong_guess_is_told_why_it_fails_and_shows_the_change(visitor):
    user = visitor("margin", "step=price")
    assert "blocks" in user.view["cells"][1]  # the curve along C would give it away
    assert (
        "You chose “It narrows”." in words_on(user.set("guess", 3)) and user.query["C"] == "0.02" and user.figure("b")
    )
    assert user.press("Back").press("Next step").query["guess"] == "falls"
    assert user.press("Start again").query == {"v": "1", "step": "price", "route": "svm"}


def test_the_best_line_is_the_hard_margins_and_none_beats_it():
    line = Line.of(separation.hard_margin(DATA))
    assert near(line.w, BEST.w) and near(line.b, BEST.b)
    for angle in np.linspace(0, 2 * np.pi, 721):
        rival = separation.widest_facing(np.array([np.cos(angle), np.sin(angle)]), DATA)
        assert rival is None or rival.width <= 4 + 1e-9


def test_the_support_vectors_alone_give_the_same_line():
    for shift in np.random.default_rng(0).uniform(-1, 1, (15, 10, 2)):
        at = tuple(map(tuple, (DATA.xy + shift).round(1).tolist()))
        whole, part = (facts("margin", "support", at=at, only=only)["line"] for only in (False, True))
        assert near(whole.w, part.w) and near(whole.b, part.b)


def test_a_higher_price_never_buys_more_width_or_slack():
    path = [facts("margin", "price", C=C) for C in every_stop(PRICE)]
    assert all((np.diff([f[name] for f in path]) < 1e-6).all() for name in ("width", "total"))
    assert separation.hard_margin(MIXED) is None


def test_the_line_can_be_dragged_to_the_goal(visitor):
    user = visitor("margin").press("Check")
    assert "Not yet" in user.notices
    user.move(0, (3, 7.5), (3, 7.5), "ends:xy").move(1, (7, 2), (7, 4.5), "ends:xy").move(0, (5, 6), (5, 5), "slide")
    assert "is 4 wide" in user.summary and "Solved" in words_on(user.press("Check"))
    assert "no margin" in user.move(0, (5, 5), (10, 10), "slide").summary and not user.reload().notices


def test_a_point_dragged_into_the_other_class_leaves_no_line(visitor):
    user = visitor("margin", "step=support").move(0, (8, 8), (3.04, 2.47), "at:xy")
    assert "No line" in user.summary and user.query["at"].startswith("3_2.5_")
    assert "3 support vectors" in user.move(0, (3, 2.5), (8, 8), "at:xy").summary
