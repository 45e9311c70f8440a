"""The widget from Python, with its messages caught where they would leave the kernel."""

import json
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import traitlets
from sklearn.datasets import load_breast_cancer, load_diabetes, load_iris

from representer.core import (
    LOSSES,
    Constant,
    Features,
    Formula,
    Gaussian,
    HardMargin,
    Hinge,
    Huber,
    InputError,
    Linear,
    Logistic,
    PiecewiseLoss,
    Polynomial,
    fit,
)
from representer.core.estimators import KernelClassifier
from representer.hosts.notebook.files import bundle
from representer.ui.explore import EXPLORE_PAGES
from representer.ui.view.blocks import walk
from representer.ui.view.patches import patched
from representer.widget import Lab
from tools.server import ROOT

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(30, 2))
SIGNS = np.where(X[:, 0] * X[:, 1] > 0, 1, -1)


class View:
    """A board, as far as the kernel can tell."""

    def __init__(self, lab, name="first"):
        self.lab, self.name, self.seq, self.view = lab, name, 0, None

    def send(self, *events):
        self.seq += 1
        sent = []
        self.lab.send = lambda message, buffers=(): sent.extend(buffers)
        request = {"seq": self.seq, "events": list(events), "lit": None}
        self.lab._handle_custom_msg({"type": "request", "board": self.name, "request": request}, [])
        frame = json.loads(sent[0])
        self.view = patched(self.view, frame["view"])
        return frame | {"view": self.view}

    def set(self, name, value, live=False):
        return self.send({"type": "set", "name": name, "value": str(value), "live": live})


def shown(frame):
    assert not frame["notices"]
    return json.dumps(frame["view"] | {"below": "the glossary"}, ensure_ascii=False)


@pytest.mark.parametrize("names", [(-1, 1), (0, 1), (False, True), ("no", "yes"), (2.5, 7.0)])
def test_any_two_labels_give_the_users_own_problem(names):
    lab = Lab(100 + X, [names[int(sign > 0)] for sign in SIGNS])
    assert np.array_equal(lab.X, 100 + X) and np.array_equal(lab.y, SIGNS)
    assert np.array_equal(lab.solution.alpha, fit(100 + X, SIGNS).alpha)


def test_a_data_frame_names_the_axes_and_the_classes_until_they_are_replaced():
    lab = Lab(pd.DataFrame(X, columns=["bill", "flipper"]), pd.Series(SIGNS).map({-1: "Adelie", 1: "Gentoo"}))
    lab.X = lab.X + 1
    lab.y = -lab.y
    first = shown(View(lab).send())
    assert all(word in first for word in ("bill", "flipper", "Gentoo (+1)"))
    lab.update(X=X, y=SIGNS)
    assert not re.search("bill|Gentoo", shown(View(lab, "second").send()))


@pytest.mark.parametrize("loss", [*(kind() for kind in LOSSES.values()), PiecewiseLoss([(-300, -2), (1, 0)], 50)])
def test_a_solution_is_shown_as_it_is(loss):
    inputs, y = (X, SIGNS) if loss.task == "classification" else (X[:, :1], X[:, 1])
    solution = fit(inputs, y, loss, Gaussian(0.3), 2, "linear")
    lab = Lab(solution)
    assert (lab.loss, lab.kernel, lab.C, lab.bias) == (loss, Gaussian(0.3), 2, "linear")
    assert np.array_equal(lab.solution.alpha, solution.alpha)
    assert f"{30 - len(solution.support)} of 30" in shown(View(lab).send())


@pytest.mark.parametrize("page", EXPLORE_PAGES)
@pytest.mark.parametrize("kernel", [Gaussian(3), Linear()])
@pytest.mark.parametrize(("width", "y"), [(5, SIGNS), (2, X[:, 0]), (5, X[:, 0])])
def test_inputs_that_cannot_be_drawn_are_all_fitted_on_every_page(page, kernel, width, y):
    inputs = np.random.default_rng(1).normal(size=(30, width))
    lab = Lab(inputs, y, page=page, kernel=kernel)
    view = View(lab)
    assert '"edit"' not in shown(view.send()) and view.set("C", 2, live=True)["live"]
    assert "x₂" not in shown(view.set("C", 2))
    assert np.array_equal(lab.solution.alpha, fit(inputs, y, lab.loss, kernel, 2).alpha)


@pytest.mark.parametrize("page", EXPLORE_PAGES)
def test_classes_with_one_input_are_drawn_and_edited_on_a_line(page):
    lab = Lab(pd.DataFrame({"dose": X[:, 0]}), SIGNS, page=page)
    View(lab).send({"type": "add", "target": "edit", "to": [0.5, 2], "reach": [0, 0], "label": 1, "live": False})
    assert np.array_equal(lab.X, [*X[:, :1], [0.5]]) and lab.y[-1] == 1
    lab.update(y=-lab.y, page="lab")
    assert "dose" in shown(View(lab, "second").send())
    assert np.array_equal(lab.solution.alpha, fit(lab.X, lab.y).alpha)


@pytest.mark.parametrize("kernel", [Formula("1 / (1 + |x - s|^2) + 1"), Features("x1, x1*x2"), Gaussian(0.0005)])
def test_typed_kernels_and_a_class_weight_go_in_and_come_back(kernel):
    solution = fit(X, SIGNS, kernel=kernel, sample_weight=np.where(SIGNS > 0, 3, 1))
    lab = Lab(solution)
    assert (lab.kernel, lab.weight) == (kernel, 3) and np.array_equal(lab.solution.alpha, solution.alpha)
    view = View(lab)
    for name, value in {"kernel": "formula", "formula": "x*s + 2", "weight": 0.5}.items():
        view.set(name, value)
    assert (lab.kernel, lab.weight, lab.solution.problem.class_weight) == (Formula("x*s + 2"), 0.5, 0.5)
    assert Lab(lab.link.replace("data=upload", "data=xor")).kernel == lab.kernel
    lab.kernel = Formula("max(x1, s1)")
    assert lab.solution is None and "not a kernel" in shown(view.send())


def test_a_regression_refuses_a_class_weight():
    with pytest.raises(InputError, match="no classes"):
        Lab(X[:, :1], X[:, 1], weight=2)


def test_undo_tells_apart_data_that_differ_only_in_an_input_that_is_not_drawn():
    first, second = (np.column_stack([X, last]) for last in X.T)
    lab = Lab(first, SIGNS)
    lab.X = second
    View(lab).send({"type": "undo"})
    assert np.array_equal(lab.X, first)


def test_a_file_that_would_hold_only_two_of_the_inputs_is_refused():
    view = View(Lab(*load_diabetes(return_X_y=True)))
    frame = view.send({"type": "save", "name": "representer_fit.py"})
    assert not frame["downloads"] and ".solution" in frame["notices"][0]


def test_values_beyond_a_slider_are_kept_through_undo_and_other_pages():
    lab = Lab(X, SIGNS, C=1e7, kernel=Gaussian(0.001), page="studio")
    view = View(lab)
    sliders = {block["name"]: block for block in walk(view.send()["view"]["top"]) if block["kind"] == "slider"}
    assert sliders["C"]["high"] > 1e7 and sliders["sigma"]["low"] < 0.001
    view.set("C", 1)
    shown(view.send({"type": "undo"}, {"type": "open", "page": "lab", "query": "", "carry": True}))
    assert (lab.page, lab.C, lab.kernel) == ("lab", 1e7, Gaussian(0.001))
    lab.kernel = Polynomial(8, 20)
    assert lab.kernel == Polynomial(8, 20) and View(Lab()).set("C", 1e7)["notices"]


@pytest.mark.parametrize("home", ["", "http://localhost:8501/", "https://example.org/course/"])
def test_a_link_opens_and_is_given_back(home):
    lab = Lab(f"{home}studio?data=xor&n=20&loss=drawn&slopes=0_-1_1_0", C=2)
    assert (lab.page, len(lab.X), lab.loss, lab.C) == ("studio", 20, PiecewiseLoss([(0, -1), (1, 0)]), 2)
    assert lab.link.startswith(home) and np.array_equal(Lab(lab.link).solution.alpha, lab.solution.alpha)
    assert Lab(f"{home}?data=wave").loss.task == Lab("data=wave").loss.task == "regression"
    with pytest.warns(UserWarning, match="C: “many” is not a number"):
        lab.link = f"{home}?C=many"


def test_a_lesson_leaves_the_experiment_alone():
    lab = Lab(X, SIGNS)
    lab.page = "problem"
    assert View(lab).send()["view"]["page"] == "problem" and np.array_equal(lab.X, X)
    lab.C = 2
    assert lab.page == "lab" and np.array_equal(lab.X, X)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"X": np.zeros((2001, 2)), "y": np.ones(2001)}, "2,001 points"),
        (dict(zip("Xy", load_iris(return_X_y=True), strict=True)), "two classes, and y has 3"),
        ({"y": ["a"] * 30}, "y has 1"),
        ({"y": [None, *SIGNS[1:]]}, "missing value"),
        ({"y": [np.inf, *X[1:, 0]]}, "infinite"),
        ({"X": X[:5]}, "each of the 5 points"),
        ({"X": X * np.nan}, "NaN"),
        ({"X": X * 1e200}, "too large"),
        ({"loss": Huber()}, "regression loss"),
        ({"loss": "hinge"}, r"Hinge\(\)"),
        ({"kernel": Gaussian() + Constant()}, "figures.plot"),
        ({"kernel": 4 * Linear()}, "C multiplied by 4"),
        ({"bias": np.sin}, "biases"),
        ({"C": -1}, "greater than 0"),
        ({"C": 1e-20}, "cannot show this C"),
        ({"solution": fit(X, SIGNS, sample_weight=np.arange(30))}, "weights"),
        ({"page": "nowhere", "C": 2}, "no page"),
        ({"link": "nowhere?C=2"}, "no page"),
        ({"link": "?data=wave", "loss": Hinge()}, "classification loss"),
        ({"link": "?data=xor", "C": -1}, "greater than 0"),
        ({"gamma": 1}, "no setting gamma"),
    ],
)
def test_what_cannot_be_shown_is_refused_and_changes_nothing(changes, reason):
    lab = Lab(X, SIGNS)
    before = lab.solution, lab.link
    with pytest.raises(InputError, match=reason):
        lab.update(**changes)
    assert (lab.solution, lab.link) == before


def test_with_no_fit_the_solution_is_none_and_the_widget_says_why():
    for inputs in (X, np.column_stack([X, X])):
        lab = Lab(inputs, SIGNS, loss=HardMargin(), kernel=Linear())
        assert lab.solution is None and "separat" in shown(View(lab).send())


def test_observers_hear_once_when_a_gesture_ends_and_see_everything_up_to_date():
    lab, heard = Lab(X, SIGNS), []
    lab.observe(lambda change: heard.append((change.name, lab.solution.problem.C)), ["C", "X", "loss", "solution"])
    view = View(lab)
    view.set("C", 2, live=True)
    assert not heard and lab.C == 10
    view.set("C", 3)
    assert heard == [("C", 3), ("solution", 3)]


def test_an_observer_can_set_the_lab_and_traits_can_be_linked():
    first, second = Lab(X, SIGNS), Lab()
    traitlets.link((first, "loss"), (second, "loss"))
    first.observe(lambda change: first.update(C=min(change.new, 50)), "C")
    View(second).set("loss", "logistic")
    View(first).set("C", 1000)
    assert first.loss == Logistic() and first.C == first.solution.problem.C == 50 and second.C == 10


def test_each_view_gets_a_whole_frame_after_the_other_has_had_one():
    lab = Lab(X, SIGNS)
    first, second = View(lab), View(lab, "second")
    assert first.send()["menu"] and not first.send()["menu"]
    assert second.set("C", 2)["menu"] and first.send()["view"]["top"] and lab.C == 2


def test_an_estimators_solution_opens_and_a_drawn_loss_goes_back_into_it():
    inputs, y = load_breast_cancer(return_X_y=True)
    model = KernelClassifier().fit(inputs[::4], y[::4])
    lab = Lab(model.solutions_[0], page="studio")
    assert np.array_equal(lab.solution.alpha, model.solutions_[0].alpha)
    View(lab).send({"type": "add", "target": "handle", "to": [-1, -2], "reach": [0, 0], "label": 1, "live": False})
    assert isinstance(lab.loss, PiecewiseLoss)
    model.set_params(loss=lab.loss).fit(inputs[::4], y[::4])
    assert np.allclose(model.decision_function(inputs), lab.solution.decision_function(inputs))


def test_no_file_of_the_board_is_left_asking_for_another_by_a_relative_path():
    ours = {
        name: content.decode() for name, content in bundle().contents.items() if not re.search("vendor|fonts", name)
    }
    code = re.sub(r"/\*\*.*?\*/", "", "\n".join(ours.values()), flags=re.S)
    assert not re.findall(r"""["'(]\.\.?/.*|import\.meta\.url""", code)


def python(script):
    return subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True).stderr


def test_the_widget_imports_where_a_trait_type_is_not_generic():
    """As in traitlets 5.7.1, which Colab has."""
    assert not python(
        "import anywidget, traitlets; traitlets.TraitType.__class_getitem__ = None\n"
        "from representer.widget import Lab; assert Lab(C=2).C == 2"
    )


def test_without_the_extra_the_message_names_the_command():
    assert 'pip install ".[notebook]"' in python(
        "import sys; sys.modules['anywidget'] = None; import representer.widget"
    )


def test_the_manuals_example_runs_and_the_practical_class_is_stored_with_no_outputs():
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs" / "notebook.md").read_text("utf-8"), re.S)[1], made := {})
    assert made["lab"].solution.alpha.all()
    cells = json.loads((ROOT / "examples" / "practical.ipynb").read_text("utf-8"))["cells"]
    assert not any(cell.get("outputs") for cell in cells)
