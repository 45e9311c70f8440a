"""From bytes to numbered lines of text."""

import codecs
import contextlib
import re

from ...errors import InputError
from .grid import Line
from .limits import MAX_LINE_LENGTH, MAX_LINES, too_large

# UTF-32 comes first, because its mark begins with that of UTF-16.
MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
}
CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
}
LATIN = ("cp1250", "cp1252", "cp1254")
# What other scripts look like when read as Western: long runs of accents, or symbols inside words.
GARBLED = re.compile(r"[À-ÿ]{4}|[^\x00-\x7f\xa0]{5}|[^\W\d][¡-¬¯³¶¸¹¼-¿ƒ†‡ˆ‰][^\W\d]|\b[À-ÿ]{3}\b|\ufffd")
# Byte-order marks, zero-width and direction marks, terminal colours, NUL padding and the DOS end of file.
INVISIBLE = re.compile(r'[\ufeff\u200b\u200e\u200f]|\x1b\[[\d;]{0,20}m|\0(?<!\0\0)\0*+(?=[,;|"\s]|\Z)|\x1a\s*+\Z')
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
RULE = re.compile(r"```\w*|(?=[-=+|: ]*+$).*(---|===).*")  # Code fences, and the line under a header.
RESAVE = 'Save it as "CSV UTF-8" or xlsx.'


def decode(data: bytes, notes: list[str]) -> str:
    if encoding := _wide_encoding(data):
        notes.append(f"The text is {encoding}.")
        try:
            return data.decode(encoding)
        except UnicodeError:
            raise InputError(f"The file starts as {encoding} text, but is damaged or cut short. {RESAVE}") from None
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
    lenient = data.decode("utf-8", "replace")
    good = len(lenient) - len(lenient.encode("ascii", "ignore")) - lenient.count("\ufffd")
    if good < 2 * lenient.count("\ufffd") and not data.startswith(codecs.BOM_UTF8):
        page = _code_page(data)
        notes.append(f"The text was read as Windows {CODE_PAGES[page]}. If letters look wrong, save it as UTF-8.")
        with contextlib.suppress(UnicodeError):
            return data.decode(page)
    raise InputError(f"The file is not text in one known encoding: line {line} is not UTF-8. {RESAVE}")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero byte of each digit and separator.
    even, odd = data[:2000:2].count(0), data[1:2000:2].count(0)
    if abs(even - odd) > len(data[:2000]) / 6:
        return "UTF-16LE" if odd > even else "UTF-16BE"
    return None


def _code_page(data: bytes) -> str:
    # Only words with special letters tell code pages apart. Among all the numbers they would be too few to count.
    start = next(re.finditer(rb"[\x80-\xff]", data)).start()
    words = re.split(rb'[\x00-\x1f,;"]', data[max(0, start - 50) : start + 200_000])
    sample = b" ".join([word for word in dict.fromkeys(words) if not word.isascii()][:200])
    if not GARBLED.search(sample.decode("cp1252", "replace")):
        return "cp1252"
    from charset_normalizer import from_bytes

    # Words in a Latin script have plain letters too.
    pages = [page for page in CODE_PAGES if page not in LATIN or re.search(b"[a-zA-Z]", sample)]
    match = from_bytes(sample, cp_isolation=pages, preemptive_behaviour=False).best()
    return match.encoding if match and match.encoding in CODE_PAGES else "cp1252"


def split_lines(text: str) -> list[Line]:
    """The lines that hold something, each with its number in an editor."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise too_large(f"The file has more than {MAX_LINES:,} lines")
    if not text.replace("\n", "").replace("\t", "").isprintable():
        text = _visible(text)
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE_LENGTH:
            raise too_large(f"Line {number} has more than {MAX_LINE_LENGTH:,} characters")
        if (content := line.strip()) and not RULE.fullmatch(content):
            lines.append((number, line))
    if not lines:
        raise InputError("The file is empty.")
    return lines


def _visible(text: str) -> str:
    text = INVISIBLE.sub("", text).replace("\xa0", " ")
    if control := CONTROL.search(text):
        number = text.count("\n", 0, control.start()) + 1
        raise InputError(f"The file is not plain text: line {number} has the control code {ord(control[0])}. {RESAVE}")
    return text
