"""Run the shipped nginx configuration on loopback, in front of app processes of its own."""

import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .server import ROOT, Server, answers, free_port, serve

TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def find_nginx() -> str | None:
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


@contextmanager
def behind_nginx() -> Iterator[tuple[Server, Path]]:
    """The front server, and a log of which process answered each request. Only the ports are changed."""
    with serve() as first, serve() as second, tempfile.TemporaryDirectory() as name:
        folder, port, site = Path(name), free_port(), (ROOT / "deploy" / "nginx.conf").read_text()
        folder.chmod(0o755)  # nginx's workers may run as another user
        for shipped, ours in ((8511, first.port), (8512, second.port), (8080, port)):
            site = site.replace(f"127.0.0.1:{shipped};", f"127.0.0.1:{ours};")
        paths = "".join(f"{kind}_temp_path {folder / kind};" for kind in TEMPORARY)
        log = f"log_format route '$representer_route $upstream_addr $uri'; access_log {folder}/access.log route;"
        # As Debian installs nginx, a default site has the same port.
        site = f"server {{ listen 127.0.0.1:{port} default_server; server_name _; return 404; }}\n{site}"
        (folder / "nginx.conf").write_text(
            f"daemon off; pid {folder}/pid; events {{}} http {{ {paths} {log}\n{site} }}"
        )
        process = subprocess.Popen([find_nginx() or "nginx", "-e", "stderr", "-c", folder / "nginx.conf"])
        try:
            url, deadline = f"http://127.0.0.1:{port}", time.monotonic() + 20
            while not answers(f"{url}/_stcore/health"):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError("nginx did not start")
                time.sleep(0.1)
            yield Server(url, port, process.pid), folder / "access.log"
        finally:
            process.terminate()
            process.wait()
