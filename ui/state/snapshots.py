"""A whole state as one line of text, for undo, the browser's history and the tab's storage.

It is written like a link, but holds every key that is not at its default. A large or private value goes into a file
of its own, which the snapshot names by its digest.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from ...core import InputError
from . import links
from .fields import Fault, Field, FileFormat, Private, defaults_of, encodable
from .values import State

MAX_LENGTH = 20_000
_FILE = re.compile(r"=(file-[0-9a-f]{16})")


def files_named(snapshot: str) -> list[str]:
    return _FILE.findall(snapshot)


def _keys(snapshot: str) -> dict[str, str]:
    return dict(parse_qsl(snapshot[:MAX_LENGTH], keep_blank_values=True))


def write_changes(fields: Mapping[str, Field], state: State) -> str:
    """A snapshot that names no file, for keeping beyond the tab."""
    changed = [f for key, f in fields.items() if state[key] != f.default and not isinstance(f, Private)]
    return urlencode({field.key: field.write(state[field.key]) for field in changed})


def read_changes(fields: Mapping[str, Field], text: str) -> tuple[dict[str, Any], list[Fault]]:
    return links.decode(fields, dict(parse_qsl(encodable(text), keep_blank_values=True)))


class Snapshots:
    """Writes and reads snapshots, and holds the files that they name."""

    def __init__(self) -> None:
        self.files: dict[str, str] = {}
        self._values: dict[tuple[str, str], Any] = {}  # by key and file

    def write(self, fields: Mapping[str, Field], state: State, onto: str = "") -> str:
        """Keys of `onto` that are not among `fields` belong to other pages of the store, and are kept."""
        keys = {key: text for key, text in _keys(onto).items() if key not in fields}
        for key, field in fields.items():
            if state[key] != field.default:
                keys[key] = self._write_file(key, field.file, state[key]) if field.file else field.write(state[key])
        return urlencode(sorted(keys.items()))

    def read(self, fields: Mapping[str, Field], snapshot: str) -> tuple[dict[str, Any], list[Fault]]:
        state, faults = defaults_of(fields), []
        for key, text in _keys(snapshot).items():
            if field := fields.get(key):
                try:
                    form = field.file if _FILE.fullmatch(f"={text}") else None
                    state[key] = self._read_file(key, form, text) if form else field.read(text)
                except InputError as error:
                    faults.append(Fault(key, str(error)))
        return state, faults

    def is_whole(self, snapshot: str) -> bool:
        return all(name in self.files for name in files_named(snapshot))

    def keep_only(self, snapshots: Iterable[str]) -> None:
        named = {name for snapshot in snapshots for name in files_named(snapshot)}
        self.files = {name: text for name, text in self.files.items() if name in named}
        self._values = {place: value for place, value in self._values.items() if place[1] in named}

    def _write_file(self, key: str, form: FileFormat, value: Any) -> str:
        for (_, name), known in self._values.items():
            if known is value:
                return name
        text = json.dumps(form.write(value), separators=(",", ":"))
        name = f"file-{hashlib.sha256(text.encode()).hexdigest()[:16]}"
        self.files[name], self._values[key, name] = text, value
        return name

    def _read_file(self, key: str, form: FileFormat, name: str) -> Any:
        if (key, name) not in self._values:
            try:
                self._values[key, name] = form.read(json.loads(self.files[name]))
            except (KeyError, TypeError, ValueError, AttributeError, OverflowError, RecursionError):
                raise InputError("this tab's storage no longer holds it") from None
        return self._values[key, name]
