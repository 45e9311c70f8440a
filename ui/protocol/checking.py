"""Check plain JSON against the protocol's own types, so that there is no second description to keep in step."""

import json
from collections.abc import Callable, Sized
from functools import cache
from operator import call
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

LARGEST = 1e100  # far beyond any axis, and small enough to square
#: In a list, so that a refusal is quick, and in a mapping, which may be all that a browser has stored.
MAX_ITEMS: dict[type[Sized], int] = {list: 5000, dict: 100_000}


@cache
def keys_of(kind: Any) -> dict[str, Any]:
    return get_type_hints(kind)


def parsed(text: str | bytes) -> Any:
    """None if it is not JSON."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def matches(value: Any, kind: Any) -> bool:
    return _test_for(kind)(value)


@cache
def _test_for(kind: Any) -> Callable[[Any], bool]:
    """Made once, since taking a type apart costs far more than testing a value."""
    origin, parts = get_origin(kind), get_args(kind)
    if kind is Any:
        return lambda value: True
    if kind is float:
        return lambda value: type(value) in (int, float) and abs(value) <= LARGEST
    if is_typeddict(kind):
        return _test_for_keys(kind)
    if origin is Literal:
        return lambda value: any(type(value) is type(part) and value == part for part in parts)
    tests = [_test_for(part) for part in parts]
    if origin in (Union, UnionType):
        return lambda value: any(test(value) for test in tests)
    if origin is list:
        return lambda value: _is_short(value, list) and all(map(tests[0], value))
    if origin is tuple:
        return lambda value: _is_short(value, list) and len(value) == len(tests) and all(map(call, tests, value))
    if origin is dict:
        return lambda value: _is_short(value, dict) and all(map(tests[1], value.values()))
    return lambda value: type(value) is kind


def _test_for_keys(kind: Any) -> Callable[[Any], bool]:
    keys, required = keys_of(kind), kind.__required_keys__
    test_of = cache(lambda key: _test_for(keys[key]))  # when first needed, since a type may contain itself

    def test(value: Any) -> bool:
        complete = isinstance(value, dict) and required <= value.keys() <= keys.keys()
        return complete and all(test_of(key)(value[key]) for key in keys if key in value)

    return test


def _is_short(value: Any, container: type[Sized]) -> bool:
    return isinstance(value, container) and len(value) <= MAX_ITEMS[container]
