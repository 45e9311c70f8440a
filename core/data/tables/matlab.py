"""The tables that a MAT-file's variables make: X beside y, Xval beside yval, and so on. Each counts as a sheet."""

import re

import numpy as np

from ...errors import InputError
from . import matfile
from .grid import Draft, choose_sheet, listed, reporting_damage, shown
from .limits import check_size
from .matfile import Variable

DAMAGED = "The MATLAB file is damaged or cut short. Save it again, or export it as CSV."
LABELS = re.compile("target|label", re.IGNORECASE)
#: A lone matrix with at most this many rows, and at least this many columns, has a point in each column.
FEW_ROWS, MANY_COLUMNS = 3, 10


def sheet_names(data: bytes) -> list[str]:
    with reporting_damage(DAMAGED), np.errstate(invalid="ignore"):  # Any bytes may stand where a number should.
        return list(_sheets(matfile.variables(data)))


def read(data: bytes, sheet: str | int | None, notes: list[str]) -> Draft:
    with reporting_damage(DAMAGED), np.errstate(invalid="ignore"):
        sheets = _sheets(matfile.variables(data))
        if not sheets:
            raise InputError(
                "The MATLAB file has no matrix of numbers. Save the data as matrices X and y, "
                "or export a table with writetable."
            )
        name = choose_sheet(list(sheets), sheet)
        draft = _side_by_side(sheets[name], notes)
    notes.append(f"The table is from the MATLAB variables {shown(name)}.")
    if others := [shown(other) for other in sheets if other != name]:
        notes.append(f"The other variables can be chosen as sheets: {listed(others)}.")
    return draft


def _sheets(variables: list[Variable]) -> dict[str, list[Variable]]:
    """The variables that belong together, the likeliest training set first."""
    left = {v.name: v for v in variables if min(v.shape) > 0 and max(v.shape) > 1}
    groups = []
    for x in list(left.values()):
        partners = _partners(x.name)
        y = next((v for v in left.values() if v.name.lower() in partners), None)
        if y and x.name in left:
            groups.append([left.pop(x.name), left.pop(y.name)])
    while left:
        inputs = [v for v in left.values() if not LABELS.search(v.name)] or list(left.values())
        largest = left.pop(max(inputs, key=lambda v: v.shape[0] * v.shape[1]).name)
        labels = [v for v in left.values() if min(v.shape) == 1 or LABELS.search(v.name)]
        fitting = [v for v in labels if max(v.shape) in largest.shape]
        alike = [left.pop(v.name) for v in fitting if max(v.shape) == max(fitting[0].shape)]
        groups.append([largest, *alike])
    groups.sort(key=lambda group: (group[0].name.lower() != "x", "train" not in group[0].name.lower()))
    return {", ".join(v.name for v in group): group for group in groups}


def _partners(name: str) -> set[str]:
    """The name with an x turned into a y."""
    name = name.lower()[:64]  # MATLAB's own limit.
    return {f"{name[:i]}y{name[i + 1 :]}" for i, letter in enumerate(name) if letter == "x"}


def _count_points(group: list[Variable]) -> int:
    """A point may be a row or a column of each variable, so their number is the longest side that all share."""
    first, last = group[0], group[-1]
    if len(group) == 1:
        rows, columns = first.shape
        return columns if rows == 1 or (rows <= FEW_ROWS and columns >= MANY_COLUMNS) else rows
    shared = set.intersection(*(set(variable.shape) for variable in group)) - {1}
    if not shared:
        sizes = [f"{shown(v.name)} is {v.shape[0]:,} by {v.shape[1]:,}" for v in (first, last)]
        raise InputError(f"{sizes[0]}, but {sizes[1]}. Give each point a row in both.")
    return max(shared)


def _side_by_side(group: list[Variable], notes: list[str]) -> Draft:
    length = _count_points(group)
    cells = sum(variable.shape[0] * variable.shape[1] for variable in group)
    check_size(length, cells // length, cells)
    draft = Draft([], list(range(1, length + 1)), [])
    for variable in group:
        values = variable.load()
        if len(values) != length:
            values = values.T
            if values.shape[1] > 1:
                notes.append(f"Each column of {shown(variable.name)} was read as a row.")
        width = values.shape[1]
        draft.names += [variable.name] if width == 1 else [f"{variable.name}{i + 1}" for i in range(width)]
        draft.columns += list(values.T)
    return draft
