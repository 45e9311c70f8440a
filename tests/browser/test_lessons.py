import importlib

import pytest
from playwright.sync_api import expect

from representer.ui.lessons import course


@pytest.mark.parametrize("name", course.LESSONS)
def test_walking_a_lesson(visit, name):
    lesson, board = importlib.import_module(f"representer.pages.lessons.{name}").LESSON, visit(name)
    for place, step in enumerate(lesson.steps, start=1):
        expect(board.root.locator(".title")).to_have_text(step.title)
        opened = board.rest().summary
        if step.question:
            choices = list(step.question.choices)
            expect(board.press(choices[step.answer - 1]).root.locator(".verdict")).to_contain_text("Tempting")
            expect(board.press("Start again").press(choices[step.answer]).root.locator(".verdict")).to_contain_text(
                "Right"
            )
        for part in (board.root.locator(".side"), board.page.locator("html")):
            assert part.evaluate("node => node.scrollHeight - node.clientHeight") == 0
        assert not set("$\\") & set(board.root.inner_text()) and "**" not in board.root.inner_text()
        cold = visit(f"{name}?step={place}")
        assert cold.summary == opened and not cold.notices
        assert not cold.errors
        cold.page.close()
        if place < len(lesson.steps):
            board.root.get_by_role("link", name="Next step").click()

    expect(board.root.locator(".learned")).to_be_visible()
    board.page.get_by_text("The formal statement and its proof").click()
    proof = board.page.locator(".below")
    expect(proof.locator("math").first).to_be_visible()
    assert proof.locator(".math-error").count() == 0 and "$" not in proof.inner_text()
    board.root.get_by_role("link", name="Next lesson" if course.after(name) else "Reference").click()
    expect(board.root).to_have_attribute("data-page", course.after(name) or "reference")


def test_handles_and_cursors_in_a_lesson(visit):
    board = visit("kernels").drag_in("a", (0.3, 0), (1.5, 0.5))
    assert board.query["at"] == "-0.3_0_1.5_0" and "K(A, B) = 0.0111" in board.summary
    assert visit("l1?step=2").click("a", (-1, 0.5)).query["penalty"] == "0.1"


def test_the_lab_leads_to_the_first_lesson_and_keeps_its_experiment(visit):
    board = visit("?n=33")
    board.root.get_by_role("link", name="Start at lesson 1").click()
    expect(board.root).to_have_attribute("data-page", "problem")
    assert "of 33" in board.rest().go("Lab").summary
