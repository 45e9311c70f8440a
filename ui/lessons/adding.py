"""“Add to a lesson”: an Explore page's state as a new step of the draft."""

from functools import partial
from typing import Any

from ...core import InputError
from ..explore.keys import UPLOAD
from ..page import Navigation, Page
from ..state import links
from ..state.packing import LEFT_OUT
from ..state.values import VIEW_KEYS, State
from ..view import blocks

BUTTON = blocks.sets("lesson", "Add to a lesson", 1, icon="add", help="Make this a step of a lesson of your own")
FRONT_MATTER = "---\nformat: 1\ntitle: My lesson\n---\n"
_STEP = """
## Step {place} {{#{name}}}

```{{{page}}} {query}
:controls: C
```

Say what to look at.{example}
"""
#: It is of one fit, which Compare does not have.
_EXAMPLE = " Here {{ zeros }} of the {{ n }} coefficients are exactly 0."


def addable(page: Page[Any]) -> Page[Any]:
    """The page, with the handler of `BUTTON`."""
    return page.handling(setters={"lesson": partial(_send, page)})


def _send(page: Page[Any], state: State, text: str) -> Navigation:
    query = {k: v for k, v in links.encode(page.fields, state).items() if k not in ("v", *VIEW_KEYS)}
    if query.get("data") == UPLOAD or query.get("points") == LEFT_OUT:
        raise InputError("a step holds its figure as a link, and a link cannot hold an upload or so many points")
    return Navigation("write", carry=True, sets={"add": f"{page.name}?{links.written(query)}"})


def step_text(link: str, place: int, name: str) -> str:
    page, _, query = link.partition("?")
    query, example = links.written(links.parse(query)[0]), "" if page == "compare" else _EXAMPLE
    return _STEP.format(place=place, name=name, page=page, query=query, example=example)
