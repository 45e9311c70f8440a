"""Step and Play in a lesson, and its markers' notes."""

from playwright.sync_api import expect


def test_play_pauses_at_a_step_that_the_link_keeps(visit):
    board = visit("descent?step=pegasos").press("Step")
    box = board.root.get_by_label("t, exact value")
    board.button("Play along t").click()
    expect(box).not_to_have_value("1")
    reached = board.press("Play along t").query["t"]
    assert 1 < int(reached) < 2000 and box.input_value() == reached
    board.page.reload()
    assert board.rest().summary.startswith(f"After {int(reached):,} steps")


def test_a_markers_note_is_typeset(visit):
    board = visit("surrogates?step=lever")
    board.page.mouse.move(*board.pixel("a", board.marks("a")[-1]))
    caption = board.root.get_by_test_id("caption")
    expect(caption.locator("strong math mi")).to_have_text("α")
    assert "$" not in board.caption
