"""Terms explain themselves wherever they are, and only a first use in prose is underlined."""

import base64
import zlib

import pytest
from playwright.sync_api import expect


@pytest.mark.hosts("server")
def test_a_lesson_explains_its_words_but_no_symbol_even_after_the_lab(visit):
    board = visit()
    expect(board.root.locator(".term:text-is('C')").first).to_be_visible()
    board.go("A space of functions")
    board.root.get_by_role("link", name="3", exact=True).click()
    board.rest().root.locator(".words .term:text-is('feature space')").hover()
    expect(board.page.get_by_role("tooltip")).to_contain_text("the kernel is a dot product")
    assert "between A and C" in board.summary and not board.root.get_by_test_id("summary").locator(".term").count()
    assert not board.root.locator(".typeset :is(a, math, strong) .term").count()


UNDERLINED = """root => [...root.querySelectorAll('*')].filter(node => {
    const style = getComputedStyle(node);
    return style.textDecorationLine === 'underline' && style.textDecorationStyle === 'dotted';
}).map(node => node.textContent.toLowerCase())"""


@pytest.mark.hosts("server")
@pytest.mark.parametrize("link", ["", "?kernel=linear&numbers=points", "studio", "compare", "path?n=20", "sparsity"])
def test_few_words_are_underlined_and_none_twice(visit, link):
    board = visit(link)
    words = board.root.evaluate(UNDERLINED)
    assert 0 < len(words) == len(set(words)) <= 12
    assert board.root.locator(".term[tabindex='0']").count() == len(words)
    assert not board.root.locator(":is(.panel, .slider, .fact, .theorem) .term.first").count()


@pytest.mark.hosts("server")
def test_the_underline_goes_to_the_first_use_in_a_lesson(visit):
    text = "---\ntitle: T\n---\n## A\nNothing yet.\n\n## B\nOne kink, and a kink.\n\nThe tube has a kink too.\n"
    board = visit("shared?text=" + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode() + "&step=2")
    assert board.root.evaluate(UNDERLINED) == ["kink", "tube"]
    expect(board.root.locator("p:has(.first:text-is('kink'))")).to_contain_text("One kink")
    board.root.locator(".term:text-is('kink')").last.hover()
    expect(board.page.get_by_role("tooltip")).to_contain_text("corner")


@pytest.mark.hosts("server")
def test_the_arrows_reach_terms_that_are_not_underlined(visit):
    board = visit()
    board.root.locator(".term.first").first.focus()
    names = []
    for _ in range(60):
        board.page.keyboard.press("ArrowRight")
        names.append(board.page.get_by_role("tooltip").locator("strong").inner_text())
    assert {"σ", "C", "Kink", "Σ, ∈"} <= set(names) and "points" not in board.query


@pytest.mark.hosts("server")
def test_the_theorem_explains_its_symbols(visit):
    board = visit()
    for symbol, meaning in {
        "[data-means=slope]": "slope",
        "[data-means=alpha]": "pulls",
        "mi:text-is('g')": "fitted",
    }.items():
        board.root.locator(f".theorem {symbol}").first.hover()
        expect(board.page.get_by_role("tooltip")).to_contain_text(meaning)


@pytest.mark.hosts("server")
def test_a_term_may_end_in_a_formula_and_its_definition_is_typeset(visit):
    board = visit("coefficients?step=one-point")
    board.root.locator(".words .term:text-is('margin')").first.hover()
    expect(board.page.get_by_role("tooltip")).to_contain_text("How well a point is fitted")
    assert board.page.get_by_role("tooltip").locator("math").count()
