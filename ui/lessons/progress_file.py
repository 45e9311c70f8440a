"""A student's progress as a file, since a browser may drop what it has stored. docs/links.md gives the format."""

import json
from collections.abc import Mapping
from typing import Literal, TypedDict

from ...core import InputError
from ..protocol.checking import matches, parsed
from ..state.fields import encodable
from ..storage import LAST

FORMAT, NAME = "representer-progress", "representer-progress.json"
MAX_BYTES = 1_000_000


class _File(TypedDict):
    format: str
    version: Literal[1]
    items: dict[str, str]


def progress_in(items: Mapping[str, str]) -> dict[str, str]:
    """Homework and drafts are not progress: they are other people's too, and have files of their own."""
    return {name: text for name, text in items.items() if "/" not in name or name.startswith("lesson/")}


def write(progress: Mapping[str, str]) -> str:
    return json.dumps({"format": FORMAT, "version": 1, "items": dict(progress)}, indent=1) + "\n"


def read(content: bytes) -> dict[str, str]:
    refusal = "That file was not opened: "
    if len(content) > MAX_BYTES:
        raise InputError(f"{refusal}a progress file has at most {MAX_BYTES:,} bytes")
    found = parsed(content)
    if not isinstance(found, dict) or found.get("format") != FORMAT:
        raise InputError(f"{refusal}it is not a progress file, such as {NAME}, or it was cut short")
    if not matches(found, _File):
        raise InputError(f"{refusal}it is damaged, or was saved by a newer release")
    return {encodable(name): encodable(text) for name, text in progress_in(found["items"]).items()}


def merged(here: Mapping[str, str], other: Mapping[str, str]) -> dict[str, str]:
    """Of a step that both have, the one with more answers counts, and of equals the one that is here."""
    return {
        name: text
        for name, text in other.items()
        if not here.get(name) or (name != LAST and _answers(text) > _answers(here[name]))
    }


def _answers(snapshot: str) -> int:
    return sum(key.startswith("guess") and ".typed" not in key for key in snapshot.split("&"))
