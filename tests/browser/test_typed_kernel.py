"""The box for a typed kernel."""

import pytest
from playwright.sync_api import expect


@pytest.mark.hosts("server", "site")
def test_a_formula_is_typed_mended_and_refuted(visit):
    board = visit("?kernel=formula&n=20")
    box, verdict = board.page.get_by_label("K(x, s) ="), board.page.get_by_test_id("kernel-verdict")
    expect(verdict).to_contain_text("on these points")
    for text, said in [("exp(−|x − s|³", "is never closed"), ("exp(−|x − s|³)", "not a kernel")]:
        box.fill(text)
        box.press("Enter")
        expect(verdict).to_contain_text(said)
        expect(box).to_have_value(text)
        expect(box).to_be_focused()
    board.page.get_by_label("Examples", exact=True).select_option(label="Periodic")
    expect(verdict).to_contain_text("Passes on these points")
    assert box.input_value().startswith("exp(cos")
    board.settle().back().back()
    expect(box).to_have_value("exp(−|x − s|³")
