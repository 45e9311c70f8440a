"""Safe expressions, for lessons and typed kernels. Python's parser reads them, and nothing is run but the forms below.

An `Evaluator` gives those forms their meaning, over numbers or arrays.
"""

import ast
import operator
import warnings
from collections.abc import Callable, Mapping
from typing import Any

from .errors import InputError

MAX_LENGTH = 300  # characters, as typed
MAX_DEPTH = 100  # of operations inside one another, so that no walk over them runs out of stack

Operation = Callable[..., Any]
ARITHMETIC: dict[type, Operation] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
COMPARISONS: dict[type, Operation] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
SPELLINGS = str.maketrans({"−": "-", "×": "*", "≤": "<=", "≥": ">=", "≠": "!=", "^": "**", "\n": " "})
_FORMS = (ast.Constant, ast.Name, ast.Load, ast.BinOp, ast.UnaryOp, ast.UAdd, ast.USub, ast.Compare, ast.Call)


def read(text: str, more_forms: tuple[type, ...] = ()) -> ast.expr:
    """The expression's tree. A caller that allows `more_forms` gives them their meaning, and bounds the length."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text.translate(SPELLINGS).strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise InputError("it is not an expression") from None
    allowed = (*_FORMS, *ARITHMETIC, *COMPARISONS, *more_forms)
    level: list[ast.AST] = [tree]
    for _ in range(MAX_DEPTH):
        if not all(isinstance(node, allowed) and _is_plain(node) for node in level):
            raise InputError("it is not an expression")
        level = [child for node in level for child in ast.iter_child_nodes(node)]
        if not level:
            return tree
    raise InputError(f"it has operations more than {MAX_DEPTH} deep")


def _is_plain(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return isinstance(node.func, ast.Name)
    return not isinstance(node, ast.Constant) or isinstance(node.value, int | float | str)


def names(tree: ast.expr) -> set[str]:
    """Those that stand for a value, and not for a function."""
    nodes = list(ast.walk(tree))
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    return {node.id for node in nodes if isinstance(node, ast.Name) and node not in called}


class Evaluator:
    """The one walk over a tree. A subclass says what a number is, and how each operation acts on its numbers."""

    def __init__(self, known: Mapping[str, Any], functions: Mapping[str, Operation]) -> None:
        self.known, self.functions = known, functions

    def number(self, value: Any) -> Any:
        """Never a whole number of Python's, whose powers can take for ever."""
        return float(value)

    def combine(self, node: ast.BinOp, left: Any, right: Any) -> Any:
        return ARITHMETIC[type(node.op)](left, right)

    def compare(self, node: ast.Compare, sides: list[Any]) -> Any:
        raise NotImplementedError

    def call(self, node: ast.Call, name: str, arguments: list[Any]) -> Any:
        return self.functions[name](*arguments)

    def value(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(constant):
                return constant if isinstance(constant, str | bool) else self.number(constant)
            case ast.Name(name):
                return self.known[name]
            case ast.BinOp(left, _, right):
                return self.combine(node, self.number(self.value(left)), self.number(self.value(right)))
            case ast.UnaryOp(op, operand):
                size = self.number(self.value(operand))
                return -size if isinstance(op, ast.USub) else size
            case ast.Compare(left, _, rest):
                return self.compare(node, [self.value(side) for side in (left, *rest)])
            case ast.Call(ast.Name(name), arguments):
                return self.call(node, name, [self.value(argument) for argument in arguments])
        raise NotImplementedError(ast.dump(node))
