"""A formula as people type it, such as 2x₁² or |x − s|, put into the spelling that `expressions` reads.

What could mean two things is refused, with both meanings.
"""

import ast
import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ... import expressions
from ...errors import InputError
from .values import CONSTANTS, FUNCTIONS, OF_ONE

MAX_OPERATIONS = 100  # each is done for every pair of a support vector and a place on the plot

_SYMBOLS = str.maketrans(
    dict.fromkeys("–—‐‑‒", "-") | dict.fromkeys("·⋅∙•∗@", "*") | dict.fromkeys("‖∥∣", "|") | {"÷": "/", "π": "pi"}
)
_HEADING = re.compile(r"\s*(k|phi|φ|ϕ)\s*(\([^()]*\))?\s*=(?!=)", re.IGNORECASE)
#: Tried in order, on text in lower case.
_REWRITES = (
    (r"\\(left|right)\b|\b(np|numpy|math)\.(linalg\.)?", ""),
    (r"\\(cdot|times)\b", "*"),
    (r"\\", ""),
    (r"\*\*t(?!an)", "*"),  # a transpose
    (r"(?<=[xs])_(?:(\d+)|\{(\d+)\})", r"\1\2"),
    (r"(?<=[xs)])\s*\.\s*(?=[xs(])", "*"),
    (r"\.(?=[*/])", ""),  # MATLAB's .* and .^
)
_OTHER_NAMES = {"ln": "log", "norm": "abs", "arcsin": "asin", "arccos": "acos", "arctan": "atan"}
_OTHER_NAMES |= {"minimum": "min", "maximum": "max", "sgn": "sign"}
_WORDS = "|".join(sorted([*FUNCTIONS, *_OTHER_NAMES, *CONSTANTS], key=len, reverse=True))
_NAME = re.compile(rf"{_WORDS}|[xs](?:[1-9]\d*)?", re.ASCII)
_PIECE = re.compile(r"(\s*)((?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?|[^\W\d][^\W_]*|\*\*|[<>=!]=|\S)")
_CLOSERS = {"(": ")", "[": "]", "{": "}", "|": "|", "<": ">", "⟨": "⟩"}
_OPENS_AS = {"|": "abs(", "<": "dot(", "⟨": "dot("}
_OPERATORS = ("+", "-", "*", "/", "**", "<", ">", "<=", ">=", "==", "!=", ",")


class Reading(NamedTuple):
    #: One for each formula of a list.
    trees: tuple[ast.expr, ...]
    #: The points and inputs that they mention, such as x and s2.
    used: frozenset[str]


class _Token(NamedTuple):
    text: str
    follows_space: bool = False

    @property
    def is_number(self) -> bool:
        return bool(re.match(r"\.?[0-9]", self.text))

    @property
    def is_value(self) -> bool:
        return self.is_number or (bool(_NAME.fullmatch(self.text)) and self.text not in FUNCTIONS)

    def __str__(self) -> str:
        return f"“{self.text.replace('**', '^')}”"


def _plain(text: str) -> str:
    """With one spelling for each symbol."""
    text = text[heading.end() :] if (heading := _HEADING.match(text)) else text
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", r"^(\g<0>)", text).replace("ᵀ", "^t")
    text = unicodedata.normalize("NFKC", text).lower().translate(_SYMBOLS).translate(expressions.SPELLINGS)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return text


def _unknown(word: str, points: str) -> InputError:
    if re.fullmatch(r"[xs]0\d*", word):
        return InputError(f"the inputs are numbered from 1, so there is no {word}")
    if re.fullmatch(r"[xs\d]*[yzt'][xsyz\d]*", word):
        called = "the two points are called x and s" if "s" in points else "the point is called x"
        return InputError(f"“{word}” is not known: {called}, and the inputs of x are x1, x2 and so on")
    if len(word) == 1 or word in ("sigma", "gamma"):
        return InputError(f"“{word}” has no value here, so write a number in its place")
    return InputError(f"“{word}” is not known. The functions are {', '.join(FUNCTIONS)}")


def _tokens(text: str, points: str) -> Iterator[_Token]:
    """Names that are run together, as in x1x2, come apart."""
    for space, piece in _PIECE.findall(text):
        if piece in "'′’":
            raise _unknown("x'", points)
        if not piece[0].isalpha():
            yield _Token(piece, bool(space))
            continue
        names = _NAME.findall(piece)
        if "".join(names) != piece:
            raise _unknown(piece, points)
        for k, name in enumerate(names):
            yield _Token(_OTHER_NAMES.get(name, name), bool(space) and not k)


@dataclass
class _Bracket:
    opener: str
    #: Whether the last factor in it is a divisor, or a power of a constant. A factor with no sign could belong to it.
    unclear: str = ""


class _Speller:
    """Takes tokens in order. It adds the signs of products, and turns bars and roots into calls."""

    def __init__(self, may_have_lost_plus: bool) -> None:
        self.spelt: list[str] = []
        self.open = [_Bracket("")]
        self.last = _Token("")
        self.wants_value = True
        self.may_have_lost_plus = may_have_lost_plus

    def take(self, token: _Token) -> None:
        text, closer = token.text, _CLOSERS.get(self.open[-1].opener)
        if self.last.text in FUNCTIONS and text not in "([{":
            raise InputError(f"{self.last.text} needs brackets straight after it, as in {self.last.text}(x)")
        if self.last.text == "√" and not (token.is_value or text in "([{"):
            raise InputError("√ needs a number or brackets after it")
        if text == closer and not self.wants_value:
            self.open.pop()
            self.spelt.append(")")
        elif text in _OPERATORS and not (self.wants_value and text == "<"):
            self._operator(token)
        elif token.is_value or text in (*FUNCTIONS, *_CLOSERS, "√"):
            self._factor(token)
        elif text not in _CLOSERS.values():
            raise InputError("to compare, write ==" if text == "=" else f"{token} has no meaning in a formula")
        elif self.wants_value and self.last.text:
            raise InputError(f"something is missing between {self.last} and {token}")
        else:
            raise InputError(f"“{closer}” is missing before {token}" if closer else f"{token} closes no bracket")
        self.last = token

    def _operator(self, token: _Token) -> None:
        bracket = self.open[-1]
        if self.wants_value and token.text not in "+-":
            raise InputError(f"something is missing before {token}")
        if token.text == "**" and (self.last.is_number or self.last.text == "e"):
            bracket.unclear = bracket.unclear or "power"
        elif token.text != "**" and not self.wants_value:
            bracket.unclear = "divisor" if token.text == "/" else ""
        self.spelt.append(token.text)
        self.wants_value = True

    def _factor(self, token: _Token) -> None:
        if not self.wants_value:
            self._require_plain_product(token)
            self.spelt.append("*")
        self.wants_value = not token.is_value
        if token.text in _CLOSERS:
            self.open.append(_Bracket(token.text))
            self.spelt.append(_OPENS_AS.get(token.text, "("))
        elif token.is_value:
            if token.is_number and math.isinf(float(token.text)):
                raise InputError(f"{token} is too large a number")
            value = repr(float(token.text)) if token.is_number else token.text
            self.spelt.append(f"({value})" if self.last.text == "√" else value)
        else:
            self.spelt.append("sqrt" if token.text == "√" else token.text)

    def _require_plain_product(self, token: _Token) -> None:
        may_be_sum = token.follows_space and (self.may_have_lost_plus or self.last.text == "1")
        if token.is_number or may_be_sum:
            in_link = ". In a link, write + as %2B" if token.follows_space else ""
            raise InputError(f"a sign such as + or * is missing between {self.last} and {token}{in_link}")
        if self.open[-1].unclear == "divisor":
            raise InputError("a/bc could mean a/(bc) or (a/b)c, so add brackets after the /, or write the *")
        if self.open[-1].unclear == "power" and self.last.text not in ")]}":
            raise InputError("e^ab could mean e^(ab) or (e^a)b, so put the power in brackets")

    def finish(self) -> str:
        if self.wants_value:
            raise InputError(f"something is missing after {self.last}" if self.last.text else "it is empty")
        if opener := self.open[-1].opener:
            raise InputError(f"a “{opener}” is never closed")
        return " ".join(self.spelt)


def _require_arguments(node: ast.AST) -> None:
    match node:
        case ast.Tuple():
            raise InputError("a comma stands inside brackets that belong to no function. Write decimals with a point")
        case ast.Call(ast.Name(name), arguments) if name in OF_ONE and len(arguments) != 1:
            raise InputError(f"{name} takes one value, and has {len(arguments)}. Write decimals with a point")
        case ast.Call(ast.Name("dot"), arguments) if len(arguments) != 2:
            raise InputError("an inner product takes two values, as in dot(x, s)")
        case ast.Call(ast.Name("min" | "max" as name), [_]):
            raise InputError(f"{name} takes two values or more, as in {name}(x, 0)")


@lru_cache(maxsize=64)
def read(text: str, points: str) -> Reading:
    """Formulas between commas, in the letters of `points`. An `InputError` holds a clause that says what is wrong."""
    if len(text) > expressions.MAX_LENGTH:
        raise InputError(f"it has {len(text):,} characters, and at most {expressions.MAX_LENGTH} can be used")
    plain = _plain(text)
    if indexed := re.search(r"\b([xs])[(\[]\d+[)\]]", plain):
        raise InputError(f"write the inputs as {indexed[1]}1 and {indexed[1]}2, not as “{indexed[0]}”")
    # A link's unescaped + arrives as a space. Someone who writes * for one product does not leave it out of another.
    speller = _Speller(may_have_lost_plus="+" not in text and "*" in text.replace("**", ""))
    for token in _tokens(plain, points):
        speller.take(token)
    whole = expressions.read(speller.finish(), (ast.Tuple,))
    trees = tuple(whole.elts) if isinstance(whole, ast.Tuple) else (whole,)
    nodes = [node for tree in trees for node in ast.walk(tree)]
    for node in nodes:
        _require_arguments(node)
    operations = sum(isinstance(node, ast.operator | ast.unaryop | ast.cmpop | ast.Call) for node in nodes)
    if operations > MAX_OPERATIONS:
        raise InputError(f"it has {operations} operations, and at most {MAX_OPERATIONS} can be used")
    used = frozenset(expressions.names(whole) - CONSTANTS.keys())
    if strays := sorted(name for name in used if name[0] not in points):
        raise InputError(f"a feature is a function of one point, x, so it cannot use {strays[0]}")
    return Reading(trees, used)
