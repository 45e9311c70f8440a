"""Weka's ARFF, dense or sparse, and KEEL, which is ARFF with ranges and a few more declarations."""

import re
from typing import NamedTuple

import numpy as np

from ...errors import InputError
from .cells import PLAIN, parse, parse_all
from .grid import Grid, Line, Row, Draft, shown
from .limits import check_size
from .splitting import SPACES, split

QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
ATTRIBUTE = re.compile(rf"@attribute\s++({QUOTED}|[^\s{{]++)\s*+(.+)", re.IGNORECASE)
SPARSE_CELL = re.compile(rf"\s*+(\d{{1,9}})\s++({QUOTED}|[^,]++)\s*+(?:,|$)")
GAPS = ("?", "<null>", "")


class Attribute(NamedTuple):
    name: str
    kind: str
    omitted: str  # What a sparse row means by leaving it out.


def recognises(lines: list[Line]) -> bool:
    first = next((line for _, line in lines if not line.lstrip().startswith(("%", "#"))), "")
    return bool(re.match(r"\s*@(relation|attribute)(\s|$)", first, re.IGNORECASE))


def read(lines: list[Line], notes: list[str]) -> Draft:
    remaining = ((number, text) for number, line in lines if (text := _without_comment(line)))
    attributes = []
    for number, line in remaining:
        if line.lower().startswith("@data"):
            break
        if line.lower().startswith("@attribute"):
            attributes.append(_attribute(number, line))
            check_size(columns=len(attributes))
        elif not line.startswith(("@", "#")):
            raise InputError(f"Line {number} is not a declaration: {shown(line)}. Put @data above the rows of data.")
    if not attributes:
        raise InputError("The ARFF file declares no columns. Each needs an @attribute line.")
    grid = Grid()
    for number, line in remaining:
        grid.add(Row(number, (_sparse if line[0] == "{" else _dense)(number, line, attributes)))
    numbers, rows = [row.number for row in grid.rows], [row.cells for row in grid.rows]
    notes.append("The file is ARFF or KEEL, so its declarations name the columns.")
    columns = [_column(attribute, [cells[i] for cells in rows], numbers) for i, attribute in enumerate(attributes)]
    return Draft([attribute.name for attribute in attributes], numbers, columns)


def _without_comment(line: str) -> str:
    if "%" in line:
        line = re.sub(r"""('(?:[^'\\]|\\.)*'?|"(?:[^"\\]|\\.)*"?)|(?<!\S)%.*""", r"\1", line)
    return line.strip()


def _attribute(number: int, line: str) -> Attribute:
    match = ATTRIBUTE.fullmatch(line)
    kind = match and re.match(r"\{|numeric|real|integer|string|date", match[2].lower())
    if not match or not kind:
        raise InputError(
            f"Line {number} declares no column that can be read: {shown(line)}. "
            "Give a name, then numeric, string, date or a list of values in braces."
        )
    omitted = split(match[2].strip("{}"), ",")[0][0] if kind[0] == "{" else "0"
    return Attribute(_unquoted(match[1]), kind[0], omitted)


def _unquoted(text: str) -> str:
    return split(text, "")[0][0]


def _dense(number: int, line: str, attributes: list[Attribute]) -> list[str]:
    for separator in ",", "\t", SPACES:
        cells, is_open = split(line.removesuffix(","), separator)
        if len(cells) == len(attributes) and not is_open:
            return cells
        if separator == "," and len(cells) > 1:
            break
    raise InputError(f"Line {number} does not have the {len(attributes)} values that are declared: {shown(line)}.")


def _sparse(number: int, line: str, attributes: list[Attribute]) -> list[str]:
    cells = [attribute.omitted for attribute in attributes]
    inner, at = line[1:-1].strip(), 0
    while (match := SPARSE_CELL.match(inner, at)) and int(match[1]) < len(cells):
        cells[int(match[1])], at = _unquoted(match[2]), match.end()
    if at < len(inner) or line[-1] != "}":
        raise InputError(
            f"Line {number} is not a sparse row of {{index value, …}} with indices below {len(cells)}: {shown(line)}."
        )
    return cells


def _column(attribute: Attribute, cells: list[str], numbers: list[int]) -> np.ndarray:
    """The declared type decides, so that a declared label "NA" stays a label."""
    if attribute.kind in ("string", "date") or (
        attribute.kind == "{" and not all(cell in GAPS or PLAIN["."](cell) for cell in set(cells))
    ):
        return np.array([None if cell in GAPS else cell for cell in cells], dtype=object)
    if (values := parse_all(cells, ".")) is None:
        i = next(i for i, cell in enumerate(cells) if parse(cell, ".") is None)
        raise InputError(
            f"Line {numbers[i]} has {shown(cells[i])} in the numeric column {shown(attribute.name)}. "
            "Write a number, or ? for a missing value."
        )
    return np.array(values)
