"""What `st.App` is given: the routes that serve the board, and what happens when the server starts and stops."""

import asyncio
import gc
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Match, Route, WebSocketRoute
from starlette.types import Scope
from streamlit import cli_util, config, net_util
from streamlit.web.server import server_util
from threadpoolctl import threadpool_limits

from ..assets import Assets
from . import files, reruns, unix_socket, websocket
from .visits import VISITS

TIDY_SECONDS = 5
#: More than a frame makes. At Python's usual number its passing objects grow old, and set off full collections.
YOUNG_OBJECTS = 5000
MODULES = [f"hosts/streamlit/{name}.js" for name in ("socket", "reruns")]


class PageRoute(Route):
    """Leaves Streamlit its own files, and its own page when the board asks for that."""

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        is_file = "." in scope["path"].rpartition("/")[2]
        if is_file or scope.get("query_string", b"").startswith(reruns.RELAY.encode()):
            return Match.NONE, {}
        return super().matches(scope)


def routes() -> list[BaseRoute]:
    base = f"/{config.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    assets = Assets("streamlit")
    folder = f"assets/{assets.version()}"

    async def page(request: Request) -> Response:
        # A relative root also works behind a proxy that adds a prefix of its own.
        root = "../" if request.path_params and request.url.path.endswith("/") else "./"
        return HTMLResponse(assets.page(root, folder, MODULES), headers={"Cache-Control": "no-cache"})

    async def asset(request: Request) -> Response:
        path = assets.files.get(request.path_params["name"])
        if path is None:
            return Response("Not found", 404)
        # A tab from before an upgrade still gets what it loads late, such as plotly.js.
        current = folder.endswith(f"/{request.path_params['version']}")
        caching = "public, max-age=31536000, immutable" if current else "no-store"
        return files.response(request, path, caching)

    return [
        WebSocketRoute(f"{base}/socket", websocket.serve),
        Route(f"{base}/assets/{{version}}/{{name:path}}", asset),
        *(PageRoute(base + path, page) for path in ("/", "/{page}", "/{page}/")),
    ]


def _welcome() -> None:
    """Streamlit's own welcome is turned off, because it asks another host for this machine's public address."""
    address = config.get_option("server.address")
    if str(address).startswith(unix_socket.PREFIX):
        print(f"\n  Representer is at {address}", flush=True)
        return
    everywhere = address in (None, "", "0.0.0.0", "::")
    if config.is_manually_set("browser.serverAddress"):
        url = server_util.get_url(config.get_option("browser.serverAddress"))
    else:
        url = server_util.get_url("localhost" if everywhere else address)
    print(f"\n  Representer is at {url}", flush=True)
    if everywhere:
        print(f"  Others can use this computer's name or address, as in {server_util.get_url(socket.gethostname())}")
    if not config.get_option("server.headless"):
        cli_util.open_browser(url)


async def _keep_tidy() -> None:
    while True:
        await asyncio.sleep(TIDY_SECONDS)
        VISITS.tidy()


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    # Streamlit looks these up on other hosts whenever a page from elsewhere tries its socket.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    # Small problems are slower on several BLAS threads, and visitors would fight over them.
    threadpool_limits(1, user_api="blas")
    gc.freeze()  # what has been imported lasts, so collections need not walk it
    gc.set_threshold(YOUNG_OBJECTS)
    reruns.loops.append(asyncio.get_running_loop())
    tidying = asyncio.create_task(_keep_tidy())
    _welcome()
    try:
        yield
    finally:
        tidying.cancel()
        VISITS.scheduler.workers.close()
