"""No run of one thing makes reading slower than linear."""

import contextlib
import time

import pytest

from representer.core import InputError

LENGTH = 90_000  # Long enough that a quadratic pattern takes many seconds.
RUNS = [
    "1",
    " ",
    "\t",
    '"',
    "'",
    "\\",
    "\\'",
    ',"',
    '\\",',
    " '",
    "-",
    "=",
    "#",
    " #",
    "%",
    "(",
    "1,",
    "1 ",
    "é",
    "\0",
    "\x1a ",
]
PLACES = [
    "{}x",
    "a,b\n1,2{}x\n3,4",
    'a b\n1 "{}x\n3 4',
    "a,{}!\n{}!,c\n1,2\n3,4",
    "sep=\\\na\\b\n1\\{}x",
    "@attribute {}x",
    "@attribute k {{{}x}}\n@data\na",
    "@attribute k string\n@data\n{}x %",
    "@attribute k string\n@data\n{{0 {}x",
    "1 1:2\n1 1:{}x",
]


def seconds(read, data):
    start = time.process_time()
    with contextlib.suppress(InputError):
        read(data)
    return time.process_time() - start


@pytest.mark.parametrize("place", PLACES)
def test_long_runs_in_text(read, place):
    for run in RUNS:
        long = run * (LENGTH // len(run))
        assert seconds(read, place.format(long, long)) < 2, run


def test_a_long_path_in_a_workbook(read, xlsx):
    link = f'<Relationship Id="r" Type="officeDocument" Target="{"workbook" * LENGTH}"/>'
    assert seconds(read, xlsx(parts={"_rels/.rels": f"<Relationships>{link}</Relationships>"})) < 2
