import hashlib
import math

import numpy as np
import pytest

from representer.core import PiecewiseLoss
from representer.core.explain.predictions import predictions
from representer.core.model.losses.base import TASKS
from representer.core.studio.random_losses import random_loss
from representer.core.theory.population import measured_share
from representer.pages.practice import shape_panels, telling_fit
from representer.ui.view.typeset.markdown import inline
from representer.ui.view.typeset.plain import plain_text
from tests.lessons.claims import words_on


@pytest.mark.parametrize("task", TASKS)
def test_every_answer_agrees_with_the_loss_measured_apart_and_with_its_fit(task):
    u, answers = np.arange(-6000, 6001) / 1000, set()
    for seed in range(60):
        loss = random_loss(seed, task)
        asked, solution = predictions(loss), telling_fit(loss)
        slopes = np.diff(loss.value(u)) * 1000
        kinks = u[1:-1][np.diff(slopes) > 0.1].tolist()
        alpha = slopes * (-1 if task == "classification" else 1)
        least, greatest = (math.inf if abs(end) > 4 else abs(round(end, 6)) for end in (alpha.min(), alpha.max()))
        sign = "positive" if least == 0 else "negative" if greatest == 0 else "either"
        flat = (np.abs(slopes) < 1e-9).sum() > 10
        expected = ["yes" if flat else "no", "_".join(map(str, kinks)) or "nowhere", sign, str(least), str(greatest)]
        assert [prediction.answer for key, prediction in asked.items() if key != "share"] == expected
        assert all(p.answer in p.choices and len(p.choices) > 1 for p in asked.values())
        assert all(p.evidence(solution) for key, p in asked.items() if key != "share")
        assert solution.certificate.ok and ("zero" in solution.state) == flat
        assert -least <= solution.alpha.min() / solution.problem.C + 1e-9
        assert solution.alpha.max() / solution.problem.C - 1e-9 <= greatest
        answers |= {expected[0], sign, bool(kinks), ("box", math.inf in (least, greatest))}
    assert {"yes", "no", "positive", "either", True, False, ("box", True), ("box", False)} <= answers


def by_differences(loss):
    """The shares that the slopes allow with a tenth of the labels flipped, or with even noise."""
    u = np.arange(-6000, 6001) / 1000
    slopes = np.diff(loss.value(u)) * 1000
    flat = np.flatnonzero(np.abs(slopes) < 1e-9)
    if len(flat) < 10:
        return [1, 1]
    if loss.task == "regression":
        return [1 - len(flat) / 2000] * 2 if len(flat) < 2000 else [0, 1]
    s, opposite = -slopes[flat[0] - 1], len(slopes) - flat[0]
    return [min(1, 0.1 * (1 - slope / s)) for slope in slopes[opposite - 1 : opposite + 1]]


@pytest.mark.parametrize("task", TASKS)
def test_the_share_is_asked_for_exactly_where_there_is_one(task):
    answers = set()
    for seed in range(300):
        loss = random_loss(seed, task)
        asked, (one, other) = predictions(loss).get("share"), by_differences(loss)
        assert bool(asked) == (abs(one - other) < 0.002), seed
        if asked:
            assert float(asked.answer) == pytest.approx(100 * one, abs=0.2) and len(asked.choices) >= 4
            assert len({choice.label for choice in asked.choices.values()}) == len(asked.choices)
        answers.add(asked and asked.answer)
    assert "100" in answers and len(answers) >= 5 and (None in answers) == (task == "regression")


def test_a_kink_opposite_the_flat_part_gives_a_range_and_so_no_question():
    assert "share" not in predictions(PiecewiseLoss([(-1, -2), (-1, -1), (1, -1), (1, 0)]))


@pytest.mark.parametrize("task", TASKS)
def test_a_fit_comes_near_the_share(task):
    losses = (random_loss(seed, task) for seed in range(40))
    by_answer = {asked.answer: (loss, asked) for loss in losses if (asked := predictions(loss).get("share"))}
    for answer, (loss, asked) in by_answer.items():
        assert measured_share(loss) == pytest.approx(float(answer) / 100, abs=0.06)
        assert "has" in asked.evidence(None)


def test_the_slope_of_a_flipped_point_can_be_read_from_the_graph():
    _, slope = shape_panels(PiecewiseLoss([(1, -1), (1, 0)], left_curvature=1))
    assert slope.x.low < -1 and -1 in dict(slope.x.ticks) and -3 in dict(slope.y.ticks)


def test_a_finished_round_with_no_share_still_shows_its_fit(visitor):
    released = "seed=3&zeros=skipped&pinned=skipped&sign=skipped&least=skipped&greatest=skipped"
    user = visitor("practice", released)
    assert not user.notices and user.summary.startswith("You got 0 of 5")
    assert "3 of 6" in words_on(visitor("practice", "seed=3&zeros=skipped&pinned=skipped&sign=skipped"))


def test_a_share_is_refused_for_a_loss_that_has_none(visitor):
    seed = next(seed for seed in range(99) if "share" not in predictions(random_loss(seed, "regression")))
    user = visitor("practice", {"seed": seed, "task": "regression", "share": "100"})
    assert "not a choice" in user.notices and "all 5 predictions" in user.summary


def test_a_seed_gives_the_same_loss_for_good():
    losses = [random_loss(seed, task) for task in TASKS for seed in range(200)]
    assert len(set(losses)) > 300
    assert hashlib.sha256(repr(losses).encode()).hexdigest()[:12] == "eaae6914c1d9"


def test_the_fit_waits_for_every_answer_and_a_wrong_one_is_told_why(visitor):
    user = visitor("practice", "seed=3")
    asked = predictions(random_loss(3, "classification"))
    wrong = next(choice for name, choice in asked["zeros"].choices.items() if name != asked["zeros"].answer)
    assert f"You chose “{wrong.label}”" in words_on(user.press(wrong.label)) and "hidden" in user.summary
    for prediction in list(asked.values())[1:]:
        user.press(plain_text(inline(prediction.choices[prediction.answer].label)))
    assert user.summary.startswith("You got 5 of 6") and visitor("practice", user.query).screen == user.screen
    assert user.press("Next loss").query == {"v": "1", "seed": "4", "task": "classification"}
    assert "not a choice" in visitor("practice", "sign=x").notices
    assert "zeros" not in user.set("zeros", "skipped").set("task", "regression").query
