"""A formula written out as a book would print it, which shows how it was read. It can be typed back in."""

import ast

COMPARISON, SUM, PRODUCT, POWER, ATOM = range(5)
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SIGNS = {ast.Lt: "<", ast.LtE: "≤", ast.Gt: ">", ast.GtE: "≥", ast.Eq: "==", ast.NotEq: "≠"}


def written(node: ast.expr, least: int = COMPARISON, point: str = "x") -> str:
    """In brackets if it binds less tightly than `least`. `point` is the letter to write for x."""
    text, binding = _written(node, point)
    return text if binding >= least else f"({text})"


def _written(node: ast.expr, point: str) -> tuple[str, int]:
    def part(inner: ast.expr, least: int = COMPARISON) -> str:
        return written(inner, least, point)

    match node:
        case ast.Constant(value):
            return repr(value).removesuffix(".0").replace("e+", "e"), ATOM
        case ast.Name("pi"):
            return "π", ATOM
        case ast.Name(name):
            return name.replace("x", point).translate(SUBSCRIPTS), ATOM
        case ast.UnaryOp(ast.UAdd(), operand):
            return _written(operand, point)
        case ast.UnaryOp(_, operand):
            return f"−{part(operand, PRODUCT)}", SUM
        case ast.BinOp(left, ast.Add() | ast.Sub() as op, right):
            return f"{part(left, SUM)} {'+' if isinstance(op, ast.Add) else '−'} {part(right, PRODUCT)}", SUM
        case ast.BinOp(left, ast.Mult() | ast.Div() as op, right):
            is_signed = isinstance(left, ast.UnaryOp)  # −a·b needs no brackets
            first, sign = part(left, SUM if is_signed else PRODUCT), "·" if isinstance(op, ast.Mult) else "/"
            return f"{first}{sign}{part(right, POWER)}", SUM if is_signed else PRODUCT
        case ast.BinOp(left, _, right):
            power = part(right, ATOM)
            is_whole = power.isascii() and power.isdigit()
            return part(left, ATOM) + (power.translate(SUPERSCRIPTS) if is_whole else f"^{power}"), POWER
        case ast.Compare(left, ops, rest):
            others = (f" {_SIGNS[type(op)]} {part(side, SUM)}" for op, side in zip(ops, rest, strict=True))
            return part(left, SUM) + "".join(others), COMPARISON
        case ast.Call(ast.Name("abs"), [ast.Call(ast.Name("abs")) as inner]):  # as ||x − s|| is read
            return _written(inner, point)
        case ast.Call(ast.Name("abs"), [inner]):
            text = part(inner)
            return f"abs({text})" if "|" in text else f"|{text}|", ATOM
        case ast.Call(ast.Name(name), arguments):
            return f"{name}({', '.join(map(part, arguments))})", ATOM
    raise NotImplementedError(ast.dump(node))
