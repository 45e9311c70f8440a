import numpy as np
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from representer import core
from representer.core.data.datasets import load
from representer.ui.state.packing import unpack

MOONS = load("moons")
X, y = MOONS.plane.arrays(MOONS.train)


def test_dragging_a_handle_refits_live_and_the_loss_goes_to_the_lab(visit):
    board = visit("studio").drag_in("slope", (1, 0), (1.02, 0.5), release=False).caught_up()
    assert board.summary.startswith("0 of 80")
    board.page.mouse.up()
    slopes = np.array(board.rest().query["slopes"].split("_"), float).reshape(-1, 2)
    assert_allclose(slopes, [(1, -1), (1, 0.5)], atol=0.021)
    assert_allclose(board.marks("bounds")[:, 0], core.fit(X, y, core.PiecewiseLoss(slopes)).alpha, atol=1e-3)
    assert board.drag_in("slope", slopes[1], (1, 0.04)).summary.startswith("64 of 80")
    assert board.press("Kink").click("slope", (1, -1)).query["slopes"] == "0.5_-1_1_0"
    assert board.press("Add").click("slope", (2.5, 0.02)).query["slopes"].count("_") == 5
    assert board.press("Remove").click("slope", (0.5, -1)).press("Undo").query["slopes"].count("_") == 5
    summary = board.settle().summary
    board.reach(board.root.get_by_role("link", name="Lab", include_hidden=True)).click()
    expect(board.root).to_have_attribute("data-page", "lab")
    assert board.rest().summary == summary and "drawn loss" in summary


def test_the_experiment_survives_a_change_of_page(visit):
    board = visit("?n=30&C=2").press("Add").click("surface", (1, 1.5))
    query = board.query
    assert query.items() <= board.go("Compare losses").query.items()
    board.page.reload()
    assert len(board.rest().marks("surface1")) == 31
    assert board.go("Lab").query == query


def test_compare_lights_and_refits_every_column(visit):
    board = visit("compare").press("Outlier preset").settle()
    data = load("outlier")
    board.page.mouse.move(*board.pixel("surface2", data.train.xy[0]))
    assert board.root.locator(".lit").count() == 8 and board.caption.startswith("Point 1,")
    board.drag_in("surface2", data.train.xy[0], (-2.8, -1.5))
    moved = data.plane.arrays(unpack(board.query["points"]))
    for k, loss in enumerate([core.Hinge(), core.Logistic(), core.SquaredHinge(), core.Exponential()], start=1):
        assert_allclose(board.marks(f"alpha{k}")[:, 1], core.fit(*moved, loss, core.Linear(), C=1).alpha, atol=1e-3)


def test_the_cursor_scrubs_and_plays_the_path(visit):
    board = visit("path").settle()
    board.drag_in("counts", (1, 30), (-0.5, 30), release=False)
    expect(board.panel("surface").get_by_role("heading")).to_have_text("The fit at C = 0.32")
    expected = f"{80 - len(core.fit(X, y, C=0.32).support)} of 80"
    assert board.summary.startswith(expected) and board.query["C"] == "10"
    board.page.mouse.up()
    assert board.rest().query["C"] == "0.32" and board.summary.startswith(expected)

    alpha = core.fit(X, y, C=1000).alpha
    board.press("α / C").page.mouse.move(
        *board.pixel("alphas", (np.log10(200), core.fit(X, y, C=200).alpha.max() / 200))
    )
    assert (
        board.caption.startswith(f"Point {alpha.argmax() + 1},") and board.panel("surface").locator(".lit").count() == 1
    )
    board.type("C", 2000).button("Play along C").click()
    board.page.wait_for_function("location.search.includes('C=10000')")


def test_a_long_sweep_shows_progress_and_gives_way(browser, server):
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(f"{server.url}/path?n=1500")
    expect(page.get_by_role("progressbar").last).to_be_visible(timeout=60_000)
    page.get_by_label("n, exact value", exact=True).fill("20")
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("caption")).to_contain_text("cross-validated", timeout=60_000)
    expect(page.get_by_test_id("summary")).to_contain_text("of 20")
    page.close()


@pytest.mark.hosts("server")  # test_site.py runs this page to its end on the site
def test_the_predicted_share_follows_a_drag_and_the_fits_follow_it(visit):
    board = visit("how-sparse")
    predicted, measured = (board.root.get_by_test_id(f"{name}-share") for name in ("predicted", "measured"))
    expect(predicted).to_contain_text("20%")
    board.drag_in("slope", (0.1, -1), (0, -2), release=False)
    expect(predicted).to_contain_text("40%")
    board.page.mouse.up()
    patience = 120_000
    expect(measured).to_contain_text("n = 2,000", timeout=patience)
    board.page.wait_for_selector("[data-resting]", timeout=patience)
    assert abs(float(measured.inner_text().split()[-1].rstrip("%")) - 40) < 4


def test_a_laptop_shows_the_row_of_every_column_in_compare(visit):
    root = visit("compare?n=20&losses=absolute,square,logistic,hinge").root
    grid, row = root.locator(".grid").bounding_box(), root.locator("tr.marked").last.bounding_box()
    assert row["y"] + row["height"] <= grid["y"] + grid["height"] + 1
