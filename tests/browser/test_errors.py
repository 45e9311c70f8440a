"""The errors, on the screen."""

from playwright.sync_api import expect


def test_dragging_the_threshold_changes_the_confusion_matrix_and_not_leave_one_out(visit):
    board = visit("?data=overlap&n=20&C=1&numbers=errors&at=0_0")
    matrix = board.root.get_by_role("table", name="Confusion matrix of the training points")
    expect(board.root.get_by_test_id("leave-one-out")).to_contain_text(" of 20")
    expect(board.root.get_by_test_id("g-at")).to_contain_text("g =")
    before, left_out = matrix.text_content(), board.root.get_by_test_id("leave-one-out").text_content()
    board.drag_in("scores", (0, 0.8), (0.9, 0.8))
    assert abs(float(board.query["threshold"]) - 0.9) < 0.05
    assert matrix.text_content() != before
    expect(board.root.get_by_test_id("leave-one-out")).to_have_text(left_out)
