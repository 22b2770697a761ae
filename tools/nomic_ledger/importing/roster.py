"""Read a roster: who plays, under which account, and the values that the group keeps for each."""

import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from nomic_ledger.game.state.errors import listed, quoted, suggestion
from nomic_ledger.game.state.limits import MAX_TEXT
from nomic_ledger.importing import columns, contacts, numbers
from nomic_ledger.importing.handles import handle_of, is_marked_idle
from nomic_ledger.importing.model import Findings, Row
from nomic_ledger.importing.player_tables import PlayerTable, player_tables
from nomic_ledger.moves import clean_handle, hidden_character

NO_SCORE = "none"
_BLANKS = ("", "-", "--", "\u2013", "\u2014", "n/a", "#n/a", "n.a.")
_NO_NUMBERS = ("na", "nan", "none", "null", "nil", "?", "tbd", "unknown")  # words, in a column of words
_LOGIN = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,39}")


@dataclass
class Column:
    heading: str
    values: dict[str, str]  # by handle, for the cells that are filled
    holds_numbers: bool


@dataclass
class Roster:
    path: str = ""
    handles: list[str] = field(default_factory=list)
    idle: set[str] = field(default_factory=set)
    logins: dict[str, str] = field(default_factory=dict)
    columns: list[Column] = field(default_factory=list)
    score: Column | None = None


class _Cell(NamedTuple):
    text: str
    table: PlayerTable
    line: int

    @property
    def path(self) -> str:
        return self.table.sheet.path


class _JoinedColumn(NamedTuple):
    """A column of all the tables together, with its filled cells by handle."""

    heading: _Cell
    cells: dict[str, _Cell]


def read_roster(
    file: Path, findings: Findings, score: str | None = None, sheets: tuple[str, ...] = ()
) -> Roster:
    """Reads the players of every table in the file. `score` is the heading that the host named, if any."""
    reader = _RosterReader(str(file), findings)
    tables = player_tables(file, findings, sheets)
    for table in tables:
        reader.read_table(table)
    if not reader.roster.handles and not findings.problems:
        remedy = "Put one in each row below the headings."
        findings.fault(tables[0].sheet.path, tables[0].head.line, "The roster has no players.", remedy)
    reader.read_columns(score and score.strip().lower())
    return reader.roster


class _RosterReader:
    def __init__(self, path: str, findings: Findings) -> None:
        self.findings, self.roster = findings, Roster(path)
        self.names: dict[str, _Cell] = {}  # where each player was last named
        self.columns: dict[str, _JoinedColumn] = {}  # by heading, in lower case

    def fault(self, cell: _Cell, cause: str, remedy: str) -> None:
        self.findings.fault(cell.path, cell.line, cause, remedy)

    def notice(self, cell: _Cell, cause: str, remedy: str = "") -> None:
        self.findings.notice(cell.path, cell.line, cause, remedy)

    def read_table(self, table: PlayerTable) -> None:
        rows = {handle: row for row in table.rows if (handle := self._read_player(table, row))}
        headings = [cell.lower() for cell in table.head.cells]
        for index, text in enumerate(table.head.cells):
            heading = _Cell(text, table, table.head.line)
            cells = {handle: _Cell(row.cells[index], table, row.line) for handle, row in rows.items()}
            cells = {handle: cell for handle, cell in cells.items() if cell.text.lower() not in _BLANKS}
            if index == table.players:
                continue
            if text in ("", "#"):
                self._check_unheaded(heading, index, [cell.text for cell in cells.values()])
            elif headings.index(text.lower()) < index:
                self.fault(heading, f"Two columns are headed {quoted(text)}.", "Rename one of them.")
            else:
                self._merge(heading, cells)

    def _read_player(self, table: PlayerTable, row: Row) -> str | None:
        """Adds the row's player to the roster, and returns their handle. A faulty row gives None."""
        width = len(table.head.cells)
        row.cells += [""] * (width - len(row.cells))
        text = contacts.without_contacts(row.cells[table.players], table.sheet.path, row.line, self.findings)
        name, filled = _Cell(text, table, row.line), row.filled
        is_remark = len(filled) == 1 < width and len(text.split()) > 2
        handle = None if is_remark else handle_of(text)
        earlier = self.names.get(handle or "")
        if any(row.cells[width:]):
            remedy = "Add the heading, or put quotes round a cell that holds a comma."
            self.fault(name, "This row has more cells than there are headings.", remedy)
        elif max(map(len, filled)) > MAX_TEXT:
            self.fault(name, f"A cell is longer than {MAX_TEXT:,} characters.", "Shorten it.")
        elif hidden := hidden_character(" ".join(filled)):
            self.fault(name, f"This row holds the hidden character {hidden}.", "Type it afresh.")
        elif not handle:
            cause = f"{quoted(text)} cannot be a handle." if text else "This row names no player."
            self.fault(name, cause, "Write one word of letters, digits, `-` and `_`, or delete the row.")
        elif columns.is_named_score(text):
            remedy = "Give each player a row, and each value a column."
            self.fault(name, f"{quoted(text)} stands where a player's name should.", remedy)
        elif earlier and (earlier.table is table or earlier.table.is_idle != table.is_idle):
            self.fault(name, f"{handle} is {_place(earlier, name)} as well.", _keep_one(name))
        else:
            if not earlier:
                self.roster.handles.append(handle)
            if not earlier and not clean_handle(text):
                self.notice(name, f"{quoted(text)} plays as {handle}.", "To choose, add a column `handle`.")
            if table.is_idle or is_marked_idle(text):
                self.roster.idle.add(handle)
            self.names[handle] = name
            return handle
        return None

    def _check_unheaded(self, heading: _Cell, index: int, texts: list[str]) -> None:
        """Refuses a column with no heading, unless it is empty or only numbers the rows."""
        places = [int(text.rstrip(".")) for text in texts if re.fullmatch(r"[0-9]{1,4}\.?", text)]
        are_in_order = any(places == list(range(first, first + len(places))) for first in (0, 1))
        if len(places) < len(texts) or not (heading.text or are_in_order):
            self.fault(heading, f"Column {index + 1} has no heading.", "Name it, or delete it.")
        elif texts:
            self.notice(heading, f"Column {index + 1} only numbers the rows, and was left out.")

    def _merge(self, heading: _Cell, cells: dict[str, _Cell]) -> None:
        """Joins a table's column to any that an earlier table has under the same heading."""
        column = self.columns.setdefault(heading.text.lower(), _JoinedColumn(heading, {}))
        for handle, cell in cells.items():
            first = column.cells.setdefault(handle, cell)
            if first.text != cell.text:
                cause = f"{handle} has another {quoted(heading.text)} {_place(first, cell)}."
                self.fault(cell, cause, _keep_one(cell))

    def read_columns(self, chosen: str | None) -> None:
        values = []
        logins = (
            "login" if "login" in self.columns else next(filter(columns.names_logins, self.columns), None)
        )
        for key, column in self.columns.items():
            if key == logins:
                self._read_logins(column.cells)
            elif not self._is_private(column, is_chosen=key == chosen) and not self._is_status(column):
                values.append(column)
        score = self._score(values, chosen)
        for column in values:
            self.roster.columns.append(self._column(column, column is score))
            if column is score:
                self.roster.score = self.roster.columns[-1]

    def _read_logins(self, cells: dict[str, _Cell]) -> None:
        for handle, cell in cells.items():
            login = re.sub(r"^@|^(?:https?://)?[\w.-]+/(?=[^/])|/$", "", cell.text)  # or their page's address
            if not _LOGIN.fullmatch(login):
                remedy = "Give the account's name, or leave it empty."
                self.fault(cell, f"What {handle} has as an account is not a login.", remedy)
            elif login.lower() in map(str.lower, self.roster.logins.values()):
                self.fault(cell, f"Two players have the login {login}.", "Give each their own account.")
            self.roster.logins[handle] = login

    def _is_private(self, column: _JoinedColumn, is_chosen: bool) -> bool:
        """Returns whether the column holds contact details. If so, that is reported."""
        heading, texts = column.heading, [cell.text for cell in column.cells.values()]
        if is_chosen or columns.is_named_score(heading.text):
            return False
        return contacts.is_left_out(heading.text, texts, heading.path, heading.line, self.findings)

    def _is_status(self, column: _JoinedColumn) -> bool:
        """Marks the players whom the column calls idle, and returns whether it says nothing else."""
        heading = column.heading.text
        said = {handle: columns.idle_by_cell(heading, cell.text) for handle, cell in column.cells.items()}
        unknown = [handle for handle, is_idle in said.items() if is_idle is None]
        if any(numbers.possible_values(column.cells[handle].text) for handle in unknown):
            return False  # it counts something, such as days "Away"
        is_plain, asks_if_idle = bool(said) and not unknown, columns.says_idle(heading)
        if is_plain and asks_if_idle is False and not any(said.values()):  # ticks under "Active"
            said |= {handle: True for handle in self.roster.handles if handle not in said}
        self.roster.idle |= {handle for handle, is_idle in said.items() if is_idle}
        if unknown and (columns.names_status(heading) or asks_if_idle is not None):
            cause = f"{quoted(heading)} does not say that {listed(unknown)} is idle, so they are active."
            self.notice(column.cells[unknown[0]], cause, "Write `idle` for anyone who is.")
        return is_plain

    def _score(self, values: list[_JoinedColumn], chosen: str | None) -> _JoinedColumn | None:
        """Returns the column that holds the score. Several likely ones are a fault."""
        by_heading = {column.heading.text: column for column in values}
        if chosen:
            likely = [heading for heading in by_heading if heading.lower() == chosen]
        else:
            likely = columns.likeliest_scores([each.heading.text for each in values if _could_be_score(each)])
        if chosen and chosen != NO_SCORE and not likely:
            cause = f"--score names {quoted(chosen)}, which is no column of values."
            self.findings.fault(self.roster.path, 1, cause, suggestion(chosen, by_heading))
        if len(likely) > 1:
            cause = f"The score could be {listed(map(quoted, likely), 'or')}."
            remedy = f"Name it, as in --score {shlex.quote(likely[0])}, or give --score {NO_SCORE}."
            self.fault(by_heading[likely[0]].heading, cause, remedy)
        return by_heading[likely[0]] if len(likely) == 1 else None

    def _column(self, column: _JoinedColumn, is_score: bool) -> Column:
        heading, amounts = column.heading.text, _amounts(column)
        holds_numbers = amounts and all(numbers.possible_values(cell.text) for cell in amounts.values())
        if not is_score and not holds_numbers:
            texts = {handle: self._public_text(heading, cell) for handle, cell in column.cells.items()}
            return Column(heading, texts, holds_numbers=False)
        if is_score and (missing := [handle for handle in self.roster.handles if handle not in amounts]):
            cause = f"{quoted(heading)} holds no number for {listed(missing, 'and')}, so it is 0."
            self.notice(self.names[missing[0]], cause)
        mark = numbers.decimal_mark([cell.text for cell in amounts.values()])
        values = {handle: self._number(heading, cell, mark) for handle, cell in amounts.items()}
        return Column(heading, values, holds_numbers=True)

    def _public_text(self, heading: str, cell: _Cell) -> str:
        if heading.lower() in self.findings.public:
            return cell.text
        return contacts.without_contacts(cell.text, cell.path, cell.line, self.findings)

    def _number(self, heading: str, cell: _Cell, mark: str | None) -> str:
        found = numbers.possible_values(cell.text)
        if not found:
            shown = quoted(self._public_text(heading, cell))
            cause = f"{shown} is no number, and the column {quoted(heading)} is the score."
            self.fault(cell, cause, "Write a plain number such as 12 or -3.5, or leave it empty for 0.")
        elif len(set(found.values())) == 1:
            return next(iter(found.values()))
        elif mark:
            return found[mark]
        elif "," in cell.text and cell.table.sheet.delimiter == ",":  # there, no comma marks decimals
            self.notice(cell, f"{quoted(cell.text)} was read as {found['.']}.")
            return found["."]
        else:
            decimal, whole = sorted(found.values(), key=lambda number: abs(float(number)))
            decimal += "0" if len(decimal.partition(".")[2]) == 3 else ""
            cause = f"{quoted(cell.text)} could be read in two ways."
            self.fault(cell, cause, f"Write {whole} or {decimal}.")
        return "0"


def _amounts(column: _JoinedColumn) -> dict[str, _Cell]:
    """Returns the cells that should be numbers in a column of numbers, without a unit such as `pts`."""
    return {
        handle: cell._replace(text=numbers.without_unit(cell.text, column.heading.text))
        for handle, cell in column.cells.items()
        if cell.text.lower() not in _NO_NUMBERS
    }


def _could_be_score(column: _JoinedColumn) -> bool:
    are_numbers = [bool(numbers.possible_values(cell.text)) for cell in _amounts(column).values()]
    return columns.is_named_score(column.heading.text) or 2 * sum(are_numbers) >= len(are_numbers) > 0


def _place(cell: _Cell, seen_from: _Cell) -> str:
    return f"on line {cell.line}" + ("" if cell.path == seen_from.path else f" of {cell.path}")


def _keep_one(cell: _Cell) -> str:
    is_workbook = cell.path.endswith("]")
    return "Keep one row, or choose the roster's sheets with --sheet." if is_workbook else "Keep one row."
