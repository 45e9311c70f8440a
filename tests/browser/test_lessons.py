import pytest
from playwright.sync_api import expect

from representer.pages import COURSE
from tests.ui.conftest import Visitor
from tools.driver import Board


@pytest.mark.parametrize("name", COURSE.lessons)
def test_walking_a_lesson(visit, name):
    loaded, board = COURSE.open(name), visit(name)
    for step in loaded.lesson.steps:
        expect(board.root.locator(".title")).to_be_visible()
        assert board.rest().query["step"] == step.name
        cold = Visitor(name, {"step": step.name})
        assert not cold.notices and (not step.figure or cold.summary == board.summary)
        for place, question in enumerate(step.questions):
            box = board.root.locator(".question").nth(place)
            if question.kind == "question":
                wrong = question.items.index(loaded.marker(step, question).choice) - 1
                box.locator("button.answer").nth(wrong).press("Enter")
                expect(box.locator(".verdict")).to_contain_text("You chose")
            else:
                box.get_by_role("button", name="Skip, and show me").press("Enter")
            expect(box.locator(".verdict")).to_be_focused()
        for part in (board.rest().root.locator(".side"), board.page.locator("html")):
            assert part.evaluate("node => node.scrollHeight - node.clientHeight") == 0
        assert not set("$\\") & set(board.root.inner_text()) and "**" not in board.root.inner_text()
        if step is not loaded.lesson.steps[-1]:
            board.root.get_by_role("link", name="Next step").click()
            expect(board.root.locator(".title")).not_to_have_text(step.title.text)

    expect(board.root.locator(".learned")).to_be_visible()
    if loaded.lesson.proof:
        board.page.get_by_text(loaded.lesson.proof[0].text).click()
        proof = board.page.locator(".below")
        expect(proof.locator("math").first).to_be_visible()
        assert proof.locator(".math-error").count() == 0 and "$" not in proof.inner_text()
    label, following = loaded.stop(board.query).following
    board.root.get_by_role("link", name=label).click()
    expect(board.root).to_have_attribute("data-page", following.partition("?")[0])


def test_the_link_of_a_later_step_opens_cold(visit):
    board = visit("margin?step=price")
    assert not board.notices and board.summary == Visitor("margin", "step=price").summary


def test_a_link_in_prose_opens_in_place(visit):
    board = visit("reference")
    board.page.evaluate("window.stayed = true")
    board.root.locator("a[href*='/sparsity'][href*='?step=']").first.click()
    expect(board.root).to_have_attribute("data-page", "sparsity")
    assert board.page.evaluate("window.stayed")


def test_handles_and_cursors_in_a_lesson(visit):
    board = visit("kernels?step=bump").drag_in("a", (0.3, 0), (1.5, 0.5))
    assert board.query["at"] == "-0.3_0_1.5_0" and "K(A, B) = 0.0111" in board.summary
    assert visit("l1?step=2").click("a", (-1, 0.5)).query["penalty"] == "0.1"


def test_the_lab_leads_to_the_first_lesson_and_keeps_its_experiment(visit):
    board = visit("?n=33")
    board.root.get_by_role("link", name="Start the course").click()
    board.root.get_by_role("link", name="Start with").click()
    expect(board.root).to_have_attribute("data-page", "margin")
    assert "of 33" in board.rest().go("Lab").summary


def test_progress_outlasts_the_tab(visit, home):
    board = visit("bias")
    board.root.get_by_label("Your answer").fill("2.5")
    board.root.get_by_role("button", name="Check").click()
    expect(board.root.locator(".verdict")).to_be_visible()
    board.root.get_by_role("link", name="Next step").click()
    board.rest()
    later = Board(board.page.context.new_page())
    later.page.goto(f"{home}/course")
    later.root.get_by_role("link", name="Continue: The bias, step 2").click()
    later.root.get_by_role("link", name="Back", exact=True).click()
    expect(later.root.locator(".verdict")).to_contain_text("You answered 2.5")


PARTS = """nodes => nodes.map(node => {
    const edges = part => [part.getBoundingClientRect().top, part.getBoundingClientRect().bottom].map(Math.round);
    return [edges(node.querySelector('header')), edges(node.querySelector('.legend'))];
})"""


@pytest.mark.parametrize("link", ["sparsity?step=flat", "dual?step=box", "coefficients?step=derive&lecture=1"])
def test_panels_in_a_row_share_their_baselines_and_show_their_whole_titles(visit, link):
    panels = visit(link, size=(1100, 768)).root.locator(".panel")
    first, *others = panels.evaluate_all(PARTS)
    assert others and all(other == first for other in others)
    assert panels.get_by_role("heading").evaluate_all("all => all.every(one => one.scrollWidth <= one.clientWidth)")


def test_a_slider_in_the_text_moves_the_figure(visit):
    board = visit("problem?step=many-curves")
    before = board.summary
    expect(board.root.locator(".words input[type=range]")).to_be_visible()
    assert board.drag(board.slider("freedom", 0.3), board.slider("freedom", 0.9)).summary != before


def test_an_answer_is_scrolled_into_view_and_text_under_the_fold_has_a_sign(visit):
    board = visit("sparsity?step=box", size=(1366, 560))
    sign = board.root.locator(".more-below > span")
    expect(sign).to_be_visible()
    sign.click()
    expect(sign).to_be_hidden()
    board.root.locator(".words").evaluate("node => node.scrollTo(0, 0)")
    board.press("No")
    expect(board.root.locator(".verdict")).to_be_in_viewport(ratio=0.99)


def test_on_a_phone_an_answer_shows_the_figure_that_it_changes(visit):
    board = visit("sparsity?step=flat", size=(390, 844), has_touch=True, is_mobile=True)
    board.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    board.root.locator("button.answer").first.tap()
    expect(board.root.locator(".verdict")).to_be_in_viewport()
    for name in "ab":
        expect(board.panel(name)).to_be_in_viewport(ratio=0.99)
    assert board.panel("a").bounding_box()["y"] >= board.root.locator(".top").bounding_box()["height"] - 1
