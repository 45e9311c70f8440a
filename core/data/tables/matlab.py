"""The tables that a MAT-file's variables make: X beside y, Xval beside yval, and so on. Each counts as a sheet."""

import contextlib
from collections.abc import Iterator

import numpy as np

from ...errors import InputError
from . import matfile
from .grid import Draft, choose_sheet, listed, shown
from .limits import check_size
from .matfile import Variable


def sheet_names(data: bytes) -> list[str]:
    with _reporting_damage():
        return list(_sheets(matfile.variables(data)))


def read(data: bytes, sheet: str | int | None, notes: list[str]) -> Draft:
    with _reporting_damage():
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


@contextlib.contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        with np.errstate(invalid="ignore"):  # Any bytes may stand where a number should.
            yield
    except (InputError, MemoryError):
        raise
    except Exception:  # Damage shows in struct, zlib, numpy and lookups, each with errors of its own.
        raise InputError("The MATLAB file is damaged or cut short. Save it again, or export it as CSV.") from None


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
        largest = left.pop(max(left, key=lambda name: left[name].shape[0] * left[name].shape[1]))
        vectors = [v for v in left.values() if min(v.shape) == 1 and max(v.shape) in largest.shape]
        alike = [left.pop(v.name) for v in vectors if max(v.shape) == max(vectors[0].shape)]
        groups.append([largest, *alike])
    groups.sort(key=lambda group: (group[0].name.lower() != "x", "train" not in group[0].name.lower()))
    return {", ".join(v.name for v in group): group for group in groups}


def _partners(name: str) -> set[str]:
    """The name with an x turned into a y."""
    name = name.lower()[:64]  # MATLAB's own limit.
    return {f"{name[:i]}y{name[i + 1 :]}" for i, letter in enumerate(name) if letter == "x"}


def _side_by_side(group: list[Variable], notes: list[str]) -> Draft:
    # The last variable holds the labels, so it tells which way the points run in the others.
    last = group[-1]
    length = max(last.shape) if min(last.shape) == 1 else last.shape[0]
    for variable in group:
        if length not in variable.shape:
            raise InputError(
                f"{shown(variable.name)} is {variable.shape[0]:,} by {variable.shape[1]:,}, "
                f"but {shown(last.name)} has {length:,} rows. Give each point a row in both."
            )
    cells = sum(variable.shape[0] * variable.shape[1] for variable in group)
    check_size(length, cells // length, cells)
    draft = Draft([], list(range(1, length + 1)), [])
    for variable in group:
        values = variable.load()
        if len(values) != length:
            values = values.T
            if values.shape[1] > 1:
                notes.append(f"Each column of {shown(variable.name)} was read as a row, to match {shown(last.name)}.")
        width = values.shape[1]
        draft.names += [variable.name] if width == 1 else [f"{variable.name}{i + 1}" for i in range(width)]
        draft.columns += list(values.T)
    return draft
