"""What a visit needs of its host."""

from collections.abc import Callable
from typing import Any, TypeVar

Result = TypeVar("Result")


class WorkLost(Exception):
    """The host could not finish a piece of long work. The message is fit to show."""


class Host:
    """As it stands, a host with one visitor: all work is done in place. A shared host overrides both methods."""

    def run_long(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """The result of a call that may take seconds. The function, its arguments and its result must pickle."""
        return function(*arguments)

    def slice_seconds(self) -> float:
        """How long a frame may spend on work that can wait for the next."""
        return 0.15
