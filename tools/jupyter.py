"""Start JupyterLab on loopback, and drive a notebook and its widgets in a browser."""

import json
import os
import secrets
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Browser, Frame

from .driver import Board, Pixel
from .server import ROOT, free_port, running

#: With these, JupyterLab asks nothing of any other host.
OFFLINE = (
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
)
SETTINGS = {"@jupyterlab/apputils-extension/notification": {"fetchNews": "false"}}
_EVALUATE = """async code => {
    const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
    const { content } = await kernel.requestExecute({ code, user_expressions: { result: "_result" } }).done;
    if (content.status !== "ok") throw new Error(content.evalue);
    return content.user_expressions.result.data["text/plain"];
}"""


def environment(folder: Path, package: Path) -> dict[str, str]:
    """For a Jupyter that keeps all its files in `folder`, and whose kernels import the project from `package`."""
    names = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    folders = {name: str(folder / f".{name.lower()}") for name in names}
    return {**os.environ, **folders, "PYTHONPATH": str(package), "OMP_NUM_THREADS": "1"}  # the browser needs a core


def run_example(folder: Path, package: Path) -> str:
    """Execute a copy of the practical class in `folder`, and give what it printed."""
    path = shutil.copy(ROOT / "examples" / "practical.ipynb", folder)
    command = [sys.executable, "-c", "from nbclient.cli import main; main()", "--inplace", path]
    subprocess.run(command, cwd=folder, env=environment(folder, package), check=True, timeout=600)
    outputs = (output for cell in nbformat.read(path, 4).cells for output in cell.get("outputs", []))
    return "".join(output.get("text", "") for output in outputs)


class Widget(Board):
    """A board in a frame. The mouse is the notebook's, so pixels are too."""

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame.page)
        self.frame, self.root = frame, frame.get_by_test_id("board")

    def rest(self) -> "Widget":
        self.frame.wait_for_selector("[data-testid=board][data-resting]", timeout=60_000)
        return self

    def pixel(self, name: str, at: Any) -> Pixel:
        self.panel(name).scroll_into_view_if_needed()
        (x, y), box = super().pixel(name, at), self.frame.frame_element().bounding_box()
        assert box
        return x + box["x"], y + box["y"]


class Notebook:
    def __init__(self, browser: Browser, url: str, size: tuple[int, int]) -> None:
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce")
        self.page = context.new_page()
        self.page.set_default_timeout(60_000)
        self.requests: list[str] = []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(url)
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
        )

    def command(self, name: str, **arguments: object) -> None:
        self.page.evaluate(
            "async ([name, args]) => void await jupyterapp.commands.execute(name, args)", [name, arguments]
        )

    def run(self, statements: str, expression: str = "None") -> Any:
        """Run code in the kernel, and give the value of an expression that JSON can hold."""
        code = f"{statements}\nimport json\n_result = json.dumps(({expression})).encode().hex()"
        return json.loads(bytes.fromhex(self.page.evaluate(_EVALUATE, code).strip("'")))

    def read(self, expression: str) -> Any:
        return self.run("", expression)

    def widget(self, cell: int) -> Widget:
        self.page.evaluate("cell => jupyterapp.shell.currentWidget.content.scrollToItem(cell, 'start')", cell)
        element = self.page.wait_for_selector(f".jp-Cell[data-windowed-list-index='{cell}'] iframe")
        frame = element and element.content_frame()
        assert frame
        return Widget(frame).rest()


@contextmanager
def notebook(
    browser: Browser, folder: Path, package: Path, cells: Sequence[str], size: tuple[int, int] = (1366, 900)
) -> Iterator[Notebook]:
    """A notebook of these cells, all run. It is `folder`/test.ipynb."""
    document = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    document.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(document, folder / "test.ipynb")
    env, port, token = environment(folder, package), free_port(), secrets.token_hex()
    for plugin, values in SETTINGS.items():
        path = Path(env["JUPYTER_CONFIG_DIR"], "lab", "user-settings", f"{plugin}.jupyterlab-settings")
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(values))
    flags = ["--ip=127.0.0.1", f"--port={port}", "--no-browser", "--allow-root", "--expose-app-in-browser", *OFFLINE]
    command, url = [sys.executable, "-m", "jupyterlab", *flags], f"http://127.0.0.1:{port}"
    with running(command, f"{url}/api", folder, env | {"JUPYTER_TOKEN": token}):
        opened = Notebook(browser, f"{url}/lab/tree/test.ipynb?token={token}", size)
        try:
            opened.command("notebook:run-all-cells")
            yield opened
        finally:
            opened.page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
            opened.page.context.close()
