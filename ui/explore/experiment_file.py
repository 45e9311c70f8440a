"""The experiment file: everything that a link holds, and the points that it cannot. docs/links.md has the format."""

import json
from collections.abc import Mapping
from typing import Any, cast

from ...core import InputError
from ..page import Navigation
from ..protocol.checking import parsed
from ..state import links
from . import EXPLORE_PAGES
from .keys import FIELDS, TYPED, UPLOAD, ExperimentState, defaults, reconcile
from .stored_data import read_dataset, read_points, read_text, require, write_dataset, write_points

FORMAT, VERSION = "representer-experiment", 1


def write(page: str, query: Mapping[str, str], state: ExperimentState) -> str:
    points, upload = state["points"], state["upload"]
    if state["data"] == TYPED:  # in full, even if they were too many for the link
        query = {**query, "rows": FIELDS["rows"].write(state["rows"])}
    content = {
        "format": FORMAT,
        "version": VERSION,
        "page": page,
        "settings": {key: text for key, text in query.items() if key not in ("v", "points")},
        "points": None if points is None else write_points(points),
        "upload": write_dataset(upload) if upload and state["data"] == UPLOAD else None,
    }
    return json.dumps(content)


def is_one(data: bytes) -> bool:
    """Any JSON object is taken for one, so that a damaged file gets this module's reasons and not a table's."""
    return data.lstrip(b"\xef\xbb\xbf \t\r\n")[:1] == b"{" or FORMAT.encode("utf-16-le") in data[:200]


def _opened(content: dict[str, Any]) -> Navigation:
    require(content["page"] in EXPLORE_PAGES, "it names no page of this app")
    query = {"v": links.VERSION} | {key: links.bounded(read_text(text)) for key, text in content["settings"].items()}
    readers = {"points": read_points, "upload": read_dataset}
    private = {key: None if content[key] is None else read(content[key]) for key, read in readers.items()}
    given, faults = links.decode(FIELDS, {key: text for key, text in query.items() if key in FIELDS})
    faults += reconcile(cast(ExperimentState, defaults(*FIELDS) | given | private))[1]
    require(not faults, "; ".join(map(str, faults)))
    return Navigation(content["page"], query, values=private)


def read(data: bytes) -> Navigation:
    """All of it, or an `InputError`: a file is never half opened."""
    content = parsed(data)
    if content is None:
        raise InputError("This starts like an experiment file, but it is not whole JSON. It is damaged or cut short.")
    require(
        isinstance(content, dict) and content.get("format") == FORMAT,
        "This JSON file is not a Representer experiment. For data, use CSV or xlsx.",
    )
    version = content.get("version")
    require(type(version) is int and version >= 1, "This experiment file is damaged: it has no version.")
    require(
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
