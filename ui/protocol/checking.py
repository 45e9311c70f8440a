"""Check plain JSON against the protocol's own types, so that there is no second description to keep in step."""

from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

LARGEST = 1e100  # far beyond any axis, and small enough to square
MAX_ITEMS = 5000  # in a list or a mapping, so that a refusal is quick


@cache
def keys_of(kind: Any) -> dict[str, Any]:
    return get_type_hints(kind)


def matches(value: Any, kind: Any) -> bool:
    origin, parts = get_origin(kind), get_args(kind)
    if kind is Any:
        return True
    if kind is float:
        return type(value) in (int, float) and abs(value) <= LARGEST
    if is_typeddict(kind):
        keys = keys_of(kind)
        complete = isinstance(value, dict) and kind.__required_keys__ <= value.keys() <= keys.keys()
        return complete and all(matches(value[key], keys[key]) for key in keys if key in value)
    if origin in (Union, UnionType):
        return any(matches(value, part) for part in parts)
    if origin is Literal:
        return any(type(value) is type(part) and value == part for part in parts)
    if isinstance(value, list | dict) and len(value) > MAX_ITEMS:
        return False
    if origin is list:
        return isinstance(value, list) and all(matches(item, parts[0]) for item in value)
    if origin is tuple:
        return isinstance(value, list) and len(value) == len(parts) and all(map(matches, value, parts))
    if origin is dict:
        return isinstance(value, dict) and all(matches(item, parts[1]) for item in value.values())
    return type(value) is kind
