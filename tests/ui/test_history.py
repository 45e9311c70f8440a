"""What a tab keeps, and what a visit makes of it."""

import pytest

TABLE = ("length,depth,kind\n" + "\n".join(f"{40 + i},{i * 7 % 11}.5,{'ab'[i % 3 == 0]}" for i in range(32))).encode()


@pytest.fixture
def edited(visitor):
    return visitor().offer(TABLE).press("Use this data").add([50, 5]).set("C", 2)


def test_a_new_visit_carries_on_with_every_page_and_its_undo(edited):
    before = edited.screen
    assert edited.go("reference").reload().go("lab").screen == before
    assert "of 24" in edited.reload().press("Undo").press("Undo").summary
    assert edited.reload().press("Redo").press("Redo").screen == before


def test_the_address_typed_again_in_the_same_tab_keeps_what_it_cannot_hold(edited):
    before = edited.screen
    edited.entries[edited.place]["snapshot"] = None
    assert edited.reload().screen == before


def test_files_that_the_tab_has_dropped_are_named_and_the_rest_opens(edited):
    edited.files = {}
    assert "storage no longer holds it" in edited.reload().notices and edited.query["C"] == "2"


@pytest.mark.parametrize("junk", ["", "x", "{}", "[1,2,3]", '["C=x&n=-1",["points=file-0"],[]]', "[" * 100_000])
def test_damaged_storage_never_stops_a_page(edited, junk):
    edited.stores, edited.files = dict.fromkeys(edited.stores, junk), dict.fromkeys(edited.files, junk)
    assert "of 80" in edited.reload().summary and "of 80" in edited.send({"type": "undo"}).go("studio").summary


def test_each_of_several_events_in_one_request_is_an_entry(visitor):
    user = visitor().send(*({"type": "set", "name": "C", "value": text, "live": False} for text in "1223"))
    assert [user.query["C"], user.back().query["C"], user.back().query["C"], user.back().query["C"]] == [*"321", "10"]


def test_a_visit_keeps_only_the_files_that_undo_can_reach(visitor):
    user = visitor("lab", "n=2&loss=square")
    for k in range(110):
        user.move(0, [9, 9], [k / 100, 0])
    assert len(user.files) == 110 and sum(map(bool, map(user.visit._history.file, user.files))) == 101
    assert user.back(109).state["points"].xy[0].tolist() == [0, 0]
