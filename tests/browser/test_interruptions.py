"""One action in the middle of another."""

from numpy.testing import assert_allclose
from playwright.sync_api import expect


def playing(board):
    board.type("C", 0.001).button("Play along C").click()
    expect(board.root.get_by_label("C, exact value")).not_to_have_value("0.001")
    return board


def test_a_button_stops_play_and_leaving_takes_the_c_on_screen(visit):
    board = playing(visit("path?n=20", reduced_motion="no-preference"))
    best = board.root.get_by_role("button", name="Go to C")
    wanted = float(best.inner_text().split("= ")[1].replace(",", ""))
    best.click()
    assert float(board.rest().query["C"]) == wanted
    expect(board.button("Play along C")).to_have_attribute("aria-pressed", "false")
    assert 0.001 < float(playing(board).go("Lab").query["C"]) == float(board.back().query["C"])


def test_a_notice_stays_while_a_drag_is_under_way(visit):
    board = visit("?C=x")
    place, start = board.panel("surface").bounding_box(), board.marks("surface")[0]
    board.drag_in("surface", start, (0, 1.5), release=False).caught_up()
    assert board.notices and board.panel("surface").bounding_box() == place
    board.page.mouse.up()
    assert_allclose(board.rest().marks("surface")[0], (0, 1.5), atol=0.02)


def test_an_arrow_after_undo_moves_the_point_from_where_it_is(visit):
    board = visit()
    stage, start = board.panel("surface").locator(".stage"), board.marks("surface")[0]
    stage.press("n")
    for key in ("Shift+ArrowUp", "Shift+ArrowUp", "Control+z"):  # with no pause, so that the two moves are one step
        board.page.keyboard.press(key)
    assert (board.rest().marks("surface")[0] == start).all()
    stage.press("ArrowRight")
    assert_allclose(board.rest().marks("surface")[0] - start, (0.04, 0), atol=0.011)


def test_a_sweep_can_be_stopped_and_resumed(visit):
    board = visit("path?n=10", reduced_motion="no-preference")
    board.root.get_by_label("n, exact value").fill("300")
    board.page.keyboard.press("Enter")
    assert "has stopped" in board.press("Stop").caption
    done = int(board.root.get_by_role("progressbar").get_attribute("value"))
    board.button("Resume").click()
    board.page.wait_for_function("done => document.querySelector('progress')?.value !== done", arg=done)
