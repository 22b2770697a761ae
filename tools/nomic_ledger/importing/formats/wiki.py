"""Rewrite the tables of wiki text in Markdown."""

import wikitextparser  # type: ignore[import-untyped]

from nomic_ledger.importing.formats.sheets import markdown_table


def rewrite_tables(text: str) -> str:
    """Returns the text with each table in Markdown, padded so that the lines below it keep their numbers."""
    tables = [table for table in wikitextparser.parse(text).tables if table.nesting_level == 0]
    for table in reversed(tables):
        if rows := [[_words(cell or "") for cell in row] for row in table.data()]:
            lines = [_words(table.caption)] if table.caption else []
            lines += markdown_table(rows)
            lines += [""] * (table.string.count("\n") + 1 - len(lines))
            text = text[: table.span[0]] + "\n".join(lines) + text[table.span[1] :]
    return text


def _words(cell: str) -> str:
    """Returns a cell without its markup. Templates stay, since they stand for words."""
    words: str = wikitextparser.remove_markup(cell, replace_templates=False)
    return words.strip().removeprefix("User:")
