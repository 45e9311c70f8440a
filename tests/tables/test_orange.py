"""Orange's three ways to give each column a type and a role."""

import pytest

from representer.core.data.datasets import from_table
from representer.core.data.tables import parse

NAMES = "kind\tgirth\theight\tage\n"
BODY = "ash\t1.5\t20\t7\nelm\t2.5\t31\t9\nash\t0.5\t12\t4\n"
HEADS = {
    "letters": NAMES + "d\tc\tc\tc\nc\t\t\tm\n",
    "words": NAMES + "discrete\tcontinuous\tcontinuous\ttime\nclass\t\t\tignore\n",
    "listed values": NAMES + "ash elm red\\ oak\tc\tc\tc\nclass\t\t\t\n",
    "roles that end early": NAMES + "d\tc\tc\tc\nclass\n",
    "no roles": NAMES + "d\tc\tc\tc\n\t\t\t\n",
    "no row of roles": NAMES + "string\tc\tc\tc\n",
    "no types": NAMES + "\t\t\t\nclass\t\t\tmeta\n",
    "attributes": NAMES + "d\tc\tc\tc\nclass a=1\tunit=m\tnote=at\\ dawn\tweight\n",
    "two rows": NAMES + "cD\tC\tC\tmC\n",
    "one row": "cD#kind\tC#girth\theight\tm#age\n",
    "title": "Three trees\n\n" + NAMES + "d\tc\tc\tc\nclass\t\t\t\n",
    "empty line": NAMES + "d\tc\tc\tc\n\nclass\t\t\t\n",
    "comment": "# trees\n" + NAMES + "d\tc\tc\tc\nclass\t\t\t\n",
}


@pytest.mark.parametrize("separator", "\t,;")
@pytest.mark.parametrize("head", HEADS)
def test_each_style_of_header(read, head, separator):
    table = read((HEADS[head] + BODY).replace("\t", separator))
    assert list(table.columns) == NAMES.split() and table["height"].tolist() == [20, 31, 12]
    assert table.index[0] == HEADS[head].count("\n") + 1 and "Orange" in " ".join(table.attrs["notes"])


def test_in_a_sheet(read, xlsx):
    assert read(xlsx(A=[["x", "k"], ["c", "d"], [None, "class"], [1, "a"]])).to_numpy().tolist() == [[1, "a"]]


@pytest.mark.parametrize("declared", ["d\td\n\tclass\n", "d\td\n\t\n", "c d\tc e\n\t\n"])
def test_above_words_alone(read, declared):
    assert read(f"a\tb\n{declared}c\te\nd\tc\n").to_numpy().tolist() == [["c", "e"], ["d", "c"]]


def test_names_that_are_numbers(read):
    assert list(read("1.5\t2.75\tk\nc\tc\td\n\t\tclass\n1\t2\ta\n3\t4\tb").columns) == ["1.5", "2.75", "k"]


@pytest.mark.parametrize(
    "text",
    [
        "cap,stem\nc,s\nx,y\nb,f\n",
        "x,k\n,c\n1,a\n2,b\n",
        "city,name\nNew York,Ann Lee\nRio,Bob\n",
        "medium,kind\ntext,string\nfilm,wind\ntext,string\n",
        "C#,S#1,ID#a\n1,2,3\n",
        "grade,size\nC,S\nA,L\n",
    ],
)
def test_data_that_look_like_types_are_data(read, text):
    table = read(text)
    assert len(table) == text.count("\n") - 1 and ",".join(table.columns) == text.split()[0]


def test_roles_guide_the_first_guess():
    table = parse(b"w,k,a,b,label\nc,d,c,c,d\nweight,class,,,meta\n.5,0,3,9,p\n.7,1,5,2,q\n.1,1,4,4,p\n.2,0,9,1,q")
    chosen = from_table.guess(table)
    assert (chosen.task, chosen.inputs, chosen.target) == ("classification", ("a", "b"), "k")
