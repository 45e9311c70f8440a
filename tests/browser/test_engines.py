"""The main gestures in Firefox and WebKit, on each host. They are one test, since starting takes seconds."""

import os
from contextlib import ExitStack

import pytest
from numpy.testing import assert_allclose

from representer import core
from representer.core.data.datasets import load
from representer.ui.state.packing import unpack
from tools.webdriver import BROWSERS, Board, MissingProgram

MOONS = load("moons")
X, y = MOONS.plane.arrays(MOONS.train)
#: For each panel, how many of its canvas's pixels are blue, and how many orange.
CLASS_PIXELS = """return [...document.querySelectorAll(".stage canvas")].map((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const counts = [0, 0];
    for (let i = 0; i < data.length; i += 4) {
        if (data[i + 3] > 200 && Math.abs(data[i] - data[i + 2]) > 150) counts[Number(data[i] > data[i + 2])]++;
    }
    return counts;
})"""
#: Without MathML, the two parts would stand side by side.
FRACTIONS_ARE_STACKED = """return [...document.querySelectorAll(".below mfrac")].map((fraction) => {
    const [above, below] = [...fraction.children].map((part) => part.getBoundingClientRect());
    return above.height > 0 && above.top + above.height / 2 < below.top;
})"""
OVERHANGS = "return [...document.querySelectorAll('.math-display')].map((box) => box.scrollWidth - box.clientWidth)"


@pytest.fixture(params=BROWSERS)
def board(request):
    with ExitStack() as stack:
        try:
            driver = stack.enter_context(BROWSERS[request.param]())
        except MissingProgram as missing:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"NOT TESTED IN {request.param.upper()}. {missing}")
        yield Board(driver)


def zeros(inputs=X, labels=y, **problem):
    return f"{len(labels) - len(core.fit(inputs, labels, **problem).support)} of {len(labels)}"


def panels_are_drawn(board):
    assert board.summary.startswith(zeros(C=10))
    pixels = board.run(CLASS_PIXELS)
    assert len(pixels) == 4 and all(min(counts) > 20 for counts in pixels), pixels
    board.settle()
    assert board.run("return document.querySelectorAll('[data-panel=surface] .plot .point').length") >= len(y)
    assert board.find(".headline .term").value_of_css_property("text-decoration-style") == "dotted"


def a_point_is_dragged(board):
    before, end = board.text("[data-testid=board]"), (0.5, -1.2)
    board.drag(board.pixel("surface", MOONS.train.xy[0]), board.pixel("surface", end))
    board.until(lambda: board.find("[data-testid=board]").get_attribute("aria-busy"))
    assert board.text("[data-testid=board]") != before and "points" not in board.query
    points = unpack(board.release().query["points"])
    assert_allclose(points.xy[0], end, atol=0.03)
    assert board.summary.startswith(zeros(*MOONS.plane.arrays(points), C=10))
    assert "points" not in board.back().query and board.summary.startswith(zeros(C=10))


def c_slides_and_a_loss_is_picked(board):
    board.drag(board.slider("C", 0.57), board.slider("C", 0.3))
    board.until(lambda: not board.summary.startswith(zeros(C=10)))
    C = float(board.release().query["C"])
    assert C < 1 and board.summary.startswith(zeros(C=C))
    assert board.click("button[value=logistic]").summary.startswith("0 of 80")
    assert board.back().summary.startswith(zeros(C=C))
    assert board.back().query["C"] == "10"


def the_path_is_scrubbed(board):
    few = load("moons", 20)
    assert "of 20" in board.click("button.more").type("n", 20).summary
    board.click("nav a[data-to=path]").drag(board.pixel("counts", (1, 8)), board.pixel("counts", (-0.5, 8)))
    board.until(lambda: "C = 0.32" in board.text("[data-panel=surface] [role=heading]"))
    assert board.release().query["C"] == "0.32" and board.summary.startswith(
        zeros(*few.plane.arrays(few.train), C=0.32)
    )


def a_lesson_is_read(board):
    board.click("nav summary").click("nav a[data-to=dual]").click("a.dot[href*='step=dual']").click("button.answer")
    assert board.find(".verdict").is_displayed()
    board.click(".below details:last-of-type summary").find(".below math")
    board.until(lambda: board.run("return [...document.fonts].every((font) => font.status === 'loaded')"))
    assert set(board.run(FRACTIONS_ARE_STACKED)) == {True}
    assert set(board.run(OVERHANGS)) == {0}


def a_file_is_uploaded_and_outlasts_a_reload(board, file):
    file.write_text("height,weight,kind\n" + "".join(f"{i % 7},{i % 5},{'ab'[i % 2]}\n" for i in range(40)))
    summary = board.click("nav a[data-to=lab]").upload(file).click("dialog button.primary").summary
    assert "of 30" in summary and not board.errors
    assert board.reload().summary == summary


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # from Selenium's own call, for WebKit
@pytest.mark.hosts("server", "site")
def test_the_main_gestures(board, home, tmp_path):
    board.open(f"{home}/")
    panels_are_drawn(board)
    a_point_is_dragged(board)
    c_slides_and_a_loss_is_picked(board)
    the_path_is_scrubbed(board)
    a_lesson_is_read(board)
    a_file_is_uploaded_and_outlasts_a_reload(board, tmp_path / "people.csv")
    assert not board.errors and not board.text("[role=alert]")
