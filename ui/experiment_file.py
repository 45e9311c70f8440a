"""The experiment file: everything that a link holds, and the points that it cannot. docs/exports.md has the format."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np

from representer.core import InputError, inputs
from representer.core.data.datasets import Dataset, Dimension, Origin, Plane, Points
from representer.core.data.datasets.own import FINEST, LARGEST, MAX_POINTS

from . import links
from .experiment import FIELDS, settle
from .fields import State

FORMAT, VERSION = "representer-experiment", 1
PAGES = ("lab", "studio", "compare", "path")


class Opened(NamedTuple):
    page: str
    query: dict[str, str]
    #: The keys that no link holds.
    private: State


def _plain(points: Points) -> dict[str, Any]:
    arrays = {"xy": points.xy, "labels": points.labels, "rows": points.rows}
    return {name: None if values is None else values.tolist() for name, values in arrays.items()}


def write(page: str, query: Mapping[str, str], state: State) -> str:
    own, edited = state["upload"] if state["data"] == "upload" else None, state["points"]
    upload = own and {
        "train": _plain(own.train),
        "test": _plain(own.test),
        "plane": asdict(own.plane),
        "origin": asdict(own.origin),
    }
    settings = {key: text for key, text in query.items() if key not in ("v", "points")}
    points = None if edited is None else _plain(edited)
    return json.dumps(
        {"format": FORMAT, "version": VERSION, "page": page, "settings": settings, "points": points, "upload": upload}
    )


def is_one(data: bytes) -> bool:
    """Any JSON object is taken for one, so that a damaged file gets this module's reasons and not a table's."""
    return data.lstrip(b"\xef\xbb\xbf \t\r\n")[:1] == b"{" or FORMAT.encode("utf-16-le") in data[:200]


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise InputError(fault)


def _text(value: object) -> str:
    _require(isinstance(value, str), "a name is not text")
    return str(value).encode(errors="replace").decode()


def _points(plain: dict[str, Any]) -> Points:
    xy = inputs.array("xy", plain["xy"])
    _require(xy.shape == (0,) or (xy.ndim == 2 and xy.shape[1] == 2), "the points are not pairs")
    _require(len(xy) <= MAX_POINTS and np.abs(xy).max(initial=0) <= LARGEST, "the points are too many or too far out")
    labels, rows = (None if plain[key] is None else inputs.array(key, plain[key]) for key in ("labels", "rows"))
    _require(
        labels is None or (labels.shape == (len(xy),) and (np.abs(labels) == 1).all()),
        "the labels are not one ±1 a point",
    )
    _require(
        rows is None or (rows.shape == (len(xy),) and ((rows >= 0) & (rows < 1e9)).all()),
        "the rows do not match the points",
    )
    return Points(xy, labels, rows)


def _dimension(plain: dict[str, Any]) -> Dimension:
    low, high, centre, scale, decimals = (
        inputs.number(key, plain[key]) for key in ("low", "high", "centre", "scale", "decimals")
    )
    sane = max(map(abs, (low, high, centre, scale))) <= 10 * LARGEST and min(high - low, scale) >= FINEST / 100
    _require(sane and abs(decimals) < 80, "an axis has no usable range")
    return Dimension(_text(plain["title"]), low, high, centre, scale, int(decimals))


def _upload(plain: dict[str, Any]) -> Dataset:
    plane, origin, (train, test) = plain["plane"], plain["origin"], (_points(plain[key]) for key in ("train", "test"))
    _require(train.task == test.task, "the training and test points are for different tasks")
    _require(len(train), "it has no training points")
    positive, negative = map(_text, plane["classes"])
    axes = Plane(_dimension(plane["x"]), _dimension(plane["y"]), (positive, negative))
    return Dataset(
        train, test, axes, Origin(_text(origin["name"]), tuple(map(int, origin["gaps"])), int(origin["available"]))
    )


def _opened(content: dict[str, Any]) -> Opened:
    _require(content["page"] in PAGES, "it names no page of this app")
    query = {"v": links.VERSION} | {key: _text(text) for key, text in content["settings"].items()}
    readers = {"points": _points, "upload": _upload}
    private = {key: None if content[key] is None else read(content[key]) for key, read in readers.items()}
    state, faults = links.decode(FIELDS, {key: text for key, text in query.items() if key in FIELDS})
    faults += settle(state | private)[1]
    _require(not faults, "; ".join(faults))
    return Opened(content["page"], query, private)


def read(data: bytes) -> Opened:
    """All of it, or an `InputError`: a file is never half opened."""
    try:
        content = json.loads(data)
    except (ValueError, RecursionError):
        raise InputError(
            "This starts like an experiment file, but it is not whole JSON. It is damaged or cut short."
        ) from None
    _require(
        isinstance(content, dict) and content.get("format") == FORMAT,
        "This JSON file is not a Representer experiment. For data, use CSV or xlsx.",
    )
    version = content.get("version")
    _require(type(version) is int and version >= 1, "This experiment file is damaged: it has no version.")
    _require(
        version <= VERSION, f"This file has format version {version}, from a newer Representer. Upgrade to open it."
    )
    try:
        return _opened(content)
    except InputError as error:
        raise InputError(f"This experiment file is damaged: {str(error).rstrip('.')}.") from None
    except KeyError as error:
        raise InputError(f"This experiment file is damaged: {error} is missing.") from None
    except (TypeError, ValueError, AttributeError, OverflowError):
        raise InputError("This experiment file is damaged: one of its parts is of the wrong kind.") from None
