import io
import zipfile
from xml.sax.saxutils import escape

import pytest

from representer.core import read_table

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
KINDS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


@pytest.fixture(scope="session")
def read():
    return lambda data, **options: read_table(io.BytesIO(data.encode() if isinstance(data, str) else data), **options)


def links(*targets):
    items = (f'<Relationship Id="r{i}" Type="{KINDS}/{kind}" Target="{to}"/>' for i, (kind, to) in enumerate(targets))
    return f"<Relationships>{''.join(items)}</Relationships>"


def cell(place, value):
    if isinstance(value, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    return "" if value is None else f'<c r="{place}"><v>{value}</v></c>'


def sheet(rows):
    if not isinstance(rows, str):
        cells = ("".join(cell(f"{chr(65 + j)}{i}", v) for j, v in enumerate(row)) for i, row in enumerate(rows, 1))
        rows = "".join(f'<row r="{i}">{text}</row>' for i, text in enumerate(cells, 1))
    return f"<worksheet {MAIN}><sheetData>{rows}</sheetData></worksheet>"


@pytest.fixture(scope="session")
def xlsx():
    """A workbook's bytes, from sheets given as lists of rows or as XML. Style 1 is a date."""

    def make(strings="", parts=(), date1904=False, **sheets):
        names = "".join(f'<sheet name="{name}" r:id="r{i}"/>' for i, name in enumerate(sheets))
        targets = [("worksheet", f"{name}.xml") for name in sheets]
        system = f'<workbookPr date1904="{int(date1904)}"/>'
        contents = {
            "_rels/.rels": links(("officeDocument", "xl/workbook.xml")),
            "xl/workbook.xml": f'<workbook {MAIN} xmlns:r="{KINDS}">{system}<sheets>{names}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": links(*targets, ("sharedStrings", "/xl/text.xml"), ("styles", "styles.xml")),
            "xl/text.xml": f"<sst {MAIN}>{strings}</sst>",
            "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
            **{f"xl/{name}.xml": sheet(rows) for name, rows in sheets.items()},
            **dict(parts),
        }
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, content in contents.items():
                archive.writestr(name, content)
        return data.getvalue()

    return make
