"""The visit that runs in a browser's worker."""

import gc
import json
from collections.abc import Callable, Mapping
from pathlib import Path

from ... import pages
from ...ui.host import Host
from ...ui.page import Route
from ...ui.visit import Visit

#: Where the build puts a lecturer's own lessons.
LESSONS = Path(__file__).with_name("lessons")


def routes() -> Mapping[str, Route]:
    return pages.routes_with(LESSONS) if LESSONS.is_dir() else pages.ROUTES


def begin(host: Host | None = None) -> Callable[[str], str]:
    """A new visit, as a function from a request to its frame, both as JSON."""
    visit = Visit(routes(), host or Host())
    gc.freeze()  # what has been imported lasts, so collections need not walk it
    gc.enable()  # the worker turns it off for the imports
    return lambda request: json.dumps(visit.receive(json.loads(request)), separators=(",", ":"), allow_nan=False)
