"""The keys of a page's state. One field reads a key from a link or a control, checks it, and writes it back."""

import math
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

import numpy as np

from ...core import InputError
from ...core.data.datasets.typed import SMALLEST
from ...core.explain.text import count, number
from .values import State

# Each digit can match in one way only, so a failure takes linear time.
_NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?", re.ASCII)
_MINUS = re.compile(r"[-−–—‐‑‒]\s?")  # books print any of these dashes, and some a space after it
_UNCLEAR = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}", re.ASCII)


class Fault(NamedTuple):
    """Why a key of a link could not be used."""

    key: str
    reason: str

    def __str__(self) -> str:
        return f"{self.key}: {self.reason}" if self.key else self.reason


class FileFormat(NamedTuple):
    """A value as plain JSON, and back."""

    write: Callable[[Any], Any]
    read: Callable[[Any], Any]


def encodable(text: str) -> str:
    """JSON and file names can hold half of a surrogate pair, which UTF-8 cannot. It becomes a question mark."""
    return text.encode(errors="replace").decode()


def quoted(text: str) -> str:
    """A user's text, short enough for a notice."""
    short = text if len(text) <= 30 else text[:29] + "…"
    return f"“{encodable(short)}”"


def read_number(text: str) -> float:
    cleaned = _MINUS.sub("-", text.strip())
    cleaned = re.sub(r"(?<=[eE]) ", "+", cleaned)  # a link's unescaped + arrives as a space
    if _UNCLEAR.fullmatch(cleaned):
        readings = cleaned.replace(",", ""), cleaned.replace(",", ".")
        raise InputError(f"{quoted(text)} could mean {readings[0]} or {readings[1]}, so write it with no comma")
    if not _NUMBER.fullmatch(cleaned) or not math.isfinite(float(cleaned)):
        raise InputError(f"{quoted(text)} is not a number")
    # Nothing on screen could show so small a value, and dividing by it would overflow.
    return float(cleaned) if abs(float(cleaned)) >= SMALLEST else 0.0


def write_number(value: float) -> str:
    """The shortest text that reads back as exactly `value`."""
    return repr(float(value) + 0.0).removesuffix(".0").replace("e+", "e")


@dataclass(frozen=True)
class Field(ABC):
    key: str
    default: Any
    _: KW_ONLY
    #: Whether a link to this state spells the key out. If not given, it does when the value is not the default.
    applies: Callable[[Any], bool] | None = None
    #: A view key changes how the experiment is shown, and undo leaves it alone.
    view: bool = False
    #: For a value that is too large or too private for a snapshot's own text.
    file: FileFormat | None = None

    @abstractmethod
    def read(self, text: str) -> Any:
        """The value that `text` stands for, or an `InputError` that says what is wrong with it."""

    def write(self, value: Any) -> str:
        return str(value)

    def in_link(self, state: State) -> bool:
        return self.applies(state) if self.applies else state[self.key] != self.default


def always(state: State) -> bool:
    return True


def never(state: State) -> bool:
    return False


@dataclass(frozen=True)
class Number(Field):
    low: float
    high: float
    step: float | None = None  # of its slider; None for a log scale
    symbol: str = ""
    whole: bool = False
    #: The most and the least that can be typed, if those are beyond the ends of the slider.
    most: float | None = None
    least: float | None = None

    @property
    def limits(self) -> tuple[float, float]:
        """Of what can be typed."""
        return self.least or self.low, self.most or self.high

    def read(self, text: str) -> float:
        value = read_number(text)
        low, high = self.limits
        if not low <= value <= high:
            raise InputError(f"{quoted(text)} is outside the range {number(low, 10)} to {number(high, 10)}")
        if self.whole and not value.is_integer():
            raise InputError(f"{quoted(text)} is not a whole number")
        return int(value) if self.whole else value

    def write(self, value: float) -> str:
        return write_number(value)

    def stops(self, size: int) -> tuple[float, ...]:
        """Round values across the range, evenly spaced as on the slider."""
        spread = np.linspace if self.step else np.geomspace
        return tuple(dict.fromkeys(self.nearest(value) for value in spread(self.low, self.high, size).tolist()))

    def nearest(self, value: float) -> float:
        """The slider's stop nearest to `value`."""
        value = min(max(value, self.low), self.high)
        stop = round(round(value / self.step) * self.step, 10) if self.step else float(f"{value:.2g}")
        return self.read(write_number(min(max(stop, self.low), self.high)))


@dataclass(frozen=True)
class Choice(Field):
    options: Collection[str]

    def read(self, text: str) -> str:
        if text not in self.options:
            listed = ", ".join(filter(None, self.options))
            raise InputError(f"{quoted(text)} is not one of {listed}" if listed else "this page has no use for it")
        return text


@dataclass(frozen=True)
class Flag(Field):
    def read(self, text: str) -> bool:
        if text.lower() not in ("1", "true", "yes", "on", "", "0", "false", "no", "off"):
            raise InputError(f"{quoted(text)} is neither 1 nor 0")
        return text.lower() not in ("0", "false", "no", "off")

    def write(self, value: bool) -> str:
        return str(int(value))


@dataclass(frozen=True)
class Private(Field):
    """A value that never enters a link. It stays with the visit when a link is opened."""

    def read(self, text: str) -> Any:
        raise InputError("this cannot be set by a link")

    def in_link(self, state: State) -> bool:
        return False


@dataclass(frozen=True)
class TextField(Field):
    def read(self, text: str) -> str:
        return encodable(text)


class PartlyValid(InputError):
    """Some of the text could be used, and gave `value`."""

    def __init__(self, message: str, value: Any) -> None:
        super().__init__(message)
        self.value = value


@dataclass(frozen=True)
class Names(Field):
    """Some of `options`, separated by commas."""

    options: Collection[str]

    def read(self, text: str) -> tuple[str, ...]:
        names = dict.fromkeys(name.strip() for name in text.split(",") if name.strip())
        known = tuple(name for name in names if name in self.options)
        if len(known) < len(names):
            unknown = quoted(", ".join(name for name in names if name not in known))
            raise PartlyValid(f"{unknown} is not among {', '.join(self.options)}", known)
        return known

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


@dataclass(frozen=True)
class Pairs(Field):
    """Pairs of numbers within ±`reach`, as x_y_x_y: an underscore needs no escape in a link."""

    reach: float
    least: int = 1
    most: int = 40

    def read(self, text: str) -> tuple[tuple[float, float], ...]:
        parts = text.split("_")
        if len(parts) > 2 * self.most:
            raise InputError(f"it has {len(parts):,} numbers, and at most {count(self.most, 'pair')} can be used")
        values = [read_number(part) for part in parts]
        if len(values) % 2 or not self.least <= len(values) // 2 <= self.most:
            size = f"{self.least} to {self.most}" if self.least < self.most else self.most
            raise InputError(f"{quoted(text)} is not {size} pairs of numbers")
        if max(map(abs, values)) > self.reach:
            raise InputError(f"{quoted(text)} has a number beyond ±{number(self.reach)}")
        return tuple(zip(values[::2], values[1::2], strict=True))

    def write(self, value: tuple[tuple[float, float], ...]) -> str:
        return "_".join(write_number(x) for pair in value for x in pair)


@dataclass(frozen=True)
class Place(Pairs):
    """One pair. A number alone is a place on the first axis, as with one input."""

    most: int = 1

    def read(self, text: str) -> tuple[tuple[float, float], ...]:
        return super().read(text if "_" in text else f"{text}_0")


def by_key(*fields: Field) -> dict[str, Field]:
    return {field.key: field for field in fields}


def require_distinct(*keys: str) -> None:
    """Of two fields or controls with one key, the later would silently stand for both."""
    if repeated := [key for key, times in Counter(keys).items() if times > 1]:
        raise ValueError(f"Two things have the key {repeated[0]!r}. Rename the new one.")


def defaults_of(fields: Mapping[str, Field]) -> dict[str, Any]:
    return {key: field.default for key, field in fields.items()}
