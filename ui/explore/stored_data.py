"""Points and uploads as plain JSON, as experiment files and the tab's storage hold them. Reading checks everything."""

from dataclasses import asdict
from typing import Any

import numpy as np

from ...core import InputError, inputs
from ...core.data.datasets import Dataset, Dimension, Line, Origin, Plane, Points
from ...core.data.datasets.from_table import FINEST, LARGEST, MAX_POINTS
from ..state.fields import encodable


def write_points(points: Points) -> dict[str, Any]:
    arrays = {"xy": points.xy, "labels": points.labels, "rows": points.rows}
    return {name: None if values is None else values.tolist() for name, values in arrays.items()}


def write_dataset(dataset: Dataset) -> dict[str, Any]:
    assert dataset.origin
    parts = {"train": write_points(dataset.train), "test": write_points(dataset.test)}
    plane = asdict(dataset.plane) | ({"y": None} if isinstance(dataset.plane, Line) else {})
    return parts | {"plane": plane, "origin": asdict(dataset.origin)}


def require(holds: object, fault: str) -> None:
    if not holds:
        raise InputError(fault)


def read_text(value: object) -> str:
    require(isinstance(value, str), "a name is not text")
    return encodable(str(value))


def read_points(plain: dict[str, Any]) -> Points:
    xy = inputs.array("xy", plain["xy"])
    require(xy.shape == (0,) or (xy.ndim == 2 and xy.shape[1] == 2), "the points are not pairs")
    require(len(xy) <= MAX_POINTS and np.abs(xy).max(initial=0) <= LARGEST, "the points are too many or too far out")
    labels, rows = (None if plain[key] is None else inputs.array(key, plain[key]) for key in ("labels", "rows"))
    require(
        labels is None or (labels.shape == (len(xy),) and (np.abs(labels) == 1).all()),
        "the labels are not one ±1 a point",
    )
    require(
        rows is None or (rows.shape == (len(xy),) and ((rows >= 0) & (rows < 1e9)).all()),
        "the rows do not match the points",
    )
    return Points(xy, labels, rows)


def _dimension(plain: dict[str, Any]) -> Dimension:
    low, high, centre, scale, decimals = (
        inputs.number(key, plain[key]) for key in ("low", "high", "centre", "scale", "decimals")
    )
    sane = max(map(abs, (low, high, centre, scale))) <= 10 * LARGEST and min(high - low, scale) >= FINEST / 100
    require(sane and abs(decimals) < 80, "an axis has no usable range")
    return Dimension(read_text(plain["title"]), low, high, centre, scale, int(decimals))


def _origin(plain: dict[str, Any]) -> Origin:
    own_test = read_text(plain.get("test_name", "")), int(plain.get("test_left_out", 0))
    return Origin(read_text(plain["name"]), tuple(map(int, plain["gaps"])), int(plain["available"]), *own_test)


def read_dataset(plain: dict[str, Any]) -> Dataset:
    plane, origin = plain["plane"], plain["origin"]
    train, test = read_points(plain["train"]), read_points(plain["test"])
    require(train.task == test.task, "the training and test points are for different tasks")
    require(len(train), "it has no training points")
    positive, negative = map(read_text, plane["classes"])
    if plane["y"] is None:
        require(train.labels is not None, "points with one axis need labels")
        axes: Plane = Line(_dimension(plane["x"]), classes=(positive, negative))
    else:
        axes = Plane(_dimension(plane["x"]), _dimension(plane["y"]), (positive, negative))
    return Dataset(train, test, axes, _origin(origin))
