"""The public surface, and which way imports run."""

import ast
from pathlib import Path

import pytest

from representer import core

ROOT = Path(__file__).parent.parent
# Names may be added here, and never taken away.
OFFERED = """fit fit_one_class figures InputError NoMinimizerError NotCertifiedWarning PiecewiseLoss
    Hinge SquaredHinge SmoothHinge Square Absolute Logistic Exponential
    SquaredError AbsoluteError EpsilonInsensitive Huber Pinball Linear Polynomial Gaussian Laplacian Constant"""


def test_the_public_names_stay():
    assert set(OFFERED.split()) <= set(core.__all__) <= set(vars(core))


def imported(path):
    """Each module that a file imports. A relative import starts with a dot."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{'.' * bool(node.level)}{node.module or ''}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize(
    ("files", "forbidden"),
    [
        ("core/**/*.py", ("streamlit", "representer", "sklearn", "cvxpy")),
        ("core/solver/certificate.py", (".lagrangian", ".newton", ".gram", ".search", ".fitting", "..solve")),
        ("core/model/**/*.py", (".solver", ".data", ".explain")),
        ("ui/**/*.py", ("representer.pages", "sklearn", "cvxpy")),
        ("pages/*.py", ("representer.pages", "streamlit", "scipy")),
    ],
)
def test_imports_run_one_way(files, forbidden):
    paths = list(ROOT.glob(files))
    assert paths and not [(p.name, name) for p in paths for name in imported(p) if name.startswith(forbidden)]


def test_the_mathematics_does_not_import_the_figures():
    paths = [p for p in ROOT.glob("core/**/*.py") if "figures" not in p.parts and p != ROOT / "core" / "__init__.py"]
    assert not [p.name for p in paths for name in imported(p) if "figures" in name.split(".")]
