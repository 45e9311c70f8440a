"""What the classifier and the regressor share: one or more fits, each on some of the training points."""

import warnings
from copy import deepcopy
from functools import cache
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_consistent_length, check_is_fitted, validate_data

from .. import inputs
from ..errors import InputError, NoMinimizerError, NotCertifiedWarning
from ..inputs import Array
from ..model.kernels import Kernel, Linear, Typed
from ..model.losses import LOSSES, Capped, Loss, Task
from ..model.problem import sample_weights
from ..solver.fitting import fit_quietly, shortfall
from ..solver.solution import Solution
from . import kernels

#: The share of the targets' range by which a kernel's rounding may move g without a warning.
MAX_DRIFT = 0.01
#: The values tried in place of a C too large to compute with, as multiples of the targets' size over the kernel's.
LARGE_C = (1e2, 1e4, 1e6, 1e8)


class KernelMachine(BaseEstimator):
    """scikit-learn reads an estimator's parameters from its signature, so each subclass has to list these again."""

    def __init__(
        self, loss: Loss | str, C: float, kernel: Any, degree: int, gamma: float | str, coef0: float, bias: str
    ) -> None:
        self.loss = loss
        self.C = C
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.bias = bias

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.pairwise = self._is_precomputed
        return tags

    @property
    def coef_(self) -> Array:
        """w, a row for each fit. Only the linear kernel has it."""
        check_is_fitted(self)
        if not isinstance(self.kernel_, Linear):
            raise AttributeError("coef_ is only available when using a linear kernel")
        return np.array([solution.w for solution in self.solutions_])

    @property
    def _is_precomputed(self) -> bool:
        return isinstance(self.kernel, str) and self.kernel == "precomputed"

    @property
    def _has_infinite_c(self) -> bool:
        return isinstance(self.C, Real) and np.inf == self.C

    def _chosen_loss(self, task: Task) -> Loss:
        """Not the caller's own, since a loss caches what it derives and scikit-learn wants parameters unchanged."""
        named = _named_losses(task)
        names = list(named)
        if isinstance(self.loss, str) and (name := self.loss.replace("_", "-")) in names:
            return named[name]
        if not isinstance(self.loss, Loss) or self.loss.task != task:
            raise InputError(
                f"loss must be a {task} loss, such as {LOSSES[names[0]]()!r}, or one of the names "
                f"{', '.join(map(repr, names))}, not {self.loss!r}."
            )
        if isinstance(self.loss, Capped) and self._has_infinite_c:
            raise InputError("C=inf allows no loss at any point, so a cap has no use. Give a finite C.")
        return deepcopy(self.loss)

    def _training_data(
        self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None, **checks: bool
    ) -> tuple[Any, Array, Array]:
        """X, y and the weights, checked. Sets `gamma_` and `kernel_`."""
        if self.bias not in ("constant", "none"):
            raise InputError(f"bias must be 'constant' or 'none', not {self.bias!r}. core.fit takes other bias spaces.")
        self._takes_objects = kernels.takes_objects(self.kernel, X)
        if self._takes_objects:
            y = np.asarray(validate_data(self, y=y, **checks))
            check_consistent_length(X, y)
            for name in "n_features_in_", "gamma_":  # from an earlier fit
                self.__dict__.pop(name, None)
            self.kernel_: Kernel = kernels.tabulate(self.kernel, X)
            return X, y, sample_weights(sample_weight, len(y))
        X, y = validate_data(self, X, y, accept_sparse="csr", **checks)
        X = inputs.array("X", X)
        weight = sample_weights(sample_weight, len(X))
        self.gamma_ = kernels.gamma_for(self.gamma, X, weight)
        self.kernel_ = kernels.choose(self.kernel, self.gamma_, self.degree, self.coef0, X)
        return X, np.asarray(y), weight

    def _solve(self, points: Array, targets: Array, weight: Array) -> Solution:
        def at(C: float) -> Solution:
            return fit_quietly(points, targets, self.loss_, self.kernel_, C, self.bias, sample_weight=weight)

        if self._has_infinite_c and self.loss_.is_constraint:
            return at(1.0)  # C has no effect.
        solution = None if self._has_infinite_c else at(self.C)
        if solution and (solution.certificate.ok or isinstance(self.loss_, Capped)):
            return solution
        # A fit that leaves no loss is the optimum for every larger C too.
        unit = (np.abs(targets).max() or 1.0) / (self.kernel_.diagonal(points).max() or 1.0)
        trials = (at(C * unit) for C in LARGE_C if C * unit < self.C)
        if found := next(filter(_is_lossless, trials), solution):
            return found
        raise NoMinimizerError(
            "C=inf, like the hard margin, allows no loss: g must come within ε of every target. With this kernel no g "
            "does, or its α is too large to compute. Give a finite C, a larger ε or a more flexible kernel."
        )

    def _fit_each(self, X: Any, weight: Array, problems: list[tuple[Array, Array]], order: Array) -> None:
        """A fit for each (rows, targets). The support vectors are listed in this `order` of the rows."""
        points = np.arange(len(weight))[:, None] if isinstance(self.kernel_, kernels.Precomputed) else X
        coefficients = np.zeros((len(points), len(problems)))
        in_support = np.zeros(len(points), bool)
        solutions = []
        for column, (rows, targets) in zip(coefficients.T, problems, strict=True):
            solution = self._solve(points[rows], targets, weight[rows])
            _warn_if_uncertified(solution)
            column[rows] = solution.c
            in_support[rows[solution.support]] = True
            solutions.append(solution)
        self.solutions_ = solutions
        self.support_ = order[in_support[order]]
        has_vectors = not (self._is_precomputed or self._takes_objects)
        self.support_vectors_ = X[self.support_] if has_vectors else np.empty((0, 0))
        self.intercept_ = np.array([solution.beta.sum() for solution in solutions])  # with no bias, β is empty
        self._coefficients = coefficients[self.support_]

    def _values(self, X: Any) -> Array:
        """g at each row of X, a column for each fit."""
        check_is_fitted(self, "solutions_")
        if not self._takes_objects:
            X = inputs.array("X", validate_data(self, X, accept_sparse="csr", reset=False))
        if isinstance(self.kernel_, kernels.Precomputed):
            return self.kernel_.rows(X)[:, self.support_] @ self._coefficients + self.intercept_
        if isinstance(self.kernel_, Typed) and (flaw := self.kernel_.undefined(X, self.support_vectors_)):
            raise InputError(str(flaw))  # a NaN would be given a class
        return self.kernel_.expand(self.support_vectors_, self._coefficients, X) + self.intercept_


@cache
def _named_losses(task: Task) -> dict[str, Loss]:
    """Shared between fits, so that each builds its tables once."""
    return {name: loss for name, kind in LOSSES.items() if (loss := kind()).task == task}


def _is_lossless(solution: Solution) -> bool:
    """Whether it is certified with each point at a minimum of the loss, where 0 is among the slopes."""
    lower, upper = solution.alpha_bounds
    return solution.certificate.ok and bool(np.all((lower <= 0) & (upper >= 0)))


def _warn_if_uncertified(solution: Solution) -> None:
    kernel, targets = solution.problem.kernel, solution.problem.y
    # The certificate is for the mended matrix, and predictions use the caller's values.
    drift = kernel.rounding * np.linalg.norm(solution.c) if isinstance(kernel, kernels.Precomputed) else 0.0
    if drift > MAX_DRIFT * np.ptp(targets):
        reason = (
            f"This fit is not certified optimal: rounding in the kernel's values moves g by about {drift:.2g}. "
            "Compute them in float64, or lower C."
        )
    elif not solution.certificate.ok:
        reason = shortfall(solution)
    else:
        return
    warnings.warn(reason, NotCertifiedWarning, stacklevel=4)
