"""scikit-learn's ways to name a kernel, as kernels of ours."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .. import inputs
from ..errors import InputError
from ..inputs import Array
from ..linalg import routines
from ..model.kernels import Constant, Gaussian, Kernel, Linear, Polynomial
from ..solver.gram import MAX_DENSE

ROUNDING = 1e-8  # as a share of the largest entry, or of the trace for an eigenvalue
NOT_CONVEX = "so it is no inner product of features, ‖f‖² can be negative, and the problem is not convex"


@dataclass(frozen=True)
class Function(Kernel):
    """A function from two arrays of points to the matrix of their kernel values."""

    function: Callable[[Array, Array], ArrayLike]

    def matrix(self, A: Array, B: Array) -> Array:
        if not len(A) or not len(B):  # scikit-learn's own kernels refuse an empty array
            return np.zeros((len(A), len(B)))
        result = inputs.array("The kernel function's result", self.function(A.astype(float), B.astype(float)))
        if result.shape != (len(A), len(B)):
            raise InputError(
                "The kernel function must take two arrays A and B of points, and return a matrix with a row for each "
                f"of A and a column for each of B. That is {(len(A), len(B))} here, but it gave shape {result.shape}."
            )
        return result


@dataclass(frozen=True, repr=False)
class Precomputed(Kernel):
    """A Gram matrix. Each point is the number of its row."""

    gram: Array

    def matrix(self, A: Array, B: Array) -> Array:
        return self.gram[np.ix_(A[:, 0].astype(int), B[:, 0].astype(int))]

    def __repr__(self) -> str:
        return "a precomputed kernel"


def choose(kernel: object, gamma: float, degree: object, coef0: object, X: Array) -> Kernel:
    """The kernel that SVC means by these parameters, for the training inputs X."""
    if isinstance(kernel, Kernel):
        return kernel
    if isinstance(kernel, type):
        raise InputError(f"kernel must be an instance, with its brackets: {kernel.__name__}().")
    if callable(kernel):
        # Past this size the matrix is never held whole, so evenly spaced points stand in for the rest.
        sample = X[:: 1 + (len(X) - 1) // MAX_DENSE]
        _require_semidefinite(Function(kernel).matrix(sample, sample))
        return Function(kernel)
    match kernel:
        case "rbf":
            return Gaussian((2 * gamma) ** -0.5) if gamma else Constant(1)
        case "linear":
            return Linear()
        case "poly":
            return _polynomial(gamma, inputs.non_negative("degree", degree), inputs.number("coef0", coef0))
        case "precomputed":
            if X.shape[0] != X.shape[1]:
                raise InputError(f"A precomputed kernel must be a square matrix, but X has shape {X.shape}.")
            _require_semidefinite(X)
            return Precomputed(X)
        case "sigmoid":
            raise InputError(f"The sigmoid kernel is not positive semidefinite, {NOT_CONVEX}. Use 'rbf' or 'poly'.")
    raise InputError(
        "kernel must be 'rbf', 'linear', 'poly', 'precomputed', a kernel such as Laplacian(sigma=1), or a function, "
        f"not {kernel!r}."
    )


def gamma_for(gamma: object, X: Array, weight: Array) -> float:
    """For "scale", the variance is that of the data with each point repeated as often as its weight says."""
    if not isinstance(gamma, str):
        return inputs.non_negative("gamma", gamma)
    if gamma == "auto":
        return 1 / X.shape[1]
    if gamma != "scale":
        raise InputError(f"gamma must be 'scale', 'auto' or a number, not {gamma!r}.")
    X, weight = X[weight > 0], weight[weight > 0]
    if not np.ptp(X):
        return 1.0
    mean = np.average(X.mean(axis=1), weights=weight)
    return float(1 / np.average(((X - mean) ** 2).sum(axis=1), weights=weight))


def _polynomial(gamma: float, degree: float, coef0: float) -> Kernel:
    """(γ x · s + coef0)^degree."""
    if coef0 < 0:
        raise InputError(f"With coef0 below 0 the polynomial kernel is not positive semidefinite, {NOT_CONVEX}.")
    if not gamma or not degree:
        return Constant(coef0**degree)
    return gamma**degree * Polynomial(degree, coef0 / gamma)  # type: ignore[arg-type]  # it checks that this is whole


def _require_semidefinite(K: Array) -> None:
    if np.abs(K - K.T).max() > ROUNDING * np.abs(K).max():
        raise InputError(
            "The kernel is not symmetric, and so not positive semidefinite: K(x, s) differs from K(s, x) on these data."
        )
    shifted = K + ROUNDING * np.abs(K.diagonal()).sum() * np.eye(len(K))
    if K.any() and np.isnan(routines.cholesky(shifted).diagonal()).any():
        raise InputError(
            "The kernel is not positive semidefinite: on these data its Gram matrix has the eigenvalue "
            f"{np.linalg.eigvalsh(K)[0]:.3g}, {NOT_CONVEX}."
        )
