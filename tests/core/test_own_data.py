import io

import numpy as np
import pytest
from numpy.testing import assert_allclose

from representer.core import InputError, read_table
from representer.core.data.datasets import own
from representer.core.data.datasets.own import Selection

TEXT = """id,height,weight,fixed,note,kind
1,1.5,50,7,a,cat
2,1.6,,7,b,dog
3,1.7,71,7,c,dog

4,1.8,80,7,d,cat
5,1.9,95,7,e,bird
6,2.0,99,7,f,
7,2.1,64,7,g,cat
"""
TABLE = read_table(io.StringIO(TEXT))
USUAL = {"task": "classification", "inputs": ("height", "weight"), "target": "kind", "held_out": 0}


def build(table=TABLE, **change):
    return own.build(table, Selection(**USUAL | change), "pets.csv")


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
    chosen = own.guess(read_table(io.StringIO(text)))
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
    table = read_table(io.StringIO("\n".join(["height,weight,kind", *rows])))
    first, again, other = (build(table, held_out=0.3, seed=seed) for seed in (0, 0, 1))
    assert len(first.train) == 2000 and first.origin.available == 7000 and abs((first.train.labels > 0).sum() - 40) <= 1
    assert first.train == again.train != other.train and not set(first.train.rows) & set(first.test.rows)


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
