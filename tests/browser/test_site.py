"""What only the static site does: loading, failing, restarting, working offline, and being replaced."""

import gzip
import re
import shutil

import pytest
from playwright.sync_api import expect

from representer.pages import ROUTES
from tools.driver import Board

#: Keeps each worker where a test can end it with no word, as a browser that is short of memory does.
KEEP_WORKERS = """window.workers = [];
window.Worker = class extends Worker { constructor(...given) { super(...given); workers.push(this); } }"""
IS_KEPT = "navigator.serviceWorker.controller !== null"
with_service_worker = pytest.mark.parametrize("service_workers", ["allow"])


@pytest.fixture
def service_workers():
    """One would store a second copy of the whole site in every test."""
    return "block"


@pytest.fixture
def board(browser, service_workers):
    """On a blank page."""
    context = browser.new_context(
        viewport={"width": 1366, "height": 768}, service_workers=service_workers, reduced_motion="reduce"
    )
    board = Board(context.new_page())
    board.page.add_init_script(KEEP_WORKERS)
    yield board
    board.close()
    assert not board.errors


def status(board):
    return board.page.locator("#status")


def open_link(board, host, link=""):
    board.page.goto(f"{host.url}/{link}")
    return board.rest()


@with_service_worker
def test_every_page_says_the_same_on_both_hosts_with_one_python(board, site, browser, server):
    requests = []
    board.page.context.on("request", lambda request: requests.append(request.url))
    boards = [open_link(board, site), Board.open(browser, server.url, plotly=False, reduced_motion="reduce")]
    links = [(name, "") for name in ROUTES] + [
        ("lab", "data=penguins&loss=logistic&kernel=polynomial"),
        ("lab", "data=wave-outliers&loss=huber&kernel=laplacian&n=300"),
        ("lab", "data=blobs&loss=logistic&bias=linear"),
        ("lab", "n=2000"),
    ]
    follow = """([home, page, query]) => {
        history.pushState(null, "", `${home}/${page}?${query}`);
        dispatchEvent(new PopStateEvent("popstate"));
    }"""
    for link in links:
        for each, home in zip(boards, (site.url, server.url), strict=True):
            each.page.evaluate(follow, [home, *link])
        ours, theirs = (
            (b.rest().root.get_attribute("data-page"), b.notices, b.root.locator(".summary, .fact").all_inner_texts())
            for b in boards
        )
        assert ours == theirs and ours[:2] == (link[0], "")
    boards[1].close()
    assert "of 2000" in board.summary and board.page.evaluate("workers.length") == 1
    assert not [url for url in requests if not url.startswith((site.url, "blob:", "data:"))]


def test_the_opening_picture_shows_first_and_takes_input_and_little_is_downloaded(board, site):
    site.python_flows.clear()
    board.page.goto(site.url)
    expect(board.root.get_by_test_id("summary")).to_contain_text("64 of 80")
    expect(status(board)).to_contain_text("Loading Python")
    board.button("Logistic").click()
    board.button("Next seed").click(click_count=3)
    board.button("Add").click()
    board.page.mouse.click(*board.pixel("surface", (1, 1.5)))
    board.page.wait_for_timeout(600)  # longer than the board waits before it wants plotly.js
    after_the_first_fit = ("plotly.min.js", "math.ttf", "later.bin")
    assert not [path for path in site.sent if path.name in after_the_first_fit]
    site.refusals = dict.fromkeys(after_the_first_fit, 404)
    site.python_flows.set()
    assert board.rest().summary.startswith("0 of 81") and not status(board).is_visible()
    assert board.query["seed"] == "3"
    assert 5e6 < sum(len(gzip.compress(path.read_bytes(), 6)) for path in site.sent) < 9.6e6

    # The reader of encodings is among the modules that come later.
    table = "x,y,größe\n1,2,a\n2,1,b\n3,3,a\n".encode("cp1252")
    expect(board.upload(table).page.get_by_role("dialog").get_by_role("alert")).to_contain_text(
        "could not be downloaded"
    )
    site.refusals = {}
    board.page.keyboard.press("Escape")
    assert "of 3" in board.upload(table).use_data().summary


@pytest.mark.parametrize(
    ("link", "shown"),
    [("studio", True), ("studio/?embed=true", True), ("?n=30", False), ("studio/?lecture=1", False)],
)
def test_the_opening_picture_is_only_for_its_own_link(board, site, link, shown):
    site.python_flows.clear()
    board.page.goto(f"{site.url}/{link}")
    expect(status(board)).to_contain_text("Loading Python")
    board.page.evaluate("document.fonts.ready.then(() => new Promise((done) => setTimeout(done, 300)))")
    expect(board.root.get_by_test_id("summary")).to_have_count(int(shown))


def test_a_host_that_serves_a_folder_with_no_redirect(board, site):
    page = (site.folder / "studio" / "index.html").read_text(encoding="utf-8")
    board.page.route(f"{site.url}/studio?n=30", lambda route: route.fulfill(body=page, content_type="text/html"))
    assert "of 30" in open_link(board, site, "studio?n=30").summary


def test_a_dead_worker_restarts_into_the_same_state_and_a_busy_one_can_be_stopped(board, site):
    open_link(board, site, "?n=30").press("Add").click("surface", (1, 1.5)).type("C", 2)
    summary, address = board.summary, board.page.url
    board.page.evaluate("workers[0].terminate()")
    expect(status(board)).to_contain_text("Starting Python again")
    assert (board.rest().summary, board.page.url) == (summary, address)
    assert board.press("Undo").query["C"] == "10" and "of 31" in board.summary
    summary = board.summary
    board.page.workers[-1].evaluate("() => { onmessage = () => { for (;;); }; }")
    board.button("Logistic").click()
    expect(status(board)).to_contain_text("Working")
    status(board).get_by_role("button", name="Stop").click()
    assert board.rest().summary == summary and not board.notices
    assert board.press("Logistic").summary.startswith("0 of 31")


def test_a_failed_download_says_so_and_can_be_tried_again(board, site):
    site.refusals = {"packages.bin": 503}
    board.page.goto(site.url)
    expect(status(board).get_by_role("alert")).to_contain_text("could not be downloaded")
    board.button("Logistic").click()
    site.refusals = {}
    status(board).get_by_role("button", name="Try again").click()
    assert board.rest().summary.startswith("0 of 80")


@pytest.mark.parametrize(
    ("file", "refusal", "remedy"),
    [
        ("board.js", 0, "Try again"),
        ("worker.js", 0, "Try again"),
        ("pyodide.js", 500, "Try again"),
        ("stdlib.bin", 404, "Reload"),
    ],
)
def test_any_missing_file_gets_a_sentence(board, site, file, refusal, remedy):
    site.refusals = {f"/{file}": refusal}
    board.page.goto(site.url)
    expect(status(board).get_by_role("alert")).to_contain_text("could not be downloaded")
    expect(status(board).get_by_role("button")).to_have_text(remedy)


def test_a_script_that_is_served_as_plain_text_is_named(board, site):
    board.page.route("**/*.js", lambda route: route.fulfill(body="", content_type="text/plain"))
    board.page.goto(site.url)
    expect(status(board).get_by_role("alert")).to_contain_text("sends its scripts as text/plain")


def test_links_need_no_redirect_and_a_long_one_keeps_its_keys_from_the_host(board, site):
    rows = ";".join(f"{i / 8:g},{i * i % 31 / 8:g},{(-1) ** i}" for i in range(150))
    released = f"studio?data=typed&rows={rows}"
    summary, link = open_link(board, site, released).summary, board.page.url
    assert link.startswith(f"{site.url}/studio/#?v=1&") and rows in link and "of 150" in summary
    hrefs = board.page.get_by_role("navigation").locator("a").evaluate_all("links => links.map(a => a.pathname)")
    assert hrefs and all(href.endswith("/") for href in hrefs)

    asked = []
    board.page.goto("about:blank")
    board.page.on("response", lambda response: asked.append((response.status, len(response.url.partition("#")[0]))))
    board.page.goto(f"{link.replace('#', '?fbclid=1#')}&embed=true")
    assert board.rest().summary == summary and not board.notices and board.page.locator(".app[data-embedded]").count()
    assert all(status not in (301, 302) and length < 200 for status, length in asked)

    board.page.evaluate("location.hash = '?n=17'")  # as when another long link is pasted into the same tab
    expect(board.root.get_by_test_id("summary")).to_contain_text("of 17")
    assert board.page.url.startswith(f"{site.url}/studio/?v=1&")


def test_the_404_page_finds_a_page_that_lacks_its_slash_and_otherwise_leads_home(board, site):
    missing = {"status": 404, "path": site.folder / "404.html"}
    board.page.route(re.compile(r"/studio\?n=30$|/no/such/page$"), lambda route: route.fulfill(**missing))
    site.python_flows.clear()
    board.page.goto(f"{site.url}/studio?n=30", wait_until="commit")
    board.page.wait_for_url(f"{site.url}/studio/?n=30")
    board.page.goto(f"{site.url}/no/such/page")
    expect(board.page.get_by_role("link")).to_have_attribute("href", f"{site.url}/")


@pytest.mark.parametrize("missing", ["WebAssembly", "DecompressionStream"])
def test_an_old_browser_gets_a_sentence_and_the_picture(board, site, missing):
    board.page.add_init_script(f"delete window.{missing}")
    board.page.goto(site.url)
    expect(board.root.get_by_test_id("summary")).to_contain_text("64 of 80")
    expect(status(board).get_by_role("alert")).to_contain_text("too old")


def test_opening_the_files_directly_says_how_to_serve_them(board, built_site):
    board.page.goto((built_site / "index.html").as_uri())
    expect(status(board).get_by_role("alert")).to_contain_text("http.server")


@with_service_worker
def test_after_one_visit_every_page_works_offline(board, site):
    open_link(board, site).page.wait_for_function(IS_KEPT)
    site.refusals = {"": 0}
    board.page.context.set_offline(True)
    assert "of 30" in open_link(board, site, "studio?n=30").settle().summary
    assert board.go(ROUTES["kernels"].title).page.evaluate("document.fonts.load('1em \"Representer Math\"')")


@with_service_worker
def test_a_new_build_replaces_the_old_and_an_open_tab_keeps_its_own(board, site, tmp_path):
    open_link(board, site, "?n=30").page.wait_for_function(IS_KEPT)
    site.folder = shutil.copytree(site.folder, tmp_path / "next")
    (old,) = (site.folder / "assets").iterdir()
    old.rename(old.with_name("next"))
    for path in (*site.folder.rglob("index.html"), site.folder / "service-worker.js"):
        path.write_text(path.read_text(encoding="utf-8").replace(old.name, "next"), encoding="utf-8")

    other, versions = Board(board.page.context.new_page()), set()
    other.page.on("request", lambda request: versions.update(re.findall(r"/assets/(\w+)/", request.url)))
    other.page.add_init_script("navigator.serviceWorker.oncontrollerchange = () => (window.replaced = true)")
    open_link(other, site).page.wait_for_function("window.replaced")
    assert versions == {"next"}

    board.page.evaluate("workers[0].terminate()")
    expect(status(board)).to_be_visible()
    assert "of 30" in board.rest().summary
    board.page.close()
    site.refusals = {"": 0}
    other.reload().page.evaluate("setInterval(async () => (window.kept = await caches.keys()), 100)")
    other.page.wait_for_function("window.kept?.length === 1")
    assert versions == {"next"} and other.page.evaluate("kept[0]").endswith(" next")
