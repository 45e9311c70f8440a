"""A test that opens the app through `visit` alone runs against both hosts: the server, and the static site.

Python takes seconds to start in a browser, so on the site such tests share one that is already running. The site gets
only the files in which a host can matter, and the first case of each test. With SITE_TESTS=all it gets every case, and
each page starts its own Python. `@pytest.mark.hosts("site")` keeps a test to one host, where it starts its own too.
"""

import os

import pytest
from playwright.sync_api import expect

from representer.hosts.site.command import build
from tools.driver import Board
from tools.server import chromium, find_chromium, serve
from tools.static import serve_folder
from tools.warm import warm_python

expect.set_options(timeout=30_000)  # on a busy machine, Python in a browser can take longer than the usual five seconds

EVERY_CASE = os.environ.get("SITE_TESTS") == "all"
#: Addresses, storage, files and long work. The other files test the board and the pages, which every host shares.
ON_THE_SITE = {"addresses", "authoring", "exercises", "explore", "files", "history", "lessons", "sharing", "textbook"}


def pytest_generate_tests(metafunc):
    if "host" not in metafunc.fixturenames:
        return
    marker = metafunc.definition.get_closest_marker("hosts")
    if marker:
        metafunc.parametrize("host", marker.args)
    elif "server" not in metafunc.fixturenames:
        metafunc.parametrize("host", ["server", "site"])


def pytest_itemcollected(item):
    """One process runs all that needs the site, so that it is built once."""
    if "built_site" in item.fixturenames or case_of(item).get("host") == "site":
        item.add_marker(pytest.mark.xdist_group("site"))


def case_of(item):
    return item.callspec.params if hasattr(item, "callspec") else {}


def pytest_collection_modifyitems(config, items):
    seen, left_out = set(), []
    for item in items:
        case = case_of(item)
        if case.get("host") != "site" or item.get_closest_marker("hosts"):
            continue
        usual = item.path.stem.removeprefix("test_") in ON_THE_SITE and item.function not in seen
        if case.get("transport") == "reruns" or not (usual or EVERY_CASE):
            left_out.append(item)
        else:
            seen.add(item.function)
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if item not in left_out]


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


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build(folder)
    return folder


@pytest.fixture
def site(built_site):
    with serve_folder(built_site) as site:
        yield site


@pytest.fixture(scope="session")
def running_python(browser, built_site):
    with serve_folder(built_site) as site, warm_python(browser, site.url) as python:
        yield python


@pytest.fixture
def host():
    return "server"


@pytest.fixture
def home(request, host):
    """The address of the app on this test's host."""
    return request.getfixturevalue(host).url


@pytest.fixture
def transport():
    """A test that is parametrised over this name runs through each."""
    return "socket"


@pytest.fixture
def visit(request, browser, host, home, transport):
    """Opens a link in a browser context of its own. No page may raise an error.

    Plotly takes longer to load than most tests take, so it is held back until `settle()`, unless `plotly=True`.
    A glide is two thirds of the work of a click, so points glide only with `reduced_motion="no-preference"`.
    """
    boards, usual = [], {"transport": transport, "plotly": False, "reduced_motion": "reduce"}
    if host == "site" and not (EVERY_CASE or request.node.get_closest_marker("hosts")):
        usual |= {"prepare": request.getfixturevalue("running_python").serve, "service_workers": "block"}

    def open(link="", **options):
        url = link if link.startswith("http") else f"{home}/{link}"
        boards.append(Board.open(browser, url, **usual | options))
        return boards[-1]

    yield open
    errors = [error for board in boards for error in board.errors]
    errors += [board.notices for board in boards if not board.page.is_closed() and "went wrong" in board.notices]
    for board in boards:
        board.close()
    assert not errors
