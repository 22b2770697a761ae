"""Rewrite one value, which may run over several rows, as YAML that has only one reading."""

import re
from dataclasses import dataclass
from functools import cached_property

from nomic_ledger.moves import scalars
from nomic_ledger.moves.brackets import BracketError, quote_items
from nomic_ledger.moves.characters import FENCE
from nomic_ledger.moves.faults import Faults
from nomic_ledger.moves.scalars import KNOWN_KEYS, PROSE_KEYS, TOKEN_KEYS, as_yaml

INDENTATION = " \t\xa0\u3000"  # text pasted from a web page is often indented with no-break spaces
_LINE_END = r"[ \t\xa0]*(?:(?<=\s)#[^\n]*)?(?=\n|\Z)"
_ENDS_LINE = re.compile(_LINE_END)
_QUOTED = re.compile(scalars.QUOTED)
_CURLY_LINE = re.compile(f"({scalars.CURLY}){_LINE_END}")
_BLOCK_HEADER = re.compile(r"([|>])(?:([1-9])([-+]?)|([-+]?)([1-9])?)(?:[ \t]+#.*|[ \t]*)")
# Brackets that are text: `{days}`, or those that merely start it, as in `[Draft] Tea`.
_BRACKETED_TEXT = re.compile(
    r"""\{\{?\s*[^{}:\s][^{}:]*\}\}?(?:\s+#.*|\s*)$|"""
    r"""(?:\[(?:[^\[\]'"]|(?<=[^\s\[{,:'"])')*\]|\{\{?[^{}:'"]*\}\}?)(?!\s*(?:# |,?$)|\s\s+#)"""
)
_SHORT_KEY = re.compile(r"(?:-\s+)?[^\s:]+(?: [^\s:]+){0,2} ?:(?:\s|$)")
_FOLDING_WIDTH = 80  # where YAML writers break a line


def _starts_with_known_key(line: str) -> bool:
    key, colon, _ = line.partition(":")
    return bool(colon) and key.lstrip("#- ").lower() in KNOWN_KEYS


def looks_like_a_key(line: str) -> bool:
    return _starts_with_known_key(line) or _SHORT_KEY.match(line) is not None


def starts_with_hashtag(line: str, key: str) -> bool:
    """Returns whether a line under this key is text like `#general is open`, and no comment."""
    could_be_key = _starts_with_known_key(line) or (key not in PROSE_KEYS and ":" in line.split(" ")[0])
    return key not in TOKEN_KEYS and line[1:2].strip() not in ("", "#") and not could_be_key


@dataclass(slots=True)
class Rows:
    """The rows of a front matter, and the place that reading has come to."""

    texts: list[str]
    row: int
    tab_width: int
    faults: Faults
    first_tab: int | None = None  # the first row whose meaning could depend on the width of a tab

    def column(self, row: int, position: int) -> int:
        before = self.texts[row][:position]
        if "\t" in before and self.first_tab is None:
            self.first_tab = row
        return len(before.expandtabs(self.tab_width))

    def line(self, row: int) -> str:
        return self.texts[row].lstrip(INDENTATION)

    def indent(self, row: int) -> int:
        return self.column(row, len(self.texts[row]) - len(self.line(row)))

    def end_of(self, parent: int, outdented: tuple[str, ...] = ("", "#")) -> int:
        """Returns the next row that is indented no further than `parent`, and has none of these starts."""
        for row in range(self.row + 1, len(self.texts)):
            if self.line(row)[:1] not in outdented and self.indent(row) <= parent:
                return row
        return len(self.texts)


@dataclass
class Value:
    """The value of `key`, or of a list item if that is empty. Its further rows are indented past `parent`."""

    rows: Rows
    key: str
    parent: int

    def rewrite(self, written: str) -> str:
        """Returns as YAML the value that starts with `written`, and moves on past its last row."""
        line = written.lstrip(" \t" if written.startswith(" ") else INDENTATION)
        if tag := scalars.TAG.match(line):
            line = line[tag.end() :]
        written = written if written[:1] in (" ", "\t") and not tag else f" {line}"
        rewritten = None
        if line[:1] == "#" and self.has_keys_below:
            written = ""
        elif header := _BLOCK_HEADER.fullmatch(line):
            rewritten = self._block(header)
        elif line[:1] in ("[", "{") and not _BRACKETED_TEXT.match(line):
            rewritten = self._brackets(line)
        else:
            rewritten = self._quoted(line)
        if rewritten is None:
            return self._unquoted(written)
        return '""' if tag and tag[1] == "null" else rewritten

    @cached_property
    def has_keys_below(self) -> bool:
        rows = self.rows
        below = (row for row in range(rows.row + 1, len(rows.texts)) if rows.line(row)[:1] not in ("", "#"))
        row = next(below, None)
        if row is None or rows.indent(row) <= self.parent or self.key in PROSE_KEYS:
            return False
        return looks_like_a_key(line := rows.line(row)) or ": " in line or line.startswith("- ")

    def _rest(self, line: str) -> str:
        """Returns the line, with the rows below it that could belong to this value."""
        rows = self.rows
        return "\n".join([line, *rows.texts[rows.row + 1 : rows.end_of(self.parent, ("", "#", "]", "}"))]])

    def _quoted(self, line: str) -> str | None:
        """Returns the value in quotes, or None if any quotes are part of the text, as in `"Free" money`."""
        rows, row, key = self.rows, self.rows.row, self.key
        text = self._rest(line) if line[:1] in ('"', "'") else ""
        if (straight := _QUOTED.match(text)) and _ENDS_LINE.match(text, straight.end()):
            rows.row += straight[0].count("\n") + 1
            return as_yaml(scalars.inside_quotes(rows.faults, row, key, straight[0]))
        if curly := _CURLY_LINE.match(line):
            rows.row += 1
            return as_yaml(scalars.inside_quotes(rows.faults, row, key, curly[1]))
        line = line.rstrip()
        if text and len(line) > 1 and line[-1] == line[0]:
            cause = "It is not clear which of these quotes are part of the text."
            rows.faults.advise_quotes(row, cause, "Write {}, or {} to keep them all.", key, line[1:-1], line)
        elif line[:1] == '"' and not _QUOTED.match(line):
            cause = "The quote that opens this value is not closed."
            rows.faults.advise_quotes(row, cause, "Write {}.", key, line[1:])
        return None

    def _brackets(self, line: str) -> str:
        rows, text = self.rows, self._rest(line)
        try:
            rewritten, end = quote_items(rows.faults, rows.row, self.key, text)
            if not _ENDS_LINE.match(text, end):
                raise BracketError("Something follows the closing bracket.")
        except BracketError as error:
            remedy = (
                "Write `{{key: value, key: value}}` or `[one, two]`, with quotes around any text that holds "
                "a comma. If it is all text, write {}."
            )
            rows.faults.advise_quotes(rows.row, str(error), remedy, self.key, line.rstrip())
            rows.row = rows.end_of(self.parent)
            return '""'
        rows.row += text.count("\n", 0, end) + 1
        return rewritten

    def _block(self, header: re.Match[str]) -> str:
        """Returns the rows under a `|` or `>`, with one space in place of whatever indents them."""
        rows, stated = self.rows, header[2] or header[5]
        margin = " " * (self.parent + int(stated)) if stated else None
        kept: list[str] = []
        rows.row += 1
        while rows.row < len(rows.texts):
            text, line = rows.texts[rows.row], rows.line(rows.row)
            spaces = text[: len(text) - len(text.lstrip(" "))]
            if margin is not None and text.startswith(margin):
                kept.append(text)
            elif not text.strip(" \t" if len(spaces) > self.parent else INDENTATION):
                kept.append("")
            elif rows.indent(rows.row) <= self.parent:
                break
            elif margin is None:
                margin = spaces if len(spaces) > self.parent else text.removesuffix(line)
                kept.append(text)
            elif FENCE.fullmatch(text) or (line[0] == "#" and not starts_with_hashtag(line, self.key)):
                break
            elif spaces + line == text and margin.startswith(spaces + "    ") and not looks_like_a_key(line):
                margin = spaces  # the text opens with an indented block
                kept.append(text)
            else:
                cause = "This line is not indented like the first line of its block."
                rows.faults.add(rows.row, cause, "Start it with the same spaces or tabs: {}.", margin + line)
            rows.row += 1
        lines = (text.removeprefix(margin or "") for text in kept)
        return f"{header[1]}1{header[3] or header[4] or ''}" + "".join(
            f"\n{line and ' '}{line}" for line in lines
        )

    def _unquoted(self, written: str) -> str:
        rows, start = self.rows, self.rows.row
        lines = [scalars.without_comment(rows.faults, start, self.key, written)]
        rows.row += 1
        if not lines[0]:
            return ""  # the value, if there is one, is below
        for row in range(start + 1, len(rows.texts)):
            if not rows.line(row):
                lines.append("")
            elif self._runs_on(row, lines):
                line = rows.texts[row].strip(" \t")
                lines.append(scalars.without_comment(rows.faults, row, self.key, f" {line}"))
                rows.row = row + 1
            else:
                break
        return as_yaml(scalars.unquoted(rows.faults, start, self.key, lines))

    def _runs_on(self, row: int, so_far: list[str]) -> bool:
        """Returns whether this row is more of an unquoted text, and no key, comment or closing fence."""
        rows, line, above = self.rows, self.rows.line(row), self.rows.texts[row - 1]
        if rows.indent(row) <= self.parent or _starts_with_known_key(line):
            return False
        if FENCE.fullmatch(rows.texts[row]):
            return len(above) > _FOLDING_WIDTH and rows.texts[row].startswith("  ")
        if line[0] != "#" or "0" <= line[1:2] <= "9":
            return not (looks_like_a_key(line) or (self.key in TOKEN_KEYS and ": " in line))
        if self.key in TOKEN_KEYS or scalars.NUMBER_OR_FLAG.fullmatch(so_far[0]):
            return False
        if starts_with_hashtag(line, self.key):
            return True
        last = so_far[-1]
        if line.strip("# ") and " " in last and last[-1] not in ".!?" and above.rstrip().endswith(last):
            remedy = "If it is text, put the whole text in quotes. If it is a comment, take out its indent."
            rows.faults.add(row, scalars.UNCLEAR_HASH, remedy)
        return False
