import numpy as np
import pytest

from representer.core.data.datasets import Points
from representer.core.theory import descent
from representer.core.theory.descent import MOST_STEPS, MOST_UPDATES
from representer.pages.lessons.descent import runs
from representer.pages.lessons.descent.figures import NO_LINE, STOPS
from representer.pages.lessons.descent.runs import MOONS, PRICES, TEN
from tests.lessons.claims import check_claim, check_number, check_task, facts, near, right_answers, step_names

SEEDS = range(1, 10)


def places(data):
    return tuple(map(tuple, data.xy.tolist()))


def link_of(data):
    return "_".join(f"{value:g}" for value in data.xy.ravel())


THIN, CROSSED = TEN.moved(9, (4, -1)), TEN.moved(9, (3, 3))


def counts_its_mistakes(f, at):
    return f["mistakes"] == (np.round(TEN.labels * (np.array(at) @ f["w"]), 9) <= 0).sum()


def keeps_to_the_bound(f):
    return f["needed"] is None if not f["separable"] else (f["needed"] or MOST_UPDATES + 1) <= f["most"]


def is_above_the_optimum(f):
    return f["objective"] >= f["least"] - 1e-9


def has_no_zero(f, t):
    return is_above_the_optimum(f) and (f["zeros"] == 0 and f["smallest"] >= 1 / t if t else f["zeros"] == len(MOONS))


# What must hold of each step's facts f, at any values of the controls that it names.
CLAIMS = {
    "perceptron": counts_its_mistakes,
    "order": lambda f: f["width"] is None or 0 < f["width"] <= f["widest"] + 1e-6,
    "bound": keeps_to_the_bound,
    "kernel": lambda f, t: f["total"] == t or (f["total"] < t and not f["mistakes"]),
    "downhill": is_above_the_optimum,
    "pegasos": is_above_the_optimum,
    "zeros": has_no_zero,
    "luck": lambda f: is_above_the_optimum(f) and f["zeros"] == (f["alpha"] == 0).sum(),
}


@pytest.mark.parametrize("step", step_names("descent"))
def test_claims(step):
    """Drawing each of 2,000 steps would be slow, so the tests below check every one of them on the runs themselves."""
    check_claim("descent", step, CLAIMS[step], only_at_ends=() if step == "perceptron" else ("t",))


@pytest.mark.parametrize("seed", [None, *SEEDS])
@pytest.mark.parametrize(("data", "kernel"), [(TEN, "linear"), (CROSSED, "linear"), (MOONS, "gaussian")])
def test_at_every_step_a_point_that_was_added_keeps_its_alpha(data, kernel, seed):
    run, C = runs.downhill(data, kernel, seed), PRICES[kernel]
    t, weight = np.arange(1, MOST_STEPS + 1)[:, None], C if seed is None else C * len(data)
    assert near(run.alpha[1:], weight * run.counts[1:] / t) and (np.diff(run.counts, axis=0) >= 0).all()
    assert seed or (run.alpha[1:] > 0).all()
    excess = run.objective(C) / runs.optimum(data, kernel).objective - 1
    assert excess.min() > -1e-9 and excess[-100:].min() < (0.02 if seed else 0.001)


def test_a_point_that_escapes_pegasos_was_never_drawn_inside_the_margin():
    run, drawn = runs.downhill(MOONS, "gaussian", 2), descent.drawn_points(len(MOONS), 2)
    (escaped,) = np.flatnonzero(run.alpha[-1] == 0)
    assert (drawn == escaped).any() and (run.u[:-1][drawn == escaped, escaped] >= 1).all()


def test_at_every_update_the_counts_add_up_and_only_the_gaussian_stops():
    line, bumps = (runs.perceptron(MOONS, kernel) for kernel in ("linear", "gaussian"))
    assert all((run.alpha.sum(axis=1) == np.arange(run.last + 1)).all() for run in (line, bumps))
    assert runs.widest(MOONS) is None and line.last == MOST_UPDATES and (bumps.u[-1] > 0).all()


def test_the_claims_hold_wherever_a_point_is_dragged():
    rng, separable = np.random.default_rng(0), set()
    for to in [(0, 0), (4, 1), (4, 0), (-6, -6), *rng.uniform(-6, 6, (16, 2)).round(1)]:
        at = places(TEN.moved(9, to))
        assert counts_its_mistakes(facts("descent", "perceptron", at=at, t=9), at)
        assert CLAIMS["order"](facts("descent", "order", at=at))
        assert keeps_to_the_bound(found := facts("descent", "bound", at=at))
        assert is_above_the_optimum(facts("descent", "downhill", at=at, t=300))
        separable.add(found["separable"])
    assert separable == {True, False}


def test_answers():
    wanted = {"perceptron": 3, "kernel": 50, "downhill": 1.5, "zeros": 0, "zeros/fading": 1 / 500}
    assert right_answers("descent") == pytest.approx(wanted)
    check_number("descent", "perceptron", "3", "-1")
    check_number("descent", "zeros", "1/500", "0", "guess-fading")


@pytest.mark.parametrize(
    ("step", "key", "right", "wrong"),
    [
        ("perceptron", "guess-finish", {"t": 4}, {"t": 3}),
        ("order", "guess", {"first": 4}, {"first": 6}),
        ("bound", "guess", {"at": link_of(THIN)}, {"at": link_of(CROSSED)}),
        ("bound", "guess-never", {"at": link_of(CROSSED)}, {"at": link_of(THIN)}),
        ("kernel", "guess-gaussian", {"kernel": "gaussian"}, {"t": 200}),
        ("downhill", "guess-near", {"t": 2000}, {"t": 10}),
        ("pegasos", "guess", {"t": 2000}, {"t": 10}),
        ("luck", "guess", {"seed": 5}, {"t": 3}),
    ],
)
def test_tasks(step, key, right, wrong):
    check_task("descent", step, right, wrong, key)


def test_the_numbers_in_the_text():
    run = runs.perceptron(TEN)
    assert near(runs.weights(TEN, run.alpha)[1:3], [(4, 1), (3, 3)]) and run.added(2).tolist() == [3]
    assert near(run.u[1:3, 3], [-2, 3]) and near(TEN.xy[[3, 9]], [(1, -2), (3, -4)])
    overshot = facts("descent", "downhill", t=1)
    assert near(overshot["w"], (0.6, 3)) and overshot["inside"] == 0 and overshot["rises"] == 1
    assert PRICES == {"linear": 0.1, "gaussian": 1} and len(MOONS) == 24
    wrong = (runs.perceptron(CROSSED).u <= 0).sum(axis=1)
    assert wrong.min() > 0 and (np.diff(wrong[100:]) > 0).any()


def slider_of(user):
    return next(block for block in user.blocks("slider") if block["name"] == "t")


def test_step_goes_to_the_end_of_the_run_and_the_link_keeps_it(visitor):
    user = visitor("descent", "step=perceptron")
    for _ in range(3):
        user.press("Step")
    assert user.query["t"] == "4" and "the perceptron stops" in visitor("descent", user.query).summary
    assert next(block for block in user.blocks("button") if block["label"] == "Step")["disabled"]
    assert "After 3 updates" in user.back().summary


def test_a_drag_makes_the_run_again(visitor):
    user = visitor("descent", "step=bound")
    assert slider_of(user)["stops"] == [0, 1, 2, 3, 4] and slider_of(user)["value"] == 4
    assert "needs 26 updates" in user.move(9, (3, -4), (4, -1), "at:xy").summary
    assert "more than the 200 updates" in user.move(9, (4, -1), (4, -0.1), "at:xy").summary
    assert user.move(9, (4, -0.1), (3, 3), "at:xy").summary == NO_LINE.replace("**", "")
    assert slider_of(user)["stops"][-1] == MOST_UPDATES


def test_play_has_rising_stops_up_to_the_last_step(visitor):
    assert slider_of(visitor("descent", "step=pegasos"))["stops"] == STOPS and STOPS[-1] == MOST_STEPS
    assert "outside the range" in visitor("descent", "step=pegasos&t=2001").notices


def test_points_that_cancel_give_no_line(visitor):
    user = visitor("descent", {"step": "downhill", "t": 50, "at": link_of(Points(np.ones((10, 2)), TEN.labels))})
    assert "equal to the optimum’s 1" in user.summary and not {"descent", "exact optimum"} & {*user.words_in("a")}
