"""Points glide after a choice. The page's clock is held, so that each test chooses the moment that it looks at."""

import numpy as np
import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.hosts("server")
#: Where a cell's scene has each point, in order of id. In 300ths of the axes, since a longer result can resize a panel.
PLACES = """({ cell }, which) => {
    const { data, x, y, box: { left, right, top, bottom } } = cell[which];
    return data.filter(trace => trace.mode === 'markers' && trace.customdata)
        .flatMap(trace => trace.customdata.map((id, i) => [id, x(trace.x[i]) - left, y(trace.y[i]) - top]))
        .sort(([a], [b]) => a - b).map(([, x, y]) => [300 * x / (right - left), 300 * y / (bottom - top)]);
}"""
PANEL = "subgradient"


def held(visit, link="?n=20", reduced_motion="no-preference", **options):
    board = visit(link, reduced_motion=reduced_motion, **options).settle()
    board.page.clock.install(time=0)
    board.page.clock.pause_at(10_000)
    return board


def choose(board, action):
    """Up to the frame that answers it."""
    count = board.root.get_attribute("data-fit")
    action()
    expect(board.root).not_to_have_attribute("data-fit", count)
    expect(board.root).to_have_attribute("data-answered", "true")


def type_in(board, key, value):
    box = board.root.get_by_label(f"{key}, exact value", exact=True)
    box.fill(str(value))
    choose(board, lambda: box.press("Enter"))


def visible(board):
    return np.array(board.panel(PANEL).evaluate(PLACES, "visible"))


def exact(board):
    return np.array(board.panel(PANEL).evaluate(PLACES, "scene"))


def is_gliding(board):
    script = "all => all.some(({ cell }) => cell.visible !== cell.scene)"
    return board.root.locator("[data-panel]").evaluate_all(script)


def is_exact_and_resting(board):
    return not is_gliding(board) and board.root.get_attribute("data-resting") is not None


def test_points_glide_from_where_they_were_and_rest_on_the_exact_fit(visit):
    board = held(visit)
    before = visible(board)
    type_in(board, "C", 0.3)
    after = exact(board)
    assert np.abs(after - before).max() > 30 and np.allclose(visible(board), before, atol=1)
    board.page.clock.run_for(280)
    assert np.allclose(visible(board), (before + after) / 2, atol=0.05 * np.abs(after - before).max())
    assert board.root.get_attribute("data-resting") is None
    board.page.clock.run_for(300)
    assert is_exact_and_resting(board) and np.allclose(visible(board), after)
    board.page.clock.resume()
    assert not board.settle().errors


def test_a_second_choice_takes_over_from_half_way(visit):
    board = held(visit)
    first = visible(board)
    type_in(board, "C", 0.3)
    board.page.clock.run_for(280)
    half_way = visible(board)
    choose(board, board.button("Undo").click)
    assert np.allclose(visible(board), half_way, atol=1)
    board.page.clock.run_for(600)
    assert is_exact_and_resting(board) and np.allclose(visible(board), first, atol=1)


def test_a_drag_ends_a_glide_and_starts_none(visit):
    board = held(visit)
    type_in(board, "C", 0.3)
    board.page.clock.run_for(100)
    x, y = board.pixel("surface", board.marks("surface")[0])
    assert is_gliding(board)
    board.drag((x, y), (x + 40, y + 40), release=False)
    assert not is_gliding(board)
    expect(board.root).to_have_attribute("aria-busy", "true")
    choose(board, board.page.mouse.up)
    assert is_exact_and_resting(board)


def test_new_data_does_not_glide(visit):
    board = held(visit)
    before = visible(board)
    choose(board, lambda: board.panel(PANEL).evaluate("({ cell }) => cell.board.set('seed', 5)"))
    assert is_exact_and_resting(board) and not np.allclose(visible(board), before, atol=1)


def test_nothing_glides_if_less_motion_is_asked_for(visit):
    board = held(visit, reduced_motion="reduce")
    type_in(board, "C", 0.3)
    assert is_exact_and_resting(board)


def test_points_keep_their_identity_when_one_is_removed(visit):
    board = held(visit)
    before = visible(board)
    gone = int(board.marks(PANEL)[:10, 1].argmax())
    board.button("Remove").click()
    choose(board, lambda: board.page.mouse.click(*board.pixel("surface", board.marks("surface")[gone])))
    assert np.allclose(visible(board), np.delete(before, gone, axis=0), atol=1)
    assert not np.allclose(visible(board), exact(board), atol=1)


def test_a_picture_saved_during_a_glide_is_of_the_exact_fit(visit):
    board = held(visit)
    type_in(board, "C", 0.3)
    board.page.clock.run_for(200)
    board.page.evaluate("""() => {
        const { toImage } = Plotly;
        window.saved = [];
        Plotly.toImage = (figure, options) => (saved.push(figure.data), toImage(figure, options));
    }""")
    board.root.get_by_label("Picture of").evaluate(f"menu => menu.value = '{PANEL}'")
    board.root.get_by_label("Save as SVG").dispatch_event("click")
    (traces,) = board.page.evaluate("saved")
    assert not np.allclose(visible(board), exact(board), atol=1)
    assert [(t["x"], t["y"]) for t in traces] == [(t["x"], t["y"]) for t in board.figure(PANEL)["data"]]
