"""The component under a plain `streamlit run`, and the page at /streamlit."""

import sys

import pytest
from playwright.sync_api import expect

from tools.driver import Board
from tools.jupyter import Widget
from tools.server import ROOT, serve

SCRIPT = """import streamlit as st
from representer import core
from representer.component import lab

st.set_page_config(layout="wide")
st.session_state.runs = st.session_state.get("runs", 0) + 1
if st.checkbox("Note"):
    st.write("This moves both labs down.")
data = core.dataset("moons", n=40)
solutions = [lab(data.X, data.y, C=C) for C in (st.radio("Cost", [10, 2]), 10)]
st.text(" | ".join(f"{s.problem.loss.label} {s.problem.C:g} {s.problem.n}" for s in solutions))
st.caption(f"Run {st.session_state.runs}")
"""
pytestmark = pytest.mark.xdist_group("component")


class App:
    def __init__(self, browser, url):
        self.page = browser.new_context(viewport={"width": 1366, "height": 1100}, reduced_motion="reduce").new_page()
        self.requests, self.errors = [], []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.goto(url)
        self.returned = self.page.get_by_test_id("stText")

    def lab(self, k):
        frames = self.page.locator("iframe")
        expect(frames).to_have_count(2, timeout=60_000)
        return Widget(frames.nth(k).element_handle().content_frame()).rest()


@pytest.fixture(scope="module")
def plain_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("script")
    (folder / "mine.py").write_text(SCRIPT)
    flags = ["--server.address", "127.0.0.1", "--browser.gatherUsageStats", "false"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(ROOT))
        with serve([sys.executable, "-m", "streamlit", "run", "mine.py", *flags], cwd=folder) as server:
            yield server


@pytest.fixture
def app(browser, plain_server):
    app = App(browser, plain_server.url)
    yield app
    app.page.context.close()
    own = (plain_server.url, f"blob:{plain_server.url}", "data:")
    assert not app.errors and not [url for url in app.requests if not url.startswith(own)]


def test_a_drag_is_live_and_reruns_the_script_once_when_it_ends(app):
    lab = app.lab(0)
    before = lab.summary
    lab.drag(lab.slider("C", 0.5), lab.slider("C", 0), release=False)
    expect(lab.root.get_by_test_id("summary")).not_to_have_text(before)
    expect(app.returned).to_have_text("Hinge 10 40 | Hinge 10 40")
    app.page.mouse.up()
    expect(app.returned).to_have_text("Hinge 0.001 40 | Hinge 10 40")
    expect(app.page.get_by_text("Run 2")).to_be_visible()
    assert app.lab(1).summary == before


def test_a_changed_argument_takes_effect_and_the_users_changes_stay(app):
    app.lab(0).press("Add").click("surface", (0, 0))
    app.lab(1).type("C", 3)
    expect(app.returned).to_have_text("Hinge 10 41 | Hinge 3 40")
    app.page.get_by_test_id("stRadio").get_by_text("2").click()
    expect(app.returned).to_have_text("Hinge 2 41 | Hinge 3 40")
    expect(app.lab(0).root.get_by_label("C, exact value")).to_have_value("2")
    app.page.get_by_text("Note").click()
    expect(app.page.get_by_text("Run 5")).to_be_visible()
    app.lab(1).type("C", 4)
    expect(app.returned).to_have_text("Hinge 2 41 | Hinge 4 40")


def test_the_lab_follows_the_theme_and_offers_no_link_to_nowhere(app):
    lab = app.lab(0)
    for theme in ("dark", "light"):
        app.page.emulate_media(color_scheme=theme)
        expect(lab.frame.locator(".app")).to_have_attribute("data-theme", theme)
    expect(lab.button("Copy link")).to_have_count(0)


def test_the_menu_leads_to_the_plain_page_and_that_leads_back_to_its_experiment(visit, server):
    page = visit().page
    page.get_by_role("navigation").locator("summary").click()
    page.get_by_role("link", name="Streamlit version").click()
    expect(page.get_by_text("64 of 80 coefficients")).to_be_visible()
    expect(page.locator(".js-plotly-plot .subplot")).to_have_count(5)  # the slope has an axis of its own
    page.get_by_role("combobox", name="Loss").click()
    page.get_by_role("option", name="Logistic").click()
    expect(page.get_by_text("0 of 80 coefficients")).to_be_visible()
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Open this in the lab").click()
    lab = Board(opened.value).rest()
    assert lab.query["loss"] == "logistic" and lab.summary.startswith("0 of 80")
