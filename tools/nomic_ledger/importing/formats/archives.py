"""Look inside a document or a workbook before a library does. One that is small on disk may be huge there."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from nomic_ledger.importing.model import Unclear

MAX_UNPACKED_BYTES = 20_000_000
MAX_CELLS = 1_000_000  # from the first to the last that is filled, with the empty ones between
_REMEDY = "Take out its pictures, and what is neither a rule nor a player."
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_SPACES = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}c"


def check_archive(file: Path) -> None:
    room, cells = MAX_UNPACKED_BYTES, 0
    with ZipFile(file) as archive:
        for part in archive.infolist():
            part.file_size = room + 2  # the archive's own list of sizes may lie
            with archive.open(part) as stream:
                data = stream.read(room + 1)
            room -= len(data)
            if room >= 0 and re.fullmatch(r"content\.xml|xl/worksheets/[^/]+\.xml", part.filename):
                _check_formulas(file, sheets := fromstring(data))
                for rows, columns, characters in _extents(sheets):
                    cells, room = cells + rows * columns, room - characters
            if room < 0:
                raise Unclear(file, f"The file unpacks to more than {MAX_UNPACKED_BYTES:,} bytes.", _REMEDY)
            if cells > MAX_CELLS:
                remedy = "Delete what stands far below or far to the right of the table."
                raise Unclear(file, f"The sheets span more than {MAX_CELLS:,} cells.", remedy)


def _check_formulas(file: Path, sheet: Element) -> None:
    """Refuses a formula that a script wrote without its result, since its cell would pass for empty."""
    for cell in sheet.iterfind("{*}sheetData/{*}row/{*}c[{*}f]"):
        if not cell.findtext("{*}v") and cell.get("t") != "str":
            cause = f"The formula in the cell {cell.get('r')} has never been worked out."
            raise Unclear(file, cause, "Open the workbook in a spreadsheet program, and save it.")


def _extents(part: Element) -> Iterator[tuple[int, int, int]]:
    """Yields how many rows and columns each sheet's filled cells span, and the characters that it repeats."""
    yield from map(_ods_extent, part.iter(f"{_TABLE}table"))
    rows = columns = 0
    for cell in part.iterfind("{*}sheetData/{*}row/{*}c"):
        if len(cell) and (place := re.fullmatch("([A-Z]+)([0-9]+)", cell.get("r", "").upper())):
            column = sum(26**n * (ord(letter) - ord("A") + 1) for n, letter in enumerate(place[1][::-1]))
            rows, columns = max(rows, int(place[2])), max(columns, column)
    yield rows, columns, 0


def _ods_extent(table: Element) -> tuple[int, int, int]:
    row_end = rows = columns = characters = 0
    for row in table.iter(f"{_TABLE}table-row"):
        height, column_end = int(row.get(f"{_TABLE}number-rows-repeated", 1)), 0
        row_end += height
        for cell in row:
            width = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            column_end += width
            if len(cell) or any(name.endswith("value") for name in cell.attrib):
                rows, columns = row_end, max(columns, column_end)
                spaces = sum(int(each.get(_SPACES, 0)) for each in cell.iter())
                characters += height * width * (spaces + sum(map(len, cell.itertext())))
    return rows, columns, characters
