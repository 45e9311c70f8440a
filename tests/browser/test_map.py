"""The map under a pointer, a finger and the keys, and the boxes for λ and γ."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.hosts("server")

MAP = "path?along=grid&n=10&loss=square"


def chosen(board):
    query = board.rest().query
    return query["C"], query["sigma"]


def test_pointing_shows_a_square_and_only_a_click_a_key_or_a_tap_takes_it(visit):
    board = visit(MAP, has_touch=True, plotly=False)
    page, title = board.page, board.panel("surface").get_by_role("heading")
    page.mouse.move(*board.pixel("map", (4, 1)))
    expect(title).to_have_text("The fit at C = 1, σ = 0.1")
    page.mouse.move(*board.pixel("map", (0, 11)))
    expect(title).to_have_text("The fit at C = 0.01, σ = 10")
    page.keyboard.press("Control+z")  # any other event ends the preview, and must not keep it
    page.keyboard.press("Control+Shift+z")
    page.mouse.move(5, 5)
    assert chosen(board) == ("10", "0.5")
    expect(title).to_have_text("The fit at C = 10, σ = 0.5")

    page.mouse.click(*board.pixel("map", (4, 1)))
    assert chosen(board) == ("1", "0.1")
    for key in ("ArrowUp", "ArrowUp", "ArrowLeft"):
        page.keyboard.press(key)
    expect(title).to_have_text("The fit at C = 0.3, σ = 0.2")
    assert chosen(board) == ("0.3", "0.2")
    page.touchscreen.tap(*board.pixel("map", (8, 7)))
    assert chosen(board) == ("100", "1")


def test_a_typed_lambda_stays_as_typed_and_the_sliders_line_up(visit):
    board = visit("path?n=8", plotly=False)
    box = board.root.get_by_role("textbox", name="λ", exact=True)
    box.fill("0.0012345")
    box.press("Enter")
    assert float(board.rest().query["C"]) == pytest.approx(1 / (16 * 0.0012345))
    expect(box).to_have_value("0.0012345")
    board.type("C", 3)
    expect(box).to_have_value("0.0208")
    C, sigma = (board.root.get_by_role("slider", name=key, exact=True).bounding_box() for key in ("C", "sigma"))
    assert (C["x"], C["width"]) == (sigma["x"], sigma["width"])
