import numpy as np
import pytest
from numpy.testing import assert_allclose

from representer.core import InputError
from representer.core.data.datasets import from_table
from representer.core.data.datasets.from_table import Selection
from representer.core.data.tables import parse

TEXT = """id,height,weight,fixed,note,kind
1,1.5,50,7,a,cat
2,1.6,,7,b,dog
3,1.7,71,7,c,dog

4,1.8,80,7,d,cat
5,1.9,95,7,e,bird
6,2.0,99,7,f,
7,2.1,64,7,g,cat
"""
TABLE = parse(TEXT.encode())
USUAL = {"task": "classification", "inputs": ("height", "weight"), "target": "kind", "held_out": 0}


def build(table=TABLE, **change):
    return from_table.build(table, Selection(**USUAL | change), "pets.csv")


@pytest.mark.parametrize(
    ("text", "guessed"),
    [
        (TEXT, ("classification", ("height", "weight"), "kind")),
        ("1 1:0.5 2:3\n-1 1:2 2:1\n1 2:8\n", ("classification", ("Feature 1", "Feature 2"), "label")),
        ("Y,X1,X2\n1.5,2,3\n2.5,4,1\n0.1,9,7\n", ("regression", ("X1",), "Y")),
        ("t,speed\n1.5,2\n2.5,4\n3,2\n", ("regression", ("t",), "speed")),
    ],
)
def test_first_guesses(text, guessed):
    chosen = from_table.guess(parse(text.encode()))
    assert (chosen.task, chosen.inputs, chosen.target) == guessed


def test_two_classes_or_one_against_the_rest_with_the_files_own_rows():
    pair, rest = build(positive="dog", negative="cat"), build(positive="cat")
    assert (pair.train.rows.tolist(), pair.train.labels.tolist()) == ([2, 4, 6, 9], [-1, 1, -1, -1])
    assert pair.origin.gaps == (3, 8) and pair.plane.classes == ("dog (+1)", "cat (−1)") and len(pair.test) == 0
    assert rest.train.labels.tolist() == [1, -1, 1, -1, 1] and rest.plane.classes[1] == "the rest (−1)"
    assert pair.train.removed(0).added(np.zeros((1, 2)), 1).rows.tolist() == [4, 6, 9, 0]


def test_standardising_can_be_turned_off():
    on, off = build(), build(standardise=False)
    assert_allclose(on.plane.arrays(on.train)[0].std(axis=0), 1)
    assert (off.plane.arrays(off.train)[0] == off.train.xy).all() and not off.standardised


def test_a_large_table_gives_a_seeded_stratified_sample():
    rows = (f"{i},{i * 7 % 101},{4 if i % 50 == 0 else 2}" for i in range(10_000))
    table = parse("\n".join(["height,weight,kind", *rows]).encode())
    first, again = (build(table, held_out=0.3) for _ in range(2))
    assert len(first.train) == 2000 and first.origin.available == 7000 and abs((first.train.labels > 0).sum() - 40) <= 1
    assert (
        first.train == again.train
        and first.train.rows.max() > 9000
        and not set(first.train.rows) & set(first.test.rows)
    )


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"inputs": ("height", "note")}, "“note” holds text"),
        ({"inputs": ("height", "fixed")}, "“fixed” is the same in every"),
        ({"inputs": ("height", "height")}, "chosen twice"),
        ({"target": "fixed"}, "only one class"),
        ({"task": "regression", "inputs": ("height",)}, "“kind” holds text"),
        ({"positive": "cat", "negative": "cat"}, "classes are the same"),
    ],
)
def test_a_choice_that_cannot_work_says_what_to_do(change, said):
    with pytest.raises(InputError, match=said):
        build(**change)


def columns(rows=40, **makers):
    """A table with a column for each function of the row's position."""
    lines = [",".join(str(make(i)) for make in makers.values()) for i in range(rows)]
    return parse("\n".join([",".join(makers), *lines]).encode())


def measured(i):
    return i * 7 % 23 + 0.5


def another(i):
    return i * 5 % 31 + 0.25


def binary(i):
    return i // 3 % 2


def letter(i):
    return "abcd"[i % 4]


def guessed(table):
    chosen = from_table.guess(table)
    return (*chosen.inputs, chosen.task, chosen.target)


@pytest.mark.parametrize("identifier", ["User ID", "customer_id", "PassengerId", "Sample no."])
@pytest.mark.parametrize("target", ["Purchased", "Clicked"])
def test_the_last_label_is_the_target_and_an_identifier_is_no_input(identifier, target):
    people = {"Gender": lambda i: "MF"[i % 2], "Age": lambda i: 20 + i, "Salary": another}
    table = columns(**{identifier: lambda i: 15_000 + i * 37 % 101, **people, target: binary})
    assert guessed(table) == ("Age", "Salary", "classification", target)


def case_number(i):
    return 842_302 + i % 38 * 7919 % 1009 * 1013  # Two cases come twice.


@pytest.mark.parametrize("name", ["Sample code number", "case", "Patient", "serial_number"])
def test_case_numbers_are_no_input(name):
    table = columns(**{name: case_number}, kind=letter, a=measured, b=another)
    assert guessed(table) == ("a", "b", "classification", "kind")


@pytest.mark.parametrize(("first", "inputs"), [(case_number, "34"), (lambda i: 15_000 + 500 * i, "13")])
def test_with_no_names_case_numbers_are_told_from_amounts(first, inputs):
    table = parse("\n".join(f"{first(i)},{letter(i)},{measured(i)},{another(i)}" for i in range(40)).encode())
    assert guessed(table) == (*(f"Column {i}" for i in inputs), "classification", "Column 2")


@pytest.mark.parametrize("name", ["population", "cases", "number of cells"])
def test_large_counts_are_inputs(name):
    assert guessed(columns(**{name: case_number}, a=measured, b=another, kind=letter))[:2] == (name, "a")


@pytest.mark.parametrize(("rows", "label"), [(40, letter), (6, letter), (4, letter), (40, binary)])
def test_y_beside_x_is_a_coordinate_if_there_are_labels(rows, label):
    assert guessed(columns(rows, x=measured, y=another, z=label)) == ("x", "y", "classification", "z")


def test_y_is_otherwise_the_target():
    table = columns(x1=measured, x2=another, y=lambda i: i * i / 7, site=letter)
    assert guessed(table) == ("x1", "regression", "y")


@pytest.mark.parametrize(
    "counter", [lambda i: i, lambda i: i + 1, lambda i: i + 101, lambda i: i * 7 % 40, lambda i: i + i // 15]
)
def test_a_row_counter_is_no_input(counter):
    assert guessed(columns(lfd=counter, a=measured, b=another, k=letter)) == ("a", "b", "classification", "k")
    assert guessed(columns(lfd=counter, a=measured, b=another)) == ("a", "regression", "b")


def test_a_count_is_an_input_if_there_is_no_other():
    assert guessed(columns(day=lambda i: i, sales=measured)) == ("day", "regression", "sales")
    assert guessed(columns(4, a=lambda i: i, b=measured, y=binary)) == ("a", "b", "classification", "y")


@pytest.mark.parametrize(("name", "label"), [("label", 1), ("y", -1), ("kind", "cat"), ("c", 0)])
def test_a_label_column_with_one_value_says_so(name, label):
    table = columns(a=measured, b=another, **{name: lambda _: label})
    with pytest.raises(InputError, match=f"“{name}” has only one class"):
        from_table.build(table, from_table.guess(table), "")
    assert from_table.guess(table, "regression").target == "b"


def test_a_rare_remark_is_no_label():
    table = columns(x=measured, y=another, remark=lambda i: "odd" if i == 3 else "")
    assert guessed(table) == ("x", "regression", "y")


def test_a_run_of_ages_is_a_second_input_and_a_count_from_one_is_not():
    assert guessed(columns(age=lambda i: i + 20, a=measured, k=letter)) == ("age", "a", "classification", "k")
    assert guessed(columns(lfd=lambda i: i + 1, a=measured, k=letter)) == ("a", "classification", "k")


def test_of_two_counts_the_first_is_the_row_counter():
    table = columns(4, n=lambda i: i + 1, x=lambda i: i + 1, y=measured, k=binary)
    assert guessed(table) == ("x", "y", "classification", "k")


@pytest.mark.parametrize(
    "table",
    [
        columns(x=measured, k=letter),
        columns(x=measured, k=binary),
        columns(k=binary, x=measured),
        columns(id=lambda i: i, x=measured, k=binary),
        columns(lfd=lambda i: i, x=measured, note=lambda i: f"n{i}", k=binary),
    ],
)
def test_labels_beside_one_input_are_classes_on_a_line(table):
    assert guessed(table) == ("x", "classification", "k")
    dataset = from_table.build(table, from_table.guess(table), "")
    X, _ = dataset.plane.arrays(dataset.train)
    assert X.shape == (len(dataset.train), 1) and X.std() == pytest.approx(1)


def test_a_few_values_beside_one_input_are_a_regression():
    assert guessed(columns(x=measured, y=lambda i: i % 5)) == ("x", "regression", "y")
    assert guessed(columns(2, x=measured, y=another)) == ("x", "regression", "y")


def test_a_constant_column_does_not_displace_real_labels():
    assert from_table.guess(columns(a=measured, b=another, k=binary, site=lambda _: "Oslo")).target == "k"


@pytest.mark.parametrize("names", ["", "x1 x2 y\n", "x y z\n"])
def test_four_xor_points_are_fitted_whole_and_unscaled(names):
    table = parse(f"{names}0 0 -1\n0 1 1\n1 0 1\n1 1 -1".encode())
    dataset = from_table.build(table, from_table.guess(table), "")
    X, y = dataset.plane.arrays(dataset.train)
    assert (X.tolist(), y.tolist()) == ([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1])


@pytest.mark.parametrize(
    ("rows", "scale", "held_out", "standardise"),
    [(8, 0.2, 0, False), (8, 1000, 0, True), (8, 0.001, 0, True), (100, 0.2, 0.25, True)],
)
def test_what_is_held_out_and_scaled(rows, scale, held_out, standardise):
    chosen = from_table.guess(columns(rows, a=lambda i: measured(i) * scale, b=lambda i: i % 3 + 0.5, k=binary))
    assert (chosen.held_out, chosen.standardise) == (held_out, standardise)


def test_rows_with_a_stray_word_are_left_out():
    table = columns(
        12, a=lambda i: "oops" if i == 4 else measured(i), b=another, k=lambda i: binary(i) if i < 11 else "tbd"
    )
    assert table.numbers("a") is not None and from_table.classes(table, "k") == ["1", "0"]
    assert guessed(table) == ("a", "b", "classification", "k")
    assert from_table.build(table, from_table.guess(table), "").origin.gaps == (6, 13)
    assert from_table.build(table, Selection("regression", ("b",), "a"), "").origin.gaps == (6,)
