"""Lines into cells, given the separator.

The csv module falls short here: it takes one kind of quote, no padding after it, and no runs of spaces.
"""

import functools
import re
from collections.abc import Iterable, Iterator

from ...errors import InputError
from .cells import is_number
from .grid import COMMENT_MARKS, Line, Row, shown
from .limits import MAX_LINE_LENGTH

SPACES, WIDE_SPACES, NOTHING = " ", "  ", ""
REMARK = re.compile(r"(?<=\d)[ \t]++#(?: |$)")


@functools.cache
def _cell_pattern(separator: str) -> re.Pattern[str]:
    """A separator and the cell after it, as the groups (quoted, bare)."""
    if separator == SPACES:
        start, bare, end = r"\s++", r"\S++", r"\s"
    elif separator == WIDE_SPACES:
        start, bare, end = r"\s\s++", r"\S++(?:\s\S++)*", r"\s\s"
    elif separator == NOTHING:
        start, bare, end = r"^", r".*", r"$"
    else:
        mark = re.escape(separator)
        start, bare, end = rf"{mark} *+", rf"[^{mark}]*+", rf" *+{mark}"
    # A quote inside quotes is doubled, or follows a backslash.
    quotes = "\"'".replace(separator, "")
    forms = [rf"{q}[^{q}]*(?:{q}{q}[^{q}]*)*{q}" for q in quotes]
    if separator != "\\":  # Or each cell's opening quote would be an escape, and each search would run to the end.
        forms += [rf"{q}[^{q}\\]*(?:\\.[^{q}\\]*)*{q}" for q in quotes]
    quoted = "|".join(forms)
    return re.compile(rf"{start}(?:({quoted})(?={end}| *+$)|({bare}))", re.DOTALL)


def split(line: str, separator: str) -> tuple[list[str], bool]:
    """The cells of a line, and whether a quote is left open."""
    if separator in (SPACES, WIDE_SPACES, NOTHING):
        line = line.strip()
    if '"' not in line and "'" not in line and separator not in (WIDE_SPACES, NOTHING):
        return line.split() if separator == SPACES else list(map(str.strip, line.split(separator))), False
    found = _cell_pattern(separator).findall(separator + line)
    cells = [_unquote(quoted) if quoted else bare.strip() for quoted, bare in found]
    return cells, any(bare[0] == '"' and bare.count('"') % 2 for _, bare in found if bare)


def _unquote(cell: str) -> str:
    quote, inner = cell[0], cell[1:-1]
    if quote in inner:
        inner = (
            inner.replace(quote * 2, quote)
            if quote not in inner.replace(quote * 2, "")
            else inner.replace("\\" + quote, quote)
        )
    return inner.strip()


def records(lines: Iterable[Line], separator: str) -> Iterator[Row]:
    """A row for each line, or for several where a quoted cell has line breaks."""
    remaining = iter(lines)
    for number, line in remaining:
        marked = line.lstrip().startswith(COMMENT_MARKS)
        if "#" in line and not marked:
            line = _without_remark(line, separator)
        cells, is_open = split(line, separator)
        if is_open and not marked:
            cells, is_open = split(_completed(line, remaining), separator)
            if is_open:
                raise InputError(f"Line {number} opens a quote that is not closed: {shown(line)}. Close or remove it.")
        yield Row(number, cells, marked)


def _without_remark(line: str, separator: str) -> str:
    """Drops a comment that follows a number. After a word, "#" may be part of the text."""
    if remark := REMARK.search(line):
        cells, is_open = split(line[: remark.start()], separator)
        if is_number(cells[-1]) and not is_open:
            return line[: remark.start()]
    return line


def _completed(line: str, remaining: Iterator[Line]) -> str:
    parts, quotes, length = [line], line.count('"'), len(line)
    for _, more in remaining:
        parts.append(more)
        quotes, length = quotes + more.count('"'), length + len(more)
        if quotes % 2 == 0 or length > MAX_LINE_LENGTH:
            break
    return "\n".join(parts)
