"""The static site beside the server: how soon it shows and fits, what it downloads, how fast it follows a slider,
and how soon /how-sparse has its measured points.

Run with `python -m bench.site`.
"""

import gzip
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser

from representer.hosts.site.command import build
from tools.driver import Board
from tools.server import Server, chromium, serve
from tools.static import StaticHost, serve_folder

from .board import rate, sweeping

RUNS = 3
#: Each is first asked for once the first fit has been made.
BEHIND = ("service-worker.js", "later.bin")
# Seconds from the start of the navigation to the display frame that first has each.
WATCH = """window.seen = {};
(function look() {
    for (const name of ["fit", "resting"]) {
        if (document.querySelector(`[data-testid=board][data-${name}]`)) seen[name] ??= performance.now() / 1000;
    }
    if (!seen.resting) requestAnimationFrame(look);
})()"""
# Seconds from a click on the link to /how-sparse to the display frames that first have a measured share, and all.
HOW_SPARSE = """() => new Promise(done => {
    const start = performance.now(), seconds = () => (performance.now() - start) / 1000;
    let first;
    document.querySelector("nav a[href*='how-sparse']").click();
    (function look() {
        if (document.querySelector("[data-testid=measured-share]")) first ??= seconds();
        if (first && document.querySelector("[data-testid=board][data-resting]")) done([first, seconds()]);
        else requestAnimationFrame(look);
    })();
})"""


def opening(board: Board, url: str) -> tuple[float, float]:
    """Seconds to the first picture, and to the first fit that answers the controls."""
    board.page.goto(url)
    board.page.wait_for_function("seen.resting", timeout=120_000)
    seen = board.page.evaluate("seen")
    return seen["fit"], seen["resting"]


@contextmanager
def new_visitor(browser: Browser) -> Iterator[Board]:
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.add_init_script(WATCH)
        yield Board(context.new_page())


def cold(browser: Browser, url: str) -> list[float]:
    runs = []
    for _ in range(RUNS):
        with new_visitor(browser) as board:
            runs.append(opening(board, url))
    return [statistics.median(times) for times in zip(*runs, strict=True)]


def megabytes(files: list[Path]) -> str:
    contents = [path.read_bytes() for path in set(files)]
    compressed = sum(len(gzip.compress(content, 6)) for content in contents)
    return f"{compressed / 1e6:.1f} MB compressed, {sum(map(len, contents)) / 1e6:.1f} MB from a host that does not"


def downloads(browser: Browser, site: StaticHost) -> None:
    with new_visitor(browser) as board:
        site.sent.clear()
        opening(board, site.url)
        late = next((k for k, path in enumerate(site.sent) if path.name in BEHIND), None)
        print(f"site, before the first fit: {megabytes(site.sent[:late])}")
        board.page.wait_for_function("navigator.serviceWorker.controller")
        print(f"site, in all: {megabytes(site.sent)}")
        print(f"site, second visit: live in {opening(board, f'{site.url}/')[1]:.1f} s")


def large_fit(browser: Browser, url: str) -> float:
    board = Board.open(browser, f"{url}/?n=2000").settle()
    start = time.perf_counter()
    board.type("C", 3)
    seconds = time.perf_counter() - start
    board.close()
    return seconds


def how_sparse(browser: Browser, host: Callable[[], AbstractContextManager[Server | StaticHost]]) -> str:
    """From a lab that is already live. A server keeps these fits for later visitors, so each run has a new host."""
    runs = []
    for _ in range(RUNS):
        with host() as served, closing(Board.open(browser, f"{served.url}/").settle()) as board:
            runs.append(board.page.evaluate(HOW_SPARSE))
    return "first points in {:.2f} s, complete in {:.1f} s".format(*np.median(runs, axis=0))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser, ExitStack() as stack:
        built = Path(scratch, "site")
        build(built)
        site = stack.enter_context(serve_folder(built))
        urls = {"site": site.url, "server": stack.enter_context(serve()).url}
        downloads(browser, site)
        for name, url in urls.items():
            picture, live = cold(browser, f"{url}/")
            print(f"{name}, cold: picture in {picture:.2f} s, live in {live:.1f} s")
            opens = cold(browser, f"{url}/?n=2000")[1]
            print(f"{name}, 2,000 points: opens in {opens:.1f} s, refits in {large_fit(browser, url):.1f} s")
        print(f"site, /how-sparse: {how_sparse(browser, partial(serve_folder, built))}")
        print(f"server, /how-sparse: {how_sparse(browser, serve)}")
        rates: dict[str, list[float]] = {name: [] for name in urls}
        for _ in range(RUNS):  # in turns, so that other load on the machine falls on all alike
            for name, url in urls.items():
                board = Board.open(browser, f"{url}/")
                rates[name].append(rate(board, sweeping(board, "C")))
    medians = {name: statistics.median(values) for name, values in rates.items()}
    print("sliding C at 80 points, fits a second:", ", ".join(f"{name} {fits:.1f}" for name, fits in medians.items()))


if __name__ == "__main__":
    main()
