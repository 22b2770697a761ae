"""Whatever the rules keep, as HTML: a plain value, a list, a table of like records, or a board."""

import re
from collections.abc import Iterable, Mapping

from markupsafe import Markup

from nomic_ledger.game.explain.phrases import clipped, joined
from nomic_ledger.game.explain.records import BLANK, part_label, record_title
from nomic_ledger.game.model.state import Stored, StoredField
from nomic_ledger.game.state.times import TIME
from nomic_ledger.game.state.values import is_table, shown
from nomic_ledger.site.html.page import within
from nomic_ledger.site.html.text import CUT, HtmlText, plain, when

MAX_COLUMNS = 12
MAX_BOARD_SIDE = 52
MAX_SQUARE = 24  # characters besides the players; the words below a board have the rest
SQUARE_GAP = re.compile(r",?\s+")  # between the things on one square
RULE_KEYS = ("rule", "rules")
LINKED = (*RULE_KEYS, "proposal")  # a value of such a type, or under such a key, is a link


def is_group(stored: Stored) -> bool:
    return isinstance(stored, list) or is_table(stored)


def entries_of(stored: Stored) -> dict[str, Stored]:
    """Returns a table's entries, or a list's under their places, from 1."""
    if isinstance(stored, list):
        return {str(place): item for place, item in enumerate(stored, 1)}
    return stored if is_table(stored) else {}


def columns_of(stored: Stored, field: StoredField | None = None) -> list[str]:
    """Returns the columns that a field declares, or else its records' parts if they are alike enough."""
    if field and (declared := field["kind"].get("item", field["kind"]).get("columns")):
        return list(declared)
    records = entries_of(stored).values()
    if not all(map(is_table, records)):
        return []
    names = list(dict.fromkeys(name for record in records for name in record))
    is_half_full = 2 * sum(map(len, records)) > len(names) * len(records)
    return names if is_half_full and len(names) <= MAX_COLUMNS else []


class Values:
    def __init__(self, text: HtmlText) -> None:
        self.text, self.state = text, text.state

    def of_field(self, stored: Stored, field: StoredField) -> Markup:
        """Returns a field's whole value."""
        if field.get("grid") and (board := self.board(stored, field)):
            return board
        kind = field["kind"].get("item", field["kind"])
        if stored and is_table(stored) and kind["type"] in ("whole", "number"):
            rows = (self.row(key, {"": amount}, [""], field) for key, amount in stored.items())
            return _table(field, ["Name", "Amount"], rows)
        if stored and (columns := columns_of(stored, field)):
            return self._records(stored, columns, field)
        return self.whole(stored, field, kind["type"])

    def _records(self, stored: Stored, columns: list[str], field: StoredField) -> Markup:
        rows = (self.row(key, item, columns, field) for key, item in entries_of(stored).items())
        return _table(field, self.headings(columns, field), rows)

    def whole(self, stored: Stored, field: StoredField, name: str = "") -> Markup:
        """Returns any value within a field. Its name can say that it is a rule or a proposal."""
        if not stored or not is_group(stored):
            return self._single(stored, name)
        if columns := columns_of(stored):
            return self._records(stored, columns, field)
        if isinstance(stored, list):
            items = (f"<li>{self.whole(item, field, name)}</li>" for item in stored)
            return Markup(f"<ol>{within(items, f'<li>{CUT}</li>')}</ol>")
        linked_as = name if name in LINKED else ""
        pairs = (
            f"<dt>{self._key(key, field)}</dt><dd>{self.whole(item, field, linked_as or key)}</dd>"
            for key, item in stored.items()
        )
        return Markup(f'<dl class="pairs">{within(pairs, f"<dt>…</dt><dd>{CUT}</dd>")}</dl>')

    def _single(self, stored: Stored, name: str) -> Markup:
        text = self.text
        if name in RULE_KEYS and (link := text.rule(shown(stored))):
            return link
        if not isinstance(stored, str) or not stored:
            return text.brief(stored)
        if name == "proposal" and stored in self.state["proposals"]:
            return text.proposal(stored)
        if stored in self.state["players"]:
            return text.player(stored)
        if TIME.fullmatch(stored):
            return when(stored)
        return Markup(f'<span class="lines">{text.linked(stored)}</span>')

    def _key(self, key: str, field: StoredField) -> Markup:
        if key in self.state["players"]:
            return self.text.player(key)
        is_a_name = key in field.get("labels", {}) or (key.isascii() and key.isidentifier() and key.islower())
        return Markup(plain(part_label(field, key) if is_a_name else key))

    def title(self, key: str, item: Stored, field: StoredField) -> Markup:
        """Returns what a record is called."""
        if "each" in field or key.isdecimal():
            return Markup(plain(record_title(field, key, item)))
        return self._key(key, field)

    def headings(self, columns: list[str], field: StoredField) -> list[str]:
        return ["Entry", *(part_label(field, name) for name in columns)]

    def row(self, key: str, record: Stored, columns: list[str], field: StoredField) -> str:
        cells = (
            f"<td{_style(record.get(name))}>{self.whole(record.get(name), field, name)}</td>"
            for name in columns
        )
        kept = within(cells, f"<td>{CUT}</td>")
        return f'<tr><th scope="row">{self.title(key, record, field)}</th>{kept}</tr>\n'

    def board(self, stored: Stored, field: StoredField) -> Markup | None:
        """Returns a grid as a board, and the same in words. None if the value is not rows of squares."""
        rows = {key: _squares_of(row) for key, row in entries_of(stored).items()}
        columns = list(dict.fromkeys(name for row in rows.values() for name in row))
        if not columns or not all(rows.values()) or max(len(rows), len(columns)) > MAX_BOARD_SIDE:
            return None
        head = "".join(f'<th scope="col">{plain(clipped(name, MAX_SQUARE))}</th>' for name in columns)
        lines = (
            f'<tr><th scope="row">{plain(clipped(key, MAX_SQUARE))}</th>'
            f"{''.join(self._square(row.get(name)) for name in columns)}</tr>\n"
            for key, row in rows.items()
        )
        table = (
            f'<table class="board" style="--columns:{len(columns)}">'
            f"<thead><tr><td></td>{head}</tr></thead>"
            f"{within(lines, f'<tr><td>{CUT}</td></tr>')}</table>"
        )
        labels = field.get("labels", {})
        signs = (
            f"<div><dt>{plain(sign)}</dt><dd>{plain(meaning)}</dd></div>" for sign, meaning in labels.items()
        )
        key = f'<dl class="key" aria-label="Key">{"".join(signs)}</dl>' if labels else ""
        words = within(
            (f"<li>{plain(line)}</li>" for line in _board_in_words(rows, labels)), f"<li>{CUT}</li>"
        )
        in_words = f"<details><summary>The board in words</summary><ul>{words}</ul></details>"
        return _scrolling(field, table) + Markup(key + in_words)

    def _square(self, stored: Stored) -> str:
        if stored in BLANK:
            return "<td></td>"
        words = SQUARE_GAP.split(shown(stored))
        players = [word for word in words if word in self.state["players"]]
        if not players:
            return f"<td>{plain(clipped(shown(stored), MAX_SQUARE))}</td>"
        rest = plain(clipped(" ".join(word for word in words if word not in players), MAX_SQUARE))
        return f'<td class="taken">{rest}{" ".join(map(self.text.player, players))}</td>'


def _style(stored: Stored) -> str:
    """Returns the attribute that widens a cell, if its value is long."""
    return ' class="wordy"' if len(shown(stored)) > 30 else ""


def _table(field: StoredField, headings: list[str], rows: Iterable[str]) -> Markup:
    head = "".join(f"<th>{plain(heading)}</th>" for heading in headings)
    body = within(rows, f"<tr><td>{CUT}</td></tr>")
    return _scrolling(field, f'<table class="plain"><thead><tr>{head}</tr></thead>{body}</table>')


def _scrolling(field: StoredField, table: str) -> Markup:
    return Markup(
        f'<div class="scroll" role="group" aria-label="{plain(field["label"])}" tabindex="0">{table}</div>'
    )


def _squares_of(row: Stored) -> Mapping[str, Stored]:
    """Returns a row's squares by column. A list's and a text's are counted from 1, as its rows are."""
    return entries_of(list(row) if isinstance(row, str) else row)


def _square_in_words(square: Stored, labels: Mapping[str, str]) -> str:
    """Returns what is on a square, with each sign's meaning in its place."""
    whole = shown(square)
    words = [whole] if whole in labels else SQUARE_GAP.split(whole)
    return ", ".join(labels.get(word, word) for word in words) if labels.keys() & words else whole


def _board_in_words(rows: Mapping[str, Mapping[str, Stored]], labels: Mapping[str, str]) -> Iterable[str]:
    for key, row in rows.items():
        columns: dict[str, list[str]] = {}
        for name, square in row.items():
            if square not in BLANK:
                columns.setdefault(_square_in_words(square, labels), []).append(name)
        parts = [f"{what} in column{'s' * (len(at) > 1)} {joined(at)}" for what, at in columns.items()]
        yield f"Row {key}: {'; '.join(parts) or 'empty'}."
