"""Pyodide with the app and its packages, laid out in a folder, where Node can run it as a browser will."""

import shutil
import zipfile
from pathlib import Path

from ....ui.lessons.folder import lesson_files, published_text
from ...assets import ROOT
from .. import session
from . import packages
from .tools import program, run

PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
#: What the browser has of the app, with every data file in these folders.
APP = (
    "core",
    "ui",
    "pages",
    "docs/teaching.md",
    "hosts/__init__.py",
    "hosts/site/__init__.py",
    "hosts/site/later.py",
    "hosts/site/session.py",
)
#: Parts of the wheels that are for their developers, or for compiling against them.
UNUSED_FOLDERS = {"tests", "testing", "f2py", "include", "_examples", "_pyinstaller"}
UNUSED_ENDINGS = (".pyi", ".pxd", ".pyx", ".a", ".c", ".h", "_tests.cpython-314-wasm32-emscripten.so")


def _is_used(name: str) -> bool:
    top, *rest = name.split("/")
    if top.endswith(".dist-info"):
        return rest == ["METADATA"]  # where latex2mathml reads its own version
    return not (UNUSED_FOLDERS.intersection(rest) or name.endswith(UNUSED_ENDINGS))


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    else:
        shutil.copyfile(source, target)


class Runtime:
    def __init__(self, folder: Path) -> None:
        self.folder, self.pyodide = folder, folder / "pyodide"
        packages.npm_files(packages.PYODIDE, {name: self.pyodide / name for name in PYODIDE_FILES})
        for pin in packages.wheel_pins():
            with zipfile.ZipFile(packages.wheel(pin)) as wheel:
                wheel.extractall(folder / "packages", [name for name in wheel.namelist() if _is_used(name)])
        for name in APP:
            _copy(ROOT / name, self.app / name)

    @property
    def app(self) -> Path:
        return self.folder / "packages" / "representer"

    def add_lessons(self, folder: Path) -> None:
        """The students' copy of each lesson. Whatever else a lecturer keeps in that folder is not published."""
        target = self.app / session.LESSONS.resolve().relative_to(ROOT)
        target.mkdir()
        for page, file in lesson_files(folder).items():
            (target / f"{page}.md").write_text(published_text(file), encoding="utf-8")

    def run(self, purpose: str, script: Path) -> str:
        """What a script prints. It runs in this folder, and can import the app."""
        return run(purpose, program("node"), Path(__file__).with_name("python.mjs"), self.folder, script)
