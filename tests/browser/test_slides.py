"""On a projector or in a slide, the whole board is on one screen."""

import pytest
from playwright.sync_api import expect

from tools.static import serve_folder

pytestmark = pytest.mark.hosts("server")

SIZES = [(900, 600), (1024, 768), (1080, 600), (1280, 590)]
TYPED = "data=typed&rows=3,4,1;2,2,1;4,4,1;1,4,1;2,1,-1;4,3,-1;4,1,-1&kernel=linear&loss=hard-margin"
PAGES = [
    "?n=30&kernel=linear&bias=quadratic&numbers=points&C=wrong",
    f"?{TYPED}",
    "?n=30&data=xor&kernel=linear&loss=hard-margin",
    "?n=30&data=wave&kernel=polynomial&zoom=subgradient",
    "studio?n=30&loss=logistic&kernel=polynomial",
    "compare?n=30&data=wave&losses=epsilon-insensitive,huber,pinball,squared-error&C=wrong",
    "path?n=10&losses=hinge,square",
]
#: Once the board has had its turn after a resize.
FAULTS = """async () => {
    for (let k = 0; k < 2; k++) await new Promise(requestAnimationFrame);
    const { scrollWidth, scrollHeight } = document.documentElement;
    const inView = (node) => {
        const { left, right, top, bottom, height } = node.getBoundingClientRect();
        return height > 0 && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    };
    const all = (selector) => [...document.querySelectorAll(selector)];
    const small = all('.stage').filter((node) => Math.min(node.clientWidth, node.clientHeight) < 120);
    const needed = all('[data-testid=summary], .stage, .notice, .top :is(input, select)');
    return [
        ...(scrollWidth > innerWidth || scrollHeight > innerHeight ? ['the page scrolls'] : []),
        ...needed.filter((node) => !inView(node)).map((node) => `${node.className} is out of view`),
        ...small.map((node) => `${node.ariaLabel} is small`),
    ];
}"""


def faults_by_size(page, frame):
    found = {}
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        frame.wait_for_function("([w, h]) => innerWidth === w && innerHeight === h", arg=[width, height])
        found[width, height] = frame.evaluate(FAULTS)
    return {size: faults for size, faults in found.items() if faults}


@pytest.mark.parametrize("link", [*PAGES, "coefficients?step=one-point&guess=skipped"])
def test_a_lecture_fits_every_projector(visit, link):
    board = visit(f"{link}&lecture=1", plotly=False)
    assert not faults_by_size(board.page, board.page)


def test_a_frame_fits_its_slide_and_its_pickers_can_be_reached(visit, home, tmp_path):
    page = visit("course", plotly=False).page
    (tmp_path / "index.html").write_text(
        '<iframe style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0">'
    )
    with serve_folder(tmp_path) as slides:
        page.goto(slides.url)
    frame = page.frames[1]
    for link in reversed(PAGES[:-1]):  # the path is slow to fit, and its panels are no harder
        frame.goto(f"{home}/{link}&embed=true")
        frame.wait_for_selector("[data-resting]")
        assert not faults_by_size(page, frame), link
    frame.get_by_role("button", name="Logistic", exact=True).click()
    expect(frame.get_by_test_id("summary")).to_contain_text("0 of 30")


def test_a_slide_shows_the_rows_of_a_textbooks_seven_points(visit):
    rows = "3,4,1;2,2,1;4,4,1;1,4,1;2,1,-1;4,3,-1;4,1,-1"
    link = f"?data=typed&rows={rows}&kernel=linear&loss=hard-margin&numbers=points&hide=kernel,bias,data&lecture=1"
    table = visit(link, size=(1280, 720)).root.locator(".linked tbody tr")
    expect(table).to_have_count(7)
    expect(table.last).to_be_in_viewport(ratio=0.95)


def test_a_drag_resizes_nothing(visit):
    board = visit("studio?n=30&lecture=1", size=(900, 600), plotly=False)
    sizes = "stages => stages.map(stage => [stage.clientWidth, stage.clientHeight])"
    before = board.root.locator(".stage").evaluate_all(sizes)
    expect(board.root.get_by_test_id("caption")).to_be_hidden()
    for share in (0, 1):
        board.drag(board.slider("C", 0.5), board.slider("C", share), steps=2, release=False).caught_up()
        assert board.root.locator(".stage").evaluate_all(sizes) == before
        board.page.mouse.up()
        before = board.rest().root.locator(".stage").evaluate_all(sizes)


def test_a_slide_shows_its_tools_only_to_a_pointer_or_a_key_that_asks(visit):
    board = visit("?lecture=1", size=(1280, 720))
    waiting = [board.page.locator(part).first for part in ("nav", ".buttons", ".toolbar")]
    for ask in (lambda: board.page.mouse.move(600, 50), lambda: board.page.keyboard.press("Tab")):
        for part in waiting:
            expect(part).to_be_hidden()
        ask()
        for part in waiting:
            expect(part).to_be_visible()
    expect(board.root.get_by_test_id("caption")).to_be_hidden()
    board.page.mouse.move(*board.pixel("surface", board.marks("surface")[0]))
    expect(board.root.get_by_test_id("caption")).to_contain_text("Point 1,")
    expect(board.root.get_by_test_id("caption")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("way", ["Back", "Lecture plan"])
def test_one_press_returns_to_the_lecture_plan_after_any_number_of_drags(visit, way):
    board = visit("teaching?part=5")
    board.root.get_by_role("link", name="The hinge", exact=True).click()
    board.rest()
    for share in (0.2, 0.4, 0.8):
        board.drag(board.slider("C", 0.5), board.slider("C", share), steps=2)
    assert float(board.press("Undo").query["C"]) < 10
    if way == "Back":
        board.back()
    else:
        board.reach(board.root.get_by_role("link", name=way, include_hidden=True)).click()
    expect(board.root).to_have_attribute("data-page", "teaching")
    assert board.rest().query == {"v": "1", "part": "5"}
