"""A document as lines, with every line that could be a heading."""

import re
from collections.abc import Iterable

from nomic_ledger.importing.headings import PLAIN_LEVEL, Heading, could_be_title, is_gap
from nomic_ledger.importing.outline import contents_rows, possible_headings


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


class Page:
    def __init__(self, text: str) -> None:
        self.lines = [line.rstrip() for line in text.split("\n")]
        possible = possible_headings(self.lines)
        contents = contents_rows(self.lines, possible)
        self.headings = [heading for heading in possible if heading.row not in contents]
        self._titles = {each.row for each in self.headings if each.level < PLAIN_LEVEL or not each.rest}
        self._words = [0 if row in contents else len(words_of(line)) for row, line in enumerate(self.lines)]
        self.size = sum(self._words)

    def share(self, rows: Iterable[int]) -> float:
        """The share of the document's words that these rows hold."""
        return sum(self._words[row] for row in rows) / max(self.size, 1)

    def filled_row(self, row: int, step: int) -> int | None:
        """The nearest row with words in it: below this one for a step of 1, and above it for -1."""
        rows = range(row + step, len(self.lines) if step > 0 else -1, step)
        return next((each for each in rows if not is_gap(self.lines[each])), None)

    def is_apart(self, row: int) -> bool:
        return row == 0 or is_gap(self.lines[row - 1])

    def has_text(self, heading: Heading, end: int) -> bool:
        """Whether more than a title stands between the heading and the row `end`."""
        below = self.filled_row(heading.row, 1)
        return bool(heading.rest and not could_be_title(heading.rest)) or (below is not None and below < end)

    def opening_title(self, heading: Heading) -> str:
        """The title that stands right below a heading's own, as below a section's, or nothing."""
        below = self.filled_row(heading.row, 1)
        is_title = below in self._titles and heading.title and not heading.rest
        return self.lines[below] if below and is_title else ""
