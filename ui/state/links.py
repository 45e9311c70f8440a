"""A state as the query of a link, and back. docs/links.md gives the format, which is a contract."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlencode

from ...core import InputError
from .fields import Fault, Field, PartlyValid, encodable, quoted
from .packing import LEFT_OUT
from .values import State

VERSION = "1"
MAX_WRITTEN = 5800  # leaves 200 of a link's 6,000 characters for the host and path
MAX_WRITTEN_LESSON = 7800  # for a link that also holds a lesson's text
MAX_READ = 16_000  # room for 2,000 packed points
_NOT_OURS = ("utm_", "fbclid", "gclid", "embed")  # added by mail and social sites, or read by the board
_FORMULA = re.compile(r"(?<![^&])(formula|features)=([^&]*)")
_ESCAPED = re.compile("%2[8ABC]", re.IGNORECASE)  # ( * + ,
_NOT_A_SUM = re.compile(r"(?<![\w.)\]}|‖⟩])\+|\+(?![\w.(\[{|‖⟨√\\])")


def bounded(text: str, most: int = MAX_READ) -> str:
    if len(text) > most:
        raise InputError(f"it is longer than {most:,} characters")
    return text


def _with_sums(found: re.Match[str]) -> str:
    """In a query + is a space, but a formula that is written by hand means a sum by it, between two values.

    A program that writes + for a space never writes %20, and escapes signs that a person would leave as they are.
    """
    key, text = found.groups()
    if "%20" in text:
        return f"{key}={text.replace('+', '%2B')}"
    return found[0] if _ESCAPED.search(text) else f"{key}={quote(_NOT_A_SUM.sub(' ', unquote(text)))}"


def parse(text: str) -> tuple[dict[str, str], list[Fault]]:
    """A query's keys. Of one that is too long, only those that end within the limit are looked at."""
    faults = []
    if len(text) > MAX_READ:
        text, _, cut = text[: MAX_READ + 1].rpartition("&")
        key = quoted(cut.partition("=")[0])
        faults = [Fault("", f"the link is longer than {MAX_READ:,} characters, so from {key} on it was not read")]
    query = dict(parse_qsl(_FORMULA.sub(_with_sums, encodable(text)), keep_blank_values=True))
    return {key: value for key, value in query.items() if not key.startswith(_NOT_OURS)}, faults


def written(query: Mapping[str, str]) -> str:
    """Commas and semicolons are left as they are, so that typed points can be read in the address.

    A space is %20, since in a formula + would be a sum.
    """
    return urlencode(query, safe=",;", quote_via=quote)


def encode(fields: Mapping[str, Field], state: State) -> dict[str, str]:
    query = {"v": VERSION} | {key: field.write(state[key]) for key, field in fields.items() if field.in_link(state)}
    longest = MAX_WRITTEN_LESSON if "text" in query else MAX_WRITTEN
    if query.keys() & {"points", "rows"} and len(written(query)) > longest:
        query.pop("rows", None)
        query["points"] = LEFT_OUT
    return query


def decode(fields: Mapping[str, Field], query: Mapping[str, str]) -> tuple[dict[str, Any], list[Fault]]:
    """The values that the query validly gives, and a fault for each thing that is not valid."""
    values, faults = {}, []
    for key, text in query.items():
        if key in fields:
            try:
                values[key] = fields[key].read(text)
            except InputError as error:
                faults.append(Fault(key, str(error)))
                if isinstance(error, PartlyValid):
                    values[key] = error.value
        elif key != "v":
            faults.append(Fault("", f"{quoted(key)} is not a key of this page"))
        elif text != VERSION:
            faults.append(
                Fault(key, f"format {quoted(text)} is not known to this release, so it was read as {VERSION}")
            )
    return values, faults


def notices(faults: list[Fault], subject: str = "Part of this link") -> list[str]:
    """One notice for all the faults, or none."""
    if not faults:
        return []
    named = [str(fault) for fault in faults]
    if len(named) > 6:
        named[5:] = [f"and {len(named) - 5} more"]
    return [f"{subject} could not be used, and the rest is shown. {'; '.join(named)}."]
