"""The bias: its balance conditions, the objective along it, and both sides of the lemma on seminorms."""

from math import comb

import numpy as np

from ..data.datasets import Points
from ..inputs import Array
from ..model.bias import BIASES
from ..model.losses import Loss
from ..solver.certificate import certify
from ..solver.solution import Solution

BASIS_NAMES = ("1", "x₁", "x₂", "x₁²", "x₁x₂", "x₂²")


def class_sums(solution: Solution) -> Array:
    """Σ α φ(x) over the positive class and over the negative one: a row for each φ of `BASIS_NAMES`."""
    (first, second), y = solution.problem.X.T, solution.problem.y
    basis = np.array([np.ones(len(y)), first, second, first**2, first * second, second**2])
    return np.column_stack([basis @ (solution.alpha * (y == label)) for label in (1, -1)])


def parts(solution: Solution, x: Array) -> tuple[Array, Array]:
    """f and h at these values of a single input."""
    h = np.vander(x, len(solution.beta), increasing=True) @ solution.beta
    return solution.decision_function(x[:, None]) - h, h


def loss_along_bias(loss: Loss, y: Array, f: Array, biases: Array) -> Array:
    """Σ V(y (f + b)) for each b, with f held."""
    return loss.value(y * (f + biases[:, None])).sum(axis=1)


def is_optimal(solution: Solution, alpha: Array) -> bool:
    """Whether other coefficients, with the same bias, also pass the certificate."""
    problem = solution.problem
    g = problem.gram() @ (problem.sign * alpha) + problem.space.on_data @ solution.weights
    return certify(problem, alpha, solution.weights, g).ok


def square_loss_system(solution: Solution) -> Array:
    """α for the square loss with a constant bias, from one linear system and no solver."""
    problem, ones = solution.problem, np.ones((1, solution.problem.n))
    matrix = np.block([[problem.gram() + np.eye(problem.n) / (2 * problem.C), ones.T], [ones, np.zeros((1, 1))]])
    unknowns = np.linalg.solve(matrix, np.r_[problem.y, 0])
    return unknowns[:-1] * problem.y  # the last is b


def _binomials(degree: int) -> Array:
    return np.array([comb(degree, k) for k in range(degree + 1)], float)


def monomials_of(solution: Solution, degree: int) -> tuple[Array, Array]:
    """The coefficients of f and of h in powers of x, for the kernel (1 + x s)^degree."""
    powers = np.arange(degree + 1)
    f = _binomials(degree) * (solution.c @ solution.problem.X**powers)
    return f, np.pad(solution.beta, (0, degree + 1 - len(solution.beta)))


def seminorm_fit(points: Points, degree: int, bias: str, C: float) -> tuple[Array, float]:
    """The g = Σ a_k xᵏ that minimizes C Σ (y − g)² + ½‖Qg‖² in the sum space, and that minimum. No α, f or h."""
    x, y = points.xy.T
    in_bias = np.arange(degree + 1) <= BIASES[bias]
    metric = np.diag(1 / (_binomials(degree) + in_bias))
    B = np.eye(degree + 1)[:, in_bias]
    Q = np.eye(degree + 1) - B @ np.linalg.solve(B.T @ metric @ B, B.T @ metric)
    penalty, V = Q.T @ metric @ Q, np.vander(x, degree + 1, increasing=True)
    a = np.linalg.solve(2 * C * V.T @ V + penalty, 2 * C * V.T @ y)
    return a, float(C * ((y - V @ a) ** 2).sum() + a @ penalty @ a / 2)
