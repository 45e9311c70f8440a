"""Requests and frames on a WebSocket of our own, which costs far less than a rerun."""

import asyncio
import contextlib
from urllib.parse import urlsplit

from anyio import CapacityLimiter, to_thread
from starlette.websockets import WebSocket, WebSocketDisconnect
from streamlit import config

from .visits import ENDED, MAX_VISITS, VISITS, Refused

FORBIDDEN = 1008
FIRST_REQUEST_SECONDS = 30
# Visitors who wait for a worker must not use up the threads that the others need.
_threads = CapacityLimiter(MAX_VISITS)


def _is_allowed_host(host: str) -> bool:
    """Streamlit's `server.allowedHosts`, which guards against DNS rebinding."""
    patterns = [pattern.lower() for pattern in config.get_option("server.allowedHosts")]
    name = urlsplit(f"//{host}").hostname or ""
    return not patterns or any(p in ("*", name) or (p.startswith("*.") and name.endswith(p[1:])) for p in patterns)


def is_allowed(origin: str | None, host: str) -> bool:
    """Only the app's own pages, or those that the operator has listed. A client that is no browser has no origin."""
    try:
        listed = origin in config.get_option("server.corsAllowedOrigins")
        return _is_allowed_host(host) and (origin is None or listed or urlsplit(origin).netloc == host)
    except ValueError:
        return False


async def _converse(socket: WebSocket) -> None:
    session = VISITS.begin()
    try:
        patience: float = FIRST_REQUEST_SECONDS
        while True:
            message = await asyncio.wait_for(socket.receive(), patience)
            if message["type"] == "websocket.disconnect":
                return
            # Popped, so that an upload does not stay here while the next message is awaited.
            frame = await to_thread.run_sync(session.answer, message.pop("text", None) or "", limiter=_threads)
            await asyncio.wait_for(socket.send_text(frame.decode()), session.seconds_left)
            patience = session.seconds_left
    except TimeoutError:
        raise Refused(ENDED) from None
    finally:
        VISITS.end(session)


async def serve(socket: WebSocket) -> None:
    if not is_allowed(socket.headers.get("origin"), socket.headers.get("host", "")):
        return await socket.close(FORBIDDEN)
    await socket.accept()
    with contextlib.suppress(WebSocketDisconnect):
        try:
            await _converse(socket)
        except Refused as refusal:
            await socket.close(refusal.code)
    return None
