"""The variables in a MAT-file of version 4 to 7. Their sizes are known before their values are unpacked.

scipy.io.loadmat trusts the sizes and type codes in a file, so a damaged one can exhaust the memory or crash the
process. It is also missing in the browser.
"""

import re
import struct
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from ...errors import InputError
from .grid import shown
from .limits import MAX_COLUMNS, MAX_MATLAB_BYTES, MB, check_size, too_large

# Version 4 has no signature. It starts with five integers (type, rows, columns, imaginary, length of name) and a name.
VERSION_4 = {
    "<": re.compile(rb"[\0-\x34]\0{3}.{8}[\0\1]\0{3}[\2-\x40]\0{3}[A-Za-z]\w*\0", re.DOTALL),
    ">": re.compile(rb"\0\0[\3\4].{9}\0{3}[\0\1]\0{3}[\2-\x40][A-Za-z]\w*\0", re.DOTALL),
}
VERSION_4_NUMBERS = ("f8", "f4", "i4", "i2", "u2", "u1")
VERSION_4_TEXT, VERSION_4_SPARSE = 1, 2
# From version 5, a file is a header and a series of elements, each with one of these types.
HEADER_BYTES = 128
BYTE_ORDERS = {b"\0\1IM": "<", b"\1\0MI": ">"}
NUMBERS = {1: "i1", 2: "u1", 3: "i2", 4: "u2", 5: "i4", 6: "u4", 7: "f4", 9: "f8", 12: "i8", 13: "u8"}
MATRIX, COMPRESSED, UTF8, UTF16, UTF32 = 14, 15, 16, 17, 18
# A matrix is of one of these classes.
CELL, STRUCT, CHAR, SPARSE, NUMERIC = 1, 2, 4, 5, range(6, 16)
LOGICAL_FLAG, COMPLEX_FLAG = 0x200, 0x800
DESCRIPTION_BYTES = 512  # Enough for a matrix's class, shape and name.


class Variable(NamedTuple):
    """A matrix of numbers, or a vector of texts. `load` gives an array of this shape."""

    name: str
    shape: tuple[int, int]
    load: Callable[[], np.ndarray]


class Element(NamedTuple):
    kind: int
    content: memoryview


class Matrix(NamedTuple):
    kind: int
    flags: int
    shape: tuple[int, ...]
    name: str
    parts: Iterator[Element]


def recognises(data: bytes) -> bool:
    signed = re.match(rb"MATLAB \d\.\d MAT", data) or data[124:HEADER_BYTES] in BYTE_ORDERS
    return bool(signed) or any(start.match(data) for start in VERSION_4.values())


def variables(data: bytes) -> list[Variable]:
    """Raises `InputError` for what cannot be read, and errors of many kinds for damage."""
    if data.startswith(b"MATLAB 7.3") or data[124:HEADER_BYTES] == b"\0\2IM":
        raise InputError(
            "The file is in MATLAB's version 7.3 format (HDF5), which cannot be read. "
            "In MATLAB, load it and run save('data.mat', 'X', 'y', '-v7'), or export the table as CSV."
        )
    order = next((order for order, start in VERSION_4.items() if start.match(data)), None)
    listed = _version_4(data, order) if order else Version5(data).variables()
    found = list(islice(listed, MAX_COLUMNS + 1))
    if len(found) > MAX_COLUMNS:
        raise too_large(f"The file has more than {MAX_COLUMNS:,} variables")
    return [variable for variable in found if variable]


def _version_4(data: bytes, order: str) -> Iterator[Variable | None]:
    at = 0
    while at < len(data):
        code, rows, columns, is_complex, length = struct.unpack_from(f"{order}5I", data, at)
        name = data[at + 20 : at + 20 + length].rstrip(b"\0").decode("ascii")
        at += 20 + length
        stored = np.frombuffer(data, order + VERSION_4_NUMBERS[code // 10 % 10], rows * columns, at)
        values = stored.reshape((rows, columns), order="F")
        at += stored.nbytes * (2 if is_complex else 1)
        if is_complex or (code % 10 == VERSION_4_SPARSE and columns == 4):
            yield Variable(name, (rows, columns), partial(_refuse_complex, name))
        elif code % 10 == VERSION_4_TEXT:
            yield Variable(name, (rows, 1), partial(_texts, values))
        elif code % 10 == VERSION_4_SPARSE:
            # Each row is (row, column, value), from 1, and the last gives the shape.
            shape = int(values[-1, 0]), int(values[-1, 1])
            yield Variable(name, shape, partial(_dense, shape, values[:-1, 0] - 1, values[:-1, 1] - 1, values[:-1, 2]))
        else:
            yield Variable(name, (rows, columns), partial(values.astype, float))


class Version5:
    def __init__(self, data: bytes) -> None:
        self.order = BYTE_ORDERS[data[124:HEADER_BYTES]]
        self.body = memoryview(data)[HEADER_BYTES:]
        self.allowance = MAX_MATLAB_BYTES

    def variables(self) -> Iterator[Variable | None]:
        """None stands for a variable that is no part of a table."""
        structs, has_table = [], False
        for element in self.elements(self.body):
            matrix = self.describe(element)
            variable = self.variable(matrix.name, element)
            if matrix.kind == STRUCT and matrix.shape == (1, 1):
                structs.append(element)
            has_table = has_table or (variable is not None and max(variable.shape) > 1)
            yield variable
        # A struct must be unpacked to see its fields, so that is left for files with nothing else.
        if not has_table:
            for element in structs:
                yield from self.fields(element)

    def fields(self, element: Element) -> Iterator[Variable | None]:
        parts = self.matrix(self.unpack(element)).parts
        length, names = int(self.numbers(next(parts))[0]), next(parts).content
        for start, field in zip(range(0, len(names), length), parts, strict=True):
            yield self.variable(bytes(names[start : start + length]).partition(b"\0")[0].decode("ascii"), field)

    def variable(self, name: str, element: Element) -> Variable | None:
        matrix = self.describe(element)
        if not name or len(matrix.shape) != 2:
            return None
        rows, columns = matrix.shape
        if matrix.kind == CHAR:
            return Variable(name, (rows, 1), partial(self.load, name, element))
        if matrix.kind in (SPARSE, *NUMERIC) or (matrix.kind == CELL and 1 in matrix.shape):
            return Variable(name, (rows, columns), partial(self.load, name, element))
        return None

    def elements(self, data: memoryview) -> Iterator[Element]:
        at = 0
        while at < len(data):
            kind, size = struct.unpack_from(f"{self.order}2I", data, at)
            if kind >> 16:  # Up to four bytes share their eight with their type and size.
                yield Element(kind & 0xFFFF, data[at + 4 : at + 8][: kind >> 16])
                at += 8
                continue
            if at + 8 + size > len(data):
                raise ValueError("it ends early")
            yield Element(kind, data[at + 8 : at + 8 + size])
            at += 8 + size + (0 if kind == COMPRESSED else -size % 8)

    def describe(self, element: Element) -> Matrix:
        """A matrix from its first bytes, so without its parts."""
        if element.kind != COMPRESSED:
            return self.matrix(element)
        start = zlib.decompressobj().decompress(element.content, DESCRIPTION_BYTES)
        return self.matrix(Element(MATRIX, memoryview(start)[8:]))

    def unpack(self, element: Element) -> Element:
        if element.kind != COMPRESSED:
            return element
        _, size = struct.unpack(f"{self.order}2I", zlib.decompressobj().decompress(element.content, 8))
        self.allowance -= size
        if self.allowance < 0:
            raise too_large(f"The MATLAB file is larger than {MAX_MATLAB_BYTES // MB} MB unpacked")
        stream = zlib.decompressobj()
        content = stream.decompress(element.content, size + 16)
        if not stream.eof:  # The checksum is at the end.
            raise ValueError("a variable is not of its declared size")
        return next(self.elements(memoryview(content)))

    def matrix(self, element: Element) -> Matrix:
        if element.kind != MATRIX:
            raise ValueError("a variable is not a matrix")
        parts = self.elements(element.content)
        flags = int(self.numbers(next(parts))[0]) if element.content else 0
        if flags & 0xFF not in (CELL, STRUCT, CHAR, SPARSE, *NUMERIC):  # Objects are laid out in other ways.
            return Matrix(0, 0, (), "", parts)
        shape = tuple(map(int, self.numbers(next(parts))[:3]))
        if min(shape) < 0:
            raise ValueError("a size is negative")
        name = bytes(next(parts).content).decode("ascii")
        return Matrix(flags & 0xFF, flags, shape, name, parts)

    def numbers(self, element: Element) -> np.ndarray:
        return np.frombuffer(element.content, self.order + NUMBERS[element.kind])

    def characters(self, element: Element) -> np.ndarray:
        if element.kind == UTF8:
            return np.frombuffer(str(element.content, "utf-8").encode("utf-32-le"), "<u4")
        types = NUMBERS | {UTF16: "u2", UTF32: "u4"}
        return np.frombuffer(element.content, self.order + types[element.kind])

    def load(self, name: str, element: Element) -> np.ndarray:
        matrix = self.matrix(self.unpack(element))
        if matrix.flags & COMPLEX_FLAG:
            return _refuse_complex(name)
        if matrix.kind == CELL:
            cells = [self.cell(name, part) for part in islice(matrix.parts, max(matrix.shape))]
            return np.array(cells, object).reshape(matrix.shape)
        if matrix.kind == CHAR:
            return _texts(self.characters(next(matrix.parts)).reshape(matrix.shape, order="F"))
        if matrix.kind == SPARSE:
            return self.sparse(matrix)
        return self.numbers(next(matrix.parts)).reshape(matrix.shape, order="F").astype(float)

    def sparse(self, matrix: Matrix) -> np.ndarray:
        """The parts are each value's row, where each column starts among the values, and the values."""
        rows, starts = map(self.numbers, islice(matrix.parts, 2))
        rows = rows[: int(starts[-1])]
        check_size(cells=len(rows))
        columns = np.searchsorted(starts[: matrix.shape[1] + 1], np.arange(len(rows)), side="right") - 1
        # MATLAB gives logical values the wrong type, and all that are stored are true.
        values = np.ones(len(rows)) if matrix.flags & LOGICAL_FLAG else self.numbers(next(matrix.parts))
        return _dense(matrix.shape, rows, columns, values[: len(rows)])

    def cell(self, name: str, element: Element) -> str | None:
        matrix = self.matrix(element)
        if not element.content or 0 in matrix.shape:
            return None
        if matrix.kind != CHAR or matrix.shape[0] != 1:
            raise InputError(f"The cell array {shown(name)} holds more than labels. Save the data as matrices X and y.")
        return _texts(self.characters(next(matrix.parts))[None])[0, 0]


def _texts(codes: np.ndarray) -> np.ndarray:
    """A column with a text for each row of character codes."""
    check_size(cells=codes.size)
    texts = [row.astype("<u4").tobytes().decode("utf-32-le", "replace").strip("\0 ") for row in codes]
    return np.array([text or None for text in texts], object)[:, None]


def _dense(shape: tuple[int, ...], rows: np.ndarray, columns: np.ndarray, values: np.ndarray) -> np.ndarray:
    matrix = np.zeros(shape)
    matrix.flat[np.ravel_multi_index((rows.astype(int), columns.astype(int)), shape)] = values
    return matrix


def _refuse_complex(name: str) -> np.ndarray:
    raise InputError(f"The variable {shown(name)} holds complex numbers. Save its real and imaginary parts apart.")
