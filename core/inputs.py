"""Turn what a caller passes into clean numbers and arrays, or say why that cannot be done."""

import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError

Array = NDArray[Any]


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


def array(name: str, values: ArrayLike) -> Array:
    """A finite float copy of `values`, so that a caller's later edits cannot change a fit."""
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


def points(name: str, values: ArrayLike, dimension: int | None = None) -> Array:
    result = array(name, values)
    if result.ndim != 2 or result.shape[1] == 0:
        hint = f" For a single input, use {name}.reshape(-1, 1)." if result.ndim == 1 and result.size else ""
        raise InputError(f"{name} must have shape (n, d), one row a point, but has shape {result.shape}.{hint}")
    if dimension is not None and result.shape[1] != dimension:
        raise InputError(f"{name} has {result.shape[1]} columns, where {dimension} were expected.")
    return result


def frozen(values: Array) -> Array:
    """`values`, made read-only: fits and datasets are cached and shared."""
    values.setflags(write=False)
    return values
