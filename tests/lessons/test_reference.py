import pytest

from representer.core.model.losses import LOSSES
from tests.lessons.claims import words_on


@pytest.mark.parametrize("part", ["questions", "notation", "losses", "sources", "slips"])
def test_each_part_opens(visitor, part):
    user = visitor("reference", {"part": part})
    assert not user.notices and (words_on(user) or user.blocks("table"))
    assert visitor("reference").set("part", part).screen == user.screen


def test_every_loss_is_listed(visitor):
    assert len(visitor("reference", "part=losses").blocks("table")[0]["rows"]) == len(LOSSES)
