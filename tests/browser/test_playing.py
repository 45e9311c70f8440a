"""Step and Play in a lesson, and its markers' notes."""

import zlib
from base64 import urlsafe_b64encode

from playwright.sync_api import expect

LESSON = b"---\ntitle: T\n---\n## A\n```{lab} n=10\n```\n"


def test_play_pauses_at_a_step_that_the_link_keeps(visit):
    board = visit("descent?step=pegasos", reduced_motion="no-preference").press("Step")
    box = board.root.get_by_label("t, exact value")
    board.button("Play along t").click()
    expect(box).not_to_have_value("1")
    reached = board.press("Play along t").query["t"]
    assert 1 < int(reached) < 2000 and box.input_value() == reached
    board.page.reload()
    assert board.rest().summary.startswith(f"After {int(reached):,} steps")


def test_a_markers_note_is_typeset(visit):
    board = visit(f"shared?text={urlsafe_b64encode(zlib.compress(LESSON)).decode()}")
    board.page.mouse.move(*board.pixel("surface", board.marks("surface")[0]))
    caption = board.root.get_by_test_id("caption")
    expect(caption.locator("strong math mi")).to_have_text("α")
    assert "$" not in board.caption
