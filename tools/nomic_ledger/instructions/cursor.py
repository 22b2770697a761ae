"""Move through an outline, one phrase at a time."""

import re
from collections.abc import Callable
from typing import TypeVar

from nomic_ledger.instructions.model import Passage, Unclear
from nomic_ledger.instructions.outline import Outline
from nomic_ledger.instructions.vocabulary import PASSAGE, pattern

T = TypeVar("T")


class NoMatch(Exception):
    """The words at the cursor are not of the form that was tried."""


class Cursor:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.at = 0

    def sees(self, phrase: str) -> re.Match[str] | None:
        """Match a phrase after any white space. It may not end in the middle of a word."""
        return pattern(rf" ?(?:{phrase})(?:(?<!\w)|(?!\w))").match(self.outline.text, self.at)

    def take(self, phrase: str) -> re.Match[str] | None:
        if found := self.sees(phrase):
            self.at = found.end()
        return found

    def need(self, phrase: str) -> re.Match[str]:
        if not (found := self.take(phrase)):
            raise NoMatch
        return found

    def passage(self) -> Passage:
        self.need(rf"[:,]? ?{PASSAGE}")
        passage = self.outline.passages[self.at - 1]
        if not passage.has_clear_end:
            raise Unclear("It is not clear where its text ends. Put the text in quotes, or between { and }.")
        return passage

    def attempt(self, read: Callable[["Cursor"], T]) -> T | None:
        """What a reader makes of the next words. If they do not fit it, the cursor stays where it was."""
        start = self.at
        try:
            return read(self)
        except NoMatch:
            self.at = start
            return None
