"""Python's files in three archives: the standard library and the packages that open a page, and what can come later."""

import io
import json
import zipfile
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

Files = Mapping[str, bytes]
#: The app looks for some of its own files, and Pyodide starts before anything can be fetched later.
WHOLE = ("representer/", "pyodide/", "_pyodide/")


class Archives(NamedTuple):
    stdlib: bytes
    packages: bytes
    later: bytes
    later_modules: list[str]


def _module(name: str) -> str:
    """The module that a file is, or else the package at the top that holds it."""
    if name.endswith((".pyc", ".so")):
        return name.partition(".")[0].replace("/", ".").removesuffix(".__init__")
    return name.partition("/")[0]


def _can_wait(name: str, imported: Collection[str]) -> bool:
    return not (name.startswith(WHOLE) or ".dist-info/" in name or _module(name) in imported)


def _zipped(files: Files, method: int = zipfile.ZIP_STORED) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return buffer.getvalue()


def _joined(files: Files) -> bytes:
    """A line of JSON with each file's name and size, then their contents. That is quick to unpack."""
    index = json.dumps([[name, len(content)] for name, content in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])


def archives(stdlib_zip: Path, folder: Path, imported: Collection[str]) -> Archives:
    """`folder` has the packages, and `imported` names the modules that opening every page took."""
    with zipfile.ZipFile(stdlib_zip) as archive:
        stdlib = {name: archive.read(name) for name in archive.namelist()}
    packages = {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()
    }
    later = {name: files.pop(name) for files in (stdlib, packages) for name in list(files) if _can_wait(name, imported)}
    # A folder with no __init__ is a package too.
    parents = {_module(name).partition(".")[0] for name in later}.difference(imported)
    modules = sorted({*map(_module, later), *parents})
    return Archives(_zipped(stdlib), _joined(packages), _zipped(later, zipfile.ZIP_DEFLATED), modules)
