"""Write the protocol's types for the board's JavaScript. Run with `python -m tools.protocol` after changing them."""

import json
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from representer.ui.protocol import blocks, events, frames

TARGET = Path(__file__).resolve().parent.parent / "board" / "protocol.d.ts"
HEADING = "// Written by `python -m tools.protocol` from ui/protocol, which has the comments. Do not edit.\n"
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null", Any: "any"}
NAMED = {
    name: kind
    for module in (events, blocks, frames)
    for name, kind in vars(module).items()
    if is_typeddict(kind) or get_origin(kind)
}


def _written(kind: Any) -> str:
    origin, parts = get_origin(kind), get_args(kind)
    if is_typeddict(kind):
        return str(kind.__name__)
    if origin in (Union, UnionType):
        return " | ".join(map(_named, parts))
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    if origin is list:
        return f"Array<{_named(parts[0])}>"
    if origin is tuple:
        return f"[{', '.join(map(_named, parts))}]"
    return f"Record<string, {_named(parts[1])}>" if origin is dict else PLAIN[kind]


def _named(kind: Any) -> str:
    return next((name for name, known in NAMED.items() if known == kind), None) or _written(kind)


def _declared(name: str, kind: Any) -> str:
    if not is_typeddict(kind):
        return f"export type {name} = {_written(kind)};\n"
    optional = kind.__optional_keys__
    lines = (
        f"  {key}{'?' if key in optional else ''}: {_named(part)};\n" for key, part in get_type_hints(kind).items()
    )
    return f"export interface {name} {{\n{''.join(lines)}}}\n"


def declarations() -> str:
    return "\n".join([HEADING, *(_declared(name, kind) for name, kind in NAMED.items())])


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8")
