"""The lecture plan as a page, and what it tells a lecturer to do."""

import json
import re

import numpy as np
import pytest

from representer.core import dataset
from representer.pages import ROUTES, teaching
from representer.pages.path import STOPS
from tests.ui.plan import ITEMS, missing

BY_TITLE = {item.title: item for item in ITEMS}


def test_the_page_has_every_link_of_the_file_and_each_leads_to_a_page(visitor):
    shown = json.dumps([visitor("teaching", {"part": part}).view["cells"] for part in teaching.PARTS])
    links = re.findall(r'"href": "(.*?)"', shown)
    assert len(links) == teaching.SOURCE.read_text(encoding="utf-8").count("](") and "localhost" not in shown
    assert {link.partition("?")[0] for link in links if not link.startswith("https://")} <= {"", *ROUTES}
    assert "<!--" not in shown and '"pre"' not in shown


def test_a_part_keeps_its_number():
    assert [teaching.PARTS[part][0].split()[0] for part in "1678"] == ["1a.", "2c.", "Exercises", "3a."]


def answer(label):
    return lambda user: [user.press(label)]


def skip(user):
    return [user.set("guess", "skipped")]


def slide(**values):
    def act(user):
        for name, value in values.items():
            user.set(name, value)
        return [user]

    return act


def in_turn(*changes):
    """As `slide`, with a screen after each change. Its control must be on screen."""

    def act(user):
        for name, value in changes:
            assert name in [block["name"] for block in user.blocks("slider", "choice", "select")]
            yield user.set(name, value)

    return act


def drag(target, *moves):
    def act(user):
        for handle, start, to in moves:
            user.move(handle, start, to, target)
        return [user]

    return act


def drag_the_line(user):
    user.move(0, (3, 7.5), (3, 7.5), "ends:xy").move(1, (7, 2), (7, 4.5), "ends:xy")
    return [user.move(0, (5, 6), (5, 5), "slide")]


def place_of(user, point):
    return np.array(user.experiment.points.xy[point])


def drag_a_hollow_point_across(user):
    first = user.solution
    point = int(np.argmin(np.where(first.alpha == 0, first.u, np.inf)))
    others = np.flatnonzero(first.problem.y != first.problem.y[point])
    start, end = place_of(user, point), place_of(user, others[np.argmax(first.u[others])])
    for to in np.linspace(start, end, 12)[1:]:
        fit = user.move(point, place_of(user, point), to).solution
        if fit.u[point] > 1 + 1e-6:
            assert np.allclose(fit.alpha, first.alpha, atol=1e-5)
    assert fit.alpha[point] == 10
    return [user]


def play(user):
    zeros = [int(user.set("C", C).summary.split()[0]) for C in STOPS["C"][::5] if C >= 0.01]
    assert zeros[0] == 0 and len(set(zeros)) > 5
    return [user.set("C", STOPS["C"][-1])]


def vote(user):
    for _ in range(6):
        user.press("Skip, and show me")
    return [user]


#: By link, what follows its "Then". Each gives the screens on which the quotations must be.
ACTIONS = {
    "Which line is best?": drag_the_line,
    "The band is 2/‖w‖ wide": answer("It gets wider"),
    "A few points hold the line": answer("It widens"),
    "Seven points, by hand": drag("edit", (6, (4, 1), (2, 3.5))),
    "Slack bends the rule": skip,
    "C is the price of slack": answer("It narrows"),
    "Lift the points": skip,
    "A plane cuts the bowl": slide(height=1.5),
    "The kernel trick": drag("at:xy", (1, (3, 1), (-1, -1))),
    "The RBF kernel": answer("They fall"),
    "Put a price on a constraint": slide(alpha=1),
    "The dual problem": answer("It rises"),
    "Raise the floor by hand": slide(a2=0, a3=0.3, a4=0.2),
    "SMO climbs for you": lambda user: [user.press("Make one move").press("Make one move")],
    "Slack puts α in a box": skip,
    "An exact fit is fragile": answer("By about 0.1"),
    "C trades misses against wiggles": slide(C=0.1),
    "A point becomes a bump": drag("at:x", (0, (-0.3, 0), (-2, 0)), (1, (0.3, 0), (2, 0))),
    "Why a finite sum": slide(s=0),
    "Slopes at a kink": slide(slope=1),
    "One point, three cases": lambda user: (user.set("given", given) for given in (2, -1.5)),
    "The theorem": slide(alpha3=0.5),
    "The hinge": drag_a_hollow_point_across,
    "One outlier, three losses": slide(table=1),
    "The whole range of C": play,
    "A tube of zeros": slide(epsilon=0),
    "What sparsity costs": slide(loss="logistic"),
    "A loss they have never seen": vote,
    "What the hinge aims at": in_turn(("eta", 0.95), ("loss", "logistic")),
    "Count the support vectors": skip,
    "The price": drag("tail", (0, (0.1, -1), (0, -2.5))),
    "Why Platt scaling works": answer("It falls"),
    "A box bounds α, not the pull": in_turn(("distance", 20), ("kernel", "gaussian")),
    "Give up on the flipped points": slide(cap=1.5),
    "The price is a local minimum": lambda user: [user.press("Another start").press("Another start")],
    "Too loose, and too stiff": in_turn(("sigma", 10), ("sigma", 0.7)),
    "Cross-validation": answer("Go to σ = 2"),
    "The map of C and σ": answer("Go to the best"),
    "Real penguins": answer("Go to the best"),
}


@pytest.mark.parametrize("item", ITEMS, ids=lambda item: item.title)
def test_each_link_and_then_doing_what_the_plan_says_shows_what_it_quotes(item):
    user, unseen = item.open(), item.then
    assert not user.notices and not missing(item.at_first, user)
    screens = ACTIONS[item.title](user) if item.then else []
    for user in screens:
        assert not user.notices
        unseen = missing(unseen, user)
    assert not unseen, user.summary


def test_the_logistic_loss_draws_nearly_the_hinges_boundary():
    hinge, logistic = (BY_TITLE[title].open().solution for title in ("The hinge", "The logistic loss"))
    assert np.mean(np.sign(hinge.u) == np.sign(logistic.u)) > 0.95


def test_the_zeros_are_the_points_beyond_the_band_or_inside_the_tube():
    seven, wave = (BY_TITLE[title].open().solution for title in ("The seven points again", "A tube of zeros"))
    assert np.array_equal(seven.alpha == 0, seven.u > 1 + 1e-6)
    assert np.array_equal(wave.alpha == 0, abs(wave.u) < 0.5 - 1e-6)


def test_the_outlier_harms_the_loss_with_no_box():
    user = BY_TITLE["One outlier, three losses"].open().set("table", 1)
    (table,) = (table for table in user.blocks("table") if "Test error" in table["head"])
    errors = {row[0]: row[table["head"].index("Test error")] for row in table["rows"]}
    assert [errors[loss] for loss in ("Hinge", "Logistic", "Squared hinge")] == ["1%", "2%", "14.3%"]


@pytest.mark.parametrize(("title", "error"), [("Unequal classes", "22.5%"), ("Weight the rare class", "2.5%")])
def test_the_quoted_error_is_the_rare_classes(title, error):
    (table,) = (table for table in BY_TITLE[title].open().blocks("table") if table["head"][0] == "Test")
    assert table["rows"][0][0] == "class +1" and table["rows"][0][-1] == error


def test_the_points_at_the_cap_are_the_flipped_ones():
    user = BY_TITLE["Give up on the flipped points"].open().set("cap", 1.5)
    flipped = user.solution.problem.y != dataset("blobs", n=200).y
    assert np.array_equal(flipped, user.solution.u <= -0.5)
