"""The table that the app works with, which needs numpy alone."""

import pickle

import numpy as np
import pytest

from representer.core.data.tables import parse

TEXT = b"Pets\n\nmass;kind;age\n1,5;cat;1\n;;2\n\n1e20;dog;-0\n"


def test_columns_rows_and_notes():
    table = pickle.loads(pickle.dumps(parse(TEXT)))
    assert table.names == ["mass", "kind", "age"] and len(table) == 3
    assert table.rows.tolist() == [4, 5, 7] and table.rows.dtype.kind == "i"
    np.testing.assert_array_equal(table["mass"], [1.5, np.nan, 1e20])
    assert table["mass"].dtype == np.float64 and table["kind"].tolist() == ["cat", None, "dog"]
    assert "Numbers have decimal commas." in table.notes


def test_the_head_is_text():
    assert parse(TEXT).head(2, 2) == [["1.5", "cat"], ["", ""]]
    assert parse(TEXT).head(100, 30)[2] == ["1e+20", "dog", "0"]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        ("1,5 2 oops 4,25 NA", [1.5, 2, np.nan, 4.25, np.nan]),
        ("1.200 2.500 oops 3.100", [1200, 2500, np.nan, 3100]),  # The other column has decimal commas.
        ("1 2 a b", None),
        ("0 0 0 0 fraud", None),
        ("1,5 2.5 3 oops", None),
        ("$1 €2 $3 oops", None),
    ],
)
def test_numbers_around_stray_words(cells, numbers):
    table = parse(("a;b\n" + "".join(f"{cell};0,5\n" for cell in cells.split())).encode())
    assert table["a"].dtype == object
    np.testing.assert_equal(table.numbers("a"), numbers)
