"""Sweeps: one certified fit for each value of C or of the kernel's width, each warm-started from its neighbour."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..data.datasets import Plane, Points
from ..errors import InputError, NoMinimizerError
from ..inputs import Array
from ..model.kernels import Kernel
from ..model.losses import Loss
from ..model.problem import class_weights
from ..solver.fitting import fit_quietly
from ..solver.solution import Solution
from . import errors

FOLDS = 5
FEWEST = 2 * FOLDS  # points that can be cross-validated
TIE = 1e-9  # as a share of the least error: one this near is as good


@dataclass(frozen=True)
class Path:
    """The fits as `along`, which is "C" or a parameter of the kernel, takes each of `values`."""

    loss: Loss
    kernel: Kernel
    C: float
    bias: str
    along: str
    values: tuple[float, ...]
    solve: Callable[..., Solution] = fit_quietly
    #: Of the +1 class.
    weight: float = 1

    def fits(self, X: Array, y: Array) -> Iterator[Solution | None]:
        """None stands for a value with no certified fit."""
        last, weights = None, class_weights(y, self.weight)
        for value in self.values:
            change: dict[str, Any] = {self.along: value}
            C, kernel = (value, self.kernel) if self.along == "C" else (self.C, replace(self.kernel, **change))
            try:
                last = self.solve(X, y, self.loss, kernel, C, self.bias, last, weights)
            except (InputError, NoMinimizerError):
                last = None
            last = last if last and last.certificate.ok else None
            yield last


def folds(y: Array) -> Array:
    """A fold for each point. They are dealt out in order of label or of target, so each fold gets a fair share."""
    result = np.empty(len(y), int)
    result[np.argsort(y, kind="stable")] = np.arange(len(y)) % FOLDS
    return result


@dataclass(eq=False)
class Sweep:
    """A path with its errors, and the sparsity of other losses along it. `steps` does the work a fit at a time."""

    path: Path
    plane: Plane
    train: Points
    test: Points
    others: Sequence[Loss] = ()

    def __post_init__(self) -> None:
        self._clear()

    def _clear(self) -> None:
        size = len(self.path.values)
        self.solutions: list[Solution | None] = []
        self.done = 0
        self.errors = {name: np.full(size, np.nan) for name in ("training", "test", "cross-validated")}
        self.shares = {loss: np.full(size, np.nan) for loss in (self.path.loss, *self.others)}
        self._validates = len(self.train) >= FEWEST
        self.total = size * (len(self.shares) + FOLDS * self._validates)

    def steps(self) -> Iterator[None]:
        """From the beginning, yielding after each of `total` fits."""
        self._clear()
        for _ in self._fit_all():
            self.done += 1
            yield

    @property
    def finished(self) -> bool:
        return self.done == self.total

    @property
    def best(self) -> float | None:
        """The value with the least cross-validated error. Of equals, the smoothest: least C, or widest kernel."""
        error = self.errors["cross-validated"]
        if not self.finished or np.isnan(error).all():
            return None
        ties = np.flatnonzero(error <= np.nanmin(error) * (1 + TIE))
        return self.path.values[ties[0 if self.path.along == "C" else -1]]

    def _fit_all(self) -> Iterator[None]:
        X, y = self.plane.arrays(self.train)
        for loss, share in self.shares.items():
            for k, solution in enumerate(replace(self.path, loss=loss).fits(X, y)):
                if solution:
                    share[k] = len(solution.support) / len(X)
                if loss == self.path.loss:
                    self.solutions.append(solution)
                if solution and loss == self.path.loss:
                    self.errors["training"][k] = errors.training_error(solution, self.plane)
                    self.errors["test"][k] = errors.error(solution, self.plane, self.test)
                yield
        if self._validates:
            yield from self._validate(X, y)

    def _validate(self, X: Array, y: Array) -> Iterator[None]:
        """Only training points take part."""
        fold, power = folds(y), 2 if self.train.labels is None else 1  # an RMSE pools as a square
        runs = [(self.path.fits(X[fold != j], y[fold != j]), self.train.take(fold == j)) for j in range(FOLDS)]
        for k in range(len(self.path.values)):
            total = 0.0
            for j, (fits, held) in enumerate(runs):
                solution = next(fits)
                total += len(held) * errors.error(solution, self.plane, held) ** power if solution else np.nan
                if j == FOLDS - 1:
                    self.errors["cross-validated"][k] = (total / len(X)) ** (1 / power)
                yield
