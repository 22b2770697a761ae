"""The lines of a front matter as they are being read, with what has been found in them."""

import re
from dataclasses import dataclass, field
from typing import TypeAlias

from nomic_ledger.moves.echo import echo, has_private_key
from nomic_ledger.moves.limits import MAX_KEY_LENGTH, MAX_NESTING, MAX_PROBLEMS, MAX_VALUES
from nomic_ledger.moves.model import Problem, Raw

# The keys and list positions that lead to a value, in lower case.
Trail: TypeAlias = tuple[str, ...]

# Text pasted from a web page is often indented with no-break spaces.
INDENTATION = " \t\xa0\u3000"
# Phones and word processors turn `---` into a dash.
FENCE = re.compile(r"\s*-{3,}\s*|-*[\u2013\u2014][-\u2013\u2014]*\s*")
_KEY_SEPARATORS = re.compile(r"[\s-]+")


class GiveUpError(Exception):
    """A limit was passed, and has been reported. Nothing more is read."""


@dataclass(slots=True)
class Source:
    path: str
    rows: list[str]
    row: int  # the index of the line being read
    tab_width: int
    lines: dict[str, int] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    first_tab_row: int | None = None
    private_rows: set[int] | None = None  # worked out at the first fault
    values: int = 0

    def column(self, row: int, position: int) -> int:
        before = self.rows[row][:position]
        if "\t" not in before:
            return position
        if self.first_tab_row is None:
            self.first_tab_row = row
        return len(before.expandtabs(self.tab_width))

    def margin(self, row: int) -> int:
        """The position of a line's first character."""
        text = self.rows[row]
        return len(text) - len(text.lstrip(INDENTATION))

    def indent(self, row: int) -> int:
        return self.column(row, self.margin(row))

    def is_blank(self, row: int) -> bool:
        return not self.rows[row].strip(INDENTATION)

    def fault(self, row: int, cause: str, remedy: str) -> None:
        if self._is_under_private_key(row):
            cause, remedy = (re.sub("`.*`", "`…`", text) for text in (cause, remedy))
        self.problems.append(Problem(self.path, row + 1, cause, remedy))
        if len(self.problems) >= MAX_PROBLEMS:
            raise GiveUpError

    def _is_under_private_key(self, row: int) -> bool:
        if self.private_rows is None:
            self.private_rows, owner = set(), None
            for n, text in enumerate(self.rows):
                if not text.strip():
                    continue
                if owner is not None and (self.margin(n) > owner or ":" not in text):
                    self.private_rows.add(n)
                else:
                    owner = self.margin(n) if has_private_key(text) else None
        return row in self.private_rows

    def enter(self, trail: Trail, row: int) -> None:
        """Note the line of a key or a list item, and hold it to the limits."""
        self.values += 1
        if len(trail) > MAX_NESTING:
            self.fault(row, f"Values are nested more than {MAX_NESTING} deep.", "Flatten them.")
            raise GiveUpError
        if self.values > MAX_VALUES:
            cause = f"The front matter has more than {MAX_VALUES:,} keys and list items."
            self.fault(row, cause, "Split it into several moves.")
            raise GiveUpError
        self.lines.setdefault(".".join(trail), row + 1)


class Entries:
    """A mapping being filled, which refuses a key that it has already."""

    __slots__ = ("_rows", "_source", "_trail", "values")

    def __init__(self, source: Source, trail: Trail, values: dict[str, Raw]) -> None:
        self._source = source
        self._trail = trail
        self._rows: dict[str, int] = {}
        self.values = values

    def claim(self, written: str, row: int) -> tuple[str | None, Trail]:
        """The key to store the value under (None if it is refused), and the trail to that value."""
        source, key = self._source, written.strip()
        if not key or len(key) > MAX_KEY_LENGTH:
            cause = f"This key is longer than {MAX_KEY_LENGTH} characters." if key else "This key is empty."
            source.fault(row, cause, "Put a short name before the colon.")
            source.enter(trail := (*self._trail, "?"), row)
            return None, trail
        if not self._trail:
            key = _KEY_SEPARATORS.sub("_", key.lower())
        folded = key.lower()
        source.enter(trail := (*self._trail, folded), row)
        if folded in self._rows:
            cause = f"The key {echo(key)} is given twice: it is on line {self._rows[folded] + 1} as well."
            source.fault(row, cause, "Keep one of the two.")
            return None, trail
        self._rows[folded] = row
        return key, trail
