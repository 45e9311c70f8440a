"""Imports the modules that no page needs in order to open. They come in a zip file of their own, behind the rest."""

import encodings.cp437  # noqa: F401 (zipfile reads names with it, so it cannot be in the zip file)
import io
import sys
import zipfile
from collections.abc import Callable, Iterable
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from ...ui.host import WorkLost

NO_DOWNLOAD = "A part of the app could not be downloaded. Check your connection, and try again."


class LaterFinder:
    def __init__(self, names: Iterable[str], download: Callable[[], Iterable[int]], folder: Path) -> None:
        """`download` waits for the zip file, and gives no bytes if it fails."""
        self._names, self._download, self._folder = set(names), download, folder

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self._names:
            return None
        if not self._folder.exists():
            try:
                zipfile.ZipFile(io.BytesIO(bytes(self._download()))).extractall(self._folder)
            except zipfile.BadZipFile:
                raise WorkLost(NO_DOWNLOAD) from None
        return PathFinder.find_spec(name, [str(self._folder.joinpath(*name.split(".")[:-1]))])


def install(names: Iterable[str], download: Callable[[], Iterable[int]]) -> None:
    sys.meta_path.append(LaterFinder(names, download, Path("/later")))
