"""Lists and mappings in brackets: `[a, b]` and `{key: value}`."""

import re

from nomic_ledger.moves import scalars
from nomic_ledger.moves.model import Raw
from nomic_ledger.moves.source import Entries, Source, Trail

_SPACE = re.compile(r"(?:[ \t\n]++|(?<=\s)#(?!\d)[^\n]*+)*+")
_BARE = re.compile(r"(?:[^,\[\]{}#]++|(?<!\s)#|#(?=[^\s#])|#[^\n]*+)*+")
_BARE_KEY = re.compile(r"((?:[^,\[\]{}:]++|:(?![\s,\[\]{}]))*+):")
_TIGHT_KEY = re.compile(r"([^,\[\]{}:]*+):")
_COLON = re.compile(r"\s*+:")


class BracketError(Exception):
    """The brackets, commas and colons do not add up. Carries the cause."""


class Brackets:
    def __init__(self, source: Source, text: str) -> None:
        self.source = source
        self.text = text
        self.position = 0
        self.row = source.row

    def value(self, trail: Trail) -> Raw:
        first = self._peek()
        if first == "[":
            return self._list(trail)
        if first == "{":
            return self._mapping(trail)
        tag = self._take(scalars.TAG)
        if (quoted := self._quoted(trail)) is not None:
            return "" if tag and tag[1] == "null" else quoted
        row, match = self.row, self._take(_BARE)
        lines = match[0].split("\n") if match else []
        text = scalars.fold(
            [
                scalars.without_comment(self.source, row + n, trail, f" {line}")
                for n, line in enumerate(lines)
                if not line.lstrip().startswith("# ")
            ]
        )
        if ": " in text and not scalars.is_prose(trail):
            raise BracketError("A comma or a pair of braces seems to be missing between the brackets.")
        return scalars.bare(self.source, row, trail, text)

    def _list(self, trail: Trail) -> list[Raw]:
        items: list[Raw] = []
        self.position += 1
        while self._has_more("]"):
            self.source.enter(inner := (*trail, str(len(items))), self.row)
            items.append(self.value(inner))
            self._end_item("]")
        return items

    def _mapping(self, trail: Trail) -> dict[str, Raw]:
        entries = Entries(self.source, trail, {})
        self.position += 1
        while self._has_more("}"):
            row = self.row
            key, inner = entries.claim(self._key(trail), row)
            value = self.value(inner)
            if key is not None:
                entries.values[key] = value
            self._end_item("}")
        return entries.values

    def _key(self, trail: Trail) -> str:
        if (quoted := self._quoted(trail)) is not None:
            if self._take(_COLON):
                return quoted
        elif match := self._take(_BARE_KEY) or self._take(_TIGHT_KEY):
            return match[1]
        raise BracketError("Something between the braces is not a `key: value` pair.")

    def _quoted(self, trail: Trail) -> str | None:
        row = self.row
        if match := self._take(scalars.QUOTED):
            return scalars.unquote(self.source, row, trail, match[0])
        curly = scalars.CURLY.match(self.text, self.position)
        if curly and self.text[curly.end() : curly.end() + 40].lstrip()[:1] in (",", ":", "]", "}"):
            self._take(scalars.CURLY)
            return scalars.uncurl(curly)
        return None

    def _has_more(self, closer: str) -> bool:
        first = self._peek()
        if first == closer:
            self.position += 1
            return False
        if first == ",":
            raise BracketError("There is a comma too many between the brackets.")
        if first in ("", "]", "}"):
            raise BracketError(f"The closing `{closer}` is missing.")
        return True

    def _end_item(self, closer: str) -> None:
        following = self._peek()
        if following == ",":
            self.position += 1
        elif following != closer:
            raise BracketError(f"A comma or the closing `{closer}` is missing.")

    def _peek(self) -> str:
        self._take(_SPACE)
        return self.text[self.position : self.position + 1]

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.position):
            self.position = match.end()
            self.row += match[0].count("\n")
        return match
