"""Serve a folder on loopback as the plainest host does: Python's own, with no headers or types added."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

BASE = "/~lecturer/kernels"


class StaticHost(ThreadingHTTPServer):
    """The folder is at `url`, in a sub-folder of the host."""

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = folder
        self.url = f"http://127.0.0.1:{self.server_port}{BASE}"
        #: The status with which to refuse a path that ends so. With 0, the connection is dropped.
        self.refusals: dict[str, int] = {}
        #: While this is clear, Python's own files are held back.
        self.python_flows = threading.Event()
        self.python_flows.set()
        #: Each file that has been sent.
        self.sent: list[Path] = []

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that leaves in the middle of a file is no error."""


class _Handler(SimpleHTTPRequestHandler):
    server: StaticHost

    def translate_path(self, path: str) -> str:
        self.directory = str(self.server.folder)
        return super().translate_path(path.removeprefix(BASE) if path.startswith(BASE) else "/outside the site")

    def do_GET(self) -> None:
        if "/python/" in self.path:
            self.server.python_flows.wait(120)
        status = next((status for end, status in self.server.refusals.items() if self.path.endswith(end)), None)
        if status is None:
            super().do_GET()
        elif status:
            self.send_error(status)

    def copyfile(self, source: Any, outputfile: Any) -> None:
        if hasattr(source, "name"):
            self.server.sent.append(Path(source.name))
        super().copyfile(source, outputfile)

    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def serve_folder(folder: Path) -> Iterator[StaticHost]:
    with StaticHost(folder) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.python_flows.set()
            host.shutdown()
