"""axe-core on every page, in both themes. ACCESS_TESTS=all adds each step and proof of the lessons, and a phone."""

import os

import pytest
from playwright.sync_api import expect

from representer.hosts.site.builder.packages import Pin, npm_files
from representer.pages import COURSE, ROUTES

AXE = Pin("axe-core", "4.14.1", "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745")
EVERYTHING = os.environ.get("ACCESS_TESTS") == "all"
SIZES = {"laptop": (1366, 768), "phone": (390, 844)} if EVERYTHING else {"laptop": (1366, 768)}
LESSONS = COURSE.lessons
VARIANTS = ["?lecture=1&C=none", "?data=typed&rows=3,4,1;2,2,-1&kernel=linear&numbers=points"]
MORE_VARIANTS = [
    *("?data=moons&numbers=gram", "?numbers=function", "?data=wave", "?data=xor&kernel=linear&loss=hard-margin"),
    *(f"{page}?lecture=1" for page in ("studio", "compare", "path", "margin")),
    *(f"reference?part={part}" for part in ("notation", "losses", "sources")),
    *("teaching?part=2", "teaching?part=3", "practice?task=regression"),
]
TABLE = "height,weight,kind\n" + "".join(f"{i % 7},{i % 5},{'ab'[i % 2]}\n" for i in range(30))

#: A theme changes nothing but colours, so the second needs only the rules about those.
AUDIT = """async () => {
    const found = [];
    for (const runOnly of [undefined, ["color-contrast", "link-in-text-block"]]) {
        const { theme } = document.querySelector(".app").dataset;
        const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
        for (const { id, nodes } of violations) {
            const grave = nodes.filter(({ impact }) => ["serious", "critical"].includes(impact));
            for (const { html, any } of grave) found.push(`${theme}, ${id}: ${html.slice(0, 150)} ${any[0]?.message}`);
        }
        document.querySelector("[aria-label='Switch between light and dark']").click();
        await new Promise(requestAnimationFrame);
    }
    return found;
}"""
#: As a link in the app does, so that the page and axe are loaded only once.
OPEN = """(link) => {
    history.pushState(null, "", link);
    dispatchEvent(new PopStateEvent("popstate"));
}"""


class Auditor:
    def __init__(self, board, home):
        self.board, self.home, self.findings = board, home, []

    def open(self, link):
        self.board.page.evaluate(OPEN, f"{self.home}/{link}")
        expect(self.board.root).to_have_attribute("data-page", link.partition("?")[0] or "lab")
        return self.board.rest()

    def check(self, what):
        self.board.rest()
        self.findings += [f"{what}, {finding}" for finding in self.board.page.evaluate(AUDIT)]

    def answer(self, what):
        skip = self.board.root.get_by_role("button", name="Skip, and show me")
        if not skip.count():
            return
        self.board.root.locator("button.answer").or_(skip).first.click()
        expect(self.board.root.locator(".verdict").first).to_be_visible()
        self.check(f"{what}, answered")

    def unfold(self, what):
        self.board.page.evaluate("document.querySelectorAll('details.foldout').forEach((part) => (part.open = true))")
        expect(self.board.page.locator(".folded:empty")).to_have_count(0)
        self.check(f"{what}, unfolded")


@pytest.fixture(scope="session")
def axe(tmp_path_factory):
    path = tmp_path_factory.mktemp("axe") / "axe.min.js"
    npm_files(AXE, {path.name: path})
    return path


@pytest.fixture(params=SIZES)
def auditor(request, visit, server, axe):
    board = visit(size=SIZES[request.param], plotly=False)
    board.page.add_script_tag(path=axe)
    return Auditor(board, server.url)


def test_every_page(auditor, server):
    for name in ROUTES:
        auditor.open("" if name == "lab" else name)
        auditor.check(name)
    auditor.open("").allow_plotly()
    auditor.board.settle()
    auditor.check("the lab, drawn by Plotly")
    assert not auditor.findings, "\n".join(auditor.findings)


def test_what_opens_over_a_page_or_changes_it(auditor, server):
    board = auditor.board
    for summary in board.page.locator("details:not(.foldout) > summary:visible").all():
        summary.press("Enter")
        auditor.check(summary.get_attribute("aria-label") or "the menu")
        summary.press("Escape")
    expect(board.upload(TABLE.encode()).page.get_by_role("button", name="Use this data")).to_be_visible()
    auditor.check("the data dialog")
    board.use_data()
    for link in VARIANTS + (MORE_VARIANTS if EVERYTHING else []):
        auditor.open(link)
        auditor.check(link)
    assert not auditor.findings, "\n".join(auditor.findings)


@pytest.mark.parametrize("name", LESSONS if EVERYTHING else ["dual"])
def test_a_lessons_steps_answers_and_proof(auditor, server, name):
    for step in COURSE.open(name).lesson.steps[: None if EVERYTHING else 2]:
        auditor.open(f"{name}?step={step.name}")
        auditor.check(step.name)
        auditor.answer(step.name)
    auditor.unfold(name)
    assert not auditor.findings, "\n".join(auditor.findings)


def test_a_formula_too_wide_for_its_place_is_scrolled_by_the_keys(visit, server):
    board = visit("dual", size=(320, 700), plotly=False)
    board.page.locator(".below summary").click()
    formula = board.page.locator(".below .math-display[tabindex='0']").first
    formula.press("ArrowRight")
    board.page.wait_for_function("document.activeElement.scrollLeft > 0")
    board.page.set_viewport_size({"width": 1366, "height": 768})
    expect(formula).to_have_count(0)
