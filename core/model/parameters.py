"""Parameters of losses and kernels, declared once for validation, sliders, links and tests."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Generic, TypeVar

from .. import inputs

N = TypeVar("N", int, float)


@dataclass(frozen=True)
class Parameter(Generic[N]):
    """`check` decides what the library accepts; `low` and `high` are the narrower range that the app offers."""

    symbol: str
    default: N
    low: N
    high: N
    check: Callable[[str, object], float] = inputs.positive
    step: float | None = None  # None: a log scale
    #: The least that can be typed, if that is below the end of the slider.
    least: float | None = None

    def __post_init__(self) -> None:
        if not self.low <= self.default <= self.high:
            raise ValueError(f"The default of {self.symbol} is outside its range, {self.low} to {self.high}.")

    @property
    def whole(self) -> bool:
        return isinstance(self.check(self.symbol, self.default), int)

    def field(self) -> N:
        return field(default=self.default, metadata={"parameter": self})


@dataclass(frozen=True)
class Parametrised:
    """A frozen dataclass whose `Parameter` fields are checked, and stored as plain numbers so that reprs are code."""

    label: ClassVar[str]
    formula: ClassVar[str]

    def __post_init__(self) -> None:
        for name, parameter in self.parameters().items():
            object.__setattr__(self, name, parameter.check(name, getattr(self, name)))

    @classmethod
    def parameters(cls) -> dict[str, Parameter[Any]]:
        return {f.name: f.metadata["parameter"] for f in fields(cls) if "parameter" in f.metadata}


Kind = TypeVar("Kind", bound=Parametrised)


def parameters_of(*classes: type[Parametrised]) -> dict[str, Parameter[Any]]:
    """A name is one slider and one key of a link, so classes that share a name must share its `Parameter`."""
    first: dict[str, type[Parametrised]] = {}
    for cls in classes:
        for name, parameter in cls.parameters().items():
            other = first.setdefault(name, cls)
            if other.parameters()[name] != parameter:
                raise ValueError(
                    f"{cls.__name__} and {other.__name__} both have a parameter {name!r}, declared differently. "
                    "Rename the new one, or give both the same Parameter."
                )
    return {name: cls.parameters()[name] for name, cls in first.items()}


def registry(*classes: type[Kind]) -> dict[str, type[Kind]]:
    """The classes by their names in kebab case, which is how links name them."""
    parameters_of(*classes)  # so that a clash is an error at import
    return {re.sub(r"(?<!^)(?=[A-Z])", "-", cls.__name__).lower(): cls for cls in classes}
