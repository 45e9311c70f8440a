"""The Streamlit component from Python: what a rerun keeps, and what it changes."""

import json
import re

import numpy as np
import pandas as pd
import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from representer.core import Formula, Hinge, Huber, InputError, Linear, Logistic, SquaredError, dataset, fit
from representer.hosts.streamlit.relay import Relay
from representer.hosts.streamlit.rerun_session import RerunSession
from tools.server import ROOT

MOONS, CIRCLES, WAVE = (dataset(name, n=30) for name in ("moons", "circles", "wave"))


class Script:
    def __init__(self, **given):
        self.session, self.seq = RerunSession(), 0
        self.run(**given)

    def run(self, **given):
        self.session.follow(given)
        return self.session.solution().problem

    def user(self, **event):
        self.seq += 1
        request = {"seq": self.seq, "events": [event], "lit": None}
        _, [frame] = self.session.answer({"type": "request", "board": "a", "request": request})
        assert not json.loads(frame)["notices"]

    def user_sets(self, name, value):
        self.user(type="set", name=name, value=str(value), live=False)


def test_the_users_changes_outlast_reruns_and_changes_to_other_arguments():
    script = Script(X=MOONS.X, y=MOONS.y, C=1, loss=Hinge())
    script.user_sets("loss", "logistic")
    script.user_sets("C", 3)
    script.user(type="add", target="edit", to=[0, 0], reach=[0, 0], label=1, live=False)
    problem = script.run(X=MOONS.X.tolist(), y=MOONS.y.copy(), C=1, loss=Hinge())
    assert (problem.loss, problem.C, problem.n, script.session.revision) == (Logistic(), 3, 31, 1)
    problem = script.run(X=MOONS.X, y=MOONS.y, C=2, loss=Hinge())
    assert (problem.loss, problem.C, problem.n) == (Logistic(), 2, 31)
    problem = script.run(X=CIRCLES.X, y=CIRCLES.y, C=2, loss=Hinge())
    assert problem.loss == Logistic() and np.array_equal(problem.X, CIRCLES.X)
    script.user(type="undo")
    assert script.session.solution().problem.n == 31


def test_an_edit_in_place_is_a_change():
    X = pd.DataFrame(dataset("moons", n=200).X)
    y = dataset("moons", n=200).y
    script = Script(X=X, y=y)
    X.iloc[100, 0] += 1e-9
    assert np.array_equal(script.run(X=X, y=y).X, X)


def test_a_solution_made_afresh_at_each_run_changes_only_what_differs():
    script = Script(solution=fit(MOONS.X, MOONS.y))
    script.user_sets("C", 3)
    problem = script.run(solution=fit(MOONS.X, MOONS.y, kernel=Linear()))
    assert (problem.C, problem.kernel) == (3, Linear())


def test_the_scripts_loss_decides_the_task_of_new_data():
    script = Script(X=WAVE.X, y=WAVE.y, loss=Huber())
    script.user_sets("loss", "squared-error")
    assert script.run(X=WAVE.X, y=WAVE.y > 0, loss=Huber()).loss == SquaredError()
    assert script.run(X=WAVE.X, y=WAVE.y > 0, loss=Hinge()).loss == Hinge()


def test_what_the_user_has_done_cannot_make_good_arguments_fail():
    script = Script(X=MOONS.X, y=MOONS.y, loss=Hinge())
    script.user_sets("data", "wave")
    problem = script.run(X=MOONS.X, y=MOONS.y, loss=Logistic())
    assert problem.loss == Logistic() and np.array_equal(problem.X, MOONS.X)


def test_a_new_link_or_a_dropped_argument_opens_afresh():
    script = Script(link="?data=xor&n=20", C=2)
    problem = script.run(link="?data=wave&n=25", C=2)
    assert (problem.n, problem.C) == (25, 2) and script.run(link="?data=wave&n=25").C == 10


def test_a_bad_argument_is_refused_at_every_run_and_loses_nothing():
    script = Script(C=1)
    script.user_sets("loss", "logistic")
    for _ in range(2):
        with pytest.raises(InputError, match="greater than 0"):
            script.run(C=-1)
    assert script.run(C=1).loss == Logistic()


def test_a_message_is_answered_once_and_only_by_the_relay_that_it_was_for(monkeypatch):
    heard = []
    relay, later = (Relay("key", lambda text: (heard.append(text), ({}, []))[1]) for _ in range(2))
    for message in ({"relay": relay._id, "id": "1", "text": "once"}, {"relay": relay._id, "id": "2"}, "text", None):
        monkeypatch.setattr(st, "session_state", {"key": {"message": message}})
        for each in (relay, relay, later):
            each.receive()
    assert heard == ["once"]


def run(script):
    return AppTest.from_string(f"import streamlit as st\nfrom representer.component import lab\n{script}").run(
        timeout=60
    )


def test_labs_stay_apart_by_their_line_their_turn_in_a_loop_or_their_key():
    app = run(
        "if st.checkbox('more'): st.text(lab(C=5).problem.C)\n"
        "for C in (1, 2): st.text(lab(C=C).problem.C)\n"
        "st.text(lab(C=3, key='a__b').problem.C)"
    )
    assert [text.value for text in app.text] == ["1.0", "2.0", "3.0"]
    assert [text.value for text in app.checkbox[0].check().run(timeout=60).text] == ["5.0", "1.0", "2.0", "3.0"]
    assert "key='a'" in run("lab(key='a')\nlab(key='a')").exception[0].message


def test_the_manuals_example_runs():
    app = run(re.search(r"```python\n(.*?)```", (ROOT / "docs" / "streamlit.md").read_text("utf-8"), re.S)[1])
    assert not app.exception and app.get("plotly_chart")
    assert not app.selectbox[0].set_value("circles").run(timeout=60).exception


def test_one_input_a_typed_kernel_and_a_weight_outlast_reruns():
    given = {"X": [[1], [2], [3], [4]], "y": [-1, 1, 1, -1], "kernel": Formula("min(x, s)"), "weight": 4}
    script = Script(**given)
    script.user_sets("formula", "(1 + x*s)^2")
    problem = script.run(**given | {"weight": 2})
    assert (problem.kernel, problem.class_weight, problem.X.shape) == (Formula("(1 + x*s)^2"), 2, (4, 1))
