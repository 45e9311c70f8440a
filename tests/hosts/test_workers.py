import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from representer.core import InputError, read_table
from representer.hosts.streamlit import workers
from representer.hosts.streamlit.scheduler import Scheduler
from representer.ui.host import WorkLost


@pytest.fixture
def scheduler():
    yield (scheduler := Scheduler())
    scheduler.workers.close()


def test_long_work_runs_in_another_process_and_gives_up_the_turn(scheduler, tmp_path):
    def other_visitor():
        with scheduler.turn(2):
            (tmp_path / "served").touch()

    def wait_for(path):  # in the worker: ends only once the other visitor has had a turn
        return any(path.exists() or time.sleep(0.01) for _ in range(3000)), os.getpid()

    with scheduler.turn(1):
        other = threading.Thread(target=other_visitor)
        other.start()
        served, pid = scheduler.run_long(wait_for, tmp_path / "served")
        with pytest.raises(InputError):
            scheduler.run_long(read_table, tmp_path / "missing.csv")
    other.join()
    assert served and pid != os.getpid()


def test_all_visitors_share_one_bounded_pool(scheduler):
    with ThreadPoolExecutor(12) as threads:
        pids = set(threads.map(lambda _: scheduler.workers.run(os.getpid), range(24)))
    assert len(pids) <= workers.MAX_WORKERS


def test_a_worker_that_dies_is_replaced_and_the_work_tried_again(scheduler, tmp_path):
    def dies_once(marker):
        if not marker.exists():
            marker.touch()
            os._exit(1)
        return "done"

    assert scheduler.workers.run(dies_once, tmp_path / "died") == "done"
    with pytest.raises(WorkLost, match="stopped twice"):
        scheduler.workers.run(os._exit, 1)
    assert scheduler.workers.run(abs, -1) == 1
