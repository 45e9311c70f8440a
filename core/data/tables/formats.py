"""Which reader a file needs, by its content."""

import re

from ...errors import InputError
from . import arff, delimited, libsvm, workbook
from .columns import convert
from .decoding import decode, split_lines
from .grid import Draft
from .layout import arrange
from .table import Table

# Files that people upload by mistake, by how they start.
OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": "an old Excel workbook (.xls), or one with a password",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd": "a compressed archive",
    rb"%PDF-": "a PDF document",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"MATLAB \d\.\d MAT|\x93NUMPY|\x89HDF|PAR1\x15|RD[XA]\d\n|\$FL[23]@|SQLite format": "a program's own data format",
    rb"\{\\rtf": "rich text (RTF)",
    rb"(?i)\s*<(\?xml|!doctype|html|table|head|body|meta|svg)[\s>]": "a web page or XML",
    rb'\s*(\[\s*[\[{]|\{\s*("[^"]*"\s*:|\})|\[[-\d\s.,]*\]\s*$)': "JSON",
    rb"version https://git-lfs": "a Git LFS pointer to the data",
}


def read(data: bytes, sheet: str | int | None) -> Table:
    notes: list[str] = []
    if data.startswith(workbook.SIGNATURE):
        draft = workbook.read(data, sheet, notes)
    else:
        draft = _read_text(data, notes)
        if sheet not in (None, 0):
            raise InputError(f"The file is not a workbook, so it has no sheet {sheet!r}.")
    return convert(draft, notes)


def _read_text(data: bytes, notes: list[str]) -> Draft:
    start = data[:1000].removeprefix(b"\xef\xbb\xbf")
    for signature, kind in OTHER_FORMATS.items():
        if re.match(signature, start):
            raise InputError(f"The file is {kind}. Take the table out of it, and save that as CSV or xlsx.")
    lines = split_lines(decode(data, notes))
    for reader in arff, libsvm:
        if reader.recognises(lines):
            return reader.read(lines, notes)
    return arrange(delimited.read(lines, notes), notes)
