"""Turn the files that groups keep into the two things that an import reads: text, and sheets of cells."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nomic_ledger.importing.formats.archives import check_archive
from nomic_ledger.importing.formats.plain import plain_text, without_invisibles
from nomic_ledger.importing.formats.sheets import csv_sheet, markdown_sheets
from nomic_ledger.importing.model import Findings, Sheet, Unclear

WORD = (".docx",)
WEB_PAGES = (".html", ".htm", ".xhtml")
WORKBOOKS = (".xlsx", ".xlsm", ".ods")
_SAVE_AS = dict.fromkeys((".doc", ".odt", ".rtf", ".pages", ".pdf", ".mht", ".mhtml"), ".docx")
_SAVE_AS |= dict.fromkeys((".xls", ".numbers"), ".xlsx")


def read_text(file: Path, findings: Findings) -> str:
    """Returns a document as plain text or Markdown."""
    suffix = file.suffix.lower()
    if suffix in _SAVE_AS:
        raise Unclear(file, f"A {suffix} file cannot be read.", f"Save it as {_SAVE_AS[suffix]}.")
    if suffix in WORD:
        with _guarded_library(file):
            from nomic_ledger.importing.formats.word import word_text

            text = word_text(file)
    else:
        text = plain_text(file, findings)
    if suffix in WEB_PAGES or text.lstrip()[:14].lower().startswith(("<!doctype html", "<html")):
        with _guarded_library(file):
            from nomic_ledger.importing.formats.web import page_text

            text = page_text(text)
    return without_invisibles(text)


def read_sheets(file: Path, findings: Findings) -> tuple[list[Sheet], list[str]]:
    """Returns the tables of a file, and its lines with blanks where those tables stood."""
    if file.suffix.lower() in WORKBOOKS:
        with _guarded_library(file):
            from nomic_ledger.importing.formats.workbook import workbook_sheets

            return workbook_sheets(file), []
    text = read_text(file, findings)
    sheets, lines = markdown_sheets(str(file), with_markdown_tables(file, text))
    return (sheets, lines) if sheets else ([csv_sheet(str(file), text)], [])


def with_markdown_tables(file: Path, text: str) -> str:
    """Returns the text with its wiki tables rewritten in Markdown, on the same lines."""
    if not any(line.lstrip(": ").startswith("{|") for line in text.split("\n")):
        return text
    with _guarded_library(file):
        from nomic_ledger.importing.formats.wiki import rewrite_tables

        return rewrite_tables(text)


@contextmanager
def _guarded_library(file: Path) -> Iterator[None]:
    """Guards a library of the `documents` extra. Only an import needs them, so they are loaded on use."""
    try:
        if file.suffix.lower() in WORD + WORKBOOKS:
            check_archive(file)
        yield
    except Unclear:
        raise
    except ImportError:
        remedy = 'Run `pip install ".[documents]"` in the folder of nomic-ledger, or save it as text or CSV.'
        raise Unclear(file, "Reading this file needs libraries that are not installed.", remedy) from None
    except Exception:  # each library has errors of its own for a damaged file
        cause = f"The file is damaged, is locked with a password, or is no {file.suffix} file."
        raise Unclear(file, cause, "Open it, and save a copy with no password.") from None
