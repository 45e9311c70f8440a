"""The fitted function, written out in the axes' own units. x₁ and x₂ are the two axes, or x the only input."""

import math
from collections.abc import Iterable
from itertools import combinations_with_replacement

import numpy as np

from ..data.datasets import Dimension, Plane
from ..inputs import Array
from ..model.bias import BIASES
from ..model.formulas.writing import COMPARISON, PRODUCT
from ..model.kernels import Constant, Features, Kernel, Linear, Polynomial
from ..solver.solution import Solution
from .text import count, number

MAX_DEGREE = 3  # above it, a polynomial is harder to read than the sum
MAX_TERMS = 40
DIGITS = range(4, 13)
SCALE_DIGITS = 6  # of a centre or a scale of the standardisation
#: How far a polynomial with rounded coefficients may be from g on the data, as a share of g's size.
ROUNDING = 0.005
_POWERS = ("", "", "²", "³")
_SIZE = MAX_DEGREE + 1


def _names(inputs: int) -> tuple[str, ...]:
    return ("x",) if inputs == 1 else ("x₁", "x₂")


def input_names(solution: Solution) -> tuple[str, ...]:
    return _names(solution.problem.X.shape[1])


def standardised(name: str, axis: Dimension) -> str:
    centre, scale = (number(value, SCALE_DIGITS) for value in (abs(axis.centre), axis.scale))
    return f"({name} {'+' if axis.centre < 0 else '−'} {centre}) / {scale}"


def standardised_inputs(plane: Plane, inputs: int) -> list[str]:
    """What the fit sees of each input."""
    return [standardised(name, axis) for name, axis in zip(_names(inputs), (plane.x, plane.y), strict=False)]


def feature_names(kernel: Features, plane: Plane, least: int = COMPARISON) -> list[str]:
    """Features of standardised inputs are written in z, since x is in the data's own units."""
    return kernel.names("z" if plane.standardised else "x", least)


def _kernel_weights(kernel: Kernel) -> list[float] | None:
    """The a_k of K(x, s) = Σ a_k (x · s)^k, if it is such a sum of low degree."""
    if isinstance(kernel, Constant):
        return [kernel.value]
    if isinstance(kernel, Linear):
        return [0, 1]
    if isinstance(kernel, Polynomial) and kernel.degree <= MAX_DEGREE:
        return [math.comb(kernel.degree, k) * kernel.offset ** (kernel.degree - k) for k in range(kernel.degree + 1)]
    return None


def _monomials(X: Array) -> Array:
    """x₁^a x₂^b at [point, a, b]. With one input, x₂ is 0."""
    second = X[:, 1] if X.shape[1] > 1 else np.zeros(len(X))
    return np.vander(X[:, 0], _SIZE, True)[:, :, None] * np.vander(second, _SIZE, True)[:, None, :]


def _substitution(axis: Dimension) -> Array:
    """Column k holds ((x − centre) / scale)^k, by powers of x."""
    result = np.zeros((_SIZE, _SIZE))
    for k in range(_SIZE):
        for j in range(k + 1):
            result[j, k] = math.comb(k, j) * (-axis.centre) ** (k - j) / axis.scale**k
    return result


def coefficients(solution: Solution, plane: Plane) -> Array:
    """The coefficient of x₁^a x₂^b at [a, b]: in all of g if the kernel is a low polynomial, else in its bias."""
    problem, result = solution.problem, np.zeros((_SIZE, _SIZE))
    monomials = _monomials(problem.X)
    moments = np.tensordot(solution.c, monomials, 1)
    for k, weight in enumerate(_kernel_weights(problem.kernel) or []):
        for a in range(k + 1):
            result[a, k - a] = weight * math.comb(k, a) * moments[a, k - a]
    degrees = range(BIASES[str(problem.bias)] + 1)
    basis = (m for k in degrees for m in combinations_with_replacement(range(problem.X.shape[1]), k))
    for monomial, beta in zip(basis, solution.beta, strict=True):
        result[monomial.count(0), monomial.count(1)] += beta
    # A term that moves g by less than the certificate can tell is rounding.
    reach = np.abs(_monomials(np.full((1, 2), np.abs(problem.X).max() or 1.0)))[0]
    result[np.abs(result) * reach <= solution.tolerance.max()] = 0
    result = _substitution(plane.x) @ result
    if problem.classify:
        return result @ _substitution(plane.y).T
    result *= plane.y.scale
    result[0, 0] += plane.y.centre
    return result


def bias_values(solution: Solution, plane: Plane) -> tuple[float, float, float] | None:
    """For a constant bias: b, which is the equation's constant term, and the least and greatest b that are optimal."""
    if solution.bias_interval is None:
        return None
    fitted = float(solution.beta[0])
    if not plane.standardised:
        return fitted, *solution.bias_interval
    b, scale = float(coefficients(solution, plane)[0, 0]), output_scale(solution, plane)
    low, high = (b + scale * (end - fitted) for end in solution.bias_interval)
    return b, low, high


def output_scale(solution: Solution, plane: Plane) -> float:
    """What a change in the fit's g is multiplied by, to be in the target's own units."""
    return 1.0 if solution.problem.classify else plane.y.scale


def _own_inputs(solution: Solution, plane: Plane) -> Array:
    columns = zip((plane.x, plane.y), solution.problem.X.T, strict=False)
    return np.column_stack([axis.own(values) for axis, values in columns])


def _digits(factors: Array, terms: Array) -> int:
    """Far from the origin, large terms cancel, and need more figures to give g back. `terms` has a row a point."""
    exact = terms @ factors
    for digits in DIGITS:
        rounded = np.array([float(f"{value:.{digits}g}") for value in factors])
        if np.abs(terms @ rounded - exact).max() <= ROUNDING * (np.ptp(exact) or np.abs(exact).max()):
            break
    return digits


def _term(value: float, factor: str, digits: int) -> str:
    size = number(abs(value), digits).replace(",", "")
    product = factor if size == "1" and factor else f"{size} {factor}".strip()
    return f"{'−' if value < 0 else '+'} {product}"


def feature_weights(solution: Solution, plane: Plane) -> list[tuple[str, float]]:
    """Each typed feature as a factor, and its w in the units of g. Empty for any other kernel."""
    kernel = solution.problem.kernel
    if not isinstance(kernel, Features):
        return []
    features = kernel.span(solution.problem.X)
    w = solution.c @ features
    w[np.abs(w * features).max(axis=0) <= solution.tolerance.max()] = 0  # as for a polynomial's coefficients
    names = (f"({name})" if name[0].isdigit() else name for name in feature_names(kernel, plane, PRODUCT))
    return list(zip(names, (w * output_scale(solution, plane)).tolist(), strict=True))


def _explicit_terms(solution: Solution, plane: Plane) -> list[str]:
    """Those of the typed features, and then those of the polynomial."""
    problem, weights = solution.problem, feature_weights(solution, plane)
    polynomial, names = coefficients(solution, plane), input_names(solution)
    columns = [_monomials(_own_inputs(solution, plane)).reshape(problem.n, -1)]
    if isinstance(problem.kernel, Features):
        columns.append(problem.kernel.span(problem.X))
    digits = _digits(np.append(polynomial, [w for _, w in weights]), np.hstack(columns))
    terms = [_term(w, name, digits) for name, w in weights if w]
    for powers in sorted(np.argwhere(polynomial).tolist(), key=lambda ab: (-sum(ab), -ab[0])):
        factor = "".join(name + _POWERS[power] for name, power in zip(names, powers, strict=False) if power)
        terms.append(_term(polynomial[tuple(powers)], factor, digits))
    return terms


def place(values: Iterable[float]) -> str:
    return ", ".join(number(value, 10).replace(",", "") for value in values)


def _kernel_terms(solution: Solution, plane: Plane) -> list[str]:
    X = _own_inputs(solution, plane)
    c = solution.c
    used = np.flatnonzero(c)
    centres = {i: f"({place(X[i])})" if X.shape[1] > 1 else place(X[i]) for i in used[:MAX_TERMS]}
    terms = [_term(c[i], f"K(x, {centre})", DIGITS[0]) for i, centre in centres.items()]
    if len(used) > MAX_TERMS:
        terms.append(f"+ … ({count(len(used) - MAX_TERMS, 'more term')})")
    return terms


def _sum(terms: list[str]) -> str:
    text = " ".join(terms) or "+ 0"
    return f"{'−' if text[0] == '−' else ''}{text[2:]}"


def is_polynomial(solution: Solution) -> bool:
    """Whether g is written out as one: in the inputs, or of degree 1 in typed features."""
    kernel = solution.problem.kernel
    return isinstance(kernel, Features) or _kernel_weights(kernel) is not None


def _meaning_of_z(solution: Solution, plane: Plane) -> str:
    if not (plane.standardised and isinstance(solution.problem.kernel, Features)):
        return ""
    seen = zip(input_names(solution), standardised_inputs(plane, solution.problem.X.shape[1]), strict=True)
    return ", where " + " and ".join(f"{name.replace('x', 'z')} = {value}" for name, value in seen)


def equation(solution: Solution, plane: Plane) -> str:
    """A polynomial where the kernel gives one of low degree, else the sum over the support vectors."""
    terms = [] if is_polynomial(solution) else _kernel_terms(solution, plane)
    if terms and (scale := output_scale(solution, plane)) != 1:  # kept apart, so that each term shows its own α
        terms = [f"+ {number(scale, SCALE_DIGITS).replace(',', '')} × ({_sum(terms)})"]
    return f"g(x) = {_sum(terms + _explicit_terms(solution, plane))}{_meaning_of_z(solution, plane)}"
