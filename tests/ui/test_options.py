"""Each option, slider, answer and enlarged panel of every page and step. A browser uses one of each family."""

import pytest

from representer.pages import COURSE, ROUTES
from representer.ui.host import Host
from tests.ui.conftest import walk
from tests.ui.places import COMPLAINTS, EXPLORE, EXPLORE_LINKS, TABLE, WHOLE


class Hurried(Host):
    """A frame does one step of long work, which no test here waits for."""

    def slice_seconds(self):
        return 0


def settings(user):
    """The name and the value that each click sends."""
    for block in user.blocks("choice"):
        for value in (option["value"] for option in block["options"]):
            if isinstance(block["value"], list):
                others = [other for other in block["value"] if other != value]
                yield block["name"], ",".join(others if value in block["value"] else [*others, value])
            elif value != block["value"]:
                yield block["name"], value
    for block in user.blocks("button"):
        if block.get("style") == "answer" or block["label"].startswith("Skip, "):
            yield block["event"]["name"], block["event"]["value"]
    yield from (("zoom", cell["name"]) for cell in user.view["cells"] if cell["kind"] == "panel")


def places(slider):
    """Over part of its range a slider may rightly change nothing, as C does past the hard margin."""
    return [value for value in (slider["low"], slider["high"]) if value != slider["value"]]


def drawn(user):
    """All but the controls, which always show what they were set to."""
    plots = [(cell.get("figure"), cell.get("cursor")) for cell in user.view["cells"]]
    return plots, user.blocks("text", "typeset", "table", "fact")


def changes_what_is_drawn(user, name, value):
    before = drawn(user)
    changed = drawn(user.send({"type": "set", "name": name, "value": str(value), "live": True})) != before
    assert not user.notices, (name, value)
    user.send({"type": "cancel"})
    return changed


def try_each(user):
    user.waits, start, place = False, user.query, user.place
    for name, value in list(settings(user)):
        before = user.view
        if before["lecture"]:  # a slide changes its history entry in place, so it is given one to spare
            user.entries[place + 1 :], user.place = [user.entries[place]], place + 1
        user.set(name, value)
        recorded = user.place > place and user.entries[user.place] != user.entries[place]
        assert user.notices or (recorded and user.view != before), (start, name, value)
        assert not any(words in user.notices for words in COMPLAINTS), (start, name, value)
        assert user.back(user.place - place).query == start
    for slider in [block for block in user.blocks("slider") if block not in walk(user.dialog)]:
        assert any(changes_what_is_drawn(user, slider["name"], value) for value in places(slider)), (start, slider)


def opened(visitor, link):
    user = visitor(host=Hurried())
    user.waits = False
    page, _, query = link.partition("?")
    return user.go(page, query)


@pytest.mark.parametrize("link", [link for link in EXPLORE_LINKS if link != WHOLE])
def test_each_option_of_an_explore_page(visitor, link):
    user = opened(visitor, link)
    assert len(list(settings(user))) > 10
    try_each(user)


def test_each_option_on_an_upload(visitor):
    try_each(visitor().offer(TABLE).press("Use this data"))


@pytest.mark.parametrize("page", [page for page in ROUTES if page not in EXPLORE])
def test_each_option_of_each_step(visitor, page):
    lesson = COURSE.open(page) if page in COURSE.entries else None
    queries = [{lesson.step_field.key: step.name} for step in lesson.lesson.steps] if lesson else [""]
    for query in queries:
        try_each(visitor(page, query))
