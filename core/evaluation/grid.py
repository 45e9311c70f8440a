"""Cross-validation over a grid of C and the kernel's parameter: one certified fit for each square and fold."""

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
from .paths import FEWEST, FOLDS, TIE, folds

CS = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3000)
SIGMAS = (0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1, 2, 3, 5, 10)
STRIDES = (4, 2, 1)  # between the squares of each pass, from coarse to fine
CLEARANCE = 1e-6  # as a share of C. An α this near the end of its interval may leave b free, and is fitted again
#: In place of a fold: the fit to all the points.
WHOLE = FOLDS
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
    g = solution.decision_function(X)
    if not solution.problem.classify:
        return float(np.sum((y - g) ** 2))
    # A g that is 0 but for rounding has chosen no class, and counts as wrong.
    return float(np.sum(y * g <= solution.problem.rounding(solution.c, solution.weights).max()))


def _also_optimal(solution: Solution, Cs: Array) -> Array:
    """At which of these C the same α meet the theorem's conditions. Each α's interval grows in proportion to C."""
    if isinstance(solution.problem.loss, Capped):  # its descent would start from another fit
        return np.zeros(len(Cs), bool)
    low, high = solution.alpha_bounds
    ratios = np.multiply.outer(Cs / solution.problem.C, [1 - CLEARANCE, 1 + CLEARANCE])[..., None]
    return np.asarray(((ratios * low <= solution.alpha) & (solution.alpha <= ratios * high)).all(axis=(1, 2)))


@dataclass(eq=False)
class Grid:
    """Its tables have a row for each kernel and a column for each C. NaN is a fit not yet made, or not certified.

    Every fit starts cold: squares are too far apart for a neighbour's fit to save time.
    """

    X: Array
    y: Array
    loss: Loss
    kernels: Sequence[Kernel]
    Cs: Sequence[float]
    bias: Bias
    sample_weight: Array
    #: X and y of points that no fit sees.
    validation: tuple[Array, Array] | None = None
    #: Whether each square is also fitted to all the points, for `support_share` and `validation_error`.
    fits_whole: bool = True
    solve: Callable[..., Solution] = fit_quietly

    def __post_init__(self) -> None:
        self.validates = len(self.y) >= FEWEST
        self._fold = folds(self.y)
        self._parts = [*range(FOLDS * self.validates), *[WHOLE] * self.fits_whole]
        self.shape = len(self.kernels), len(self.Cs)
        self.total = len(self.kernels) * len(self.Cs) * len(self._parts)
        #: Whether all of a square's fits have been tried.
        self.visited = np.zeros(self.shape, bool)
        #: Why the first fit that failed did so.
        self.failure = ""
        self._tried = np.zeros((FOLDS + 1, *self.shape), bool)
        self._errors, self._shares = np.full((2, FOLDS + 1, *self.shape), np.nan)

    def steps(self) -> Iterator[None]:
        """Yields `total` times, after at most one fit each."""
        for row, column in self._coarse_to_fine():
            for part in self._parts:
                if not self._tried[part, row, column]:
                    self._fit(part, row, column)
                self.visited[row, column] = self._tried[self._parts, row, column].all()
                yield

    def _coarse_to_fine(self) -> list[tuple[int, int]]:
        rows, columns = self.shape
        passes = (product(range(step // 2, rows, step), range(step // 2, columns, step)) for step in STRIDES)
        return list(dict.fromkeys(square for squares in passes for square in squares))

    def _fit(self, part: int, row: int, column: int) -> None:
        kept = self._fold != part
        model = self.loss, self.kernels[row], self.Cs[column], self.bias
        solution = None
        try:
            solution = self.solve(self.X[kept], self.y[kept], *model, None, self.sample_weight[kept])
        except (InputError, NoMinimizerError) as error:
            self.failure = self.failure or str(error)
        same = np.arange(len(self.Cs)) == column
        if solution and solution.certificate.ok:
            same |= _also_optimal(solution, np.array(self.Cs))
            held = self.validation if part == WHOLE else (self.X[~kept], self.y[~kept])
            self._errors[part, row, same] = _total_error(solution, *held) if held else np.nan
            self._shares[part, row, same] = len(solution.support) / kept.sum()
        self._tried[part, row, same] = True

    def _mean(self, total: Array, size: int) -> Array:
        return total / size if self.loss.task == "classification" else np.sqrt(total / size)

    @property
    def cross_validated_error(self) -> Array:
        """The share misclassified, or the RMSE. Each point counts once, whatever its weight."""
        return self._mean(self._errors[:FOLDS].sum(axis=0), len(self.y))

    @property
    def validation_error(self) -> Array:
        return self._mean(self._errors[WHOLE], len(self.validation[1]) if self.validation else 1)

    @property
    def support_share(self) -> Array:
        return np.asarray(self._shares[WHOLE])

    def least(self, errors: Array) -> list[tuple[int, int]]:
        """The squares that tie for the least error, the smoothest first: by least C, and then by smoothest kernel."""
        if not self.visited.all() or np.isnan(errors).all():
            return []
        rows, columns = np.nonzero(errors <= np.nanmin(errors) * (1 + TIE))
        direction = -1 if parameter_of(self.kernels[0]) == "sigma" else 1
        order = np.lexsort((direction * rows, columns))
        return list(zip(rows[order].tolist(), columns[order].tolist(), strict=True))

    def best(self, errors: Array) -> Best | None:
        if not (ties := self.least(errors)):
            return None
        row, column = ties[0]
        return Best(self.Cs[column], self.kernels[row], float(errors[row, column]))


def _cross_validated(problem: Problem, kernels: Sequence[Kernel], Cs: Sequence[float]) -> Grid:
    if problem.n < FEWEST:
        raise InputError(TOO_FEW)
    grid = Grid(problem.X, problem.y, problem.loss, kernels, Cs, problem.bias, problem.sample_weight, fits_whole=False)
    for _ in grid.steps():
        pass
    return grid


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
    return float(_cross_validated(problem, [kernel], [problem.C]).cross_validated_error[0, 0])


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
    best = grid.best(grid.cross_validated_error)
    if best is None:
        raise InputError(f"No square of the grid has a certified fit in every fold. {grid.failure}".strip())
    return best


def _listed(name: str, values: ArrayLike) -> list[float]:
    listed: list[float] = inputs.array(name, values).ravel().tolist()
    if not listed:
        raise InputError(f"{name} must hold at least one number.")
    return listed
