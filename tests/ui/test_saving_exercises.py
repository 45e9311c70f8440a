"""Class weights, typed kernels, one input and the errors, in the files that a page saves."""

import csv
import io
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose

from representer import core
from tests.ui.test_own_test_set import two_files

SCRIPT, TABLE, PAGE = "representer_fit.py", "representer-points.csv", "representer-fit.html"
SEVEN = "data=typed&rows=3,4,1;2,2,1;4,4,1;1,4,1;2,1,-1;4,3,-1;4,1,-1&kernel=linear&loss=hard-margin"
LINE = "data=typed&task=classification&rows=1,-1;2,1;3,1;4,-1"
XOR = "data=typed&rows=1,1,-1;-1,-1,-1;1,-1,1;-1,1,1&kernel=features&features=x1,x1*x2"


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setitem(sys.modules, "representer.core", core)

    def variables(user):
        exec(user.save(SCRIPT), made := {"__name__": "saved"})
        return made

    return variables


def table_of(user):
    return list(csv.DictReader(io.StringIO(user.save(TABLE).removeprefix("\ufeff"))))


def fact(user, label):
    return next(block["value"] for block in user.blocks("fact") if block["label"] == label)


@pytest.mark.parametrize(
    ("link", "peer"),
    [
        ("n=20&weight=9&C=0.1", True),
        ("n=20&weight=0.2&loss=logistic&kernel=linear", True),
        ("n=20&weight=3&loss=square&bias=none", True),
        ("n=20&weight=3&flip=0.2&cap=1.5&start=2", False),
        ("n=20&kernel=formula&formula=K(x,x′)%3D1/(1%2B‖x−s‖²)%0A", True),
        ("data=penguin-mass&kernel=features&features=x,x^2", True),
        (XOR, True),
        (f"{LINE}&kernel=formula&formula=min(x,s)&weight=2", True),
        (f"{LINE}&kernel=linear&loss=logistic&weight=2", True),
    ],
)
def test_every_file_has_the_fit_on_screen(visitor, run, link, peer):
    user = visitor("lab", link)
    made, solution = run(user), user.solution
    assert (made["solution"].alpha == solution.alpha).all() and made["kernel"] == solution.problem.kernel
    assert ("theirs" in made) == peer
    if peer:
        assert_allclose(made["theirs"], solution.decision_function(made["X"]), atol=2e-3)
    assert [float(row["alpha"]) for row in table_of(user)] == list(solution.alpha)
    assert "The fitted function" in user.save(PAGE)


def test_one_input_has_one_column_and_its_formula_is_written_out(visitor, run):
    user = visitor("lab", f"{LINE}&kernel=formula&formula=min(x,s)&weight=2")
    rows = table_of(user)
    assert list(rows[0])[:3] == ["row", "x", "y"] and [row["weight"] for row in rows] == ["1.0", "2.0", "2.0", "1.0"]
    assert "K(x, s) = min(x, s)" in rows[0]["notes"] and "K(x, s) = min(x, s)" in user.save(PAGE)
    assert list(run(user)["predict"]([1.4, 1.6])) == ["−1", "+1"]


def test_w_is_in_the_features_terms(visitor, run):
    user = visitor("lab", XOR)
    assert_allclose(run(user)["w"], [0, -1], atol=1e-9)
    assert [float(table_of(user)[0][key]) for key in ("w1", "w2")] == pytest.approx([0, -1])


def test_leave_one_out_is_saved_while_the_errors_are_shown(visitor, run, capsys):
    user = visitor("lab", f"{SEVEN}&numbers=errors")
    wrong = [row["row"] for row in table_of(user) if row["wrong_when_left_out"] == "1"]
    assert [str(i + 1) for i in run(user)["left_out"].wrong] == wrong and "2 of 7" in capsys.readouterr().out
    assert f"wrong when left out: {', '.join(wrong)}." in user.save(PAGE) and "<td>28.6%</td>" in user.save(PAGE)
    assert "wrong_when_left_out" not in table_of(user.set("numbers", ""))[0]


def test_the_threshold_and_the_probabilities_are_saved(visitor, run):
    user = visitor("lab", "n=20&loss=logistic&weight=2&numbers=errors&threshold=0.7&probabilities=1")
    made, rows = run(user), table_of(user)
    shown = float(fact(user, "test error at threshold 0.7").removesuffix("%")) / 100
    assert made["confusion"].error == float(rows[0]["test_error"]) == pytest.approx(shown, abs=6e-4)
    predicted = made["predict"](made["test_first"], made["test_second"])
    assert np.mean((predicted == "+1") != (made["test_y"] > 0)) == made["confusion"].error
    eta = 1 / (1 + 2 * np.exp(-user.solution.decision_function(made["X"])))
    assert_allclose([made["eta"], [float(row["probability"]) for row in rows]], [eta, eta], atol=1e-7)
    assert f"<td>{made['confusion'].true_positives}</td><td>{made['confusion'].false_negatives}</td>" in user.save(PAGE)


def test_a_regressions_errors_are_in_its_own_units(visitor, run, capsys):
    user = visitor("lab", "data=penguin-mass&numbers=errors&threshold=1&probabilities=1&epsilon=1.2")
    made, row = run(user), table_of(user)[0]
    shown = float(fact(user, "test RMSE"))
    assert made["test_error"] == pytest.approx(float(row["test_error"])) == pytest.approx(shown, abs=0.5)
    assert f"RMSE {row['leave_one_out_error'][:6]}" in capsys.readouterr().out


def test_a_test_set_of_ones_own_is_always_saved(visitor, run):
    user = two_files(visitor, "a,b,kind\n1,15,cat\n5,45,cat\n").press("Use this data")
    assert fact(user, "test error") == "50%" and list(run(user)["test_second"]) == [15, 45]
    assert run(user)["confusion"].error == float(table_of(user)[0]["test_error"]) == 0.5


def test_the_maps_script_finds_the_same_best_square(visitor, run):
    user = visitor("path", "n=12&kernel=linear&weight=2&along=grid")
    assert user.press("Go to the best").state["C"] == run(user)["best"].C
