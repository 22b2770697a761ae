"""The indented keys and lists of a front matter.

A YAML parser stops at its first error, in words that a player cannot act on, and cuts `Fix rule #3`
short without one. This reads the YAML that people and `yaml.safe_dump` write, takes the usual slips
as they were meant, and goes on after a fault so as to report the next.
"""

import re

from nomic_ledger.moves import scalars
from nomic_ledger.moves.brackets import BracketError, Brackets
from nomic_ledger.moves.echo import echo
from nomic_ledger.moves.model import Raw
from nomic_ledger.moves.source import FENCE, INDENTATION, Entries, Source, Trail

_KEY = re.compile(r"(?![\[{])((?:[^:#]++|(?<!\s)#|#(?=\d)|:(?![ \t\xa0]|$))*+):")
_PLAIN_KEY = re.compile(r"(\w++):(?= |$)")  # most keys, found sooner
_TIGHT_KEY = re.compile(r"([#@]?\w[\w .-]*+):(?!//|(?<=\d:)\d\d)")  # `vote:for`, but no URL or time
_COLON = re.compile(r"[ \t]*+:")
_ITEM = re.compile(r"-(?:[ \t]++|\xa0++|$)")
_CHANGE_ITEM = re.compile(r"[-*+\u2022\u2013\u2014][ \t\xa0]*+")  # nothing but a list belongs there
_NUMBERED_KEY = re.compile(r"\s+#\d+ *: *[^\s:]+(?:\s+#.*|\s*)")  # a ballot's `#3: for` is no comment
# Brackets that merely start a text, as in `[Draft] Tea`.
_BRACKETED_TEXT = re.compile(
    r"""(?:\[(?:[^\[\]'"]|(?<=\w)')*+\]|\{\{?[^{}:'"]*+\}\}?)(?!\s*(?:# |,?$)|\s\s+#)"""
)
_PLACEHOLDER = re.compile(r"\{\{?[^{}:]++\}\}?(?:\s+#.*|\s*)")
_MISPLACED_KEY = re.compile(r"(?:-\s+)?(?:[^\s:]++ ?){1,3}:(?:\s|$)")
_WITHOUT_COLON = re.compile(r"([\w-]++)\s*+[=;\uff1a]?\s*+(.*)")
_FOLDING_WIDTH = 80  # where YAML writers break a line


def _looks_like_a_key(line: str, trail: Trail) -> bool:
    """Whether a line under a bare value is more likely a key, indented too far, than more text."""
    key, colon, _ = line.partition(":")
    if colon and key.lstrip("- ").lower() in scalars.PROSE_KEYS | scalars.TOKEN_KEYS:
        return True
    return _MISPLACED_KEY.match(line) is not None or (": " in line and not scalars.is_prose(trail))


class Outline:
    def __init__(self, source: Source) -> None:
        self.source = source
        # Where the last key and the last dash stood: the best guess for a line that fits nowhere.
        self.key_column = 0
        self.dash_column = 0

    def read(self, fields: dict[str, Raw]) -> None:
        """Fill in `fields`, and stop at the closing fence or the end of the file."""
        source = self.source
        if self._next_indent() >= 0 and self._line().startswith("{"):
            value = self._brackets(source.margin(source.row), -1, ())
            fields.update(value if isinstance(value, dict) else {})
            if self._next_indent() >= 0:
                source.fault(source.row, "This line comes after the closing brace.", "Move it inside.")
        entries = Entries(source, (), fields)
        while self._next_indent() >= 0:
            self._mapping(source.margin(source.row), (), entries)

    def _line(self) -> str:
        return self.source.rows[self.source.row].lstrip(INDENTATION)

    def _next_indent(self) -> int:
        """Pass over blank lines and comments. The indent of the next line, or -1 at the end."""
        source = self.source
        while source.row < len(source.rows):
            text = source.rows[source.row]
            line = text.lstrip(INDENTATION)
            if line and (line[0] != "#" or _NUMBERED_KEY.fullmatch(text)):
                if not line[0].isalpha() and (text.rstrip() == "..." or FENCE.fullmatch(text)):
                    return -1
                return source.column(source.row, len(text) - len(line))
            source.row += 1
        return -1

    def _next_at(self, column: int) -> bool:
        """Whether the next line starts at this column. Any that start further in are faults."""
        while (indent := self._next_indent()) > column:
            self._misplaced(self.source.row)
            self._skip(indent)
        return indent == column

    def _skip(self, column: int) -> None:
        self.source.row += 1
        while self._next_indent() > column:
            self.source.row += 1

    def _misplaced(self, row: int, alternative: str = "") -> None:
        line = self.source.rows[row].strip(INDENTATION)
        if ":" not in line and not _ITEM.match(line):
            remedy = "If it goes on from a block above, indent every line of that block, comments too."
            self.source.fault(row, "This line is indented, but belongs to no value.", remedy)
            return
        column = self.dash_column if _ITEM.match(line) else self.key_column
        where = f"after {column} spaces" if column else "at the left edge"
        self.source.fault(
            row,
            "This line is not lined up with the keys or list items above it.",
            f"Start it {where}: {echo(' ' * min(column, 60) + line)}.{alternative}",
        )

    def _split_key(self, position: int, trail: Trail, tight: bool) -> tuple[str, int] | None:
        """The key that starts here, and the position after its colon."""
        source = self.source
        text = source.rows[source.row]
        if plain := _PLAIN_KEY.match(text, position):
            return plain[1], plain.end()
        if quoted := scalars.QUOTED.match(text, position) or scalars.CURLY.match(text, position):
            if colon := _COLON.match(text, quoted.end()):
                return (quoted[0] if quoted.re is scalars.QUOTED else scalars.uncurl(quoted)), colon.end()
            if quoted.re is scalars.QUOTED:
                return None
        if text.startswith(('"', "'"), position):
            return None
        spaced = _KEY.match(text, position)
        cramped = _TIGHT_KEY.match(text, position) if tight else None
        if cramped and (not spaced or not trail or cramped[1].lower() in scalars.PROSE_KEYS):
            return cramped[1], cramped.end()
        return (spaced[1], spaced.end()) if spaced else None

    def _mapping(self, position: int, trail: Trail, entries: Entries) -> dict[str, Raw]:
        source = self.source
        column = source.column(source.row, position)
        while True:
            row = source.row
            split = (
                None if _ITEM.match(source.rows[row], position) else self._split_key(position, trail, True)
            )
            if split is None:
                self._not_a_key(source.rows[row][position:].strip())
                self._skip(column)
            else:
                written, after = split
                if scalars.QUOTED.fullmatch(written):
                    written = scalars.unquote(source, row, trail, written)
                key, inner = entries.claim(written, row)
                self.key_column = column
                value = self._value(after, column, inner, under_key=True)
                if key is not None:
                    entries.values[key] = value
            if not self._next_at(column):
                return entries.values
            position = source.margin(source.row)

    def _not_a_key(self, line: str) -> None:
        cause = "This line is not of the form `key: value`."
        if line.startswith(("<<<<<<<", "=======", ">>>>>>>")):
            cause = "This line is git's mark of a conflict between two versions."
            remedy = "Keep one version, and delete the other and the three marks."
        elif item := _ITEM.match(line):
            cause = "This list item belongs to no key."
            remedy = f"Put it under a key such as `changes:`, or drop the dash: {echo(line[item.end() :])}."
        elif (guess := _WITHOUT_COLON.fullmatch(line)) and guess[2] and "@" not in line.split()[0]:
            remedy = f"Write {echo(f'{guess[1]}: {guess[2]}')}, or move it below the closing `---`."
        else:
            remedy = "Put a key and a colon before it, or move it below the closing `---`."
        self.source.fault(self.source.row, cause, remedy)

    def _list(self, position: int, trail: Trail) -> list[Raw]:
        source = self.source
        column = source.column(source.row, position)
        items: list[Raw] = []
        while dash := self._dash(position, trail):
            source.enter(inner := (*trail, str(len(items))), source.row)
            self.dash_column = column
            items.append(self._node(dash.end(), column, inner, tight=trail == ("changes",)))
            if not self._next_at(column):
                break
            position = source.margin(source.row)
        return items

    def _dash(self, position: int, trail: Trail) -> re.Match[str] | None:
        pattern = _CHANGE_ITEM if trail == ("changes",) else _ITEM
        return pattern.match(self.source.rows[self.source.row], position)

    def _node(self, position: int, parent: int, trail: Trail, tight: bool) -> Raw:
        """Whatever starts a line or follows a dash."""
        if self._dash(position, trail):
            return self._list(position, trail)
        is_comment = self.source.rows[self.source.row].startswith("# ", position)
        if not is_comment and self._split_key(position, trail, tight):
            return self._mapping(position, trail, Entries(self.source, trail, {}))
        return self._value(position, parent, trail, under_key=False)

    def _value(self, position: int, parent: int, trail: Trail, under_key: bool) -> Raw:
        """Whatever follows a colon. Its further lines are indented past the column `parent`."""
        source = self.source
        row, text = source.row, source.rows[source.row]
        written = text[position:]
        is_spaced = " " in text[position - 1 : position + 1]
        line = written.lstrip(" \t" if is_spaced else INDENTATION)
        if tag := scalars.TAG.match(line):
            line = line[tag.end() :]
        position = len(text) - len(line)
        written = written if written[:1] in (" ", "\t") and not tag else f" {line}"

        value: Raw | None = None
        if line[:1] in ("", "#"):
            may_be_text = line and not self._has_keys_below(parent, trail)
            if may_be_text and (own := scalars.without_comment(source, row, trail, written)):
                return self._bare(own, parent, trail)
            return self._below(parent, trail, under_key)
        if header := scalars.BLOCK_HEADER.fullmatch(line):
            value = scalars.block(source, header, parent)
        elif line[0] in "[{":
            is_placeholder = scalars.is_prose(trail) and _PLACEHOLDER.fullmatch(line)
            if not is_placeholder and not _BRACKETED_TEXT.match(line):
                value = self._brackets(position, parent, trail)
        elif not line[0].isalnum():
            value = self._quoted(position, parent, trail)
        if value is None:
            return self._bare(scalars.without_comment(source, row, trail, written), parent, trail)
        return "" if tag and tag[1] == "null" else value

    def _has_keys_below(self, parent: int, trail: Trail) -> bool:
        source = self.source
        row, source.row = source.row, source.row + 1
        found = self._next_indent() > parent and _looks_like_a_key(self._line(), trail)
        source.row = row
        return found and not scalars.is_prose(trail)

    def _below(self, parent: int, trail: Trail, under_key: bool) -> Raw:
        source = self.source
        source.row += 1
        indent = self._next_indent()
        if indent > parent:
            return self._node(source.margin(source.row), parent, trail, tight=not scalars.is_prose(trail))
        if indent == parent and under_key and self._dash(source.margin(source.row), trail):
            return self._list(source.margin(source.row), trail)
        return ""

    def _quoted(self, position: int, parent: int, trail: Trail) -> str | None:
        """The value in quotes here, or None if any quotes are part of the text, as in `"Free" money`."""
        source = self.source
        row, line = source.row, source.rows[source.row][position:]
        if line[0] in "\"'":
            text = scalars.rest_of_value(source, position, parent)
            quoted = scalars.QUOTED.match(text)
            if quoted and scalars.LINE_END.match(text, quoted.end()):
                source.row += quoted[0].count("\n") + 1
                return scalars.unquote(source, row, trail, quoted[0])
        curly = scalars.CURLY.match(line)
        if curly and scalars.LINE_END.match(line, curly.end()):
            source.row += 1
            return scalars.uncurl(curly)
        line = line.rstrip()
        if line[:1] in ('"', "'") and len(line) > 1 and line[-1] == line[0]:
            cause = "It is not clear which of these quotes are part of the text."
            whole, inside = (scalars.corrected(trail, scalars.in_quotes(t)) for t in (line, line[1:-1]))
            source.fault(row, cause, f"Write {inside}, or {whole} to keep them all.")
        elif line[:1] == '"' and not scalars.QUOTED.match(line):
            closed = scalars.corrected(trail, scalars.in_quotes(line[1:]))
            source.fault(row, "The quote that opens this value is not closed.", f"Write {closed}.")
        return None

    def _brackets(self, position: int, parent: int, trail: Trail) -> Raw:
        source = self.source
        row, line = source.row, source.rows[source.row][position:].rstrip()
        reader = Brackets(source, scalars.rest_of_value(source, position, parent))
        try:
            value = reader.value(trail)
            if not scalars.LINE_END.match(reader.text, reader.position):
                raise BracketError("Something follows the closing bracket.")
        except BracketError as error:
            as_text = scalars.corrected(trail, scalars.in_quotes(line))
            source.fault(
                row,
                str(error),
                "Write `{key: value, key: value}` or `[one, two]`, with quotes around any text that holds "
                f"a comma. If it is all text, write {as_text}.",
            )
            self._skip(parent)
            return ""
        source.row = reader.row + 1
        return value

    def _bare(self, first: str, parent: int, trail: Trail) -> str:
        """An unquoted value, with the lines that it runs on to."""
        source = self.source
        rows, start, pieces = source.rows, source.row, [first]
        source.row += 1
        for row in range(source.row, len(rows)):
            if rows[row][:1].isalpha():
                break
            line = rows[row].strip(" \t")
            if source.is_blank(row):
                pieces.append("")
                continue
            is_folded = len(rows[row - 1]) > _FOLDING_WIDTH and rows[row].startswith("  ")
            if source.indent(row) <= parent or (FENCE.fullmatch(rows[row]) and not is_folded):
                break
            if line[0] == "#" and not line[1:2].isdecimal():
                break
            if _looks_like_a_key(line, trail):
                self._misplaced(row, " If it continues the text above, put that whole text in quotes.")
                source.row = row
                self._skip(source.indent(row))
                break
            pieces.append(scalars.without_comment(source, row, trail, f" {line}"))
            source.row = row + 1
        return scalars.bare(source, start, trail, scalars.fold(pieces) if len(pieces) > 1 else first)
