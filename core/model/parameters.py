"""Parameters of losses and kernels, declared once for validation, sliders, links and tests."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, TypeVar

from .. import inputs


@dataclass(frozen=True)
class Parameter:
    """`check` decides what the library accepts; `low` and `high` are the narrower range that the app offers."""

    symbol: str
    default: float
    low: float
    high: float
    check: Callable[[str, object], float] = inputs.positive
    step: float | None = None  # None: a log scale

    def field(self) -> Any:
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
    def parameters(cls) -> dict[str, Parameter]:
        return {f.name: f.metadata["parameter"] for f in fields(cls) if "parameter" in f.metadata}


Kind = TypeVar("Kind", bound=Parametrised)


def registry(*classes: type[Kind]) -> dict[str, type[Kind]]:
    """The classes by their names in kebab case, which is how links name them."""
    return {re.sub(r"(?<!^)(?=[A-Z])", "-", cls.__name__).lower(): cls for cls in classes}
