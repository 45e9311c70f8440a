"""Turn what a caller passes into clean numbers and arrays, or say why that cannot be done."""

import math
from collections.abc import Hashable, Iterable, Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError

Array = NDArray[Any]
Labels = tuple[Hashable, ...]  # of a data frame's columns or rows

MAX_SPARSE_ENTRIES = 50_000_000  # 400 MB once the zeros are filled in


def number(name: str, value: object) -> float:
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    if isinstance(value, bool) or not isinstance(value, Real):
        raise InputError(f"{name} must be a number, not {value!r}.")
    try:
        result = float(value)
    except OverflowError:
        result = math.inf
    if not math.isfinite(result):
        raise InputError(f"{name} must be a finite number, not {result}.")
    return result


def positive(name: str, value: object) -> float:
    result = number(name, value)
    if result <= 0:
        raise InputError(f"{name} must be greater than 0, not {result:g}.")
    return result


def non_negative(name: str, value: object) -> float:
    result = number(name, value)
    if result < 0:
        raise InputError(f"{name} must be 0 or more, not {result:g}.")
    return result


def _dense(name: str, values: Any) -> Any:
    """A sparse matrix with its zeros filled in. Anything else is returned as it is."""
    if not hasattr(type(values), "todense"):
        return values
    if math.prod(values.shape) > MAX_SPARSE_ENTRIES:
        raise InputError(
            f"{name} is a sparse matrix of shape {values.shape}. It is used with its zeros filled in, so it can have "
            f"at most {MAX_SPARSE_ENTRIES:,} entries. Keep fewer rows or columns."
        )
    return values.todense()


def array(name: str, values: ArrayLike) -> Array:
    """A finite float copy of `values`, so that a caller's later edits cannot change a fit."""
    values = _dense(name, values)
    try:
        raw = np.asarray(values)
        if raw.dtype.kind in "cmM":
            raise TypeError(f"its type is {raw.dtype}")
        result = np.array(raw, dtype=float, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must be a rectangular array of real numbers: {error}") from None
    if isinstance(values, np.ma.MaskedArray):
        result[np.ma.getmaskarray(values)] = np.nan
    if not np.isfinite(result).all():
        row = np.argwhere(~np.isfinite(np.atleast_1d(result)))[0][0]
        raise InputError(f"{name} holds a NaN or an infinite value, first in row {row} (counting from 0).")
    return result


def points(name: str, values: ArrayLike, dimension: int | None = None, columns: Labels | None = None) -> Array:
    """An (n, d) array. `dimension` and `columns` describe the points that these will be compared with."""
    order = _column_order(name, column_labels(values), columns)
    result = array(name, values)
    if result.ndim != 2 or result.shape[1] == 0:
        hint = _flat_hint(name, values, len(result), dimension) if result.ndim == 1 and result.size else ""
        raise InputError(f"{name} must have shape (n, d), one row a point, but has shape {result.shape}.{hint}")
    if dimension is not None and result.shape[1] != dimension:
        raise InputError(f"{name} has {result.shape[1]} columns, where {dimension} were expected.")
    return result if order is None else result.take(order, axis=1)


def _flat_hint(name: str, values: ArrayLike, size: int, dimension: int | None) -> str:
    is_series = hasattr(values, "to_frame")
    as_column = "to_frame()" if is_series else "reshape(-1, 1)"
    as_row = "to_frame().T" if is_series else "reshape(1, -1)"
    many_points = f" For points with one input each, use {name}.{as_column}."
    one_point = f" For a single point, use {name}.{as_row}."
    if dimension is None:
        return many_points + one_point
    if dimension == 1:
        return many_points
    return one_point if size == dimension else f" Each point needs {dimension} values."


def column_labels(values: object) -> Labels | None:
    """The column names of a data frame, as pandas, polars and pyarrow give them."""
    # Asked of the type, since pandas offers each column as an attribute too.
    names = getattr(values, "column_names" if hasattr(type(values), "column_names") else "columns", None)
    return tuple(names) if isinstance(names, Iterable) else None


def _row_labels(values: object) -> Labels | None:
    index = getattr(values, "index", None)  # of a list, this is a method
    return tuple(index) if isinstance(index, Iterable) else None


def _match_by_position(first: Labels, second: Labels) -> bool:
    """Whether the labels agree, or one set is only pandas' default 0, 1, 2, … and the other is no shuffle of it."""
    # As text, since a missing label does not equal itself.
    if list(map(str, first)) == list(map(str, second)):
        return True
    is_default = any(list(map(str, labels)) == list(map(str, range(len(labels)))) for labels in (first, second))
    return is_default and set(first) != set(second)


def _column_order(name: str, found: Labels | None, expected: Labels | None) -> list[int] | None:
    """Where each expected column is, or None if they are to be taken as they come."""
    if found is None or expected is None or _match_by_position(found, expected):
        return None
    faults = []
    if missing := [label for label in expected if label not in found]:
        faults.append(f"it lacks {_listed(missing)}")
    if extra := [label for label in found if label not in expected]:
        faults.append(f"it also has {_listed(extra)}")
    if len(set(found)) < len(found) or len(set(expected)) < len(expected):
        faults.append("a name is repeated")
    if faults:
        raise InputError(
            f"{name} must have the columns {_listed(expected)}, but {' and '.join(faults)}. "
            f"To take its columns in the order given, whatever their names, pass numpy.asarray({name})."
        )
    return [found.index(label) for label in expected]


def _listed(labels: Sequence[Hashable]) -> str:
    shown = ", ".join(map(repr, labels[:5]))
    return f"{shown}, …" if len(labels) > 5 else shown


def require_same_rows(X: object, y: object, name: str = "y") -> None:
    """Rows are paired by position, which is seldom what was meant if their labels differ."""
    of_X, of_y = _row_labels(X), _row_labels(y)
    if of_X is not None and of_y is not None and not _match_by_position(of_X, of_y):
        raise InputError(
            f"{name}'s index differs from X's, in its labels or their order. To pair the rows by label, pass "
            f"{name}.loc[X.index]. To pair them by position, pass {name}.to_numpy()."
        )


def frozen(values: Array) -> Array:
    """`values`, made read-only: fits and datasets are cached and shared."""
    values.setflags(write=False)
    return values
