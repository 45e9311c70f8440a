"""Kernel machines with any convex loss, each fit certified by the representer theorem.

`__all__` is the public API, and docs/api.md describes it. Everything else may change.
"""

if __name__ == "core":  # a clone's folder, which would load as a second copy of every class
    raise ImportError("Import it as representer.core, as in: from representer import core")

from importlib import import_module
from typing import Any

from . import figures
from .data.datasets import DATASETS
from .data.datasets.arrays import dataset
from .data.tables import read_table
from .errors import InputError, NoMinimizerError, NotCertifiedWarning
from .evaluation.grid import cross_validate, grid_search
from .evaluation.left_out import leave_one_out
from .evaluation.probabilities import probability
from .evaluation.scores import scores
from .model.kernels import KERNELS, Constant, Features, Formula, Gaussian, Laplacian, Linear, Polynomial
from .model.losses import LOSSES, Capped, PiecewiseLoss
from .model.losses.named import (
    Absolute,
    AbsoluteError,
    EpsilonInsensitive,
    Exponential,
    HardMargin,
    Hinge,
    Huber,
    Logistic,
    Pinball,
    SmoothHinge,
    Square,
    SquaredError,
    SquaredHinge,
)
from .solver.fitting import fit, fit_one_class

__all__ = [
    "DATASETS",
    "KERNELS",
    "LOSSES",
    "Absolute",
    "AbsoluteError",
    "Capped",
    "Constant",
    "EpsilonInsensitive",
    "Exponential",
    "Features",
    "Formula",
    "Gaussian",
    "HardMargin",
    "Hinge",
    "Huber",
    "InputError",
    "Laplacian",
    "Linear",
    "Logistic",
    "NoMinimizerError",
    "NotCertifiedWarning",
    "PiecewiseLoss",
    "Pinball",
    "Polynomial",
    "SmoothHinge",
    "Square",
    "SquaredError",
    "SquaredHinge",
    "cross_validate",
    "dataset",
    "figures",
    "fit",
    "fit_one_class",
    "grid_search",
    "leave_one_out",
    "probability",
    "read_table",
    "scores",
]


def __getattr__(name: str) -> Any:
    """A newly registered loss or kernel can be imported from here at once, as saved scripts and reprs expect."""
    if name == "estimators":  # on first use, since they need scikit-learn
        return import_module(".estimators", __name__)
    for kind in (*LOSSES.values(), *KERNELS.values()):
        if kind.__name__ == name:
            return kind
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
