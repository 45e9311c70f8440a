"""Exercises of the kinds that courses set, read from the screen of each host. The answers were worked out elsewhere."""

import re

import pytest
from playwright.sync_api import expect

TYPED = "?data=typed&loss=hard-margin"
LINE = f"{TYPED}&task=classification&rows=1,-1;2,1;3,1;4,-1&kernel=formula"
#: Each link, and g at the place that it names.
VALUES = {
    f"{TYPED}&task=classification&rows=0,-1;1.414213562,1&kernel=polynomial&degree=2&at=1_0": 0.2071,
    f"{TYPED}&rows=1,1,-1;-1,-1,-1;1,-1,1;-1,1,1&kernel=features&features=x1,x1*x2&at=0.5_1.5": -0.75,
    f"{LINE}&formula=min(x,s)&at=1.75_0": 0.5,
    "?data=lopsided&kernel=linear&C=0.1&weight=9&at=1_1": 2.069,
}
#: Each link, where to look, and what it must say there.
WORDS = [
    (f"{LINE}&formula=max(x,s)", "kernel-verdict", "not a kernel"),
    (
        f"{TYPED}&rows=3,4,1;2,2,1;4,4,1;1,4,1;2,1,-1;4,3,-1;4,1,-1&kernel=linear&numbers=errors",
        "leave-one-out",
        "2 of 7",
    ),
    ("how-sparse?data=blobs&flip=0.1&C=1&loss=drawn&slopes=1_-1_1_0&left_curvature=1", "predicted-share", "40%"),
]


def read(visit, link, name, words=""):
    board = visit(link)
    shown = board.root.get_by_test_id(name).first
    expect(shown).to_contain_text(words)
    text = shown.text_content()
    assert not board.notices
    board.page.close()
    return text


def test_every_host_gives_the_known_answers(visit):
    for link, expected in VALUES.items():
        text = read(visit, f"{link}&numbers=points", "g-at").replace("−", "-")
        assert float(re.findall(r"-?\d+\.?\d*", text)[-1]) == pytest.approx(expected, abs=1e-3), link
    for link, name, words in WORDS:
        assert words in read(visit, link, name, words), link
