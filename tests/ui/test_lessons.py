"""Every claim that a step makes, at every corner of its controls."""

import importlib
import itertools
import re
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qsl

import numpy as np
import pytest

from representer.core.data.datasets import Points
from representer.core.model.losses import LOSSES
from representer.pages import ROUTES, reference
from representer.ui.lessons import course
from representer.ui.state.fields import Choice, Flag, Number, Pairs
from representer.ui.state.packing import pack

LESSONS = {name: importlib.import_module(f"representer.pages.lessons.{name}").LESSON for name in course.LESSONS}
STEPS = {f"{name} {k}": step for name, lesson in LESSONS.items() for k, step in enumerate(lesson.steps, start=1)}


def near(a, b, tolerance=1e-6):
    return np.allclose(a, b, rtol=0, atol=tolerance)


def best_prediction(f, v):
    eta, best = v.eta, f["best"]
    if v.loss in ("logistic", "exponential"):
        half = 1 if v.loss == "logistic" else 0.5
        return best is None if eta in (0, 1) else near(best, half * np.log(eta / (1 - eta)))
    if v.loss == "square" or (v.loss == "squared-hinge" and 0 < eta < 1):
        return near(best, 2 * eta - 1)
    if v.loss == "hinge":
        return best == {0: (-np.inf, -1), 0.5: (-1, 1), 1: (1, np.inf)}.get(eta, (np.sign(2 * eta - 1),) * 2)
    return best is not None


# For each step: the right answer to its question, and what must hold of its facts f at any values v.
CLAIMS = {
    "problem 1": (None, lambda f, v: f["miss"] < 1e-9 and (f["spread"] > 1 or v.freedom < 0.5)),
    "problem 2": ("By more than 1", lambda f, v: f["smooth"] <= abs(v.nudge) + 1e-9 <= f["exact"] / 10 + 1e-8),
    "problem 3": (
        "Yes, it pays",
        lambda f, v: near(f["loss"], max(0, 1 - f["u"] if v.task[0] == "c" else abs(f["u"]) - 0.3)),
    ),
    "problem 4": ("It rises", lambda f, v: (f["loss"] < 1 < f["norm"]) == (v.C == 1000)),
    "kernels 1": (
        "They end up at right angles",
        lambda f, v: near(f["lengths"], 1) and near(np.cos(np.radians(f["angle"])), f["cosine"]),
    ),
    "kernels 2": (None, lambda f, v: all(0 <= angle <= 90 + 1e-6 for angle in f.values())),
    "kernels 3": ("It falls", lambda f, v: near(f["value"], f["inner"], 1e-10) and near(f["norm"], f["sum"], 1e-10)),
    "kernels 4": (
        "Ones on the diagonal only",
        lambda f, v: near(f["neighbours"], np.exp(-((4 / 19) ** 2) / 2 / v.sigma**2), 0.01),
    ),
    "projection 1": (None, lambda f, v: (f["gap"] == 0) == (v.terms == 7)),
    "projection 2": (
        "It stays",
        lambda f, v: near(f["loss"], 0.3515, 1e-4) and near(f["penalty"] - v.s**2 / 2, 1.383, 1e-3),
    ),
    "projection 3": (None, lambda f, v: near(f["whole"], f["parts"]) and near(f["inner"], 0, 1e-12)),
    "projection 4": ("Every s is as good", lambda f, v: f["best"] == 0 and not f["level"] if v.penalty else f["level"]),
    "subgradients 1": ("A whole interval", lambda f, v: f["fits"] == (f["over"] < 1e-9)),
    "subgradients 2": (None, lambda f, v: f["fits"] == (f["over"] < 1e-9)),
    "subgradients 3": ("[−2, 0]", lambda f, v: near(f["ruled"], f["measured"]) and near(f["own"], [-v.a * v.w, 0])),
    "subgradients 4": (
        "None",
        lambda f, v: (
            f["best"][0] == f["best"][1]
            if v.bowl
            else f["best"] == {"hinge": (1, np.inf), "absolute": (1, 1)}.get(v.loss)
        ),
    ),
    "coefficients 1": (
        "No, α stops at C",
        lambda f, v: near(
            f["alpha"],
            {
                "hinge": np.clip(1 - v.given, 0, 1),
                "absolute": np.clip(1 - v.given, -1, 1),
                "squared-hinge": max(0, 2 * (1 - v.given) / 3),
            }[v.loss],
        ),
    ),
    "coefficients 2": (
        None,
        lambda f, v: (f["alpha"][f["u"] > 1] == 0).all() and (f["alpha"][f["u"] < 1] == v.C).all(),
    ),
    "coefficients 3": ("Negative", lambda f, v: f["gap"] < 1e-8 and (f["beyond"] < 0).all()),
    "coefficients 4": (None, lambda f, v: f["gap"] < 1e-8 and near(f["ratio"], v.C)),
    "coefficients 5": ("Yes", lambda f, v: f["optimal"] and f["slope"] == 1),
    "sparsity 1": (
        "No",
        lambda f, v: (f["zero"] > 40, f["kink"] > 0) == (v.loss != "absolute", v.loss != "squared-hinge"),
    ),
    "sparsity 2": (
        "Yes",
        lambda f, v: f["alpha"] <= f["ceiling"] and (f["alpha"] > 5) == (v.loss == "squared-hinge" and v.depth > 2),
    ),
    "sparsity 3": ("None", lambda f, v: f["zeros"] == 0 and f["least"] > 0),
    "sparsity 4": (
        "Nothing at all",
        lambda f, v: f["b"][0] == f["b"][1] and (f["moved"] > 0.1 if v.delete == "one" else f["moved"] < 1e-9),
    ),
    "sparsity 5": ("It falls", lambda f, v: (f["short"] == v.C).all() and (f["support"] < 20) == (v.C >= 100)),
    "bias 1": (
        "Neither",
        lambda f, v: (
            f["level"].tolist()
            == [k < {"none": 0, "constant": 1, "linear": 3, "quadratic": 6}[v.bias] for k in range(6)]
        ),
    ),
    "bias 2": ("It follows the trend", lambda f, v: abs(f["f"]) < 1e-3 and (abs(f["g"]) < 1e-3) == (v.bias == "none")),
    "bias 3": ("No", lambda f, v: f["gap"] < 1e-7 if v.free else 1e-7 < f["gap"] < 1 / v.t),
    "bias 4": (
        "There is no best",
        lambda f, v: (
            near(f["lowest"], f["total"].min())
            if v.case == "hinge"
            else f["best"] is None and (np.diff(f["total"]) < 0).all()
        ),
    ),
    "bias 5": (None, lambda f, v: near(f["left"] / f["right"], 1, 1e-8) and f["gap"] < 1e-6),
    "regression 1": ("A level line", lambda f, v: (f["zeros"] == 40) == (f["range"] == 0) == (v.epsilon == 1.6)),
    "regression 2": (
        "It stays",
        lambda f, v: abs(f["Huber"]) <= 0.5 and abs(f["Absolute error"]) <= 1 and f["Squared error"] >= v.height - 1,
    ),
    "regression 3": ("No", lambda f, v: (f["zero"] == 0) == (v.epsilon == 0) and f["slope"] == 0),
    "regression 4": ("Above most points", lambda f, v: f["below"] <= 150 * v.quantile <= f["below"] + f["on"]),
    "l1 1": ("Only L1", lambda f, v: f["l2"] == 0 and (f["l1"] == 20) == (v.penalty == 1)),
    "l1 2": (None, lambda f, v: (f["alive"] == 0) == (v.penalty >= f["last"])),
    "l1 3": ("Yes", lambda f, v: f["gap"] < 1e-7 and f["largest"] < 1000),
    "l1 4": ("Nothing", lambda f, v: (f["gap"] < 1e-7) == (not v.bias and f["largest"] <= v.C)),
    "l1 5": (None, lambda f, v: f["solved"] == (v.penalty >= f["least"])),
    "one_class 1": (None, lambda f, v: f["outside"] <= v.nu * 50 <= f["α > 0"]),
    "one_class 2": (
        "It falls",
        lambda f, v: 0.5**0.5 - 1e-9 <= f["distance"] < 1 and near(f["scores"], f["rho"]) and f["rho"] >= 0.5,
    ),
    "one_class 3": ("No", lambda f, v: f["outside"] <= v.nu * 50 <= f["α > 0"] and near(f["ν n"], v.nu * 50)),
    "one_class 4": ("All equal", lambda f, v: (f["gap"] < 1e-9) == (v.nu == 1)),
    "one_class 5": ("Novel", lambda f, v: f["usual"] == (v.probe == ((0.9, 0.75),)) or v.sigma == 0.15),
    "operators 1": (
        None,
        lambda f, v: len(f["image"]) == (13 if v.operator == "matrix" else 401) and np.abs(f["image"]).max() <= 6,
    ),
    "operators 2": ("No", lambda f, v: f["gap"] < 1e-9 or v.operator == "square"),
    "operators 3": ("No", lambda f, v: f["adjoint"] < 1e-9 and (f["transpose"] < 1e-9 or v.angle != 90)),
    "operators 4": ("No", lambda f, v: near(f["difference"], f["term"], 1e-5) and (f["term"] == 0) == (v.shift == 0)),
    "operators 5": (None, lambda f, v: f["error"] < 0.02 or v.terms < 12),
    "probabilities 1": ("It stays at 1", best_prediction),
    "probabilities 2": (None, lambda f, v: f["error"] is None if v.loss == "hinge" else f["error"] < 0.06),
    "probabilities 3": (
        None,
        lambda f, v: near([f[1600, name] for name in ("hinge", "squared-hinge", "square")], [0.25, 0.5, 1], 0.13),
    ),
    "probabilities 4": ("No", lambda f, v: f["left-out errors"] <= f["support vectors"] and "zero" not in f["states"]),
}


def ends(control):
    if isinstance(control, Number):
        return {control.low, control.default, control.high} | ({0.5} if control.key == "eta" else set())
    if isinstance(control, Pairs):
        reach, size = control.reach, len(control.default)
        return [control.default, ((reach, reach),) * size, tuple((-reach * (-1) ** k, -reach) for k in range(size))]
    if isinstance(control, Choice):
        return [option for option in control.options if option != "drawn"]
    return [False, True] if isinstance(control, Flag) else [control.default]


@pytest.mark.parametrize("name", STEPS)
def test_claims_hold_at_every_corner_of_the_controls(visitor, name):
    step, (answer, claim), (page, place) = STEPS[name], CLAIMS[name], name.split()
    assert answer == (list(step.question.choices)[step.answer] if step.question else None)
    controls = [control for control in step.controls if control.key in step.opening]
    corners = [dict(zip(step.opening, values, strict=True)) for values in itertools.product(*map(ends, controls))]
    for state in [*corners, step.opening | (step.question.reveal if step.question else {})]:
        shown = step.show(state)
        assert claim(shown.facts, SimpleNamespace(**state)), (state, shown.facts)
        user = visitor(page, {"step": place} | {control.key: control.write(state[control.key]) for control in controls})
        assert user.summary == shown.summary.replace("**", "") and not user.notices
        assert not re.search(r"\bnan\b|\binf\b|[$\\{]", user.summary)


@pytest.mark.parametrize("name", LESSONS)
def test_the_form_of_a_lesson(visitor, name):
    lesson = LESSONS[name]
    assert lesson.name == name and 3 <= len(lesson.steps) <= 5 and any(step.question for step in lesson.steps)
    assert not visitor("lab", {key: str(value) for key, value in lesson.lab.items()}).notices
    assert "outside the range" in visitor(name, "step=9").notices and visitor(name).figure("a")


def test_a_wrong_guess_is_told_why_it_tempts_and_shows_the_change(visitor):
    user = visitor("sparsity", "step=5")
    assert "blocks" in user.view["cells"][1]  # the curve along C would give it away
    verdict = next(block["text"] for block in user.set("guess", 1).blocks("text") if block["style"] == "verdict")
    assert "Tempting" in verdict and "Each α may grow" in verdict and user.query["C"] == "100" and user.figure("b")
    assert user.press("Start again").query == {"v": "1", "step": "5"}


def test_the_last_lesson_takes_the_loss_from_the_studio(visitor):
    assert "no drawn loss yet" in visitor("probabilities", "loss=drawn").summary
    user = visitor("studio").set("round", 1).go("probabilities").set("loss", "drawn").set("eta", 0.75)
    assert "the best g is 0.667" in user.summary and visitor("probabilities", user.query).summary == user.summary


def test_a_lesson_with_its_points_removed_says_so_and_recovers(visitor):
    user = visitor("one_class", "points=" + pack(Points([])))
    assert "no points" in user.summary and "of 50" in user.press("Start again").summary


@pytest.mark.parametrize("part", reference.PARTS)
def test_every_link_of_the_reference_opens(visitor, part):
    user = visitor("reference", {"part": part})
    links = user.blocks("link")
    assert len(links) == {"questions": 13, "sources": 34}.get(part, 0)
    for link in links:
        opened = visitor(link["page"], link["query"])
        assert (
            not opened.notices and opened.query["step"] == dict(parse_qsl(link["query"]))["step"] and opened.figure("a")
        )
    assert part != "losses" or len(user.blocks("table")[0]["rows"]) == len(LOSSES)


def test_every_page_is_in_the_navigation():
    files = {path.stem for path in (Path(__file__).parents[2] / "pages").rglob("[a-z]*.py")}
    assert files == set(ROUTES)
