"""Read the sheets of an .xlsx or .ods workbook."""

from datetime import datetime, time
from decimal import Decimal
from pathlib import Path

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from nomic_ledger.importing.formats.plain import without_invisibles
from nomic_ledger.importing.model import Row, Sheet


def workbook_sheets(file: Path) -> list[Sheet]:
    sheets = []
    with CalamineWorkbook.from_path(file) as workbook:
        for about in workbook.sheets_metadata:
            path = f"{file}[{about.name}]"
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
            values = sheet.to_python(skip_empty_area=False)
            rows = [Row(line, [_as_text(value) for value in row]) for line, row in enumerate(values, 1)]
            sheets.append(Sheet(path, rows, about.name, is_hidden=about.visible != SheetVisibleEnum.Visible))
    return sheets


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        number = f"{Decimal(f'{value:.15g}'):f}"
        # As text, 1.234 could also be a thousand and more. This cell is known to be a number.
        return number + "0" if len(number.partition(".")[2]) == 3 else number
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return without_invisibles(str(value)).strip()
