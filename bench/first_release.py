"""The first release, 219b027, as a peer for benchmarks. It is taken from this clone's history."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.server import ROOT, Server, serve

COMMIT = "219b027"


@contextmanager
def checkout() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, check=True, capture_output=True).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield Path(folder)


@contextmanager
def first_release() -> Iterator[Server]:
    with checkout() as folder, serve([sys.executable, str(folder / "launch.py")], cwd=folder) as server:
        yield server
