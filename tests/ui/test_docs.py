"""The docs' links, numbers and code, against the product."""

import re
import sys
from collections import Counter
from pathlib import Path

import pytest

from representer import core

ROOT = Path(__file__).parents[2]
TEACHING = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")


def test_each_lecture_takes_ninety_minutes_and_there_are_twelve_exercises():
    lectures = Counter()
    for lecture, stated, text in re.findall(r"^Lecture (\d).*?: (\d+) minutes(.*?)^## ", TEACHING, re.S | re.M):
        assert sum(map(int, re.findall(r"\), (\d+) minutes", text))) == int(stated)
        lectures[lecture] += int(stated)
    assert lectures == {"1": 90, "2": 90, "3": 90} and TEACHING.count("**Answer:**") == 12


def test_the_lectures_link_to_steps_by_name():
    assert not re.search(r"step=\d", TEACHING)


def test_the_api_page_names_everything_public_and_its_example_runs(monkeypatch):
    text = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    assert not [name for name in core.__all__ if f"`{name}" not in text]
    monkeypatch.setitem(sys.modules, "representer.core", core)
    exec(re.search(r"```python\n(.*?)```", text, re.S)[1], made := {})
    assert made["solution"].certificate.ok


@pytest.mark.parametrize(
    "page", [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert not [target for target in targets if not (page.parent / target).exists()]
