"""A document as lines, with every line that could be a heading."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from nomic_ledger.importing.headings import PLAIN_LEVEL, Heading, could_be_title, is_gap, read_heading

_FENCE = re.compile(r"\s*(`{3,}|~{3,})[\w ]*")


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


class Page:
    def __init__(self, text: str) -> None:
        self.lines = [line.rstrip() for line in text.split("\n")]
        possible = _possible_headings(self.lines)
        contents = _contents_rows(self.lines, possible)
        self.headings = [heading for heading in possible if heading.row not in contents]
        self._titles = {each.row for each in self.headings if each.level < PLAIN_LEVEL or not each.rest}
        self._words = [0 if row in contents else len(words_of(line)) for row, line in enumerate(self.lines)]
        self.size = sum(self._words)

    def share(self, rows: Iterable[int]) -> float:
        """Returns the share of the document's words that these rows hold."""
        return sum(self._words[row] for row in rows) / max(self.size, 1)

    def with_ends(self, headings: list[Heading]) -> Iterator[tuple[Heading, int]]:
        """Yields each heading with the row of the next, or with the end of the document."""
        return zip(headings, [*(each.row for each in headings[1:]), len(self.lines)], strict=False)

    def opening_title(self, heading: Heading) -> str:
        """Returns the title that stands right below a heading's own, as below a section's, or nothing."""
        below = heading.row_below
        is_title = below in self._titles and heading.title and not heading.rest
        return self.lines[below] if below and is_title else ""


def _possible_headings(lines: list[str]) -> list[Heading]:
    """Returns every line that could be a heading. Fenced ones count only if most of the text is fenced."""
    fenced = _fenced_rows(lines)
    if len(fenced) > 0.8 * len(lines):
        fenced.clear()
    rows = (row for row, line in enumerate(lines) if row not in fenced and not is_gap(line))
    headings = [heading for row in rows if (heading := read_heading(lines, row))]
    if sum(heading.style == "wiki" for heading in headings) >= 2:  # there, `#` starts an item of a list
        return [each for each in headings if each.style != "markdown" or each.says_rule]
    return headings


def _fenced_rows(lines: list[str]) -> set[int]:
    fenced: set[int] = set()
    opening: tuple[int, str] | None = None
    for row, line in enumerate(lines):
        if opening and line.strip().startswith(opening[1]):
            fenced.update(range(opening[0], row + 1))
            opening = None
        elif not opening and (fence := _FENCE.fullmatch(line)) and len(fence[1]) < 6:
            opening = row, fence[1]
    return fenced


def not_mid_sentence(headings: list[Heading]) -> list[Heading]:
    """Returns the headings that do not stand in mid-sentence, or that directly follow one of the others."""
    rows = {heading.row for heading in headings}
    return [heading for heading in headings if not heading.is_wrapped or heading.row - 1 in rows]


def _contents_rows(lines: list[str], headings: list[Heading]) -> set[int]:
    """Returns the rows of a table of contents: adjacent lines whose numbers and titles come again."""
    headings = [heading for heading in headings if heading.label]
    last = {heading.label: heading.row for heading in not_mid_sentence(headings)}

    def is_repeated(heading: Heading) -> bool:
        title, again = heading.title or heading.rest, last.get(heading.label, 0)
        title = re.sub(r"^\[(.*)\]\(.*\)$|[\s.]{1,200}[0-9]+$", r"\1", title)
        is_there = again > heading.row and title.lower() in " ".join(lines[again : again + 3]).lower()
        return is_there and could_be_title(title)

    rows = set()
    for one, other in pairwise(filter(is_repeated, headings)):
        is_alike = (one.style, one.word) == (other.style, other.word)
        if is_alike and not any(map(str.strip, lines[one.row + 1 : other.row])):
            rows |= {one.row, other.row}
    return rows
