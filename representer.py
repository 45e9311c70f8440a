"""Makes a clone importable as the package `representer`, as an installed copy is."""

from pathlib import Path

__path__ = [str(Path(__file__).resolve().parent)]
