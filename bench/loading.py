"""From opening the lab to its first fit, and the bytes sent, beside a Streamlit app of four plain charts.

Run with `python -m bench.loading`.
"""

import sys
import tempfile
import time
from contextlib import AbstractContextManager

from playwright.sync_api import BrowserContext, sync_playwright

from tools.proxy import behind_nginx, find_nginx
from tools.server import QUIET, ROOT, Server, find_chromium, serve

LAB = "[data-fit]", ".stage.settled"
PLAIN = (".js-plotly-plot .point",) * 2


def load(context: BrowserContext, url: str, shown: str, complete: str) -> str:
    page, sizes = context.new_page(), []
    network = context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.on(
        "Network.webSocketFrameReceived", lambda event: sizes.append(len(event["response"]["payloadData"]) * 3 // 4)
    )
    start = time.perf_counter()
    page.goto(url, wait_until="commit")
    page.wait_for_selector(shown)
    seconds, first = time.perf_counter() - start, sum(sizes)
    page.wait_for_selector(complete)
    page.wait_for_timeout(500)
    page.close()
    return f"{seconds:.1f} s and {first / 1e6:.2f} MB to the first fit, {sum(sizes) / 1e6:.2f} MB in all"


def report(label: str, server: Server, selectors: tuple[str, str]) -> None:
    """A profile on disk, since a private window's cache holds no large file. The first round warms the server."""
    with sync_playwright() as playwright:
        for show in (False, True):
            with tempfile.TemporaryDirectory() as profile:
                context = playwright.chromium.launch_persistent_context(
                    profile, executable_path=find_chromium(), args=QUIET
                )
                cold, cached = (load(context, server.url, *selectors) for _ in range(2))
                context.close()
            if show:
                print(f"{label}\n  cold:   {cold}\n  cached: {cached}")


def plain_charts() -> AbstractContextManager[Server]:
    script = str(ROOT / "bench" / "plain_charts.py")
    return serve([sys.executable, "-m", "streamlit", "run", script, "--server.address", "127.0.0.1"])


def main() -> None:
    with serve() as server:
        report("the lab", server, LAB)
    if find_nginx():
        with behind_nginx() as (server, _):
            report("the lab behind nginx", server, LAB)
    with plain_charts() as server:
        report("four st.plotly_chart", server, PLAIN)


if __name__ == "__main__":
    main()
