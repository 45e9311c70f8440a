"""The lecture plan's numbered items, and a check of their quotations against the screen."""

import json
import re
from typing import NamedTuple

from representer.pages.teaching import SOURCE
from tests.lessons.claims import words_on
from tests.ui.conftest import Visitor


class Item(NamedTuple):
    title: str
    page: str
    query: str
    #: What is quoted from the screen that the link opens, and from those after "Then".
    at_first: list[str]
    then: list[str]

    def open(self):
        return Visitor(self.page or "lab", self.query)


def _read(text):
    text = " ".join(text.split())
    ((title, page, query),) = re.findall(r"\[(.*?)\]\(http://localhost:8501/([\w-]*)\?(\S*?)\)", text)
    before, then, after = text.partition("**Then**")
    item = Item(title, page, query, re.findall("“(.*?)”", before), re.findall("“(.*?)”", after))
    assert item.at_first and bool(item.then) == bool(then), title
    return item


ITEMS = [_read(text) for text in re.split(r"\n\d+\. ", SOURCE.read_text(encoding="utf-8"))[1:]]


def missing(quotations, user):
    facts = [f"{fact['label']} {fact['value']}" for fact in user.blocks("fact")]
    shown = " ".join([json.dumps(user.view, ensure_ascii=False), words_on(user), *facts]).replace("**", "")
    shown = " ".join(shown.split())
    return [words for words in quotations if not re.search(rf"(?<!\d){re.escape(words)}(?!\.?\d)", shown)]
