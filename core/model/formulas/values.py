"""A formula's values, over arrays of points.

x1, x2, … are the inputs of the point x. With one input x is that number. With more it is a vector, so that x·s and
|x − s| mean what they do in a book, for any number of inputs.
"""

import ast
from collections.abc import Mapping
from functools import reduce
from typing import Any

import numpy as np

from ... import expressions
from ...errors import InputError
from ...inputs import Array
from .writing import written

LARGEST = 1e100  # a larger value counts as infinite, since a fit multiplies such values together
CONSTANTS = {"pi": np.pi, "e": np.e}
OF_ONE: dict[str, expressions.Operation] = {
    "exp": np.exp,
    "log": np.log,
    "sqrt": np.sqrt,
    "abs": np.abs,
    "sign": np.sign,
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "sinh": np.sinh,
    "cosh": np.cosh,
    "tanh": np.tanh,
    "asin": np.arcsin,
    "acos": np.arccos,
    "atan": np.arctan,
}
FUNCTIONS: dict[str, expressions.Operation] = {
    **OF_ONE,
    "min": lambda *values: reduce(np.minimum, values),
    "max": lambda *values: reduce(np.maximum, values),
    "dot": np.multiply,
}


def _is_vector(value: Any) -> bool:
    """A number is laid out by x and by s. A vector has its inputs before those."""
    return bool(value.ndim == 3)


def _dot(left: Array, right: Array) -> Array:
    return np.einsum("i...,i...->...", left, right)


class _Evaluator(expressions.Evaluator):
    def __init__(self, known: Mapping[str, Any], inputs: int) -> None:
        super().__init__(known, FUNCTIONS)
        self.inputs = inputs

    def number(self, value: Any) -> Any:
        return np.asarray(value, float)

    def combine(self, node: ast.BinOp, left: Array, right: Array) -> Array:
        match node.op, _is_vector(left), _is_vector(right):
            case ast.Mult(), True, True:
                return _dot(left, right)
            case ast.Pow(), True, False if not right.ndim and right == 2:
                return _dot(left, left)
            case ast.Pow(), False, False if not right.ndim:
                return left ** float(right)  # numpy has quick ways for some plain numbers
            case (_, False, False) | (ast.Add() | ast.Sub(), True, True) | (ast.Mult(), _, _) | (ast.Div(), _, False):
                return super().combine(node, left, right)
        raise self.needs_numbers(node)

    def compare(self, node: ast.Compare, sides: list[Array]) -> Array:
        """1 where it holds, and else 0."""
        if any(map(_is_vector, sides)):
            raise self.needs_numbers(node)
        result = np.ones(())
        for op, left, right in zip(node.ops, sides, sides[1:], strict=False):
            holds = expressions.COMPARISONS[type(op)](left, right)
            result = np.where(np.isnan(left) | np.isnan(right), np.nan, result * holds)
        return result

    def call(self, node: ast.Call, name: str, arguments: list[Array]) -> Array:
        if not any(map(_is_vector, arguments)):
            return super().call(node, name, arguments)
        if name == "abs":
            return np.sqrt(_dot(arguments[0], arguments[0]))
        if name == "dot" and all(map(_is_vector, arguments)):
            return _dot(*arguments)
        raise self.needs_numbers(node)

    def needs_numbers(self, node: ast.expr) -> InputError:
        inputs = "x1 and x2" if self.inputs == 2 else f"x1 to x{self.inputs}"
        whole = "x·s or |x − s|" if "s" in self.known else "|x|"
        return InputError(
            f"These data have {self.inputs} inputs, so a point is a vector and “{written(node)}” is not a number. "
            f"Name the inputs, as {inputs}, or use {whole}."
        )


def _coordinate(name: str, points: Mapping[str, Array]) -> Array:
    vector, place = points[name[0]], int(name[1:] or 0)
    if place > len(vector):
        have = "one input, x" if len(vector) == 1 else f"{len(vector)} inputs"
        power = f" For a power, write {name[0]}^{place}." if len(vector) == 1 else ""
        raise InputError(f"These data have only {have}, so there is no {name}.{power}")
    if place:
        return vector[place - 1]
    return vector if len(vector) > 1 else vector[0]


def values(tree: ast.expr, used: frozenset[str], points: Mapping[str, Array]) -> Array:
    """The formula at `points`, each with its inputs along the first of three axes. NaN where it is not finite.

    `used` names the points and the inputs that it mentions.
    """
    known = {name: np.asarray(value) for name, value in CONSTANTS.items()}
    known |= {name: _coordinate(name, points) for name in sorted({*used, *points})}
    evaluator = _Evaluator(known, len(points["x"]))
    with np.errstate(all="ignore"):
        result = evaluator.value(tree)
    if _is_vector(result):
        raise evaluator.needs_numbers(tree)
    return np.where(np.abs(result) < LARGEST, result, np.nan)
