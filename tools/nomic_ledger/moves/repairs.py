"""Repair the slips that players make in front matter, so that PyYAML reads it as it was meant.

YAML stops at `title: Rule 3: votes`, and cuts `Fix rule #3` short without a word. So each line is first
rewritten with spaces for its indent and quotes round its key and value. The repairs here are to the start
of a line; values.py, scalars.py and brackets.py have those to values.
"""

import re
from dataclasses import dataclass

from nomic_ledger import letters
from nomic_ledger.moves import scalars
from nomic_ledger.moves.characters import FENCE
from nomic_ledger.moves.limits import MAX_KEY_LENGTH, MAX_NESTING, MAX_VALUES, TOO_MANY
from nomic_ledger.moves.values import Rows, Value, starts_with_hashtag

_DASH = re.compile(r"-(?:[ \t]+|\xa0+|$)")
_BULLET = re.compile(r"[-*+\u2022\u2013\u2014][ \t\xa0]*")  # as good as a dash, where only a list can stand
_QUOTED_KEY = re.compile(rf"({scalars.QUOTED}|(?!{scalars.QUOTED})(?:{scalars.CURLY}))[ \t]*:")
_COLON_OR_COMMENT = re.compile(r"(:)(?=[ \t\xa0]|$)|(?:^|\s)#(?![0-9])|^[\[{]")
_KEY_WITHOUT_SPACE = re.compile(r"[#@]?\w[\w .-]*:(?!//|(?<=\d:)\d\d)")  # `vote:for`, but no address or time
_BALLOT_NUMBER = re.compile(r"\s+#[0-9]+ *: *[^\s:]+(?:\s+#.*|\s*)")  # `#3: for` is no comment
_KEY_WITHOUT_COLON = re.compile(r"([^\s=;\uff1a@.]+)(?:\s*([=;\uff1a])\s*|\s+)(\S.*)")


@dataclass(slots=True)
class TypedLine:
    """A key or a list item with its value, as standard YAML. The columns are those in the file."""

    row: int
    indent: int
    yaml: str = ""
    dash_column: int | None = None
    key_column: int | None = None


class Repairer:
    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self.lines: list[TypedLine] = []
        self._left_edge = 1 << 30  # the column of the outermost keys, which need not be 0
        self._unfilled: Value | None = None  # the last key or dash, if nothing has followed it
        self._filled: Value | None = None  # or the same, if its value has been read
        self._in_changes = False
        self._changes_column: int | None = None

    def repair(self) -> list[TypedLine]:
        """Rewrites the rows, as far as their end or an indented fence."""
        rows = self.rows
        while rows.row < len(rows.texts) and not (
            rows.faults.stopped or FENCE.fullmatch(rows.texts[rows.row])
        ):
            if len(self.lines) > 2 * MAX_VALUES:
                rows.faults.stop(rows.row, *TOO_MANY)
            elif self._is_comment_or_blank():
                rows.row += 1
            else:
                self._repair_line()
        return self.lines

    def _is_comment_or_blank(self) -> bool:
        rows, line, above = self.rows, self.rows.line(self.rows.row), self._unfilled
        if not line.startswith("#") or _BALLOT_NUMBER.fullmatch(rows.texts[rows.row]):
            return not line
        if above is None or rows.indent(rows.row) <= above.parent:
            return True
        return not starts_with_hashtag(line, above.key) or above.has_keys_below

    def _repair_line(self) -> None:
        rows, text = self.rows, self.rows.texts[self.rows.row]
        line = TypedLine(rows.row, rows.indent(rows.row))
        position = len(text) - len(rows.line(line.row))
        self._left_edge = min(self._left_edge, line.indent)
        value = self._unfilled if self._unfilled and line.indent > self._unfilled.parent else None
        may_lack_space = not (value and value.key in scalars.PROSE_KEYS)
        if not self.lines and text.startswith("{", position):
            value, may_lack_space = Value(rows, "", -1), False

        starts_change = self._starts_change(line)
        for depth in range(MAX_NESTING + 1):
            may_lack_space = may_lack_space if depth == 0 else starts_change and depth == 1
            if not (dash := (_BULLET if starts_change and depth == 0 else _DASH).match(text, position)):
                break
            line.dash_column = rows.column(line.row, position)
            line.yaml = line.yaml.ljust(self._place(line.dash_column)) + "- "
            value, position = Value(rows, "", line.dash_column), dash.end()

        is_outermost = line.indent == self._left_edge and line.dash_column is None
        if found := self._key(text[position:], may_lack_space, is_outermost):
            key, length = found
            line.key_column = rows.column(line.row, position)
            line.yaml = line.yaml.ljust(self._place(line.key_column))
            line.yaml += f"{scalars.as_yaml(key[: MAX_KEY_LENGTH + 1])}: "
            value, position = Value(rows, letters.lower(key), line.key_column), position + length
            if is_outermost:
                self._in_changes, self._changes_column = value.key == "changes", None

        is_under_a_value = self._filled is not None and line.indent > self._filled.parent
        if value is None or is_under_a_value or (line.dash_column is not None and not self.lines):
            self._explain(line)
            rows.row = rows.end_of(line.indent)
            return
        rewritten = value.rewrite(text[position:] if found else f" {text[position:]}")
        line.yaml = line.yaml.ljust(self._place(line.indent))
        line.yaml += rewritten.replace("\n ", "\n " + " " * self._place(value.parent))
        self.lines.append(line)
        self._filled, self._unfilled = (value, None) if rewritten else (None, value)

    def _place(self, column: int) -> int:
        """Returns where a column lies in the YAML. Doubling makes room for the space that `-amend` lacks."""
        return 2 * (column - self._left_edge)

    def _starts_change(self, line: TypedLine) -> bool:
        """Returns whether this line stands where the items of `changes` do."""
        if self._in_changes and self._changes_column is None and self._unfilled:
            self._changes_column = line.indent if _BULLET.match(self.rows.line(line.row)) else -1
        return self._in_changes and line.indent == self._changes_column

    def _key(self, text: str, may_lack_space: bool, is_outermost: bool) -> tuple[str, int] | None:
        """Returns the key that starts the text, and its length with its colon."""
        if quoted := _QUOTED_KEY.match(text):
            return scalars.inside_quotes(self.rows.faults, self.rows.row, "", quoted[1]).strip(), quoted.end()
        if text.startswith(('"', "'", "# ")):
            return None
        colon = _COLON_OR_COMMENT.search(text)
        end = colon.end() if colon and colon[1] else 0
        cramped = _KEY_WITHOUT_SPACE.match(letters.masked(text)) if may_lack_space else None
        if cramped and (not end or is_outermost or cramped[0][:-1].lower() in scalars.PROSE_KEYS):
            end = cramped.end()
        return (text[: end - 1].strip(), end) if end else None

    def _explain(self, line: TypedLine) -> None:
        """Reports a line that cannot stand where it does."""
        add, text = self.rows.faults.add, self.rows.line(line.row).strip()
        last = self.lines[-1] if self.lines else TypedLine(0, 0)
        cause = "This line is not of the form `key: value`."
        guess = _KEY_WITHOUT_COLON.fullmatch(text)
        if text.startswith(("<<<<<<<", "=======", ">>>>>>>")):
            cause = "This line is git's mark of a conflict between two versions."
            add(line.row, cause, "Keep one version, and delete the other and the three marks.")
        elif line.dash_column is not None or line.key_column is not None:
            explain_misplaced(self.rows, line, self.lines)
        elif line.indent > (last.key_column or last.indent):
            remedy = "If it goes on from a block above, indent every line of that block, comments too."
            add(line.row, "This line is indented, but belongs to no value.", remedy)
        elif last.yaml.rstrip("\n+-").endswith(("|1", ">1")):
            add(
                line.row,
                cause,
                "If it is the text of the block above, indent it further than that block's key.",
            )
        elif guess and (guess[2] or guess[1].lower() in scalars.KNOWN_KEYS or _is_pair(guess)):
            add(line.row, cause, "Write {}, or move it below the closing `---`.", f"{guess[1]}: {guess[3]}")
        elif line.indent > self._left_edge:
            remedy = (
                "If it is part of a text, put `|` after that text's key, as in `text: |`, and indent it all."
            )
            add(line.row, cause, f"{remedy} If not, put a colon after its key.")
        else:
            add(line.row, cause, "Put a key and a colon before it, or move it below the closing `---`.")


def _is_pair(guess: re.Match[str]) -> bool:
    return guess[1] == letters.lower(guess[1]) and " " not in guess[3] and not guess[3].endswith(".")


def explain_misplaced(rows: Rows, line: TypedLine, above: list[TypedLine]) -> None:
    """Reports a key or a list item that fits under none of the lines above it."""
    text = rows.line(line.row).strip()
    columns = [each.key_column if line.dash_column is None else each.dash_column for each in above]
    column = next((column for column in reversed(columns) if column is not None), None)
    if above and above[0].yaml.startswith("{"):
        rows.faults.add(line.row, "This line comes after the closing brace.", "Move it inside.")
    elif line.dash_column is not None and (column is None or line.indent in (column, above[-1].key_column)):
        remedy = "Put it under a key such as `changes:`, or drop the dash: {}."
        rows.faults.add(line.row, "This list item belongs to no key.", remedy, text[1:].lstrip())
    else:
        where = f"after {column} spaces" if column else "at the left edge"
        remedy = f"Start it {where}: {{}}. If it continues a text above, put that whole text in quotes."
        cause = "This line is not lined up with the keys or list items above it."
        rows.faults.add(line.row, cause, remedy, " " * min(column or 0, 60) + text)
