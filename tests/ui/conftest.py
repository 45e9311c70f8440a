import importlib
import json
from urllib.parse import parse_qsl

import pytest

from representer.ui import frame
from representer.ui.visit import Visit


class Visitor:
    """A visit with no Streamlit and no browser: events go in, and frames come out."""

    def __init__(self, page="lab", query=""):
        self.visit = Visit()
        self.go(page, query)

    def go(self, page, query=""):
        query = dict(parse_qsl(query, keep_blank_values=True)) if isinstance(query, str) else query
        module = importlib.import_module(f"representer.pages.{page}")
        self.visit.arrive(module.LESSON.page(query) if hasattr(module, "LESSON") else module.PAGE, query)
        return self.draw()

    def send(self, name, value=None, live=False):
        self.visit.handle(name, value, live)
        return self.draw()

    def draw(self):
        for _ in range(2000):
            self.query = self.visit.address()
            self.frame = json.loads(json.dumps(frame.build(self.visit, self.query), allow_nan=False))
            if not self.frame["unfinished"]:
                return self
        raise AssertionError("the page never finished")

    @property
    def state(self):
        return self.visit.moment().state

    def blocks(self, kind):
        def walk(blocks):
            for block in blocks:
                yield block
                yield from walk(block.get("children", ()))

        parts = [self.frame.get(part, []) for part in ("side", "top", "bottom", "buttons")]
        parts += [cell.get("blocks", []) for cell in self.frame["cells"]]
        return [block for part in parts for block in walk(part) if block["kind"] == kind]

    @property
    def summary(self):
        return next(block["text"] for block in self.blocks("text") if block.get("summary")).replace("**", "")

    @property
    def notices(self):
        return " ".join(self.frame["notices"])

    def figure(self, name):
        return next(cell["figure"] for cell in self.frame["cells"] if cell["name"] == name)


@pytest.fixture(scope="session")
def visitor():
    return Visitor
