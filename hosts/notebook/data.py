"""A user's X and y as a dataset, exactly as given: nothing is scaled, sampled or held out."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...core import InputError, inputs
from ...core.data.datasets import Dataset, Origin, Plane, Points, line_around, on_line, plane_around
from ...core.data.datasets.from_table import FINEST, LARGEST, MAX_POINTS
from ...core.data.datasets.undrawn import Undrawn
from ...core.inputs import Array
from ...core.model.losses import Task

#: Whole numbers with no more values than this are likelier to be classes than measurements.
FEW = 10
SIGNS = ("+1", "−1")


def _is_missing(value: object) -> bool:
    """A class may be called "None". But numpy writes a NaN among words as "nan"."""
    if isinstance(value, str):
        return value == "nan"
    return str(value) in ("None", "nan", "<NA>", "NaT")


def _column(y: Any, n: int) -> Array:
    try:
        values = np.asarray(y)
    except ValueError:
        raise InputError("y must be a flat list, with one value for each point.") from None
    if values.shape not in ((n,), (n, 1)):
        raise InputError(f"y must hold one value for each of the {n} points, but has shape {values.shape}.")
    missing = [_is_missing(value) for value in values.ravel()]
    if any(missing):
        raise InputError(f"y has a missing value, first in row {missing.index(True)} (counting from 0).")
    return np.array(values.ravel().tolist())  # so that a column of objects gets the type of what it holds


def _likely_task(y: Array) -> Task:
    distinct = len(set(y.tolist()))
    if y.dtype.kind not in "iuf" or distinct == 2:
        return "classification"
    is_whole = (y == np.rint(y)).all()
    return "classification" if is_whole and distinct <= min(FEW, len(y) / 2) else "regression"


def _signs(y: Array, names: tuple[str, str]) -> tuple[Array, tuple[str, str]]:
    """±1, and the names of +1 and −1. As in scikit-learn, the class that sorts last is +1."""
    if y.dtype.kind in "if" and (np.abs(y) == 1).all():
        return y, names
    classes = np.unique(y.astype(str) if y.dtype == object else y)
    if len(classes) != 2:
        raise InputError(
            f"The lab shows two classes, and y has {len(classes):,}. Keep the rows of two, or set one against the "
            f"rest with y == {classes[0].item()!r}. For a regression, pass a loss such as loss=EpsilonInsensitive()."
        )
    return np.where(y.astype(classes.dtype) == classes[1], 1, -1), (f"{classes[1]} (+1)", f"{classes[0]} (−1)")


def _titles(columns: inputs.Labels | None, y: object, task: Task, width: int) -> tuple[str, str]:
    names = [name for name in columns or () if isinstance(name, str)]
    if task == "classification" and width > 1:
        return (names[0], names[1]) if len(names) > 1 else ("x₁", "x₂")
    return names[0] if names else "x", str(getattr(y, "name", None) or "y")


def fingerprint(X: ArrayLike, y: ArrayLike) -> object:
    """A value that is equal for the same data under the same names."""
    table = inputs.points("X", X)
    values = _column(y, len(table))
    inputs.require_same_rows(X, y)
    return table.shape, table.tobytes(), values.tolist(), inputs.column_labels(X), getattr(y, "name", None)


def dataset(
    X: ArrayLike, y: ArrayLike, task: Task | None, columns: inputs.Labels | None = None, like: Plane | None = None
) -> Dataset:
    """With no `task`, y decides. `columns` names the inputs if X does not, and `like` the classes if y is ±1."""
    table = inputs.points("X", X)
    n, width = table.shape
    if not 0 < n <= MAX_POINTS:
        raise InputError(f"X has {n:,} points, and the lab shows 1 to {MAX_POINTS:,}. Pass a sample, or use fit alone.")
    values = _column(y, n)
    inputs.require_same_rows(X, y)
    task, rows, classes = task or _likely_task(values), np.arange(1, n + 1), SIGNS
    if task == "classification":
        signs, classes = _signs(values, like.classes if like else SIGNS)
        points, drawable = Points(table[:, :2] if width > 1 else on_line(table[:, 0]), signs, rows), width <= 2
    else:
        points, drawable = Points(np.column_stack([table[:, 0], inputs.array("y", values)]), None, rows), width == 1
    spread = np.ptp(points.xy, axis=0)
    if np.abs(points.xy).max() > LARGEST or (spread[spread > 0] < FINEST).any():
        raise InputError("Some values are too large or too small to compute with. Give them in other units.")
    titles = _titles(inputs.column_labels(X) or columns, y, task, width)
    is_line = task == "classification" and width == 1
    plane = line_around(points, titles[0], False) if is_line else plane_around(points, titles, standardise=False)
    plane = replace(plane, classes=classes)
    if not drawable:
        plane = Undrawn(plane.x, plane.y, classes, inputs=inputs.frozen(table))
    return Dataset(points, points.take(slice(0)), plane, Origin("Your X and y", (), n))
