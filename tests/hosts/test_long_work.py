"""A large comparison shows progress before its first fit, and gives way in the middle of one."""

import threading

import pytest

from representer.hosts.streamlit.scheduler import Scheduler
from tests.ui.conftest import Visitor

LARGE = "n=1001&losses=hinge,logistic&table=0"


class HeldWorkers:
    """Long calls that end only when they are let go."""

    def __init__(self):
        self.calls, self.free = [], threading.Event()

    def run(self, function, *arguments):
        self.calls.append(function.__name__)
        assert self.free.wait(60)
        return function(*arguments)


@pytest.fixture
def user():
    scheduler = Scheduler()
    scheduler.workers = HeldWorkers()
    with scheduler.turn(0):
        user = Visitor(host=scheduler)
        user.waits = False
        yield user
        scheduler.workers.free.set()


def progress(user):
    return [block["label"] for block in user.blocks("progress")]


def test_progress_comes_first_and_a_change_does_not_wait_for_the_fit(user):
    workers = user.host.workers
    user.go("compare", f"{LARGE}&seed=1")
    assert progress(user) == ["0 of 2 fits"] and user.summary == "Fitting…" and not workers.calls
    for C in (1, 2, 3):
        assert user.set("C", C).send({"type": "continue"}).frame["unfinished"]
    assert len(workers.calls) == 1  # the changes have not queued fits behind the first
    assert "Resume" in user.press("Stop").summary and not user.frame["unfinished"] and not user.view["notes"]
    assert "of 80" in user.go("lab", "n=80").summary


def test_a_stopped_comparison_resumes_and_ends_with_every_column(user):
    user.go("compare", f"{LARGE}&seed=2").send({"type": "continue"}).press("Stop")
    user.host.workers.free.set()
    user.waits = True
    assert "Hinge" in user.press("Resume").summary and "Logistic" in user.summary and not progress(user)
    assert user.summary == Visitor("compare", user.query).summary


def test_a_small_comparison_is_answered_while_an_abandoned_fit_goes_on(user):
    user.go("compare", f"{LARGE}&seed=3").send({"type": "continue"})
    assert "Largest" in user.set("n", 20).summary


@pytest.mark.parametrize("page", ["lab", "path", "studio", "compare"])
def test_a_large_fit_is_drawn_in_a_worker_and_only_once(user, page):
    workers = user.host.workers
    workers.free.set()
    user.go(page, f"n=401&seed={len(page)}&losses=hinge,logistic&table=0&C=0.{len(page)}{ord(page[0])}")
    while page == "compare" and user.frame["unfinished"]:
        user.send({"type": "continue"})
    drawn = workers.calls.count("_new_backdrop")
    assert drawn == (2 if page == "compare" else 1)
    assert user.set("test", 1).view["cells"] and workers.calls.count("_new_backdrop") == drawn


@pytest.mark.parametrize("stop_is_last", [True, False])
def test_of_a_change_and_stop_that_arrive_together_the_later_counts(user, stop_is_last):
    user.go("compare", f"{LARGE}&seed=4")
    events = [{"type": "set", "name": "C", "value": "3", "live": False}, {"type": "pause"}]
    user.send(*(events if stop_is_last else events[::-1]))
    assert user.frame["unfinished"] != stop_is_last and ("Resume" in user.summary) == stop_is_last
