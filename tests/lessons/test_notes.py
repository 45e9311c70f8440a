"""A marker's note and a readout's title are typeset in a lesson, and only there."""

import base64
import zlib

import pytest

from representer.ui.lessons.drawing import readout
from representer.ui.view.typeset.sentences import with_dollars
from tests.lessons.formulas import check_notes_are_typeset, seen, untypeset


def test_a_notes_formulas_are_marked():
    note = "at u = −0.53 the slope is −1, so α = −C × slope: **α = 1,000**, an end of the box."
    marked = "at $u = −0.53$ the slope is −1, so $α = −C ×$ slope: **$α = 1,000$**, an end of the box."
    assert with_dollars(note) == marked


@pytest.mark.parametrize("link", ["loss=hinge", "loss=exponential", "data=wave", "cap=1.2&flip=0.2", "weight=3"])
def test_an_explore_figures_notes_are_marked_only_in_a_lesson(visitor, link):
    text = f"---\ntitle: T\n---\n## A\n```{{lab}} n=20&{link}\n```\n"
    user = visitor("shared", {"text": base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()})
    check_notes_are_typeset(user)
    plain = visitor("lab", f"n=20&{link}").view["notes"]
    assert [[name, sentence.replace("$", "")] for name, sentence in user.view["notes"]] == plain


def test_a_readouts_title_is_typeset():
    nodes = readout("Its score, with C = 1", {})[0]["children"][0]["nodes"]
    assert seen(nodes) == "Itsscore,withC=1" and not list(untypeset(nodes))
