"""Weka's ARFF, dense or sparse, and KEEL, which is ARFF with ranges and a few more declarations."""

import re
from typing import NamedTuple

import numpy as np

from ...errors import InputError
from .cells import PLAIN, join_surrogates, parse, parse_all
from .grid import Draft, Grid, Line, Row, shown
from .limits import check_size

QUOTED = "|".join(rf"{q}(?:[^{q}\\]|\\.|{q}{q})*+{q}" for q in "'\"")
IS_QUOTED = re.compile(QUOTED).fullmatch
ATTRIBUTE = re.compile(rf"@attribute\s++({QUOTED}|[^\s{{]++)\s*+(.+)", re.IGNORECASE)
# A separator and the cell after it. A cell keeps its quotes at first, since ? is a gap and '?' is a label.
CELLS = {
    ",": re.compile(rf",\s*+((?:{QUOTED})(?=\s*+(?:,|$))|[^,]*+)"),
    "\t": re.compile(rf"\t *+((?:{QUOTED})(?= *+(?:\t|$))|[^\t]*+)"),
    " ": re.compile(rf"\s++((?:{QUOTED})(?!\S)|\S*+)"),
}
SPARSE_CELL = re.compile(rf"\s*+(\d{{1,9}})\s++({QUOTED}|[^,]++)\s*+(?:,|$)")
ESCAPE = re.compile(r"""\\(u[0-9a-fA-F]{4}|[0-3][0-7]{2}|[tnrbf\\'"% ,])|''|"{2}""")
CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "b": "\b", "f": "\f"}
GAPS = ("?", "<null>", "")


class Attribute(NamedTuple):
    name: str
    kind: str
    labels: list[str]  # As written between the braces.

    @property
    def omitted(self) -> str:
        """What a sparse row means by leaving it out."""
        return self.labels[0] if self.labels else "0"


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
    omitted = [attribute.omitted for attribute in attributes]
    for number, line in remaining:
        cells = _sparse(number, line, omitted) if line[0] == "{" else _dense(number, line, attributes)
        grid.add(Row(number, cells))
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
    labels = []
    if kind[0] == "{":
        inner = match[2][1:].removesuffix("}")
        labels = _split(inner, ",")
        if len(labels) == 1:  # Spaces may part the labels, or belong to the only one.
            labels = _split(inner, " ") + labels
    return Attribute(_unquoted(match[1]), kind[0], labels)


def _split(line: str, separator: str) -> list[str]:
    return [cell.strip() for cell in CELLS[separator].findall(separator + line.strip())]


def _unquoted(cell: str) -> str:
    if not IS_QUOTED(cell):
        return cell

    def meaning(match: re.Match[str]) -> str:
        escape = match[1]
        if escape is None:  # A doubled quote, which is one only if it is of the enclosing kind.
            return cell[0] if match[0][0] == cell[0] else match[0]
        if len(escape) == 1:
            return CONTROLS.get(escape, escape)
        return chr(int(escape[1:], 16) if escape[0] == "u" else int(escape, 8))

    return join_surrogates(ESCAPE.sub(meaning, cell[1:-1]))


def _dense(number: int, line: str, attributes: list[Attribute]) -> list[str]:
    for separator in CELLS:
        cells = _split(line.removesuffix(","), separator)
        is_open = '"' in line and any(cell[:1] == '"' and cell.count('"') == 1 for cell in cells)
        if len(cells) == len(attributes) and not is_open:
            return cells
        if separator == "," and len(cells) > 1:
            break
    raise InputError(f"Line {number} does not have the {len(attributes)} values that are declared: {shown(line)}.")


def _sparse(number: int, line: str, omitted: list[str]) -> list[str]:
    cells = list(omitted)
    inner, at = line[1:-1].strip(), 0
    while (match := SPARSE_CELL.match(inner, at)) and int(match[1]) < len(cells):
        cells[int(match[1])], at = match[2].strip(), match.end()
    if at < len(inner) or line[-1] != "}":
        raise InputError(
            f"Line {number} is not a sparse row of {{index value, …}} with indices below {len(cells)}: {shown(line)}."
        )
    return cells


def _column(attribute: Attribute, cells: list[str], numbers: list[int]) -> np.ndarray:
    """The declared type decides, so that a declared label "NA" stays a label."""
    if attribute.kind in ("numeric", "real", "integer"):
        return _numeric(attribute, cells, numbers)
    texts = {cell: _unquoted(cell) for cell in dict.fromkeys(cells) if cell not in GAPS}
    labels = {_unquoted(label) for label in attribute.labels if label}
    values = {float(label) for label in labels} if _are_numbers(labels) else set()
    for cell, text in texts.items():
        if labels and text not in labels and not (PLAIN["."](text) and float(text) in values):
            raise InputError(
                f"Line {numbers[cells.index(cell)]} has {shown(text)}, which is not declared for the column "
                f"{shown(attribute.name)}. Correct it, or add it to the values in braces."
            )
    return np.array([texts.get(cell) for cell in cells], object).astype(float if values else object)


def _are_numbers(labels: set[str]) -> bool:
    """Whether nothing is lost by reading these as numbers, as it would be for 007, or for 1 beside 1.0."""
    plain = all(PLAIN["."](label) and not re.match(r"[-+]?0\d", label) for label in labels)
    return plain and len({float(label) for label in labels}) == len(labels)


def _numeric(attribute: Attribute, cells: list[str], numbers: list[int]) -> np.ndarray:
    cells = [_unquoted(cell).strip() for cell in cells]
    if (values := parse_all(cells, ".")) is None:
        i = next(i for i, cell in enumerate(cells) if parse(cell, ".") is None)
        raise InputError(
            f"Line {numbers[i]} has {shown(cells[i])} in the numeric column {shown(attribute.name)}. "
            "Write a number, or ? for a missing value."
        )
    return np.array(values)
