"""The widget in a real JupyterLab. The tests share one notebook, and each starts from the same state."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from tools.jupyter import notebook
from tools.server import ROOT

START = """from sklearn.datasets import load_breast_cancer, make_moons
from representer.core import Gaussian, Hinge, Logistic, fit
from representer.widget import Lab
X, y = make_moons(60, noise=0.2, random_state=0)
lab, heard = Lab(X, y), []
lab.observe(lambda change: heard.append(change.new), "solution")
lab"""
CELLS = [START, 'wide = Lab(*load_breast_cancer(return_X_y=True), kernel=Gaussian(500), page="studio")\nwide', "lab"]
LAB, WIDE, LAB_AGAIN = range(3)
pytestmark = pytest.mark.xdist_group("notebook")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("notebook")


@pytest.fixture(scope="module")
def shared(browser, folder):
    with notebook(browser, folder, ROOT, CELLS) as opened:
        opened.widget(LAB).frame.wait_for_function("document.documentElement.scrollHeight <= innerHeight")
        yield opened


@pytest.fixture
def book(shared):
    shared.run("lab.update(X=X, y=y, loss=Hinge(), C=10); wide.loss = Hinge(); heard.clear()")
    expect(shared.widget(LAB).root.get_by_test_id("summary")).to_contain_text("46 of 60")
    return shared


def test_dragging_a_point_changes_its_alpha_in_the_kernel(book):
    widget, (start, alpha) = book.widget(LAB), book.read("X[0].tolist(), lab.solution.alpha[0]")
    painted = widget.root.get_attribute("data-fit")
    widget.drag_in("surface", start, (1, -0.5), release=False)
    expect(widget.root.get_by_test_id("summary")).not_to_contain_text("46 of 60")
    assert widget.root.get_attribute("data-fit") != painted and not book.read("len(heard)")
    book.page.mouse.up()
    widget.rest()
    assert np.allclose(book.read("lab.X[0].tolist()"), (1, -0.5), atol=0.03)
    assert alpha < 10 == book.read("lab.solution.alpha[0]") == book.read("fit(lab.X, lab.y).alpha[0]")
    assert book.read("heard == [lab.solution]") and not widget.errors


def test_python_and_each_view_of_a_widget_keep_in_step_and_another_widget_stays_apart(book):
    other = book.widget(WIDE).summary
    book.run("lab.loss = Logistic()")
    for cell in (LAB, LAB_AGAIN):
        expect(book.widget(cell).root.get_by_test_id("summary")).to_contain_text("0 of 60")
    again = book.widget(LAB_AGAIN)
    again.drag(again.slider("C", 0.5), again.slider("C", 0))
    expect(book.widget(LAB).root.get_by_label("C, exact value")).to_have_value("0.001")
    assert book.read("lab.C, wide.C") == [0.001, 10] and book.widget(WIDE).summary == other


def test_a_loss_drawn_on_thirty_inputs_reaches_python(book):
    book.widget(WIDE).drag_in("slope", (1, -1), (0, -1))
    (u, slope), corner = book.read("wide.loss.points")
    assert abs(u) < 0.1 and slope == -1 and corner == [1, 0]
    assert book.read("wide.solution.problem.X.shape, wide.solution.problem.loss == wide.loss") == [[569, 30], True]


def test_keys_go_to_the_widget_only_while_it_has_the_focus(book):
    widget = book.widget(LAB).type("C", 3)
    book.page.locator(".jp-DirListing-content").click()
    book.page.keyboard.press("Control+z")
    assert widget.rest() and book.read("lab.C") == 3
    widget.root.get_by_test_id("summary").click()
    for key in ("b", "Control+z"):  # to the notebook, b means a new cell
        book.page.keyboard.press(key)
    assert widget.rest() and book.read("lab.C") == 10
    assert book.page.evaluate("jupyterapp.shell.currentWidget.content.widgets.length") == len(CELLS)


def test_a_theme_that_changes_while_the_page_is_hidden_is_followed(book):
    widget = book.widget(LAB)
    recolour = """(frame, colour) => {
        document.body.style.display = "none";
        frame.parentElement.style.setProperty("--jp-content-font-color1", colour);
        frame.offsetWidth;
        document.body.style.display = "";
    }"""
    for colour, theme in (("white", "dark"), ("", "light")):
        widget.frame.frame_element().evaluate(recolour, colour)
        expect(widget.frame.locator(".app")).to_have_attribute("data-theme", theme)


def test_the_plots_follow_the_theme(book):
    widget = book.widget(LAB)
    for theme, ink in (("Dark", "#eceff5"), ("Light", "#1c2230")):
        book.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        widget.frame.wait_for_function(
            "ink => document.querySelector('.settled .plot')?.layout.font.color === ink", arg=ink
        )
        book.page.wait_for_selector("#jupyterlab-splash", state="detached")


def test_the_board_fits_its_cell_at_any_width(book):
    widget = book.widget(LAB)
    for width in (800, 1920, 1366):
        book.page.set_viewport_size({"width": width, "height": 900})
        widget.frame.wait_for_function(
            """width => {
                const { scrollWidth, scrollHeight } = document.documentElement;
                const spare = innerHeight - document.querySelector(".app").offsetHeight;
                return Math.abs(width - 440 - innerWidth) < 60 && scrollWidth <= innerWidth
                    && scrollHeight <= innerHeight && spare < 3;
            }""",
            arg=width,
        )


def test_a_cell_that_is_moved_keeps_its_state(book):
    book.widget(LAB).type("C", 3)
    for start, end in ((0, 1), (1, 0)):
        book.page.evaluate("([a, b]) => jupyterapp.shell.currentWidget.content.moveCell(a, b)", [start, end])
    widget = book.widget(LAB)
    expect(widget.root.get_by_label("C, exact value")).to_have_value("3")
    assert widget.type("C", 4) and book.read("lab.C") == 4


def test_nothing_is_fetched_from_elsewhere_and_the_saved_notebook_is_small(book, folder):
    book.widget(LAB).frame.wait_for_selector(".stage.settled")
    assert not [url for url in book.requests if not url.removeprefix("blob:").startswith("http://127.0.0.1:")]
    book.command("docmanager:save")
    state = json.dumps(book.read("lab.get_manager_state()"))
    assert len(state) + (folder / "test.ipynb").stat().st_size < 30_000
