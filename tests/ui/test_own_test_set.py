"""The user's own test set: from a second file, or from another sheet or pair of variables."""

import base64
import io
import json

import numpy as np
import openpyxl
import pytest
from numpy.testing import assert_allclose
from scipy.io import savemat
from sklearn.svm import SVC

from representer.core.data import tables

TRAIN = "a,b,kind\n0,10,cat\n1,30,cat\n2,20,cat\n5,50,dog\n6,40,dog\n"
TEST = [[1, 15], [7, 60]]


def with_test(user, content, name="test.csv"):
    content = base64.b64encode(content.encode() if isinstance(content, str) else content).decode()
    return user.send({"type": "open-file", "name": "test-file", "file": name, "content": content})


def two_files(visitor, test, train=TRAIN):
    return with_test(visitor().offer(train.encode()).choose("Test on", "A second file"), test)


def said(user):
    return " ".join(block.get("text") or block["label"] for block in user.blocks("text", "popover"))


def can_be_used(user):
    return any(block["label"] == "Use this data" for block in user.blocks("button"))


def source(user):
    menu = next(block for block in user.blocks("select") if block["label"] == "Test on")
    return next(option["label"] for option in menu["options"] if option["value"] == menu["value"])


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        for line in text.split():
            sheet.append([float(cell) if cell.isdigit() else cell for cell in line.split(",")])
    book.save(file)
    return file.getvalue()


def test_a_validation_set_among_matlab_variables_is_offered_by_itself(visitor):
    X = np.random.default_rng(0).normal(size=(100, 2))
    y, file = (np.hypot(*X.T) > 1.1).astype(float)[:, None], io.BytesIO()
    savemat(file, {"X": X[:60], "y": y[:60], "Xval": X[60:], "yval": y[60:]})
    user = visitor("lab", "C=1&sigma=0.5").offer(file.getvalue(), "exercise.mat")
    assert source(user) == "“Xval, yval”" and "“Xval1” for “X1”" in said(user)
    user.send({"type": "choose-data", "name": "standardise", "value": "0"}).press("Use this data")
    wrong = 1 - SVC(C=1, gamma=2).fit(X[:60], y[:60, 0]).score(X[60:], y[60:, 0])
    shown = next(block for block in user.blocks("fact") if block["label"] == "test error")
    assert user.solution.problem.n == 60 and float(shown["value"].rstrip("%")) == pytest.approx(100 * wrong)


@pytest.mark.parametrize(
    ("name", "content", "offered"),
    [("Test", "a,b,kind 1,15,cat", True), ("Latest", "a,b,kind 1,15,cat", False), ("Test", "remark none", False)],
)
def test_a_sheet_is_offered_if_it_is_called_a_test_set_and_can_be_one(visitor, name, content, offered):
    user = visitor().offer(workbook(Train=TRAIN, **{name: content}))
    assert source(user) == (f"“{name}”" if offered else "A share of these rows") and can_be_used(user)
    assert can_be_used(user.choose("Test on", f"“{name}”")) == ("kind" in content)


@pytest.mark.parametrize(
    "test",
    [
        "a,b,kind\n1,15,cat\n7,60,dog",
        "Kind;extra;B;A\ncat;0;15;1\ndog;0;60;7",
        "1,15,cat\n7,60,dog",
        "b,a,label\n15,1,cat\n60,7,dog",
        workbook(Notes="remark none", test="a,b,kind 1,15,cat 7,60,dog"),
    ],
    ids=["alike", "by name", "by place", "by both", "a sheet"],
)
def test_columns_are_matched_by_name_or_else_by_place(visitor, test):
    dataset = two_files(visitor, test).press("Use this data").experiment.dataset
    assert dataset.test.xy.tolist() == TEST and dataset.test.labels.tolist() == [1, -1]


def test_scaling_and_labels_come_from_the_training_set_alone(visitor):
    dataset = two_files(visitor, "a,b,kind\n100,0,dog\n200,0,dog\n3,0,cat").press("Use this data").experiment.dataset
    assert len(dataset.train) == 5 and dataset.plane.classes == ("cat (+1)", "dog (−1)")
    assert_allclose(dataset.plane.arrays(dataset.train)[0].std(axis=0), 1)
    assert_allclose(dataset.plane.arrays(dataset.test)[0][0, 0], (100 - 2.8) / np.std([0, 1, 2, 5, 6]))


@pytest.mark.parametrize(
    ("train", "test", "X", "y"),
    [
        ("x,k\n0,0\n1,0\n3,1", "x,k\n2,1\n0.5,0", [[2], [0.5]], [1, -1]),
        ("x,y\n0,1\n1,2.5\n3,4", "x,y\n2,3.5\n1,0", [[2], [1]], [3.5, 0]),
    ],
)
def test_with_one_input(visitor, train, test, X, y):
    dataset = two_files(visitor, test, train).press("Use this data").experiment.dataset
    assert [part.tolist() for part in dataset.plane.arrays(dataset.test)] == [X, y]


def test_a_new_label_and_a_gap_are_said_and_left_out(visitor):
    user = two_files(visitor, "a,b,kind\n1,15,cat\n2,,cat\n3,3,emu\n7,60,dog\n4,4,")
    assert "not in the training set: “emu”" in said(user) and "2 test rows left out, where a chosen" in said(user)
    assert "Rows 3, 6" in said(user) and "Rows 4" in said(user)
    assert user.press("Use this data").experiment.dataset.test.xy.tolist() == TEST


@pytest.mark.parametrize(
    ("test", "reason"),
    [
        ("a,b\n1,15\n7,60", "stand for “kind”: none has that name, and the two tables have 2 and 3 columns"),
        ("0,1,15,cat\n5,7,60,dog", "stand for “a”"),
        ("b,c,kind\n1,15,cat\n7,60,dog", "its place holds “b”"),
        ("a,b,kind\nlow,15,cat\nhigh,60,dog", "“a” holds text"),
        ("a,b,kind\n1,15,1\n7,60,0", "labels are “1”, “0”, and the training set's are “cat”, “dog”"),
        ("a,b,kind\n1,,cat\n,60,dog", "each has a gap"),
        ("a,b,kind\n1,1e300,cat", "too large"),
        ("", "The test set could not be read"),
        ('{"format": 1}', "not a table"),
    ],
)
def test_a_test_set_that_cannot_be_used_says_why_and_can_be_replaced(visitor, test, reason):
    user = two_files(visitor, test)
    assert reason in said(user) and not can_be_used(user)
    assert can_be_used(with_test(user, TRAIN))


def test_columns_with_no_names_are_matched_only_if_there_are_as_many(visitor):
    user = two_files(visitor, "9,1,15,1\n8,7,60,0", "0,10,1\n1,30,1\n5,50,0")
    assert "4 and 3 columns" in said(user) and not can_be_used(user)


def test_the_two_files_share_one_limit(visitor, monkeypatch):
    monkeypatch.setattr(tables, "MAX_BYTES", len(TRAIN) + 10)
    assert "together are larger" in said(two_files(visitor, TRAIN))


def test_another_training_file_forgets_the_test_file(visitor):
    user = two_files(visitor, TRAIN).offer(TRAIN.encode())
    assert source(user) == "A share of these rows" and not can_be_used(user.choose("Test on", "A second file"))


def test_it_survives_a_reload_back_and_the_experiment_file(visitor):
    user = two_files(visitor, "a,b,kind\n1,15,cat\n7,60,dog\n1,1,emu").press("Use this data")
    saved = user.set("data", "xor").back().reload().save("representer-experiment.json")
    for shown in (user, visitor().offer(saved.encode()).press("Open this experiment")):
        dataset = shown.experiment.dataset
        assert dataset.test.xy.tolist() == TEST
        assert (dataset.origin.test_name, dataset.origin.test_left_out) == ("test.csv", 1)
    released = json.loads(saved)
    del released["upload"]["origin"]["test_name"], released["upload"]["origin"]["test_left_out"]
    opened = visitor().offer(json.dumps(released).encode()).press("Open this experiment")
    assert opened.experiment.dataset.test.xy.tolist() == TEST
