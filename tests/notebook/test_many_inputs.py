"""Points that no plane can show still have their errors."""

import json

import numpy as np

from representer.core import Linear
from representer.core.evaluation.left_out import leave_one_out
from representer.ui.view.patches import patched
from representer.widget import Lab


def test_four_inputs_have_a_threshold_and_leave_one_out():
    X = np.random.default_rng(0).normal(size=(20, 4))
    lab, sent, view = Lab(X, np.sign(X[:, 0] + X[:, 3]), kernel=Linear(), C=0.1), [], None
    lab.send = lambda message, buffers=(): sent.extend(buffers)
    settings = {"numbers": "errors", "threshold": "0.2"}
    events = [{"type": "set", "name": name, "value": value, "live": False} for name, value in settings.items()]
    for seq in range(1, 30):
        request = {"seq": seq, "events": events if seq == 1 else [{"type": "continue"}], "lit": None}
        lab._handle_custom_msg({"type": "request", "board": "first", "request": request}, [])
        frame = json.loads(sent[-1])
        view = patched(view, frame["view"])
        assert not frame["notices"]
        if not frame["unfinished"]:
            break
    wrong = leave_one_out(lab.solution).wrong
    cells = {cell["name"]: cell for cell in view["cells"]}
    assert len(wrong) and f"{len(wrong)} of 20" in json.dumps(cells["numbers"])
    traces = cells["surface"]["figure"]["data"]
    assert np.allclose(sorted(traces[-1]["x"]), sorted(lab.solution.decision_function(X[wrong])), atol=1e-3)
    assert [trace["x"][0] for trace in traces if trace.get("name") == "threshold 0.2"] == [0.2]
