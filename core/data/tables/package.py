"""The XML parts of a zipped document, streamed with a bound on the work.

A general workbook reader builds whole rows, style sheets or ranges in memory before its caller can count them, so a
small file could exhaust the server.
"""

import io
import posixpath
import zipfile
from collections.abc import Callable
from xml.parsers import expat

from ...errors import InputError
from .limits import MAX_CELLS, MAX_UNPACKED_BYTES, MB, too_large

Attributes = dict[str, str]
MAX_DEPTH = 100
MAX_ELEMENTS = 3 * MAX_CELLS  # A cell, its value and its formula.
MAX_DECLARATIONS = 300_000  # For the parts that list sheets and styles.


class Package:
    def __init__(self, data: bytes) -> None:
        self.archive = zipfile.ZipFile(io.BytesIO(data))
        parts = self.archive.infolist()
        # zipfile stops at the declared size, so an understated one gains nothing. That holds for these two methods.
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise too_large(f"The workbook is larger than {MAX_UNPACKED_BYTES // MB} MB unpacked")
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
            raise InputError("The file is a zip archive, but not an xlsx workbook. Unpack it first.")

    def walk(self, path: str, visit: Callable[[str, Attributes, str], None], most: int = MAX_ELEMENTS) -> None:
        """Calls visit(tag, attributes, text) as each element ends, so children come before their parent."""
        stack: list[Attributes] = []
        text: list[str] = []
        seen = 0

        def start(_: str, attributes: Attributes) -> None:
            stack.append(attributes)
            text.clear()

        def end(tag: str) -> None:
            nonlocal seen
            seen += 1
            visit(tag.rpartition(":")[2] if ":" in tag else tag, stack.pop(), "".join(text))
            text.clear()

        def refuse(*_: object) -> None:
            raise ValueError("it declares XML entities")

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, text.append
        parser.StartDoctypeDeclHandler = refuse
        with self.archive.open(path) as part:
            while chunk := part.read(MB):
                before = seen
                parser.Parse(chunk)
                if seen > most:
                    raise too_large("The workbook has too many cells or styles")
                if len(stack) > MAX_DEPTH or (seen == before and len(chunk) == MB):
                    raise ValueError("it has an element that is far too large")
            parser.Parse(b"", True)

    def elements(self, path: str) -> list[tuple[str, Attributes]]:
        found: list[tuple[str, Attributes]] = []
        self.walk(path, lambda tag, attributes, _: found.append((tag, attributes)), MAX_DECLARATIONS)
        return found

    def links(self, path: str) -> dict[str, tuple[str, str]]:
        """The kind and path of each part that a part refers to, by id. The root's path is empty."""
        folder, name = posixpath.split(path)
        return {
            link["Id"]: (
                posixpath.basename(link["Type"]),
                posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/"),
            )
            for tag, link in self.elements(posixpath.join(folder, "_rels", f"{name}.rels"))
            if tag == "Relationship"
        }
