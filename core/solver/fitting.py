"""The two ways in: `fit` and `fit_one_class`."""

import random
import warnings

import numpy as np
from numpy.typing import ArrayLike

from .. import inputs
from ..errors import InputError, NotCertifiedWarning
from ..inputs import Array
from ..model.bias import Bias
from ..model.kernels import Gaussian, Kernel
from ..model.losses import Capped, Loss, PiecewiseLoss
from ..model.losses.named import Hinge
from ..model.problem import Problem, training_inputs
from .capping import LocalMinimum, descend
from .existence import require_minimizer
from .lagrangian import WarmStart, solve
from .solution import Solution

DEFAULT_LOSS, DEFAULT_KERNEL = Hinge(), Gaussian(sigma=0.5)
FEW_POINTS = 6


def fit(
    X: ArrayLike,
    y: ArrayLike,
    loss: Loss = DEFAULT_LOSS,
    kernel: Kernel = DEFAULT_KERNEL,
    C: float = 10,
    bias: Bias = "constant",
    start: Solution | None = None,
    sample_weight: ArrayLike | None = None,
) -> Solution:
    """Minimise C Σ V(u_i) + ½‖f‖² over g = f + h, with f in the kernel's space and h in the bias space.

    X has shape (n, d), and classification labels are ±1. `start` is an earlier solution to begin from: it changes the
    time taken, not f. Point i has C times `sample_weight[i]`. Warns if the result is not certified.

    A `Capped` loss gives a local minimum, reached from `start` if that is given, and else from the uncapped fit.
    """
    solution = fit_quietly(X, y, loss, kernel, C, bias, start, sample_weight, origin=start)
    _warn_if_uncertified(solution)
    return solution


def fit_quietly(
    X: ArrayLike,
    y: ArrayLike,
    loss: Loss,
    kernel: Kernel,
    C: float,
    bias: Bias,
    start: Solution | None = None,
    sample_weight: ArrayLike | None = None,
    origin: Solution | None = None,
) -> Solution:
    """`fit` for a caller that shows the certificate itself. Filtering the warning would not be thread-safe.

    Here `start` never changes f. It is `origin` that a capped loss descends from.
    """
    if start is not None and not isinstance(start, Solution):
        raise InputError(f"start must be a solution that fit returned, not {type(start).__name__}.")
    with np.errstate(all="ignore"):  # overflow ends in an InputError or in a certificate that says no
        problem = Problem(X, y, loss, kernel, C, bias, sample_weight=sample_weight)
        if isinstance(loss, Capped):
            return _fit_capped(problem, X, start, origin)
        counted = problem.counted
        require_minimizer(counted)
        start = start.first if isinstance(start, LocalMinimum) else start
        if start is not None and start.problem.X.shape[1] == problem.X.shape[1]:
            solution = Solution(problem, *solve(counted, _warm_start(counted, start)))
            if solution.certificate.ok:
                return solution
        return _refined(Solution(problem, *solve(counted)))


def _fit_capped(problem: Problem, X: ArrayLike, start: Solution | None, origin: Solution | None) -> LocalMinimum:
    """`X` is as the caller gave it, with any names of columns."""
    assert isinstance(problem.loss, Capped)
    model = problem.loss.loss, problem.kernel, problem.C, problem.bias
    if origin is not None and origin.problem.X.shape[1] != problem.X.shape[1]:
        raise InputError(f"start was fitted to {origin.problem.X.shape[1]} columns, but X has {problem.X.shape[1]}.")
    return descend(problem, lambda weights, warm: fit_quietly(X, problem.y, *model, warm, weights), start, origin)


def fit_from_other_start(
    number: int,
    X: Array,
    y: Array,
    loss: Capped,
    kernel: Kernel,
    C: float,
    bias: Bias,
    sample_weight: Array | None = None,
) -> Solution:
    """The local minimum that is reached from the uncapped fit to a few points, which `number` picks at random."""
    stream = random.Random(number)
    order = np.argsort([stream.random() for _ in y], kind="stable")
    groups = [order[y[order] == label] for label in (1, -1)] if loss.task == "classification" else [order]
    rows = np.sort(np.concatenate([group[: FEW_POINTS // len(groups)] for group in groups]))
    origin = fit_quietly(X[rows], y[rows], loss.loss, kernel, C, bias)
    solution = fit_quietly(X, y, loss, kernel, C, bias, origin, sample_weight, origin)
    assert isinstance(solution, LocalMinimum)
    solution.start_rows = tuple(rows.tolist())
    return solution


def _refined(solution: Solution) -> Solution:
    """Where huge α cancel, a thin factor's own error can be all that is wrong. One more solve then removes it."""
    expansion, subgradient, balance, _ = solution.certificate.conditions
    if expansion.ok or not (subgradient.ok and balance.ok):
        return solution
    problem = solution.problem
    again = Solution(problem, *solve(problem.counted, _warm_start(problem.counted, solution), refine=True))
    return again if again.certificate.ok else solution


def _warm_start(problem: Problem, start: Solution) -> WarmStart:
    """Points are matched by position if their number is the same, and by their coordinates otherwise."""
    before = start.problem
    slopes = np.where(before.has_weight, start.alpha / before.alpha_per_slope, 0.0)
    known = np.array([start.c, slopes, start.settled_u])
    if before.n != problem.n:
        places = {x.tobytes(): i for i, x in enumerate(before.X)}
        matches = [places.pop(x.tobytes(), -1) for x in problem.X]
        new_point = (0, 0, np.nan)  # goes last, where the index −1 finds it
        known = np.column_stack([known, new_point])[:, matches]
    c, slopes, u = known
    return WarmStart(c, before.space.columns(problem.X) @ start.weights, slopes, u)


class OneClassSolution:
    """f = Σ α_i K(·, x_i) with Σ α_i = 1, and the level ρ below which a point is novel. Made by `fit_one_class`."""

    def __init__(self, solution: Solution) -> None:
        self._solution = solution
        self.alpha, self.state, self.support = solution.alpha, solution.state, solution.support
        self.rho = 0.0 - float(solution.beta[0])
        # At the optimum the objective is −½‖f‖², which has none of the cancellation between its three terms.
        self.objective = -max(float(solution.alpha @ (solution.u + self.rho)), 0.0) / 2
        self.certificate = solution.certificate

    def decision_function(self, X: ArrayLike) -> Array:
        """f − ρ at each row of X."""
        return self._solution.decision_function(X)

    def __repr__(self) -> str:
        return f"<OneClassSolution: rho={self.rho:g}, {len(self.support)} of {len(self.alpha)} points in the support>"


def fit_one_class(X: ArrayLike, kernel: Kernel = DEFAULT_KERNEL, nu: float = 0.2) -> OneClassSolution:
    """Minimise ½‖f‖² + C Σ (ρ − f(x_i))₊ − ρ with C = 1/(νn). At most a share ν of the points is left outside."""
    nu = inputs.positive("nu", nu)
    if nu > 1:
        raise InputError(f"nu is a share of the points, so it must be at most 1, not {nu:g}.")
    n = len(training_inputs(X))
    # With b = −ρ this is a hinge at 0 on one class, and the term −ρ makes the α sum to 1 instead of 0.
    hinge_at_zero = PiecewiseLoss([(0, -1), (0, 0)])
    with np.errstate(all="ignore"):
        problem = Problem(X, np.ones(n), hinge_at_zero, kernel, 1 / (nu * n), "constant", total=1.0)
        solution = Solution(problem, *solve(problem))
    _warn_if_uncertified(solution)
    return OneClassSolution(solution)


def shortfall(solution: Solution) -> str:
    """Why a fit is not certified, and what to try."""
    failed = (c for c in solution.certificate.conditions if not c.ok)
    details = "; ".join(f"“{c.name}” is off by {c.residual:.1e}, where {c.tolerance:.1e} is allowed" for c in failed)
    if solution.problem.loss.is_constraint:
        can = "can" if solution.problem.kernel.interpolates else "may"
        return (
            f"This fit is not certified optimal: {details}. This kernel {can} separate the classes, but by so thin a "
            "margin that α is too large to compute accurately. Use the hinge loss, which lets points into the margin, "
            "or a kernel that separates them more easily, such as a narrower Gaussian, or standardise the inputs."
        )
    claim = "to be a local minimum" if isinstance(solution, LocalMinimum) else "optimal"
    return (
        f"This fit is not certified {claim}: {details}. The usual cause is rounding, when C times the kernel's values "
        "is huge. Lower C or the kernel's degree, or standardise the inputs."
    )


def _warn_if_uncertified(solution: Solution) -> None:
    if not solution.certificate.ok:
        warnings.warn(shortfall(solution), NotCertifiedWarning, stacklevel=3)
