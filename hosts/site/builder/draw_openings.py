"""Runs inside Pyodide, and draws each page's opening picture. That also shows what the pages import."""

import json
import logging
import math
import sys
from pathlib import Path
from typing import Any

from ....ui.host import Host
from ....ui.page import EXPERIMENT, Page
from ....ui.state.fields import Private
from .. import later, session  # noqa: F401 (the worker imports both)


class Unhurried(Host):
    """With all the time that it needs, a page's first frame is its finished picture."""

    def slice_seconds(self) -> float:
        return math.inf


class Fatal(logging.Handler):
    """A visit logs an error and carries on. A build must not."""

    def emit(self, record: logging.LogRecord) -> None:
        sys.exit(self.format(record))


def remembers(page: Page[Any]) -> bool:
    """The experiment's private values are those of an upload, which shows only if the link asks for it."""
    has_private = any(isinstance(field, Private) for field in page.fields.values())
    return bool(page.borrows or page.with_storage) or (has_private and page.store != EXPERIMENT)


def opening(name: str) -> dict[str, Any]:
    """An `Opening`, as opening.js describes it."""
    answer = session.begin(Unhurried())
    event: object = {"type": "restore", "page": name, "query": "", "snapshot": None, "stores": {}, "files": {}}
    frame = json.loads(answer(json.dumps({"seq": 1, "events": [event], "lit": None})))
    entry = frame["history"][-1]
    return {
        "frame": frame | {"history": [], "stores": {}, "files": {}, "progress": {}},
        "query": entry["query"],
        "snapshot": entry["snapshot"],
        "remembers": remembers(session.routes()[name].load({})),
    }


if __name__ == "__main__":
    logging.getLogger().addHandler(Fatal(logging.ERROR))
    Path("openings.json").write_text(json.dumps({name: opening(name) for name in session.routes()}), encoding="utf-8")
    Path("imported.json").write_text(json.dumps(list(sys.modules)), encoding="utf-8")
