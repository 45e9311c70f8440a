"""The package as a user gets it: built through the sdist, installed, and run away from the checkout."""

import shutil
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from tools.driver import Board
from tools.jupyter import notebook, run_example
from tools.server import ROOT, serve

SHIPPED = ("core", "ui", "pages", "board", "hosts", ".streamlit")
SINGLE = "__init__.py py.typed app.py component.py launch.py widget.py docs/teaching.md examples/streamlit_app.py"
pytestmark = pytest.mark.xdist_group("wheel")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    source = tmp_path_factory.mktemp("build") / "source"
    shutil.copytree(
        ROOT,
        source,
        symlinks=True,
        ignore=shutil.ignore_patterns(
            ".venv", ".git", "__pycache__", ".*_cache", "*.egg-info", "build", "dist", "node_modules"
        ),
    )
    subprocess.run([sys.executable, "-m", "build", source], check=True, capture_output=True, timeout=600)
    return next((source / "dist").glob("*.whl"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, "-m", "pip", "install", "--no-deps", "--target", folder, wheel], check=True)
    return folder


def test_the_wheel_holds_every_file_of_the_app_and_nothing_else(wheel):
    files = [p for folder in SHIPPED for p in (ROOT / folder).rglob("*") if p.is_file() and p.suffix != ".pyc"]
    expected = {f"representer/{name}" for name in (*(p.relative_to(ROOT).as_posix() for p in files), *SINGLE.split())}
    assert {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info" not in name} == expected


def test_the_installed_command_opens_the_lab_with_its_theme_and_the_plain_page(
    installed, browser, tmp_path, monkeypatch
):
    monkeypatch.setenv("PYTHONPATH", str(installed))
    script = "from representer.core import fit, figures; figures.plot(fit([[0], [1]], [1, -1]))"
    subprocess.run([sys.executable, "-c", script], check=True, cwd=tmp_path)
    with serve([sys.executable, str(installed / "bin" / "representer")], cwd=tmp_path) as server:
        board = Board.open(browser, server.url).settle()
        assert board.summary.startswith("64 of 80")
        assert board.root.evaluate("node => getComputedStyle(node).getPropertyValue('--accent')") == "#3b4354"
        board.page.goto(f"{server.url}/streamlit")
        expect(board.page.get_by_text("64 of 80 coefficients")).to_be_visible()
        board.close()


def test_the_practical_class_runs_and_the_widget_is_live_from_the_wheel(installed, browser, tmp_path):
    printed = run_example(tmp_path, installed)
    assert "Certified: True" in printed and "PiecewiseLoss(" in printed and "Warning" not in printed
    with notebook(browser, tmp_path, installed, ["import representer.widget as w\nlab = w.Lab()\nlab"]) as opened:
        assert opened.read("w.__file__").startswith(str(installed))
        row = opened.read("int(lab.solution.alpha.argmin())")
        other_class = opened.read(f"lab.X[lab.y != lab.y[{row}]].tolist()")
        opened.widget(0).drag_in("surface", opened.read(f"lab.X[{row}].tolist()"), other_class[0])
        assert opened.read(f"lab.solution.alpha[{row}]") > 0
