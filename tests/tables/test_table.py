"""The table that the app works with, which needs numpy alone."""

import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import scipy.io

from representer.core.data.tables import parse

TEXT = b"Pets\n\nmass;kind;age\n1,5;cat;1\n;;2\n\n1e20;dog;-0\n"

WITH_NUMPY_ALONE = """
import pathlib, sys
sys.modules.update(pandas=None, scipy=None, PIL=None)
from representer.core.data import tables
from representer.core.data.datasets import from_table
for path in sys.argv[1:]:
    table = tables.parse(pathlib.Path(path).read_bytes())
    print(len(from_table.build(table, from_table.guess(table), path).train))
"""


def test_every_format_without_pandas_scipy_or_pillow(tmp_path, xlsx):
    files = {
        "csv": "рост,масса\n1,2\n3,5".encode("cp1251"),
        "arff": b"@attribute x real\n@attribute y real\n@data\n1,2\n3,5",
        "libsvm": b"1 1:2 2:1\n-1 1:5 2:3",
        "xlsx": xlsx(A=[["x", "y"], [1, 2], [3, 5]]),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    scipy.io.savemat(tmp_path / "two.mat", {"X": [1, 3], "y": [2, 5]}, do_compression=True)
    command = [sys.executable, "-c", WITH_NUMPY_ALONE, *tmp_path.iterdir()]
    assert subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True).split() == ["2"] * 5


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
