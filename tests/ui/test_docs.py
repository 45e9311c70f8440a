"""The docs' links, numbers and code, against the product."""

import json
import re
import sys
from pathlib import Path

import pytest

from representer import core

ROOT = Path(__file__).parents[2]
TEACHING = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
ITEMS = [" ".join(item.split()) for item in re.split(r"\n\d+\. ", TEACHING)[1:]]


@pytest.mark.parametrize("item", ITEMS, ids=range(len(ITEMS)))
def test_each_link_of_the_lecture_shows_what_is_quoted(visitor, item):
    ((page, query),) = re.findall(r"\(http://localhost:8501/(\w*)\?(\S*?)\)", item)
    user, quotes = visitor(page or "lab", query), re.findall("“(.*?)”", item)
    shown = json.dumps(user.frame, ensure_ascii=False).replace("**", "")
    assert (
        quotes and not user.notices and not [q for q in quotes if not re.search(rf"(?<!\d){re.escape(q)}(?!\d)", shown)]
    )


def test_the_lecture_takes_ninety_minutes_and_has_ten_exercises():
    assert sum(map(int, re.findall(r"\), (\d+) minutes", TEACHING))) == 90 and TEACHING.count("**Answer:**") == 10


def test_the_api_page_names_everything_public_and_its_example_runs(monkeypatch):
    text = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    assert not [name for name in core.__all__ if f"`{name}" not in text]
    monkeypatch.setitem(sys.modules, "representer.core", core)
    exec(re.search(r"```python\n(.*?)```", text, re.S)[1], made := {})
    assert made["solution"].certificate.ok


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert not [target for target in targets if not (page.parent / target).exists()]
