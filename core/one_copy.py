"""In a clone, `core` and `representer.core` are one folder. This makes them one set of modules too.

Otherwise there would be two of each class, and a loss made with one would be no loss to the other.
"""

import sys
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType


class _Alias(Loader):
    """Imports `core.x` as `representer.core.x`."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        is_ours = name.startswith("core.") and find_spec(f"representer.{name}")
        return ModuleSpec(name, self) if is_ours else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(f"representer.{module.__name__}")


def share() -> None:
    """Nothing is done if `representer` is missing, or is another copy of the project."""
    twin = find_spec("representer") and find_spec("representer.core")
    if twin and twin.origin and Path(twin.origin).parent.samefile(Path(__file__).parent):
        sys.modules["core"] = import_module("representer.core")
        sys.meta_path.insert(0, _Alias())
