"""A state as the query of a link, and back. docs/links.md gives the format, which is a contract."""

from collections.abc import Mapping
from urllib.parse import urlencode

from representer.core import InputError

from .fields import Field, PartlyValid, State, quoted
from .packing import LEFT_OUT

VERSION = "1"
MAX_QUERY = 5800  # leaves 200 of a link's 6,000 characters for the host and path
_NOT_OURS = ("utm_", "fbclid", "gclid", "embed")  # added by mail and social sites, or read by Streamlit


def encode(fields: Mapping[str, Field], state: State) -> dict[str, str]:
    query = {"v": VERSION} | {key: field.write(state[key]) for key, field in fields.items() if field.in_link(state)}
    if len(urlencode(query)) > MAX_QUERY:
        query["points"] = LEFT_OUT
    return query


def decode(fields: Mapping[str, Field], query: Mapping[str, str]) -> tuple[State, list[str]]:
    """The state made of what is valid, and a line for each thing that is not."""
    state, faults = {key: field.default for key, field in fields.items()}, []
    for key, text in query.items():
        if key in fields:
            try:
                state[key] = fields[key].read(text)
            except InputError as error:
                faults.append(f"{key}: {error}")
                if isinstance(error, PartlyValid):
                    state[key] = error.value
        elif key == "v":
            if text != VERSION:
                faults.append(f"v: format {quoted(text)} is not known to this release, so it was read as {VERSION}")
        elif not key.startswith(_NOT_OURS):
            faults.append(f"{quoted(key)} is not a key of this page")
    return state, faults


def notice(faults: list[str]) -> str:
    named = faults if len(faults) <= 6 else [*faults[:5], f"and {len(faults) - 5} more"]
    return f"Part of this link could not be used, and the rest is shown. {'; '.join(named)}."
