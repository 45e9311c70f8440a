"""What one visitor's page keeps between frames. Any of it can be made again."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Value = TypeVar("Value")


class Cache:
    """One value a slot, so its size does not grow with use."""

    def __init__(self) -> None:
        self._slots: dict[Hashable, tuple[object, Any]] = {}

    def get(self, slot: Hashable, key: object, make: Callable[[], Value]) -> Value:
        """The slot's value, made anew if it was made for another key."""
        if slot not in self._slots or self._slots[slot][0] != key:
            self._slots[slot] = key, make()
        value: Value = self._slots[slot][1]
        return value
