"""The other programs that a build runs."""

import shutil
import subprocess
from pathlib import Path

OLDEST_NODE = 18
GET_NODE = (
    f"Building the site needs Node.js {OLDEST_NODE} or later, with npm. Install it from https://nodejs.org or with "
    "your package manager, and try again. Visitors to the site do not need it."
)


class BuildError(Exception):
    """The message is fit to show."""


def run(purpose: str, *command: str | Path, cwd: Path | None = None) -> str:
    """The command's output. `purpose` completes "Could not"."""
    done = subprocess.run(
        command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise BuildError(f"Could not {purpose}:\n{done.stderr.strip()[-3000:]}")
    return done.stdout


def program(name: str) -> str:
    """The path of node or npm."""
    path = shutil.which(name)
    if not path:
        raise BuildError(f"{name} was not found. {GET_NODE}")
    return path


def check_node() -> None:
    version = run("start Node.js", program("node"), "--version").strip()
    if int(version.lstrip("v").partition(".")[0]) < OLDEST_NODE:
        raise BuildError(f"This Node.js is {version}. {GET_NODE}")
