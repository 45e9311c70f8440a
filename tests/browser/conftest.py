import os

import pytest

from tools.driver import Board
from tools.server import chromium, find_chromium, serve


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        message = "NO BROWSER: THE APP WAS NOT TESTED. Put chromium on PATH, or its path in CHROMIUM."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(message)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with serve() as server:
        yield server


@pytest.fixture
def transport():
    """A test that is parametrised over this name runs through each."""
    return "socket"


@pytest.fixture
def visit(browser, server, transport):
    """Opens a link in a browser context of its own. No page may raise an error."""
    boards = []

    def open(link="", **options):
        url = link if link.startswith("http") else f"{server.url}/{link}"
        boards.append(Board.open(browser, url, transport=transport, **options))
        return boards[-1]

    yield open
    errors = [error for board in boards for error in board.errors]
    errors += [board.notices for board in boards if not board.page.is_closed() and "went wrong" in board.notices]
    for board in boards:
        board.close()
    assert not errors
