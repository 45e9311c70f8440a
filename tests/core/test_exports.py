"""The files that a fit is saved as."""

import csv
import io
import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from representer import core
from representer.core import InputError, exports, figures, fit
from representer.core.data.datasets import Points, load
from representer.core.explain import narration

ROOT = Path(__file__).parents[2]
MARKER = '<script src="plotly.min.js"></script>'
NASTY = f"=1'''\"\"\"\\\nraise SystemExit</script>{MARKER}<!--<a href='x'>**, so "


def fitted(name="penguins", text=None, rows=None, **model):
    dataset = load(name)
    points, plane = dataset.train.take(slice(None, None, 5)), dataset.plane
    points = Points(points.xy, points.labels, rows and rows(len(points)))
    if text:
        plane = replace(plane, x=replace(plane.x, title=text), y=replace(plane.y, title=text), classes=(text, "b"))
    model.setdefault("loss", core.Hinge() if points.labels is not None else core.EpsilonInsensitive())
    return fit(*plane.arrays(points), **model), points, plane


def file_rows(n):
    return [*range(12, 11 + n), 0]


def drawn_by(page):
    return json.loads(re.search(r'<script id="figure" type="application/json">(.*?)</script>', page, re.S)[1])


def hover_names(figure):
    first_panel = (t for t in figure["data"] if t.get("xaxis") == "x" and "hovertext" in t)
    pairs = (pair for t in first_panel for pair in zip(t["customdata"], t["hovertext"], strict=True))
    return [text.partition(":")[0] for _, text in sorted(pairs)]


def legend(figure):
    return {trace["name"] for trace in figure["data"] if trace["showlegend"]}


def run(script):
    exec(script, made := {"__name__": "__main__"})
    return made


@pytest.fixture(autouse=True)
def in_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def test_points_are_named_as_in_the_app():
    _, points, plane = fitted(rows=file_rows)
    assert narration.point_name(points, plane, 0) == f"Row 12, class {plane.name(points.labels[0])}"
    assert narration.point_name(points, plane, len(points) - 1).startswith("An added point, class")
    assert narration.point_name(*fitted("wave")[1:], 2) == "Point 3"


def test_the_table_names_classes_only_where_they_have_names():
    for name, named in (("penguins", True), ("moons", False), ("wave", False)):
        solution, points, plane = fitted(name)
        rows = list(csv.DictReader(io.StringIO(exports.table(solution, points, plane))))
        assert ("class" in rows[0]) == named and [float(row["alpha"]) for row in rows] == list(solution.alpha)


@pytest.mark.parametrize("rows", [None, file_rows])
@pytest.mark.parametrize("name", ["penguins", "penguin-mass"])
def test_the_page_and_the_script_show_the_users_points_names_and_units(name, rows):
    solution, points, plane = fitted(name, rows=rows, C=2.5)
    from_script = run(exports.script(solution, points, plane))["figure"].to_dict()
    for figure in (drawn_by(exports.web_page(solution, points, plane)), from_script):
        assert hover_names(figure) == [narration.point_name(points, plane, i) for i in range(len(points))]
        assert {"α = 0", "at a kink"} <= legend(figure)
        assert (set(plane.classes) <= legend(figure)) == solution.problem.classify
        layout = figure["layout"]
        assert [layout[axis]["title"]["text"] for axis in ("xaxis", "yaxis")] == [plane.x.title, plane.y.title]
        for part in (f"{solution.problem.loss.label} loss", "Gaussian kernel (σ = 0.5)", "C = 2.5", "constant bias"):
            assert part in layout["title"]["subtitle"]["text"]
        for trace in (t for t in figure["data"] if t.get("xaxis") == "x" and "customdata" in t):
            assert_allclose(np.column_stack([trace["x"], trace["y"]]), points.xy[list(trace["customdata"])], rtol=1e-4)
        assert "sendChartToCloud" in layout["modebar"]["remove"]


@pytest.mark.parametrize("name", ["penguins", "wave"])
def test_names_stay_text_in_the_page(name):
    page = exports.web_page(*fitted(name, NASTY))
    assert page.count(MARKER) == 1 and page.count("<script") == page.count("</script") == 3
    assert "<!--" not in page and "://" not in page
    shown = json.dumps(drawn_by(page))
    assert "<a" not in shown and "&lt;a href='x'&gt;**, so " in shown
    assert drawn_by(page)["config"]["showSendToCloud"] is False


def test_the_page_needs_no_plotly_package(monkeypatch):
    for module in {"plotly", *(name for name in sys.modules if name.startswith("plotly."))}:
        monkeypatch.setitem(sys.modules, module, None)
    assert MARKER in exports.web_page(*fitted())


@pytest.mark.parametrize(
    ("name", "model", "peer"),
    [
        ("moons", {}, True),
        ("penguins", {"kernel": core.Laplacian()}, True),
        ("penguins", {"loss": core.Logistic(), "kernel": core.Linear()}, True),
        ("penguin-mass", {"kernel": core.Polynomial(), "C": 0.5}, True),
        ("wave", {"loss": core.SquaredError(), "bias": "none"}, True),
        ("moons", {"loss": core.PiecewiseLoss([(0, -1), (1, 0.5)]), "bias": "quadratic"}, False),
    ],
)
def test_the_script_makes_the_same_fit(name, model, peer):
    solution, points, plane = fitted(name, NASTY, **model)
    made = run(exports.script(solution, points, plane))
    assert (made["solution"].alpha == solution.alpha).all() and (made["y"] == solution.problem.y).all()
    assert ("theirs" in made) == peer
    if peer:
        assert_allclose(made["theirs"], solution.decision_function(made["X"]), atol=2e-3)


def test_the_script_predicts_and_prints_in_the_users_terms(capsys):
    solution, points, plane = fitted("penguin-mass")
    grams = plane.y.own(solution.decision_function(solution.problem.X))
    assert_allclose(run(exports.script(solution, points, plane))["predict"](points.xy[:, 0]), grams)
    error = np.sqrt(np.mean((grams - points.xy[:, 1]) ** 2))
    assert f"Body mass (g): {error:.4g}" in capsys.readouterr().out

    solution, points, plane = fitted(C=1000)
    predicted = run(exports.script(solution, points, plane))["predict"](*points.xy.T)
    assert list(predicted) == [plane.name(label) for label in points.labels]
    printed = capsys.readouterr().out
    assert all(name in printed for name in plane.classes)


def test_the_script_overwrites_nothing(tmp_path):
    script = exports.script(*fitted())
    run(script)
    (first,) = tmp_path.iterdir()
    assert first.name != "representer-fit.html" and '"showSendToCloud": false' in first.read_text(encoding="utf-8")
    first.write_text("mine")
    run(script)
    assert first.read_text() == "mine" and len(list(tmp_path.iterdir())) == 2


def in_a_new_python(*flags, **environment):
    Path("saved.py").write_text(exports.script(*fitted()), encoding="utf-8")
    command = [sys.executable, *flags, "saved.py"]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


def test_the_script_says_what_to_install():
    result = in_a_new_python("-I", "-S")  # with no packages at all
    assert result.returncode == 1 and "Traceback" not in result.stderr
    assert "pip install ." in result.stderr and ".venv/bin/python" in result.stderr


def test_the_script_runs_where_the_output_cannot_hold_a_name():
    result = in_a_new_python(PYTHONPATH=str(ROOT), PYTHONIOENCODING="ascii")
    assert result.returncode == 0, result.stderr


def test_a_script_of_version_1_still_runs():
    """Never edit the sample: it stands for the scripts that people have saved."""
    made = run((ROOT / "tests" / "samples" / "script-v1.py.txt").read_text(encoding="utf-8"))
    assert made["solution"].objective == pytest.approx(34.889897) and Path("representer-fit.html").exists()
    assert_allclose(made["theirs"], made["solution"].decision_function(made["X"]), atol=2e-3)


@pytest.mark.parametrize("dimension", [1, 2, 3])
def test_plot_names_any_model(dimension):
    X = np.random.default_rng(0).normal(size=(12, dimension))
    solution = fit(X, np.sign(X[:, 0]), kernel=core.Linear() + 2 * core.Gaussian(), bias=lambda X: X[:, :1])
    figure = figures.plot(solution, classes=("yes", "no")).to_dict()
    assert {"yes", "no"} <= legend(figure) and hover_names(figure)[0].startswith("Point 1, class")
    assert "Linear() + 2" in figure["layout"]["title"]["subtitle"]["text"]


@pytest.mark.parametrize(
    "wrong",
    [
        {"titles": "ab"},
        {"titles": 3},
        {"classes": ["a"]},
        {"units": [(0, 1)]},
        {"units": [(0, 1), (0, 0)]},
        {"rows": [1]},
    ],
)
def test_plot_refuses_names_that_do_not_fit(wrong):
    with pytest.raises(InputError, match=next(iter(wrong))):
        figures.plot(fitted()[0], **wrong)
