"""A test set from a second table. It is read as the training table was, and has no say in the scaling or the labels."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...errors import InputError
from ...inputs import Array
from ..tables.grid import listed, shown
from ..tables.table import Table
from . import from_table
from .from_table import LARGEST, MAX_POINTS, Selection
from .points import Dataset, Points

#: As in "Xval, yval", "test_x" and "Validation set", but not in "Intervals" or "Latest".
_HELD_OUT_NAME = re.compile(r"(^x?|[^a-z])(val(id(ation)?)?|test(ing)?|cv|hold.?out)(x|set|data|[^a-z]|$)")


class Matched(NamedTuple):
    """A dataset with its test set, and how that was read. Rows are those of the test table."""

    dataset: Dataset
    #: For each chosen column of the training table, the test table's.
    columns: dict[str, str]
    gaps: list[int]
    #: The labels that the training table lacks, and the rows that have them.
    unseen: list[str]
    unseen_rows: list[int]
    #: How many rows could have been used. Past `MAX_POINTS`, a sample is.
    available: int


def likely_sheets(names: list[str]) -> list[str]:
    """Those that are called a test or a validation set, the validation sets first: one chooses C by those."""
    called_so = [name for name in names if _HELD_OUT_NAME.search(name.lower())]
    return sorted(called_so, key=lambda name: "test" in name.lower())


def _own_names(table: Table) -> list[str]:
    """A name that was made up for a column only tells its place."""
    return [name for place, name in enumerate(table.names, 1) if name != f"Column {place}"]


def _namesake(name: str, table: Table) -> str | None:
    names = _own_names(table)
    return name if name in names else next((other for other in names if other.casefold() == name.casefold()), None)


def _partner(name: str, train: Table, test: Table) -> str:
    """The column of the same name, or else of the same place if the tables are equally wide and its name allows."""
    if name in _own_names(train) and (namesake := _namesake(name, test)):
        return namesake
    widths = len(test.names), len(train.names)
    if widths[0] != widths[1]:
        reason = "the two tables have {} and {} columns".format(*widths)
    else:
        beside = test.names[train.names.index(name)]
        if beside not in _own_names(test) or not _namesake(beside, train):
            return beside
        reason = f"its place holds {shown(beside)}"
    raise InputError(
        f"No column of the test set can stand for {shown(name)}: none has that name, and {reason}. "
        f"Its columns are {listed([shown(other) for other in test.names])}. "
        "Give it the same names as the training set, or the same columns in the same order, with the target."
    )


def _numbers(test: Table, column: str) -> Array:
    numbers = test.numbers(column)
    if numbers is None:
        raise InputError(f"In the test set {shown(column)} holds text, where the training set has numbers.")
    return numbers


def _signs(train: Table, test: Table, chosen: Selection, column: str) -> tuple[Array, Array]:
    """As `from_table.signs`; and each row's label where the training table lacks it, else None."""
    known = from_table.classes(train, chosen.target)
    are_words = train.numbers(chosen.target) is None and test[column].dtype == object
    labels = test[column] if are_words else from_table.labels_in(test, column)
    unseen = np.array([None if label in known else label for label in labels], object)
    if not set(known) & set(labels) and any(unseen):
        found = listed([shown(label) for label in dict.fromkeys(unseen) if label])
        raise InputError(
            f"The test set's labels are {found}, and the training set's are {listed([shown(k) for k in known])}. "
            "Write them alike."
        )
    signs = from_table.signs(labels, *from_table.two_classes(train, chosen))
    return np.where(unseen.astype(bool), 0, signs), unseen


def build(train: Table, test: Table, chosen: Selection, name: str, test_name: str) -> Matched:
    """None of `train` is held out."""
    dataset = from_table.build(train, replace(chosen, held_out=0), name)
    columns = {column: _partner(column, train, test) for column in (*chosen.inputs, chosen.target)}
    if len(set(columns.values())) < len(columns):
        raise InputError("Two chosen columns match the same one of the test set. Give both tables the same names.")
    values = [_numbers(test, columns[column]) for column in chosen.inputs]
    if chosen.task == "classification":
        target, unseen = _signs(train, test, chosen, columns[chosen.target])
    else:
        target, unseen = _numbers(test, columns[chosen.target]), np.full(len(test), None)
    points, gaps = from_table.usable(values, target, test.rows, chosen.task)
    _check(points, bool(gaps))
    sample = points.take(np.sort(from_table.shuffled(points)[:MAX_POINTS]))
    unseen_rows = test.rows[unseen.astype(bool)].tolist()
    assert dataset.origin
    origin = replace(dataset.origin, test_name=test_name, test_left_out=len(gaps) + len(unseen_rows))
    labels = [label for label in dict.fromkeys(unseen) if label]
    return Matched(replace(dataset, test=sample, origin=origin), columns, gaps, labels, unseen_rows, len(points))


def _check(points: Points, has_gaps: bool) -> None:
    if not len(points):
        reason = "each has a gap in a chosen column" if has_gaps else "none is of the two chosen classes"
        raise InputError(f"No row of the test set can be used: {reason}.")
    if np.abs(points.xy).max() > LARGEST:
        raise InputError("Some values of the test set are too large to compute with.")
