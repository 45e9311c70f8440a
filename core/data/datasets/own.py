"""A dataset from a user's table: good first guesses at what to use, and the points that a choice gives."""

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from ...errors import InputError
from ...inputs import Array
from ...model.losses import Task
from .generated import uniforms
from .points import Dataset, Origin, Points, plane_around

if TYPE_CHECKING:
    from pandas import DataFrame

MAX_POINTS = 2000
MAX_CLASSES = 50
#: Beyond these, squares overflow or a spread is lost in rounding.
LARGEST, FINEST = 1e60, 1e-60
_TARGET_NAME = re.compile(r"(y|yc|class(es)?|labels?|target|species|outcome|response|category|group)", re.I)
_COUNTER_NAME = re.compile(r"(row ?names?|id|index|no\.?|nr\.?|#)", re.I)


@dataclass(frozen=True)
class Selection:
    task: Task
    inputs: tuple[str, ...]
    target: str
    #: The labels of class +1 and class −1. With no second, all other labels are class −1.
    positive: str | None = None
    negative: str | None = None
    standardise: bool = True
    held_out: float = 0.25
    seed: int = 0


def is_numeric(table: "DataFrame", column: str) -> bool:
    return bool(table[column].dtype.kind == "f")


def _labels(table: "DataFrame", column: str) -> Array:
    """A column's values as text, with None for a gap."""
    show = (lambda value: repr(value + 0.0).removesuffix(".0")) if is_numeric(table, column) else str
    return np.array(
        [None if gap else show(v) for v, gap in zip(table[column], table[column].isna(), strict=True)], object
    )


def classes(table: "DataFrame", column: str) -> list[str]:
    """The labels, the likeliest class +1 first: the larger of two numbers, or else the most common."""
    found = table[column].value_counts(sort=False)
    if len(found) > MAX_CLASSES:
        raise InputError(
            f"“{column}” has {len(found):,} different values, too many for classes. "
            "Choose regression, or another target."
        )
    numeric = is_numeric(table, column)
    found = found.sort_index(ascending=False) if numeric else found.sort_values(ascending=False, kind="stable")
    return [repr(value + 0.0).removesuffix(".0") if numeric else str(value) for value in found.index]


def guess(table: "DataFrame", task: Task | None = None) -> Selection:
    distinct = table.nunique()
    columns = [c for c in table.columns if distinct[c] > 1 and not _COUNTER_NAME.fullmatch(c)] or list(table.columns)
    numeric = [c for c in columns if is_numeric(table, c)]
    named = [c for c in columns if _TARGET_NAME.fullmatch(c)]
    # A label column has few values, each used more than once, and leaves two numeric columns for the inputs.
    labels = [c for c in columns if distinct[c] <= min(10, max(2, len(table) // 2)) and len(set(numeric) - {c}) >= 2]
    labels = [c for c in labels if c in named or c not in numeric or distinct[c] == 2 or c in (columns[0], columns[-1])]
    continuous = any(c in numeric and c not in labels and c.lower() in ("y", "target") for c in named)
    task = task or ("classification" if labels and not (continuous and not set(labels) & set(named)) else "regression")
    if task == "classification":
        likely = labels or columns
        target = max(reversed(likely), key=lambda c: (c in named, c not in numeric, distinct[c] == 2))
    else:
        target = max(reversed(numeric or columns), key=lambda c: (c in named, distinct[c] > 10))
    inputs = sorted((c for c in numeric if c != target), key=lambda c: distinct[c] <= 2)
    spare = [c for c in table.columns if c != target and c not in inputs]
    return Selection(task, tuple([*inputs, *spare, target, target][: 2 if task == "classification" else 1]), target)


def _numbers(table: "DataFrame", column: str, role: str) -> Array:
    if not is_numeric(table, column):
        raise InputError(
            f"“{column}” holds text, so it cannot be {role}. Choose a column of numbers, or mend its cells."
        )
    return table[column].to_numpy(float)


def _signs(table: "DataFrame", chosen: Selection) -> tuple[Array, tuple[str, str]]:
    """+1, −1, 0 for another class, or NaN for a gap; and the names of the two classes."""
    labels, names = _labels(table, chosen.target), classes(table, chosen.target)
    if len(names) < 2:
        raise InputError(
            f"“{chosen.target}” has only one class. Choose a target with two or more, or add rows of another class."
        )
    positive = names[0] if chosen.positive is None else chosen.positive
    others = [name for name in names if name != positive]
    negative = others[0] if len(others) == 1 else chosen.negative
    if positive == negative:
        raise InputError("The two classes are the same. Choose another for class −1.")
    signs = np.where(labels == positive, 1.0, -1.0 if negative is None else -1.0 * (labels == negative))
    signs[np.array([label is None for label in labels])] = np.nan
    return signs, (f"{positive} (+1)", f"{'the rest' if negative is None else negative} (−1)")


def _shuffled(points: Points, seed: int) -> Array:
    """An order in which every leading part holds each class in its share, and the first of each comes early."""
    groups = np.zeros(len(points)) if points.labels is None else points.labels
    order, place = np.argsort(uniforms(seed, len(points)), kind="stable"), np.empty(len(points))
    for group in np.unique(groups):
        members = order[groups[order] == group]
        place[members] = np.arange(len(members)) / len(members)
    return order[np.argsort(place[order], kind="stable")]


def build(table: "DataFrame", chosen: Selection, name: str) -> Dataset:
    classify, columns = chosen.task == "classification", (*chosen.inputs, chosen.target)
    if len(table.columns) < len(columns):
        raise InputError(
            f"{chosen.task.capitalize()} needs {len(columns)} columns, and this table has {len(table.columns)}."
        )
    if len(set(columns)) < len(columns):
        raise InputError("The same column is chosen twice. Choose a different one for each input and for the target.")
    values = [_numbers(table, column, "an input") for column in chosen.inputs]
    target, names = _signs(table, chosen) if classify else (_numbers(table, chosen.target, "a regression target"), None)
    whole = np.column_stack([*values, target])
    wanted = target != 0 if classify else np.ones(len(table), bool)
    complete, rows = np.isfinite(whole).all(axis=1), table.index.to_numpy(int)
    used = wanted & complete
    if not used.any():
        raise InputError("Every row has a gap in one of these columns. Choose other columns.")
    points = Points(whole[used, :2], whole[used, 2] if classify else None, rows[used])
    if classify and np.ptp(whole[used, 2]) == 0:
        raise InputError("Only one class is left once rows with gaps are out. Choose other classes, or other inputs.")

    order, fitted = _shuffled(points, chosen.seed), max(2, round(len(points) * (1 - chosen.held_out)))
    train, test = (points.take(np.sort(part[:MAX_POINTS])) for part in np.split(order, [fitted]))
    for column, spread in zip(columns, np.ptp(train.xy, axis=0), strict=False):
        if spread == 0:
            raise InputError(
                f"“{column}” is the same in every training row, so it tells nothing. Choose another column."
            )
        if spread < FINEST or np.abs(points.xy).max() > LARGEST:
            raise InputError("Some values are too large or too small to compute with. Give them in other units.")
    plane = plane_around(train, (columns[0], columns[1]), chosen.standardise)
    origin = Origin(name, tuple(rows[wanted & ~complete].tolist()), min(fitted, len(points)))
    return Dataset(train, test, replace(plane, classes=names) if names else plane, origin)
