"""Run the shipped nginx configuration on loopback, in front of app processes of its own."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .server import ROOT, Server, free_port, running, serve

TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def find_nginx() -> str | None:
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


@contextmanager
def behind_nginx() -> Iterator[tuple[Server, Path]]:
    """The front server, and a log of which process answered each request. Only the ports are changed."""
    with serve() as first, serve() as second, tempfile.TemporaryDirectory() as name:
        folder, port, site = Path(name), free_port(), (ROOT / "deploy" / "nginx.conf").read_text()
        for shipped, ours in ((8511, first.port), (8512, second.port), (8080, port)):
            site = site.replace(f"127.0.0.1:{shipped};", f"127.0.0.1:{ours};")
        paths = "".join(f"{kind}_temp_path {folder / kind};" for kind in TEMPORARY)
        log = f"log_format route '$representer_route $upstream_addr $uri'; access_log {folder}/access.log route;"
        # As Debian installs nginx, a default site has the same port.
        site = f"server {{ listen 127.0.0.1:{port} default_server; server_name _; return 404; }}\n{site}"
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {paths} {log}\n{site} }}"
        )
        command, url = [find_nginx() or "nginx", "-e", "stderr", "-c", f"{name}/nginx.conf"], f"http://127.0.0.1:{port}"
        with running(command, f"{url}/_stcore/health", folder) as pid:
            yield Server(url, port, pid), folder / "access.log"
