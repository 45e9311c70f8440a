"""ARFF, KEEL, LIBSVM and xlsx."""

import pytest

from representer.core import InputError
from representer.core.data.tables import sheet_names

ARFF = "% iris\n@RELATION r\n@attribute 'petal length' NUMERIC\n@attribute class {NA, 'a, b'}\n@data\n"
KEEL = "@relation r\n@attribute x real[-1.0, 2.0]\n@attribute y{-1.0,1.0}\n@inputs x\n@outputs y\n@data\n"


def contents(table):
    return list(table.columns), list(table.index), table.astype(object).where(table.notna(), None).to_numpy().tolist()


@pytest.mark.parametrize(
    ("text", "names", "rows", "values"),
    [
        (ARFF + "1.5,NA % odd\n\n?, 'a, b'", ["petal length", "class"], [6, 8], [[1.5, "NA"], [None, "a, b"]]),
        (ARFF + "{0 2}\n{1 'a, b'}", ["petal length", "class"], [6, 7], [[2, "NA"], [0, "a, b"]]),
        (KEEL + "0.5, -1.0\n<null>, 1.0", ["x", "y"], [7, 8], [[0.5, -1], [None, 1]]),
        ("# c\n-1\n+1 2:.5 # d\n", ["label", "Feature 1", "Feature 2"], [2, 3], [[-1, 0, 0], [1, 0, 0.5]]),
        ("2 qid:1 0:10\n3 qid:1 1:20", ["label", "Feature 0", "Feature 1"], [1, 2], [[2, 10, 0], [3, 0, 20]]),
        ("1,2 1:1\n3 1:2", ["label", "Feature 1"], [1, 2], [["1,2", 1], ["3", 2]]),
    ],
)
def test_declared_and_sparse_text(read, text, names, rows, values):
    assert contents(read(text)) == (names, rows, values)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ARFF, "no rows"),
        (ARFF + "1,NA,3", "Line 6 does not have the 2 values"),
        (ARFF + "one,NA", "Line 6 has “one”"),
        (ARFF + "{4000000000 1}", "Line 6 is not a sparse row"),
        ("@relation r\n@attribute bag relational", "Line 2"),
        ("1 1:2\n1 1:x", "Line 2 has “1:x”"),
        ("1 1:2 1:3", "feature 1 twice"),
    ],
)
def test_faults_in_declared_and_sparse_text(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_sheets(read, xlsx):
    offset = [["Title"], [], [None, "x", "y"], [None, 1.234, "0,5"], [], [None, None, 2.5]]
    data = xlsx(Empty=[], Data=offset)
    assert sheet_names(data) == ["Empty", "Data"] and sheet_names(b"x,y") == sheet_names(data[:-30]) == []
    for sheet in "Data", 1:
        assert contents(read(data, sheet=sheet)) == (["x", "y"], [4, 6], [[1.234, 0.5], [None, 2.5]])
    for sheet in None, "Other", 2:
        with pytest.raises(InputError, match="“Data”"):
            read(data, sheet=sheet)
    with pytest.raises(InputError, match="not a workbook"):
        read("x,y\n1,2", sheet="Data")


def test_kinds_of_cell(read, xlsx):
    strings = "<si><r><t>a</t></r><r><t>b</t></r><rPh><t>sound</t></rPh></si>"
    cells = '<c><f>1+1</f><v>2</v></c><c t="s"><v>0</v></c><c s="1"><v>45293</v></c><c t="b"><v>1</v></c>'
    table = read(xlsx(strings, A=f'<row>{cells}<c t="e"><v>#SPILL!</v></c></row>'))
    assert contents(table)[2] == [[2, "ab", "2024-01-02", "TRUE", None]]


def test_faults_in_workbooks(read, xlsx):
    for data, message in [
        (xlsx(A='<row><c r="A1"><f>1+1</f><v/></c></row>'), "A1 has a formula with no saved result"),
        (xlsx(A=[[1]])[:-30], "damaged"),
        (xlsx(A=[], parts={"xl/A.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}), "entities"),
        (xlsx(parts={"_rels/.rels": "<Relationships/>"}), "not an xlsx"),
    ]:
        with pytest.raises(InputError, match=message):
            read(data)
