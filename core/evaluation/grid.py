"""Held-out errors over a grid of C and the kernel's parameter, from a certified fit for each square and fold."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .. import inputs
from ..errors import InputError, NoMinimizerError
from ..inputs import Array
from ..model.bias import Bias
from ..model.kernels import Kernel
from ..model.losses import Capped, Loss
from ..model.problem import Problem
from ..solver.fitting import DEFAULT_KERNEL, DEFAULT_LOSS, fit_quietly
from ..solver.solution import Solution
from .errors import is_wrong
from .paths import FEWEST, FOLDS, TIE, folds

CS = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3000)
SIGMAS = (0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1, 2, 3, 5, 10)
STRIDES = (4, 2, 1)  # between the squares of each pass, from coarse to fine
CLEARANCE = 1e-6  # as a share of C. An α this near the end of its interval may leave b free, and is fitted again
TOO_FEW = f"There are too few points to cross-validate: {FOLDS} folds need {FEWEST} or more."


class Best(NamedTuple):
    """The square with the least error."""

    C: float
    kernel: Kernel
    error: float


def parameter_of(kernel: Kernel) -> str | None:
    """The one that a grid varies."""
    return next(iter(kernel.parameters()), None)


def usual_kernels(kernel: Kernel) -> tuple[Kernel, ...]:
    """Across the range of its parameter, from the least value. With none, the kernel alone."""
    name = parameter_of(kernel)
    if name is None:
        return (kernel,)
    parameter = kernel.parameters()[name]
    spread = (np.linspace if parameter.step else np.geomspace)(parameter.low, parameter.high, len(SIGMAS))
    values = [round(value) if parameter.whole else float(f"{value:.2g}") for value in spread.tolist()]
    return _kernels(kernel, SIGMAS if name == "sigma" else values)


def _kernels(kernel: Kernel, values: Sequence[float]) -> tuple[Kernel, ...]:
    name = parameter_of(kernel)
    if name is None:
        raise InputError(f"{kernel!r} has no parameter, so leave out values.")
    changes: list[dict[str, Any]] = [{name: value} for value in sorted(set(values))]
    return tuple(replace(kernel, **change) for change in changes)


def _total_error(solution: Solution, X: Array, y: Array) -> float:
    """How many of these points are misclassified, or the sum of their squared residuals."""
    if not len(y):
        return np.nan
    g = solution.decision_function(X)
    if not solution.problem.classify:
        return float(np.sum((y - g) ** 2))
    return float(np.sum(is_wrong(solution, y * g)))


def _also_optimal(solution: Solution, Cs: Array) -> Array:
    """At which of these C the same α meet the theorem's conditions. Each α's interval grows in proportion to C."""
    if isinstance(solution.problem.loss, Capped):  # its descent would start from another fit
        return np.zeros(len(Cs), bool)
    low, high = solution.alpha_bounds
    ratios = np.multiply.outer(Cs / solution.problem.C, [1 - CLEARANCE, 1 + CLEARANCE])[..., None]
    return np.asarray(((ratios * low <= solution.alpha) & (solution.alpha <= ratios * high)).all(axis=(1, 2)))


class Split(NamedTuple):
    """Points to fit, with their weights, and other points on which to measure that fit."""

    X: Array
    y: Array
    sample_weight: Array
    held_X: Array
    held_y: Array


def into_folds(X: Array, y: Array, sample_weight: Array) -> list[Split]:
    fold = folds(y)
    return [
        Split(X[fold != k], y[fold != k], sample_weight[fold != k], X[fold == k], y[fold == k]) for k in range(FOLDS)
    ]


@dataclass(eq=False)
class Grid:
    """Its tables have a row for each kernel and a column for each C. NaN is a fit not yet made, or not certified.

    Every fit starts cold: squares are too far apart for a neighbour's fit to save time.
    """

    splits: Sequence[Split]
    loss: Loss
    kernels: Sequence[Kernel]
    Cs: Sequence[float]
    bias: Bias
    solve: Callable[..., Solution] = fit_quietly

    def __post_init__(self) -> None:
        self.shape = len(self.kernels), len(self.Cs)
        self.total = len(self.splits) * len(self.kernels) * len(self.Cs)
        #: Whether each square has been tried on every split.
        self.visited = np.zeros(self.shape, bool)
        #: Why the first fit that failed did so.
        self.failure = ""
        self._tried = np.zeros((len(self.splits), *self.shape), bool)
        self._errors, self._shares = np.full((2, *self._tried.shape), np.nan)

    def steps(self) -> Iterator[None]:
        """Yields `total` times, after at most one fit each."""
        for row, column in self._coarse_to_fine():
            for k in range(len(self.splits)):
                if not self._tried[k, row, column]:
                    self._fit(k, row, column)
                self.visited[row, column] = self._tried[:, row, column].all()
                yield

    def finish(self) -> "Grid":
        for _ in self.steps():
            pass
        return self

    def _coarse_to_fine(self) -> list[tuple[int, int]]:
        rows, columns = self.shape
        passes = (product(range(step // 2, rows, step), range(step // 2, columns, step)) for step in STRIDES)
        return list(dict.fromkeys(square for squares in passes for square in squares))

    def _fit(self, k: int, row: int, column: int) -> None:
        X, y, weights, held_X, held_y = self.splits[k]
        solution = None
        try:
            solution = self.solve(X, y, self.loss, self.kernels[row], self.Cs[column], self.bias, None, weights)
        except (InputError, NoMinimizerError) as error:
            self.failure = self.failure or str(error)
        same = np.arange(len(self.Cs)) == column
        if solution and solution.certificate.ok:
            same |= _also_optimal(solution, np.array(self.Cs))
            self._errors[k, row, same] = _total_error(solution, held_X, held_y)
            self._shares[k, row, same] = len(solution.support) / len(y)
        self._tried[k, row, same] = True

    @property
    def errors(self) -> Array:
        """Of all the held-out points, the share misclassified or the RMSE. Each counts once, whatever its weight."""
        mean: Array = self._errors.sum(axis=0) / max(sum(len(split.held_y) for split in self.splits), 1)
        return mean if self.loss.task == "classification" else np.sqrt(mean)

    @property
    def support_shares(self) -> Array:
        return np.asarray(self._shares.mean(axis=0))

    def least(self) -> list[tuple[int, int]]:
        """The squares that tie for the least error, the smoothest first: by least C, and then by smoothest kernel."""
        errors = self.errors
        if not self.visited.all() or np.isnan(errors).all():
            return []
        rows, columns = np.nonzero(errors <= np.nanmin(errors) * (1 + TIE))
        direction = -1 if parameter_of(self.kernels[0]) == "sigma" else 1
        order = np.lexsort((direction * rows, columns))
        return list(zip(rows[order].tolist(), columns[order].tolist(), strict=True))

    def best(self) -> Best | None:
        if not (ties := self.least()):
            return None
        row, column = ties[0]
        return Best(self.Cs[column], self.kernels[row], float(self.errors[row, column]))


def _cross_validated(problem: Problem, kernels: Sequence[Kernel], Cs: Sequence[float]) -> Grid:
    if problem.n < FEWEST:
        raise InputError(TOO_FEW)
    splits = into_folds(problem.X, problem.y, problem.sample_weight)
    return Grid(splits, problem.loss, kernels, Cs, problem.bias).finish()


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    loss: Loss = DEFAULT_LOSS,
    kernel: Kernel = DEFAULT_KERNEL,
    C: float = 10,
    bias: Bias = "constant",
    sample_weight: ArrayLike | None = None,
) -> float:
    """The 5-fold cross-validated error: the share misclassified, or the RMSE. NaN if a fold has no certified fit."""
    problem = Problem(X, y, loss, kernel, C, bias, sample_weight=sample_weight)
    return float(_cross_validated(problem, [kernel], [problem.C]).errors[0, 0])


def grid_search(
    X: ArrayLike,
    y: ArrayLike,
    loss: Loss = DEFAULT_LOSS,
    kernel: Kernel = DEFAULT_KERNEL,
    bias: Bias = "constant",
    sample_weight: ArrayLike | None = None,
    Cs: ArrayLike | None = None,
    values: ArrayLike | None = None,
) -> Best:
    """Of `Cs`, and of `values` of the kernel's first parameter, the pair with the least 5-fold cross-validated error.

    Both are by default those of the app's map. Of equals it takes the least C, and then the widest kernel or the lowest
    degree. The error is optimistic, as the least of many noisy ones: measure the choice on other points.
    """
    problem = Problem(X, y, loss, kernel, 1, bias, sample_weight=sample_weight)
    kernels = usual_kernels(kernel) if values is None else _kernels(kernel, _listed("values", values))
    tried = sorted({inputs.positive("C", C) for C in _listed("Cs", CS if Cs is None else Cs)})
    grid = _cross_validated(problem, kernels, tried[:1] if loss.is_constraint else tried)
    best = grid.best()
    if best is None:
        raise InputError(f"No square of the grid has a certified fit in every fold. {grid.failure}".strip())
    return best


def _listed(name: str, values: ArrayLike) -> list[float]:
    listed: list[float] = inputs.array(name, values).ravel().tolist()
    if not listed:
        raise InputError(f"{name} must hold at least one number.")
    return listed
