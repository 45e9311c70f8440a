"""The encodings that a menu offers, and which other names a caller may give."""

import codecs
import contextlib

from ...errors import InputError
from .grid import shown

ENCODINGS = {
    "utf-8": "Unicode, UTF-8",
    "utf-16": "Unicode, UTF-16",
    "cp1252": "Western European",
    "mac_roman": "Western European, Mac",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp932": "Japanese, Shift-JIS",
    "euc_jp": "Japanese, EUC",
    "cp949": "Korean",
}
# Python counts these as text encodings, but no file is saved in them, and some take quadratic time.
NOT_FOR_FILES = {"idna", "punycode", "unicode-escape", "raw-unicode-escape"}


def check_encoding(name: str) -> None:
    with contextlib.suppress(LookupError, TypeError, ValueError):
        if "a".encode(name) and codecs.lookup(name).name not in NOT_FOR_FILES:
            return
    raise InputError(
        f"{shown(str(name))} is not the name of a text encoding. Give one such as utf-8, cp1252 or gb18030."
    )
