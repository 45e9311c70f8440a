"""The small language of `{{ }}` and `:when:`: safe expressions over a figure's numbers, with logic and words."""

import ast
import math
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from ...core import InputError, expressions
from ...core.explain.text import count, number, percent
from ...core.expressions import MAX_LENGTH
from ..state.fields import quoted
from .model import Mistake, Text, unknown
from .rounding import FIGURES, rounded

Numbers = Mapping[str, Any]
#: Two numbers are equal if they differ by no more than this share of their size. There is no floor.
SAME = 1e-9
#: The one number of a fit that is a function, of a place.
FITTED = "g"


class Undefined(Mistake):
    """The expression is well formed, but has no value for this fit."""


def _equal(a: Any, b: Any) -> bool:
    """Up to rounding."""
    if any(value is None or isinstance(value, str) for value in (a, b)):
        return type(a) is type(b) and a == b
    return bool(np.allclose(a, b, rtol=SAME, atol=0))


def _is_measured(node: ast.AST) -> bool:
    """Whether it carries the error of a figure's number. An exponential is left out, since it can truly be tiny."""
    match node:
        case ast.Call(ast.Name(function), arguments):
            return function == FITTED or (function != "exp" and any(map(_is_measured, arguments)))
        case ast.Name(name):
            return name not in CONSTANTS
    return any(map(_is_measured, ast.iter_child_nodes(node)))


def _without_residue(total: float, term: float, node: ast.BinOp) -> float:
    """Terms that cancel leave 0, not their rounding error."""
    error = SAME if _is_measured(node) else 10.0**-FIGURES
    return 0.0 if abs(total) < error * abs(term) else total


def _extreme(pick: Callable[[Any], Any]) -> Callable[..., float]:
    return lambda *values: float(pick(np.hstack([np.asarray(value, float) for value in values])))


CONSTANTS = {"none": None, "infinity": math.inf, "true": True, "false": False, "pi": math.pi}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": lambda x: abs(float(x)),
    "min": _extreme(np.min),
    "max": _extreme(np.max),
    "sqrt": math.sqrt,
    "log": math.log,
    "exp": math.exp,
    "round": rounded,
    "digits": lambda x, figures: number(x, min(max(int(figures), 1), 15)),
    "percent": lambda x: percent(float(x)),
    "count": lambda n, noun: count(int(rounded(n)), noun),
}
_COMPARISONS = expressions.COMPARISONS | {ast.Eq: _equal, ast.NotEq: lambda a, b: not _equal(a, b)}
_MORE_FORMS = (ast.BoolOp, ast.And, ast.Or, ast.Not, ast.IfExp, ast.Subscript)


@lru_cache(maxsize=512)
def _tree(source: Text) -> ast.expr:
    if len(source.text) > MAX_LENGTH:
        raise Mistake(source.line, f"a formula of numbers has at most {MAX_LENGTH} characters")
    try:
        return expressions.read(source.text, _MORE_FORMS)
    except InputError:
        advice = "write a name, or a formula such as zeros / n == 0.5"
        raise Mistake(source.line, f"{quoted(source.text)} cannot be read: {advice}") from None


def names(source: Text) -> set[str]:
    """The numbers that an expression uses. One that cannot be read uses none, and `evaluate` says why."""
    try:
        tree = _tree(source)
    except Mistake:
        return set()
    calls_g = any(isinstance(node, ast.Name) and node.id == FITTED for node in ast.walk(tree))
    return (expressions.names(tree) - CONSTANTS.keys()) | ({FITTED} if calls_g else set())


def compared_words(source: Text) -> Iterator[tuple[str, str]]:
    """Each name that is compared with a word in quotes, and that word."""
    for node in ast.walk(_tree(source)):
        sides = [node.left, *node.comparators] if isinstance(node, ast.Compare) else []
        for pair in (*pairwise(sides), *pairwise(reversed(sides))):
            match pair:
                case ast.Name(name) | ast.Call(ast.Name("before"), [ast.Name(name)]), ast.Constant(str(word)):
                    yield name, word


class _Evaluator(expressions.Evaluator):
    """Over single numbers, where an operation that has no value raises."""

    def __init__(self, line: int, numbers: Numbers, before: Callable[[], Numbers]) -> None:
        super().__init__(ChainMap(numbers, CONSTANTS), FUNCTIONS)  # type: ignore[arg-type]  # it is only read
        self.line, self.before = line, before

    def combine(self, node: ast.BinOp, left: float, right: float) -> float:
        if isinstance(node.op, ast.Pow):
            return math.pow(left, right)  # which is never complex
        result: float = super().combine(node, left, right)
        return _without_residue(result, left, node) if isinstance(node.op, ast.Add | ast.Sub) else result

    def compare(self, node: ast.Compare, sides: list[Any]) -> bool:
        return all(_COMPARISONS[type(op)](*sides[k : k + 2]) for k, op in enumerate(node.ops))

    def value(self, node: ast.expr) -> Any:
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                return not self.value(operand)
            case ast.BoolOp(op, operands):
                return (all if isinstance(op, ast.And) else any)(map(self.value, operands))
            case ast.IfExp(test, then, otherwise):
                return self.value(then if self.value(test) else otherwise)
            case ast.Subscript(whole, place):
                return self.value(whole)[int(self.value(place))]
            case ast.Call(ast.Name("before"), [argument]):
                return _Evaluator(self.line, self.before(), self.before).value(argument)
            case ast.Call(ast.Name(name), inputs) if name == FITTED:
                return self.known[FITTED](*(self.number(self.value(each)) for each in inputs))
            case ast.Name(name) if name == FITTED and callable(self.known[FITTED]):
                raise Mistake(self.line, "g needs a place, as in g(1, 2), or g(1) with one input")
            case ast.Call(ast.Name(name)) if name not in FUNCTIONS:
                raise Mistake(self.line, unknown(name, "a function", [*FUNCTIONS, "before"]))
        return super().value(node)


def evaluate(source: Text, numbers: Numbers, before: Callable[[], Numbers]) -> Any:
    """`before` gives the numbers as the step opens, or as a question is asked, for `before(…)`."""
    if strays := sorted(name for name in names(source) if name not in numbers):
        raise Undefined(source.line, unknown(strays[0], "a number of this figure", list(numbers)))
    try:
        return _Evaluator(source.line, numbers, before).value(_tree(source))
    except Mistake:
        raise
    except (ArithmeticError, LookupError, TypeError, ValueError, RecursionError):
        raise Undefined(source.line, f"{quoted(source.text)} has no value for this fit") from None


def shown(value: Any) -> str:
    if isinstance(value, str):
        return value
    if value is None:
        return "none"
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, tuple | list | np.ndarray):
        return f"({', '.join([*map(shown, value[:12]), *(['…'] if len(value) > 12 else [])])})"
    if not isinstance(value, int | float | np.number) or math.isnan(value):
        return "none"
    size = float(value)
    return f"{int(size):,}".replace("-", "−") if size.is_integer() and abs(size) < 1e12 else number(size)
