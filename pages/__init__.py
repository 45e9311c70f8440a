"""The app's pages, by their paths. Each is imported when it is first opened."""

from collections.abc import Mapping
from functools import partial
from importlib import import_module
from typing import Any

from representer.ui.lessons import course
from representer.ui.page import Page, Route


def _load(module: str, query: Mapping[str, str]) -> Page[Any]:
    """A module has one `PAGE`, or else a `LESSON` or a function `page` that gives the page for a link."""
    found = import_module(f"{__name__}.{module}")
    page: Page[Any] = found.PAGE if hasattr(found, "PAGE") else getattr(found, "LESSON", found).page(query)
    return page


_EXPLORE = {"lab": "Lab", "studio": "Draw a loss", "compare": "Compare losses", "path": "Path along C"}
ROUTES = {
    **{name: Route("Explore", title, partial(_load, name)) for name, title in _EXPLORE.items()},
    **{name: Route("Learn", course.numbered(name), partial(_load, f"lessons.{name}")) for name in course.LESSONS},
    "reference": Route("Learn", "Reference", partial(_load, "reference")),
    "teaching": Route("Learn", "Lecture plan", partial(_load, "teaching")),
}
