"""The lecture plan as a page."""

import json
import re

from representer.pages import ROUTES, teaching


def test_the_page_has_every_link_of_the_file_and_each_leads_to_a_page(visitor):
    shown = json.dumps([visitor("teaching", {"part": part}).view["cells"] for part in teaching.PARTS])
    links = re.findall(r'"href": "(.*?)"', shown)
    assert len(links) == teaching.SOURCE.read_text(encoding="utf-8").count("](") and "localhost" not in shown
    assert {link.partition("?")[0] for link in links if not link.startswith("https://")} <= {"", *ROUTES}
    assert "<!--" not in shown and '"pre"' not in shown
