"""Find the tables of players in a roster's file, and report whatever else it holds."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import zip_longest
from pathlib import Path

from nomic_ledger.game.state.errors import quoted, suggestion
from nomic_ledger.importing import numbers
from nomic_ledger.importing.columns import player_rank, says_idle
from nomic_ledger.importing.contacts import has_contact, without_contacts
from nomic_ledger.importing.formats import read_sheets
from nomic_ledger.importing.formats.sheets import without_markup
from nomic_ledger.importing.model import Findings, Row, Sheet, Unclear
from nomic_ledger.moves import clean_handle

_TOTALS = ("total", "totals", "grand total", "subtotal", "average", "summe", "gesamt", "totale", "totaal")
_TOTALS_OR_NAMES = ("sum", "suma", "soma", "somme", "summa")


@dataclass
class PlayerTable:
    """Rows of players under one row of headings."""

    sheet: Sheet
    head: Row
    players: int  # the column that names them
    is_idle: bool  # its title or its heading says that they all are
    rows: list[Row] = field(default_factory=list)


def player_tables(file: Path, findings: Findings, sheet_names: tuple[str, ...] = ()) -> list[PlayerTable]:
    sheets, other_lines = read_sheets(file, findings)
    for name in sheet_names:
        if name.lower() not in (sheet.caption.lower() for sheet in sheets):
            hint = suggestion(name, [sheet.caption for sheet in sheets if sheet.caption])
            raise Unclear(file, f"--sheet names {quoted(name)}, which is no sheet.", hint)
    tables = []
    for sheet in sheets:
        is_named = sheet.caption.lower() in map(str.lower, sheet_names)
        if is_named or not (sheet_names or sheet.is_hidden):
            tables += _tables_in(sheet, findings)
            continue
        findings.notice(sheet.path, 1, "This sheet was left out.", "--sheet brings it in.")
        if any(has_contact(cell) for row in sheet.rows for cell in row.cells):
            findings.contact(sheet.path, 1, "This sheet holds contact details.")
    if not tables:
        remedy = "Give the column of players one of these headings: handle, player, user, name."
        raise Unclear(file, "No table here has a column that names the players.", remedy)
    _leave_out(str(file), 1, "\n".join(other_lines), findings)
    return tables


def _leave_out(path: str, line: int, text: str, findings: Findings) -> None:
    """Shows the host some text that is no player's, without its contact details."""
    findings.leave_over(path, line, without_contacts(text, path, line, findings).split("\n"), is_kept=False)


def _tables_in(sheet: Sheet, findings: Findings) -> list[PlayerTable]:
    rows = [Row(row.line, [without_markup(cell) if cell else "" for cell in row.cells]) for row in sheet.rows]
    has_columns = any(len(row.filled) > 1 and _players_column(row) is not None for row in rows)
    tables: list[PlayerTable] = []
    others: list[Row] = []
    is_idle, after_gap = bool(says_idle(sheet.caption)), False
    for row in rows:
        filled = row.filled
        if not filled:
            after_gap = True
            continue
        table, column = tables[-1] if tables else None, _players_column(row)
        is_title = len(set(filled)) == 1 and has_columns
        if is_title and (idle := says_idle(filled[0])) is not None:  # as "Idle players" between two rows
            is_idle = idle
            tables += [PlayerTable(sheet, table.head, table.players, idle)] if table else []
        elif column is not None and not is_title and (not table or _starts_anew(row, table, after_gap)):
            if table and table.rows:  # a title such as "Idle" covers one table
                is_idle = bool(says_idle(sheet.caption))
            said = says_idle(row.cells[column])
            tables.append(PlayerTable(sheet, row, column, is_idle if said is None else said))
        elif not table or _is_remark(filled, is_title, after_gap) or _is_summary(row, table):
            others.append(row)
            continue
        else:
            table.rows.append(row)
        after_gap = False
    _report_doubts(sheet, tables, others, findings)
    return tables


def _report_doubts(sheet: Sheet, tables: list[PlayerTable], others: list[Row], findings: Findings) -> None:
    """Reports a last row that may be no player, and the rows that are in no table."""
    for each in tables:
        if each.rows and _sums_up(each.rows[-1], each.rows[:-1], each.players):
            cause = "This row was taken for a player, though it holds the sums of the rows above."
            findings.notice(sheet.path, each.rows[-1].line, cause, "If it is none, delete it.")
    if others and not tables:
        cause = "This table has no column that names the players, and was left out."
        remedy = "If it lists players, head their column `Player` or `Idle player`."
        findings.notice(sheet.path, others[0].line, cause, remedy)
    for row in others:
        _leave_out(sheet.path, row.line, ", ".join(row.filled), findings)


def _players_column(row: Row) -> int | None:
    """Returns the column that names the players, if this row is one of headings."""
    ranks = [(rank, index) for index, cell in enumerate(row.cells) if (rank := player_rank(cell)) is not None]
    if ranks:
        return min(ranks)[1]
    return 0 if len(row.cells) > 1 and says_idle(row.cells[0]) is not None else None


def _starts_anew(row: Row, table: PlayerTable, after_gap: bool) -> bool:
    """Returns whether a row heads a new table, and is no player's row with a word like "Member" in it."""
    has_values = any(numbers.possible_values(cell) and cell not in table.head.cells for cell in row.cells)
    shares_headings = bool(set(row.cells) & set(table.head.cells) - {""})
    is_in_place = _players_column(row) == table.players
    return not has_values and (is_in_place or shares_headings or (after_gap and _players_column(row) == 0))


def _is_remark(filled: list[str], is_alone: bool, after_gap: bool) -> bool:
    """Returns whether a row is a note or a total, and no player."""
    is_note = is_alone and (after_gap or filled[0].startswith("#")) and not clean_handle(filled[0])
    return is_note or filled[0].startswith("```") or filled[0].lower().rstrip(":") in _TOTALS


def _is_summary(row: Row, table: PlayerTable) -> bool:
    """Returns whether a row with no player gives the headings' units, or the sums of the rows above it."""
    name = "".join(row.cells[table.players : table.players + 1])
    if name and name.lower().rstrip(":") not in _TOTALS_OR_NAMES:
        return False
    if not table.rows and not name:
        return not any(map(numbers.possible_values, row.cells))
    return _sums_up(row, table.rows, table.players)


def _sums_up(row: Row, above: list[Row], players: int) -> bool:
    """Returns whether each of a row's values is the sum of two or more rows above it."""
    columns = enumerate(zip_longest(row.cells, *(each.cells for each in above), fillvalue=""))
    sums = [(total, cells) for index, (total, *cells) in columns if total and index != players]
    are_right = [_amount(total) == sum(map(_amount, cells)) != 0 for total, cells in sums]
    return len(above) > 1 and bool(are_right) and all(are_right)


def _amount(cell: str) -> Fraction:
    return Fraction(next(iter(numbers.possible_values(cell).values()), 0))
