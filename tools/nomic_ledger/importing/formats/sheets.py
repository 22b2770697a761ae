"""Read the cells of a CSV file, or of the tables in a Markdown page."""

import csv
import io
import re

from markdown_it import MarkdownIt

from nomic_ledger.game.rules.layout import table_cells
from nomic_ledger.importing.model import Row, Sheet, Unclear

_DELIMITERS = ",;\t|"
_MARKDOWN = MarkdownIt().enable("table")
_TABLE_RULE = re.compile(r"[\s>]*(?=.*\|)\|?(?: *:?-+:? *(?:\||$))+\s*")


def csv_sheet(path: str, text: str) -> Sheet:
    """Returns one sheet, cut at the delimiter that gives the most rows of one width."""
    text = re.sub(r'\A"?sep=.\"?(?=\n)', "", text)
    sheets = [Sheet(path, _rows(path, text, each), delimiter=each) for each in _DELIMITERS]
    return max(sheets, key=_evenness)


def _evenness(sheet: Sheet) -> tuple[int, int]:
    """Returns the most rows that are as wide as some row of words, and that width."""
    # A row of numbers would mislead, since decimal commas cut it too.
    words = [row for row in sheet.rows if sum(cell[:1].isalpha() for cell in row.cells) > 1]
    widths = [len(row.cells) for row in sheet.rows]
    return max(((widths.count(width), width) for width in {len(row.cells) for row in words}), default=(0, 0))


def _rows(path: str, text: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(Row(line, [cell.strip() for cell in cells]))
            line = reader.line_num + 1
    except csv.Error:
        raise Unclear(path, "A cell here is too long.", "Check that its quotes are closed.", line) from None
    return rows


def markdown_sheets(path: str, text: str) -> tuple[list[Sheet], list[str]]:
    """Returns the tables of a page, and its lines with blanks where they stood."""
    lines = text.split("\n")
    sheets: list[Sheet] = []
    caption, row = "", 0
    while row < len(lines):
        if "|" in lines[row] and row + 1 < len(lines) and _TABLE_RULE.fullmatch(lines[row + 1]):
            sheets.append(Sheet(path, [], caption))
            while row < len(lines) and "|" in lines[row]:
                if not _TABLE_RULE.fullmatch(lines[row]):
                    # Markdown's own parser would drop the cells that have no heading.
                    sheets[-1].rows.append(Row(row + 1, table_cells(lines[row].strip(" \t>"))))
                lines[row], row = "", row + 1
            caption = ""
        else:
            # The nearest heading names a table, even with a sentence between the two.
            is_sentence = lines[row].rstrip().endswith(".")
            caption = lines[row] if re.search(r"\w", lines[row]) and not is_sentence else caption
            row += 1
    return sheets, lines


def markdown_table(rows: list[list[str]]) -> list[str]:
    """Returns the lines of a table whose first row is its heading."""
    width = max(map(len, rows))
    cells = [[" ".join(cell.split()).replace("|", "\\|") for cell in row] for row in rows]
    cells.insert(1, ["---"] * width)
    return ["| " + " | ".join(row + [""] * (width - len(row))) + " |" for row in cells]


def without_markup(cell: str) -> str:
    """Returns a cell's words on one line, without emphasis, links or tags."""
    (inline,) = _MARKDOWN.parseInline(re.sub(r"<br ?/?>", " ", " ".join(cell.split())))
    parts = (child.content for child in inline.children or () if child.type in ("text", "code_inline"))
    return " ".join("".join(parts).split())
