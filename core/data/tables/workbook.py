"""xlsx workbooks: their sheets, and the cells of one."""

import functools
import posixpath
import re

from ...errors import InputError
from . import dates
from .cells import PLAIN, Stored, join_surrogates
from .delimited import table_in_cells
from .grid import Draft, Grid, Row, choose_sheet, listed, reporting_damage, shown
from .layout import arrange
from .limits import MAX_COLUMNS, check_size, too_large
from .package import Attributes, Package

SIGNATURE = b"PK\x03\x04"
DAMAGED = "The workbook is damaged ({cause}). Save it again as xlsx or CSV."
ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")


class Workbook:
    def __init__(self, data: bytes) -> None:
        self.package = Package(data)
        has_links = "_rels/.rels" in self.package.archive.namelist()
        main = dict(self.package.links("").values()).get("officeDocument", "") if has_links else ""
        if not re.fullmatch(r"workbook.*\.xml", posixpath.basename(main)):
            raise InputError(
                "The file is a zip archive or a document, but not an xlsx workbook. "
                "Unpack it, or save the table as xlsx or CSV."
            )
        links = self.package.links(main)
        self.parts = dict(links.values())
        self.from_1904 = False
        self.sheets: dict[str, str] = {}
        elements = self.package.elements(main)
        for tag, attributes in sorted(elements, key=lambda element: element[1].get("state", "visible") != "visible"):
            if tag == "workbookPr" and attributes.get("date1904") in ("1", "true"):
                self.from_1904 = True
            elif tag == "sheet":
                kind, path = links[next(value for key, value in attributes.items() if key.endswith(":id"))]
                if kind == "worksheet":
                    self.sheets[_unescaped(attributes["name"])] = path

    def strings(self) -> list[str]:
        """The texts that cells refer to by position."""
        strings: list[str] = []
        runs: list[str] = []

        def visit(tag: str, _: Attributes, text: str) -> None:
            if tag == "t":
                runs.append(_unescaped(text))
            elif tag == "rPh":  # The run just read was a guide to pronunciation.
                runs.pop()
            elif tag == "si":
                strings.append(_clean("".join(runs)))
                runs.clear()
                check_size(cells=len(strings))

        if "sharedStrings" in self.parts:
            self.package.walk(self.parts["sharedStrings"], visit)
        return strings

    def date_styles(self) -> dict[str, dates.Kind]:
        """The styles that show a number as a date, a time or a duration, by their position."""
        formats = dict(dates.BUILT_IN)
        styles: list[dates.Kind | None] = []
        for tag, attributes in self.package.elements(self.parts["styles"]) if "styles" in self.parts else []:
            if tag == "numFmt":
                formats[attributes["numFmtId"]] = dates.kind_of(attributes["formatCode"])
            elif tag == "xf":
                styles.append(formats.get(attributes.get("numFmtId", "")))
            elif tag == "cellStyleXfs":  # Those were named styles, which cells do not count.
                styles.clear()
        return {str(i): kind for i, kind in enumerate(styles) if kind}


class Sheet:
    """Gathers a sheet's cells into a grid as its elements go by."""

    def __init__(self, book: Workbook) -> None:
        self.strings, self.dates, self.from_1904 = book.strings(), book.date_styles(), book.from_1904
        self.grid = Grid()
        self.cells: list[str] = []
        self.texts: list[str] = []
        self.row = self.column = 0
        self.has_formula = self.has_merges = False

    def visit(self, tag: str, attributes: Attributes, text: str) -> None:
        if tag == "v" or tag == "t":
            self.texts.append(_unescaped(text))
        elif tag == "c":
            self.end_cell(attributes)
        elif tag == "row":
            self.row = int(attributes.get("r", self.row + 1))
            if self.cells:
                self.grid.add(Row(self.row, self.cells, self.cells[0].startswith("# ")))
            self.cells, self.column = [], 0
            if not 0 < self.row <= 2**20:
                raise too_large(f"The sheet has a row numbered {self.row:,}")
        elif tag == "f":
            self.has_formula = True
        elif tag == "rPh":
            self.texts.pop()
        elif tag == "mergeCell":
            self.has_merges = True

    def end_cell(self, attributes: Attributes) -> None:
        place, kind, text = attributes.get("r", ""), attributes.get("t", "n"), "".join(self.texts)
        self.column = _column_number(place.rstrip("0123456789")) if place else self.column + 1
        if text:
            if self.column > MAX_COLUMNS * 1.1:
                raise too_large(f"Cell {place} lies beyond {MAX_COLUMNS:,} columns")
            if self.column > len(self.cells):
                self.cells += [""] * (self.column - len(self.cells))
            self.cells[self.column - 1] = self.value(text, kind, attributes.get("s"))
        elif self.has_formula and kind != "str":
            raise InputError(
                f"Cell {place} has a formula with no saved result. Open the workbook in a spreadsheet and save it."
            )
        self.texts.clear()
        self.has_formula = False

    def value(self, text: str, kind: str, style: str | None) -> str:
        if kind == "n" and PLAIN["."](text):
            if style in self.dates and (written := dates.written(float(text), self.dates[style], self.from_1904)):
                return written
            return Stored(text)
        if kind == "s":
            return self.strings[int(text)]
        if kind == "b":
            return "TRUE" if text in ("1", "true") else "FALSE"
        return "#N/A" if kind == "e" else _clean(text)


@functools.lru_cache(maxsize=2**14)
def _column_number(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError("a cell has no valid address")
    return functools.reduce(lambda number, letter: 26 * number + ord(letter) - 64, letters, 0)


def _unescaped(text: str) -> str:
    if "_x" not in text:
        return text
    return join_surrogates(ESCAPE.sub(lambda match: chr(int(match[1], 16)), text))


def _clean(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ").strip()


def sheet_names(data: bytes) -> list[str]:
    with reporting_damage(DAMAGED):
        return list(Workbook(data).sheets)


def read(data: bytes, sheet: str | int | None, notes: list[str]) -> Draft:
    with reporting_damage(DAMAGED):
        book = Workbook(data)
        name = choose_sheet(list(book.sheets), sheet)
        content = Sheet(book)
        book.package.walk(book.sheets[name], content.visit)
    notes.append(f"The table is from the sheet {shown(name)}.")
    if content.has_merges:
        notes.append("A merged cell counts in its first row and column only.")
    rows = content.grid.rows
    width = max((len(row.cells) for row in rows), default=0)
    check_size(cells=len(rows) * width, spare=0.1)
    for row in rows:
        row.cells.extend([""] * (width - len(row.cells)))
    try:
        return arrange(table_in_cells(content.grid, notes) or content.grid, notes)
    except InputError as error:
        others = [shown(other) for other in book.sheets if other != name]
        choice = f" Or choose another sheet: {listed(others)}." if others else ""
        raise InputError(f"Sheet {shown(name)}: {error}{choice}") from None
