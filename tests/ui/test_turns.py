import os
import threading

import pytest

from representer.core import InputError, read_table
from representer.ui import turns


def test_large_work_runs_in_another_process_and_gives_up_the_turn(tmp_path):
    def other_visitor():
        with turns.turn("other"):
            (tmp_path / "served").touch()

    def wait_for(path):  # in the worker: ends only once the other visitor has had a turn
        import time

        return any(path.exists() or time.sleep(0.01) for _ in range(3000)), os.getpid()

    with turns.turn("one"):
        other = threading.Thread(target=other_visitor)
        other.start()
        served, pid = turns.elsewhere(wait_for, tmp_path / "served")
        with pytest.raises(InputError):
            turns.elsewhere(read_table, tmp_path / "missing.csv")
    other.join()
    assert served and pid != os.getpid() == turns.elsewhere(os.getpid)
