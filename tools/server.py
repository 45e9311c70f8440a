"""Start the app on loopback, and a browser to drive it. For tests, benchmarks and the README's pictures."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
LAUNCH = (sys.executable, str(ROOT / "launch.py"))
QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu")
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Server(NamedTuple):
    url: str
    port: int
    pid: int


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def answers(url: str) -> bool:
    try:
        return bool(_DIRECT.open(url, timeout=2).status == 200)
    except OSError:
        return False


@contextmanager
def serve(command: Sequence[str] = LAUNCH, port: int = 0, base: str = "", cwd: Path = ROOT) -> Iterator[Server]:
    """`command` must listen on loopback, as the launcher does."""
    port = port or free_port()
    url = f"http://127.0.0.1:{port}/{base}".rstrip("/")
    flags = ["--server.port", str(port), "--server.headless", "true", "--server.baseUrlPath", base]
    with running([*command, *flags], f"{url}/_stcore/health", cwd) as pid:
        yield Server(url, port, pid)


@contextmanager
def running(command: Sequence[str], health: str, cwd: Path, env: dict[str, str] | None = None) -> Iterator[int]:
    """The id of a server's process, once it answers at the address `health`."""
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(command, cwd=cwd, env=env, stdout=log, stderr=log, stdin=subprocess.DEVNULL)
        try:
            deadline = time.monotonic() + 60
            while not answers(health):
                if process.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise RuntimeError(f"The app did not start:\n{log.read()}")
                time.sleep(0.1)
            yield process.pid
        finally:
            process.kill()
            process.wait()


def find_chromium() -> str | None:
    # The headless shell opens a page in about half the time, since it has no browser window to build.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        try:
            yield browser
        finally:
            browser.close()
