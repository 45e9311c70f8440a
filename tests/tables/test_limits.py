"""Files past the limits are refused quickly, with little memory."""

import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import scipy.io
import scipy.sparse

from representer.core import InputError
from representer.core.data.tables.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES

CAPPED = """
import resource, sys
import representer.core.data.tables.formats
from representer import core
with open("/proc/self/statm") as usage:
    cap = int(usage.read().split()[0]) * resource.getpagesize() + 400 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for path in sys.argv[1:]:
    try:
        print("read", core.read_table(path).shape)
    except core.InputError as error:
        print(ascii(str(error)))
"""


def python(*arguments):
    command = [sys.executable, "-c", *arguments]
    return subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True, timeout=120)


def mat(**variables):
    file = io.BytesIO()
    scipy.io.savemat(file, variables, do_compression=True)
    return file.getvalue()


def oversized(xlsx):
    yield b"1" * (MAX_BYTES + 1), "larger than 20 MB"
    yield b"\n" * MAX_BYTES, "lines"
    yield b"1," * (MAX_BYTES // 2), "characters"
    yield b"1,2\n" * 1_000_000, "more than 200,000 rows"
    yield (b"1," * 100_000 + b"1\n") * 5, "more than 1,000 columns"
    yield (b"1," * 99 + b"1\n") * 100_000, "more than 5,000,000 cells"
    yield b"1 1:1 4000000000:1\n", "feature index"
    yield b"1 999:1\n" * 100_000, "more than 5,000,000 cells"
    yield b"@attribute x real\n" * 1000 + b"@data\n" + b"{}\n" * 100_000, "more than 5,000,000 cells"
    yield b"@attribute x {" + b"a" * 100_000 + b"}\n@data\n" + b"{}\n" * 100_000, "characters"
    yield xlsx(A=[[1]], parts={"padding": bytes(MAX_UNPACKED_BYTES)}), "200 MB unpacked"
    yield xlsx(A='<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'), "beyond 1,000 columns"
    yield xlsx(A='<row><c r="ALL1"><v>1</v></c></row>' * 100_000), "more than 5,000,000 cells"
    yield xlsx(A="<a>" * 10_000_000), "far too large"
    yield xlsx(A=[[1]], parts={"xl/styles.xml": "<a>" + "<xf/>" * 5_000_000}), "styles"
    yield xlsx(f"<si><t>{'a' * 30_000}</t></si>", A='<row><c t="s"><v>0</v></c></row>' * 100_000), "characters"
    yield mat(X=np.zeros((100_000, 600), np.uint8)), "more than 5,000,000 cells"
    yield mat(X=scipy.sparse.csc_matrix((2**31 - 1, 2))), "more than 200,000 rows"
    yield mat(data={"X": np.zeros((110_000, 1000), np.uint8)}), "unpacked"
    yield mat(**{f"v{i}": [1, 2] for i in range(2000)}), "variables"


@pytest.mark.skipif(sys.platform != "linux", reason="The cap on memory needs Linux.")
def test_refusals_under_a_cap_on_memory(tmp_path, xlsx):
    causes = {}
    for i, (data, cause) in enumerate(oversized(xlsx)):
        (tmp_path / str(i)).write_bytes(data)
        causes[str(tmp_path / str(i))] = cause
    for cause, message in zip(causes.values(), python(CAPPED, *causes).splitlines(), strict=True):
        assert cause in message


def test_the_limits_are_exact(read):
    assert len(read("x,y\n" + "1,2\n" * MAX_ROWS)) == MAX_ROWS
    assert read(",".join("1" * MAX_COLUMNS)).shape == (1, MAX_COLUMNS)
    for text in "1,2\n" * (MAX_ROWS + 1), ",".join("1" * (MAX_COLUMNS + 1)):
        with pytest.raises(InputError, match="more than"):
            read(text)


def test_importing_core_leaves_the_readers_alone():
    late = {"pandas", "chardet", "representer.core.data.tables.formats"}
    assert python(f"import sys, representer.core; print({late} & set(sys.modules))").strip() == "set()"
