"""The board's files as responses. A whole class asks for them at once, so each is read and compressed only once."""

import gzip
from functools import cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

# Python's own table of types differs between systems, and a browser refuses a module with the wrong one.
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
    ".woff2": "font/woff2",
}
COMPRESSION = 6  # zlib's usual level; the first visitor waits for it


@cache
def _content(path: Path, compressed: bool) -> bytes:
    return gzip.compress(path.read_bytes(), COMPRESSION) if compressed else path.read_bytes()


def response(request: Request, path: Path, caching: str) -> Response:
    compressed = "gzip" in request.headers.get("Accept-Encoding", "") and path.suffix != ".woff2"
    headers = {"Cache-Control": caching, "Vary": "Accept-Encoding"}
    if compressed:
        headers["Content-Encoding"] = "gzip"
    return Response(_content(path, compressed), headers=headers, media_type=MEDIA_TYPES[path.suffix])
